"""Turns the rows of an app's table into workouts."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from engine.athlete.words import key_of
from engine.errors import InputError
from engine.imports.exports.model import DateOrder, Export, ExportedSet, ExportedWorkout, WeightUnit
from engine.imports.exports.moments import Moment, read_moments
from engine.imports.exports.table import UNIT_WORDS, Row, SetTable
from engine.language.measures import KG_PER_UNIT, MAX_WEIGHT_KG, METRES_PER_UNIT, read_seconds
from engine.strength.logged import SetKind

_LONGEST_WORKOUT_S = 6 * 3600  # anything longer was left running
_TRIED_EVERY_ROWS = 100
_FIRST_SET_WITHIN_ROWS = 2000

_KINDS: dict[str, SetKind] = {
    "normal": "normal",
    **dict.fromkeys(("w", "warmup"), "warmup"),
    **dict.fromkeys(("d", "drop", "dropset"), "drop"),
    **dict.fromkeys(("f", "failure"), "failure"),
}
_RANGES = {
    "weight": (-MAX_WEIGHT_KG / KG_PER_UNIT["lb"], MAX_WEIGHT_KG / KG_PER_UNIT["lb"]),
    "reps": (0, 10_000),
    "rpe": (0, 10),
    "distance": (0, 1e6),
    "seconds": (0, 1e7),
    "duration": (0, 1e9),
}
_DISTANCE_UNITS = {"kg": "km", "lb": "mi"}
_BLANKS = ("-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?")
_SPACING, _NOT_LETTERS = re.compile(r"[\s'’]"), re.compile(r"[\W\d_]")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_DECIMAL = re.compile(r"\d([.,])\d+$")


def read_workouts(table: SetTable, unit: WeightUnit | None, order: DateOrder | None) -> Export:
    """`unit` is used only for weights whose unit the file does not give."""
    rows = list(hopeful_rows(table, unit))
    first_lines: dict[str, int] = {}
    for row in rows:
        for text in filter(None, (row.cells["date"], row.cells.get("end"))):
            first_lines.setdefault(text, row.line)
    moments = read_moments(first_lines, order)
    reader = _RowReader(table.app, table.units, unit, _decimal_marks(rows), _only_unit(rows))
    grouped: dict[tuple[Moment, str, str], list[Row]] = {}
    for row in rows:
        title = key_of(row.cells.get("title", "")).rstrip(".")
        key = (moments[row.cells["date"]], title, row.cells.get("number", ""))
        grouped.setdefault(key, []).append(row)
    workouts = [reader.workout(_once(group), moments) for group in grouped.values()]
    notes = list(reader.distance_notes(rows))
    if unit and table.units.get("weight", unit) != unit:
        notes.append(f"The file says its weights are in {table.units['weight']}, so they stay so.")
    return Export(table.app, [workout for workout in workouts if workout.sets], tuple(notes))


def hopeful_rows(table: SetTable, unit: WeightUnit | None) -> Iterator[Row]:
    """The rows, until one comes that nothing further down could explain.

    The first are all tried, then a sample, so that a long file of bad rows is not read to its end.
    """
    readers = [_RowReader(table.app, table.units, unit, {mark}, "kg") for mark in ".,"]
    has_sets = False
    for count, row in enumerate(table.rows):
        for field in ("date", "exercise"):
            if field not in row.cells:
                raise InputError(f"Line {row.line} has no {field}. Fill it in or delete the row.")
        if count < _TRIED_EVERY_ROWS or count % _TRIED_EVERY_ROWS == 0 or not has_sets:
            has_sets |= _holds_a_set(row, readers)
        if count == _FIRST_SET_WITHIN_ROWS and not has_sets:
            raise InputError(f"It holds no sets up to line {row.line}. Export the file again.")
        yield row


def _holds_a_set(row: Row, readers: list["_RowReader"]) -> bool:
    """Raises only if the row is bad with either decimal mark, or in either order of dates."""
    try:
        holds_one = bool(readers[0].sets([row]))
    except InputError:
        holds_one = bool(readers[1].sets([row]))
    if holds_one:
        for text in filter(None, (row.cells["date"], row.cells.get("end"))):
            try:
                read_moments({text: row.line}, "dmy")
            except InputError:
                read_moments({text: row.line}, "mdy")
    return holds_one


def _once(rows: list[Row]) -> list[Row]:
    """Of a workout that two exports pasted together both hold, the fuller copy."""
    return max((list(copy) for _, copy in groupby(rows, key=lambda row: row.part)), key=len)


def _only_unit(rows: list[Row]) -> str | None:
    """The unit of weight, if the rows that name one all agree."""
    words = {row.cells["weight_unit"] for row in rows if "weight_unit" in row.cells}
    units = {UNIT_WORDS.get(word.casefold().rstrip(".")) for word in words}
    return units.pop() if len(units) == 1 and units <= KG_PER_UNIT.keys() else None


def _decimal_marks(rows: list[Row]) -> set[str]:
    """The marks in the numbers that can be read only one way, such as 72,5."""
    numbers = {row.cells.get(field, "") for row in rows for field in _RANGES}
    return {
        found[1]
        for text in numbers
        if (found := _DECIMAL.search(text)) and not _GROUPED.fullmatch(text)
    }


@dataclass(frozen=True)
class _RowReader:
    app: str
    column_units: Mapping[str, str]
    given_unit: WeightUnit | None
    decimal_marks: set[str]
    usual_unit: str | None
    """Of weight, on the other rows."""

    def workout(self, rows: list[Row], moments: Mapping[str, Moment]) -> ExportedWorkout:
        first = rows[0]
        duration_s = self._duration_s(first, moments)
        return ExportedWorkout(
            *moments[first.cells["date"]],
            name=" ".join(first.cells.get("title", "").split()),
            duration_s=duration_s if duration_s and 0 < duration_s <= _LONGEST_WORKOUT_S else None,
            note=next((r.cells["workout_note"] for r in rows if "workout_note" in r.cells), ""),
            sets=self.sets(rows),
        )

    def distance_notes(self, rows: list[Row]) -> Iterator[str]:
        """What was made of the distances for which neither the file nor the user gave a unit."""
        measured = (row for row in rows if self._number(row, "distance"))
        if not (bare := [row.line for row in measured if not self._distance_unit(row)]):
            return
        where = f"Line {bare[0]}" + (f" and {len(bare) - 1:,} more" if bare[1:] else "")
        if self.usual_unit:
            done = (
                f"taken as {_DISTANCE_UNITS[self.usual_unit]}, as weights are in {self.usual_unit}"
            )
        else:
            done = "left out"
        yield f"{where}: a distance with no unit was {done}. --unit kg means km; --unit lb, miles."

    def _duration_s(self, row: Row, moments: Mapping[str, Moment]) -> int | None:
        if "end" in row.cells:
            start, end = (
                dt.datetime.combine(day, time or dt.time())
                for day, time in (moments[row.cells["date"]], moments[row.cells["end"]])
            )
            return round((end - start).total_seconds())
        text = row.cells.get("duration", "")
        if self.column_units.get("duration") == "s":
            return self._seconds(row, "duration")
        return read_seconds(f"{text}:00" if text.count(":") == 1 else text)

    def sets(self, rows: list[Row]) -> list[ExportedSet]:
        """An exercise's notes go on its first set, though Hevy repeats them on every row."""
        notes: dict[str, dict[str, None]] = {}
        sets = []
        for row in rows:
            exercise = " ".join(row.cells["exercise"].split())
            if note := row.cells.get("note"):
                notes.setdefault(exercise, {})[note] = None
            if exported := self._set(row, exercise):
                sets.append(exported)
        return [
            replace(s, note="\n".join(notes.pop(s.exercise))) if s.exercise in notes else s
            for s in sets
        ]

    def _set(self, row: Row, exercise: str) -> ExportedSet | None:
        weight, reps = self._number(row, "weight"), self._number(row, "reps")
        distance, seconds = self._number(row, "distance"), self._seconds(row, "seconds")
        label = _NOT_LETTERS.sub("", row.cells.get("order", "").casefold())
        if distance:
            unit = self._distance_unit(row) or _DISTANCE_UNITS.get(self.usual_unit or "")
            if not (unit or weight or reps):
                return None  # with only its time, a run would pass for lifting
            distance = round(distance * METRES_PER_UNIT[unit], 1) if unit else None
        # Strong translates `Rest Timer` and `Note`, so they are known by holding no work.
        is_aside = self.app == "strong" and len(label) > 1 and label not in _KINDS
        if not (weight or reps or distance or (seconds and not is_aside)):
            return None
        if reps and not reps.is_integer():
            raise _bad_cell(row, "reps", "is not a whole number")
        return ExportedSet(
            exercise=exercise,
            kind=_KINDS.get(label, "normal"),
            reps=int(reps) if reps else 0 if reps == 0 and not (distance or seconds) else None,
            duration_s=seconds,
            distance_m=distance or None,
            weight_kg=round(weight * self._kilograms(row), 3) if weight else None,
            rpe=self._number(row, "rpe") or None,
            superset=row.cells.get("superset", ""),
        )

    def _unit(self, row: Row, field: str, known: Mapping[str, float]) -> str | None:
        if (word := row.cells.get(f"{field}_unit")) is None:
            unit = self.column_units.get(field)
            return unit if unit in known else None
        if (unit := UNIT_WORDS.get(word.casefold().rstrip("."))) not in known:
            raise _bad_cell(row, f"{field}_unit", f"is none of {', '.join(known)}")
        return unit

    def _weight_unit(self, row: Row) -> str | None:
        return self._unit(row, "weight", KG_PER_UNIT) or self.given_unit

    def _distance_unit(self, row: Row) -> str | None:
        named = self._unit(row, "distance", METRES_PER_UNIT)
        return named or _DISTANCE_UNITS.get(self._weight_unit(row) or "")

    def _kilograms(self, row: Row) -> float:
        if not (unit := self._weight_unit(row)):
            raise InputError(
                f"Line {row.line}: the file names no unit for the weight {row.cells['weight']}. "
                "Add --unit kg or --unit lb, as the app was set when you exported."
            )
        return KG_PER_UNIT[unit]

    def _seconds(self, row: Row, field: str) -> int | None:
        if field not in row.cells:
            return None
        seconds = read_seconds(row.cells[field]) or self._number(row, field)
        return round(seconds) if seconds else None

    def _number(self, row: Row, field: str) -> float | None:
        if field not in row.cells:
            return None
        text = _SPACING.sub("", row.cells[field].lower()).replace("−", "-")
        if not text or text in _BLANKS:
            return None
        if (grouped := _GROUPED.fullmatch(text)) and self._groups_digits(row, field, grouped):
            text = text.replace(grouped[1], "")
        if not _NUMBER.fullmatch(text := text.replace(",", ".")):
            raise _bad_cell(row, field, "is not a number")
        least, most = _RANGES[field]
        if not least <= float(text) <= most:
            raise _bad_cell(row, field, f"is not between {least:.0f} and {most:.0f}")
        return float(text)

    def _groups_digits(self, row: Row, field: str, number: re.Match[str]) -> bool:
        """Whether the mark in a number such as 1,250 stands between thousands."""
        mark = number[1]
        if len(re.findall("[.,]", number[0])) > 1:
            return True
        if self.decimal_marks:
            return mark not in self.decimal_marks
        if field == "duration" or mark == ".":  # the apps write a decimal point
            return field == "duration"
        raise _bad_cell(row, field, "is ambiguous: its comma may mark decimals or thousands")


def _bad_cell(row: Row, field: str, fault: str) -> InputError:
    return InputError(
        f"Line {row.line}: the {field.replace('_', ' ')} {row.cells[field][:40]!r} {fault}. "
        "Correct it, or export the file again."
    )
