"""Kinds of field that several parts of a profile share."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

from engine.athlete import words
from engine.athlete.schema import Typed
from engine.athlete.synonyms import read_equipment, read_weekdays
from engine.athlete.vocabulary import (
    Equipment,
    Weekday,
)
from engine.errors import InputError

_MAX_NAME_LENGTH = 120


def _read_name(text: str) -> str:
    if len(text) > _MAX_NAME_LENGTH:
        raise InputError(f"this is over {_MAX_NAME_LENGTH} characters. Shorten it.")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def whole(least: int, most: int, *units: str) -> Typed:
    return Typed(lambda text: round(words.read_amount(text, least=least, most=most, units=units)))


def counted(least: int, most: int) -> Typed:
    return Typed(words.read_count, least=least, most=most)


Days = tuple[Annotated[Weekday, Typed(read_weekdays)], ...]
Kit = tuple[Annotated[Equipment, Typed(read_equipment)], ...]
Name = Annotated[str, Typed(_read_name)]
Watts = Annotated[int | None, whole(30, 700, "watts", "watt", "w")]


def ends_first(first_day: dt.date | None, until: dt.date | None) -> Iterator[tuple[str, str]]:
    if first_day and until and until < first_day:
        yield "until", f"{until} is before its start, {first_day}. Swap or correct the dates."
