"""What the history shows about each exercise."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from engine.athlete.vocabulary import Equipment
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.history.learning import working_sets
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.plates import SAME_WEIGHT_KG
from engine.strength.session import LIGHT_RPE, PlannedSet, Section

_DAYS_READ = 8
_SAME_FORM = dt.timedelta(weeks=3)
_FIXED_WEIGHTS = (Equipment.DUMBBELL, Equipment.KETTLEBELL)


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
    """It was planned to be easy."""
    main: bool | None
    """Whether it was planned as a main lift; None when it was not planned."""


@dataclass(frozen=True)
class Heaviest:
    """The heaviest dumbbell, or kettlebell, in the log."""

    implement: Equipment
    weight_kg: float
    is_all_they_have: bool
    """The lifter was asked for more, and stayed with this one."""


class Evidence:
    def __init__(self, history: Sequence[LiftingDay], catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._heaviest: dict[Equipment, Heaviest | None] = {}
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

    def heaviest(self, exercise: Exercise) -> Heaviest | None:
        """Of the kind that the exercise is done with. None for a bar, which takes more plates."""
        implement = next((each for each in _FIXED_WEIGHTS if each in exercise.equipment), None)
        if implement and implement not in self._heaviest:
            self._heaviest[implement] = self._find_heaviest(implement)
        return self._heaviest[implement] if implement else None

    def _find_heaviest(self, implement: Equipment) -> Heaviest | None:
        lifted = [
            (each.weight_kg, exercise_id, day)
            for exercise_id, days in self._by_exercise.items()
            if (exercise := self._catalogue.get(exercise_id)) and implement in exercise.equipment
            for day, sets in days
            for each in sets
            if each.weight_kg
        ]
        if not lifted:
            return None
        most = max(weight for weight, _, _ in lifted)
        stayed = any(
            each.exercise_id == exercise_id and (each.weight_kg or 0) > most + SAME_WEIGHT_KG
            for weight, exercise_id, day in lifted
            if weight == most
            for each in _planned(day)
        )
        return Heaviest(implement, most, stayed)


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
    as_planned = planned and weight <= (planned[0].weight_kg or weight) + SAME_WEIGHT_KG
    return Outing(
        date=day.date,
        weight_kg=weight or None,
        least=min(amounts),
        best=max(amounts),
        rpe=max((each.rpe for each in top if each.rpe and logged), default=None),
        asked=amount(planned[0]) if as_planned else None,
        logged=bool(logged),
        light=bool(planned) and all(each.rpe and each.rpe <= LIGHT_RPE for each in planned),
        main=planned[0].main if planned else None,
    )


def _signed(exercise: Exercise, weight_kg: float | None) -> float:
    """People write help as a positive weight."""
    return -abs(weight_kg or 0) if exercise.assisted else weight_kg or 0
