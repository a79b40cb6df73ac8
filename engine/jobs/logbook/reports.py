"""What the log's operations answer with."""

import datetime as dt
from typing import Self

from engine.logbook.deviations import Deviation, find_deviations
from engine.strength.exercises.catalogue import Catalogue
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout
from engine.values import Value


class PlanSummary(Value):
    id: str
    date: dt.date
    sport: Sport
    name: str
    status: Status
    minutes: int
    tss: int

    @classmethod
    def of(cls, plan: Session) -> Self:
        return cls.model_validate(plan, from_attributes=True)


class WorkoutSummary(Value):
    id: str
    date: dt.date
    sport: str
    name: str
    source: str
    minutes: int | None
    tss: float | None
    rpe: float | None
    plan_id: str | None
    exercises: tuple[str, ...]
    sets: int
    """Without warm-up sets, like `volume_kg`."""
    volume_kg: float

    @classmethod
    def of(cls, workout: Workout) -> Self:
        work = workout.working_sets
        return cls(
            minutes=round(workout.duration_s / 60) if workout.duration_s else None,
            exercises=tuple(dict.fromkeys(logged.exercise_name for logged in work)),
            sets=len(work),
            volume_kg=round(sum(max(s.weight_kg or 0, 0) * (s.reps or 0) for s in work), 1),
            **workout.model_dump(
                include={"id", "date", "sport", "name", "source", "tss", "rpe", "plan_id"}
            ),
        )


class WorkoutReport(Value):
    """A workout, the plan it fulfilled, and how the two differ."""

    workout: Workout
    plan: PlanSummary | None = None
    deviations: tuple[Deviation, ...] = ()
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, workout: Workout, plan: Session | None, catalogue: Catalogue) -> Self:
        deviations = []
        if plan and plan.gym and workout.blocks:
            deviations = find_deviations(plan.gym, workout.blocks, catalogue.get)
        return cls(workout=workout, plan=plan and PlanSummary.of(plan), deviations=deviations)


class PlanReport(Value):
    """A plan, and the workout that fulfilled it if one has."""

    plan: Session
    done: WorkoutReport | None = None
    warnings: tuple[str, ...] = ()
