"""`microcycle log`: one line for what was done."""

import re
from typing import Annotated

import typer

from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, read_day
from engine.cli.views.log import (
    DateOption,
    NoteOption,
    show_removal,
    show_workout,
    warn_if_example,
)
from engine.errors import InputError
from engine.jobs.logbook.workouts import log_workout, undo_last_entry


def log(
    line: Annotated[list[str] | None, typer.Argument(help="What you did.")] = None,
    date: DateOption = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="A name for the workout.")] = "",
    note: NoteOption = "",
    minutes: Annotated[int | None, typer.Option(min=1, max=1440, help="Its whole length.")] = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="A second workout on that day.")
    ] = False,
    keep_name: Annotated[
        bool, typer.Option("--keep-name", help="Accept a name that is not in the catalogue.")
    ] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Take back the day's last entry.")] = False,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Log sets or a ride in one line, and complete the session that was planned.

    \b
    microcycle log squat 3x5 80kg @8
    microcycle log "bench 60kg x 8, 8, 6; plank 3x45s" --date yesterday
    microcycle log ride 90min 65tss @6
    """
    if undo and line:
        raise InputError("--undo takes no line. Run it first, then log the right sets.")
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, date) if date else None
        if undo:
            removal = undo_last_entry(context, athlete_id, day)
            return print_json(removal) if as_json else show_removal(removal)
        report = log_workout(
            context,
            athlete_id,
            _lines(line or []),
            day=day,
            name=name,
            note=note,
            minutes=minutes,
            separate=separate,
            keep_names=keep_name,
        )
        warn_if_example(context, athlete_id)
        units = context.profile(athlete_id).units
    return print_json(report) if as_json else show_workout(report, units)


def _lines(arguments: list[str]) -> list[str]:
    """Each argument is a line of its own when each holds a name and then sets."""
    if all(re.match(r"[^\W\d].* \S*\d", argument) for argument in arguments):
        return arguments
    return [" ".join(arguments)]
