"""Dates and times, as the apps write them in any language and as spreadsheets rewrite them."""

import datetime as dt
import re
import unicodedata
from collections.abc import Collection, Mapping
from functools import cache

from engine.errors import InputError
from engine.imports.exports.model import DateOrder

Moment = tuple[dt.date, dt.time | None]

_ENGLISH = "january february march april may june july august september october november december"
_LANGUAGES = "de fr es it pt nl pl tr ru uk sv da nb fi cs hu ro ca el id"
_SPREADSHEET_EPOCH = dt.datetime.combine(dt.date(1899, 12, 30), dt.time())
_YEARS = range(1990, 2100)
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_TIME = re.compile(
    r"t?(\d\d?):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.? ?m\b\.?)?\s*(?:z|utc|[+-]\d\d:?\d\d)?"
)
_WORD = re.compile(r"[^\W\d_]{3,}")


def read_moments(lines: Mapping[str, int], order: DateOrder | None) -> dict[str, Moment]:
    """The moment for each text in `lines`, which gives the line where it first stands.

    They are read together, because one `25/03/2026` settles what `04/03/2026` means.
    """
    dates = {text: _TIME.sub(" ", _plain(text)) for text in lines}
    months = _month_names({tuple(_WORD.findall(date)) for date in dates.values()} - {()})
    order = order or _date_order(dates, lines)
    moments = {}
    for text, date in dates.items():
        try:
            moments[text] = _read_moment(_plain(text), date, months, order)
        except ValueError:
            raise InputError(
                f"Line {lines[text]}: {text[:40]!r} is not a date. Write it like 2026-03-05 18:10, "
                "or export the file again."
            ) from None
    return moments


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return "".join(c for c in letters if not unicodedata.combining(c))


def _read_moment(text: str, date: str, months: Mapping[str, int], order: DateOrder) -> Moment:
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SPREADSHEET_EPOCH + dt.timedelta(seconds=round(days * 86400))
        day, time = moment.date(), None if days.is_integer() else moment.time()
    else:
        day, time = _read_date(date, months, order), _read_time(text)
    if day.year not in _YEARS:
        raise ValueError(text)
    return day, time


def _read_time(text: str) -> dt.time | None:
    if not (found := _TIME.search(text)):
        return None
    hour = int(found[1])
    if found[4]:
        hour = hour % 12 + 12 * (found[4] == "p")
    return dt.time(hour, int(found[2]), int(found[3] or 0))


def _read_date(date: str, months: Mapping[str, int], order: DateOrder) -> dt.date:
    numbers = re.findall(r"\d{1,5}", date)
    if named := [months[word] for word in _WORD.findall(date) if word in months]:
        numbers.insert(1, str(named[-1]))  # the last, as the French Tuesday is `mar.` too
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return dt.date(first, second, third)
    year = third + 2000 if len(numbers[2]) == 2 else third
    if order == "mdy" and not named:
        return dt.date(year, first, second)
    return dt.date(year, second, first)


def _date_order(dates: Mapping[str, str], lines: Mapping[str, int]) -> DateOrder:
    """Whether the day or the month comes first. Dates with dots are day first everywhere."""
    pairs = {
        text: (int(found[1]), int(found[2]))
        for text, date in dates.items()
        if (found := re.search(r"(?<!\d)(\d\d?)[/-](\d\d?)[/-]\d\d", date))
    }
    if any(first > 12 for first, _ in pairs.values()):
        return "dmy"
    if any(second > 12 for _, second in pairs.values()):
        return "mdy"
    for text, (first, second) in pairs.items():
        if first != second:
            raise InputError(
                f"Line {lines[text]}: the date {text!r} is ambiguous, as it may be day first or "
                "month first, and no date in the file settles it. "
                "Add --date-order dmy or --date-order mdy."
            )
    return "dmy"


def _month_names(dates: Collection[tuple[str, ...]]) -> Mapping[str, int]:
    """The months of the language that reads the most of these dates' words."""

    def unread(months: Mapping[str, int]) -> int:
        return sum(months.keys().isdisjoint(words) for words in dates)

    english = {
        form: number
        for number, name in enumerate(_ENGLISH.split(), start=1)
        for form in (name, name[:3], name[:4])
    }
    if not unread(english):
        return english
    # With English beneath each: a spreadsheet rewrites only the dates that it can read.
    return min(({**english, **_months_in(code)} for code in _LANGUAGES.split()), key=unread)


@cache
def _months_in(language: str) -> dict[str, int]:
    from babel import Locale

    months = Locale(language).months
    names = [
        (max(_WORD.findall(_plain(name)), key=len, default=""), number)
        for use in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in months[use][width].items()
    ]
    short = {name[:3]: number for name, number in names}
    clashes = {name[:3] for name, number in names if short[name[:3]] != number}
    return {name: number for name, number in short.items() if name not in clashes} | dict(names)
