"""Not every ride of a week steps up, and none waits for ever."""

from itertools import pairwise

from engine.cycling.composer.dose import work_seconds
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.forecast import forecast
from engine.strength.request import Effort
from engine.training.dates import WEEK
from tests.planning.athletes import MON, PLENTY, SUN, athlete

FEW_HOURS = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}


def waits(plan):
    return any(words in " ".join(plan.reasons) for words in ("already step up", "another ride"))


def test_a_rider_who_stays_fresh_steps_up_in_tempo_beside_two_key_rides():
    weeks = forecast(athlete(availability=FEW_HOURS, strength=None), MON, 3)
    assert not any(waits(plan) for week in weeks for plan in week.sessions)


def test_of_three_rides_with_work_two_step_up_and_they_take_turns():
    weeks = list(forecast(athlete(availability=FEW_HOURS, starting_ctl=24, strength=None), MON, 3))
    waited = [[plan.date.weekday() for plan in week.sessions if waits(plan)] for week in weeks]
    assert [len(days) for days in waited] == [0, 1, 1]
    assert waited[1] != waited[2]
    for before, week in pairwise(weeks):
        for last, plan in zip(before.sessions, week.sessions, strict=True):
            assert not waits(plan) or work_seconds(plan.ride) == work_seconds(last.ride)


def test_a_tired_week_steps_up_in_the_long_ride_and_holds_the_key_one():
    race = {"date": SUN + 10 * WEEK, "type": "gravel", "minutes": 540}
    weeks = forecast(athlete(availability=PLENTY, starting_ctl=55, events=[race]), MON, 9)
    held = [(w, p) for w in weeks for p in w.sessions if "start the week tired" in p.description]
    assert held
    assert all(week.fitness[0].form <= -20 for week, _ in held)
    assert held[0][1].role == "key"


def gravel_season():
    hours = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 360, "sun": 180}
    race = {"date": SUN + 19 * WEEK, "type": "gravel", "minutes": 540}
    return list(forecast(athlete(availability=hours, starting_ctl=48, events=[race]), MON, 18))


def test_a_long_season_lets_up_where_the_legs_need_it():
    weeks = gravel_season()
    worn = [w for w in weeks if w.phase == "build" and w.fitness[0].form < -0.4 * w.fitness[0].ctl]
    efforts = {plan.gym.effort for week in worn for plan in week.sessions if plan.gym}
    assert efforts == {Effort.MAINTAIN}
    intense = [w for w in weeks if w.phase == "base" and "VO2max and" in " ".join(w.key_rides)]
    long_rides = [plan for week in intense for plan in week.sessions if plan.role == "long"]
    assert {len(week.key_rides) for week in intense} == {1}
    assert {plan.ride.zone for plan in long_rides} == {Zone.TEMPO}
    assert "next step" not in " ".join(plan.description for plan in weeks[-1].sessions if plan.ride)


def test_with_few_hours_the_work_starts_higher_and_the_long_ride_moves_on_at_each_ceiling():
    weeks = list(forecast(athlete(availability=FEW_HOURS, strength=None), MON, 8))
    long_rides = [plan.ride for week in weeks for plan in week.sessions if plan.role == "long"]
    assert work_seconds(long_rides[0]) >= 40 * 60
    kinds = list(dict.fromkeys((ride.zone, ride.kind) for ride in long_rides))
    assert kinds == [(Zone.TEMPO, None), (Zone.TEMPO, RideKind.LONG_TEMPO), (Zone.SWEET_SPOT, None)]


def test_more_work_with_less_rest_waits_its_turn_and_is_the_only_step():
    cycling = {"rides_per_week": 4, "goal": "ftp"}
    rider = athlete(id="parent", availability=FEW_HOURS, cycling=cycling, strength=None)
    weeks = list(forecast(rider, MON, 11))
    [week] = [one for one in weeks if "and recovery goes from" in one.sessions[0].description]
    assert "next step" not in week.sessions[1].description
    assert "next step from VO2 max 4×4" in weeks[weeks.index(week) - 1].sessions[1].description
    assert weeks[-1].notes[0].startswith("Loading week 5")
    assert not weeks[-1].sessions[2].ride.zone.is_hard
