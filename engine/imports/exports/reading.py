"""Tells what kind of export a text is, and reads it."""

from engine.errors import InputError
from engine.imports.exports.csv_export import read_workouts
from engine.imports.exports.hevy_text import is_hevy_text, read_hevy_text
from engine.imports.exports.model import DateOrder, Export, WeightUnit
from engine.imports.exports.table import find_table


def read_export(
    text: str, unit: WeightUnit | None = None, date_order: DateOrder | None = None
) -> Export | None:
    """None when the text is no export of Hevy's or Strong's. One bad row refuses all of it."""
    if table := find_table(text):
        export = read_workouts(table, unit, date_order)
    elif is_hevy_text(text):
        export = read_hevy_text(text)
    else:
        return None
    if not export.workouts:
        raise InputError("It holds no sets. Export it again once a workout is logged.")
    return export
