import datetime as dt
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, Equipment, Level, LiftingGoal, Muscle, WorkoutType
from engine.strength.exercise import EXPLOSIVE, LEG_LIFTS, PULLS, PUSHES
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.generator.generate import ImpossibleSessionError, generate
from engine.strength.session import Effort, Focus, Section, gym_load
from engine.strength.splits import rotation
from tests.strength.lifters import (
    CATALOGUE,
    MONDAY,
    blocks_of,
    exercises_in,
    lifted,
    main_lifts,
    request_for,
    season,
    session_for,
    work_sets,
)

LEVELS = list(Level)
ACTIVE_RATIO = dict(zip(LEVELS, (0.55, 0.65, 0.70, 0.75), strict=True))
WARM_UPS = dict(zip(LEVELS, ((5, 7), (4, 6), (3, 5), (3, 5)), strict=True))
COOL_DOWNS = dict(zip(LEVELS, ((4, 5), (3, 4), (2, 3), (2, 3)), strict=True))

HEALTHY = {
    "minutes": st.integers(20, 90),
    "fitness_level": st.sampled_from(Level),
    "primary_goal": st.sampled_from(LiftingGoal),
    "secondary_goal": st.none() | st.sampled_from(LiftingGoal),
    "available_equipment": st.none() | st.lists(st.sampled_from(Equipment), max_size=5),
    "focus": st.sampled_from(Focus),
    "workout_type": st.just(WorkoutType.TRADITIONAL_STRENGTH) | st.sampled_from(WorkoutType),
    "effort": st.sampled_from(Effort),
    "variant": st.integers(0, 6),
    "seed": st.integers(0, 999),
    "block_seed": st.integers(0, 99),
}
ANYONE = HEALTHY | {
    "injuries": st.frozensets(st.sampled_from(BodyArea), max_size=4),
    "excluded_exercises": st.lists(st.sampled_from(["Squat", "row", "PLANK", "press"]), max_size=3),
    "target_muscle_groups": st.lists(st.sampled_from(Muscle), max_size=3),
    "spare_legs": st.booleans(),
}


def all_sets(session):
    return [each for block in session.blocks for each in block.sets]


@settings(max_examples=300)
@given(st.fixed_dictionaries(ANYONE))
def test_no_session_holds_anything_excluded_unsafe_unavailable_or_twice(wishes):
    session = session_for(**wishes)
    level, equipment = wishes["fitness_level"], wishes["available_equipment"]
    exercises = [each for block in session.blocks for each in exercises_in(block.sets)]
    assert len(exercises) == len(set(exercises))
    for exercise in exercises:
        name = exercise.name.casefold().replace("-", " ").split()
        assert not any(word.casefold() in name for word in wishes["excluded_exercises"])
        assert wishes["injuries"].isdisjoint(exercise.joint_stress)
        assert equipment is None or set(exercise.equipment) <= set(equipment)
        assert LEVELS.index(exercise.level) <= LEVELS.index(level)
        assert level is not Level.BEGINNER or exercise.pattern not in EXPLOSIVE
    assert all(each.weight_kg is None for each in all_sets(session))
    assert session.duration_s <= wishes["minutes"] * 60
    if wishes["spare_legs"] or wishes["effort"] is Effort.LIGHT:
        assert not session.heavy_legs


@settings(max_examples=300)
@given(st.fixed_dictionaries(HEALTHY))
def test_a_session_keeps_to_its_time_and_its_levels_tables(wishes):
    session, level, allowed_s = (
        session_for(**wishes),
        wishes["fitness_level"],
        wishes["minutes"] * 60,
    )
    active_s = sum(each.duration_s or 4 * each.reps for each in all_sets(session))
    assert 0 <= session.duration_s - active_s - sum(each.rest_s for each in all_sets(session)) < 60
    assert active_s <= ACTIVE_RATIO[level] * allowed_s
    if session.duration_s < 0.85 * allowed_s:
        assert level is Level.BEGINNER
        assert any(note.startswith("Shorter") for note in session.notes)
    for section, counts in ((Section.WARMUP, WARM_UPS), (Section.COOLDOWN, COOL_DOWNS)):
        (block,) = blocks_of(session, section)
        assert counts[level][0] <= len(exercises_in(block.sets)) <= counts[level][1]
    if level is Level.BEGINNER:
        assert len(blocks_of(session)) <= 3
        assert all(len(exercises_in(block.sets)) <= 3 for block in blocks_of(session))


