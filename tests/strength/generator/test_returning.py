import datetime as dt
import re

import pytest
from pydantic import ValidationError

from engine.athlete.vocabulary import BodyArea
from engine.strength.exercise import EXPLOSIVE
from tests.strength.lifters import (
    MONDAY,
    exercises_in,
    followed,
    lifted,
    request_for,
    session_for,
    work_sets,
)

WEEK = dt.timedelta(weeks=1)
BEFORE = lifted(MONDAY - WEEK, ("squat", 100, [5, 5, 5]), ("bench", 60, [5, 5, 5]))


def first_set(session, exercise_id="barbell-back-squat"):
    return next(each for each in work_sets(session) if each.exercise_id == exercise_id)


def test_only_lifts_that_load_the_area_are_lighter_and_the_session_says_so():
    session = session_for(history=[BEFORE], returning={"knee": 0.6, "hip": 0.8})
    assert (first_set(session).weight_kg, first_set(session).rpe) == (60, 6)
    bench = first_set(session, "barbell-bench-press")
    assert (bench.weight_kg, bench.reps, bench.rpe) == (60, 6, 8)
    assert any("knee" in note and "60%" in note for note in session.notes)


def test_each_share_is_of_the_weight_before_the_injury_which_then_comes_back():
    history, weights = [BEFORE], []
    for week, share in enumerate((0.5, 0.7, 0.85, 1)):
        date = MONDAY + week * WEEK
        session = session_for(date=date, history=history, returning={"knee": share})
        history.append(followed(session, date, first_weight_kg=10))
        weights.append(first_set(session).weight_kg)
    assert weights == [50, 70, 85, 100]


def test_time_away_and_a_return_do_not_multiply():
    session = session_for(date=MONDAY + 6 * WEEK, history=[BEFORE], returning={"knee": 0.6})
    assert first_set(session).weight_kg == 60


def test_an_area_that_is_still_hurt_is_spared():
    session = session_for(history=[BEFORE], injuries={"knee"}, returning={"knee": 0.6})
    assert all(BodyArea.KNEE not in e.joint_stress for e in exercises_in(work_sets(session)))
    assert not any("way back" in note for note in session.notes)


@pytest.mark.parametrize("seed", range(5))
def test_jumps_wait(seed):
    session = session_for(
        workout_type="functional_strength", minutes=60, seed=seed, returning={"knee": 0.8}
    )
    explosive = [e for e in exercises_in(work_sets(session)) if e.pattern in EXPLOSIVE]
    assert not any(BodyArea.KNEE in each.joint_stress for each in explosive)


def test_a_share_is_more_than_nothing_and_at_most_all():
    with pytest.raises(ValidationError):
        request_for(returning={"knee": 60})


def test_a_lift_on_its_way_back_gets_two_sets_and_the_others_keep_theirs():
    ids = [each.exercise_id for each in work_sets(session_for(returning={"knee": 0.6}))]
    assert (ids.count("barbell-back-squat"), ids.count("barbell-bench-press")) == (2, 3)


def test_a_session_on_the_way_back_is_lighter_and_costs_no_weight_afterwards():
    back = session_for(history=[BEFORE], effort="return", power=True)
    squats = [each for each in work_sets(back) if each.exercise_id == "barbell-back-squat"]
    assert [(each.weight_kg, each.rpe) for each in squats] == [(90, 7)] * 2
    assert not back.power
    after = session_for(date=MONDAY + WEEK, history=[BEFORE, followed(back, MONDAY, 10)])
    assert first_set(after).weight_kg == 100


@pytest.mark.parametrize("seed", range(6))
def test_a_weak_shoulder_bears_nothing_that_cannot_be_made_lighter(seed):
    session = session_for(returning={"shoulder": 0.55}, seed=seed, minutes=60)
    names = " ".join(each.exercise_id for block in session.blocks for each in block.sets)
    assert not re.search("push-up|inchworm|shoulder-tap|plank-drag|pull-?(up|down|over)", names)
