"""Single values as people type them: `1h30`, `250 W`, `18 April 2027`, `no`."""

import datetime as dt
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from engine.errors import InputError
from engine.values import digest

MAX_ID_LENGTH = 40
_MINUTES_A_DAY = 24 * 60
# Nobody trains for under ten minutes, so a smaller bare number was meant as hours.
_LEAST_BARE_MINUTES = 10

_NUMBER = r"\d+(?:[.,]\d+)?"
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)(?::00)? ?h?")
_HOURS_AND_MINUTES = re.compile(
    rf"(?:(?P<hours>{_NUMBER}) ?(?:h|hrs?|hours?)\.?,? ?(?:and )?)?"
    r"(?:(?P<minutes>\d+)(?:[.,]0+)? ?(?P<unit>m|mins?|minutes?|['’′])?\.?)?"
)
_THOUSANDS = re.compile(r"(?<=\d)[,. '’_](?=\d{3}(?!\d))")
_YES = ("yes", "y", "true", "on", "1")
_NO = ("no", "n", "false", "off", "0", "none")
_NO_TIME = (*_NO, "rest", "rest day", "-", "–")


def key_of(text: str) -> str:
    """One spelling for `Pull-up bar`, `pull up bar`, `PullUpBar` and `PULL_UP_BAR`."""
    return re.sub(r"[\s_\-‐-―]+", "", unicodedata.normalize("NFKC", text).casefold())


def quoted(text: str) -> str:
    """The user's text, short and harmless enough for a message."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


def closest(text: str, known: Iterable[str], least_pct: float = 65) -> str | None:
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text[:80], list(known), scorer=fuzz.ratio, processor=key_of, score_cutoff=least_pct
    )
    return found[0] if found else None


def read_minutes(text: str, *, most: int = _MINUTES_A_DAY) -> int:
    """Minutes from `90`, `90 min`, `1h30`, `1.5 hours` or `1:30`; `rest` and `off` are 0."""
    typed = _plain(text)
    if typed in _NO_TIME:
        return 0
    if re.fullmatch(_NUMBER, typed) and 0 < _decimal(typed) < _LEAST_BARE_MINUTES:
        raise InputError(
            f"{quoted(text)} would be minutes. Did you mean {typed}h? If not, write {typed} min."
        )
    if clock := _CLOCK.fullmatch(typed):
        minutes = int(clock[1]) * 60.0 + int(clock[2])
    elif typed and (parts := _HOURS_AND_MINUTES.fullmatch(typed)):
        minutes = _decimal(parts["hours"] or "0") * 60 + _decimal(parts["minutes"] or "0")
    else:
        raise InputError(f"{quoted(text)} is not a length of time. Write it like 90, 1h30 or 1:30.")
    if minutes > most:
        raise InputError(
            f"{quoted(text)} is more than {most // 60} hours. Write minutes, like 90, or 1h30."
        )
    return round(minutes)


def read_amount(text: str, *, least: int, most: int, units: tuple[str, ...] = ()) -> float:
    """A number within limits, with or without one of its `units`. The first names it."""
    amount, unit = _number_and_unit(text)
    if amount is None or (unit and unit not in map(key_of, units)):
        wanted = f"a number of {units[0]}" if units else "a number"
        raise InputError(f"{quoted(text)} is not {wanted}. Write one from {least} to {most}.")
    if not least <= amount <= most:
        limits = " ".join([f"{least} to {most}", *units[:1]])
        raise InputError(f"{quoted(text)} is out of range. Write a number from {limits}.")
    return amount


def read_count(text: str, *, least: int, most: int) -> int:
    count = read_amount(
        text, least=least, most=most, units=("times", "x", "days", "rides", "weeks")
    )
    if not count.is_integer():
        raise InputError(f"{quoted(text)} is not a whole number. Write one from {least} to {most}.")
    return int(count)


def read_joules(text: str) -> int:
    """W′ from `20000`, `20,000 J`, `20 kJ` or `20`: no rider's is under 100 joules."""
    amount, unit = _number_and_unit(_THOUSANDS.sub("", text))
    if amount is not None and (unit in ("kj", "k") or (not unit and amount < 100)):
        amount, unit = amount * 1000, "j"
    if amount is None or unit not in ("", "j", "joules") or not 1000 <= amount <= 60_000:
        raise InputError(f"{quoted(text)} is not a W′. Write 1 to 60 kJ, like 20 kJ or 20000.")
    return round(amount)


