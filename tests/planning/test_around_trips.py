"""Days away with no training are a block's rest, and the first days back are easy."""

import pytest

from engine.training.dates import DAY, WEEK
from tests.planning.athletes import FRI, MON, PLENTY, SAT, SUN, lived

FONDO = {"name": "Fondo", "date": SUN + 16 * WEEK, "type": "gran_fondo", "minutes": 360}


def with_a_trip(weeks, last_day, days, **profile):
    trip = {"name": "Skiing", "first_day": last_day - (days - 1) * DAY, "until": last_day}
    usual = {"availability": PLENTY, "starting_ctl": 50, "away": [trip | {"minutes": 0}]}
    return lived(weeks, **usual | profile)


@pytest.mark.parametrize(("days", "easy_days"), [(4, 0), (5, 1), (7, 2)])
def test_the_longer_the_trip_the_more_days_after_it_are_easy(days, easy_days):
    *_, week = with_a_trip(2, SAT + WEEK - DAY, days, strength=None)
    eased = [plan for plan in week.sessions if "just back from Skiing" in plan.description]
    assert [plan.date for plan in eased] == [SAT + WEEK, SUN + WEEK][:easy_days]
    assert all(plan.ride.zone.is_easy and plan.minutes <= 135 for plan in eased)


def test_no_rest_leaves_a_block_of_one_week_before_a_trip():
    weeks = with_a_trip(5, SAT + 4 * WEEK - DAY, 7, events=[FONDO])
    assert all(week.notes[0].startswith("Loading week") for week in weeks[:3])


def test_a_working_week_away_is_not_followed_by_an_easier_one():
    days = {"tue": 60, "wed": 45, "thu": 60, "fri": 45, "sat": 60, "sun": 210}
    weeks = with_a_trip(8, MON + 6 * WEEK + 4 * DAY, 5, availability=days, events=[FONDO])
    assert weeks[7].notes[0].startswith("Loading week 1")


def test_a_weekday_ride_is_given_no_long_work_when_a_trip_takes_the_weekend():
    days = {"tue": 60, "wed": 45, "thu": 75, "sat": 210, "sun": 90}
    race = FONDO | {"date": SUN + 9 * WEEK}
    *_, week = with_a_trip(3, SUN + 2 * WEEK, 2, availability=days, events=[race], strength=None)
    assert not any(plan.name.startswith("Long ride") for plan in week.sessions)


@pytest.mark.parametrize(("age", "most"), [(40, 4), (52, 3)])
def test_time_away_earns_a_longer_block_only_under_fifty(age, most):
    weeks = with_a_trip(16, FRI + 6 * WEEK, 5, age=age, events=[FONDO], strength=None)
    assert max(int(w.notes[0][13]) for w in weeks if w.notes[0].startswith("Loading")) == most


def test_a_working_week_away_is_the_rest_and_not_the_week_before_it():
    cycling = {"rides_per_week": 3, "level": "beginner"}
    days = {"mon": 40, "wed": 60, "fri": 45, "sat": 60, "sun": 240}
    rider = {"availability": days, "cycling": cycling, "starting_ctl": 14, "events": [FONDO]}
    *_, before, away = with_a_trip(7, FRI + 6 * WEEK, 5, **rider)
    assert before.notes[0].startswith("Loading week")
    assert not away.notes[0].startswith("Loading week")
