"""`microcycle reconcile`: what was really done."""

import datetime as dt
from typing import Annotated

import typer

from engine.app.context import Context
from engine.cli.common import (
    AthleteOption,
    JsonOption,
    read_day,
    say,
    warn,
)
from engine.cli.everyone import AllOption, run_for
from engine.jobs.calendar.conflicts import calendar_warnings
from engine.jobs.calendar.reconcile import Reconciled, reconcile_athlete
from engine.jobs.week.weights import follow_the_log
from engine.training.dates import day_label
from engine.training.workout import Workout

_ROWS_SHOWN = 20


def reconcile(
    athlete: AthleteOption = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="DATE", help="Read again from this day, after editing old activities."
        ),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Believe a reply that leaves out much of what is known.")
    ] = False,
    as_json: JsonOption = False,
    everyone: AllOption = False,
) -> None:
    """Read activities, wellness and the calendar from intervals.icu, and settle each session.

    Nothing is written to intervals.icu.
    """

    def run(context: Context, athlete_id: str) -> object:
        first = read_day(context, athlete_id, since)
        result = reconcile_athlete(context, athlete_id, since=first, force=force)
        result = result.but(warnings=(*result.warnings, *calendar_warnings(context, athlete_id)))
        revisions = follow_the_log(context, athlete_id)
        for warning in result.warnings:
            warn(warning)
        if not as_json:
            _show(result, example=context.athlete(athlete_id).example)
            for revision in revisions:
                say("\n  ".join([revision.why, *revision.changes]))
        return result

    run_for(athlete, run, everyone=everyone, as_json=as_json)


def _show(result: Reconciled, *, example: bool) -> None:
    if example:
        say("The example athlete has no calendar. Run `microcycle init` to describe yourself.")
    elif not result.connected and result.from_hevy:
        say(f"There is no INTERVALS_API_KEY, so only Hevy was read. Found {result.from_hevy}.")
    elif not result.connected:
        say("There is no key, so nothing was read. Put INTERVALS_API_KEY in .env.")
    else:
        _show_rows(result)


def _show_rows(result: Reconciled) -> None:
    rows: list[tuple[dt.date, str, str]] = [
        (one.date, one.status, f"{one.name}. {one.note}" if one.note else one.name)
        for one in result.outcomes
    ]
    rows += [(workout.date, "unplanned", _described(workout)) for workout in result.unplanned]
    say(f"Read intervals.icu from {result.since}: {result.summary}.")
    if len(rows) > _ROWS_SHOWN:
        say(f"  The latest {_ROWS_SHOWN} follow; `microcycle history` has the rest.")
    for day, status, text in sorted(rows)[-_ROWS_SHOWN:]:
        say(f"  {day_label(day):<11} {status:<10} {text}")


def _described(workout: Workout) -> str:
    if workout.sport == "unknown":
        return "An activity whose details intervals.icu will not share"
    parts = [workout.name or workout.sport.capitalize()]
    parts += [f"{workout.duration_s / 60:.0f} min"] if workout.duration_s else []
    parts += [f"load {workout.tss:.0f}"] if workout.tss else []
    return ", ".join(parts)
