"""One athlete's share of each task: call a job, and say where that leaves them.

Each step imports its own job, so that parsing and the other tasks do not pay for it.
"""

import datetime as dt
from collections.abc import Callable
from typing import TYPE_CHECKING

import structlog
from airflow.sdk import get_current_context
from pydantic_core import to_jsonable_python

from engine.app.context import Context
from engine.athlete.vocabulary import DeliveryMode
from engine.errors import InputError, MicrocycleError
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.runtime.ticks import week_owed
from engine.training.dates import day_label, monday_of
from microcycle_airflow.connections import redact
from microcycle_airflow.this_run import form, is_one_off, scheduled_tick

if TYPE_CHECKING:
    from engine.delivery.diff import Diff

_NEXT = {
    DeliveryMode.DRY_RUN: Result.DRY_RUN,
    DeliveryMode.APPROVE: Result.TO_APPROVE,
    DeliveryMode.AUTO: Result.TO_UPLOAD,
}

_ONLY_SHOWN = "not stored, as Dry run is on"

_log = structlog.get_logger(__name__)


def plan(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.weekly import prepare_week

    athlete_id = outcome.athlete_id
    prepared = prepare_week(context, athlete_id, week_wanted(context, athlete_id))
    view = prepared.view
    outcome = outcome.but(
        summary=f"week of {day_label(view.week_start)}, {view.ride_tss} ride TSS",
        notes=view.week.notes if view.week else (),
        warnings=prepared.warnings,
        week=view.week_start,
    )
    outcome = at_the_gate(context, outcome, prepared.diff)
    is_last_word = outcome.result is not Result.TO_UPLOAD
    return (
        _showing_week(context, outcome, view.week_start)
        if is_last_word or is_one_off()
        else outcome
    )


def refresh(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.refresh import refresh_week

    refreshed = refresh_week(context, outcome.athlete_id)
    outcome = outcome.but(
        summary="the days ahead", notes=refreshed.adaptations, warnings=refreshed.warnings
    )
    return at_the_gate(context, outcome, refreshed.diff)


def reconcile(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.calendar.reconcile import reconcile_athlete

    reconciled = reconcile_athlete(context, outcome.athlete_id)
    return outcome.but(summary=reconciled.summary, warnings=reconciled.warnings)


def add(context: Context, outcome: Outcome) -> Outcome:
    return answering(_add, context, outcome)


def answering(
    step: Callable[[Context, Outcome], Outcome], context: Context, outcome: Outcome
) -> Outcome:
    """An order that cannot be read or met gets an answer. Trouble with the account is a failure."""
    from engine.intervals.errors import NoAccessError, NotFoundError, WrongKeyError
    from engine.jobs.calendar.links import WrongCalendarError

    try:
        return step(context, outcome)
    except (NoAccessError, NotFoundError, WrongCalendarError, WrongKeyError):
        raise
    except InputError as error:
        words, answer = form().get("request"), redact(str(error), context.environment)
        return outcome.refused(f"“{words}” was not added. {answer}" if words else answer)


def _add(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.week.dropping import movable_sessions
    from engine.jobs.week.on_demand import SessionOrder, add_session
    from engine.jobs.week.plan import stored_week

    fields = form()  # Airflow has checked them against the form
    if "drop" in fields:
        return _drop(context, outcome, fields["drop"].strip(), dry_run=fields["dry_run"])
    order = {name: fields[name] for name in fields.keys() & SessionOrder.model_fields.keys()}
    order.setdefault("day", context.today(context.profile(outcome.athlete_id)))
    wanted = SessionOrder.model_validate(order | {"text": fields.get("request")})
    before = movable_sessions(context, outcome.athlete_id, wanted.day) if wanted.make_room else []
    week = stored_week(context, outcome.athlete_id, wanted.day).week
    added = add_session(context, outcome.athlete_id, wanted, dry_run=fields["dry_run"])
    session = added.plan
    _log.info(f"{session.name}\n{session.description}")
    outcome = _showing(outcome, plan=session, stored=added.stored, conflicts=added.conflicts).but(
        summary=f"{session.name} on {day_label(session.date)}",
        week=monday_of(session.date),
        ordered=session.id,
        displaced=tuple(to_jsonable_python(before if added.made_room else [])),
        displaced_week=to_jsonable_python(week if added.made_room else None),
        notes=(
            *(f"Conflict: {conflict}" for conflict in added.conflicts),
            *(f"To make room: {change}" for change in added.made_room),
        ),
    )
    if added.diff:
        outcome = at_the_gate(context, outcome, added.diff)
    if fields["dry_run"]:
        return outcome.but(
            result=Result.DRY_RUN, changes=(), summary=f"{outcome.summary}; {_ONLY_SHOWN}"
        )
    if added.conflicts:
        fix = "Choose another day or an easier session" + (
            "" if wanted.make_room else ", or make room"
        )
        return outcome.refused(
            " ".join([f"{outcome.summary} was not added. {fix}.", *added.conflicts])
        )
    return _saying_if_held(outcome)


def _drop(context: Context, outcome: Outcome, session_id: str, *, dry_run: bool) -> Outcome:
    from engine.jobs.week.dropping import drop_session

    session, diff = drop_session(context, outcome.athlete_id, session_id, dry_run=dry_run)
    summary = f"drop {session.name} on {day_label(session.date)}"
    outcome = outcome.but(summary=summary, week=monday_of(session.date), ordered=session.id)
    if diff is None:
        return outcome.but(result=Result.DRY_RUN, summary=f"{summary}; {_ONLY_SHOWN}")
    return _saying_if_held(at_the_gate(context, outcome, diff))


def _saying_if_held(outcome: Outcome) -> Outcome:
    """Whoever turned the form's Dry run off expects an upload."""
    if outcome.result is not Result.DRY_RUN:
        return outcome
    held = "stored, but held back by `delivery: dry_run` in the profile"
    return outcome.but(summary=f"{outcome.summary}; {held}")


def upload(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.calendar.deliver import apply_diff

    receipt = apply_diff(context, outcome.athlete_id, outcome.diff_id)
    if outcome.week and not outcome.ordered:
        outcome = _showing_week(context, outcome, outcome.week)
    return _showing(outcome, receipt=receipt).but(result=Result.UPLOADED, problems=receipt.problems)


def week_wanted(context: Context, athlete_id: str) -> dt.date | None:
    """The Monday that a weekly run is for. None means the coming one."""
    if week := form().get("week"):
        return monday_of(dt.date.fromisoformat(week))
    if tick := scheduled_tick():
        today = context.today(context.profile(athlete_id))
        return week_owed(context.environment.fixed_now or tick, context.settings.timezone, today)
    return None


def at_the_gate(context: Context, outcome: Outcome, diff: "Diff") -> Outcome:
    """The athlete's `delivery` setting decides what becomes of the diff."""
    from engine.jobs.monitoring.runs import sized_lines

    athlete = context.athlete(outcome.athlete_id)
    mode = DeliveryMode.DRY_RUN if athlete.example else athlete.profile.intervals.delivery
    result = _NEXT[mode] if diff.writes else Result.DONE
    if result is Result.TO_APPROVE and _is_asked_elsewhere(context, diff):
        result = Result.ASKED_BEFORE
    lines = sized_lines(context, diff)
    _log.info("\n".join([f"Diff for {athlete.id}:", *lines]))
    weeks = [monday_of(change.date) for change in diff.changes if change.action.writes]
    if result is Result.TO_APPROVE and weeks and not outcome.week:
        outcome = outcome.but(week=max(weeks, key=weeks.count))  # the request links to it
    has_key = context.environment.intervals_key_for(athlete.id) is not None
    return _showing(outcome, diff=diff, example=athlete.example, has_key=has_key).but(
        result=result,
        summary=f"{outcome.summary}; {diff.summary}",
        warnings=(*outcome.warnings, *diff.warnings),
        diff_id=diff.id,
        goes_to=diff.goes_to,
        changes=tuple(lines) if result is Result.TO_APPROVE else (),
    )


def _is_asked_elsewhere(context: Context, diff: "Diff") -> bool:
    from engine.jobs.monitoring.runs import gate_id, is_asked_already

    run = get_current_context()["dag_run"]
    return is_asked_already(context, diff, gate_id(run.dag_id, run.run_id))


def _showing_week(context: Context, outcome: Outcome, monday: dt.date) -> Outcome:
    """Write the week's report. Only a one-off run also passes the week on."""
    from engine.jobs.week.plan import stored_week
    from engine.report.page import write_report

    try:
        report = write_report(context, outcome.athlete_id, monday)
    except (OSError, MicrocycleError) as error:
        report, warning = None, f"The report was not written: {error}"
        outcome = outcome.but(warnings=(*outcome.warnings, warning))
    return _showing(outcome, view=stored_week(context, outcome.athlete_id, monday), report=report)


def _showing(outcome: Outcome, **parts: object) -> Outcome:
    return outcome.but(shown=outcome.shown | to_jsonable_python(parts)) if is_one_off() else outcome
