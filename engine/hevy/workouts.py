"""A Hevy workout as one of ours."""

from itertools import groupby
from zoneinfo import ZoneInfo

from engine.hevy import wire
from engine.hevy.templates import SECTION_TEMPLATES, meaning_of
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import NameMatcher, relabelled
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.strength.session import Section
from engine.training.workout import Workout

_KINDS = {"warmup": "warmup", "dropset": "drop", "failure": "failure"}
_SECTIONS = {id_: section for section, id_ in SECTION_TEMPLATES.items()}
_LONGEST_S = 6 * 3600  # a longer one was left running


def workout_of(
    done: wire.HevyWorkout, zone: ZoneInfo, catalogue: Catalogue, matcher: NameMatcher
) -> Workout | None:
    """Without its id, and None when it holds no set. One that is all distance is not lifting."""
    blocks = []
    for _, run in groupby(enumerate(done.exercises), key=lambda pair: _block_key(*pair)):
        exercises = [exercise for _, exercise in run]
        if sets := [one for each in exercises for one in _sets(each, catalogue, matcher)]:
            sections = {_SECTIONS.get(each.exercise_template_id) for each in exercises}
            section = sections.pop() if len(sections) == 1 else None
            blocks.append(LoggedBlock.of(sets).but(section=section or Section.WORK))
    if not blocks:
        return None
    start = done.start_time.astimezone(zone)
    seconds = round(((done.end_time or start) - done.start_time).total_seconds())
    logged = (one for block in blocks for one in block.sets)
    is_cardio = all(one.distance_m and not (one.reps or one.weight_kg) for one in logged)
    return Workout(
        id="",
        date=start.date(),
        sport="other" if is_cardio else "strength",
        name=done.title.strip(),
        source="hevy",
        hevy_id=done.id,
        started_at=start.time().replace(microsecond=0),
        duration_s=seconds if 0 < seconds <= _LONGEST_S else None,
        note=done.description.strip(),
        blocks=blocks,
    )


def _block_key(position: int, exercise: wire.HevyExercise) -> tuple[bool, int]:
    """Superset 0 is a real one."""
    return (False, position) if exercise.superset_id is None else (True, exercise.superset_id)


def _sets(
    exercise: wire.HevyExercise, catalogue: Catalogue, matcher: NameMatcher
) -> list[LoggedSet]:
    """Hevy takes negative numbers, and sets with nothing in them."""
    id_ = exercise.exercise_template_id
    title = exercise.title.strip() or f"Hevy exercise {id_}"
    sets = (
        LoggedSet(
            exercise_id=None,
            exercise_name=title,
            kind=_KINDS.get(one.type, "normal"),
            reps=_positive(one.reps),
            duration_s=_positive(one.duration_seconds),
            distance_m=_positive(one.distance_meters),
            weight_kg=round(one.weight_kg or 0, 3) or None,
            rpe=one.rpe,
            source="export",
        )
        for one in exercise.sets
    )
    return [
        relabelled(one, meaning_of(id_, title, catalogue, matcher, weighted=bool(one.weight_kg)))
        for one in sets
        if one.reps or one.duration_s or one.distance_m
    ]


def _positive(number: int | None) -> int | None:
    return number if number and number > 0 else None
