"""Finds the records in a CSV or JSON list, whatever its columns are called."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from engine.athlete.words import key_of
from engine.errors import InputError

_MOST_EXERCISES = 10_000
FLAGS = ("compound", "timed", "loadable", "per_side", "main", "low_reps", "easy", "assisted")

_HEADER_WITHIN_LINES = 30
_DELIMITERS = ",;\t|"
_HEADINGS = {
    "name": ("exercise", "exercises", "exercise name", "title", "exercise title"),
    "pattern": ("movement", "movement pattern", "movement patterns"),
    "muscles": ("muscle", "primary muscles", "primary muscle", "muscle group", "muscle groups"),
    "secondary_muscles": ("secondary", "secondary muscle", "other muscles"),
    "equipment": ("equipment required", "equipment needed"),
    "level": ("difficulty",),
    "joint_stress": ("joints",),
    "aliases": ("alias", "other names"),
    "traits": (),
    "harder": (),
    "mechanic": (),
    "category": (),
    "instructions": (),
    "force": (),
    "side": (),
    **{flag: (f"is {flag}",) for flag in FLAGS},
    "timed": ("is timed", "is duration"),
    "loadable": ("is loadable", "is weight", "weighted"),
    "per_side": ("unilateral",),
}
_FIELDS = {key_of(name): field for field, names in _HEADINGS.items() for name in (field, *names)}
_OF_A_WORKOUT_LOG = re.compile(r"date|starttime|setorder|setindex")
_FREE_EXERCISE_DB_KEYS = frozenset({"force", "mechanic", "primaryMuscles", "category"})


@dataclass(frozen=True)
class ListRow:
    where: str
    cells: dict[str, str]
    """By field. An empty cell is there, as an empty string; a missing column is not."""
    public: bool = False
    """It is in the layout of free-exercise-db."""


def is_exercise_list(text: str) -> bool:
    return _is_json(text) or _find_header(text) is not None


def read_rows(text: str) -> list[ListRow]:
    found = _json_records(text) if _is_json(text) else _csv_records(text)
    records = list(islice(found, _MOST_EXERCISES + 1))
    if len(records) > _MOST_EXERCISES:
        raise InputError(f"It holds more than {_MOST_EXERCISES:,} exercises. Import fewer.")
    if not records:
        raise InputError("It holds no exercises. Give it one for each row, under a header.")
    return records


def _is_json(text: str) -> bool:
    return re.match(r'\s*(\[\s*[\[{"\]]|\{)', text) is not None


def _json_records(text: str) -> Iterator[ListRow]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"It is not valid JSON ({error}). Check it, or download it again."
        ) from None
    if isinstance(items, dict):
        items = items.get("exercises")
    if not isinstance(items, list):
        raise InputError('It is not a list of exercises. Write one like [{"name": "Sled Drag"}].')
    for number, item in enumerate(items, start=1):
        entry = item if isinstance(item, dict) else {"name": item if isinstance(item, str) else ""}
        cells = {
            field: _as_text(value, field)
            for key, value in entry.items()
            if (field := _FIELDS.get(key_of(key)))
        }
        yield ListRow(f"Exercise {number}", cells, public=entry.keys() >= _FREE_EXERCISE_DB_KEYS)


def _as_text(value: object, field: str) -> str:
    if value == [] and field in ("joint_stress", "equipment"):
        return "none"
    if isinstance(value, list):
        return "|".join(map(str, value))
    return "" if value is None else str(value).strip()


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    """Its line, delimiter and cells. A title above it may also say `Exercises`, so most wins."""
    best, most = None, 0
    for number, line in enumerate(islice(io.StringIO(text), _HEADER_WITHIN_LINES), start=1):
        for delimiter in _DELIMITERS:
            row = next(csv.reader([line[:2000]], delimiter=delimiter, skipinitialspace=True), [])
            keys = [key_of(_clean(cell)) for cell in row]
            known = [_FIELDS[key] for key in keys if key in _FIELDS]
            if "name" in known and any(map(_OF_A_WORKOUT_LOG.fullmatch, keys)):
                return None
            if "name" in known and len(known) > most:
                best, most = (number, delimiter, keys), len(known)
    return best


def _csv_records(text: str) -> Iterator[ListRow]:
    found = _find_header(text)
    if found is None:
        raise InputError("It has no column called name. Put one in the header.")
    header_line, delimiter, keys = found
    fields = {index: _FIELDS[key] for index, key in enumerate(keys) if key in _FIELDS}
    if twice := [field for field in fields.values() if list(fields.values()).count(field) > 1]:
        raise InputError(f"The header has two columns for {twice[0]}. Delete one of them.")
    lines = islice(io.StringIO(text), header_line, None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for raw in reader:
            where, row = f"Line {header_line + reader.line_num}", [_clean(cell) for cell in raw]
            if any(row[len(keys) :]):
                raise InputError(f"{where} has more cells than the header. Put lists in quotes.")
            if (
                not any(row)
                or [key_of(cell) for cell in row] == keys
                or row[0].startswith(("#", "```"))
            ):
                continue
            yield ListRow(where, {field: row[i] for i, field in fields.items() if i < len(row)})
    except csv.Error as error:
        raise InputError(f"It is not CSV ({error}). Save it as CSV again.") from None


def _clean(cell: str) -> str:
    """Without padding, and without the marks that make a spreadsheet keep a cell as text."""
    cell = cell.strip().strip("\u200b\ufeff")
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")
