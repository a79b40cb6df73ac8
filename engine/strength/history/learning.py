"""What a lifter's own workouts say about how they like to train.

Only workouts they chose themselves count. Learning from sessions that we prescribed would apply
the goal's adjustments a second time, and again each week.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import fmean, median, quantiles

from engine.athlete.vocabulary import WorkoutType
from engine.strength.exercise import BIG_LIFTS, EXPLOSIVE, LEG_LIFTS, PULLS, PUSHES, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.session import Focus, Section
from engine.strength.structure import BASELINES, Rule, goal_variants

# Ours: enough that one odd workout or week cannot set a habit.
_ENOUGH_WORKOUTS = 8
_ENOUGH_WEEKS = 3
_ENOUGH_SETS = 8


class Position(IntEnum):
    EARLY = 0
    MIDDLE = 1
    LATE = 2


_DEFAULT_ORDER = {
    **dict.fromkeys(Pattern, Position.LATE),
    **dict.fromkeys(BIG_LIFTS | EXPLOSIVE, Position.EARLY),
}


@dataclass(frozen=True)
class LiftingHabits:
    rules: tuple[Rule, ...]
    """Five goal variants for each workout type that has been logged often enough."""
    splits: dict[int, tuple[Focus, ...]]
    """By sessions a week."""
    order: dict[Pattern, Position]


def analyze_workouts(history: Iterable[LiftingDay], catalogue: Catalogue) -> LiftingHabits:
    """The lifter's habits, with the defaults wherever there are too few workouts to tell."""
    own = [day for day in history if is_own(day) and working_sets(day)]
    by_type = defaultdict(list)
    for day in own:
        by_type[day.workout_type or WorkoutType.TRADITIONAL_STRENGTH].append(day)
    rules = tuple(
        rule
        for workout_type, days in by_type.items()
        if len(days) >= _ENOUGH_WORKOUTS
        for rule in goal_variants(_baseline(BASELINES[workout_type], days))
    )
    if len(own) < _ENOUGH_WORKOUTS:
        return LiftingHabits(rules, {}, _DEFAULT_ORDER)
    patterns = [_patterns(day, catalogue) for day in own]
    return LiftingHabits(rules, _splits(own, patterns), _DEFAULT_ORDER | _order(patterns))


def is_own(day: LiftingDay) -> bool:
    """Whether the lifter, not the generator, chose the session."""
    return day.prescribed is None or day.prescribed.block_seed is None


def working_sets(day: LiftingDay) -> list[LoggedSet]:
    return [
        each
        for block in day.blocks
        if block.section is Section.WORK
        for each in block.sets
        if each.kind in ("normal", "failure")
    ]


def _baseline(default: Rule, days: Sequence[LiftingDay]) -> Rule:
    workouts = [working_sets(day) for day in days]
    reps = [each.reps for sets in workouts for each in sets if each.reps]
    holds = [each.duration_s for sets in workouts for each in sets if each.duration_s]
    rounds = [
        count
        for sets in workouts
        for count in Counter((each.exercise_name, each.side) for each in sets).values()
    ]
    return replace(
        default,
        reps=_middle_half(reps, within=(3, 20)) or default.reps,
        duration_s=_middle_half(holds, within=(20, 90)) or default.duration_s,
        rounds=min(round(median(rounds)), 5),
        duration_bias=len(holds) / sum(len(sets) for sets in workouts),
    )


def _middle_half(amounts: Sequence[int], within: tuple[int, int]) -> tuple[int, int] | None:
    if len(amounts) < _ENOUGH_SETS:
        return None
    low, _, high = (round(min(max(q, within[0]), within[1])) for q in quantiles(amounts))
    return low, high


def _patterns(day: LiftingDay, catalogue: Catalogue) -> list[Pattern]:
    """One for each exercise that the catalogue knows, in the order they were done."""
    ids = dict.fromkeys(each.exercise_id for each in working_sets(day))
    exercises = (catalogue.get(id_) for id_ in ids if id_)
    return [exercise.pattern for exercise in exercises if exercise and exercise.pattern]


def _order(workouts: Iterable[Sequence[Pattern]]) -> dict[Pattern, Position]:
    places = defaultdict(list)
    for patterns in workouts:
        for index, pattern in enumerate(patterns):
            places[pattern].append((index + 0.5) / len(patterns))
    return {
        pattern: Position(int(fmean(seen) * len(Position)))
        for pattern, seen in places.items()
        if len(seen) >= _ENOUGH_WEEKS
    }


def _splits(
    days: Iterable[LiftingDay], workouts: Iterable[Sequence[Pattern]]
) -> dict[int, tuple[Focus, ...]]:
    weeks = defaultdict(list)
    for day, patterns in zip(days, workouts, strict=True):
        weeks[day.date.isocalendar()[:2]].append(_focus(set(patterns)))
    usual = reversed(Counter(tuple(week) for week in weeks.values()).most_common())
    return {
        len(split): split for split, seen in usual if seen >= _ENOUGH_WEEKS and _is_whole(split)
    }


def _focus(patterns: set[Pattern]) -> Focus:
    legs, push, pull = (bool(patterns & group) for group in (LEG_LIFTS, PUSHES, PULLS))
    if legs and push:
        return Focus.FULL_BODY
    if push:
        return Focus.UPPER if pull else Focus.PUSH
    if pull and patterns.isdisjoint({Pattern.SQUAT, Pattern.LUNGE}):
        return Focus.PULL  # a pull day often holds the deadlift
    if legs:
        return Focus.FULL_BODY if pull else Focus.LEGS
    return Focus.CORE


def _is_whole(split: Sequence[Focus]) -> bool:
    """A habit of skipping legs, or of pushing more than pulling, is not one to keep."""
    upper = any(focus in (Focus.FULL_BODY, Focus.UPPER, Focus.PULL) for focus in split)
    balanced = split.count(Focus.PUSH) == split.count(Focus.PULL)
    return upper and balanced and any(focus.works_legs for focus in split)
