"""The exercises that ship with Microcycle, from built_in.csv. They are model-labelled."""

import csv
from functools import cache
from importlib import resources

from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import slug

_LISTS = ("muscles", "secondary_muscles", "equipment", "joint_stress")


@cache
def built_in_exercises() -> tuple[Exercise, ...]:
    text = (resources.files("engine.strength.exercises") / "built_in.csv").read_text("utf-8")
    return tuple(_exercise(row) for row in csv.DictReader(text.splitlines()))


@cache
def built_in_catalogue() -> Catalogue:
    return Catalogue(built_in_exercises())


def _exercise(row: dict[str, str]) -> Exercise:
    return Exercise.model_validate(
        {
            "id": slug(row["name"]),
            "name": row["name"],
            "pattern": row["pattern"],
            "level": row["level"],
            "aliases": row["aliases"].split("|") if row["aliases"] else (),
            "harder": slug(row["harder"]) or None,
            **{column: row[column].removeprefix("none").split() for column in _LISTS},
            **dict.fromkeys(row["traits"].split(), True),
        }
    )
