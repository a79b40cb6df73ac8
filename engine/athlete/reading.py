"""Reads athlete.yaml into a profile. The keys, and how each is read, come from the model."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated, Any, get_args, get_origin

from engine.athlete.document import Place, read_document
from engine.athlete.measures import read_measure
from engine.athlete.method import Method
from engine.athlete.profile import Availability, CyclingPreferences, Profile
from engine.athlete.schema import Also, Called, Keys, Measure, Typed
from engine.athlete.synonyms import read_choice, read_weekdays
from engine.athlete.words import closest, key_of, quoted, read_date, read_minutes, read_yes_no
from engine.errors import InputError
from engine.text import decode_text

MAX_PROFILE_BYTES = 128 * 1024
_READ_BY_TYPE: dict[type, Callable[[str], Any]] = {bool: read_yes_no, dt.date: read_date}


def read_profile(data: bytes, filename: str, default_id: str) -> Profile:
    """The profile in a file's bytes. One InputError lists every fault, each with its line."""
    if len(data) > MAX_PROFILE_BYTES:
        raise InputError(
            f"{filename} is over {MAX_PROFILE_BYTES // 1024} KB, which is too large for a "
            "profile. Check that it is the right file."
        )
    profile: Profile = read_document(decode_text(data, filename), filename, partial(_read, Profile))
    if "id" not in profile.model_fields_set:
        profile = profile.but(id=default_id)
    if profile.cycling is None and profile.strength is None:
        profile = profile.but(cycling=CyclingPreferences())
    return profile


def read_roster_method(data: bytes, filename: str) -> Method | None:
    """The `method` of a settings file, under `cycling` as in a profile, or at the top."""

    def read(root: Place) -> Method | None:
        keys = dict(root.entries(str))
        if "cycling" in keys:
            keys = dict(keys["cycling"].entries(_only_method))
        method: Method | None = _read(Method, keys["method"]) if "method" in keys else None
        return method

    return read_document(decode_text(data, filename), filename, read)


def _only_method(key: str) -> str:
    if key != "method":
        raise InputError("only `method` can be set for a whole roster. Put this in each profile.")
    return key


def _read(kind: Any, place: Place) -> Any:
    """The value of that type at a place. None when it is absent, or after recording a fault."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _read_marked(parts[0], parts[1:], place)
    if bool in parts:
        return _read_yes_no_or(parts[1], place)
    if type(None) in parts:
        return _read_optional(parts[0], place)
    if origin is tuple:
        return _read_list(parts[0], place)
    if origin is dict:
        return _read_minutes_by(lambda text: (read_date(text),), place)
    if kind is Availability:
        return Availability(**_read_minutes_by(read_weekdays, place))
    if issubclass(kind, Keys):
        return _read_keys(kind, place)
    return place.read(
        partial(read_choice, kind) if issubclass(kind, StrEnum) else _READ_BY_TYPE[kind]
    )


def _read_marked(kind: Any, marks: Iterable[object], place: Place) -> Any:
    for mark in marks:
        if isinstance(mark, Typed):
            return place.read(mark.read)
        if isinstance(mark, Measure):
            return place.read(partial(read_measure, measure=mark, units=place.units))
    return _read(kind, place)


def _read_yes_no_or(kind: Any, place: Place) -> Any:
    with suppress(InputError):
        return read_yes_no(place.text or "")
    return _read(kind, place)


def _read_optional(kind: Any, place: Place) -> Any:
    """`no` leaves a whole group out, and `yes` takes its defaults."""
    if not _group_in(kind):
        return _read(kind, place)
    value = _read_yes_no_or(kind, place)
    return kind() if value is True else value or None


def _read_list(kind: Any, place: Place) -> tuple[Any, ...]:
    """An item may stand for several, as `weekend` does. Repeats go."""
    found: dict[Any, None] = {}
    for item in place.items():
        value = _read(kind, item)
        if isinstance(value, Keys) and value not in found:
            clashes = filter(None, map(value.clash_with, found))
            if cause := next(clashes, None):
                item.fault(cause)
        found |= dict.fromkeys(value if isinstance(value, tuple) else (value,))
        found.pop(None, None)
    return tuple(found)


def _read_minutes_by(read_days: Callable[[str], Sequence[Any]], place: Place) -> dict[Any, int]:
    """A key for one day wins over a key for several."""
    rows = [
        (days, at.read(read_minutes)) for days, at in place.entries(read_days) if not at.is_blank
    ]
    rows.sort(key=lambda row: -len(row[0]))
    return {day: minutes for days, minutes in rows for day in days if minutes is not None}


def _read_keys(group: type[Keys], place: Place) -> Keys | None:
    """A group with a faulty key is still built from the others, so that it counts as given."""
    before, fields = len(place.faults), group.model_fields
    lone = group.shorthand and place.text
    places = {group.shorthand: place} if lone else dict(place.entries(partial(_field_of, group)))
    given: dict[str, Any] = {}
    for name, field in fields.items():
        at, is_group = places.get(name), _group_in(field.annotation)
        if at and (is_group or not at.is_blank):
            at = replace(at, units=given.get("units", place.units))
            value = _read(field.rebuild_annotation(), at)
            given |= {name: value} if value is not None or is_group else {}
    missing = [name for name, field in fields.items() if field.is_required() and name not in given]
    for name in missing if len(place.faults) == before else ():
        place.fault(f"this has no {_keys_for(group, name)[0]}. Add one.")
    built = None if missing else group(**given)
    for name, cause in built.conflicts() if built else ():
        places[name].fault(cause)
    return built


def _field_of(group: type[Keys], text: str) -> str:
    names = {key: name for name in group.model_fields for key in _keys_for(group, name)}
    if name := next((names[key] for key in names if key_of(key) == key_of(text)), None):
        return name
    if re.search(r"api.?key|password|token|secret|^key$", text, re.IGNORECASE):
        raise InputError("keys do not belong in a profile. Put INTERVALS_API_KEY in .env.")
    raise InputError(f"unknown key {quoted(text)}. {_advice(group, text, names)}")


def _advice(group: type[Keys], text: str, names: dict[str, str]) -> str:
    if ":" in text:
        return "Put a space after the colon."
    for parent, field in group.model_fields.items():
        inner = _group_in(field.annotation)
        if inner and key_of(text) in map(key_of, inner.model_fields):
            return f"Did you mean to indent it under {parent}?"
    if near := closest(text, names):
        return f"Did you mean {_keys_for(group, names[near])[0]}?"
    return f"The keys here are {', '.join(_keys_for(group, n)[0] for n in group.model_fields)}."


def _keys_for(group: type[Keys], name: str) -> list[str]:
    """The manual's key comes first."""
    marks = group.model_fields[name].metadata
    others = (key for mark in marks if isinstance(mark, Also) for key in mark.keys.split(", "))
    return [*(mark.key for mark in marks if isinstance(mark, Called)), name, *others]


def _group_in(kind: Any) -> type[Keys] | None:
    """The group of keys that a field holds, alone or as an option."""
    kind = get_args(kind)[0] if type(None) in get_args(kind) else kind
    return kind if isinstance(kind, type) and issubclass(kind, Keys) else None
