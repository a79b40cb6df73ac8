"""The exercises there are, and finding one by the name a person gives it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations

from engine.athlete.words import closest
from engine.strength.exercise import EXPLOSIVE, GENTLE, Exercise, Pattern
from engine.strength.exercises.implied import implied_words
from engine.strength.exercises.names import IMPLEMENTS, Words, words

_LONGEST_NAME = 200
_MOST_WORDS, _MOST_IMPLIED = 12, 4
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
        """By any of its names, whatever the case, word order, plural or language.

        No word is ignored, unless it is true of the exercise anyway.
        """
        wanted = words(name)
        if exercise := self._by_words.get(wanted):
            return exercise
        if len(wanted) > _MOST_WORDS:
            return None
        for count in range(1, min(len(wanted), _MOST_IMPLIED + 1)):
            found = {
                exercise.id: exercise
                for extra in combinations(wanted, count)
                if (exercise := self._by_words.get(wanted.difference(extra)))
                if implied_words(exercise).issuperset(extra)
            }
            if found:
                return next(iter(found.values())) if len(found) == 1 else None
        return None

    def suggest(self, name: str) -> list[str]:
        """The names nearest to one that was not found, best first."""
        wanted = self._respelled(name)
        likeness: dict[str, float] = {}
        for known, exercise in self._by_words.items():
            if shared := len(wanted & known):
                score = shared / len(wanted | known) + 0.01 * (exercise.main - exercise.log_only)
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
        if named and named.log_only and named.pattern is Pattern.ISOLATION:
            # Whoever rules out the barbell skull crusher does not want it with an EZ bar.
            ids |= self._holding(words(named.name) - IMPLEMENTS - {"rope"})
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
        return [
            *((words(short), exercise) for exercise in self for short in exercise.short_names),
            *((words(alias), exercise) for exercise in self for alias in exercise.aliases),
            *((words(exercise.name), exercise) for exercise in self),
        ]

    @cached_property
    def _by_words(self) -> dict[Words, Exercise]:
        """Names win over aliases, and those over short names, by coming later."""
        return {known: exercise for known, exercise in self._names if known}


def _kinds(exercise: Exercise) -> tuple[str, ...]:
    pattern = (exercise.pattern,) if exercise.pattern in _KINDS else ()
    return (*pattern, *exercise.equipment, *exercise.muscles)
