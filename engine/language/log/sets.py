"""Reads a line such as `squat 3x5 80kg @8`, as people type them."""

import re
from typing import Literal

from pydantic import Field, ValidationError

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.log.words import (
    HIGHEST_RPE,
    MAX_LINE_LENGTH,
    Amount,
    Fields,
    UnreadableLineError,
    check_length,
    out_of_range,
    put,
    read_amount,
    read_words,
)
from engine.language.measures import KG_PER_UNIT, MAX_WEIGHT_KG
from engine.strength.logged import SetKind
from engine.values import Value

_MOST_SETS_TYPED = 10  # so that 20x5 is a weight for 5 reps, and 5x20 is five sets
_DAY_S = 24 * 3600


class Lift(Value):
    """One or more equal sets of an exercise. Give reps, a duration or a distance."""

    exercise: str = Field(min_length=1, max_length=200, description="A name, an alias or an id.")
    sets: int = Field(1, ge=1, le=50)
    reps: int | None = Field(None, ge=0, le=1000)
    duration_s: int | None = Field(None, gt=0, le=_DAY_S)
    distance_m: float | None = Field(None, gt=0, le=100_000)
    weight_kg: float | None = Field(
        None, ge=-MAX_WEIGHT_KG, le=MAX_WEIGHT_KG, description="Negative for assistance."
    )
    rpe: float | None = Field(None, ge=1, le=HIGHEST_RPE)
    kind: SetKind = "normal"
    side: Literal["left", "right"] | None = Field(None, description="Leave out for both sides.")
    note: str = Field("", max_length=MAX_LINE_LENGTH)


_LEADING_SETS = re.compile(r"(\d+ ?(?:[x×]|sets? of) ?\d+(?:s|m|min)?) +([^\W\d].*)", re.IGNORECASE)
_LEADING_REPS = re.compile(r"(\d+) +(\D+)")
_SETS_IN_NAME = re.compile(r"\d ?(?:[x×@] ?\d|kg|lb|reps?\b)|(?<!90/9)\d$", re.IGNORECASE)
_SETS_START = re.compile(r"(?<=[\s:,])[(@+\-x×]?\d|(?<=\s)(?:bw|warm[ -]?up|[@x×] )", re.IGNORECASE)
_EXAMPLE = "Write it like: squat 3x5 80kg @8, or plank 3x45s."


def read_lifts(text: str, units: Units) -> list[Lift]:
    """The sets in `text`: one exercise to a line, or with semicolons between.

    A weight with no unit is in the athlete's own. What follows ` #` is a note.
    """
    lines = [line for part in re.split(r"[;\n]", text) if (line := " ".join(part.split()))]
    if not lines:
        raise InputError(f"There is nothing to log. {_EXAMPLE}")
    return [lift for line in lines for lift in _read_line(line, units)]


def _read_line(line: str, units: Units) -> list[Lift]:
    check_length(line)
    body, _, note = line.partition(" #")
    faults = []
    for name, sets in _splits(body):
        try:
            groups = _read_groups(read_words(sets), "lb" if units is Units.IMPERIAL else "kg")
            groups[-1]["note"] = note.strip()
            return [Lift.model_validate({"exercise": name, **group}) for group in groups]
        except UnreadableLineError as error:
            faults.append(str(error))
        except ValidationError as error:
            raise out_of_range(line, error) from None
    cause = faults[0] if faults else "it needs an exercise and then its sets"
    raise InputError(f"{line!r} cannot be read: {cause}. {_EXAMPLE}")


def _splits(line: str) -> list[tuple[str, str]]:
    """Each way to cut the line into a name and sets, since a name may hold a number too."""
    lead = ""
    if leading := _LEADING_SETS.fullmatch(line) or _LEADING_REPS.fullmatch(line):
        lead, line = leading.groups()
    cuts = [found.start() for found in _SETS_START.finditer(line)] + [len(line)] * bool(lead)
    names = {cut: re.sub(r"(?: at| with| for|[\s:,\-–])+$", "", line[:cut]) for cut in cuts}
    return [
        (name, f"{lead} {line[cut:]}")
        for cut, name in names.items()
        if re.search(r"[^\W\d]", name) and not _SETS_IN_NAME.search(name)
    ]


