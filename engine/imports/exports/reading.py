"""Tells what kind of export a text is, and reads it."""

from itertools import islice

from engine.errors import InputError
from engine.imports.exports.csv_export import hopeful_rows, read_workouts
from engine.imports.exports.hevy_text import is_hevy_text, read_hevy_text
from engine.imports.exports.model import DateOrder, Export, WeightUnit
from engine.imports.exports.table import find_table

_ROWS_SCREENED = 100


def read_export(
    text: str, unit: WeightUnit | None = None, date_order: DateOrder | None = None
) -> Export | None:
    """None when the text is no app's export. One bad row refuses all of it."""
    if table := find_table(text):
        export = read_workouts(table, unit, date_order)
    elif is_hevy_text(text):
        export = read_hevy_text(text)
    else:
        return None
    if not export.workouts:
        raise InputError("It holds no sets. Export it again once a workout is logged.")
    return export


def starts_an_export(start: str, unit: WeightUnit | None) -> bool:
    """Whether a long file is worth decoding, from its `start`. Raises if its first rows are bad."""
    if table := find_table(start.rpartition("\n")[0]):
        list(islice(hopeful_rows(table, unit), _ROWS_SCREENED))
    return table is not None
