"""The nightly job, up to the gate: reconcile, cover the next seven days, adapt and dry run."""

from engine.app.context import Context
from engine.delivery.diff import Diff
from engine.jobs.calendar.deliver import dry_run
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.week.plan import revise_week
from engine.jobs.week.situation import load_situation
from engine.training.dates import DAY, day_label, monday_of, sunday_of
from engine.values import Value


class Refreshed(Value):
    adaptations: tuple[str, ...]
    """What changed in the plan, and why."""
    diff: Diff
    warnings: tuple[str, ...] = ()


def refresh_week(context: Context, athlete_id: str) -> Refreshed:
    """Weeks are planned and delivered whole. It writes nothing to the calendar."""
    with context.lease(athlete_id):
        warnings = reconcile_athlete(context, athlete_id).warnings
        situation = load_situation(context, athlete_id)
        today, last = situation.today, sunday_of(situation.today + 6 * DAY)
        adaptations = []
        for monday in sorted({monday_of(today), monday_of(last)}):
            is_new = situation.week_of(monday) is None
            situation, revision = revise_week(context, situation, monday, nightly=True)
            if revision and is_new:
                adaptations.append(f"Planned the week of {day_label(monday)}.")
            elif revision:
                adaptations += [revision.why, *revision.changes]
        diff = dry_run(context, athlete_id, today, last, read_calendar=False)
    return Refreshed(adaptations=tuple(adaptations), diff=diff, warnings=warnings)
