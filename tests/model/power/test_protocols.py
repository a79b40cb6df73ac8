import pytest

from engine.athlete.vocabulary import Mode
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import render
from engine.cycling.validator.rules import validate
from engine.model.power.protocols import read_test, threshold_test
from engine.training.workout import Lap
from tests.model.riders import TODAY, done, ridden, with_test

BY_POWER, BY_HEART = threshold_test(Mode.POWER), threshold_test(Mode.HR)


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("minutes", [45, 46, 50, 53, 60, 65, 90])
def test_a_test_is_a_sound_ride_of_the_length_asked(mode, minutes):
    ride = threshold_test(mode, minutes)
    assert ride.duration_s == 60 * minutes
    assert validate(ride, RideRequest(zone=ride.zone, mode=mode, minutes=minutes)).errors == ()


@pytest.mark.parametrize("ride", [BY_POWER, BY_HEART], ids=["power", "heart"])
def test_the_head_unit_asks_for_everything(ride):
    lines = [line for line in render(ride).splitlines() if "All out" in line]
    assert lines
    assert all("(RPE 9-10)" in line for line in lines)


def test_ftp_is_95_percent_of_the_twenty_minutes():
    result = read_test(BY_POWER, *with_test(300)["workouts"])
    assert (result.estimate.value, result.all_out) == (285, True)
    assert result.why == "300 W for 20 minutes"


def test_a_test_rated_easy_or_ridden_as_an_ordinary_ride_is_only_a_floor():
    assert not read_test(BY_POWER, *with_test(260, rpe=6)["workouts"]).all_out
    assert not read_test(BY_POWER, ridden(TODAY, [Lap(duration_s=3600, watts=215)]), 250).all_out


def test_a_rider_who_blew_up_is_read_from_what_they_held():
    laps = [Lap(duration_s=s, watts=w) for s, w in ((1500, 140), (610, 260), (1200, 110))]
    result = read_test(BY_POWER, ridden(TODAY, laps, rpe=10), 250)
    assert (result.estimate.value, result.all_out) == (233, True)
    assert result.estimate.spread > 0.04


@pytest.mark.parametrize("minutes", [60, 90])
def test_threshold_heart_rate_is_read_from_automatic_laps_too(minutes):
    beats = [110, 120, 130, 140, 158, 164, 168, 170, 170, 172, 140, 120]
    laps = [Lap(duration_s=300, heart_rate=each) for each in beats]
    ride = threshold_test(Mode.HR, minutes)
    assert read_test(ride, done(TODAY, measured={"laps": laps})).value == 170


@pytest.mark.parametrize("seconds_and_beats", [(3600, 150), (1200, 235), (1200, None)])
def test_one_long_lap_or_a_bad_strap_cannot_be_read(seconds_and_beats):
    seconds, beats = seconds_and_beats
    workout = done(TODAY, measured={"laps": [Lap(duration_s=seconds, heart_rate=beats)]})
    assert read_test(BY_HEART, workout) is None


def test_a_test_on_the_road_has_no_ramp_and_no_word_of_a_trainer():
    ride = threshold_test(Mode.POWER, outdoor=True)
    assert validate(ride, RideRequest(zone=ride.zone, minutes=60)).errors == ()
    assert not any(step.ramp for step in ride.steps)
    assert "ERG" not in ride.model_dump_json()
