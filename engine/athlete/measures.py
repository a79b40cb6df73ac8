"""Weights, distances and heights as people type them: `74 kg`, `2,400 m`, `100 miles`."""

import re

from engine.athlete.schema import Measure
from engine.athlete.vocabulary import Units
from engine.athlete.words import quoted
from engine.errors import InputError

KG_PER_LB = 0.45359237

# By the unit that is kept: each spelling, less any plural s, and its size in that unit.
_SIZES = {
    "kg": {"kg kilo kilogram": 1, "lb pound #": KG_PER_LB, "st stone": 14 * KG_PER_LB},
    "km": {"km k kilometre kilometer": 1, "mi mile": 1.609344},
    "m": {"m metre meter hm vm m+ d+": 1, "ft foot feet '": 0.3048},
}
_THOUSANDS = re.compile(r"(?<=\d)[,. '’](?=\d{3}(?!\d))")
_AMOUNT = re.compile(r"(\d{1,9}(?:[.,]\d+)?) ?([^\d\s.]*)\.?")
_STONES_AND_POUNDS = re.compile(r"(\d\d?) ?(?:st|stone) ?(\d\d?) ?(?:lbs?)?")


def read_measure(text: str, measure: Measure, units: Units) -> float:
    """The amount in the metric unit. A bare number is in the athlete's own units."""
    typed = _THOUSANDS.sub("", " ".join(text.casefold().split()))
    typed = _STONES_AND_POUNDS.sub(lambda found: f"{int(found[1]) * 14 + int(found[2])} lb", typed)
    sizes = {word: size for words, size in _SIZES[measure.metric].items() for word in words.split()}
    usual = measure.imperial if units is Units.IMPERIAL else measure.metric
    found = _AMOUNT.fullmatch(typed)
    if not found or (size := sizes.get(found[2].removesuffix("s") or usual)) is None:
        raise InputError(
            f"{quoted(text)} cannot be read. Write a number with {measure.metric} or "
            f"{measure.imperial} after it."
        )
    amount = round(float(found[1].replace(",", ".")) * size, 1)
    if not measure.least <= amount <= measure.most:
        raise InputError(
            f"{quoted(text)} is out of range. "
            f"Write {measure.least:g} to {measure.most:g} {measure.metric}."
        )
    return amount
