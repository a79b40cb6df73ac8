"""From the activities that a reconcile read, to workouts and to the outcome of each plan."""

import datetime as dt
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.delivery.events import Delivery
from engine.intervals import wire
from engine.intervals.calendar import Calendar
from engine.intervals.figures import sport_named
from engine.intervals.lenient import Unreadable, unreadable_in
from engine.intervals.records import counts, plan_behind, recordings_of
from engine.jobs.calendar.details import read_bests, read_laps
from engine.jobs.calendar.reconciling import Reconciling
from engine.logbook.details import with_earlier_details
from engine.logbook.history import absent_from, activity_ids_of, updated_history
from engine.logbook.index import Index, around
from engine.logbook.matching import OwnSession, last_overdue_day, match_workouts, settled
from engine.logbook.recordings import merge_recordings
from engine.training.calendar import discipline_of
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Session, Status
from engine.training.workout import Workout


class Replies(NamedTuple):
    events: Sequence[wire.Event]
    activities: Sequence[wire.Activity]
    wellness: Sequence[wire.WellnessRow]


class Settlement(NamedTuple):
    before: list[Workout]
    after: list[Workout]
    outcomes: list[Session]
    believed: bool
    """Whether the list of activities was."""
    detailed: bool
    """Whether best efforts were read, too, for the rides that lacked them."""


def settle(run: Reconciling, calendar: Calendar, replies: Replies) -> Settlement:
    store, owner = run.context.store, run.profile.id
    # A week either side, for sessions that were done on another day than their plan's.
    span = run.first - WEEK, run.today + WEEK
    stored, plans = store.find(Workout, owner, *span), store.find(Session, owner, *span)
    deliveries = store.find(Delivery, owner, *span)
    strays = _strays(run, replies.activities)
    kept, doubted = _kept(run, stored, replies, strays)
    known_ids = activity_ids_of(kept.values())
    recordings = recordings_of(
        (one for one in replies.activities if run.reads(one.day) and one.id not in known_ids),
        replies.events,
        {delivery.event_id: delivery.id for delivery in deliveries if delivery.event_id},
    )
    claimed = {one.plan_id for one in kept.values()}
    free = [plan for plan in plans if plan.id not in claimed]
    read_again = [one for one in stored if one.id not in kept]
    recorded = with_earlier_details(merge_recordings(recordings), read_again)
    history = updated_history(read_again, recorded, free)
    own = _own_sessions(run, replies.events)
    history = match_workouts(free, history, _own_days(replies.events), run.today, own)
    history, detailed = read_bests(run, calendar, history)
    history = read_laps(run, calendar, history, free)
    workouts = [*kept.values(), *(one.workout for one in history)]
    run.replace(stored, workouts)
    unexplained = [stray for stray in strays if stray.id not in known_ids]
    outcomes = _judge(run, plans, deliveries, stored, workouts, unexplained, may_skip=not doubted)
    believed = not doubted or bool(replies.activities)
    answered = bool(replies.activities) or not activity_ids_of(stored)
    return Settlement(stored, workouts, outcomes, believed, detailed and answered)


def _strays(run: Reconciling, activities: Sequence[wire.Activity]) -> list[Unreadable]:
    """Those that cannot be read, and those dated far from the days that were asked for."""
    misdated = (one for one in activities if not run.first - WEEK <= one.day <= run.today + WEEK)
    strays = [*unreadable_in(activities), *(Unreadable(id=one.id) for one in misdated)]
    run.pass_over(strays, "activities")
    return strays


def _own_sessions(run: Reconciling, events: Iterable[wire.Event]) -> list[OwnSession]:
    """The athlete's own workouts on the calendar, and their weekly ones on days spent at home."""
    profile = run.profile
    planned = [
        OwnSession(e.day, discipline_of(sport_named(e.type), e.type), e.name, e.moving_time)
        for e in events
        if e.category == "WORKOUT" and e.moving_time and e.moving_time > 0 and not plan_behind(e)
    ]
    return planned + [
        OwnSession(day, one.sport, one.name, one.minutes * 60)
        for one in profile.weekly
        for day in days_between(run.first, run.today)
        if one.falls_on(day) and not any(trip.covers(day) for trip in profile.away)
    ]


