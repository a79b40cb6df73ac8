"""Lifting as it was done."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal, Self

from engine.athlete.vocabulary import WorkoutType
from engine.strength.session import GymSession, Section
from engine.values import Value

SetKind = Literal["normal", "warmup", "drop", "failure"]


class SetRef(Value):
    """A planned set, by its position in the plan, counting from 0."""

    block: int
    set: int


class LoggedSet(Value):
    exercise_id: str | None
    """None when the name matched nothing in the catalogue."""
    exercise_name: str
    logged_name: str = ""
    """As the lifter or their app wrote it. Empty on a copy of a plan, and in format 1."""
    mapped: bool = False
    """The athlete has said what that name means."""
    kind: SetKind = "normal"
    reps: int | None = None
    duration_s: int | None = None
    distance_m: float | None = None
    weight_kg: float | None = None
    """Negative for assistance."""
    pair: bool = False
    """Two dumbbells were logged together, and `weight_kg` is half of what was written."""
    rpe: float | None = None
    side: Literal["left", "right"] | None = None
    """None stands for both sides."""
    note: str = ""
    deviated_from: SetRef | None = None
    source: Literal["athlete", "export", "plan"] = "athlete"
    """`plan` is a set that was copied from the plan, on the athlete's word."""

    @property
    def exercise_key(self) -> str:
        """The same for all sets of one exercise, in the catalogue or not."""
        return self.exercise_id or self.exercise_name.casefold()

    @property
    def known_as(self) -> str:
        """The name as logged, or the nearest to it that was kept."""
        return self.logged_name or self.exercise_name

    @property
    def logged_kg(self) -> float | None:
        return self.weight_kg and self.weight_kg * (2 if self.pair else 1)


class LoggedBlock(Value):
    name: str = ""
    section: Section = Section.WORK
    sets: tuple[LoggedSet, ...]

    @classmethod
    def of(cls, sets: Sequence[LoggedSet]) -> Self:
        """Named after its exercises."""
        return cls(name=" + ".join(dict.fromkeys(each.exercise_name for each in sets)), sets=sets)


class LiftingDay(Value):
    """One past session, as evidence for weights and structure."""

    date: dt.date
    blocks: tuple[LoggedBlock, ...]
    """Empty when the session was done but no set was logged."""
    workout_type: WorkoutType | None = None
    prescribed: GymSession | None = None
