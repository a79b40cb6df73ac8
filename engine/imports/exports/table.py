"""Finds the table in a CSV file, whichever app wrote it and whichever spreadsheet saved it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.errors import InputError
from engine.tables import Table, possible_tables

_REQUIRED = {"date", "exercise", "weight", "reps"}
_COLUMNS_BY_CHANCE = 5  # a translated header, or a catalogue's, shares a few names
_OWN_WORDS = ("title", "exercise", "note", "workout_note")
_NAMES = {
    "date": ("date", "start time"),
    "end": ("end time",),
    "number": ("workout #",),
    "title": ("title", "workout name"),
    "duration": ("duration", "workout duration"),
    "workout_note": ("description", "workout notes"),
    "exercise": ("exercise title", "exercise name"),
    "superset": ("superset id",),
    "note": ("exercise notes", "notes"),
    "order": ("set order", "set type"),
    "weight": ("weight",),
    "weight_unit": ("weight unit",),
    "reps": ("reps",),
    "distance": ("distance",),
    "distance_unit": ("distance unit",),
    "seconds": ("seconds", "duration seconds"),
    "rpe": ("rpe",),
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in names}
_UNITS = {
    "kg": ("kg", "kgs"),
    "lb": ("lb", "lbs"),
    "km": ("km", "kilometers", "kilometres"),
    "m": ("m", "meters", "metres"),
    "mi": ("mi", "mile", "miles"),
    "ft": ("ft", "feet"),
    "yd": ("yd", "yards"),
    "s": ("sec", "s"),
}
UNIT_WORDS = {word: unit for unit, words in _UNITS.items() for word in words}
# Strong translates this layout's header, and keeps its order.
_STRONG_ORDER = ("date", "title", "duration", "exercise", "order", "weight", "reps", "distance")
_TRANSLATED = {
    10: (*_STRONG_ORDER, "seconds", "rpe"),
    12: (*_STRONG_ORDER, "seconds", "note", "workout_note", "rpe"),
}
_DATE_WORDS = ("date", "datum", "fecha", "data", "dato", "tarih", "дата", "日付", "日期", "날짜")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    """By field, without the cells that are empty."""
    part: int
    """Counts up at each repeat of the header, where a second export was pasted below."""


@dataclass(frozen=True)
class SetTable:
    app: Literal["hevy", "strong"]
    units: dict[str, str]
    """By field, for the columns whose header names one."""
    rows: list[Row]


def find_table(text: str) -> SetTable | None:
    """The sets in `text`, or None when it has no header of Hevy's or Strong's."""
    for table in possible_tables(text):
        if columns := _columns(table):
            is_hevy = "exercise title" in map(_words, table.header)
            units = {f: unit for f, i in columns.items() if (unit := _unit_of(table.header[i]))}
            return SetTable("hevy" if is_hevy else "strong", units, list(_rows(table, columns)))
    return None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", cell).casefold()))


def _unit_of(heading: str) -> str | None:
    return UNIT_WORDS.get(_words(heading).rpartition(" ")[2])


def _field_of(heading: str) -> str | None:
    name = _words(heading)
    if unit := _unit_of(heading):
        name = name.rpartition(" ")[0] or ("weight" if unit in ("kg", "lb") else "distance")
    return _FIELDS.get(name)


def _columns(table: Table) -> dict[str, int] | None:
    columns = table.columns(_field_of)
    if len(columns) > _COLUMNS_BY_CHANCE or columns.keys() >= _REQUIRED:
        if missing := sorted(_REQUIRED - columns.keys()):
            raise InputError(
                f"The header has no column for {' or '.join(missing)}. Export the file again."
            )
        return columns
    named = {index: _words(cell) for index, cell in enumerate(table.header) if cell}
    if len(named) in _TRANSLATED and named[min(named)] in _DATE_WORDS:
        is_strong = named[max(named)] in ("rpe", "epe", "pse")
        return dict(zip(_TRANSLATED[len(named)], named, strict=True)) if is_strong else None
    return None


def _rows(table: Table, columns: dict[str, int]) -> Iterator[Row]:
    # Some programs leave off empty cells at the end, but a row cut before its reps has lost data.
    needed = max(columns[field] for field in ("weight", "reps", "exercise"))
    part, width = 0, len(table.header)
    for line, cells in table.rows():
        if cells == table.header:
            part += 1
        elif sum(map(bool, cells)) > 1:
            if len(cells) <= needed or any(cells[width:]):
                raise InputError(
                    f"Line {line} has {len(cells)} cells where the header has {width}. "
                    "The file may be cut short or damaged: export it again."
                )
            named = {
                field: cells[i] if field in _OWN_WORDS else unicodedata.normalize("NFKC", cells[i])
                for field, i in columns.items()
                if i < len(cells) and cells[i]
            }
            yield Row(line, named, part)
        elif any(cell[:1].isdigit() for cell in cells) or "\n" in "".join(cells):
            raise InputError(f"Line {line} is not a whole row. Export the file again.")
