"""An exercise with its dose, written out as sets."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.strength.exercise import Exercise
from engine.strength.history.weights import LiftTarget
from engine.strength.session import PlannedSet
from engine.strength.volume import worth_of_a_set

SIDE_SWITCH_S = {"lifting": 15, "gentle": 5}
_DRILL_REPS = {"both sides": 8, "each side": 5}


@dataclass(frozen=True)
class DosedLift:
    exercise: Exercise
    round: tuple[PlannedSet, ...]
    """One set, or the left side and then the right."""
    ramp_up: tuple[PlannedSet, ...] = ()
    heavy: bool = False
    returning: bool = False
    """It loads an area that is on its way back."""
    reserve_s: int = 0
    """Of a round, kept for the reps that later weeks add, so that those cost no set."""
    last_sets: int | None = None
    """What the plan last asked of it."""
    held: "DosedLift | None" = None
    """With last time's weight and reps, for the day that it gains a set."""
    unraised: "DosedLift | None" = None
    """Of a rider's lift that gains weight today: the same, if that has to wait."""
    last_rpe: float | None = None
    """Of its last set, where that goes further than the others."""

    @cached_property
    def main(self) -> bool:
        return self.round[0].main

    @cached_property
    def worth(self) -> dict[str, float]:
        """Of a round, to each muscle group that it builds."""
        return worth_of_a_set(self.exercise)


@lru_cache(maxsize=512)
def drill(exercise: Exercise, hold_s: int) -> DosedLift:
    """A warm-up drill or a stretch."""
    reps = _DRILL_REPS["each side" if exercise.per_side else "both sides"]
    planned = planned_set(exercise, LiftTarget(hold_s if exercise.timed else reps), exercise.timed)
    return DosedLift(exercise, each_side(planned, exercise, SIDE_SWITCH_S["gentle"]))


def planned_set(
    exercise: Exercise,
    target: LiftTarget,
    timed: bool,
    rpe: float | None = None,
    *,
    main: bool = False,
) -> PlannedSet:
    return PlannedSet(
        exercise_id=exercise.id,
        exercise_name=exercise.name,
        equipment=exercise.equipment,
        reps=None if timed else target.amount,
        duration_s=target.amount if timed else None,
        weight_kg=round(target.weight_kg, 4) if target.weight_kg else None,
        rpe=rpe,
        main=main,
        cue=target.cue,
    )


def each_side(planned: PlannedSet, exercise: Exercise, switch_s: int) -> tuple[PlannedSet, ...]:
    if not exercise.per_side:
        return (planned,)
    return planned.but(side="left", rest_s=switch_s), planned.but(side="right", cue="")
