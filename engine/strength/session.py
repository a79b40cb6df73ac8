"""A gym session as prescribed."""

from enum import StrEnum, auto
from typing import Literal

from engine.athlete.vocabulary import Equipment, WorkoutType
from engine.values import Value


class Focus(StrEnum):
    FULL_BODY = auto()
    UPPER = auto()
    LOWER = auto()
    PUSH = auto()
    PULL = auto()
    LEGS = auto()
    CORE = auto()

    @property
    def works_legs(self) -> bool:
        return self in (Focus.FULL_BODY, Focus.LOWER, Focus.LEGS)


class Section(StrEnum):
    WARMUP = auto()
    WORK = auto()
    COOLDOWN = auto()


class PlannedSet(Value):
    exercise_id: str
    exercise_name: str
    equipment: tuple[Equipment, ...] = ()
    reps: int | None = None
    duration_s: int | None = None
    weight_kg: float | None = None
    rpe: float | None = None
    side: Literal["left", "right"] | None = None
    rest_s: int = 0


class PlannedBlock(Value):
    """Sets in the order they are done. A block of several exercises is a superset."""

    name: str
    section: Section = Section.WORK
    sets: tuple[PlannedSet, ...]


class GymSession(Value):
    name: str
    focus: Focus = Focus.FULL_BODY
    workout_type: WorkoutType = WorkoutType.TRADITIONAL_STRENGTH
    blocks: tuple[PlannedBlock, ...]
    duration_s: int
    heavy_legs: bool = False
    notes: tuple[str, ...] = ()
