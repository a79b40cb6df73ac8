"""`microcycle report`."""

from pathlib import Path
from typing import Annotated

import typer

from engine.cli.common import (
    AthleteOption,
    JsonOption,
    WeekOption,
    athlete_context,
    print_json,
    read_day,
    say,
    warn,
)
from engine.errors import InputError
from engine.jobs.week.plan import stored_week


def report(
    athlete: AthleteOption = None,
    week: WeekOption = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Where to write it. Default: reports/ in the home."),
    ] = None,
    show: Annotated[bool, typer.Option("--open", help="Open it in the browser.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write a week as one HTML file to read, print or send: sessions, reasons and fitness."""
    from engine.report.page import write_report

    if output and (output.suffix.lower() not in (".html", ".htm") or not output.parent.is_dir()):
        raise InputError(f"{output} must be an .html file in a folder that exists.")
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, week, "ahead")
        view = stored_week(context, athlete_id, day)
        path = write_report(context, athlete_id, view.week_start, output)
    if view.week is None and not view.plans:
        warn(f"The week of {view.week_start} has no plan. `microcycle plan` makes one.")
    if as_json:
        print_json({"athlete": athlete_id, "week_start": view.week_start, "path": path})
    else:
        say(f"The week of {view.week_start} is in {path}")
    if show:
        typer.launch(str(path))
