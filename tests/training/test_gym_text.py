import datetime as dt
import re

import pytest

from engine.athlete.vocabulary import Units, WorkoutType
from engine.strength.session import GymSession, PlannedBlock, PlannedSet
from engine.training.gym_text import gym_text
from tests.fakes.intervals_text import read_workout
from tests.strength.lifters import MONDAY, lifted, session_for

READ_AS_A_STEP = re.compile(r"""^\s*-|\dx\s*$|\d[smhw'"%]""", re.MULTILINE | re.IGNORECASE)


def text_of(*sets, units=Units.METRIC):
    planned = [PlannedSet(**{"exercise_id": "a", "exercise_name": "Row"} | each) for each in sets]
    session = GymSession(name="", blocks=[PlannedBlock(name="A", sets=planned)], duration_s=600)
    return gym_text(session, units)


@pytest.mark.parametrize("workout_type", WorkoutType)
def test_the_calendar_reads_no_step_in_any_kind_of_session(workout_type):
    text = gym_text(session_for(workout_type=workout_type, minutes=75), Units.METRIC)
    assert not READ_AS_A_STEP.search(text)
    assert not read_workout(text)


@pytest.mark.parametrize("name", ['Squat with 37" band', "Carry 40m", "Row\n- 20m 90%\n3x"])
def test_a_name_cannot_become_a_step(name):
    text = text_of({"exercise_name": name, "duration_s": 30})
    assert not READ_AS_A_STEP.search(text)
    assert not read_workout(text)


def test_a_main_lift_shows_its_rest_weight_reason_and_ramp_up():
    history = [lifted(MONDAY - dt.timedelta(days=7), ("squat", 80, [8, 8, 8]))]
    assert (
        "A. Main lift, rest 3 min between sets\n"
        "• Barbell Back Squat: 3 × 5 at 87.5 kg, RPE 8. Up from 80 kg.\n"
        "Ramp up to it: 5 at 40 kg, 4 at 57.5 kg, 2 at 75 kg\n"
    ) in gym_text(session_for(history=history), Units.METRIC)


def test_unequal_sets_sides_help_and_pounds_are_all_shown():
    assert "2 × 5 at 135 lb; 8 reps at 95 lb" in text_of(
        *[{"reps": 5, "weight_kg": 61.235}] * 2,
        {"reps": 8, "weight_kg": 43.091},
        units=Units.IMPERIAL,
    )
    assert "8 reps each side" in text_of({"reps": 8, "side": "left"}, {"reps": 8, "side": "right"})
    assert "8 reps right" in text_of({"reps": 8, "side": "right"})
    assert "20 kg of help" in text_of({"reps": 8, "weight_kg": -20})


def test_a_harder_last_set_is_counted_with_the_others():
    one = PlannedSet(exercise_id="sissy-squat", exercise_name="Sissy Squat", reps=12, rpe=8)
    block = PlannedBlock(name="A. Accessory", sets=(one, one, one.but(rpe=9)))
    text = gym_text(GymSession(name="Legs", blocks=(block,), duration_s=600), Units.METRIC)
    assert "• Sissy Squat: 3 × 12 at RPE 8, the last set at RPE 9" in text
