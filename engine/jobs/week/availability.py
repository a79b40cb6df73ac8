"""One-off changes to the time an athlete has."""

import datetime as dt

from engine.app.context import Context
from engine.errors import InputError
from engine.planning.situation import TimeOverride
from engine.training.dates import days_between

_MOST_DAYS = 366
_MINUTES_A_DAY = 1440


def set_time(
    context: Context, athlete_id: str, first: dt.date, last: dt.date, minutes: int | None
) -> None:
    """Give those days `minutes` each, or with None their usual time again."""
    if first < context.today(context.profile(athlete_id)):
        raise InputError(f"{first} is in the past. Choose today or a later day.")
    if not 0 <= (last - first).days < _MOST_DAYS:
        raise InputError(f"The last day must be from {first} to a year after it, not {last}.")
    if minutes is not None and not 0 <= minutes <= _MINUTES_A_DAY:
        raise InputError(f"A day has from 0 to {_MINUTES_A_DAY} minutes, not {minutes}.")
    days = [
        TimeOverride(id=day.isoformat(), date=day, minutes=minutes or 0)
        for day in days_between(first, last)
    ]
    with context.lease(athlete_id):
        if minutes is None:
            context.store.commit(athlete_id, delete=days)
        else:
            context.store.commit(athlete_id, save=days)


def time_overrides(context: Context, athlete_id: str) -> list[TimeOverride]:
    """Those from today on."""
    return context.store.find(TimeOverride, athlete_id, context.today(context.profile(athlete_id)))