def read_yes_no(text: str) -> bool:
    if (typed := _plain(text)) not in _YES + _NO:
        raise InputError(f"{quoted(text)} is neither yes nor no. Write true or false.")
    return typed in _YES


def means_no(text: str) -> bool:
    return _plain(text) in _NO


def read_date(text: str) -> dt.date:
    """A date in any common form, unless day and month could be either way round."""
    typed, readings = re.sub("[‐-―−]", "-", _plain(text)), list[dt.date]()
    with suppress(ValueError, ArithmeticError):
        both = {read_moment(typed, day_first=first).date() for first in (True, False)}
        readings = sorted(day for day in both if str(day.year) in typed)
    if len(readings) > 1:
        raise InputError(f"{quoted(text)} could be {readings[0]} or {readings[1]}. Write one.")
    if not readings:
        raise InputError(f"{quoted(text)} is not a date. Write it like 2027-04-18.")
    if not 1970 <= readings[0].year <= 2200:
        raise InputError(f"{quoted(text)} is not in a likely year. Write it like 2027-04-18.")
    return readings[0]


@lru_cache(maxsize=1024)
def read_moment(text: str, *, day_first: bool) -> dt.datetime:
    """The local time as written. Raises ValueError unless the day, month and year are all there."""
    with suppress(ValueError):
        return dt.datetime.fromisoformat(text.upper()).replace(tzinfo=None)
    from dateutil.parser import parse

    day_first = day_first and not re.match(r"\D*\d{4}", text)  # nobody writes year, day, month
    readings = (
        parse(text[:80], default=dt.datetime(n, n, n), dayfirst=day_first, ignoretz=True)  # noqa: DTZ001
        for n in (4, 8)
    )
    # A missing part is filled in from the default, and then differs between the two.
    one = next(readings)
    lacks_a_part = 4 in (one.year, one.month, one.day) and one != next(readings)
    if lacks_a_part or (one.hour and ":" not in text):
        raise ValueError(text)
    return one


def read_timezone(text: str) -> str:
    if re.fullmatch(r"UTC|[A-Z][a-z]+(/[A-Z][a-z]+(_[A-Z][a-z]+)*)+", text):
        # Spelt as the database spells it, which saves listing every zone.
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(text).key
    zones = sorted(available_timezones() - {"localtime"})
    if zone := next((zone for zone in zones if key_of(zone) == key_of(text)), None):
        return zone
    cities = {zone.rpartition("/")[2]: zone for zone in zones if not zone.startswith("Etc/")}
    # An offset has no near miss: the sign of Etc/GMT+1 is the opposite of what people mean.
    city = None if re.search(r"\d", text) else closest(text.rpartition("/")[2], cities)
    fix = f"Did you mean {cities[city]}?" if city else "Write one like Europe/Madrid."
    raise InputError(f"{quoted(text)} is not a time zone. {fix}")


def safe_id(name: str) -> str:
    """An id that is safe in paths, variables and external ids: `José M.` is `jose-m`."""
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    id_ = re.sub(r"[^a-z0-9_]+", "-", letters)[:MAX_ID_LENGTH].strip("-_")
    return id_ or f"athlete-{digest(name.encode(errors='replace'))[:6]}"


def read_id(text: str) -> str:
    if len(text) > MAX_ID_LENGTH or not re.fullmatch(r"\w[\w .'’-]*", text):
        raise InputError(
            f"{quoted(text)} cannot be an id, which is up to {MAX_ID_LENGTH} letters, digits and "
            f"dashes. Did you mean {safe_id(text)}?"
        )
    return safe_id(text)


def read_intervals_id(text: str) -> str:
    """`i12345`, alone or in the address of the athlete's page."""
    if found := re.fullmatch(r"(?:\S*/athlete/)?(i?[0-9]{1,20})(?:/\S*)?", _plain(text)):
        return found[1]
    # Not quoted, because the usual mistake is to paste the API key here.
    raise InputError(
        "this is not an intervals.icu athlete id. Write one like i12345, or 0 for the key's owner."
    )


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _decimal(digits: str) -> float:
    return float(digits.replace(",", "."))


def _number_and_unit(text: str) -> tuple[float | None, str]:
    found = re.fullmatch(rf"([-+]?{_NUMBER}) ?(\D*)", _plain(text))
    return (_decimal(found[1]), key_of(found[2])) if found else (None, "")
