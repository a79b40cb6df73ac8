"""Finds the table in a CSV file, whichever app wrote it and whichever spreadsheet saved it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from engine.errors import InputError

_HEADER_WITHIN_LINES = 30
_REQUIRED = {"date", "exercise", "weight", "reps"}
_COLUMNS_BY_CHANCE = 5  # a translated header, or a catalogue's, shares a few names
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff]")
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
class Table:
    app: Literal["hevy", "strong"]
    units: dict[str, str]
    """By field, for the columns whose header names one."""
    rows: list[Row]


def find_table(text: str) -> Table | None:
    """The sets in `text`, or None when it has no header of Hevy's or Strong's."""
    lines = io.StringIO(text, newline=None)
    for number, line in enumerate(islice(iter(lines.readline, ""), _HEADER_WITHIN_LINES), start=1):
        for delimiter in ",;\t|":
            header = next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True), [])
            header = [_clean(cell) for cell in header]
            if columns := _read_header(header):
                fields, units = columns
                is_hevy = any(_words(cell) == "exercise title" for cell in header)
                rows = list(_rows(lines, delimiter, header, fields, first_line=number + 1))
                return Table("hevy" if is_hevy else "strong", units, rows)
    return None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", cell.casefold()))


def _read_header(header: list[str]) -> tuple[dict[int, str], dict[str, str]] | None:
    fields: dict[int, str] = {}
    units: dict[str, str] = {}
    for index, name in enumerate(map(_words, header)):
        stem, _, last = name.rpartition(" ")
        if unit := UNIT_WORDS.get(last):
            name = stem or ("weight" if unit in ("kg", "lb") else "distance")
        if field := _FIELDS.get(name):
            if field in fields.values():
                raise InputError(f"The header has two columns for {name}. Delete one of them.")
            fields[index] = field
            units |= {field: unit} if unit else {}
    if len(fields) > _COLUMNS_BY_CHANCE or set(fields.values()) >= _REQUIRED:
        if missing := sorted(_REQUIRED - set(fields.values())):
            raise InputError(
                f"The header has no column for {' or '.join(missing)}. Export the file again."
            )
        return fields, units
    named = [index for index, cell in enumerate(header) if cell]
    if len(named) in _TRANSLATED and _words(header[named[0]]) in _DATE_WORDS:
        is_strong = _words(header[named[-1]]) in ("rpe", "epe", "pse")
        return (dict(zip(named, _TRANSLATED[len(named)], strict=True)), {}) if is_strong else None
    return None


def _rows(
    lines: io.StringIO, delimiter: str, header: list[str], fields: dict[int, str], first_line: int
) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    # Some programs leave off empty cells at the end, but a row cut before its reps has lost data.
    needed = max(
        index for index, field in fields.items() if field in ("weight", "reps", "exercise")
    )
    line, part = first_line, 0
    try:
        for raw in reader:
            cells = [_clean(cell) for cell in raw]
            if cells == header:
                part += 1
            elif sum(map(bool, cells)) > 1:
                if len(cells) <= needed or any(cells[len(header) :]):
                    raise InputError(
                        f"Line {line} has {len(cells)} cells where the header has {len(header)}. "
                        "The file may be cut short or damaged: export it again."
                    )
                named = {fields[i]: cell for i, cell in enumerate(cells) if cell and i in fields}
                yield Row(line, named, part)
            elif any(cell[:1].isdigit() for cell in cells) or "\n" in "".join(cells):
                raise InputError(f"Line {line} is not a whole row. Export the file again.")
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(f"Line {line} is not CSV ({error}). Export the file again.") from None


def _clean(cell: str) -> str:
    """Without padding, and without the marks that make a spreadsheet keep a cell as text."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell))
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if cell[:1] == "'" and cell[1:2] in tuple("0123456789=+-@") else cell
