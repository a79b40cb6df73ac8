"""`microcycle import`: a gym app's export, or an exercise catalogue."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from engine.app.wiring import open_context
from engine.cli.common import (
    AthleteOption,
    JsonOption,
    athlete_context,
    print_json,
    read_day,
    say,
    warn,
)
from engine.cli.views.log import counted, warn_if_example
from engine.errors import InputError
from engine.imports.exports.model import DateOrder, ExportedWorkout, WeightUnit
from engine.jobs.logbook.catalogue import import_catalogue, looks_like_catalogue
from engine.jobs.logbook.imports import LogImport, import_log, parse_export, read_file

_LONG_FILE_BYTES = 200_000
_NAMES_LISTED = 30
_UNITS: dict[str, WeightUnit] = {
    **dict.fromkeys(("kg", "kgs", "kilos", "metric"), "kg"),
    **dict.fromkeys(("lb", "lbs", "pounds", "imperial"), "lb"),
}


def import_file(
    file: Annotated[Path, typer.Argument(help="A CSV export, Hevy's text, or a catalogue.")],
    unit: Annotated[
        str | None, typer.Option(metavar="kg|lb", help="For a file that names no unit.")
    ] = None,
    date_order: Annotated[
        DateOrder | None, typer.Option(case_sensitive=False, help="For dates such as 04/03/2026.")
    ] = None,
    date: Annotated[
        str | None, typer.Option(metavar="DAY", help="For Hevy's text. Default: today.")
    ] = None,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Import a Hevy, Strong or FitNotes export, or an exercise catalogue, of up to 25 MB.

    Importing again adds nothing twice, and a bad file changes nothing. If you gave the wrong
    --unit, import the file again with the right one.
    """
    if unit is not None and unit.lower() not in _UNITS:
        raise InputError(f"--unit is {unit!r}. Write kg or lb.")
    data = read_file(file)
    errors = Console(stderr=True)
    quiet = len(data) < _LONG_FILE_BYTES or not errors.is_terminal
    with Progress(console=errors, transient=True, disable=quiet) as bar:
        task = bar.add_task("Reading", total=None)

        def matching(workouts: Sequence[ExportedWorkout]) -> Iterable[ExportedWorkout]:
            bar.update(task, description="Matching")
            yield from bar.track(workouts, task_id=task)
            bar.add_task("Saving", total=None)

        export = parse_export(data, file.name, _UNITS.get((unit or "").lower()), date_order)
        if export:
            with athlete_context(athlete) as (context, athlete_id):
                day = read_day(context, athlete_id, date) if date else None
                result = import_log(context, athlete_id, export, day=day, progress=matching)
                warn_if_example(context, athlete_id)
    if not export:
        return _import_catalogue(data, file.name, as_json)
    return print_json(result) if as_json else _show(result)


def _import_catalogue(data: bytes, filename: str, as_json: bool) -> None:
    if not looks_like_catalogue(data, filename):
        raise InputError(
            f"{filename} has no header of a Hevy, Strong or FitNotes export, or of an exercise "
            "catalogue. Export it again from the app, as CSV."
        )
    with open_context() as context:
        result = import_catalogue(context, data, filename)
    if as_json:
        print_json(result)
        return
    added = counted(result.added, "exercise")
    say(f"Added {added}, updated {result.updated:,}, and knew {result.unchanged:,} already.")
    if result.without_pattern:
        say(f"With no movement pattern, so logged but never planned: {result.without_pattern:,}.")
    if result.without_joint_stress:
        say(f"With no joint stress, so never given when injured: {result.without_joint_stress:,}.")


def _show(result: LogImport) -> None:
    span = f"{result.first}" + (f" to {result.last}" if result.last > result.first else "")
    parts = [f"added {counted(result.added, 'workout')}"]
    parts += [f"updated {result.updated:,}"] * bool(result.updated)
    parts += [f"{result.unchanged:,} already held"] * bool(result.unchanged)
    sets = f" ({counted(result.sets, 'set')} saved)" if result.sets else ""
    app = "FitNotes" if result.app == "fitnotes" else result.app.title()
    say(f"{app}, {span}: {', '.join(parts)}{sets}.")
    if result.completed_plans:
        say(f"Completed: {', '.join(result.completed_plans)}")
    _list(
        "Not surely in the catalogue, so kept under their own names:",
        [
            f"{each.name} ({counted(each.sets, 'set')})"
            + f": {' or '.join(each.could_be)}?" * bool(each.could_be)
            for each in result.unmatched
        ],
    )
    _list(
        "Matched, but check these:",
        [
            f"{each.name} ({counted(each.sets, 'set')}) as {each.taken_as}: {each.why}"
            for each in result.unsure
        ],
    )
    if result.unmatched or result.unsure:
        say('To settle a name for good: microcycle exercises map "NAME" "EXERCISE" [--pair]')
    for note in result.notes:
        warn(note)


def _list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(heading)
    for line in lines[:_NAMES_LISTED]:
        say(f"  {line}")
    if more := lines[_NAMES_LISTED:]:
        say(f"  and {len(more)} more, which --json lists")
