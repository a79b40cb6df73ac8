"""The week of an A or B race says how to pace and fuel it."""

import pytest

from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    SUN,
    USUAL,
    athlete,
    notes,
    planned,
    ride,
    stored,
    with_role,
)


def advice(level="intermediate", mode="power", ctl=80, **event):
    race = {"name": "The race", "date": SUN} | event
    cycling = USUAL["cycling"] | {"level": level, "outdoor_mode": mode}
    return notes(planned(athlete(events=[race], cycling=cycling, strength=None, starting_ctl=ctl)))


@pytest.mark.parametrize(
    ("event", "said"),
    [
        ({"type": "time_trial", "minutes": 60}, "hold about 95 to 101% of FTP (238 to 252 W)"),
        ({"type": "gravel", "minutes": 540, "aim": "finish"}, "start gently, and hold about 61 to"),
        ({"type": "gravel", "minutes": 540, "aim": "compete"}, "70 to 80 g of carbohydrate"),
        ({"type": "criterium"}, "warm up for 25 minutes, start near the front"),
        ({"type": "road_race", "minutes": 200, "priority": "B"}, "shelter in the bunch"),
    ],
)
def test_the_advice_fits_the_event(event, said):
    assert said in advice(**event)


def test_a_beginner_is_told_to_ride_at_a_talking_pace():
    said = advice("beginner", type="gran_fondo", minutes=180, aim="finish")
    assert "62 to 68% of FTP" in said
    assert "50 to 60 g" in said


def test_who_rides_outdoors_by_heart_rate_is_paced_by_it():
    said = advice(mode="hr", type="gran_fondo", minutes=375, aim="compete")
    assert "83 to 89% of threshold heart rate (137 to 147 bpm)" in said


def test_a_c_race_needs_none():
    assert "For The race" not in advice(type="criterium", priority="C")


def test_a_long_race_has_a_ceiling_for_its_climbs_and_food_for_the_days_before():
    long, short = (advice(type="gravel", minutes=minutes, aim="finish") for minutes in (540, 100))
    assert "On climbs, go no harder than 75 to 81% of FTP" in long
    assert "for two days before, 8 to 10 g a kilogram" in long
    assert "climbs" not in short
    assert "a kilogram" not in short


def test_a_race_is_fuelled_as_the_long_rides_were():
    rider = athlete(events=[{"name": "The race", "date": SUN, "minutes": 200}], strength=None)
    long = ride(MON - 2 * DAY, minutes=300)
    assert "take 60 to 70 g" in notes(planned(rider))
    assert "take 70 to 80 g" in notes(planned(stored(rider, long, monday=MON - WEEK)))


@pytest.mark.parametrize("type_", ["time_trial", "criterium"])
def test_openers_are_ridden_as_the_race_will_be(type_):
    race = {"name": "The race", "date": SUN, "type": type_}
    (openers,) = with_role(planned(athlete(events=[race], strength=None)), Role.OPENERS)
    hardest = max(openers.ride.steps, key=lambda step: step.mid_pct)
    is_steady = type_ == "time_trial"
    assert ((hardest.from_pct, hardest.to_pct) == (95, 101)) == is_steady
    assert ("race bike" in openers.reasons[-1]) == is_steady
    assert ("all out, with ERG off" in openers.reasons[-1]) != is_steady


def test_a_racer_whose_training_falls_short_is_paced_to_finish():
    event = {"type": "gravel", "minutes": 540, "aim": "compete"}
    assert "hold about 64 to 70%" in advice(**event)
    assert "training that you had. Start gently, and hold about 61" in advice(ctl=36, **event)


def test_only_from_four_hours_is_a_racer_told_to_ride_to_finish():
    said = [advice(ctl=25, type="gravel", minutes=minutes, aim="compete") for minutes in (180, 240)]
    assert ["ride it to finish strongly" in one for one in said] == [False, True]


def test_a_race_that_surges_is_never_paced_like_a_time_trial():
    said = advice(type="cyclocross", minutes=60, aim="finish")
    assert "take the surges by feel" in said
    assert "of FTP" not in said


def test_a_stage_race_says_what_to_do_between_its_days_and_has_no_commute():
    commute = {"name": "Commute", "days": ["sat", "sun"], "minutes": 40, "effort": "easy"}
    race = {"name": "Tour", "date": SUN - DAY, "until": SUN, "minutes": 120}
    week = planned(athlete(events=[race], weekly=[commute]))
    assert "After each day but the last" in notes(week)
    assert {one.name for one in week.week_of(MON).fixed} == {"Tour"}


@pytest.mark.parametrize(("minutes", "is_fuelled"), [(60, False), (75, True), (90, True)])
def test_a_race_is_fuelled_from_75_minutes(minutes, is_fuelled):
    assert (
        "of carbohydrate an hour" in advice(type="mountain_bike", minutes=minutes)
    ) is is_fuelled


@pytest.mark.parametrize(("minutes", "is_skipped"), [(75, False), (120, True)])
def test_a_longer_weekly_ride_on_a_b_races_eve_gives_way_to_openers(minutes, is_skipped):
    club = {"name": "Club", "days": ["sat"], "minutes": minutes}
    race = {"date": SUN, "priority": "B", "type": "hill_climb", "minutes": 20}
    week = planned(athlete(events=[race], weekly=[club]))
    assert ("Skip Club" in notes(week)) is is_skipped
    assert (SUN - DAY in [plan.date for plan in with_role(week, Role.OPENERS)]) is is_skipped
