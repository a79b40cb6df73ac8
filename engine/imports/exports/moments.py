"""Dates and times, as the apps write them in any language and as spreadsheets rewrite them."""

import datetime as dt
import re
from collections.abc import Collection, Mapping
from functools import cache

from engine.athlete.words import read_moment
from engine.errors import InputError
from engine.imports.exports.model import DateOrder
from engine.text import unaccented

Moment = tuple[dt.date, dt.time | None]

_LANGUAGES = "de fr es it pt nl pl tr ru uk sv da nb fi cs hu ro ca el id"
_SPREADSHEET_EPOCH = dt.datetime.combine(dt.date(1899, 12, 30), dt.time())
_YEARS = range(1990, 2100)
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_DAY_AND_MONTH = re.compile(r"^\D*(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d")
_HALF_OF_DAY = re.compile(r"(?<![\d:])((?:0?\d|1[0-2]):[\d:]+)\s*([ap])\.? ?m\b")
_NEITHER_DATE_NOR_TIME = re.compile(
    r"(?<=:\d\d) [+-]\d\d:?\d\d|[^\d:./+\-APM]|\.(?!\d)|(?<!\d)[./-]"
)
_WORD = re.compile(r"[^\W\d_]{3,}")


def read_moments(lines: Mapping[str, int], order: DateOrder | None) -> dict[str, Moment]:
    """The moment for each text in `lines`, which gives the line where it first stands.

    They are read together, because one `25/03/2026` settles what `04/03/2026` means.
    """
    dates = {text: _plain(text) for text in lines}
    months = _month_names({tuple(_WORD.findall(date)) for date in dates.values()} - {()})
    order = order or _date_order(lines)
    moments = {}
    for text, date in dates.items():
        try:
            moments[text] = _read(date, months, order)
        except (ValueError, ArithmeticError):
            raise InputError(
                f"Line {lines[text]}: {text[:40]!r} is not a date. Write it like 2026-03-05 18:10, "
                "or export the file again."
            ) from None
    return moments


def _plain(text: str) -> str:
    return unaccented(text.casefold().replace("ı", "i"))


def _read(text: str, months: Mapping[str, int], order: DateOrder) -> Moment:
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SPREADSHEET_EPOCH + dt.timedelta(seconds=round(days * 86400))
        timed = not days.is_integer()
    else:
        moment = read_moment(_in_english(text, months), day_first=order == "dmy")
        timed = ":" in text
        if f"{moment:%y}" not in text:
            raise ValueError(text)
    # Left alone, dateutil swaps a day and a month that do not fit the order.
    pair = _DAY_AND_MONTH.search(text)
    if moment.year not in _YEARS or (pair and moment.day != int(pair[1 if order == "dmy" else 3])):
        raise ValueError(text)
    return moment.date(), moment.time().replace(microsecond=0) if timed else None


def _in_english(text: str, months: Mapping[str, int]) -> str:
    """With no words but AM, PM and the month: the last, as the French Tuesday is `mar.` too."""
    named = [dt.date(2000, months[word], 1) for word in _WORD.findall(text) if word in months]
    text = _HALF_OF_DAY.sub(lambda time: f"{time[1]} {time[2].upper()}M", text)
    digits = _NEITHER_DATE_NOR_TIME.sub(" ", text)
    return f"{named[-1]:%b} {digits}" if named else digits


def _date_order(lines: Mapping[str, int]) -> DateOrder:
    """Whether the day or the month comes first. Dates with dots are day first everywhere."""
    found = filter(None, map(_DAY_AND_MONTH.search, lines))
    pairs = {pair.string: (int(pair[1]), int(pair[3])) for pair in found if pair[2] != "."}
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

    english = _months_in("en_GB")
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
