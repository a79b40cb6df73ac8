"""The concerns that take long to find. Each says when time alone ends it, so it can be kept."""

import datetime as dt
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from engine.app.context import Context
from engine.app.journal import Concern, Remedy, Topic
from engine.athlete.profile import Athlete
from engine.delivery.diff import Diff
from engine.jobs.athletes.advice import threshold_advice
from engine.jobs.calendar.conflicts import dated_warnings
from engine.jobs.monitoring.outlook import event_concerns
from engine.jobs.monitoring.runs import WEEKLY
from engine.jobs.week.plan import profile_digest
from engine.planning.messages import Channel, Message
from engine.planning.week import Week
from engine.training.calendar import CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY, WEEK, day_label, monday_of
from engine.training.session import Session, Status

STALE_AFTER = 2 * DAY
_LONGEST_ABSENCE = 26 * WEEK
_NEWS_FOR = 2 * DAY
_NOTABLE_MISSES = 2  # in a week; one missed session is ordinary life


def findings(
    context: Context, athlete: Athlete, today: dt.date, zone: str, diff: Diff | None
) -> Iterator[Concern]:
    """`diff` is None without a calendar."""
    if diff:
        yield from _about_the_calendar(context, diff, zone)
    yield from _outdated_weeks(context, athlete.id, today, zone)
    yield from _absences(context, athlete.id, today, zone)
    yield from _misses(context, athlete.id, today, zone)
    yield from _fatigue(context, athlete.id, today, zone)
    yield from _messages(context, athlete.id, today)
    yield from event_concerns(context, athlete, today)
    for advice in threshold_advice(context, athlete.id):
        yield Concern(what=advice.headline, detail=advice.text, topic=Topic.THRESHOLD)


def start_of(day: dt.date, zone: str) -> dt.datetime:
    return dt.datetime.combine(day, dt.time(), ZoneInfo(zone))


def _about_the_calendar(context: Context, diff: Diff, zone: str) -> Iterator[Concern]:
    for day, warning in dated_warnings(context, diff.athlete_id):
        until = start_of(day + DAY, zone)
        yield Concern(what="The calendar holds a conflict", detail=warning, until=until)
    for change in diff.changes:
        if change.warnings:
            yield Concern(
                what=f"{change.name} did not reach a device",
                detail=" ".join(change.warnings),
                urgent=True,
                topic=Topic.STUCK,
                until=start_of(change.date + DAY, zone),
            )


def _outdated_weeks(
    context: Context, athlete_id: str, today: dt.date, zone: str
) -> Iterator[Concern]:
    """This week and the next. A later one is reviewed by its own weekly run."""
    current = profile_digest(context, athlete_id)
    for week in context.store.find(Week, athlete_id, monday_of(today)):
        if week.profile not in ("", current):
            yield Concern(
                what=f"The profile changed since the week of {day_label(week.date)} was planned",
                detail=f"Run {WEEKLY} with Week set to {week.date}, "
                f"or `microcycle plan --athlete {athlete_id} --week {week.date}`.",
                remedy=Remedy(label="Bring it up to date", job=WEEKLY, week=week.date),
                week=week.date,
                since=start_of(week.date - WEEK, zone),
                until=start_of(week.date + WEEK, zone),
            )


def _absences(context: Context, athlete_id: str, today: dt.date, zone: str) -> Iterator[Concern]:
    for entry in context.store.find(CalendarEntry, athlete_id, today - _LONGEST_ABSENCE):
        if entry.kind in (EntryKind.SICK, EntryKind.INJURED) and entry.last_day >= today:
            yield Concern(
                what=f"{entry.kind.capitalize()} until {day_label(entry.last_day)}",
                since=start_of(entry.date, zone),
                until=start_of(entry.last_day + DAY, zone),
            )


def _misses(context: Context, athlete_id: str, today: dt.date, zone: str) -> Iterator[Concern]:
    """One for each count that there will be, as the oldest miss falls out of the last week."""
    recent = context.store.find(Session, athlete_id, today - WEEK, today)
    skipped, since = [plan for plan in recent if plan.status is Status.SKIPPED], None
    while len(skipped) >= _NOTABLE_MISSES:
        until = start_of(skipped[0].date + WEEK + DAY, zone)
        yield Concern(
            what=f"Skipped {len(skipped)} sessions in the last week",
            detail=", ".join(f"{plan.name} ({plan.date:%a})" for plan in skipped),
            since=since,
            until=until,
        )
        skipped, since = skipped[1:], until


def _fatigue(context: Context, athlete_id: str, today: dt.date, zone: str) -> Iterator[Concern]:
    rows = context.store.find(Wellness, athlete_id, today - STALE_AFTER, today)
    forms = [(r.date, r.ctl - r.atl) for r in rows if r.ctl is not None and r.atl is not None]
    floor = context.settings.planner.form_floor
    for day, form in forms[-1:]:
        if form < floor:
            yield Concern(
                what="Very fatigued",
                detail=f"intervals.icu puts form at {form:.0f}, below the floor of {floor:g}.",
                until=start_of(day + STALE_AFTER + DAY, zone),
            )


def _messages(context: Context, athlete_id: str, today: dt.date) -> Iterator[Concern]:
    """What the athlete wrote lately, with its answer. A note may be for a day far ahead."""
    for message in context.store.find(Message, athlete_id, today - 2 * WEEK):
        is_typed = message.channel not in (Channel.SCORES, Channel.TOLD) and not message.undone
        if is_typed and context.now < (until := message.heard_at + _NEWS_FOR):
            yield Concern(
                what=f"Wrote about {day_label(message.date)}",
                detail=f"“{message.text}”\n{message.answer or ''}".strip(),
                topic=Topic.MESSAGE,
                until=until,
            )
