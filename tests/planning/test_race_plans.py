"""The week of an A or B race says how to pace and fuel it."""

import pytest

from tests.planning.athletes import SUN, USUAL, athlete, notes, planned


def advice(level="intermediate", **event):
    race = {"name": "The race", "date": SUN} | event
    cycling = USUAL["cycling"] | {"level": level}
    return notes(planned(athlete(events=[race], cycling=cycling, strength=None)))


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ({"type": "time_trial", "minutes": 60}, "hold about 95 to 101% of FTP (238 to 252 W)"),
        ({"type": "gravel", "minutes": 540, "aim": "finish"}, "start gently, and hold about 61 to"),
        ({"type": "gravel", "minutes": 540, "aim": "compete"}, "Eat 80 to 90 g of carbohydrate"),
        ({"type": "criterium"}, "warm up for 25 minutes, start near the front"),
        ({"type": "road_race", "minutes": 200, "priority": "B"}, "shelter in the bunch"),
    ],
)
def test_the_advice_fits_the_event(event, said):
    assert said in advice(**event)


def test_a_beginner_is_told_to_ride_at_a_talking_pace():
    assert "62 to 68% of FTP" in advice("beginner", type="gran_fondo", minutes=180, aim="finish")


def test_a_c_race_needs_none():
    assert "For The race" not in advice(type="criterium", priority="C")
