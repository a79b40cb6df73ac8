"""Reads what really happened from intervals.icu, and makes the store agree. It only reads there."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.athlete.profile import Profile
from engine.delivery.events import Delivery
from engine.intervals import records as service_records
from engine.intervals import wire
from engine.intervals.calendar import Calendar
from engine.intervals.entries import entry_of
from engine.jobs.calendar.follow import calendar_window, follow_calendar
from engine.jobs.calendar.links import link_calendar
from engine.logbook.history import absent_from, is_logged, updated_history
from engine.logbook.matching import last_overdue_day, match_workouts, settled
from engine.logbook.recordings import merge_recordings
from engine.training.calendar import Account, CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout
from engine.values import Record, Value

LATE_UPLOADS = 3 * WEEK
"""How far before the last reconcile activities are read again."""
EMPTY_CALENDAR_DOUBTED_FOR = 3 * DAY
_CTL_OF_A_FEW_RIDES = 10
_LONGEST_BREAK = 60 * DAY  # the service finds an event only by the day it starts


class Settled(Value):
    """A plan whose outcome changed."""

    session_id: str
    date: dt.date
    sport: Sport
    name: str
    status: Status
    note: str = ""


class Reconciled(Value):
    connected: bool = True
    """False without a key, and for the example athlete. Nothing was read."""
    since: dt.date | None = None
    outcomes: tuple[Settled, ...] = ()
    unplanned: tuple[Workout, ...] = ()
    """New workouts that carried out no plan."""
    workouts_added: int = 0
    workouts_removed: int = 0
    records_written: int = 0
    warnings: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        if not self.connected:
            return "not connected to intervals.icu, so nothing was read"
        counts = Counter(
            "open again" if one.status.is_open else one.status.value for one in self.outcomes
        )
        counts.update({"unplanned": len(self.unplanned), "removed": self.workouts_removed})
        found = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        return found or "no new workouts or outcomes"


@dataclass
class _Reconciling:
    """One reconcile: the days it reads, and what it will write in a single commit."""

    context: Context
    profile: Profile
    first: dt.date
    today: dt.date
    force: bool
    save: list[Record] = field(default_factory=list)
    delete: list[Record] = field(default_factory=list)
    expect: dict[str, Status | None] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    cancelled: list[Session] = field(default_factory=list)

    def reads(self, day: dt.date) -> bool:
        return self.first <= day <= self.today

    def replace(self, stored: Iterable[Record], wanted: Iterable[Record]) -> None:
        """Write only the difference."""
        before = {record.id: record for record in stored}
        self.save += [record for record in wanted if before.pop(record.id, None) != record]
        self.delete += before.values()

    def doubt(self, cause: str) -> None:
        self.warnings.append(
            f"{cause}, so nothing was erased. If that is right, run `microcycle reconcile --force`."
        )


def reconcile_athlete(
    context: Context, athlete_id: str, *, since: dt.date | None = None, force: bool = False
) -> Reconciled:
    """Pull the account, calendar, activities and wellness, and settle plans against them.

    `since` reads further back than usual. `force` believes a reply that leaves a lot out.
    """
    calendar = context.calendar(athlete_id)
    if calendar is None:
        return Reconciled(connected=False)
    with context.lease(athlete_id):
        account = _pull_account(context, athlete_id, calendar)
        profile = context.profile(athlete_id)
        today = context.today(profile)
        first = min(min(account.date, today) - LATE_UPLOADS, since or today)
        run = _Reconciling(context, profile, first, today, force)
        events, empty_since = _pull_calendar(run, calendar, account)
        activities = calendar.activities(first, today)
        wellness = calendar.wellness(first, today)
        _keep_wellness(run, wellness)
        report, believed = _settle(run, activities, events, wellness)
        reached = today if believed else account.date
        run.replace([account], [account.but(date=reached, calendar_empty_since=empty_since)])
        if run.save or run.delete:
            context.store.commit(athlete_id, save=run.save, delete=run.delete, expect=run.expect)
    written = len(run.save) + len(run.delete)
    return report.but(since=first, records_written=written, warnings=tuple(run.warnings))


def _pull_account(context: Context, athlete_id: str, calendar: Calendar) -> Account:
    """Saved at once, because the athlete's time zone decides which day it is."""
    reply = calendar.account()
    link_calendar(context, athlete_id, calendar, reply)
    stored = context.store.get(Account, athlete_id, "account")
    backfill_from = context.now.date() - context.settings.reconcile.backfill_days * DAY
    known = stored or Account(date=backfill_from + LATE_UPLOADS)
    cycling = context.athlete(athlete_id).profile.cycling
    thresholds = service_records.thresholds_of(reply, indoor=bool(cycling and cycling.indoor))
    account = known.but(
        timezone=service_records.timezone_of(reply) or known.timezone,
        thresholds=thresholds.filled_from(known.thresholds),
    )
    if account != stored:
        context.store.commit(athlete_id, save=[account])
    return account


def _pull_calendar(
    run: _Reconciling, calendar: Calendar, account: Account
) -> tuple[list[wire.Event], dt.date | None]:
    """The events, and the day since which the calendar has been suspiciously empty."""
    first, last = calendar_window(run.today)
    first = min(first, run.first - _LONGEST_BREAK)
    events = calendar.events(first, last)
    run.cancelled, missing = follow_calendar(run.context, run.profile.id, events, first, last)
    if missing:
        run.warnings.append(
            f"intervals.icu left out {missing} of Microcycle's events. They are not sent again, "
            "and count as deleted by you only if they stay away."
        )
    stored = run.context.store.find(CalendarEntry, run.profile.id, first, last)
    much_to_lose = len(stored) > 1 or any(entry.kind is EntryKind.RACE for entry in stored)
    empty_since = account.calendar_empty_since or run.today
    doubted = much_to_lose and run.today - empty_since < EMPTY_CALENDAR_DOUBTED_FOR
    if doubted and not events and not run.force:
        run.doubt("intervals.icu listed an empty calendar where races or other entries were known")
        return events, empty_since
    foreign = (event for event in events if not service_records.plan_behind(event))
    entries = (entry_of(event, run.profile.thresholds) for event in foreign)
    run.replace(stored, filter(None, entries))
    return events, None


