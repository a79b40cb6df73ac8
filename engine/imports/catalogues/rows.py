"""Finds the records in a CSV or JSON list, whatever its columns are called."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from operator import eq

from engine.athlete.words import key_of
from engine.errors import InputError
from engine.tables import Table, possible_tables

_MOST_EXERCISES = 10_000
_MOST_JSON_VALUES = 60 * _MOST_EXERCISES  # each takes some 100 bytes once it is parsed
FLAGS = ("compound", "timed", "loadable", "per_side", "main", "low_reps", "easy", "assisted")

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
    return _is_json(text) or _find_table(text) is not None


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
    if sum(map(text.count, "[{,")) > _MOST_JSON_VALUES:
        raise InputError(f"It holds more than {_MOST_EXERCISES:,} exercises would. Import fewer.")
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


def _find_table(text: str) -> Table | None:
    """A title above the header may also say `Exercises`, so the most known headings win."""
    best, most = None, 0
    for table in possible_tables(text):
        keys = [key_of(cell) for cell in table.header]
        known = [_FIELDS[key] for key in keys if key in _FIELDS]
        if "name" in known and any(map(_OF_A_WORKOUT_LOG.fullmatch, keys)):
            return None
        if "name" in known and len(known) > most:
            best, most = table, len(known)
    return best


def _csv_records(text: str) -> Iterator[ListRow]:
    if not (table := _find_table(text)):
        raise InputError("It has no column called name. Put one in the header.")
    columns, keys = (
        table.columns(lambda cell: _FIELDS.get(key_of(cell))),
        [*map(key_of, table.header)],
    )

    def read(line: int, row: list[str]) -> ListRow | None:
        if any(row[len(keys) :]):
            raise InputError(f"Line {line} has more cells than the header. Put lists in quotes.")
        if row[0].startswith(("#", "```")) or all(map(eq, map(key_of, row), keys)):
            return None
        return ListRow(f"Line {line}", {f: row[i] for f, i in columns.items() if i < len(row)})

    return table.records(read)
