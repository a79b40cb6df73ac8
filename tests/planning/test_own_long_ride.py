"""A club ride that stands for the long ride has the work and the food that ours would have."""

import re

import pytest

from engine.planning.forecast import forecast
from engine.training.dates import WEEK
from tests.planning.athletes import MON, SUN, athlete

CLUB = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}
FONDO = {"name": "Fondo", "date": SUN + 9 * WEEK, "type": "gran_fondo", "minutes": 360}


@pytest.fixture(scope="module")
def weeks():
    return list(forecast(athlete(starting_ctl=60, weekly=[CLUB], events=[FONDO]), MON, 10))


def found(pattern, week):
    return re.search(pattern, " ".join(week.notes))


def test_its_efforts_have_a_target_and_grow_with_each_loading_week(weeks):
    said = [found(r"ride (\d) efforts of (\d+) minutes at \d+ to \d+%", w) for w in weeks]
    minutes = [int(one[1]) * int(one[2]) for one in said if one]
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
