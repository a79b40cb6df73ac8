"""`microcycle plan` and `microcycle status`."""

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
from engine.cli.reading import OfflineOption, read_account
from engine.cli.views.week import show_session, show_week
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.calendar.conflicts import calendar_warnings
from engine.jobs.week.plan import WeekView, plan_week, stored_week

FullOption = Annotated[bool, typer.Option("--full", help="Also print every step and set.")]


def plan(
    athlete: AthleteOption = None,
    week: WeekOption = None,
    offline: OfflineOption = False,
    full: FullOption = False,
    as_json: JsonOption = False,
) -> None:
    """Plan a week and store it. It never writes to the calendar.

    With a key, it first reads your rides, races and days off from intervals.icu. Planning a week
    again changes nothing unless something that it depends on has changed.
    """
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, week, "ahead")
        if not offline:
            read_account(context, athlete_id, "This week is planned from what was read before.")
        _present(plan_week(context, athlete_id, day), full=full, as_json=as_json)
        for warning in calendar_warnings(context, athlete_id):
            warn(warning)
        for advice in threshold_advice(context, athlete_id):
            warn(advice.line)


def status(
    athlete: AthleteOption = None,
    week: WeekOption = None,
    full: FullOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show a stored week, and what became of each session."""
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, week, "ahead")
        _present(stored_week(context, athlete_id, day), full=full, as_json=as_json)
        for warning in calendar_warnings(context, athlete_id):
            warn(warning)


def _present(view: WeekView, *, full: bool, as_json: bool) -> None:
    if as_json:
        print_json(view.as_json())
    elif view.week is None and not view.plans:
        monday = view.week_start
        say(f"The week of {monday} is not planned. Plan it with: microcycle plan --week {monday}")
    else:
        show_week(view)
        for session in view.plans if full else ():
            say()
            show_session(session)
