"""Why a coach should look at an athlete today. It reads only the store."""

import datetime as dt
from collections.abc import Iterator

from engine.app.context import Context
from engine.app.journal import Concern, Remedy, Topic
from engine.athlete.profile import Athlete
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.calendar.conflicts import calendar_warnings
from engine.jobs.calendar.deliver import preview
from engine.jobs.monitoring.delivery import failed_runs, nothing_read, uploads
from engine.jobs.monitoring.outlook import event_concerns
from engine.jobs.monitoring.runs import WEEKLY
from engine.logbook.dormancy import dormancy_warning
from engine.planning.messages import Channel, Message
from engine.planning.week import Week
from engine.training.calendar import Account, CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY, WEEK, day_label, monday_of, sunday_of
from engine.training.session import Session, Status

_STALE_AFTER = 2 * DAY
_LONGEST_ABSENCE = 26 * WEEK
_NEWS_FOR = 2 * DAY
_NOTABLE_MISSES = 2  # in a week; one missed session is ordinary life


def concerns(context: Context, athlete: Athlete) -> list[Concern]:
    """The urgent ones first."""
    today = context.today(context.profile(athlete.id))
    found = [
        *failed_runs(context, athlete.id, today),
        *_about_the_plan(context, athlete, today),
        *(() if athlete.example else _about_the_calendar(context, athlete, today)),
        *_about_the_body(context, athlete.id, today),
        *_messages(context, athlete.id, today),
        *event_concerns(context, athlete, today),
        *(
            Concern(what=advice.headline, detail=advice.text, topic=Topic.THRESHOLD)
            for advice in threshold_advice(context, athlete.id)
        ),
    ]
    return sorted(found, key=lambda concern: not concern.urgent)


def _about_the_plan(context: Context, athlete: Athlete, today: dt.date) -> Iterator[Concern]:
    if athlete.problem:
        detail = f"{athlete.problem}\nThe last good profile is in force."
        yield Concern(
            what="The profile cannot be read", detail=detail, urgent=True, topic=Topic.STUCK
        )
    # On Sunday, the coming week will do.
    monday = monday_of(today + DAY)
    if not context.store.find(Week, athlete.id, monday_of(today), monday):
        ahead = context.store.find(Week, athlete.id, monday, today + WEEK)
        yield Concern(
            what="This week is not planned" if ahead else "Nothing is planned",
            detail=f"Run {WEEKLY} with Week set to {monday}, "
            f"or `microcycle plan --athlete {athlete.id} --week {monday}`.",
            urgent=True,
            topic=Topic.STUCK,
            remedy=Remedy(label="Plan it", job=WEEKLY, week=monday),
            week=monday,
        )


def _about_the_calendar(context: Context, athlete: Athlete, today: dt.date) -> Iterator[Concern]:
    diff = preview(context, athlete.id, today, sunday_of(today + WEEK))
    if diff.account_id is None:
        detail = "`microcycle doctor` says what is missing."
        yield Concern(what="Not connected to intervals.icu", detail=detail)
        return
    if account := context.store.get(Account, athlete.id, "account"):
        yield from _about_the_account(account, today)
    yield from uploads(context, athlete, diff.changes)
    for warning in calendar_warnings(context, athlete.id):
        yield Concern(what="The calendar holds a conflict", detail=warning)
    for change in diff.changes:
        if change.warnings:
            what = f"{change.name} did not reach a device"
            yield Concern(
                what=what, detail=" ".join(change.warnings), urgent=True, topic=Topic.STUCK
            )


def _about_the_account(account: Account, today: dt.date) -> Iterator[Concern]:
    if warning := dormancy_warning(account, today):
        what = f"The intervals.icu account {'is' if account.is_dormant else 'will soon be'} dormant"
        yield Concern(
            what=what,
            detail=warning,
            urgent=account.is_dormant,
            topic=Topic.STUCK if account.is_dormant else Topic.OTHER,
        )
    if today - account.date > _STALE_AFTER and not account.is_dormant:
        yield nothing_read(account.date)


def _messages(context: Context, athlete_id: str, today: dt.date) -> Iterator[Concern]:
    """What the athlete wrote lately, with its answer. A note may be for a day far ahead."""
    for message in context.store.find(Message, athlete_id, today - 2 * WEEK):
        is_typed = message.channel not in (Channel.SCORES, Channel.TOLD) and not message.undone
        if is_typed and context.now - message.heard_at <= _NEWS_FOR:
            detail = f"“{message.text}”\n{message.answer or ''}".strip()
            yield Concern(
                what=f"Wrote about {day_label(message.date)}", detail=detail, topic=Topic.MESSAGE
            )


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
