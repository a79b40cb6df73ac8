"""Reads what really happened from intervals.icu, and makes the store agree. It only reads there."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.app.collector import collector_paused
from engine.app.context import Context
from engine.delivery.thresholds import with_moves
from engine.intervals import wire
from engine.intervals.account import current_w_prime, with_settings, with_status
from engine.intervals.calendar import Calendar
from engine.intervals.lenient import unreadable_in
from engine.intervals.records import wellness_of
from engine.jobs.athletes.method import copy_library
from engine.jobs.calendar.entries import entries_in, is_suspiciously_empty
from engine.jobs.calendar.follow import calendar_window, follow_calendar
from engine.jobs.calendar.links import link_calendar
from engine.jobs.calendar.reconciling import Reconciling
from engine.jobs.calendar.settle import Replies, Settlement, settle
from engine.logbook.dormancy import dormancy_warning
from engine.logbook.history import absent_from, activity_ids_of, is_logged
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout
from engine.values import Value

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
    from_hevy: str = ""
    """What was found there, if it was read."""

    @property
    def summary(self) -> str:
        if not self.connected:
            return self.from_hevy or "not connected to intervals.icu, so nothing was read"
        counts = Counter(
            "open again" if one.status.is_open else one.status.value for one in self.outcomes
        )
        counts.update({"unplanned": len(self.unplanned), "removed": self.workouts_removed})
        found = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
        return "; ".join(filter(None, [found or "no new workouts or outcomes", self.from_hevy]))


@collector_paused()
def reconcile_athlete(
    context: Context, athlete_id: str, *, since: dt.date | None = None, force: bool = False
) -> Reconciled:
    """Pull the account, calendar, activities and wellness, and settle plans against them.

    `since` reads further back than usual. `force` believes a reply that leaves a lot out.
    """
    if not context.uses_hevy(athlete_id):
        return _reconcile_calendar(context, athlete_id, since, force)
    from engine.jobs.hevy.workouts import pull_workouts

    with context.lease(athlete_id):
        result = _reconcile_calendar(context, athlete_id, since, force)
        pulled = pull_workouts(context, athlete_id)  # second, as it needs the account's time zone
    outcomes = {one.session_id: one for one in (*result.outcomes, *map(_settled, pulled.sessions))}
    return result.but(
        outcomes=tuple(outcomes.values()),
        warnings=(*result.warnings, *pulled.warnings),
        from_hevy=pulled.summary,
    )


def _reconcile_calendar(
    context: Context, athlete_id: str, since: dt.date | None, force: bool
) -> Reconciled:
    calendar = context.calendar(athlete_id)
    if calendar is None:
        return Reconciled(connected=False)
    with context.lease(athlete_id):
        reply = calendar.account()
        link_calendar(context, athlete_id, calendar, reply)
        run = _begin(context, athlete_id, keep_account(context, athlete_id, reply), since, force)
        events, cancelled = _pull_calendar(run, calendar)
        empty_since = _keep_entries(run, events)
        run.warnings += copy_library(context, run.profile)
        activities = calendar.activities(run.first, run.today)
        wellness = calendar.wellness(run.first, run.today)
        days = _keep_wellness(run, wellness)
        settlement = settle(run, calendar, Replies(events, activities, wellness))
        w_prime = current_w_prime(reply, days, run.profile, run.today)
        account = _advanced(run, settlement).but(
            calendar_empty_since=empty_since, thresholds=run.account.thresholds.but(w_prime=w_prime)
        )
        run.replace([run.account], [account])
        if run.save or run.delete:
            context.store.commit(athlete_id, save=run.save, delete=run.delete, expect=run.expect)
    changed = {plan.id: plan for plan in (*cancelled, *settlement.outcomes)}
    return _report(settlement.before, settlement.after, changed.values()).but(
        since=run.first,
        records_written=len(run.save) + len(run.delete),
        warnings=tuple(run.warnings),
    )


def account_as_replied(context: Context, athlete_id: str, reply: wire.AthleteRecord) -> Account:
    """The stored account, brought up to date with the service's record. Nothing is saved."""
    stored = context.store.get(Account, athlete_id, "account")
    known = stored or Account(date=_backfill_from(context) + LATE_UPLOADS)
    profile = context.profile(athlete_id)
    account = with_settings(known, reply, indoor=bool(profile.cycling and profile.cycling.indoor))
    today = context.today(profile)
    account = with_moves(known, account, today)
    grace = math.ceil(context.settings.reconcile.grace_hours / 24) * DAY
    return with_status(account, reply, today, unsettled_from=min(known.date, today) - grace)


def _backfill_from(context: Context) -> dt.date:
    return context.now.date() - context.settings.reconcile.backfill_days * DAY


