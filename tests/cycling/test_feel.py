import datetime as dt

import pytest

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import compose
from engine.cycling.efforts import hard_steps
from engine.cycling.feel import step_rpe
from engine.cycling.request import RideRequest
from engine.cycling.text.syntax import render
from engine.model.grades import Grade, grade_ride
from engine.training.workout import Workout
from tests.cycling.rides import step


@pytest.mark.parametrize(
    ("pct", "feel"), [(82, (3, 5)), (89, (5, 7)), (93, (5, 7)), (95, (7, 8)), (100, (7, 8))]
)
def test_tempo_sweet_spot_and_threshold_each_feel_harder(pct, feel):
    assert step_rpe(step(15, pct), Mode.POWER) == feel


@pytest.mark.parametrize("mode", Mode)
def test_a_late_effort_feels_harder_than_its_target_would_fresh(mode):
    ride = compose(RideRequest(kind="event_pace", pace_pct=78, minutes=270, mode=mode))
    assert "Late effort (RPE 6-7)" in render(ride)


def test_a_jump_goes_by_feel_and_is_easier_than_the_sprint():
    text = render(compose(RideRequest(kind="criterium")))
    assert "Jump out of the corner by feel (RPE 7-8) 8s" in text
    assert "Sprint (RPE 9-10) 10s" in text


@pytest.mark.parametrize("zone", ["tempo", "sweet_spot", "threshold", "vo2max"])
@pytest.mark.parametrize("mode", Mode)
def test_a_ride_that_felt_as_it_was_labelled_is_on_target(zone, mode):
    ride = compose(RideRequest(zone=zone, mode=mode, minutes=75, plain=True))
    low, high = step_rpe(hard_steps(ride)[0], mode)
    for rpe in ((low + high) / 2, high):
        ridden = Workout(
            id="1", date=dt.date(2027, 1, 5), sport="ride", source="intervals", duration_s=4500,
            rpe=rpe,
        )  # fmt: skip
        assert grade_ride(ride, ridden, Thresholds()).grade is Grade.ON_TARGET
