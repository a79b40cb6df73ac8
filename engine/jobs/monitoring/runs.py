"""Records how each run ended and how each request for approval was answered."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from engine.app.context import Context
from engine.app.journal import Gate, GateState, LastRun, Standing
from engine.delivery.diff import Change, Diff, diff_lines
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.planning.week import Week
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Session
from engine.values import Record, digest

WEEKLY, NIGHTLY, RECONCILE, TELL = "weekly_plan", "nightly_refresh", "reconcile", "tell"
LISTEN, ON_DEMAND = "listen", "on_demand"
ORDERS = (ON_DEMAND, TELL)
"""Asked for once, by someone who is looking. No schedule repeats them."""

_ANSWERS_KEPT_FOR = 4 * WEEK


def record_run(
    context: Context, job: str, run_id: str, outcome: Outcome, form: Mapping[str, Any] | None = None
) -> None:
    """A success also clears the failures of jobs whose work it has done."""
    store, athlete_id = context.store, outcome.athlete_id
    today = context.today(context.profile(athlete_id))
    failed = outcome.result is Result.FAILED and not outcome.is_refusal
    order = {"day": str(today)} if job == ON_DEMAND else {}
    run = LastRun(
        id=job,
        date=today,
        at=context.now,
        run_id=run_id,
        said=outcome.line.removeprefix(f"{athlete_id}: "),
        failed=failed,
        is_final=outcome.result not in (Result.TO_UPLOAD, Result.TO_APPROVE),
        week=outcome.week,
        order={**order, **form} if form and failed and job in ORDERS else {},
        answer="\n".join(outcome.notes) if job == TELL else "",
    )
    sent = _writes(context, outcome) if outcome.result is Result.UPLOADED else ()
    mended = [old for old in store.find(LastRun, athlete_id) if _mends(run, old)]
    over = [
        gate
        for gate in store.find(Gate, athlete_id)
        if today - gate.date > _ANSWERS_KEPT_FOR
        or (
            (gate.job, gate.run_id) == (job, run_id)
            and (failed or outcome.result is Result.UPLOADED)
        )
        or (gate.state is GateState.WAITING and gate.writes and set(gate.writes) <= set(sent))
    ]
    _write(context, athlete_id, [run], [*mended, *over])


def record_idle_run(context: Context, job: str, run_id: str, outcome: Outcome) -> bool:
    """A poll that found nothing, after one that ended well today, leaves the standing as it is.

    False for any other run, which needs `record_run`.
    """
    athlete_id = outcome.athlete_id
    last = context.store.get(LastRun, athlete_id, job)
    is_idle = not (outcome.diff_id or outcome.notes or outcome.result is Result.FAILED)
    if not is_idle or last is None or last.failed or not last.is_final:
        return False
    if last.date != context.today(context.profile(athlete_id)):
        return False
    said = outcome.line.removeprefix(f"{athlete_id}: ")
    context.store.commit(athlete_id, save=[last.but(at=context.now, run_id=run_id, said=said)])
    return True


def open_gate(
    context: Context, job: str, run_id: str, map_index: int, outcome: Outcome, wait: dt.timedelta
) -> None:
    """Asking again replaces an earlier no."""
    store, athlete_id = context.store, outcome.athlete_id
    week = outcome.displaced_week
    gate = Gate(
        id=gate_id(job, run_id),
        date=context.today(context.profile(athlete_id)),
        job=job,
        run_id=run_id,
        map_index=map_index,
        until=context.now + wait,
        diff_id=outcome.diff_id,
        summary=outcome.summary,
        lines=outcome.changes,
        writes=_writes(context, outcome),
        week=outcome.week,
        ordered=outcome.ordered,
        displaced=tuple(map(Session.model_validate, outcome.displaced)),
        displaced_week=Week.model_validate(week) if week else None,
    )
    earlier = [
        old.but(writes=tuple(one for one in old.writes if one not in gate.writes))
        for old in store.find(Gate, athlete_id)
        if old.state_at(context.now) in (GateState.REJECTED, GateState.UNANSWERED)
    ]
    _write(context, athlete_id, [*earlier, gate], [])


def is_asked_already(context: Context, diff: Diff, own_gate_id: str) -> bool:
    """Whether another run's request for the same writes is waiting for its answer."""

    def writes(one: Diff) -> tuple[object, ...]:
        sessions = {write_of(change) for change in one.changes if change.action.writes}
        routines = [routine for routine in one.routines if routine.writes]
        return sessions, routines, one.notes, one.replies, one.thresholds

    waiting = (
        context.store.get(Diff, diff.athlete_id, gate.diff_id)
        for gate in context.store.find(Gate, diff.athlete_id)
        if gate.id != own_gate_id and gate.state_at(context.now) is GateState.WAITING
    )
    return any(asked and writes(asked) == writes(diff) for asked in waiting)


def answer_gate(
    context: Context, athlete_id: str, id_: str, state: GateState, answered_by: str = ""
) -> None:
    """The first answer stands. A no takes back a session that was added or dropped by hand."""
    from engine.jobs.week.dropping import undo_order

    gate = context.store.get(Gate, athlete_id, id_)
    if gate and gate.state is GateState.WAITING:
        gate = gate.but(state=state, answered_by=answered_by)
        _write(context, athlete_id, [gate], [])
    # If the athlete is busy this raises, and is done when the answer is next recorded.
    if gate and gate.ordered and gate.state is not GateState.APPROVED:
        undo_order(context, athlete_id, gate.ordered, gate.displaced, gate.displaced_week)
        _write(context, athlete_id, [gate.but(ordered="", displaced=(), displaced_week=None)], [])


def sized_lines(context: Context, diff: Diff) -> list[str]:
    """The diff as text, with each session's minutes and load, by which to judge it."""

    def sized(change: Change) -> Change:
        plan = context.store.get(Session, diff.athlete_id, change.session_id)
        if plan is None:
            return change
        load = f"{plan.tss} TSS" if plan.sport == "ride" else f"load about {plan.tss}"
        return change.but(name=f"{change.name} ({plan.minutes} min, {load})")

    return diff_lines(diff.but(changes=tuple(map(sized, diff.changes))))


def gate_id(job: str, run_id: str) -> str:
    return digest(job, run_id)


def write_of(change: Change) -> str:
    return digest(change.action, change.session_id, change.content)


def _writes(context: Context, outcome: Outcome) -> tuple[str, ...]:
    diff = context.store.get(Diff, outcome.athlete_id, outcome.diff_id)
    return tuple(write_of(c) for c in (diff.changes if diff else ()) if c.action.writes)


def _mends(run: LastRun, old: LastRun) -> bool:
    if run.failed or not old.failed:
        return False
    if old.id == WEEKLY and run.id == NIGHTLY:
        covered = monday_of(run.date + 6 * DAY)
        return (old.week or monday_of(old.date + WEEK)) <= covered
    return old.id == RECONCILE and run.id in (WEEKLY, NIGHTLY)


def _write(context: Context, athlete_id: str, save: list[Record], delete: list[Record]) -> None:
    """Without the lease, since failing to get it is among the things that must be recorded."""
    outdated = context.store.find(Standing, athlete_id)
    context.store.commit(athlete_id, save=save, delete=[*delete, *outdated])