def _keep_wellness(run: _Reconciling, rows: Iterable[wire.WellnessRow]) -> None:
    """A row that is missing, or has lost its fitness, erases nothing."""
    stored = {row.id: row for row in run.context.store.find(Wellness, run.profile.id, run.first)}
    for row in rows:
        day = service_records.wellness_of(row, run.today)
        before = stored.get(day.id) or Wellness(id=day.id, date=day.date)
        zeroed = day.ctl == 0 and (before.ctl or 0) > _CTL_OF_A_FEW_RIDES and not run.force
        if day.ctl is None or day.atl is None or zeroed:
            day = day.but(ctl=before.ctl, atl=before.atl)
        if day != before and run.reads(day.date):
            run.save.append(day)


def _settle(
    run: _Reconciling,
    activities: Sequence[wire.Activity],
    events: Sequence[wire.Event],
    wellness: Sequence[wire.WellnessRow],
) -> tuple[Reconciled, bool]:
    """Update workouts and outcomes. Also says whether the list of activities was believed."""
    store, owner = run.context.store, run.profile.id
    # A week either side, for sessions that were done on another day than their plan's.
    span = run.first - WEEK, run.today + WEEK
    stored, plans = store.find(Workout, owner, *span), store.find(Session, owner, *span)
    deliveries = store.find(Delivery, owner, *span)
    missing = _wrongly_missing(run, stored, activities, wellness)
    kept = {one.id: one for one in stored if one in missing or not run.reads(one.date)}
    known_ids = _activity_ids(kept.values())
    recordings = service_records.recordings_of(
        (one for one in activities if run.reads(one.day) and one.id not in known_ids),
        events,
        {delivery.event_id: delivery.id for delivery in deliveries if delivery.event_id},
    )
    own_days = {
        event.day
        for event in events
        if event.category.startswith(("WORKOUT", "RACE")) and not service_records.plan_behind(event)
    }
    claimed = {one.plan_id for one in kept.values()}
    free = [plan for plan in plans if plan.id not in claimed]
    read_again = [one for one in stored if one.id not in kept]
    history = updated_history(read_again, merge_recordings(recordings), free)
    workouts = [*kept.values(), *match_workouts(free, history, own_days, run.today)]
    run.replace(stored, workouts)
    outcomes = _judge(run, plans, deliveries, stored, workouts, may_skip=not missing)
    changed = {plan.id: plan for plan in (*run.cancelled, *outcomes)}
    return _report(stored, workouts, changed.values()), not missing or bool(activities)


def _activity_ids(workouts: Iterable[Workout]) -> set[str]:
    return {id_ for workout in workouts for id_ in workout.activity_ids}


def _wrongly_missing(
    run: _Reconciling,
    stored: Sequence[Workout],
    activities: Sequence[wire.Activity],
    wellness: Sequence[wire.WellnessRow],
) -> list[Workout]:
    """People delete an activity or two. When most are gone at once, the reply is at fault."""
    known = [one for one in stored if one.activity_ids and run.reads(one.date)]
    missing = absent_from({activity.id for activity in activities}, known)
    most_are_gone = len(missing) > max(1, len(known) / 2)
    past = [row for row in wellness if row.day < run.today]
    still_counted = not activities and any(service_records.counts(past, one) for one in missing)
    if run.force or not (most_are_gone or still_counted):
        return []
    run.doubt(
        f"intervals.icu left out {len(missing)} of the {len(known)} workouts it listed before"
    )
    return missing


def _judge(
    run: _Reconciling,
    plans: Iterable[Session],
    deliveries: Iterable[Delivery],
    before: Iterable[Workout],
    workouts: Sequence[Workout],
    *,
    may_skip: bool,
) -> list[Session]:
    """The plans whose outcome changes. One before the days read changes only with its workout."""
    shown = {(delivery.id, delivery.date) for delivery in deliveries if delivery.delivered}
    touched = {one.plan_id for one in (*before, *workouts) if one.date >= run.first}
    grace_hours = run.context.settings.reconcile.grace_hours
    overdue_until = last_overdue_day(run.context.local_now(run.profile), grace_hours)
    changed = []
    for plan in plans:
        if plan.date < run.first and plan.id not in touched:
            continue
        overdue = plan.date <= overdue_until and (may_skip or not plan.status.is_open)
        after = settled(plan, workouts, delivered=(plan.id, plan.date) in shown, overdue=overdue)
        if after != plan:
            changed.append(after)
            run.expect[plan.id] = plan.status
    run.save += changed
    return changed


def _report(
    before: Sequence[Workout], after: Sequence[Workout], changed: Iterable[Session]
) -> Reconciled:
    added = [one for one in absent_from(_activity_ids(before), after) if not is_logged(one)]
    removed = [one for one in absent_from(_activity_ids(after), before) if not is_logged(one)]
    return Reconciled(
        outcomes=tuple(
            Settled(
                session_id=plan.id,
                date=plan.date,
                sport=plan.sport,
                name=plan.name,
                status=plan.status,
                note=plan.outcome_note,
            )
            for plan in changed
        ),
        unplanned=tuple(workout for workout in added if workout.plan_id is None),
        workouts_added=len(added),
        workouts_removed=len(removed),
    )
