"""One athlete's share of each task: call a job, and say where that leaves them.

Each step imports its own job, so that parsing and the other tasks do not pay for it.
"""

import datetime as dt
from typing import TYPE_CHECKING

import structlog
from pydantic_core import to_jsonable_python

from engine.app.context import Context
from engine.athlete.vocabulary import DeliveryMode
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.runtime.ticks import week_owed
from engine.training.dates import day_label
from microcycle_airflow.this_run import form, is_one_off, scheduled_tick

if TYPE_CHECKING:
    from engine.delivery.diff import Diff

_NEXT = {
    DeliveryMode.DRY_RUN: Result.DRY_RUN,
    DeliveryMode.APPROVE: Result.TO_APPROVE,
    DeliveryMode.AUTO: Result.TO_UPLOAD,
}

_log = structlog.get_logger(__name__)


def plan(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.weekly import prepare_week

    athlete_id = outcome.athlete_id
    prepared = prepare_week(context, athlete_id, _week_wanted(context, athlete_id))
    view = prepared.view
    outcome = outcome.but(
        summary=f"week of {day_label(view.week_start)}, {view.ride_tss} ride TSS",
        notes=view.week.notes if view.week else (),
        warnings=prepared.warnings,
    )
    return _at_the_gate(context, _showing_week(context, outcome, view.week_start), prepared.diff)


def refresh(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.refresh import refresh_week

    refreshed = refresh_week(context, outcome.athlete_id)
    outcome = outcome.but(
        summary="next seven days", notes=refreshed.adaptations, warnings=refreshed.warnings
    )
    return _at_the_gate(context, outcome, refreshed.diff)


def reconcile(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.calendar.reconcile import reconcile_athlete

    reconciled = reconcile_athlete(context, outcome.athlete_id)
    return outcome.but(summary=reconciled.summary, warnings=reconciled.warnings)


def add(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.on_demand import SessionOrder, add_session

    fields = form()  # Airflow has checked them against the form
    order = {name: fields[name] for name in fields.keys() & SessionOrder.model_fields.keys()}
    order.setdefault("day", context.today(context.profile(outcome.athlete_id)))
    wanted = SessionOrder.model_validate(order | {"text": fields.get("request")})
    added = add_session(context, outcome.athlete_id, wanted, dry_run=fields["dry_run"])
    session = added.plan
    _log.info(f"{session.name}\n{session.description}")
    outcome = _showing(outcome, plan=session, stored=added.stored, conflicts=added.conflicts).but(
        summary=f"{session.name} on {day_label(session.date)}",
        notes=(
            *(f"Conflict: {conflict}" for conflict in added.conflicts),
            *(f"To make room: {change}" for change in added.made_room),
        ),
    )
    if added.diff:
        outcome = _at_the_gate(context, outcome, added.diff)
    if fields["dry_run"]:
        return outcome.but(result=Result.DRY_RUN, changes=())
    if added.conflicts:
        fix = "Choose another day or an easier session" + (
            "" if wanted.make_room else ", or make room"
        )
        return outcome.failed(
            " ".join([f"{outcome.summary} was not added. {fix}.", *added.conflicts])
        )
    return outcome


def upload(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.calendar.deliver import apply_diff

    receipt = apply_diff(context, outcome.athlete_id, outcome.diff_id)
    if view := outcome.shown.get("view"):
        outcome = _showing_week(context, outcome, dt.date.fromisoformat(view["week_start"]))
    return _showing(outcome, receipt=receipt).but(result=Result.UPLOADED, problems=receipt.problems)


def _week_wanted(context: Context, athlete_id: str) -> dt.date | None:
    if week := form().get("week"):
        return dt.date.fromisoformat(week)
    if tick := scheduled_tick():
        today = context.today(context.profile(athlete_id))
        return week_owed(context.environment.fixed_now or tick, context.settings.timezone, today)
    return None


def _at_the_gate(context: Context, outcome: Outcome, diff: "Diff") -> Outcome:
    """The athlete's `delivery` setting decides what becomes of the diff."""
    from engine.delivery.diff import diff_lines

    athlete = context.athlete(outcome.athlete_id)
    mode = DeliveryMode.DRY_RUN if athlete.example else athlete.profile.intervals.delivery
    result, lines = _NEXT[mode] if diff.writes else Result.DONE, diff_lines(diff)
    _log.info("\n".join([f"Diff for {athlete.id}:", *lines]))
    has_key = context.environment.intervals_key_for(athlete.id) is not None
    return _showing(outcome, diff=diff, example=athlete.example, has_key=has_key).but(
        result=result,
        summary=f"{outcome.summary}; {diff.summary}",
        warnings=(*outcome.warnings, *diff.warnings),
        diff_id=diff.id,
        changes=tuple(lines) if result is Result.TO_APPROVE else (),
    )


def _showing_week(context: Context, outcome: Outcome, monday: dt.date) -> Outcome:
    """The week as it now stands, and its page, which only a one-off run can put to use."""
    if not is_one_off():
        return outcome
    from engine.jobs.week.plan import stored_week
    from engine.report.page import write_report

    view = stored_week(context, outcome.athlete_id, monday)
    return _showing(outcome, view=view, report=write_report(context, outcome.athlete_id, monday))


def _showing(outcome: Outcome, **parts: object) -> Outcome:
    return outcome.but(shown=outcome.shown | to_jsonable_python(parts)) if is_one_off() else outcome
