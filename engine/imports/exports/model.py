"""What an export says, before its names are looked up."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from engine.strength.logged import SetKind

App = Literal["hevy", "strong", "fitnotes"]
WeightUnit = Literal["kg", "lb"]
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True, slots=True)
class ExportedSet:
    exercise: str
    kind: SetKind = "normal"
    reps: int | None = None
    duration_s: int | None = None
    distance_m: float | None = None
    weight_kg: float | None = None
    rpe: float | None = None
    note: str = ""
    superset: str = ""


@dataclass
class ExportedWorkout:
    date: dt.date | None
    """None for Hevy's description text, which may give none."""
    started_at: dt.time | None = None
    name: str = ""
    duration_s: int | None = None
    note: str = ""
    sets: list[ExportedSet] = field(default_factory=list)


@dataclass(frozen=True)
class Export:
    app: App
    workouts: list[ExportedWorkout]
    notes: tuple[str, ...] = ()