@pytest.mark.parametrize("minutes", [85, 90])
def test_even_a_taper_session_fills_the_time_that_was_asked_for(minutes):
    wishes = {"fitness_level": "advanced", "primary_goal": "hypertrophy", "focus": "upper"}
    session = session_for(minutes=minutes, effort="taper", seed=0, block_seed=0, **wishes)
    assert session.duration_s >= 0.85 * 60 * minutes


@given(st.fixed_dictionaries(ANYONE))
def test_a_left_set_is_always_followed_by_its_right(wishes):
    sets = all_sets(session_for(**wishes))
    for index, each in enumerate(sets):
        assert (each.side is not None) == CATALOGUE.get(each.exercise_id).per_side
        if each.side == "left":
            assert (sets[index + 1].exercise_id, sets[index + 1].side) == (
                each.exercise_id,
                "right",
            )


def test_the_same_request_gives_the_same_session_whatever_came_before():
    first = session_for(seed=4)
    session_for(seed=5, excluded_exercises=["squat"])
    assert session_for(seed=4) == first


def test_the_heavy_lift_comes_first_with_a_ramp_up_and_real_rest():
    sets = blocks_of(session_for())[0].sets
    assert {each.exercise_name for each in sets} == {"Barbell Back Squat"}
    assert [each.ramp_up for each in sets] == [True] * 3 + [False] * 3
    assert [(each.reps, each.rest_s) for each in sets[3:5]] == [(5, 180)] * 2


@pytest.mark.parametrize("focus", ["full_body", "upper", "legs", "push", "pull"])
def test_compound_lifts_come_before_isolation_and_no_superset_needs_two_bars(focus):
    for seed in range(5):
        blocks = [
            exercises_in(b.sets) for b in blocks_of(session_for(focus=focus, minutes=80, seed=seed))
        ]
        leads = [block[0].compound for block in blocks]
        assert leads == sorted(leads, reverse=True)
        assert all(sum(each.uses_bar for each in block) <= 1 for block in blocks)


@pytest.mark.parametrize("equipment", [None, ["dumbbell"], []])
def test_main_lifts_stay_through_a_block_while_accessories_rotate(equipment):
    block = [day.prescribed for day in season(8, available_equipment=equipment)[8::2]]
    assert len({tuple(main_lifts(session)) for session in block}) == 1
    assert len({tuple(exercises_in(work_sets(session))) for session in block}) > 1


def test_a_lifters_own_lift_becomes_the_main_lift():
    history = [lifted(MONDAY - dt.timedelta(days=3), ("front squat", 70, [5, 5, 5]))]
    assert main_lifts(session_for(history=history))[0].name == "Barbell Front Squat"


@given(st.fixed_dictionaries(HEALTHY | {"minutes": st.integers(20, 30)}))
def test_even_a_short_full_body_session_has_legs_a_push_and_a_pull(wishes):
    session = session_for(**wishes | {"focus": "full_body", "workout_type": "traditional_strength"})
    patterns = {each.pattern for each in main_lifts(session)}
    assert all(patterns & group for group in (LEG_LIFTS, PUSHES, PULLS))


@pytest.mark.parametrize("days", range(1, 8))
@pytest.mark.parametrize("minutes", [30, 45, 75])
def test_a_rotation_trains_legs_and_balances_push_with_pull(days, minutes):
    slots = rotation(StrengthPreferences(days_per_week=days), (), rides=False)
    sets = Counter(
        CATALOGUE.get(each.exercise_id).pattern
        for variant, slot in enumerate(slots)
        for each in work_sets(session_for(focus=slot.focus, variant=variant, minutes=minutes))
    )
    legs, pushes, pulls = (sum(sets[p] for p in group) for group in (LEG_LIFTS, PUSHES, PULLS))
    assert legs
    assert pulls == pytest.approx(pushes, rel=0.25)


@pytest.mark.parametrize("focus", ["full_body", "pull", "legs", "core"])
@pytest.mark.parametrize("minutes", [30, 45])
def test_target_muscles_are_trained_whatever_the_focus(focus, minutes):
    session = session_for(focus=focus, minutes=minutes, target_muscle_groups=["calves", "triceps"])
    assert {"calves", "triceps"} <= {m for e in exercises_in(work_sets(session)) for m in e.muscles}


@pytest.mark.parametrize("variant", [0, 1])
@pytest.mark.parametrize("phase", ["foundation", "strength", "heavy"])
def test_a_rider_who_names_many_muscles_keeps_trunk_work_in_forty_minutes(phase, variant):
    targets = ["abs", "obliques", "chest", "biceps", "triceps", "quads", "calves"]
    wishes = {"phase": phase, "variant": variant, "rides_first": True, "minutes": 40}
    session = session_for(focus="full_body", target_muscle_groups=targets, **wishes)
    assert "abs" in {m for each in exercises_in(work_sets(session)) for m in each.muscles}


