"""The gym's phases, as sessions."""

import datetime as dt

import pytest

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea
from engine.strength.exercise import EXPLOSIVE, PULLS, PUSHES
from engine.strength.phases import next_phase
from engine.strength.session import Effort, Focus, GymPhase
from tests.strength.lifters import (
    MONDAY,
    blocks_of,
    exercises_in,
    lifted,
    main_lifts,
    session_for,
    work_sets,
)


def squats(session):
    return [each for each in work_sets(session) if each.exercise_id == "barbell-back-squat"]


def jumps(session):
    return [each for each in exercises_in(work_sets(session)) if each.pattern in EXPLOSIVE]


def phases_lived(weeks, *, race_is_near=False, **preferences):
    lived = [GymPhase.PREPARATION]
    while len(lived) < weeks:
        done = next(n for n, each in enumerate([*lived[::-1], None]) if each is not lived[-1])
        lifter = StrengthPreferences(**preferences)
        lived.append(next_phase(lived[-1], done, lifter, race_is_near=race_is_near))
    return "".join(phase[0] for phase in lived)


def test_strength_climbs_a_ladder_whose_top_is_held_for_a_race():
    assert phases_lived(14) == "ppfffssshhhfff"
    assert phases_lived(14, race_is_near=True) == "ppfffssshhhhhh"


def test_a_beginner_prepares_for_longer_and_never_lifts_heavy_fours():
    assert phases_lived(12, race_is_near=True, fitness_level="beginner") == "pppfffssssss"


def test_another_goal_keeps_its_own_reps_after_preparation():
    assert phases_lived(8, primary_goal="hypertrophy") == "ppgggggg"


def test_preparation_is_two_easy_sets_with_nothing_that_leaves_legs_sore():
    for seed in range(5):
        session = session_for(
            phase=GymPhase.PREPARATION,
            focus=Focus.LEGS,
            minutes=75,
            seed=seed,
            power=True,
            fitness_level="advanced",
            available_equipment=["dumbbell"],
        )
        ids = [each.exercise_id for each in work_sets(session)]
        assert max(map(ids.count, ids)) == 2
        assert {each.rpe for each in work_sets(session)} == {7}
        assert not jumps(session)
        assert not any("nordic" in each for each in ids)


@pytest.mark.parametrize(
    ("phase", "last_reps", "reps", "weight_kg"),
    [
        (GymPhase.FOUNDATION, 11, 8, 107.5),
        (GymPhase.STRENGTH, 10, 6, 110),
        (GymPhase.HEAVY, 8, 4, 110),
        (GymPhase.FOUNDATION, 5, 8, 92.5),
    ],
)
def test_a_new_phase_takes_its_weight_from_the_last(phase, last_reps, reps, weight_kg):
    history = [lifted(MONDAY - dt.timedelta(days=4), ("Barbell Back Squat", 100, [last_reps] * 3))]
    first = squats(session_for(phase=phase, history=history))[0]
    assert (first.reps, first.weight_kg) == (reps, weight_kg)


def test_power_opens_with_jumps_and_changes_no_main_lift():
    plain, fast = (session_for(phase=GymPhase.HEAVY, power=power) for power in (False, True))
    assert (plain.power, fast.power) == (False, True)
    assert blocks_of(fast)[0].name == "A. Power"
    assert main_lifts(fast) == main_lifts(plain)
    assert "as fast as you can" in squats(fast)[0].cue
    assert fast.duration_s <= 45 * 60


@pytest.mark.parametrize(
    "wishes",
    [
        {"fitness_level": "beginner"},
        {"spare_legs": True},
        {"effort": Effort.LIGHT},
        {"excluded_exercises": ["jumps"]},
    ],
)
def test_jumps_are_only_for_those_who_can(wishes):
    session = session_for(phase=GymPhase.HEAVY, power=True, **wishes)
    assert not jumps(session)
    assert not session.power


@pytest.mark.parametrize("area", ["knee", "ankle", "lower_back", "upper_back"])
@pytest.mark.parametrize("focus", [Focus.FULL_BODY, Focus.UPPER])
def test_nothing_is_jumped_or_thrown_with_a_hurt_knee_ankle_or_back(area, focus):
    wishes = {"power": True, "workout_type": "functional_strength", "focus": focus, "minutes": 60}
    assert jumps(session_for(**wishes))
    assert not jumps(session_for(injuries={area}, **wishes))
    assert not jumps(session_for(returning={BodyArea(area): 0.8}, **wishes))


def test_the_taper_keeps_the_weight_and_drops_the_rest():
    history = [lifted(MONDAY - dt.timedelta(days=6), ("Barbell Back Squat", 100, [6, 6]))]
    session = session_for(phase=GymPhase.HEAVY, effort=Effort.TAPER, history=history)
    assert [(each.reps, each.weight_kg, each.rpe) for each in squats(session)] == [(4, 100, 7)] * 2
    assert all(each.main for each in work_sets(session))


def test_muscle_growth_takes_turns_with_strength_which_no_race_prolongs():
    growth = {"primary_goal": "hypertrophy", "race_is_near": True}
    assert phases_lived(13, **growth) == "ppggggggsssgg"
    assert phases_lived(13, secondary_goal="strength", **growth) == "ppgggsssgggss"
    assert phases_lived(13, fitness_level="beginner", **growth) == "ppp" + "g" * 10


