"""The weekly job, up to the gate: reconcile, plan, check and dry run."""

import datetime as dt

from engine.app.context import Context
from engine.delivery.diff import Diff
from engine.jobs.calendar.deliver import dry_run
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.week.plan import WeekView, plan_week
from engine.training.dates import sunday_of
from engine.values import Value


class Prepared(Value):
    view: WeekView
    diff: Diff
    warnings: tuple[str, ...] = ()


def prepare_week(context: Context, athlete_id: str, day: dt.date | None = None) -> Prepared:
    """The checked week and its recorded diff. It writes nothing to the calendar."""
    with context.lease(athlete_id):
        warnings = reconcile_athlete(context, athlete_id).warnings
        view = plan_week(context, athlete_id, day)
        monday = view.week_start
        diff = dry_run(context, athlete_id, monday, sunday_of(monday), read_calendar=False)
    return Prepared(view=view, diff=diff, warnings=warnings)
