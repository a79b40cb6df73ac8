"""Who will not be ready for their event. That takes planning every week to it, so it is kept."""

import datetime as dt

from engine.app.context import Context
from engine.app.journal import Concern, EventOutlook, Topic
from engine.athlete.profile import Athlete
from engine.jobs.week.season import season_view
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import WEEK, day_label
from engine.values import digest

_IN_SIGHT = 16 * WEEK


def event_concerns(context: Context, athlete: Athlete, today: dt.date) -> tuple[Concern, ...]:
    """From the record, unless the profile or the races have changed since."""
    kept = context.store.get(EventOutlook, athlete.id, "outlook")
    return kept.concerns if kept and kept.basis == _basis(context, athlete, today) else ()


def keep_outlook(context: Context, athlete: Athlete) -> None:
    """Once a week, and whenever the profile or the races change."""
    today = context.today(context.profile(athlete.id))
    basis, kept = (
        _basis(context, athlete, today),
        context.store.get(EventOutlook, athlete.id, "outlook"),
    )
    if not basis or (kept and kept.basis == basis and today - kept.date < WEEK):
        return
    concerns = tuple(
        Concern(
            what=f"Will not be ready for {ready.event.race.name}",
            detail=f"As of {day_label(today)}, short on: {', '.join(short)}."
            + " The hours and the weeks left are too few." * ready.has_too_few_hours,
            topic=Topic.EVENT,
        )
        for ready in season_view(context, athlete.id).events
        if (short := [demand.name for demand in ready.demands if demand.status == "short"])
    )
    context.store.commit(
        athlete.id, save=[EventOutlook(date=today, basis=basis, concerns=concerns)]
    )


def _basis(context: Context, athlete: Athlete, today: dt.date) -> str:
    """Empty when no race is in sight."""
    entries = context.store.find(CalendarEntry, athlete.id, today)
    entered = [entry for entry in entries if entry.kind is EntryKind.RACE]
    days = [*(race.date for race in athlete.profile.events), *(race.date for race in entered)]
    near = [day for day in days if today < day <= today + _IN_SIGHT]
    return digest(athlete.profile, *near, *entered) if near and athlete.profile.cycling else ""
