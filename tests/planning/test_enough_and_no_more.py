"""Rest comes in time, and a dose suits its race and its time."""

import re
from datetime import date
from itertools import groupby

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.forecast import forecast
from engine.planning.progression import key_ride
from engine.planning.rides import with_work
from engine.simulation.personas import Persona
from engine.simulation.population import varied_profile
from engine.simulation.season import simulate
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role
from tests.planning.athletes import MON, SAT, SUN, athlete, notes, planned

EVERY_DAY = {"mon": 120, "tue": 120, "wed": 180, "thu": 120, "fri": 120, "sat": 240, "sun": 300}


def season(weeks, **profile):
    rider = athlete(availability=EVERY_DAY, strength=None, **profile)
    return [plan for week in forecast(rider, MON, weeks) for plan in week.sessions]


def test_a_race_that_moves_the_rest_day_leaves_at_most_eight_days_without_one():
    race = {"date": SAT + 2 * WEEK, "priority": "B", "type": "gravel", "minutes": 210}
    cycling = {"rides_per_week": 7, "level": "elite"}
    taken = {p.date for p in season(4, starting_ctl=80, cycling=cycling, events=[race])}
    days = (day in {*taken, race["date"]} for day in days_between(MON, SUN + 3 * WEEK))
    assert 6 <= max(len(list(run)) for is_taken, run in groupby(days) if is_taken) <= 8


def test_a_short_time_trial_is_rehearsed_for_45_minutes_at_most():
    race = {"date": SUN + 11 * WEEK, "type": "time_trial", "minutes": 30}
    rides = (plan.ride for plan in season(11, starting_ctl=55, events=[race]))
    assert max(work_seconds(r) for r in rides if r.kind is RideKind.TIME_TRIAL) == 45 * 60


def test_a_beginner_rides_a_long_climb_whole_only_in_the_peak():
    race = {"date": SUN + 11 * WEEK, "type": "hill_climb", "minutes": 25, "aim": "compete"}
    plans = season(11, starting_ctl=32, cycling={"level": "beginner"}, events=[race])
    first = min(plan.date for plan in plans if plan.ride.kind is RideKind.HILL_CLIMB)
    assert race["date"] - first < 4 * WEEK
    assert any(plan.ride.zone is Zone.THRESHOLD and plan.date < first - DAY for plan in plans)


def test_a_block_that_ends_lower_than_the_last_says_by_how_much():
    rider = athlete(starting_ctl=70, availability={"tue": 60, "thu": 60, "sat": 120})
    lived = planned(rider, weeks=12)
    said = [notes(lived, MON + n * WEEK) for n in range(12)]
    assert any(re.search(r"which was \d+ after the last block", one) for one in said)
    assert not any("it maintains your" in one for one in said)


def test_a_shorter_day_keeps_as_much_of_the_work_as_it_holds():
    request = RideRequest(zone=Zone.SWEET_SPOT, minutes=90, level="elite")
    pyramids = (with_work(request.but(seed=seed), 44) for seed in range(40))
    last = next(ride for ride in pyramids if "pyramid" in ride.name)
    dose = NextDose(Move.HOLD, last)
    ride, _ = key_ride(request.but(minutes=65), dose, first_share=0.3, step_back_share=0.8)
    assert 0.85 * work_seconds(last) <= work_seconds(ride) <= work_seconds(last)


def test_the_last_long_ride_before_a_b_race_has_work_even_after_a_very_long_hard_one():
    goal = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 260}
    lesser = {"date": SUN + 2 * WEEK, "type": "criterium", "minutes": 45, "priority": "B"}
    cycling = {"rides_per_week": 5, "level": "elite"}
    plans = season(2, starting_ctl=90, cycling=cycling, events=[lesser, goal])
    first, second = (plan for plan in plans if plan.role is Role.LONG)
    assert first.minutes >= 240
    assert (first.ride.zone.is_hard, second.ride.zone) == (True, Zone.TEMPO)


def test_a_long_rides_work_does_not_wait_twice_for_new_key_rides():
    start = date(2026, 11, 2)
    profile = varied_profile(62, start, 52)
    lived = simulate(profile, Persona.COMPLIANT, start, 52, seed=62, nightly=False)
    growth = [one for one in lived.rulings if one.rule == "long_ride_progress"]
    assert growth
    assert all(one.kept for one in growth)


@pytest.mark.parametrize(("type_", "ground"), [("cyclocross", "grass"), ("mountain_bike", "trail")])
def test_an_off_road_race_is_rehearsed_with_its_start_and_its_skills(type_, ground):
    race = {"date": SUN + 11 * WEEK, "type": type_, "minutes": 60}
    plans = season(11, starting_ctl=55, events=[race])
    rehearsals = [plan for plan in plans if plan.ride.kind is RideKind.OFF_ROAD_RACE]
    assert len(rehearsals) >= 2
    assert all(race["date"] - plan.date < 4 * WEEK for plan in rehearsals)
    assert all("Race start" in plan.description for plan in rehearsals)
    assert all(ground in plan.description for plan in rehearsals)
