"""Reps, rounds and rests: a baseline for each workout type, adjusted for goal and level.

Every figure here is a coaching convention, not a finding.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Level, LiftingGoal, WorkoutType

_FEWEST_REPS = 3
_FEWEST_ROUNDS = 2
_SHORTEST_REST_S = 15
_TYPE_SHARE = _PRIMARY_GOAL_SHARE = 0.7


@dataclass(frozen=True)
class Rule:
    """The shape of the working part of a session."""

    workout_type: WorkoutType
    reps: tuple[int, int]
    rounds: int
    rest_s: int
    duration_s: tuple[int, int]
    duration_bias: float
    """The chance that an exercise is done for time rather than for reps."""
    superset_size: int = 3
    supersets: int = 7
    goal: LiftingGoal = LiftingGoal.GENERAL_FITNESS


@dataclass(frozen=True)
class _GoalChange:
    rep_factors: tuple[float, float]
    rounds: int
    duration_s: tuple[int, int]
    duration_bias: float | None


@dataclass(frozen=True)
class LevelScale:
    reps: tuple[int, int]
    rounds: int
    rest_s: int
    active_ratio: float
    """The most of the time allowed that is spent working rather than resting."""
    warmups: tuple[int, int]
    cooldowns: tuple[int, int]
    cap: int | None = None
    """The most supersets, and the most exercises in one."""
    extra: int = 0
    """More supersets, and more exercises in one."""


_GOALS = {
    LiftingGoal.STRENGTH: _GoalChange((0.6, 0.7), +1, (0, 0), 0.1),
    LiftingGoal.HYPERTROPHY: _GoalChange((0.9, 1.1), 0, (0, 0), 0.15),
    LiftingGoal.ENDURANCE: _GoalChange((1.3, 1.5), -1, (10, 15), 0.7),
    LiftingGoal.WEIGHT_LOSS: _GoalChange((1.2, 1.3), 0, (5, 10), 0.6),
    LiftingGoal.GENERAL_FITNESS: _GoalChange((1.0, 1.0), 0, (0, 0), None),
}

LEVELS = {
    Level.BEGINNER: LevelScale((+2, +2), -1, +15, 0.55, (5, 7), (4, 5), cap=3),
    Level.INTERMEDIATE: LevelScale((0, 0), 0, 0, 0.65, (4, 6), (3, 4)),
    Level.ADVANCED: LevelScale((-1, 0), +1, -10, 0.70, (3, 5), (2, 3)),
    Level.ELITE: LevelScale((-2, 0), +1, -15, 0.75, (3, 5), (2, 3), extra=1),
}

BASELINES = {
    rule.workout_type: rule
    for rule in (
        Rule(WorkoutType.TRADITIONAL_STRENGTH, (8, 12), 3, 75, (30, 45), 0.1),
        Rule(WorkoutType.FUNCTIONAL_STRENGTH, (8, 12), 3, 60, (30, 45), 0.3),
        Rule(WorkoutType.CROSS_TRAINING, (10, 15), 3, 60, (30, 45), 0.45, superset_size=4),
        Rule(WorkoutType.HIIT, (10, 15), 3, 60, (30, 40), 0.9, superset_size=4),
        Rule(WorkoutType.CORE, (10, 15), 3, 45, (30, 45), 0.5),
        Rule(WorkoutType.FLEXIBILITY, (8, 10), 2, 20, (40, 60), 0.9, superset_size=4),
    )
}

# Heavy triples have no place in an interval circuit, nor any goal in a stretching session.
_WITHOUT_DEFAULT = {
    WorkoutType.HIIT: {LiftingGoal.STRENGTH, LiftingGoal.HYPERTROPHY},
    WorkoutType.CORE: {LiftingGoal.STRENGTH},
    WorkoutType.FLEXIBILITY: set(LiftingGoal) - {LiftingGoal.GENERAL_FITNESS},
}


def goal_variants(baseline: Rule) -> list[Rule]:
    """The baseline as each of the five goals changes it."""
    return [
        replace(
            baseline,
            goal=goal,
            reps=_span(r * f for r, f in zip(baseline.reps, change.rep_factors, strict=True)),
            rounds=baseline.rounds + change.rounds,
            duration_s=_shifted(baseline.duration_s, change.duration_s),
        )
        for goal, change in _GOALS.items()
    ]


def rule_for(
    workout_type: WorkoutType, preferences: StrengthPreferences, learned: Sequence[Rule] = ()
) -> Rule:
    """The rule for the primary goal, else the secondary, else none; scaled to the lifter."""
    rules = [rule for rule in learned if rule.workout_type is workout_type] or [
        rule
        for rule in goal_variants(BASELINES[workout_type])
        if rule.goal not in _WITHOUT_DEFAULT.get(workout_type, ())
    ]
    goals = (preferences.primary_goal, preferences.secondary_goal, LiftingGoal.GENERAL_FITNESS)
    rule = next(rule for goal in goals for rule in rules if rule.goal is goal)
    bias = blended_bias(rule.duration_bias, preferences.primary_goal, preferences.secondary_goal)
    return _scaled(replace(rule, duration_bias=bias), LEVELS[preferences.fitness_level])


def blended_bias(native: float, primary: LiftingGoal, secondary: LiftingGoal | None) -> float:
    """Goals nudge the workout type's duration bias, and never override it."""
    first = _GOALS[primary].duration_bias
    if first is None:
        return native
    second = _GOALS[secondary].duration_bias if secondary else None
    goal = first if second is None else _blend(first, second, _PRIMARY_GOAL_SHARE)
    return _blend(native, goal, _TYPE_SHARE)


def _scaled(rule: Rule, level: LevelScale) -> Rule:
    return replace(
        rule,
        reps=_span(_shifted(rule.reps, level.reps)),
        rounds=max(_FEWEST_ROUNDS, rule.rounds + level.rounds),
        rest_s=max(_SHORTEST_REST_S, rule.rest_s + level.rest_s),
        supersets=level.cap or rule.supersets + level.extra,
        superset_size=level.cap or rule.superset_size + level.extra,
    )


def _span(ends: Iterable[float]) -> tuple[int, int]:
    """A rep range with room to progress in."""
    low, high = (round(end) for end in ends)
    low = max(low, _FEWEST_REPS)
    return low, max(high, low + 2)


def _shifted(ends: tuple[int, int], by: tuple[int, int]) -> tuple[int, int]:
    return ends[0] + by[0], ends[1] + by[1]


def _blend(first: float, second: float, share: float) -> float:
    return first * share + second * (1 - share)
