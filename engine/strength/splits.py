"""Which sessions follow one another, round and round, across weeks."""

from collections.abc import Sequence
from itertools import cycle, islice

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Level, WorkoutType
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.history.learning import analyze_workouts
from engine.strength.logged import LiftingDay
from engine.strength.session import Focus
from engine.values import Value

_PUSH_PULL_LEGS = (Focus.PUSH, Focus.PULL, Focus.LEGS)
_SPLITS = {
    1: (Focus.FULL_BODY,),
    2: (Focus.FULL_BODY,) * 2,
    3: _PUSH_PULL_LEGS,
    4: (Focus.LOWER, Focus.UPPER) * 2,
    5: (*_PUSH_PULL_LEGS, Focus.UPPER, Focus.LOWER),
    6: _PUSH_PULL_LEGS * 2,
    7: (*_PUSH_PULL_LEGS, *_PUSH_PULL_LEGS, Focus.CORE),
}
_MOST_FULL_BODY_DAYS = 3
_WITHOUT_A_SPLIT = (WorkoutType.CORE, WorkoutType.FLEXIBILITY)


class GymDay(Value):
    focus: Focus
    workout_type: WorkoutType


def rotation(
    preferences: StrengthPreferences, history: Sequence[LiftingDay], *, rides: bool
) -> tuple[GymDay, ...]:
    """The sessions in turn. A slot's position is the `variant` to generate it with.

    It is longer than a week when a week has no room for every preferred workout type.
    """
    days = min(max(preferences.days_per_week, 1), len(_SPLITS))
    wanted = preferences.preferred_workout_types or (WorkoutType.TRADITIONAL_STRENGTH,)
    types = list(islice(cycle(wanted), max(days, len(wanted))))
    lifting_days = min(days, sum(each not in _WITHOUT_A_SPLIT for each in types))
    focuses = cycle(_split(max(lifting_days, 1), preferences.fitness_level, history, rides))
    return tuple(
        GymDay(focus=Focus.CORE if each in _WITHOUT_A_SPLIT else next(focuses), workout_type=each)
        for each in types
    )


def _split(days: int, level: Level, history: Sequence[LiftingDay], rides: bool) -> Sequence[Focus]:
    if habit := analyze_workouts(history, built_in_catalogue()).splits.get(days):
        return habit
    # Riders built strength on two leg sessions a week (Rønnestad 2010), and novices are advised
    # two or three whole-body days (ACSM 2009).
    if days <= _MOST_FULL_BODY_DAYS and (rides or level is Level.BEGINNER):
        return (Focus.FULL_BODY,) * days
    return _SPLITS[days]
