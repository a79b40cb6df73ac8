"""What Hevy sends, under its own field names. One odd value costs only that value."""

import datetime as dt
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.delivery.routines import Routine, RoutineExercise, RoutineSet, ShownRoutine
from engine.intervals.lenient import Number, Reply, TextId, Whole

_YEARS = range(1970, 2200)


def _in_utc(moment: dt.datetime) -> dt.datetime:
    if moment.year not in _YEARS:
        raise ValueError("not a date in anybody's training")
    return moment.replace(tzinfo=moment.tzinfo or dt.UTC).astimezone(dt.UTC)


_Instant = Annotated[dt.datetime, AfterValidator(_in_utc)]


class HevySet(Reply):
    type: str = "normal"
    weight_kg: Number | None = None
    reps: Whole | None = None
    duration_seconds: Whole | None = None
    distance_meters: Whole | None = None
    rpe: Annotated[Number, Field(ge=1, le=10)] | None = None


class HevyExercise(Reply):
    exercise_template_id: str
    title: str = ""
    notes: str = ""
    superset_id: Whole | None = Field(None, alias="supersets_id")
    """The service sends it by this name, and its published description by the alias."""
    rest_seconds: Whole = 0
    sets: tuple[HevySet, ...]


class _Exercises(Reply):
    id: TextId
    title: str = ""
    exercises: tuple[HevyExercise, ...]

    @property
    def content(self) -> Routine:
        exercises = [
            RoutineExercise(
                **each.model_dump(exclude={"title", "sets"}),
                sets=[RoutineSet(**one.model_dump(exclude={"rpe"})) for one in each.sets],
            )
            for each in self.exercises
        ]
        return Routine(title=self.title, exercises=exercises)


class HevyRoutine(_Exercises):
    folder_id: int | None = None
    exercises: tuple[HevyExercise, ...] = ()
    """Empty if they cannot be read, which makes it look edited, and so leaves it alone."""

    @property
    def shown(self) -> ShownRoutine:
        return ShownRoutine(id=self.id, folder_id=self.folder_id, content=self.content)


class HevyWorkout(_Exercises):
    routine_id: str | None = None
    description: str = ""
    start_time: _Instant
    end_time: _Instant | None = None
    updated_at: _Instant | None = None


class HevyDeletion(Reply):
    id: TextId
    deleted_at: _Instant | None = None


class HevyFolder(Reply):
    id: int
    title: str = ""


class HevyTemplate(Reply):
    id: str
    title: str
    type: str = "weight_reps"
    is_custom: bool = False


class HevyUser(Reply):
    id: str
    name: str = ""
