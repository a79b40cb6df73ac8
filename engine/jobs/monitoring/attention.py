"""Why a coach should look at an athlete today. It reads only the store."""

import datetime as dt
from collections.abc import Iterator

from engine.app.context import Context
from engine.athlete.profile import Athlete
from engine.athlete.vocabulary import DeliveryMode
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.calendar.conflicts import calendar_warnings
from engine.jobs.calendar.deliver import preview
from engine.logbook.dormancy import dormancy_warning
from engine.planning.week import Week
from engine.training.calendar import Account, CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY, WEEK, day_label, monday_of, sunday_of
from engine.training.session import Session, Status
from engine.values import Value

_STALE_AFTER = 2 * DAY
_LONGEST_ABSENCE = 26 * WEEK
_NOTABLE_MISSES = 2  # in a week; one missed session is ordinary life


class Concern(Value):
    what: str
    detail: str = ""
    urgent: bool = False
    """Training stops reaching the athlete until someone acts."""


def concerns(context: Context, athlete: Athlete) -> list[Concern]:
    """The urgent ones first."""
    today = context.today(context.profile(athlete.id))
    found = [
        *_about_the_plan(context, athlete, today),
        *(() if athlete.example else _about_the_calendar(context, athlete, today)),
        *_about_the_body(context, athlete.id, today),
        *(Concern(what=a.headline, detail=a.text) for a in threshold_advice(context, athlete.id)),
    ]
    return sorted(found, key=lambda concern: not concern.urgent)


def _about_the_plan(context: Context, athlete: Athlete, today: dt.date) -> Iterator[Concern]:
    if athlete.problem:
        detail = f"{athlete.problem}\nThe last good profile is in force."
        yield Concern(what="The profile cannot be read", detail=detail, urgent=True)
    if not context.store.find(Week, athlete.id, monday_of(today), today + WEEK):
        yield Concern(what="Nothing is planned", detail="Run weekly_plan.", urgent=True)


def _about_the_calendar(context: Context, athlete: Athlete, today: dt.date) -> Iterator[Concern]:
    diff = preview(context, athlete.id, today, sunday_of(today + WEEK))
    if diff.account_id is None:
        detail = "`microcycle doctor` says what is missing."
        yield Concern(what="Not connected to intervals.icu", detail=detail)
        return
    if account := context.store.get(Account, athlete.id, "account"):
        yield from _about_the_account(account, today)
    if writes := sum(change.action.writes for change in diff.changes):
        yield _waiting(writes, athlete)
    for warning in calendar_warnings(context, athlete.id):
        yield Concern(what="The calendar holds a conflict", detail=warning)
    for change in diff.changes:
        if change.warnings:
            what = f"{change.name} did not reach a device"
            yield Concern(what=what, detail=" ".join(change.warnings), urgent=True)


def _about_the_account(account: Account, today: dt.date) -> Iterator[Concern]:
    if warning := dormancy_warning(account, today):
        what = f"The intervals.icu account {'is' if account.is_dormant else 'will soon be'} dormant"
        yield Concern(what=what, detail=warning, urgent=account.is_dormant)
    if today - account.date > _STALE_AFTER and not account.is_dormant:
        what = f"Nothing read from intervals.icu since {day_label(account.date)}"
        yield Concern(what=what, detail="Look at the last reconcile run.", urgent=True)


def _waiting(writes: int, athlete: Athlete) -> Concern:
    changes = "1 change is" if writes == 1 else f"{writes} changes are"
    send = f"`microcycle deliver --athlete {athlete.id} --apply`"
    mode = athlete.profile.intervals.delivery
    detail = {
        DeliveryMode.DRY_RUN: f"Delivery is set to dry run. To upload, run {send}.",
        DeliveryMode.APPROVE: f"Approve under Required Actions in Airflow, or run {send}.",
        DeliveryMode.AUTO: "The next nightly refresh uploads what is missing.",
    }[mode]
    urgent = mode is DeliveryMode.APPROVE
    return Concern(what=f"{changes} not on the calendar yet", detail=detail, urgent=urgent)


def _about_the_body(context: Context, athlete_id: str, today: dt.date) -> Iterator[Concern]:
    store = context.store
    for entry in store.find(CalendarEntry, athlete_id, today - _LONGEST_ABSENCE, today):
        if entry.kind in (EntryKind.SICK, EntryKind.INJURED) and entry.covers(today):
            yield Concern(what=f"{entry.kind.capitalize()} until {day_label(entry.last_day)}")
    recent = store.find(Session, athlete_id, today - WEEK, today)
    skipped = [plan for plan in recent if plan.status is Status.SKIPPED]
    if len(skipped) >= _NOTABLE_MISSES:
        names = ", ".join(f"{plan.name} ({plan.date:%a})" for plan in skipped)
        yield Concern(what=f"Skipped {len(skipped)} sessions in the last week", detail=names)
    rows = store.find(Wellness, athlete_id, today - _STALE_AFTER, today)
    forms = [row.ctl - row.atl for row in rows if row.ctl is not None and row.atl is not None]
    floor = context.settings.planner.form_floor
    if forms and forms[-1] < floor:
        detail = f"intervals.icu puts form at {forms[-1]:.0f}, below the floor of {floor:g}."
        yield Concern(what="Very fatigued", detail=detail)