def _own_days(events: Iterable[wire.Event]) -> set[dt.date]:
    work = (event for event in events if event.category.startswith(("WORKOUT", "RACE")))
    return {event.day for event in work if not plan_behind(event)}


def _kept(
    run: Reconciling, stored: Sequence[Workout], replies: Replies, strays: Sequence[Unreadable]
) -> tuple[dict[str, Workout], bool]:
    """The stored workouts that stay as they are, by id; and whether the reply is in doubt."""
    listed = {
        one.id for one in replies.activities if run.reads(one.day) and "type" not in one.unread
    }
    garbled = {*(one.id for one in replies.activities), *(stray.id for stray in strays)} - listed
    nameless = [stray for stray in strays if stray.id is None]

    def stays(workout: Workout) -> bool:
        gone = set(workout.activity_ids) - listed
        if not run.reads(workout.date) or gone & garbled:
            return True
        unjudged = workout.date < run.judged_from
        return bool(gone) and (unjudged or any(_near(one, workout.date) for one in nameless))

    kept = {one.id: one for one in stored if stays(one)}
    known = [one for one in stored if one.activity_ids and run.judged_from <= one.date <= run.today]
    missing = [one for one in absent_from(listed, known) if one.id not in kept]
    if not _is_reply_at_fault(run, missing, len(known), replies):
        return kept, False
    run.doubt(
        f"intervals.icu left out {len(missing)} of the {len(known)} workouts it listed before"
    )
    return kept | {one.id: one for one in missing}, True


def _is_reply_at_fault(
    run: Reconciling, missing: Sequence[Workout], known: int, replies: Replies
) -> bool:
    """People delete an activity or two, but not most of them at once."""
    if run.force:
        return False
    if len(missing) > max(1, known / 2):
        return True
    past = Index((row for row in replies.wellness if row.day < run.today), lambda row: [row.day])
    still_counted = (counts(past.under(*around(one.date)), one) for one in missing)
    return not replies.activities and any(still_counted)


def _near(stray: Unreadable, day: dt.date) -> bool:
    return stray.day is None or abs(stray.day - day) <= DAY


def _judge(
    run: Reconciling,
    plans: Iterable[Session],
    deliveries: Iterable[Delivery],
    before: Iterable[Workout],
    workouts: Sequence[Workout],
    strays: Sequence[Unreadable],
    *,
    may_skip: bool,
) -> list[Session]:
    """The plans whose outcome changes. One before the days judged changes only with its workout."""
    shown = {(delivery.id, delivery.date) for delivery in deliveries if delivery.delivered}
    touched = {one.plan_id for one in (*before, *workouts) if one.date >= run.first}
    grace_hours = run.context.settings.reconcile.grace_hours
    overdue_until = last_overdue_day(run.context.local_now(run.profile), grace_hours)
    bearing = Index(workouts, lambda workout: (workout.date, workout.plan_id))
    changed = []
    for plan in plans:
        if plan.date < run.judged_from and plan.id not in touched:
            continue
        after = settled(
            plan,
            bearing.under(plan.id, *around(plan.date)),
            delivered=(plan.id, plan.date) in shown,
            overdue=plan.date <= overdue_until and (may_skip or not plan.status.is_open),
            unseen=_why_unseen(run, plan, strays),
        )
        if after != plan:
            changed.append(after)
            run.expect[plan.id] = plan.status
    run.save += changed
    return changed


def _why_unseen(run: Reconciling, plan: Session, strays: Iterable[Unreadable]) -> str:
    """Why the session could have been done without our hearing of it, if it could."""
    if run.account.was_dormant_on(plan.date):
        return "The intervals.icu account was dormant, and took in no activities."
    if plan.status is not Status.SKIPPED and any(_near(stray, plan.date) for stray in strays):
        return "intervals.icu holds an activity that cannot be read."
    return ""
