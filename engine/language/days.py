"""A day as people name it: a date, a weekday or `tomorrow`."""

import datetime as dt
from typing import Literal

from engine.athlete.synonyms import read_choice
from engine.athlete.vocabulary import Weekday
from engine.athlete.words import quoted, read_date
from engine.errors import InputError
from engine.training.dates import DAY

Look = Literal["back", "near", "ahead"]

_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_EARLIEST_DAYS: dict[Look, int] = {"back": -6, "near": -3, "ahead": 0}


def day_named(
    text: str, today: dt.date, look: Look, *, weekdays_from: dt.date | None = None
) -> dt.date:
    """A weekday is the latest, the nearest or the next one, from today unless told otherwise."""
    if any(map(str.isdigit, text)):
        return read_date(text)
    if (word := text.strip().casefold()) in _NEAR_DAYS:
        return today + _NEAR_DAYS[word] * DAY
    start = weekdays_from or today
    try:
        offset = list(Weekday).index(read_choice(Weekday, word)) - start.weekday()
    except InputError:
        raise InputError(
            f"{quoted(text)} is not a date. Write it like 2027-01-04, tomorrow or tue."
        ) from None
    earliest = _EARLIEST_DAYS[look]
    return start + (earliest + (offset - earliest) % 7) * DAY
