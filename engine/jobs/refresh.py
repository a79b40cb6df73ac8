"""The nightly job, up to the gate: reconcile, cover the next seven days, adapt and dry run."""

from engine.jobs.context import Context
from engine.jobs.deliver import dry_run
from engine.jobs.plan import revise_week
from engine.jobs.reconcile import reconcile
from engine.jobs.situation import load_situation
from engine.training.dates import DAY, day_label, monday_of, sunday_of
from engine.training.diff import Diff
from engine.values import Value


class Refreshed(Value):
    adaptations: tuple[str, ...]
    """What changed in the plan, and why."""
    diff: Diff
    warnings: tuple[str, ...] = ()


def refresh(context: Context, athlete_id: str) -> Refreshed:
    """Weeks are planned and delivered whole. It writes nothing to the calendar."""
    with context.lease(athlete_id):
        warnings = reconcile(context, athlete_id).warnings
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
