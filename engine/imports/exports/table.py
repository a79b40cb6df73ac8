"""Finds the table in a CSV file, whichever app wrote it and whichever spreadsheet saved it."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from sys import intern

from engine.errors import InputError
from engine.imports.exports.model import App
from engine.tables import Table, possible_tables

_REQUIRED = {"date", "exercise", "weight", "reps"}
_COLUMNS_BY_CHANCE = 5  # a translated header, or a catalogue's, shares a few names
_OWN_WORDS = ("title", "exercise", "note", "workout_note")  # `№` stays `№`
_WEIGHT_WITH_UNIT = re.compile(r"(.*\d) ?(kgs?|lbs?)", re.IGNORECASE)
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
_FITNOTES_FIELDS = _FIELDS | {"exercise": "exercise", "time": "seconds", "comment": "note"}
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
# Strong translates the header of these layouts, and keeps their order.
_SET = ("exercise", "order", "weight", "reps", "distance", "seconds")
_TRANSLATED = [
    ("date", "title", *duration, *_SET, *notes, *rpe)
    for duration in ((), ("duration",))
    for notes in ((), ("note", "workout_note"))
    for rpe in ((), ("rpe",))
]
_TRANSLATIONS = {
    "date": ("date", "datum", "fecha", "data", "dato", "tarih", "дата", "日付", "日期", "날짜"),
    "weight": ("gewicht", "poids", "peso", "vikt", "vekt", "vægt", "вес", "重量", "무게", "중량"),
    "rpe": ("rpe", "epe", "pse"),
}


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: dict[str, str]
    """By field, without the cells that are empty."""
    part: int
    """Counts up at each repeat of the header, where a second export was pasted below."""


@dataclass(frozen=True)
class SetTable:
    app: App
    units: dict[str, str]
    """By field, for the columns whose header names one."""
    rows: Iterator[Row]


def find_table(text: str) -> SetTable | None:
    """The sets in `text`, or None when it has no app's header."""
    for table in possible_tables(text):
        headings = [_words(cell) for cell in table.header]
        if "date" in map(_first_word, headings) and any(h.startswith("set 1") for h in headings):
            raise InputError(
                "It has a column for each set, as StrongLifts writes, and that app is not "
                "supported. Microcycle imports from Hevy, Strong and FitNotes."
            )
        app = _app_of(headings)
        if columns := _named_columns(table, app) or _translated_columns(headings):
            units = {f: unit for f, i in columns.items() if (unit := _unit_of(headings[i]))}
            return SetTable(app, units, _rows(table, columns))
    return None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", cell).casefold()))


def _first_word(heading: str) -> str:
    return heading.partition(" ")[0]


def _app_of(headings: list[str]) -> App:
    if "exercise title" in headings:
        return "hevy"
    return "fitnotes" if {"date", "exercise", "category"} <= set(headings) else "strong"


def _unit_of(heading: str) -> str | None:
    return UNIT_WORDS.get(heading.rpartition(" ")[2])


def _named_columns(table: Table, app: App) -> dict[str, int] | None:
    def field_of(cell: str) -> str | None:
        name = _words(cell)
        if unit := _unit_of(name):
            name = name.rpartition(" ")[0] or ("weight" if unit in ("kg", "lb") else "distance")
        if name == "weight" and unit == "lb" and "weight kg" in map(_words, table.header):
            return None  # FitNotes on an iPhone gives both
        return (_FITNOTES_FIELDS if app == "fitnotes" else _FIELDS).get(name)

    fields = set(map(field_of, table.header)) - {None}
    if len(fields) <= _COLUMNS_BY_CHANCE and not fields >= _REQUIRED:
        return None
    if missing := sorted(_REQUIRED - fields):
        raise InputError(
            f"The header has no column for {' or '.join(missing)}. Export the file again."
        )
    return table.columns(field_of)


def _translated_columns(headings: list[str]) -> dict[str, int] | None:
    """The layout in which the date's heading is known, and the weight's or the RPE's."""
    places = [index for index, heading in enumerate(headings) if heading]
    for layout in (layout for layout in _TRANSLATED if len(layout) == len(places)):
        columns = dict(zip(layout, places, strict=True))
        known = {f for f, i in columns.items() if headings[i] in _TRANSLATIONS.get(f, ())}
        has_rpe = headings[places[-1]] in _TRANSLATIONS["rpe"]
        sure = "weight" in known or (has_rpe and "duration" in layout)
        if "date" in known and sure and has_rpe == ("rpe" in layout):
            return columns
    return None


def _rows(table: Table, columns: dict[str, int]) -> Iterator[Row]:
    # Some programs leave off empty cells at the end, but a row cut before its reps has lost data.
    needed = max(columns[field] for field in ("weight", "reps", "exercise"))
    part, width = 0, len(table.header)

    def read(line: int, cells: list[str]) -> Row | None:
        nonlocal part
        if cells == table.header:
            part += 1
            return None
        if len(cells) - cells.count("") == 1:
            if any(cell[:1].isdigit() or "\n" in cell for cell in cells):
                raise InputError(f"Line {line} is not a whole row. Export the file again.")
            return None
        if len(cells) <= needed or any(cells[width:]):
            raise InputError(
                f"Line {line} has {len(cells)} cells where the header has {width}. "
                "The file may be cut short or damaged: export it again."
            )
        named = {
            field: intern(unicodedata.normalize("NFC" if field in _OWN_WORDS else "NFKC", cell))
            for field, index in columns.items()
            if index < len(cells) and (cell := cells[index])
        }
        return None if _is_total(named) else Row(line, _with_unit_apart(named), part)

    return table.records(read)


def _with_unit_apart(cells: dict[str, str]) -> dict[str, str]:
    """A spreadsheet's number format can leave `40 kg` in the cell."""
    found = _WEIGHT_WITH_UNIT.fullmatch(cells.get("weight", ""))
    return cells | {"weight": found[1], "weight_unit": found[2]} if found else cells


def _is_total(cells: dict[str, str]) -> bool:
    """A line of sums that someone added below the table."""
    label = next(iter(cells.values()), "total").casefold()
    return label.startswith(("total", "sum", "grand total")) and not re.search(
        r"\d", cells.get("date", "")
    )
