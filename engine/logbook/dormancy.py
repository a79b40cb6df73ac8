"""A dormant account takes in no activities, so its silence says nothing of the athlete."""

import datetime as dt

from engine.training.calendar import Account, Spell
from engine.training.dates import DAY, day_label

DORMANT_AFTER = 90 * DAY
"""A free account's days without a visit to the website, as one user reported it."""
WARNED_FOR = 15 * DAY


def gone_dormant(account: Account, since: dt.date) -> Account:
    return (
        account if account.is_dormant else account.but(spells=(*account.spells, Spell(first=since)))
    )


def woken(account: Account, today: dt.date) -> Account:
    """The spell is remembered, since the service does not fetch what it missed unless asked."""
    return account.but(spells=tuple(one.but(last=one.last or today) for one in account.spells))


def dormancy_warning(account: Account, today: dt.date) -> str | None:
    if account.is_dormant:
        return (
            "The intervals.icu account is dormant: it takes in no activities, and workouts may not "
            "reach your devices. No session counts as skipped meanwhile. Log in on its website, "
            "and restore the missed activities in its settings."
        )
    if account.dormant_on is None or today < account.dormant_on - WARNED_FOR:
        return None
    when = f"on {day_label(account.dormant_on)}" if account.dormant_on > today else "any day now"
    away = today - account.dormant_on + DORMANT_AFTER
    return (
        f"Nobody has logged in to intervals.icu for {away.days} days, so the free account may go "
        f"dormant {when} and stop taking in activities. Log in on its website; using the key "
        "does not count."
    )