@pytest.mark.parametrize("focus", [Focus.LOWER, Focus.UPPER, Focus.FULL_BODY])
@pytest.mark.parametrize("equipment", [None, ["dumbbell"]])
def test_a_strength_block_for_muscle_makes_only_the_first_lift_heavy(focus, equipment):
    wishes = {"primary_goal": "hypertrophy", "minutes": 60, "available_equipment": equipment}
    sets = work_sets(session_for(phase=GymPhase.STRENGTH, focus=focus, **wishes))
    assert [each.reps for each in sets if each.exercise_id == sets[0].exercise_id] == [5] * 4
    usual = {s.exercise_id: s.reps for s in work_sets(session_for(focus=focus, **wishes))}
    others = [each for each in sets if each.main and each.exercise_id != sets[0].exercise_id]
    assert [each.reps for each in others] == [usual[each.exercise_id] for each in others]


@pytest.mark.parametrize("goal", ["hypertrophy", "strength"])
def test_with_only_dumbbells_a_heavy_day_leads_with_a_split_squat(goal):
    wishes = {"primary_goal": goal, "available_equipment": ["dumbbell"], "minutes": 60}
    for seed in range(3):
        heavy, usual = (
            work_sets(session_for(phase=phase, block_seed=seed, **wishes))[0].exercise_id
            for phase in (GymPhase.STRENGTH, GymPhase.GENERAL)
        )
        assert (heavy, usual) == ("dumbbell-split-squat", "dumbbell-front-squat")


def test_a_beginner_has_learned_the_leg_lift_before_the_strength_phase():
    preparation, foundation, strength = (
        main_lifts(session_for(phase=phase, fitness_level="beginner"))[0]
        for phase in (GymPhase.PREPARATION, GymPhase.FOUNDATION, GymPhase.STRENGTH)
    )
    assert preparation == foundation == strength


DUMBBELL_GROWTH = {
    "primary_goal": "hypertrophy",
    "fitness_level": "advanced",
    "days_per_week": 4,
    "available_equipment": ["dumbbell"],
    "minutes": 60,
    "planned": (),
}


@pytest.mark.parametrize("variant", [1, 3])
def test_rows_beside_hinge_days_are_supported(variant):
    for seed in range(4):
        session = session_for(focus="upper", variant=variant, block_seed=seed, **DUMBBELL_GROWTH)
        rows = {each.exercise_id for each in session.lifting if "row" in each.exercise_id}
        assert "one-arm-dumbbell-row" in rows
        assert "dumbbell-bent-over-row" not in rows


def test_leg_days_for_muscle_give_the_calves_as_much_as_the_trunk():
    days = (session_for(focus="lower", variant=variant, **DUMBBELL_GROWTH) for variant in (0, 2))
    ids = [each.exercise_id for day in days for each in work_sets(day)]
    assert sum("calf" in each for each in ids) >= max(6, sum("plank" in each for each in ids))


def test_a_riders_second_leg_day_has_two_sets_of_each_leg_lift_and_no_jumps():
    wishes = {"phase": "heavy", "power": True, "rides_first": True, "minutes": 60}
    first = session_for(**wishes)
    second = session_for(variant=1, this_week=[first], **wishes)
    legs = {each.id for each in exercises_in(work_sets(second)) if each.tires_legs}
    ids = [each.exercise_id for each in work_sets(second)]
    assert (first.power, second.power) == (True, False)
    assert {ids.count(each) for each in legs} == {2}
    hinges = [each for each in work_sets(first) if "romanian" in each.exercise_id]
    assert [each.reps for each in hinges] == [6, 6]


@pytest.mark.parametrize("variant", range(3))
def test_a_rider_has_one_press_and_one_pull_however_much_time_is_left(variant):
    session = session_for(rides_first=True, minutes=75, variant=variant, planned=())
    upper = {each.id for each in exercises_in(work_sets(session)) if each.pattern in PUSHES | PULLS}
    assert len(upper) == 2


@pytest.mark.parametrize("phase", ["preparation", "foundation", "heavy"])
@pytest.mark.parametrize("level", ["beginner", "intermediate"])
@pytest.mark.parametrize("variant", range(3))
def test_a_riders_leg_day_has_one_loaded_single_leg_lift(phase, level, variant):
    wishes = {"phase": phase, "fitness_level": level, "variant": variant, "power": True}
    session = session_for(rides_first=True, planned=(), **wishes)
    (lunge,) = (each for each in exercises_in(work_sets(session)) if each.pattern == "lunge")
    assert lunge.loadable


def test_a_riders_day_that_spares_the_legs_has_one_press_and_its_own_trunk_work():
    legs, spared = (
        exercises_in(work_sets(session_for(rides_first=True, planned=(), spare_legs=spare)))
        for spare in (False, True)
    )
    assert sum(each.pattern in PUSHES for each in spared) == 1
    trunk = {each.id for each in spared if each.pattern == "core"}
    assert trunk
    assert trunk.isdisjoint(each.id for each in legs)


@pytest.mark.parametrize("effort", ["build", "maintain"])
@pytest.mark.parametrize("phase", ["preparation", "foundation"])
def test_a_riders_leg_day_keeps_trunk_work_where_there_is_time(phase, effort):
    session = session_for(rides_first=True, planned=(), phase=phase, effort=effort)
    assert any(each.pattern == "core" for each in exercises_in(work_sets(session)))
