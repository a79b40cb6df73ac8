"""What the history shows about each exercise."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.strength.exercise import Exercise
from engine.strength.learning import working_sets
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.session import Effort, PlannedSet, Section

_DAYS_READ = 8
_SAME_FORM = dt.timedelta(weeks=3)


@dataclass(frozen=True)
class Outing:
    """One exercise on one day, at the heaviest weight used. Amounts are reps, or seconds."""

    date: dt.date
    weight_kg: float | None
    least: int
    best: int
    rpe: float | None
    asked: int | None
    """The amount prescribed, unless the lifter chose to go heavier than the plan."""
    logged: bool
    """False when all we have is the plan, and word that the session was done."""
    light: bool
    main: bool | None
    """Whether it was planned as a main lift; None when it was not planned."""


class Evidence:
    def __init__(self, history: Sequence[LiftingDay]) -> None:
        self._days = [day.date for day in history]
        self._by_exercise: dict[str, list[tuple[LiftingDay, list[LoggedSet]]]] = defaultdict(list)
        for day in history:
            done = defaultdict(list)
            for each in working_sets(day):
                if each.exercise_id:
                    done[each.exercise_id].append(each)
            for exercise_id in done if day.blocks else {s.exercise_id for s in _planned(day)}:
                self._by_exercise[exercise_id].append((day, done[exercise_id]))

    def knows(self, exercise: Exercise) -> bool:
        return exercise.id in self._by_exercise

    def recent(self, exercise: Exercise, *, timed: bool, main: bool | None = None) -> list[Outing]:
        """Its last two outings, newest first. Light days count only when there is no other.

        An exercise can be a main lift on one day and an accessory on another, in different rep
        ranges. Each then follows its own outings.
        """
        days = reversed(self._by_exercise.get(exercise.id, [])[-_DAYS_READ:])
        read = (_outing(exercise, day, sets, timed) for day, sets in days)
        outings = [each for each in read if each and (each.weight_kg or not exercise.loadable)]
        outings = [each for each in outings if not each.light] or outings
        alike = [each for each in outings if each.main in (None, main)]
        if main is not None and alike and outings[0].date - alike[0].date <= _SAME_FORM:
            return alike[:2]
        return outings[:2]

    def longest_break(self, since: dt.date, today: dt.date) -> int:
        """The most days between one session of any lifting and the next."""
        days = [since, *(day for day in self._days if day > since), today]
        return max((after - before).days for before, after in pairwise(days))


def _planned(day: LiftingDay) -> list[PlannedSet]:
    blocks = day.prescribed.blocks if day.prescribed else ()
    return [s for b in blocks if b.section is Section.WORK for s in b.sets if not s.ramp_up]


def _outing(
    exercise: Exercise, day: LiftingDay, sets: Sequence[LoggedSet], timed: bool
) -> Outing | None:
    def amount(each: LoggedSet | PlannedSet) -> int | None:
        return each.duration_s if timed else each.reps

    planned = [each for each in _planned(day) if each.exercise_id == exercise.id]
    logged = [each for each in sets if each.source != "plan"]
    done: Sequence[LoggedSet | PlannedSet] = logged or planned or sets
    done = [each for each in done if amount(each)]
    if not done:
        return None
    weight = max(_signed(exercise, each.weight_kg) for each in done)
    top = [each for each in done if _signed(exercise, each.weight_kg) == weight]
    amounts = [amount(each) or 0 for each in top]
    as_planned = planned and weight <= (planned[0].weight_kg or weight) + 0.1
    return Outing(
        date=day.date,
        weight_kg=weight or None,
        least=min(amounts),
        best=max(amounts),
        rpe=max((each.rpe for each in top if each.rpe and logged), default=None),
        asked=amount(planned[0]) if as_planned else None,
        logged=bool(logged),
        light=day.prescribed is not None and day.prescribed.effort is Effort.LIGHT,
        main=planned[0].main if planned else None,
    )


def _signed(exercise: Exercise, weight_kg: float | None) -> float:
    """People write help as a positive weight."""
    return -abs(weight_kg or 0) if exercise.assisted else weight_kg or 0
