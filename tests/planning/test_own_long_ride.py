"""A club ride that stands for the long ride has the work and the food that ours would have."""

import re

import pytest

from engine.planning.forecast import forecast
from engine.training.dates import WEEK
from tests.planning.athletes import MON, PLENTY, SAT, SUN, athlete, lived, said

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}
FONDO = {"name": "Fondo", "date": SUN + 9 * WEEK, "type": "gran_fondo", "minutes": 360}


@pytest.fixture(scope="module")
def weeks():
    return list(forecast(athlete(starting_ctl=60, weekly=[CLUB], events=[FONDO]), MON, 10))


def found(pattern, week):
    return re.search(pattern, " ".join(week.notes))


def test_its_efforts_have_a_target_and_grow_with_each_loading_week(weeks):
    said = [found(r"collect (\d+) minutes at \d+ to \d+%", w) for w in weeks]
    minutes = [int(one[1]) for one in said if one]
    assert len(minutes) >= 5
    assert minutes[0] == 30
    assert minutes == sorted(set(minutes))


def test_it_is_fuelled_as_the_race_will_be(weeks):
    *before, race_week = weeks
    practised = {found(r"On Club ride, take (\d+ to \d+) g", week)[1] for week in before}
    assert practised == {"70 to 80"}
    assert found("From the start, take 70 to 80 g", race_week)


def test_a_short_one_needs_no_figures():
    (week,) = forecast(athlete(weekly=[CLUB | {"minutes": 90}], events=[FONDO]), MON, 1)
    assert not found("carbohydrate|efforts of", week)


def test_an_easy_social_ride_is_left_alone_and_our_long_ride_has_the_work():
    coffee = {"name": "Coffee ride", "days": ["wed"], "minutes": 150, "effort": "easy"}
    hours = {"mon": 60, "wed": 150, "fri": 60, "sun": 150}
    rider = athlete(availability=hours, strength=None, weekly=[coffee], events=[FONDO])
    weeks = list(forecast(rider, MON, 7))
    assert not any(found("On Coffee ride, ride", week) for week in weeks)
    assert sum(plan.ride.kind == "event_pace" for week in weeks for plan in week.sessions) >= 3


def test_on_the_eve_of_a_small_race_it_is_to_be_ridden_gently():
    crit = {"name": "Crit", "date": SUN, "priority": "C", "type": "criterium", "minutes": 45}
    (week,) = forecast(athlete(starting_ctl=70, weekly=[CLUB], events=[crit]), MON, 1)
    assert found("Club ride on Sat 9 Jan is on the eve of Crit: sit in the wheels", week)
    assert found("figures count all of it", week)


def test_a_strong_racer_has_two_key_rides_beside_it():
    rider = athlete(
        availability=PLENTY,
        starting_ctl=78,
        two_a_day=True,
        cycling={"rides_per_week": 6, "level": "advanced", "goal": "racing"},
        weekly=[CLUB],
        events=[{"date": SUN + 9 * WEEK, "type": "criterium", "minutes": 60}],
    )
    (week,) = forecast(rider, MON, 1)
    assert sum(plan.ride.zone.is_hard for plan in week.sessions if plan.ride) == 2


def test_a_warning_counts_on_the_longer_ride_of_ours_that_will_outgrow_theirs():
    club = {"name": "Club run", "days": ["sun"], "minutes": 150, "effort": "steady"}
    tour = {"date": SAT + 17 * WEEK, "type": "gran_fondo", "minutes": 400, "aim": "finish"}
    days = {"tue": 75, "thu": 75, "sat": 300, "sun": 210}
    weeks = lived(16, availability=days, weekly=[club], events=[tour], strength=None)
    assert max(plan.minutes for week in weeks for plan in week.sessions) == 270
    assert "too few" not in said(weeks[0])
