"""Brings the store into line with what the calendar holds."""

import datetime as dt
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from engine.app.context import Context
from engine.delivery.events import (
    Delivery,
    DeliveryState,
    adopted_week,
    external_id_for,
    plan_id_of,
)
from engine.delivery.following import DOUBT, Ledger
from engine.intervals.errors import UnreadableError
from engine.intervals.events import seen_events
from engine.intervals.lenient import unreadable_in
from engine.intervals.wire import Event
from engine.jobs.calendar.notes import follow_notes
from engine.planning.week import Week
from engine.training.dates import DAY, WEEK
from engine.training.session import Session, Status

_DAYS_BACK = 60
_DAYS_AHEAD = 366


class Followed(NamedTuple):
    cancelled: list[Session]
    """Those whose events were found deleted just now."""
    doubted: int
    """How many events are missing, and are not yet believed to be deleted."""


def calendar_window(today: dt.date) -> tuple[dt.date, dt.date]:
    """Days to read, wide enough that an event moved by hand is found, not taken for deleted."""
    return today - _DAYS_BACK * DAY, today + _DAYS_AHEAD * DAY


def follow_calendar(
    context: Context, athlete_id: str, events: Sequence[Event], first: dt.date, last: dt.date
) -> Followed:
    """Follow the athlete's moves, edits and deletions, and adopt events of ours that are unknown.

    `events` is the calendar's reply for those days. If it looks incomplete, one more request asks
    for one of the missing events by its id.
    """
    with editing_ledger(context, athlete_id, first, last, events) as ledger:
        were_open = [plan.id for plan in ledger.plans.values() if plan.status.is_open]
        follow(context, athlete_id, ledger, events, first, last)
        follow_notes(context, athlete_id, events, first, last)
    now = filter(None, map(ledger.plans.get, were_open))
    return Followed(
        cancelled=[plan for plan in now if plan.status is Status.CANCELLED],
        doubted=sum(d.missing_since is not None for d in ledger.deliveries.values()),
    )


def follow(
    context: Context,
    athlete_id: str,
    ledger: Ledger,
    events: Sequence[Event],
    first: dt.date,
    last: dt.date,
) -> None:
    """An empty reply is believed only if a missing event cannot be found by its id either.

    When most events are missing, they must also have stayed away for a while.
    """
    found = seen_events(events, ledger.deliveries)
    _mark_unreadable(ledger, events, found)
    ledger.see_all(found)
    for delivery in ledger.missing(found, first, last):
        if delivery.state is DeliveryState.REMOVING:
            ledger.lose(delivery)
    missing = ledger.missing(found, first, last)
    mass = ledger.is_mass_loss(missing, first, last)
    waited = all(d.missing_since and context.now - d.missing_since >= DOUBT for d in missing)
    if missing and (mass or not events or any(d.missing_since for d in missing)):
        believed = (waited or not mass) and _is_gone(context, athlete_id, ledger, missing[-1])
    else:
        believed = True
    for delivery in ledger.missing(found, first, last):
        if believed:
            ledger.lose(delivery)
        else:
            ledger.doubt([delivery], context.now)
    ledger.forget_weeks_that_others_left()
    ledger.drop_drafts_under_adopted_weeks()


def _mark_unreadable(ledger: Ledger, events: Sequence[Event], found: Collection[str]) -> None:
    for id_, delivery in ledger.deliveries.items():
        strays = unreadable_in(events) if delivery.on_calendar and id_ not in found else ()
        unreadable = any(stray.may_be(delivery.event_id, external_id_for(id_)) for stray in strays)
        if unreadable != delivery.unreadable:
            ledger.deliveries[id_] = delivery.but(unreadable=unreadable)


def _is_gone(context: Context, athlete_id: str, ledger: Ledger, delivery: Delivery) -> bool:
    """Ask for one event by its id. If it exists, the ledger follows it to wherever it is."""
    calendar = context.calendar(athlete_id)
    if calendar is None or delivery.event_id is None:
        return False
    try:
        event = calendar.event(delivery.event_id)
    except UnreadableError:
        return False
    found = seen_events([event] if event else [], ledger.deliveries)
    for sighting in found.values():
        ledger.see(sighting)
    return not found


def load_ledger(
    context: Context, athlete_id: str, first: dt.date, last: dt.date, plan_ids: Collection[str] = ()
) -> Ledger:
    """The records of those days and ids, with each plan's delivery and each delivery's plan."""
    store, profile = context.store, context.profile(athlete_id)
    first, last = first - WEEK, last + WEEK
    plans = {plan.id: plan for plan in store.find(Session, athlete_id, first, last)}
    deliveries = {d.id: d for d in store.find(Delivery, athlete_id, first)}
    # An event and its plan are far apart only after a long move, so these look-ups are rare.
    moved = {plan.id for plan in plans.values() if plan.hand_edited}
    for plan_id in sorted({*plan_ids, *moved} - deliveries.keys()):
        if delivery := store.get(Delivery, athlete_id, plan_id):
            deliveries[plan_id] = delivery
    standing = {d.id for d in deliveries.values() if d.on_calendar and d.date <= last}
    for plan_id in sorted({*plan_ids, *standing} - plans.keys()):
        if plan := store.get(Session, athlete_id, plan_id):
            plans[plan_id] = plan
    return Ledger(plans, deliveries, context.today(profile), profile.thresholds, athlete_id)


@contextmanager
def editing_ledger(
    context: Context, athlete_id: str, first: dt.date, last: dt.date, events: Sequence[Event] = ()
) -> Iterator[Ledger]:
    """A ledger whose changes are stored together at the end of the block."""
    plan_ids = {plan_id for event in events if (plan_id := plan_id_of(event.external_id))}
    with context.lease(athlete_id):
        ledger = load_ledger(context, athlete_id, first, last, plan_ids)
        plans, deliveries = dict(ledger.plans), dict(ledger.deliveries)
        yield ledger
        changed = [plan for plan in ledger.plans.values() if plan != plans.get(plan.id)]
        dropped = [plan for plan in plans.values() if plan.id not in ledger.plans]
        noted = [d for d in ledger.deliveries.values() if d != deliveries.get(d.id)]
        if changed or dropped or noted:
            expect = {
                p.id: plans[p.id].status if p.id in plans else None for p in changed + dropped
            }
            # A week that was kept as it stood is planned afresh once nothing adopted is left in it.
            freed = set(map(adopted_week, dropped)) - set(map(adopted_week, ledger.plans.values()))
            weeks = [context.store.get(Week, athlete_id, str(monday)) for monday in freed if monday]
            delete = [*dropped, *filter(None, weeks)]
            context.store.commit(athlete_id, save=[*changed, *noted], delete=delete, expect=expect)
