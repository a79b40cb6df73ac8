"""What the history shows about each exercise."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median_low

from engine.athlete.vocabulary import Equipment, Units
from engine.strength.exercise import BIG_LIFTS, Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.history.learning import working_sets
from engine.strength.history.outings import LiftOuting, planned_sets, read_outing
from engine.strength.history.plausibility import (
    beyond_equipment,
    beyond_itself,
    beyond_other_lifts,
    most_strength_kg,
    strength_kg,
)
from engine.strength.history.steps import LiftStep, gains_of
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.plates import SAME_WEIGHT_KG, weight_text

_DAYS_READ = 8
_DAYS_COMPARED = 3
_OUTINGS_RECALLED = 3
_LIFTS_POOLED = 5
_SAME_FORM = dt.timedelta(weeks=3)
_FIXED_WEIGHTS = (Equipment.DUMBBELL, Equipment.KETTLEBELL)


@dataclass(frozen=True)
class WeightDoubt:
    """A logged weight that is not used."""

    weight_kg: float
    reason: str

    def text(self, units: Units) -> str:
        return f"{weight_text(self.weight_kg, units)} is {self.reason}"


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
        self._judgements: dict[tuple[str, bool], list[tuple[LiftOuting, WeightDoubt | None]]] = {}
        self._read: dict[tuple[str, bool], list[LiftOuting | None]] = defaultdict(list)
        self._tries: dict[str, list[float]] = {}
        self._days = [day.date for day in history]
        self._by_exercise: dict[str, list[tuple[LiftingDay, list[LoggedSet]]]] = defaultdict(list)
        for day in history:
            done = defaultdict(list)
            for each in working_sets(day):
                if each.exercise_id:
                    done[each.exercise_id].append(each)
            for exercise_id in done if day.blocks else {s.exercise_id for s in planned_sets(day)}:
                self._by_exercise[exercise_id].append((day, done[exercise_id]))

    def knows(self, exercise: Exercise) -> bool:
        return exercise.id in self._by_exercise

    def recent(
        self, exercise: Exercise, *, timed: bool, main: bool | None = None
    ) -> list[LiftOuting]:
        """Its last few outings, newest first. Light days count only when there is no other.

        An exercise can be a main lift on one day and an accessory on another, in different rep
        ranges. Each then follows its own outings.
        """
        outings = self.believed(exercise, timed=timed)[::-1]
        outings = [each for each in outings if not each.light] or outings
        alike = [each for each in outings if each.main in (None, main)]
        if main is not None and alike and outings[0].date - alike[0].date <= _SAME_FORM:
            return alike[:_OUTINGS_RECALLED]
        return outings[:_OUTINGS_RECALLED]

    def believed(self, exercise: Exercise, *, timed: bool = False) -> list[LiftOuting]:
        """Its latest outings, oldest first, less those whose weight is in doubt."""
        return [each for each, doubt in self._judged(exercise, timed) if not doubt]

    @cached_property
    def big_lifts(self) -> list[Exercise]:
        """Those in the log whose weight is their whole load, the most trained first."""
        ids = sorted(self._by_exercise, key=lambda id_: (-len(self._by_exercise[id_]), id_))
        exercises = filter(None, map(self._catalogue.get, ids))
        return [e for e in exercises if e.pattern in BIG_LIFTS and e.weight_is_whole_load]

    def step(self, exercise: Exercise) -> LiftStep:
        """From the prior, to what the lifter's other big lifts show, to what this one does."""
        others = [each for each in self.big_lifts if each.id != exercise.id][:_LIFTS_POOLED]
        pooled = LiftStep().after([gain for each in others for gain in self._gains(each)])
        return pooled.after(self._gains(exercise))

    def doubt(self, exercise: Exercise) -> WeightDoubt | None:
        """Why its latest weight is left out of `recent`, if it is."""
        judged = self._judged(exercise, exercise.timed)
        return judged[-1][1] if judged else None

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

    def _outings(self, exercise: Exercise, timed: bool, days: int) -> list[LiftOuting]:
        latest = self._by_exercise.get(exercise.id, [])[-days:]
        known = self._read[exercise.id, timed]
        known[:0] = [
            read_outing(exercise, day, sets, timed)
            for day, sets in latest[: max(len(latest) - len(known), 0)]
        ]
        read = known[-days:]
        return [each for each in read if each and (each.weight_kg or not exercise.loadable)]

    def _judged(
        self, exercise: Exercise, timed: bool
    ) -> list[tuple[LiftOuting, WeightDoubt | None]]:
        if (exercise.id, timed) not in self._judgements:
            self._judgements[exercise.id, timed] = list(self._judge(exercise, timed))
        return self._judgements[exercise.id, timed]

    def _judge(
        self, exercise: Exercise, timed: bool
    ) -> Iterator[tuple[LiftOuting, WeightDoubt | None]]:
        """Oldest first."""
        earlier_kg: list[float] = []
        most_kg = 0.0
        for outing in self._outings(exercise, timed, _DAYS_READ):
            weight_kg = outing.weight_kg or 0
            reason = beyond_equipment(exercise, weight_kg)
            if weight_kg > 0 and not (reason or timed):
                if not outing.vouched:
                    most_kg = most_kg or most_strength_kg(exercise, self._strengths)
                    reason = beyond_other_lifts(exercise, outing.maximum_kg, most_kg)
                    reason = reason or beyond_itself(exercise, outing.maximum_kg, earlier_kg)
                earlier_kg += [] if outing.light else [outing.maximum_kg]
            yield outing, WeightDoubt(weight_kg, reason) if reason else None

    def _gains(self, exercise: Exercise) -> list[float]:
        if exercise.id not in self._tries:
            self._tries[exercise.id] = gains_of(self.believed(exercise))
        return self._tries[exercise.id]

    @cached_property
    def _strengths(self) -> list[tuple[Exercise, float]]:
        """What each free weight has shown of late."""
        strengths = []
        for exercise in filter(None, map(self._catalogue.get, self._by_exercise)):
            shown = [
                kg
                for each in self._outings(exercise, False, _DAYS_COMPARED)
                if not (each.light or beyond_equipment(exercise, each.weight_kg or 0))
                if (kg := strength_kg(exercise, each.maximum_kg))
            ]
            strengths += [(exercise, median_low(shown))] if shown else []
        return strengths

    def _find_heaviest(self, implement: Equipment) -> Heaviest | None:
        lifted = [
            (top_kg, exercise_id, day)
            for exercise_id, days in self._by_exercise.items()
            if (exercise := self._catalogue.get(exercise_id)) and implement in exercise.equipment
            for day, sets in days
            if (top_kg := max((each.weight_kg for each in sets if each.weight_kg), default=0))
        ]
        if not lifted:
            return None
        most = max(weight for weight, _, _ in lifted)
        stayed = any(
            each.exercise_id == exercise_id and (each.weight_kg or 0) > most + SAME_WEIGHT_KG
            for weight, exercise_id, day in lifted
            if weight == most
            for each in planned_sets(day)
        )
        return Heaviest(implement, most, stayed)