def _read_groups(words: list[str], weight_unit: str) -> list[Fields]:
    """Commas part sets that differ. A weight holds until another is given."""
    groups: list[Fields] = []
    for part in " ".join(words).split(","):
        fields = _read_group(part.split(), weight_unit)
        if (
            groups
            and "sets" in groups[-1]
            and _is_work(groups[-1])
            and re.match(r" \d+ ", f"{part} ")
        ):
            raise UnreadableLineError(f"{part.split()[0]!r} could be reps, a weight or an effort")
        if groups and not (_is_work(fields) and _is_work(groups[-1])):
            for name, value in fields.items():  # the comma of `3x5, 80kg` parts nothing
                put(groups[-1], name, value)
        else:
            groups.append(fields)
    if not _is_work(groups[-1]):
        raise UnreadableLineError("it gives no reps, time or distance")
    is_rep_list = not any({"sets", "weight_kg"} & group.keys() for group in groups[:-1])
    weight = groups[-1].get("weight_kg") if is_rep_list else None
    for group in groups:
        weight = group.pop("weight_kg", weight)
        if weight:
            group["weight_kg"] = weight
    return groups


def _is_work(fields: Fields) -> bool:
    return bool({"reps", "duration_s", "distance_m"} & fields.keys())


def _read_group(words: list[str], weight_unit: str) -> Fields:
    fields: Fields = {}
    chains: list[list[Amount]] = []
    for word in words:
        if word in ("warmup", "drop", "failure"):
            put(fields, "kind", word)
        elif word in ("left", "right"):
            put(fields, "side", word)
        else:
            chains.append(_read_chain(word, weight_unit))
    weighed = any(amount.unit == "kg" for chain in chains for amount in chain)
    if sum(map(_is_bare, chains)) > 1:
        raise UnreadableLineError("its numbers could be sets, reps or a weight")
    for chain in sorted(chains, key=lambda chain: (len(chain) == 1, _is_bare(chain))):
        if len(chains) > 1 and chain[0] == Amount(2, None) and chain[-1].unit == "kg":
            pair = len(chain) == 2 and any(len(other) > 1 for other in chains if other is not chain)
            chain = chain[1:] if pair else chain  # 3x10 2x24kg is a pair of dumbbells
        for amount, role in zip(chain, _roles(chain, fields, weighed=weighed), strict=True):
            bare_weight = role == "weight_kg" and amount.unit is None
            value = amount.value * KG_PER_UNIT[weight_unit] if bare_weight else amount.value
            put(fields, role, round(value, 3))
    return fields


def _is_bare(chain: list[Amount]) -> bool:
    return len(chain) == 1 and chain[0].unit is None


def _read_chain(word: str, weight_unit: str) -> list[Amount]:
    """The amounts of a word such as `80kgx5x3`."""
    first, *rest = word.removeprefix("@").removeprefix("x").split("x")
    amount = read_amount(first)
    if amount.unit is None:
        if word.startswith("@") and not rest and 0 <= amount.value <= HIGHEST_RPE:
            amount = read_amount(f"{first}rpe")
        elif word[0] in "@+-":
            amount = read_amount(first + weight_unit)
    return [amount, *map(read_amount, rest)]


def _roles(chain: list[Amount], known: Fields, *, weighed: bool) -> list[str]:
    """The field that each amount fills. A bare number gets its role from its place."""
    by_unit = {"kg": "weight_kg", "s": "duration_s", "m": "distance_m"}
    roles = [amount.unit and by_unit.get(amount.unit, amount.unit) for amount in chain]
    if "tss" in roles:
        raise UnreadableLineError("only a ride has TSS")
    lead = chain[0].value
    looks_heavy = lead > _MOST_SETS_TYPED or not lead.is_integer()
    if len(chain) > 1 and roles[0] is None and looks_heavy and not weighed:
        roles[0] = "weight_kg"
    if _is_work(dict.fromkeys(filter(None, roles), 0)):
        free = ["sets", "weight_kg"]
    elif _is_work(known):
        free = ["weight_kg"]
    elif roles[0] == "weight_kg":
        free = ["reps", "sets"]
    elif "sets" in roles or roles.count(None) == 1:
        free = ["reps", "weight_kg"]
    else:
        free = ["sets", "reps", "weight_kg"]
    if roles.count(None) > len(free):
        raise UnreadableLineError("it holds more numbers than a set has")
    return [role or free.pop(0) for role in roles]
