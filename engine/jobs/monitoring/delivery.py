"""Concerns about runs and uploads, from what is on record. Each says what clears it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence

from engine.app.context import Context
from engine.app.journal import Concern, Gate, GateState, LastRun, Remedy, Topic
from engine.athlete.profile import Athlete
from engine.athlete.vocabulary import DeliveryMode
from engine.delivery.diff import Change
from engine.jobs.monitoring.runs import NIGHTLY, RECONCILE, WEEKLY, write_of
from engine.training.dates import DAY, WEEK, day_label, monday_of

_ORDERS = ("on_demand", "tell")
"""Asked for once, by someone who is looking. No schedule repeats them."""


def failed_runs(context: Context, athlete_id: str, today: dt.date) -> Iterator[Concern]:
    for run in context.store.find(LastRun, athlete_id):
        if not run.failed:
            continue
        what = f"{run.id} failed on {day_label(run.date)}"
        if run.id not in _ORDERS:
            week = (run.week or monday_of(run.date + WEEK)) if run.id == WEEKLY else None
            week = week and max(week, monday_of(today))
            goes_on = run.id == "listen"  # a second run would queue behind the one that is polling
            again = "the next poll clears this" if goes_on else f"run {run.id} again"
            yield Concern(
                what=what,
                detail=f"{run.said}\nOnce that is fixed, {again}.",
                urgent=True,
                topic=Topic.FAILED,
                remedy=None if goes_on else Remedy(label="Run again", job=run.id, week=week),
            )
        elif today - run.date <= DAY:
            yield Concern(what=what, detail=run.said, topic=Topic.FAILED)


def uploads(context: Context, athlete: Athlete, changes: Sequence[Change]) -> Iterator[Concern]:
    """Each request that waits; then, week by week, why the other changes have not been sent."""
    unsent = {write_of(change): change for change in changes if change.action.writes}
    refusals: dict[str, Gate] = {}
    for gate in context.store.find(Gate, athlete.id):
        state = gate.state_at(context.now)
        if state in (GateState.REJECTED, GateState.UNANSWERED):
            refusals |= dict.fromkeys(gate.writes, gate)
        else:
            yield _open(context, athlete, gate)
            unsent = {key: change for key, change in unsent.items() if key not in gate.writes}
    weeks: dict[dt.date, list[Gate | None]] = defaultdict(list)
    for key, change in unsent.items():
        weeks[monday_of(change.date)].append(refusals.get(key))
    for monday, gates in weeks.items():
        yield _unsent(athlete, monday, len(gates), next(filter(None, gates), None))


def nothing_read(since: dt.date) -> Concern:
    return Concern(
        what=f"Nothing read from intervals.icu since {day_label(since)}",
        detail=f"Run {RECONCILE}, and see that Airflow is running and no DAG is paused.",
        urgent=True,
        topic=Topic.STUCK,
        remedy=Remedy(label="Read now", job=RECONCILE),
    )


def _open(context: Context, athlete: Athlete, gate: Gate) -> Concern:
    if gate.state is GateState.APPROVED:
        return Concern(what="Approved, and being uploaded", detail=gate.summary, week=gate.week)
    until = gate.until.astimezone(context.local_now(context.profile(athlete.id)).tzinfo)
    return Concern(
        what="Waiting for approval",
        detail=f"{gate.summary[:1].upper()}{gate.summary[1:]}. "
        f"Nothing is uploaded without an answer by {day_label(until.date())}, {until:%H:%M}.",
        urgent=True,
        topic=Topic.APPROVAL,
        week=gate.week,
        gate_id=gate.id,
    )


def _unsent(athlete: Athlete, monday: dt.date, count: int, refusal: Gate | None) -> Concern:
    changes = "1 change is" if count == 1 else f"{count} changes are"
    send = f"`microcycle deliver --athlete {athlete.id} --week {monday} --apply`"
    again = f"run {WEEKLY} with Week set to {monday}"
    mode, what = athlete.profile.intervals.delivery, f"{changes} not on the calendar yet"
    why, label = {
        DeliveryMode.DRY_RUN: (f"Delivery is set to dry run. To upload, run {send}.", ""),
        DeliveryMode.APPROVE: (f"No request is waiting. To ask, {again}.", "Ask for approval"),
        DeliveryMode.AUTO: (f"{NIGHTLY} uploads the next seven days; or {again}.", "Upload now"),
    }[mode]
    if refusal and refusal.state is GateState.REJECTED:
        what = f"Rejected by {refusal.answered_by}: {changes} not on the calendar"
    elif refusal:
        what = f"No answer in time: {changes} not on the calendar"
    return Concern(
        what=what,
        detail=f"In the week of {day_label(monday)}. {why}",
        urgent=mode is DeliveryMode.APPROVE,
        topic=Topic.STUCK if mode is DeliveryMode.APPROVE else Topic.OTHER,
        remedy=Remedy(label=label, job=WEEKLY, week=monday) if label else None,
        week=monday,
    )
