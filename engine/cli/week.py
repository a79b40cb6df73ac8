"""`microcycle plan` and `microcycle status`."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.cli.common import (
    AthleteOption,
    JsonOption,
    WeekOption,
    read_day,
    say,
    warn,
)
from engine.cli.everyone import AllOption, run_for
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
    everyone: AllOption = False,
) -> None:
    """Plan a week and store it. It never writes to the calendar.

    With a key, it first reads your rides, races and days off from intervals.icu. Planning a week
    again changes nothing unless something that it depends on has changed.
    """

    def run(context: Context, athlete_id: str) -> object:
        day = read_day(context, athlete_id, week, "ahead")
        if not offline:
            read_account(context, athlete_id, "This week is planned from what was read before.")
        view = plan_week(context, athlete_id, day)
        if not as_json:
            _show(view, full=full)
        for warning in calendar_warnings(context, athlete_id):
            warn(warning)
        for advice in threshold_advice(context, athlete_id):
            warn(advice.line)
        return view.as_json()

    run_for(athlete, run, everyone=everyone, as_json=as_json)


def status(
    athlete: AthleteOption = None,
    week: WeekOption = None,
    full: FullOption = False,
    as_json: JsonOption = False,
    everyone: AllOption = False,
) -> None:
    """Show a stored week, and what became of each session."""

    def run(context: Context, athlete_id: str) -> object:
        day = read_day(context, athlete_id, week, "ahead")
        view = stored_week(context, athlete_id, day)
        if not as_json:
            _show(view, full=full)
        for warning in calendar_warnings(context, athlete_id):
            warn(warning)
        return view.as_json()

    run_for(athlete, run, everyone=everyone, as_json=as_json)


def _show(view: WeekView, *, full: bool) -> None:
    if view.week is None and not view.plans:
        monday = view.week_start
        say(f"The week of {monday} is not planned. Plan it with: microcycle plan --week {monday}")
    else:
        show_week(view)
        for session in view.plans if full else ():
            say()
            show_session(session)
