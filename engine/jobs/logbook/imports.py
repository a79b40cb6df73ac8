"""Importing an export of Hevy, Strong or FitNotes. Importing it again adds nothing."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from pathlib import Path

from engine.app.context import Context
from engine.errors import InputError
from engine.files import read_start
from engine.imports.exports.merging import find_held, has_same_sets, merge
from engine.imports.exports.model import DateOrder, Export, ExportedSet, ExportedWorkout, WeightUnit
from engine.imports.exports.reading import read_export, starts_an_export
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.names import load_matcher
from engine.jobs.logbook.recording import new_workout_id, record
from engine.jobs.logbook.unsure import UnmatchedName, UnsureName, unmatched_names, unsure_names
from engine.strength.exercises.matching import NameMatcher, relabelled
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.text import START_BYTES, decode_text
from engine.training.dates import DAY
from engine.training.workout import Workout
from engine.values import Value

MAX_FILE_MB = 25

Progress = Callable[[Sequence[ExportedWorkout]], Iterable[ExportedWorkout]]
"""Gives the workouts back one by one, and may show how far it is."""
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class LogImport(Value):
    """Counts of workouts, but for `sets`."""

    app: str
    first: dt.date
    last: dt.date
    added: int
    updated: int
    """Already held, and now with the file's sets."""
    unchanged: int
    sets: int
    """In the workouts that were added or updated."""
    completed_plans: tuple[str, ...]
    unmatched: tuple[UnmatchedName, ...]
    """Kept in the history under these names, as no exercise is surely meant."""
    unsure: tuple[UnsureName, ...] = ()
    """Matched, but worth a look."""
    notes: tuple[str, ...]


def read_file(path: Path) -> bytes:
    """The bytes of a file to import, refusing one that is too large before reading it all."""
    data = read_start(path, MAX_FILE_MB * 2**20)
    if len(data) > MAX_FILE_MB * 2**20:
        raise InputError(f"{path} is over the limit of {MAX_FILE_MB} MB. Import it in parts.")
    if data.startswith(_WORKBOOK_MARKS):
        raise InputError(f"{path} is a workbook or an archive. Save the sheet as CSV.")
    return data


def parse_export(
    data: bytes, filename: str, unit: WeightUnit | None = None, date_order: DateOrder | None = None
) -> Export | None:
    """None when the file is no app's export."""
    start = decode_text(data[:START_BYTES], filename)
    try:
        if len(data) <= START_BYTES:
            return read_export(start, unit, date_order)
        if not starts_an_export(start, unit):
            return None
        return read_export(decode_text(data, filename), unit, date_order)
    except InputError as error:
        raise InputError(f"Nothing was imported from {filename}. {error}") from None


def import_log(
    context: Context,
    athlete_id: str,
    export: Export,
    *,
    day: dt.date | None = None,
    progress: Progress = iter,
) -> LogImport:
    """All of it or none. `day` dates a description text that has no date; by default, today."""
    catalogue, profile = load_catalogue(context), context.profile(athlete_id)
    today, matcher = context.today(profile), load_matcher(context, athlete_id, catalogue)
    exported = [_workout(each, export, day or today, matcher) for each in progress(export.workouts)]
    notes = list(export.notes)
    with context.lease(athlete_id):
        if day is None and export.workouts[0].date is None:
            exported, note = _dated_by_history(context, athlete_id, exported[0])
            notes.append(note)
        days = [workout.date for workout in exported]
        held = context.store.find(Workout, athlete_id, min(days) - DAY, max(days) + DAY)
        matches = find_held(exported, held)
        added = _with_ids([w for index, w in enumerate(exported) if index not in matches], held)
        merged = [(old, exported[i], merge(old, exported[i])) for i, old in matches.items()]
        updated = [now for old, _, now in merged if now is not old]
        saved = record(context, athlete_id, [*added, *updated], catalogue)
    return LogImport(
        app=export.app,
        first=min(days),
        last=max(days),
        added=len(added),
        updated=len(updated),
        unchanged=len(merged) - len(updated),
        sets=sum(len(workout.sets) for workout, _ in saved),
        completed_plans=[plan.id for _, plan in saved if plan],
        unmatched=unmatched_names(exported, matcher, catalogue),
        unsure=unsure_names(exported, matcher, catalogue, profile.units),
        notes=[*notes, *_remarks(merged, max(days), today)],
    )


def _dated_by_history(
    context: Context, athlete_id: str, undated: Workout
) -> tuple[list[Workout], str]:
    """The same text on another day must not become a second workout."""
    for held in reversed(context.store.find(Workout, athlete_id)):
        if has_same_sets(held, undated, efforts=False):
            note = f"These sets are already held for {held.date}. Add --date if they were repeated."
            return [undated.but(date=held.date)], note
    return [undated], f"The text has no date, so it is logged on {undated.date}. --date sets one."


def _with_ids(workouts: Sequence[Workout], held: Sequence[Workout]) -> list[Workout]:
    taken = {workout.id for workout in held}
    named = []
    for workout in sorted(workouts, key=lambda w: w.started_at or dt.time()):
        named.append(workout.but(id=new_workout_id(workout.date, workout.sport, taken)))
        taken.add(named[-1].id)
    return named


def _remarks(
    merged: Sequence[tuple[Workout, Workout, Workout]], last: dt.date, today: dt.date
) -> list[str]:
    """`merged` holds each workout as it was held, as it was exported and as it is now."""
    differing = [(old, now) for old, new, now in merged if not has_same_sets(old, new)]
    remarks = []
    if kept := [old.date for old, now in differing if now is old]:
        remarks.append(
            f"For {_some(kept)} the log holds sets that this file lacks, or another app's, and "
            "keeps them. To take this file's, `microcycle session remove` the workout first."
        )
    if changed := [
        old.date for old, now in differing if now is not old and old.source == now.source
    ]:
        remarks.append(f"For {_some(changed)} this file's numbers replace those imported before.")
    if last > today:
        remarks.append(f"The file runs to {last}, which is after today ({today}). Check its dates.")
    return remarks


def _some(days: Sequence[dt.date]) -> str:
    return f"{min(days)}" + (f" and {len(days) - 1} more" if len(days) > 1 else "")


def _workout(
    exported: ExportedWorkout, export: Export, day: dt.date, matcher: NameMatcher
) -> Workout:
    """Without its id. One that is all distance, such as a run, is not lifting."""
    runs = groupby(exported.sets, key=lambda each: each.superset or each.exercise)
    blocks = [LoggedBlock.of([_logged(each, matcher) for each in run]) for _, run in runs]
    is_cardio = all(each.distance_m and not (each.reps or each.weight_kg) for each in exported.sets)
    return Workout(
        id="",
        date=exported.date or day,
        sport="other" if is_cardio else "strength",
        name=exported.name,
        source=export.app,
        started_at=exported.started_at,
        duration_s=exported.duration_s,
        note=exported.note,
        blocks=blocks,
    )


def _logged(exported: ExportedSet, matcher: NameMatcher) -> LoggedSet:
    logged = LoggedSet(
        exercise_id=None,
        exercise_name=exported.exercise,
        kind=exported.kind,
        reps=exported.reps,
        duration_s=exported.duration_s,
        distance_m=exported.distance_m,
        weight_kg=exported.weight_kg,
        rpe=exported.rpe,
        note=exported.note,
        source="export",
    )
    return relabelled(logged, matcher.match_set(logged))
