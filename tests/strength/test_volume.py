"""Weekly sets for muscle growth."""

import pytest

from engine.strength.session import Effort, GymSession, PlannedBlock, PlannedSet
from engine.strength.splits import rotation
from engine.strength.volume import hard_sets
from tests.strength.lifters import (
    CATALOGUE,
    exercises_in,
    main_lifts,
    request_for,
    session_for,
    work_sets,
)


def week_of(days, minutes, **wishes):
    wishes |= {"days_per_week": days, "primary_goal": "hypertrophy"}
    slots = rotation(request_for(**wishes).preferences, (), rides=False)
    sessions = [
        session_for(minutes=minutes, focus=slot.focus, variant=n, **wishes)
        for n, slot in enumerate(slots)
    ]
    assert all(0.85 * minutes <= each.duration_s / 60 <= minutes for each in sessions)
    return hard_sets(sessions, CATALOGUE)


def test_an_assisting_muscle_gets_half_a_set_and_two_sides_make_one():
    row = PlannedSet(exercise_id="one-arm-dumbbell-row", exercise_name="Row", reps=8, rpe=8)
    sets = [row.but(ramp_up=True), *[row.but(side="left"), row.but(side="right")] * 3]
    session = GymSession(name="", blocks=[PlannedBlock(name="A", sets=sets)], duration_s=600)
    counts = hard_sets([session], CATALOGUE)
    assert {group: sets for group, sets in counts.items() if sets} == {"back": 3, "biceps": 1.5}


@pytest.mark.parametrize(
    "equipment", [None, ["dumbbell"], ["barbell", "rack", "bench", "dumbbell"]]
)
@pytest.mark.parametrize(("days", "minutes"), [(3, 75), (4, 60), (5, 60)])
def test_with_the_time_every_large_muscle_gets_ten_sets_and_none_is_buried(
    days, minutes, equipment
):
    for seed in range(3):
        wishes = {"available_equipment": equipment, "fitness_level": "advanced", "seed": seed}
        counts = week_of(days, minutes, **wishes)
        assert all(10 <= sets <= 30 for sets in counts.values()), counts


def test_a_light_week_has_no_hard_sets():
    assert not any(week_of(3, 45, effort=Effort.LIGHT).values())


@pytest.mark.parametrize("equipment", [None, ["dumbbell"]])
@pytest.mark.parametrize("seed", range(3))
def test_growth_has_main_lifts_that_take_weight_lateral_raises_and_few_nordics(equipment, seed):
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": equipment, "minutes": 60, "seed": seed, "block_seed": seed}
    for variant, focus in enumerate(("lower", "upper") * 2):
        session = session_for(focus=focus, variant=variant, **wishes)
        names = [each.name for each in exercises_in(work_sets(session))]
        assert any("Lateral Raise" in name for name in names) == (focus == "upper")
        assert sum("Nordic" in name for name in names) <= 1
        for lift in main_lifts(session):
            assert lift.main
            assert "Goblet" not in lift.name
        if equipment:
            assert all(each.reps >= 8 for each in work_sets(session) if each.main)


def test_a_strong_lifter_with_dumbbells_gets_leg_days_that_differ_and_are_hard_enough():
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": ["dumbbell"], "minutes": 60, "focus": "lower"}
    squats, hinges = (
        {each.exercise_id: each for each in work_sets(session_for(variant=variant, **wishes))}
        for variant in (0, 2)
    )
    assert squats["heels-elevated-goblet-squat"].reps >= 12
    assert "long-lever-plank" in squats
    assert any("calf-raise" in each for each in hinges)
    assert not any("goblet" in each for each in hinges)
