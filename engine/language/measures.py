"""Weights, distances and times, as lifters and their apps write them."""

import re

from engine.athlete.measures import KG_PER_LB

KG_PER_UNIT = {"kg": 1.0, "lb": KG_PER_LB}
METRES_PER_UNIT = {"m": 1.0, "km": 1000.0, "mi": 1609.344, "yd": 0.9144, "ft": 0.3048}
MAX_WEIGHT_KG = 1500  # beyond any leg press or sled

_PART = r"(\d+(?:[.,]\d+)?) ?"
_SPOKEN = re.compile(
    rf"(?:{_PART}(?:d|j)[a-z]*\.? ?)?(?:{_PART}(?:h|std)[a-z]*\.? ?)?"
    rf"(?:{_PART}m[a-z]*\.? ?)?(?:{_PART}s[a-z]*\.? ?)?(\d+)?"
)
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):([0-5]\d)")


def read_seconds(text: str) -> int | None:
    """The length of `1h 6m`, `1min 30s`, `1h30` or `1:30` (minutes and seconds), else None."""
    text = " ".join(text.lower().split())
    if clock := _CLOCK.fullmatch(text):
        return sum(
            int(n or 0) * size for n, size in zip(clock.groups(), (3600, 60, 1), strict=True)
        )
    if len(text) > 40 or not (spoken := _SPOKEN.fullmatch(text)):
        return None
    *parts, rest = spoken.groups()
    sized = [(part, size) for part, size in zip(parts, (86400, 3600, 60, 1), strict=True) if part]
    if not sized:
        return None
    seconds = sum(float(part.replace(",", ".")) * size for part, size in sized)
    return round(seconds + int(rest or 0) * sized[-1][1] / 60)
