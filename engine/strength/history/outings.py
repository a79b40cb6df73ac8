"""One exercise on one day, as it was planned and as it went."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from engine.strength.exercise import Exercise
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.plates import SAME_WEIGHT_KG
from engine.strength.session import LIGHT_RPE, Effort, PlannedSet, Section

_MOST_TELLING_REPS = 12


@dataclass(frozen=True)
class LiftOuting:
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
    vouched: bool
    """The lifter knew which lift was meant: they typed it beside our plan, or mapped its name."""

    @property
    def maximum_kg(self) -> float:
        """From the best set. Epley's formula flatters long sets, so they count as twelve reps."""
        return one_rep_max_kg(self.weight_kg or 0, min(self.best, _MOST_TELLING_REPS))


def one_rep_max_kg(weight_kg: float, reps: int, rpe: float | None = None) -> float:
    """Epley's estimate, counting the reps left in reserve. It is best from sets of ten or fewer."""
    possible = reps + (10 - rpe if rpe else 0)
    return weight_kg if possible <= 1 else weight_kg * (1 + possible / 30)


def planned_sets(day: LiftingDay) -> list[PlannedSet]:
    blocks = day.prescribed.blocks if day.prescribed else ()
    return [s for b in blocks if b.section is Section.WORK for s in b.sets if not s.ramp_up]


def read_outing(
    exercise: Exercise, day: LiftingDay, sets: Sequence[LoggedSet], timed: bool
) -> LiftOuting | None:
    def amount(each: LoggedSet | PlannedSet) -> int | None:
        return each.duration_s if timed else each.reps

    planned = [each for each in planned_sets(day) if each.exercise_id == exercise.id]
    logged = [each for each in sets if each.source != "plan"]
    done: Sequence[LoggedSet | PlannedSet] = logged or planned or sets
    done = [each for each in done if amount(each)]
    if not done:
        return None
    weight = max(_signed(exercise, each.weight_kg) for each in done)
    top = [each for each in done if _signed(exercise, each.weight_kg) == weight]
    amounts = [amount(each) or 0 for each in top]
    as_planned = planned and weight <= (planned[0].weight_kg or weight) + SAME_WEIGHT_KG
    is_return = day.prescribed is not None and day.prescribed.effort is Effort.RETURN
    return LiftOuting(
        date=day.date,
        weight_kg=weight or None,
        least=min(amounts),
        best=max(amounts),
        rpe=max((each.rpe for each in top if each.rpe and logged), default=None),
        asked=amount(planned[0]) if as_planned else None,
        logged=bool(logged),
        light=bool(planned) and (is_return or all(s.rpe and s.rpe <= LIGHT_RPE for s in planned)),
        main=planned[0].main if planned else None,
        vouched=all(s.mapped or (bool(planned) and s.source == "athlete") for s in logged),
    )


def _signed(exercise: Exercise, weight_kg: float | None) -> float:
    """People write help as a positive weight."""
    return -abs(weight_kg or 0) if exercise.assisted else weight_kg or 0
