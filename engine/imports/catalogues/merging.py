"""Turns records into exercises, and merges them into a catalogue by name."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from engine.athlete.synonyms import read_choice, read_equipment, read_muscles
from engine.athlete.vocabulary import BodyArea, Equipment, Level
from engine.athlete.words import closest, key_of, quoted, read_yes_no
from engine.errors import InputError
from engine.imports.catalogues.guessing import guess_equipment, guess_pattern, is_one_sided
from engine.imports.catalogues.rows import FLAGS, ListRow
from engine.strength.exercise import GENTLE, Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import Words, slug, words

T = TypeVar("T")

_LONGEST_NAME = 100
_LONGEST_CELL = 1000
_FAULTS_SHOWN = 10
_SIDE = re.compile(r"[ ,(-]+(left|right)( side| arm| leg)?\)?$", re.IGNORECASE)
_ONLY_FOR_GUESSING = ("name", "category", "instructions", "force")
_NOT_KNOWN = ("", "-", "?", "n/a", "na", "null", "unknown")
_WEIGHTS = frozenset(
    Equipment(name) for name in ["barbell", "dumbbell", "kettlebell", "cable", "machine"]
)
_WEIGHTS |= {Equipment.TRAP_BAR, Equipment.EZ_BAR}


def merge(records: Iterable[ListRow], catalogue: Catalogue) -> list[Exercise]:
    """Each exercise that the records name, as it should now be. Raises with the first faults.

    A user's cells replace ours. The public list only adds, as it knows less than we do.
    """
    merged: dict[str, Exercise] = {}
    by_name: dict[Words, str] = {}
    faults = []
    for record in records:
        try:
            name, given = _without_side(_name(record.cells.get("name", "")), _given(record))
        except InputError as error:
            faults.append(f"{record.where}: {error}")
            if len(faults) > _FAULTS_SHOWN:
                faults[-1] = "There are more, from here on."
                break
            continue
        known = merged.get(by_name.get(words(name), "")) or _match(name, given, record, catalogue)
        if known is None:
            exercise = _new(name, given, record)
        else:
            known = merged.get(known.id, known)
            aliases = tuple(dict.fromkeys((*known.aliases, *given.pop("aliases", ()))))
            exercise = (
                known if record.public else known.but(**given, aliases=aliases, log_only=False)
            )
        merged[exercise.id], by_name[words(name)] = exercise, exercise.id
    if faults:
        raise InputError("\n".join(faults))
    return list(merged.values())


def _without_side(name: str, given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """`Side Plank (Left)` and `Side Plank (Right)` are one exercise, done on each side."""
    whole = _SIDE.sub("", name)
    return (whole, given | {"per_side": True}) if whole != name and words(whole) else (name, given)


def _match(
    name: str, given: dict[str, Any], record: ListRow, catalogue: Catalogue
) -> Exercise | None:
    """A user's `Squat` with a kettlebell is not our barbell squat, though that is its alias."""
    known = catalogue.get(slug(name)) or catalogue.find(name)
    if known is None or record.public or words(known.name) == words(name):
        return known
    equipment = set(given.get("equipment", known.equipment))
    same = equipment <= set(known.equipment) and bool(equipment) == bool(known.equipment)
    return known if same else None


def _new(name: str, given: dict[str, Any], record: ListRow) -> Exercise:
    category = record.cells.get("category", "")
    pattern = given.get("pattern") or guess_pattern(name, given.get("muscles", ()), category)
    equipment = _equipment(name, given, record)
    held = record.cells.get("force") == "static"
    guessed = {
        "compound": pattern not in (None, Pattern.ISOLATION, Pattern.CORE, *GENTLE),
        "timed": pattern in (Pattern.STRETCH, Pattern.CARRY) or category == "cardio" or held,
        "loadable": pattern not in GENTLE and not _WEIGHTS.isdisjoint(equipment),
        "per_side": is_one_sided(name),
    }
    fields = guessed | given | {"pattern": pattern, "equipment": equipment}
    return Exercise(id=slug(name), name=name, **fields)


def _equipment(name: str, given: dict[str, Any], record: ListRow) -> tuple[Equipment, ...]:
    """Unknown equipment is `other`, never bodyweight. The public list names only one item."""
    stated: tuple[Equipment, ...] | None = given.get("equipment")
    if stated is not None and not record.public:
        return stated
    guessed = guess_equipment(name, record.cells.get("instructions", ""))
    left_blank = record.cells.get("equipment") == "" and not record.public
    if stated is None and (record.public or not (guessed or left_blank)):
        stated = (Equipment.OTHER,)
    return tuple(dict.fromkeys((*(stated or ()), *guessed)))


def _given(record: ListRow) -> dict[str, Any]:
    """The fields that the record fills in."""
    given: dict[str, Any] = {}
    for field, text in record.cells.items():
        if text.casefold() in _NOT_KNOWN or field in _ONLY_FOR_GUESSING:
            continue
        if len(text) > _LONGEST_CELL:
            raise InputError(f"{field} is over {_LONGEST_CELL} characters long. Shorten it.")
        try:
            given |= _read(field, text)
        except InputError as error:
            raise InputError(f"{field}: {error}") from None
    return given


def _read(field: str, text: str) -> dict[str, Any]:
    if field in FLAGS:
        return {field: key_of(text) in ("x", "✓") or read_yes_no(text)}
    if field == "traits":
        traits = _items(text, lambda word: (_trait(word),))
        return {flag: flag in traits for flag in FLAGS}
    if field == "side":
        return {"per_side": key_of(text).startswith(("left", "right", "each"))}
    if field == "pattern" and key_of(text) in ("push", "pull", "legs"):
        return {}  # the name and muscles say which kind
    if field == "mechanic":
        return {"compound": key_of(text) == "compound"}
    readers: dict[str, Callable[[], object]] = {
        "pattern": lambda: read_choice(Pattern, text),
        "level": lambda: read_choice(Level, text),
        "muscles": lambda: _items(text, read_muscles),
        "secondary_muscles": lambda: _items(text, read_muscles),
        "equipment": lambda: _items(text, read_equipment),
        "joint_stress": lambda: _items(text, lambda word: (read_choice(BodyArea, word),)),
        "aliases": lambda: tuple(_name(each) for each in re.split(r"[|;,]", text) if each.strip()),
        "harder": lambda: slug(text),
    }
    return {field: readers[field]()}


def _items(text: str, read: Callable[[str], Iterable[T]]) -> tuple[T, ...]:
    """A list, with punctuation or only spaces between its items."""
    items: list[T] = []
    for part in re.split(r"[,;|/+&\n]| and ", text):
        if key_of(part) in ("", "none"):
            continue
        try:
            items += read(part.strip(" ."))
        except InputError as whole:
            try:
                items += [item for word in part.split() for item in read(word)]
            except InputError:
                raise whole from None
    return tuple(dict.fromkeys(items))


def _trait(word: str) -> str:
    if trait := next((flag for flag in FLAGS if key_of(flag) == key_of(word)), None):
        return trait
    near = closest(word, FLAGS)
    fix = f"Did you mean {near}?" if near else f"Choose from {', '.join(FLAGS)}."
    raise InputError(f"{quoted(word)} is not known. {fix}")


def _name(text: str) -> str:
    name = " ".join("".join(c for c in text if c.isprintable() or c in "\t\n\xa0\u200d").split())
    if not words(name[:_LONGEST_NAME]) or len(name) > _LONGEST_NAME:
        raise InputError(
            f"{quoted(text)} is not a name. Give one of 1 to {_LONGEST_NAME} characters."
        )
    return name
