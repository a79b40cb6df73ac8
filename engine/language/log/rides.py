"""Reads a line such as `ride 90min 65tss @6`."""

import re

from pydantic import Field, ValidationError

from engine.errors import InputError
from engine.language.log.words import (
    HIGHEST_RPE,
    Fields,
    UnreadableLineError,
    check_length,
    out_of_range,
    put,
    read_amount,
    read_words,
)
from engine.values import Value

_RIDE = re.compile(r"(?:ride|rode|bike|cycling)\b[\s:,]*(?=$|[\d@]|tss|rpe|for )", re.IGNORECASE)
_LEAST_CLIMBING_M = 300  # beside a distance, `90m` is minutes, and `800m` may not be


class RideReport(Value):
    """What the athlete says of a ride."""

    minutes: int | None = Field(None, gt=0, le=48 * 60)
    tss: float | None = Field(None, ge=0, le=2000)
    rpe: float | None = Field(None, ge=1, le=HIGHEST_RPE)


def read_ride(text: str) -> RideReport | None:
    """The ride in a line such as `ride 1h30 65tss @6`, or None when it is not about a ride."""
    line = " ".join(text.split())
    if not (start := _RIDE.match(line)):
        return None
    check_length(line)
    fields: Fields = {}
    try:
        words = read_words(line[start.end() :].removeprefix("for "))
        for word in words:
            if word != ",":
                put(fields, *_ride_field(word))
        if fields.pop("distance", None) and (metres := next(filter(_may_be_climbing, words), "")):
            raise UnreadableLineError(f"{metres!r} could be minutes or metres climbed")
        return RideReport.model_validate(fields)
    except UnreadableLineError as error:
        raise InputError(
            f"{line!r} cannot be read: {error}. Write it like: ride 90min 65tss @6."
        ) from None
    except ValidationError as error:
        raise out_of_range(line, error) from None


def _may_be_climbing(word: str) -> bool:
    return bool(re.fullmatch(r"\d+m", word)) and int(word[:-1]) >= _LEAST_CLIMBING_M


def _ride_field(word: str) -> tuple[str, float]:
    if re.fullmatch(
        r"\d+:[0-5]\d|\d+|\d+\.?\d*m", word
    ):  # a ride's 1:30 is hours, and its 90m is minutes
        word = f"{word}:00" if ":" in word else f"{word.removesuffix('m')}min"
    amount = read_amount(word.removeprefix("@"))
    if amount.unit == "s":
        return "minutes", round(amount.value / 60)
    if amount.unit == "tss":
        return "tss", amount.value
    if amount.unit == "m":
        return "distance", amount.value
    if amount.unit == "rpe" or (amount.unit is None and word.startswith("@")):
        return "rpe", amount.value
    raise UnreadableLineError(f"{word!r} is not a time, a load or an effort")
