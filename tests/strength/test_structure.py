import datetime as dt
from collections import Counter
from random import Random

import pytest

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import LiftingGoal, WorkoutType
from engine.strength.exercise import Pattern
from engine.strength.generator.selection import weighted_pick
from engine.strength.history.learning import Position, analyze_workouts
from engine.strength.splits import rotation
from engine.strength.structure import BASELINES, blended_bias, goal_variants, rule_for
from tests.strength.lifters import (
    CATALOGUE,
    MONDAY,
    lifted,
    main_lifts,
    season,
    session_for,
    work_sets,
)

TRADITIONAL = WorkoutType.TRADITIONAL_STRENGTH


def rule(workout_type=TRADITIONAL, **preferences):
    return rule_for(workout_type, StrengthPreferences(**preferences))


def focuses(history=(), rides=False, **preferences):
    slots = rotation(StrengthPreferences(**preferences), history, rides=rides)
    return " ".join(slot.focus for slot in slots)


def own_weeks(weeks, *days):
    return [
        lifted(MONDAY - dt.timedelta(weeks=weeks - week, days=-2 * day), *entries)
        for week in range(weeks)
        for day, entries in enumerate(days)
    ]


UPPER = [("bench", 60, [12, 12, 15]), ("row", 50, [12, 15, 15]), ("curl", 10, [15])]
LOWER = [("squat", 80, [12, 12, 15]), ("rdl", 70, [12, 15, 15])]


def test_each_goal_adjusts_a_baseline_of_8_to_12():
    variants = {
        r.goal: (r.reps, r.rounds, r.duration_s) for r in goal_variants(BASELINES[TRADITIONAL])
    }
    assert variants == {
        "strength": ((5, 8), 4, (30, 45)),
        "hypertrophy": ((7, 13), 3, (30, 45)),
        "endurance": ((10, 18), 2, (40, 60)),
        "weight_loss": ((10, 16), 3, (35, 55)),
        "general_fitness": ((8, 12), 3, (30, 45)),
    }


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("beginner", ((10, 14), 2, 90, 3, 3)),
        ("intermediate", ((8, 12), 3, 75, 7, 3)),
        ("advanced", ((7, 12), 4, 65, 7, 3)),
        ("elite", ((6, 12), 4, 60, 8, 4)),
    ],
)
def test_level_scales_reps_rounds_rest_and_supersets(level, expected):
    r = rule(fitness_level=level, primary_goal="general_fitness")
    assert (r.reps, r.rounds, r.rest_s, r.supersets, r.superset_size) == expected


def test_goals_are_blended_into_the_duration_bias():
    assert blended_bias(0.1, LiftingGoal.WEIGHT_LOSS, LiftingGoal.STRENGTH) == pytest.approx(0.205)
    assert blended_bias(0.1, LiftingGoal.ENDURANCE, None) == pytest.approx(0.28)
    assert blended_bias(0.1, LiftingGoal.GENERAL_FITNESS, LiftingGoal.ENDURANCE) == 0.1


def test_a_goal_with_no_rule_falls_back_to_the_secondary_and_then_to_none():
    assert rule(WorkoutType.HIIT, secondary_goal="endurance").goal == "endurance"
    assert rule(WorkoutType.HIIT).goal == "general_fitness"


def test_a_higher_bias_gives_more_timed_work():
    def timed(goal):
        sessions = (session_for(primary_goal=goal, workout_type="core", seed=n) for n in range(20))
        return sum(
            bool(each.duration_s) / len(work_sets(s)) for s in sessions for each in work_sets(s)
        )

    assert timed("endurance") > timed("hypertrophy")


def test_a_preferred_exercise_is_three_times_as_likely():
    pair, random = [CATALOGUE.find("squat"), CATALOGUE.find("curl")], Random(0)
    picks = Counter(weighted_pick(pair, lambda e: e.compound, random).compound for _ in range(2000))
    assert picks[True] / picks[False] == pytest.approx(3, rel=0.15)


def test_the_split_follows_the_days_and_whether_the_lifter_rides():
    assert focuses(days_per_week=4) == "lower upper lower upper"
    assert focuses(days_per_week=3) == "push pull legs"
    assert focuses(days_per_week=3, rides=True) == "full_body full_body full_body"
    assert focuses(days_per_week=1) == "full_body"


def test_every_preferred_type_gets_its_turn_even_with_fewer_days():
    types = ("cross_training", "functional_strength", "flexibility")
    slots = rotation(StrengthPreferences(preferred_workout_types=types), (), rides=True)
    assert tuple(slot.workout_type for slot in slots) == types


def test_core_days_do_not_push_a_part_of_the_body_out_of_the_split():
    types = ["traditional_strength", "core"]
    assert (
        focuses(days_per_week=6, preferred_workout_types=types) == "push core pull core legs core"
    )


def test_defaults_hold_until_there_are_enough_workouts():
    habits = analyze_workouts(own_weeks(3, UPPER, LOWER), CATALOGUE)
    assert (habits.rules, habits.splits) == ((), {})


def test_reps_split_and_order_are_learned_from_a_lifters_own_workouts():
    history = own_weeks(4, UPPER, LOWER)
    habits = analyze_workouts(history, CATALOGUE)
    reps = {rule.goal: rule.reps for rule in habits.rules}
    assert (len(reps), reps["general_fitness"], reps["strength"]) == (5, (12, 15), (7, 10))
    assert habits.order[Pattern.HINGE] is Position.LATE
    assert focuses(history, rides=True) == "upper legs"
    assert work_sets(session_for(history=history))[0].reps == 7


def test_a_lifter_who_benches_first_is_given_the_bench_first():
    history = own_weeks(8, [*UPPER[:2], LOWER[0]])
    assert main_lifts(session_for(history=history))[0].name == "Barbell Bench Press"


def test_a_habit_of_skipping_legs_is_not_learned():
    assert focuses(own_weeks(5, UPPER, UPPER)) == "full_body full_body"


def test_our_own_sessions_teach_nothing():
    assert analyze_workouts(season(5), CATALOGUE).rules == ()
