"""The week of an A or B race says how to pace and fuel it."""

import pytest

from tests.planning.athletes import SUN, USUAL, athlete, notes, planned


def advice(level="intermediate", mode="power", **event):
    race = {"name": "The race", "date": SUN} | event
    cycling = USUAL["cycling"] | {"level": level, "outdoor_mode": mode}
    return notes(planned(athlete(events=[race], cycling=cycling, strength=None)))


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ({"type": "time_trial", "minutes": 60}, "hold about 95 to 101% of FTP (238 to 252 W)"),
        ({"type": "gravel", "minutes": 540, "aim": "finish"}, "start gently, and hold about 61 to"),
        ({"type": "gravel", "minutes": 540, "aim": "compete"}, "70 to 90 g of carbohydrate"),
        ({"type": "criterium"}, "warm up for 25 minutes, start near the front"),
        ({"type": "road_race", "minutes": 200, "priority": "B"}, "shelter in the bunch"),
    ],
)
def test_the_advice_fits_the_event(event, said):
    assert said in advice(**event)


def test_a_beginner_is_told_to_ride_at_a_talking_pace():
    said = advice("beginner", type="gran_fondo", minutes=180, aim="finish")
    assert "62 to 68% of FTP" in said
    assert "30 to 50 g" in said


def test_who_rides_outdoors_by_heart_rate_is_paced_by_it():
    said = advice(mode="hr", type="gran_fondo", minutes=375, aim="compete")
    assert "84 to 90% of threshold heart rate (139 to 148 bpm)" in said


def test_a_c_race_needs_none():
    assert "For The race" not in advice(type="criterium", priority="C")


def test_a_long_race_has_a_ceiling_for_its_climbs_and_food_for_the_days_before():
    long, short = (advice(type="gravel", minutes=minutes, aim="finish") for minutes in (540, 100))
    assert "On climbs, go no harder than 76 to 82% of FTP" in long
    assert "for two days before, 8 to 10 g a kilogram" in long
    assert "climbs" not in short
    assert "a kilogram" not in short
