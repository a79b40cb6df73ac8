"""Which week a scheduled run owes, however late it starts."""

import datetime as dt
from zoneinfo import ZoneInfo

from engine.training.dates import DAY, monday_of


def week_owed(tick: dt.datetime, schedule_zone: str, today: dt.date) -> dt.date:
    """The first Monday on or after the tick, unless that week is over for the athlete.

    The tick's date is the schedule's, so a roster across time zones gets one and the same week.
    """
    due = monday_of(tick.astimezone(ZoneInfo(schedule_zone)).date() + 6 * DAY)
    return max(due, monday_of(today))
