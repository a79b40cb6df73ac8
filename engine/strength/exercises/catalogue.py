"""The exercises there are, and finding one by the name a person gives it."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.athlete.words import closest
from engine.strength.exercise import EXPLOSIVE, GENTLE, Exercise, Pattern
from engine.strength.exercises.names import IMPLEMENTS, Words, words

_LONGEST_NAME = 200
_SUGGESTIONS = 3
_TYPO_LIKENESS_PCT = 75
# Not every pattern: someone who rules out squats does not mean the leg press.
_KINDS = EXPLOSIVE | GENTLE | {Pattern.CORE, Pattern.CONDITIONING}


class Catalogue:
    """Of two exercises with one id the later wins, so a user's own replace the built-in ones."""

    def __init__(self, exercises: Iterable[Exercise]) -> None:
        self._by_id = {exercise.id: exercise for exercise in exercises}
        self._covered: dict[str, frozenset[str]] = {}

    def __iter__(self) -> Iterator[Exercise]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, exercise_id: str) -> Exercise | None:
        return self._by_id.get(exercise_id)

    def find(self, name: str) -> Exercise | None:
        """By name or alias, whatever the case, word order or plural. It never guesses."""
        wanted = words(name)
        if exercise := self._by_words.get(wanted):
            return exercise
        # Apps add the implement to every name: `Leg Press (Machine)`, `Plank (Weighted)`.
        qualifiers = wanted & (IMPLEMENTS | {"weighted", "bodyweight"})
        exercise = self._by_words.get(wanted - qualifiers)
        if exercise is None or ("bodyweight" in qualifiers and exercise.loadable):
            return None
        return exercise if qualifiers & IMPLEMENTS <= set(exercise.equipment) else None

    def suggest(self, name: str) -> list[str]:
        """The names nearest to one that was not found, best first."""
        wanted = self._respelled(name)
        likeness: dict[str, float] = {}
        for known, exercise in self._by_words.items():
            if shared := len(wanted & known):
                score = shared / len(wanted | known) + 0.01 * exercise.main
                likeness[exercise.name] = max(score, likeness.get(exercise.name, 0))
        return sorted(likeness, key=lambda each: -likeness[each])[:_SUGGESTIONS]

    def covered_by(self, name: str) -> frozenset[str]:
        """The ids a person means to rule out with a name: that exercise and its variations.

        A misspelling counts too, since leaving out too much is the safer mistake.
        """
        if name not in self._covered:
            self._covered[name] = self.covered_as_spelt(name) or self._holding(
                self._respelled(name)
            )
        return self._covered[name]

    def covered_as_spelt(self, name: str) -> frozenset[str]:
        """Empty when the name could only be a misspelling."""
        named = self.find(name)
        ids = self._holding(words(name))
        return ids | self._holding(words(named.name)) if named else ids

    def _holding(self, wanted: Words) -> frozenset[str]:
        ids = {exercise.id for known, exercise in self._names if wanted and wanted <= known}
        if len(kind := wanted - {"lift"}) == 1:  # `olympic lifts`, `kettlebell`, `calves`
            ids |= {exercise.id for exercise in self if kind in map(words, _kinds(exercise))}
        return frozenset(ids)

    def _respelled(self, name: str) -> Words:
        vocabulary = sorted({word for known in self._by_words for word in known} | {"deadlift"})
        typed = words(name[:_LONGEST_NAME])
        return words(" ".join(closest(w, vocabulary, _TYPO_LIKENESS_PCT) or w for w in typed))

    @cached_property
    def _names(self) -> list[tuple[Words, Exercise]]:
        aliases = [(words(alias), exercise) for exercise in self for alias in exercise.aliases]
        return aliases + [(words(exercise.name), exercise) for exercise in self]

    @cached_property
    def _by_words(self) -> dict[Words, Exercise]:
        """Names come after aliases, and so win over them."""
        return {known: exercise for known, exercise in self._names if known}


def _kinds(exercise: Exercise) -> tuple[str, ...]:
    pattern = (exercise.pattern,) if exercise.pattern in _KINDS else ()
    return (*pattern, *exercise.equipment, *exercise.muscles)
