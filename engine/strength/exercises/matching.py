"""Which exercise a name in a log stands for. A wrong match is worse than none."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from engine.athlete.vocabulary import Equipment
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import IMPLEMENTS, slug, words
from engine.strength.logged import LoggedSet
from engine.values import Record

_SAYS_EQUIPMENT = IMPLEMENTS | {"ez", "smith", "suspension", "bodyweight", "weighted"}
_SAYS_PAIR = re.compile(r"\b(pair|total|combined)\b", re.IGNORECASE)


class MappedName(Record):
    """What one athlete means by a name. Its id is the name's `name_key`."""

    stored_as = "MappedName"
    name: str
    exercise_id: str | None
    """None keeps the name apart from every exercise."""
    pair: bool = False
    """Its weights are for two dumbbells together."""


@dataclass(frozen=True)
class NameMatch:
    exercise: Exercise | None
    pair: bool = False
    mapped: bool = False
    rivals: tuple[Exercise, ...] = ()
    """What else the name could mean, as it does not say what was lifted."""


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same whatever the case, accents, spacing or brackets."""
    return slug(name) or name.strip()


class NameMatcher:
    """The catalogue, as one athlete names it."""

    def __init__(self, catalogue: Catalogue, mapped: Iterable[MappedName] = ()) -> None:
        self._catalogue = catalogue
        self._mapped = {each.id: each for each in mapped}
        self._matches: dict[tuple[str, bool], NameMatch] = {}

    def mapped(self, name: str) -> NameMatch | None:
        """What the athlete has said that it means."""
        if (mapped := self._mapped.get(name_key(name))) is None:
            return None
        return NameMatch(self._catalogue.get(mapped.exercise_id or ""), mapped.pair, mapped=True)

    def match(self, name: str, *, weighted: bool = False) -> NameMatch:
        """For a name in an export, which nobody is there to confirm."""
        if (name, weighted) not in self._matches:
            self._matches[name, weighted] = self.mapped(name) or self._read(name, weighted)
        return self._matches[name, weighted]

    def match_set(self, logged: LoggedSet) -> NameMatch:
        return self.match(logged.known_as, weighted=bool(logged.weight_kg))

    def _read(self, name: str, weighted: bool) -> NameMatch:
        bare = _SAYS_PAIR.sub(" ", name)
        exercise = self._catalogue.find(bare)
        if exercise and bare != name:
            in_hand = Equipment.DUMBBELL in exercise.equipment
            return NameMatch(exercise, pair=True) if in_hand else NameMatch(None)
        if not _SAYS_EQUIPMENT.isdisjoint(words(name)):
            return NameMatch(exercise)
        others = (self._catalogue.find(f"{name} ({each})") for each in sorted(IMPLEMENTS))
        rivals = tuple(dict.fromkeys(e for e in others if e and e.loadable and e is not exercise))
        if exercise is None:
            return NameMatch(None, rivals=rivals)
        if _is_short_for(name, exercise) or (weighted and rivals and not exercise.equipment):
            return NameMatch(None, rivals=(exercise, *rivals))
        return NameMatch(exercise, rivals=rivals if exercise.loadable else ())


def _is_short_for(name: str, exercise: Exercise) -> bool:
    """Whether a short name is all that it has in common with the exercise."""
    full = {exercise.name}.difference(exercise.short_names).union(exercise.aliases)
    return bool(exercise.short_names) and not any(words(each) <= words(name) for each in full)


def relabelled(logged: LoggedSet, match: NameMatch) -> LoggedSet:
    """The set as that exercise. What was written can always be had back from it."""
    exercise, name, weight_kg = match.exercise, logged.known_as, logged.logged_kg
    if weight_kg:
        if exercise.assisted if exercise and exercise.loadable else "assisted" in words(name):
            weight_kg = -abs(weight_kg)  # apps write help as a positive weight
        elif "assisted" in words(logged.exercise_name):
            weight_kg = abs(weight_kg)
        weight_kg /= 2 if match.pair else 1
    return logged.but(
        exercise_id=exercise.id if exercise else None,
        exercise_name=exercise.name if exercise else name,
        logged_name=name,
        weight_kg=weight_kg,
        pair=match.pair,
        mapped=match.mapped,
    )
