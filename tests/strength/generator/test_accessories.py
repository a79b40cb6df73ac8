"""What follows the main lifts is as safe and as hard as they are."""

import pytest

from engine.athlete.vocabulary import BodyArea, Equipment
from engine.strength.exercise import LEG_LIFTS
from engine.strength.exercises.safety import check_safety
from tests.strength.lifters import CATALOGUE, blocks_of, exercises_in, session_for, work_sets

FULL_BODY = [
    {"focus": "full_body", "minutes": minutes, "variant": variant, "rides_first": True}
    for minutes in (45, 60)
    for variant in (0, 1)
]
BACKPACK = "add reps or a loaded backpack"


def accessory_blocks(**wishes):
    wishes |= {"days_per_week": 2, "primary_goal": "strength"}
    wishes |= {"excluded_exercises": ["Dumbbell Romanian Deadlift"]}
    sessions = [session_for(**one | wishes) for one in FULL_BODY]
    blocks = [block for session in sessions for block in blocks_of(session)]
    return [block for block in blocks if not any(each.main for each in block.sets)]


def leg_lifts(block):
    return [lift for lift in exercises_in(block.sets) if lift.pattern in LEG_LIFTS]


@pytest.mark.parametrize(("effort", "count"), [("build", 1), ("light", 0)])
def test_a_barbell_leg_lift_is_never_begun_at_its_working_weight(effort, count):
    ramp_ups = [
        sum(each.ramp_up for each in block.sets if each.exercise_id == lift.id)
        for block in accessory_blocks(effort=effort)
        for lift in leg_lifts(block)
        if lift.uses_bar and not lift.per_side
    ]
    assert set(ramp_ups) == {count}


def test_two_leg_lifts_in_a_superset_have_a_minute_between_them():
    pairs = [block for block in accessory_blocks() if len(leg_lifts(block)) > 1]
    assert pairs
    for block in pairs:
        rests = [one.rest_s for one in block.sets if not one.ramp_up and one.side != "left"]
        assert min(rests) >= 60


@pytest.mark.parametrize(("level", "is_told"), [("advanced", True), ("beginner", False)])
def test_a_strong_lifter_is_told_how_to_load_a_bodyweight_lift(level, is_told):
    wishes = {"focus": "upper", "available_equipment": ["dumbbell"], "minutes": 60}
    wishes |= {"days_per_week": 4, "excluded_exercises": ["Dumbbell Pullover"]}
    session = session_for(fitness_level=level, primary_goal="hypertrophy", **wishes)
    lifts = [CATALOGUE.get(each.exercise_id) for each in work_sets(session)]
    assert any(lift.compound and not lift.loadable for lift in lifts)
    assert any(BACKPACK in note for note in session.notes) is is_told


def test_nothing_that_hangs_from_the_arms_is_given_for_a_hurt_shoulder():
    straps = {Equipment.SUSPENSION, Equipment.PULL_UP_BAR, Equipment.DIP_BARS}
    hanging = [one for one in CATALOGUE if straps & set(one.equipment) and not one.log_only]
    assert len(hanging) > 10
    assert not any(check_safety(one, frozenset({BodyArea.SHOULDER})).safe for one in hanging)


def test_a_beginner_hears_of_their_knees_at_their_first_leg_press():
    first = work_sets(session_for(fitness_level="beginner", phase="preparation"))[0]
    assert first.exercise_name == "Leg Press"
    assert first.cue == "Breathe out as you push, and do not lock your knees."
