"""Caps, stalls and gaps leave a dose that suits the rider and the event."""

from itertools import groupby

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import draft
from engine.cycling.kinds import RideKind
from engine.cycling.workout import Recipe
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.forecast import forecast
from engine.planning.progression import key_ride
from engine.planning.rides import ride_request
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SAT, SUN, TUE, athlete, said

ELITE = {"level": "elite", "rides_per_week": 6, "goal": "racing"}


def lived(weeks, **profile):
    return list(forecast(athlete(**{"strength": None} | profile), MON, weeks))


def rides(weeks, role):
    return [plan.ride for week in weeks for plan in week.sessions if plan.role is role]


def test_a_masters_own_cap_does_not_lift_that_of_a_week_with_a_race():
    events = [{"date": SAT, "priority": "C", "type": "criterium", "minutes": 45}]
    events.append({"date": SUN + 12 * WEEK, "type": "gravel", "minutes": 540, "aim": "finish"})
    days, cycling = {"wed": 60, "sat": 120, "sun": 90}, {"rides_per_week": 2}
    weeks = lived(1, age=63, starting_ctl=30, availability=days, cycling=cycling, events=events)
    [long_ride] = rides(weeks, Role.LONG)
    assert 0 < work_seconds(long_ride) <= 36 * 60


def test_a_long_ride_that_cannot_grow_changes_its_work():
    days = {"tue": 60, "wed": 60, "thu": 60, "fri": 45, "sat": 120, "sun": 90}
    club = {"name": "Club ride", "days": ["sat"], "minutes": 105}
    cycling = {"level": "beginner", "goal": "long_events"}
    weeks = lived(20, starting_ctl=25, availability=days, weekly=[club], cycling=cycling)
    names = [ride.name for ride in rides(weeks, Role.LONG) if not ride.zone.is_easy]
    assert max(len(list(same)) for _, same in groupby(names)) <= 3


@pytest.mark.parametrize(("minutes", "is_brief"), [(5, True), (25, False)])
def test_a_brief_hill_climb_has_short_hard_efforts_in_place_of_long_climbs(minutes, is_brief):
    race = {"date": SUN + 8 * WEEK, "type": "hill_climb", "minutes": minutes}
    keys = rides(lived(7, starting_ctl=60, availability=PLENTY, events=[race]), Role.KEY)
    assert any(ride.zone is Zone.ANAEROBIC for ride in keys) is is_brief
    assert any(ride.kind is RideKind.CLIMBS for ride in keys) is not is_brief


def test_an_injured_rider_races_only_when_cleared():
    race = {"name": "The crit", "date": SUN, "priority": "C", "type": "criterium"}
    hurt, sound = (
        lived(1, events=[race], injuries=injuries)[0].notes
        for injuries in ([{"area": "shoulder"}], [])
    )
    said = "Start The crit only if you are cleared to race."
    assert (said in hurt, said in sound) == (True, False)


def test_a_very_long_easy_ride_is_no_brisker_than_an_all_day_event():
    race = {"date": SAT + 19 * WEEK, "type": "gravel", "minutes": 540}
    days = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 360, "sun": 180}
    weeks = lived(14, starting_ctl=50, availability=days, events=[race], strength={})
    longs = [p for week in weeks for p in week.sessions if p.minutes >= 240 and p.ride.zone.is_easy]
    assert 41 <= max(60 * plan.tss / plan.minutes for plan in longs) <= 43.5


def test_a_taper_has_clearly_less_than_the_last_full_dose():
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 260}
    weeks = lived(9, starting_ctl=95, availability=PLENTY, cycling=ELITE, events=[race])
    *full, tapered = (one for one in rides(weeks, Role.KEY) if one.name.startswith("VO2max"))
    assert work_seconds(tapered) < 0.8 * work_seconds(full[-1])


def test_the_legs_rest_after_a_very_long_hard_ride():
    events = [{"date": SUN, "priority": "B", "type": "road_race", "minutes": 200}]
    events.append({"date": SUN + 8 * WEEK, "type": "road_race", "minutes": 260})
    days = {"mon": 60, "tue": 150, "wed": 180, "thu": 150, "fri": 60, "sat": 300, "sun": 240}
    profile = {"availability": days, "cycling": ELITE, "two_a_day": True, "strength": {}}
    week = lived(2, starting_ctl=100, events=events, **profile)[1]
    assert rides([week], Role.LONG)[0].zone.is_hard
    lifts = {f"{plan.date:%a}": plan.gym.heavy_legs for plan in week.sessions if plan.gym}
    assert any(lifts.values())
    assert not lifts.get("Sun")


def test_a_pyramid_that_fills_a_short_day_goes_on_in_two_long_efforts():
    request = ride_request(athlete(), TUE, Zone.SWEET_SPOT, 50)
    pyramid = Recipe(shape="pyramid", pct=90, reps=3, rep_s=480, rest_s=180)
    dose = NextDose(Move.ADVANCE, draft(pyramid, request, 50))
    assert dose.last.name == "Sweet spot 8-10-8 pyramid"
    step, _ = key_ride(request, dose, first_share=0.3, step_back_share=0.8)
    assert step.name == "Sweet spot 2×14"


def test_three_rides_for_fitness_beside_the_gym_keep_one_easy():
    days = {"mon": 45, "tue": 50, "thu": 45, "fri": 45, "sun": 120}
    weeks = lived(
        12, starting_ctl=27, availability=days, cycling={"rides_per_week": 3}, strength={}
    )
    assert all(len(rides([week], Role.KEY)) <= 1 for week in weeks)
    assert max(work_seconds(r) for r in rides(weeks, Role.LONG) if r.zone == "tempo") <= 50 * 60


def test_a_beginner_is_paced_lower_where_no_day_holds_much_of_the_event():
    def told(longest_minutes):
        race = {"date": SUN + WEEK, "type": "gran_fondo", "minutes": 180, "aim": "finish"}
        days = {"tue": 45, "sat": longest_minutes, "sun": 45}
        cycling = {"rides_per_week": 3, "level": "beginner"}
        return said(lived(2, starting_ctl=20, availability=days, cycling=cycling, events=[race])[1])

    assert "hold about 62 to 68% of FTP" in told(150)
    assert "hold about 58 to 64% of FTP" in told(90)
