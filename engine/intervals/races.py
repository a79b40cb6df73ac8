"""What a race on the calendar says of itself, beyond its day and its length."""

import json
import re
from contextlib import suppress
from typing import Any

from engine.athlete.reading import read_profile
from engine.errors import InputError
from engine.intervals import wire

_KEY_LINE = re.compile(
    r"^[ \t*-]*(type|distance|climbing|elevation|aim) ?: *(\S.{0,40}?)[ \t\r]*$", re.I | re.M
)
_DISTANCE_IN_NAME = re.compile(r"\b\d{1,4}(?:[.,]\d)? ?(?:km|k|miles?|mi)\b", re.I)
_FIELDS = {
    "type": "event_type",
    "distance_km": "distance_km",
    "climbing_m": "climbing_m",
    "aim": "aim",
}
_MOST_LINES = 8


def race_details(event: wire.Event) -> dict[str, Any]:
    """Fields of its entry. Lines of the description are read as the profile's keys for an event.

    A description is free text, so a line that cannot be read is no fault.
    """
    typed = [("distance", found) for found in _DISTANCE_IN_NAME.findall(event.name)[:1]]
    typed += _KEY_LINE.findall(event.description)[:_MOST_LINES]
    typed += [("distance", f"{event.distance / 1000:.1f} km")] if event.distance else []
    details: dict[str, Any] = {}
    for key, value in typed:
        text = f"events: [{{date: {event.day}, {key}: {json.dumps(value)}}}]"
        with suppress(InputError):
            (race,) = read_profile(text.encode(), event.name, "race").events
            details |= race.model_dump(include=set(_FIELDS), exclude_none=True)
    return {_FIELDS[name]: value for name, value in details.items()}
