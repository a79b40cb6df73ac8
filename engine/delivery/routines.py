"""Gym sessions as routines in a lifting app, and what is remembered of that account."""

import datetime as dt
from typing import Literal

from engine.values import Record, Value

FOLDER = "Microcycle"


class RoutineSet(Value):
    type: str = "normal"
    weight_kg: float | None = None
    reps: int | None = None
    duration_seconds: int | None = None
    distance_meters: int | None = None


class RoutineExercise(Value):
    exercise_template_id: str
    superset_id: int | None = None
    rest_seconds: int = 0
    notes: str = ""
    sets: tuple[RoutineSet, ...]


class Routine(Value):
    """Under Hevy's own field names, and with only those that it both takes and gives back."""

    title: str
    exercises: tuple[RoutineExercise, ...]


class ShownRoutine(Value):
    id: str
    folder_id: int | None
    content: Routine


class RoutineChange(Value):
    action: Literal["create", "update", "delete", "unchanged", "kept", "held"]
    """Nothing can be deleted, so `delete` empties a routine for later use."""
    session_id: str
    date: dt.date
    name: str
    reason: str
    basis: str = ""
    """A digest of what is sent. An approval holds only while it stays the same."""
    routine_id: str | None = None
    new_exercises: tuple[str, ...] = ()
    """The ids of those that must first be added to the account."""

    @property
    def writes(self) -> bool:
        return self.action in ("create", "update", "delete")


class Template(Value):
    """An exercise as the account lists it."""

    id: str
    title: str
    type: str = "weight_reps"
    is_custom: bool = False


class HevyTemplates(Record):
    """`date` is the day on which they were read."""

    stored_as = "HevyTemplates"
    id: str = "templates"
    account_id: str
    templates: tuple[Template, ...]


class RoutineUse(Value):
    """The session that a routine of ours stands for."""

    session_id: str
    date: dt.date
    since: dt.datetime
    sent: tuple[str, ...] = ()
    lifted: tuple[str, ...] = ()
    """What it held as we wrote it, and what the workouts that were started from it held."""
    deleted: bool = False


class HeardWorkout(Value):
    date: dt.date | None
    """None once it is deleted, or if it never held a set."""
    version: str


class HevyLink(Record):
    """The Hevy account that is an athlete's. `date` is the last day on which it was used."""

    stored_as = "HevyLink"
    id: str = "hevy"
    account_id: str
    key_digest: str
    folder_id: int | None = None
    routines: dict[str, RoutineUse] = {}
    workouts: dict[str, HeardWorkout] = {}
    history_page: int | None = 1
    """Where reading the history goes on. None once it has all been read."""
    changed_at: dt.datetime | None = None
    """The latest change that was read, by Hevy's clock."""
