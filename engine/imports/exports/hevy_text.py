"""Reads the text that Hevy shares and puts in an activity's description."""

import re

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.imports.exports.model import Export, ExportedSet, ExportedWorkout
from engine.imports.exports.moments import read_moments
from engine.language.log.sets import read_lifts

_MARKER = re.compile(r"hevyapp|hevy\.com|logged with hevy", re.IGNORECASE)
_NUMBERED = re.compile(r"[^\W\d]+\.? ?\d+ ?: *(?=[+\-\d])")
_BARE_SET = re.compile(r"[+-]?[\d.,]+ ?(?:kg|lbs?|reps?|min|s|h|km|mi|m)\b", re.IGNORECASE)
_DATE = re.compile(r"\b20\d\d\b.*\d:\d\d")
_GERMAN = {"Wiederholungen": "reps", "Wdh.": "reps", "Aufwärmen": "warmup", "Versagen": "failure"}
_LONGEST_TEXT = 50_000


def is_hevy_text(text: str) -> bool:
    if len(text) > _LONGEST_TEXT:
        return False
    return bool(_MARKER.search(text) or re.search(r"^\s*Set 1 ?:", text, re.MULTILINE))


def read_hevy_text(text: str) -> Export:
    """One workout. A line that is neither a set nor a date names what follows it, or is a note."""
    workout = ExportedWorkout(date=None)
    heading: list[str] = []
    exercise = note = ""
    for number, line in enumerate((" ".join(line.split()) for line in text.splitlines()), start=1):
        if not line or _MARKER.search(line):
            heading = []
        elif (numbered := _NUMBERED.match(line)) or _BARE_SET.match(line):
            if heading:
                exercise, note, heading = heading[0], " ".join(heading[1:]).strip('"“”'), []
            if not exercise:
                raise InputError(f"Line {number} is a set with no exercise above it. Add its name.")
            workout.sets += _sets(exercise, line[numbered.end() if numbered else 0 :], note, number)
            note = ""
        elif not workout.sets and _DATE.search(line):
            workout.date, workout.started_at = read_moments({line: number}, None)[line]
            workout.name, heading = " ".join(heading), []
        else:
            heading.append(line)
    return Export("hevy", [workout] if workout.sets else [])


def _sets(exercise: str, text: str, note: str, line: int) -> list[ExportedSet]:
    words = text.replace(" - ", " ")
    for german, english in _GERMAN.items():
        words = words.replace(german, english)
    try:
        lifts = read_lifts(f"set {words}", Units.METRIC)
    except InputError:
        raise InputError(
            f"Line {line}: {text[:60]!r} is not a set. Write it like: Set 1: 55 kg x 6."
        ) from None
    fields = {"kind", "reps", "duration_s", "distance_m", "weight_kg", "rpe"}
    return [
        ExportedSet(exercise, note=note, **lift.model_dump(include=fields))
        for lift in lifts
        for _ in range(lift.sets)
    ]
