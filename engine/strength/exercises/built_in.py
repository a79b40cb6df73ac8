"""The exercises that ship with Microcycle. They are model-labelled.

built_in.csv holds those that are prescribed. variations.csv holds those that are only logged, each
with the pattern, muscles, level and joint stress of the one that it is like.
"""

import csv
from collections.abc import Iterable
from functools import cache
from importlib import resources

from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import slug

_LISTS = ("muscles", "secondary_muscles", "equipment", "joint_stress")
_NAMES = ("aliases", "short_names")


@cache
def built_in_exercises() -> tuple[Exercise, ...]:
    prescribed = {row["name"]: row for row in _rows("built_in.csv")}
    variations = (_variation(row, prescribed[row["like"]]) for row in _rows("variations.csv"))
    return tuple(map(_exercise, (*prescribed.values(), *variations)))


@cache
def built_in_catalogue() -> Catalogue:
    return Catalogue(built_in_exercises())


def _rows(filename: str) -> Iterable[dict[str, str]]:
    text = (resources.files("engine.strength.exercises") / filename).read_text("utf-8")
    return csv.DictReader(text.splitlines())


def _variation(row: dict[str, str], like: dict[str, str]) -> dict[str, str]:
    held = "loadable" in row["traits"] and "wrist" not in like["joint_stress"]
    return (
        like
        | row
        | {
            "traits": f"{row['traits']} log_only",
            "joint_stress": like["joint_stress"]
            + " wrist" * (held and row["equipment"] != "machine"),
            "harder": "",
            "short_names": "",
        }
    )


def _exercise(row: dict[str, str]) -> Exercise:
    return Exercise.model_validate(
        {
            "id": slug(row["name"]),
            "name": row["name"],
            "pattern": row["pattern"],
            "level": row["level"],
            **{column: row[column].split("|") for column in _NAMES if row[column]},
            "harder": slug(row["harder"]) or None,
            **{column: row[column].removeprefix("none").split() for column in _LISTS},
            **dict.fromkeys(row["traits"].split(), True),
        }
    )
