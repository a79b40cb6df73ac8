"""athlete.yaml: which keys it has, and how each is read."""

import datetime as dt
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import partial
from itertools import pairwise
from typing import Any

from engine.athlete import words
from engine.athlete.document import KeyGroup, Place, Reader, list_of, read_document, scalar, table
from engine.athlete.profile import (
    Availability,
    CyclingPreferences,
    Injury,
    IntervalsAccount,
    Profile,
    Race,
    StrengthPreferences,
    Thresholds,
)
from engine.athlete.synonyms import read_choice, read_equipment, read_muscles, read_weekdays
from engine.athlete.vocabulary import (
    BodyArea,
    DeliveryMode,
    Level,
    LiftingGoal,
    Mode,
    Priority,
    RidingGoal,
    Units,
    WorkoutType,
)
from engine.errors import InputError
from engine.text import decode_text

MAX_PROFILE_BYTES = 128 * 1024
_MAX_NAME_LENGTH = 120


def read_profile(data: bytes, filename: str, default_id: str) -> Profile:
    """The profile in a file's bytes. One InputError lists every fault, each with its line."""
    if len(data) > MAX_PROFILE_BYTES:
        raise InputError(
            f"{filename} is over {MAX_PROFILE_BYTES // 1024} KB, which is too large for a "
            "profile. Check that it is the right file."
        )
    profile: Profile = read_document(decode_text(data, filename), filename, _PROFILE)
    if "id" not in profile.model_fields_set:
        profile = profile.but(id=default_id)
    if profile.cycling is None and profile.strength is None:
        profile = profile.but(cycling=CyclingPreferences())
    return profile


def _choice(kind: type[StrEnum]) -> Reader:
    return scalar(partial(read_choice, kind))


def _count(least: int, most: int) -> Reader:
    return scalar(partial(words.read_count, least=least, most=most))


def _measure(least: int, most: int, *units: str) -> Reader:
    return scalar(lambda text: round(words.read_amount(text, least=least, most=most, units=units)))


def _read_name(text: str) -> str:
    if len(text) > _MAX_NAME_LENGTH:
        raise InputError(f"this is over {_MAX_NAME_LENGTH} characters. Shorten it.")
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _read_session_minutes(text: str) -> int:
    if not 10 <= (minutes := words.read_minutes(text)) <= 180:
        raise InputError(f"{words.quoted(text)} is out of range. Write 10 to 180 minutes.")
    return minutes


def _read_until(text: str) -> dt.date | None:
    return None if words.key_of(text) in ("ongoing", "unknown") else words.read_date(text)


def _read_availability(place: Place) -> Availability:
    return Availability(**table(read_weekdays, _MINUTES)(place))


def _heart_rates_out_of_order(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    given = [name for name in ("resting_hr", "lthr", "max_hr") if values.get(name)]
    for lower, higher in pairwise(given):
        if values[lower] >= values[higher]:
            yield lower, f"{values[lower]} must be below {higher}, {values[higher]}. Correct one."


def _no_sport_left(values: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    if "cycling" in values and not values["cycling"] and "strength" not in values:
        yield "cycling", "without rides there is nothing to plan. Add a strength section."


_MINUTES = scalar(words.read_minutes)
_YES_NO = scalar(words.read_yes_no)
_WATTS = _measure(30, 700, "watts", "watt", "w")

_THRESHOLDS = KeyGroup(
    Thresholds,
    {
        "ftp": _WATTS,
        "lthr": _measure(80, 220, "bpm"),
        "max_hr": _measure(100, 240, "bpm"),
        "resting_hr": _measure(25, 110, "bpm"),
        "cp": _WATTS,
        "w_prime": scalar(words.read_joules),
    },
    aliases={
        "threshold_hr": "lthr",
        "hr_max": "max_hr",
        "max_heart_rate": "max_hr",
        "rhr": "resting_hr",
        "resting_heart_rate": "resting_hr",
        "critical_power": "cp",
        "w'": "w_prime",
        "w′": "w_prime",
    },
    check=_heart_rates_out_of_order,
)
_CYCLING = KeyGroup(
    CyclingPreferences,
    {
        "rides_per_week": _count(0, 14),
        "mode": _choice(Mode),
        "level": _choice(Level),
        "goal": _choice(RidingGoal),
        "loading_weeks": _count(2, 3),
        "indoor": _YES_NO,
    },
    aliases={"days_per_week": "rides_per_week", "fitness_level": "level"},
    optional=True,
)
_STRENGTH = KeyGroup(
    StrengthPreferences,
    {
        "days_per_week": _count(0, 7),
        "fitness_level": _choice(Level),
        "primary_goal": _choice(LiftingGoal),
        "secondary_goal": scalar(
            lambda text: None if words.means_no(text) else read_choice(LiftingGoal, text)
        ),
        "preferred_workout_duration": scalar(_read_session_minutes),
        "preferred_days": list_of(scalar(read_weekdays)),
        "preferred_workout_types": list_of(_choice(WorkoutType)),
        "target_muscle_groups": list_of(scalar(read_muscles)),
        "available_equipment": list_of(scalar(read_equipment)),
        "excluded_exercises": list_of(scalar(_read_name)),
    },
    aliases={"level": "fitness_level", "goal": "primary_goal", "equipment": "available_equipment"},
    optional=True,
)
_INJURY = KeyGroup(
    Injury, {"area": _choice(BodyArea), "until": scalar(_read_until)}, shorthand="area"
)
_RACE = KeyGroup(
    Race,
    {
        "name": scalar(_read_name),
        "date": scalar(words.read_date),
        "priority": _choice(Priority),
        "minutes": scalar(partial(words.read_minutes, most=48 * 60)),
    },
    aliases={"duration": "minutes"},
)
_INTERVALS = KeyGroup(
    IntervalsAccount,
    {"athlete_id": scalar(words.read_intervals_id), "delivery": _choice(DeliveryMode)},
)
_PROFILE = KeyGroup(
    Profile,
    {
        "id": scalar(words.read_id),
        "timezone": scalar(words.read_timezone),
        "units": _choice(Units),
        "thresholds": _THRESHOLDS,
        "starting_ctl": scalar(partial(words.read_amount, least=0, most=200)),
        "availability": _read_availability,
        "availability_overrides": table(lambda text: [words.read_date(text)], _MINUTES),
        "two_a_day": _YES_NO,
        "cycling": _CYCLING,
        "strength": _STRENGTH,
        "injuries": list_of(_INJURY),
        "events": list_of(_RACE),
        "intervals": _INTERVALS,
    },
    aliases={"races": "events", "lifting": "strength", "intervals.icu": "intervals"},
    check=_no_sport_left,
)
