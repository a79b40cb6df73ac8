"""The catalogue in force: the built-in exercises, and what users added to them."""

import csv
from functools import cache
from importlib import resources

from engine.jobs.context import Context
from engine.strength.catalogue import Catalogue
from engine.strength.exercise import Exercise
from engine.strength.names import slug


@cache
def built_in_catalogue() -> Catalogue:
    text = (resources.files("engine.strength") / "data/exercises.csv").read_text("utf-8")
    return Catalogue(_built_in(row) for row in csv.DictReader(text.splitlines()))


def load_catalogue(context: Context) -> Catalogue:
    """The built-in exercises, with the store's added or put in their place."""
    own = context.store.exercises()
    return Catalogue([*built_in_catalogue(), *own]) if own else built_in_catalogue()


def _built_in(row: dict[str, str]) -> Exercise:
    lists = ("muscles", "secondary_muscles", "equipment", "joint_stress")
    return Exercise.model_validate(
        {
            "id": slug(row["name"]),
            "name": row["name"],
            "pattern": row["pattern"],
            "level": row["level"],
            "aliases": row["aliases"].split("|") if row["aliases"] else (),
            "harder": slug(row["harder"]) or None,
            **{column: row[column].removeprefix("none").split() for column in lists},
            **dict.fromkeys(row["traits"].split(), True),
        }
    )
