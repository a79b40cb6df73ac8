"""Each main lift's estimated maximum, and how fast it is rising."""

import datetime as dt
import math
from collections.abc import Sequence

from engine.athlete.measures import KG_PER_LB
from engine.athlete.vocabulary import Units
from engine.model.estimates import Estimate, Source
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.history.evidence import Evidence
from engine.strength.history.outings import LiftOuting
from engine.strength.history.steps import REP_WORTH, LiftStep
from engine.strength.logged import LiftingDay
from engine.values import Value

# Fitted by benchmarks/lifting.py: four in five of the next sessions' maximums are within this.
MAXIMUM_SPREAD = 0.10
# Ours: one try's gain is known to a rep and a half, and four in five fall within 1.28 times that.
_ONE_TRY_SPREAD = 1.28 * 1.5 * REP_WORTH


class LiftEstimate(Value):
    exercise_id: str
    name: str
    maximum_kg: Estimate
    """For one rep, by Epley's formula. Its range is for the next session's best set."""
    step: Estimate
    """What a session adds to that maximum, as a share of it."""
    sessions_per_rep: int
    """How often the lifter is asked for more."""

    def maximum_text(self, units: Units) -> str:
        """`100 kg (90 to 110)`."""
        per_unit, unit = (KG_PER_LB, "lb") if units is Units.IMPERIAL else (1, "kg")
        kg = self.maximum_kg
        value, low, high = (round(each / per_unit) for each in (kg.value, kg.low, kg.high))
        return f"{value} {unit} ({low} to {high})"


def lift_estimates(history: Sequence[LiftingDay], catalogue: Catalogue) -> tuple[LiftEstimate, ...]:
    """The big lifts that were logged with a believable weight, the most trained first.

    `history` is oldest first. The maximum is the last hard session's, since in real logs no
    average or trend foretold the next one better.
    """
    evidence = Evidence(history, catalogue)
    return tuple(
        _estimate(exercise, last, evidence.step(exercise))
        for exercise in evidence.big_lifts
        if (last := _last_hard(evidence.believed(exercise)))
    )


def _last_hard(outings: Sequence[LiftOuting]) -> LiftOuting | None:
    return next((each for each in reversed(outings) if each.logged and not each.light), None)


def _estimate(exercise: Exercise, last: LiftOuting, step: LiftStep) -> LiftEstimate:
    kg = last.maximum_kg
    return LiftEstimate(
        exercise_id=exercise.id,
        name=exercise.name,
        maximum_kg=Estimate(
            value=round(kg, 1),
            low=round(kg * (1 - MAXIMUM_SPREAD), 1),
            high=round(kg * (1 + MAXIMUM_SPREAD), 1),
            source=Source.HISTORY,
            date=last.date,
        ),
        step=_step(step, last.date),
        sessions_per_rep=step.sessions_per_rep,
    )


def _step(step: LiftStep, date: dt.date) -> Estimate:
    spread = _ONE_TRY_SPREAD / math.sqrt(1 + step.tries)
    return Estimate(
        value=round(step.gain, 4),
        low=round(max(0, step.gain - spread), 4),
        high=round(step.gain + spread, 4),
        source=Source.HISTORY if step.tries else Source.PRIOR,
        date=date if step.tries else None,
    )
