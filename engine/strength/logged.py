"""Lifting as it was done."""

import datetime as dt
from typing import Literal

from engine.athlete.vocabulary import WorkoutType
from engine.strength.session import GymSession, Section
from engine.values import Value


class SetRef(Value):
    """A planned set, by its position in the plan, counting from 0."""

    block: int
    set: int


class LoggedSet(Value):
    exercise_id: str | None
    """None when the name matched nothing in the catalogue."""
    exercise_name: str
    kind: Literal["normal", "warmup", "drop", "failure"] = "normal"
    reps: int | None = None
    duration_s: int | None = None
    distance_m: float | None = None
    weight_kg: float | None = None
    """Negative for assistance."""
    rpe: float | None = None
    side: Literal["left", "right"] | None = None
    note: str = ""
    deviated_from: SetRef | None = None


class LoggedBlock(Value):
    name: str = ""
    section: Section = Section.WORK
    sets: tuple[LoggedSet, ...]


class LiftingDay(Value):
    """One past session, as evidence for weights and structure."""

    date: dt.date
    blocks: tuple[LoggedBlock, ...]
    """Empty when the session was done but no set was logged."""
    workout_type: WorkoutType | None = None
    prescribed: GymSession | None = None