def test_targets_that_name_most_of_the_body_leave_a_split_its_days():
    targets = ["chest", "lats", "upper_back", "biceps", "triceps", "quads", "hamstrings", "glutes"]
    session = session_for(focus="lower", minutes=70, days_per_week=4, target_muscle_groups=targets)
    trained = {m for each in exercises_in(work_sets(session)) for m in each.muscles}
    assert trained.isdisjoint({"chest", "lats", "biceps", "triceps"})


def test_a_strength_lifters_second_squat_is_with_the_bar():
    lifter = {"days_per_week": 4, "fitness_level": "advanced", "primary_goal": "strength"}
    days = [
        main_lifts(session_for(focus="lower", variant=n, minutes=70, phase="strength", **lifter))
        for n in (0, 1)
    ]
    squats = [each for lifts in days for each in lifts if each.pattern == "squat"]
    assert len(squats) == 2
    assert all(each.uses_bar for each in squats)


def test_heavy_legs_is_read_from_the_sets_and_not_from_the_focus():
    assert session_for(focus="legs").heavy_legs
    assert not session_for(focus="upper").heavy_legs
    assert session_for(focus="upper", target_muscle_groups=["quads"]).heavy_legs
    assert not session_for(injuries={"knee", "hip", "hamstring"}).heavy_legs


@pytest.mark.parametrize("equipment", [None, []])
def test_sparing_the_legs_leaves_the_upper_body_and_light_work_for_the_hips(equipment):
    session = session_for(focus="legs", spare_legs=True, available_equipment=equipment)
    assert session.focus is Focus.UPPER
    assert "No heavy leg work" in session.notes[0]
    efforts = {CATALOGUE.get(each.exercise_id).muscles: each.rpe for each in work_sets(session)}
    assert efforts["glutes",] == efforts["abductors",] == 6
    assert not {"quads", "hamstrings"} & {muscle for muscles in efforts for muscle in muscles}


@pytest.mark.parametrize("focus", Focus)
def test_twenty_minutes_hold_fewer_lifts_rather_than_one_set_of_each(focus):
    for variant, level in enumerate(Level):
        session = session_for(minutes=20, focus=focus, fitness_level=level, variant=variant)
        assert min(Counter(each.exercise_id for each in work_sets(session)).values()) >= 2


def test_the_shortest_session_drops_an_exercise_rather_than_refuse():
    wishes = {"fitness_level": "beginner", "workout_type": "core", "effort": "light"}
    session = session_for(minutes=15, injuries={"shoulder", "elbow"}, variant=4, seed=56, **wishes)
    assert len(exercises_in(work_sets(session))) == 2


def test_a_light_day_with_no_room_for_a_mobility_block_repeats_its_stretches():
    session = session_for(fitness_level="beginner", focus="upper", effort="light")
    assert session.duration_s >= 0.85 * 45 * 60
    (cool_down,) = blocks_of(session, Section.COOLDOWN)
    assert min(Counter((each.exercise_id, each.side) for each in cool_down.sets).values()) > 1


def test_easier_weeks_have_fewer_sets_and_less_load():
    build, maintain, light = (
        session_for(minutes=60, effort=effort)
        for effort in (Effort.BUILD, Effort.MAINTAIN, Effort.LIGHT)
    )
    assert len(work_sets(build)) > len(work_sets(maintain)) > len(work_sets(light))
    assert max(Counter(each.exercise_id for each in work_sets(maintain)).values()) == 2
    assert gym_load(light) < gym_load(build) / 2


def test_a_focus_that_an_injury_rules_out_gives_way_to_one_that_is_safe():
    session = session_for(focus="legs", injuries={"knee", "hip"})
    assert session.focus is Focus.UPPER
    assert "focus changed" in session.notes[0]


def test_even_every_injury_at_once_leaves_something_gentle():
    assert not session_for(injuries=set(BodyArea), available_equipment=[]).heavy_legs


def test_unknown_joint_stress_is_never_given_to_the_injured():
    unknown = Catalogue(each.but(joint_stress=None) for each in CATALOGUE)
    assert generate(request_for(), unknown).blocks
    with pytest.raises(ImpossibleSessionError, match="nothing safe"):
        generate(request_for(injuries={"neck"}), unknown)


@pytest.mark.parametrize("minutes", [0, 14, 181])
def test_a_length_out_of_range_is_refused_with_the_range(minutes):
    with pytest.raises(ImpossibleSessionError, match="15 to 180"):
        session_for(minutes=minutes)