def keep_account(context: Context, athlete_id: str, reply: wire.AthleteRecord) -> Account:
    """Saved at once, because the athlete's time zone decides which day it is."""
    account = account_as_replied(context, athlete_id, reply)
    if account != context.store.get(Account, athlete_id, "account"):
        context.store.commit(athlete_id, save=[account])
    return account


def _begin(
    context: Context, athlete_id: str, account: Account, since: dt.date | None, force: bool
) -> Reconciling:
    """Days whose power and ratings were never read are read too, as far back as a backfill goes."""
    profile = context.profile(athlete_id)
    today = context.today(profile)
    judged_from = min(min(account.date, today) - LATE_UPLOADS, since or today)
    undetailed = account.detailed_on - LATE_UPLOADS if account.detailed_on else dt.date.min
    first = min(judged_from, max(undetailed, _backfill_from(context)))
    run = Reconciling(context, profile, account, first, judged_from, today, force)
    run.warnings += filter(None, [dormancy_warning(account, today)])
    return run


def _advanced(run: Reconciling, settlement: Settlement) -> Account:
    """Days count as read only once the service could tell what was done on them."""
    account = run.account
    if settlement.detailed:
        account = account.but(detailed_on=run.today)
    return (
        account.but(date=run.today) if settlement.believed and not account.is_dormant else account
    )


def _entry_days(run: Reconciling) -> tuple[dt.date, dt.date]:
    first, last = calendar_window(run.today)
    return min(first, run.judged_from - _LONGEST_BREAK), last


def _pull_calendar(run: Reconciling, calendar: Calendar) -> tuple[list[wire.Event], list[Session]]:
    """The events, and the plans whose events were found deleted."""
    first, last = _entry_days(run)
    events = calendar.events(min(first, run.first), last)
    run.pass_over(unreadable_in(events), "calendar's events")
    followed = follow_calendar(run.context, run.profile.id, events, first, last)
    if followed.doubted:
        run.warnings.append(
            f"intervals.icu left out {followed.doubted} of Microcycle's events. They are not sent "
            "again, and count as deleted by you only if they stay away."
        )
    return events, followed.cancelled


def _keep_entries(run: Reconciling, events: Sequence[wire.Event]) -> dt.date | None:
    """Gives the day since which the calendar has been suspiciously empty."""
    first, last = _entry_days(run)
    stored = run.context.store.find(CalendarEntry, run.profile.id, first, last)
    empty_since = run.account.calendar_empty_since or run.today
    doubted = not run.force and run.today - empty_since < EMPTY_CALENDAR_DOUBTED_FOR
    if doubted and is_suspiciously_empty(events, stored):
        run.doubt("intervals.icu listed an empty calendar where races or other entries were known")
        return empty_since
    entries = entries_in(events, stored, run.profile.thresholds)
    run.replace(stored, (entry for entry in entries if entry.date >= first))
    return None


def _keep_wellness(run: Reconciling, rows: Sequence[wire.WellnessRow]) -> list[Wellness]:
    """Gives the rows as they now stand. One that is missing, or lost a model, erases nothing."""
    run.pass_over(unreadable_in(rows), "days of wellness")
    days = {row.id: row for row in run.context.store.find(Wellness, run.profile.id, run.first)}
    for row in rows:
        day = wellness_of(row, run.today)
        before = days.get(day.id) or Wellness(id=day.id, date=day.date)
        zeroed = day.ctl == 0 and (before.ctl or 0) > _CTL_OF_A_FEW_RIDES and not run.force
        if day.ctl is None or day.atl is None or zeroed:
            day = day.but(ctl=before.ctl, atl=before.atl)
        if day.eftp is None:
            day = day.but(eftp=before.eftp, w_prime_j=before.w_prime_j)
        if day != before and run.reads(day.date):
            run.save.append(day)
            days[day.id] = day
    return list(days.values())


def _settled(plan: Session) -> Settled:
    return Settled(
        session_id=plan.id,
        date=plan.date,
        sport=plan.sport,
        name=plan.name,
        status=plan.status,
        note=plan.outcome_note,
    )


def _report(
    before: Sequence[Workout], after: Sequence[Workout], changed: Iterable[Session]
) -> Reconciled:
    added = [one for one in absent_from(activity_ids_of(before), after) if not is_logged(one)]
    removed = [one for one in absent_from(activity_ids_of(after), before) if not is_logged(one)]
    return Reconciled(
        outcomes=tuple(map(_settled, changed)),
        unplanned=tuple(workout for workout in added if workout.plan_id is None),
        workouts_added=len(added),
        workouts_removed=len(removed),
    )
