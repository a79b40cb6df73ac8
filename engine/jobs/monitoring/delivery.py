"""Concerns about runs and uploads, from what is on record. Each says what clears it."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from engine.app.journal import Concern, Gate, GateState, LastRun, Remedy, Standing, Topic
from engine.athlete.profile import Athlete
from engine.athlete.vocabulary import DeliveryMode
from engine.jobs.monitoring.runs import LISTEN, NIGHTLY, ORDERS, RECONCILE, TELL, WEEKLY
from engine.training.dates import DAY, WEEK, day_label, monday_of, sunday_of

_REFUSALS = (GateState.REJECTED, GateState.UNANSWERED)


def failed_runs(failures: Sequence[LastRun], today: dt.date) -> Iterator[Concern]:
    causes = {run.said for run in failures if run.id not in (LISTEN, *ORDERS)}
    for run in failures:
        if run.id == LISTEN and run.said in causes:
            continue
        if run.id not in ORDERS or today - run.date <= DAY:
            advice, remedy = _after_a_failure(run, today)
            words = run.order.get("text") or run.order.get("request")
            asked = f"“{words}”: " if words else ""
            yield Concern(
                what=f"{run.id} failed on {day_label(run.date)}",
                detail=f"{asked}{run.said}\nOnce that is fixed, {advice}.",
                urgent=run.id not in ORDERS,
                topic=Topic.FAILED,
                remedy=remedy,
            )


def _after_a_failure(run: LastRun, today: dt.date) -> tuple[str, Remedy | None]:
    """Only what repeats the very run is called running it again."""
    advice, again = f"run {run.id} again", Remedy(label="Run again", job=run.id)
    if run.id == LISTEN:  # a second run would queue behind the one that is polling
        return "the next poll clears this", None
    if run.id == WEEKLY:
        week, this_week = run.week or monday_of(run.date + WEEK), monday_of(today)
        if week < this_week:
            return "plan this week, as that one is over", again.but(label="Plan it", week=this_week)
        return f"{advice} with Week set to {week}", again.but(week=week)
    if run.id not in ORDERS:
        return advice, again
    if not run.order or (run.id == TELL and run.date != today):  # its "today" is another day now
        return "ask anew", None
    return advice, again.but(week=run.week, repeats=run.run_id)


def open_gates(gates: Iterable[Gate], now: dt.datetime) -> Iterator[Concern]:
    """`now` is in the athlete's time zone."""
    return (_open(gate, now) for gate in gates if gate.state_at(now) not in _REFUSALS)


def unsent_weeks(standing: Standing, athlete: Athlete, now: dt.datetime) -> Iterator[Concern]:
    """For this week and the next, why the changes that no request covers have not been sent."""
    today, last = now.date(), sunday_of(now.date() + WEEK)
    unsent = {key: day for key, day in standing.unsent.items() if today <= day <= last}
    refusals: dict[str, Gate] = {}
    for gate in standing.gates:
        if gate.state_at(now) in _REFUSALS:
            refusals |= dict.fromkeys(gate.writes, gate)
        else:
            unsent = {key: day for key, day in unsent.items() if key not in gate.writes}
    weeks: dict[dt.date, list[Gate | None]] = defaultdict(list)
    for key, day in unsent.items():
        weeks[monday_of(day)].append(refusals.get(key))
    for monday, gates in sorted(weeks.items()):
        yield _unsent(athlete, monday, len(gates), next(filter(None, gates), None))


def nothing_read(since: dt.date) -> Concern:
    return Concern(
        what=f"Nothing read from intervals.icu since {day_label(since)}",
        detail=f"Run {RECONCILE}, and see that Airflow is running and no DAG is paused.",
        urgent=True,
        topic=Topic.STUCK,
        remedy=Remedy(label="Read now", job=RECONCILE),
    )


def _open(gate: Gate, now: dt.datetime) -> Concern:
    if gate.state is GateState.APPROVED:
        return Concern(what="Approved, and being uploaded", detail=gate.summary, week=gate.week)
    until = gate.until.astimezone(now.tzinfo)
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
