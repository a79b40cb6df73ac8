"""Exercise names, reduced to the English words that matter.

vocabulary.csv, which is model-labelled, gives other spellings and the Spanish and German words.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib import resources

from engine.text import unaccented

Words = frozenset[str]

IMPLEMENTS = frozenset({"barbell", "dumbbell", "kettlebell", "band", "cable", "machine"})

_WORD = re.compile(r"[^\W_]+")
_DOSE = re.compile(r"\b\d+[:x]\d+\b")  # `Plank 1:00`, `Squat 5x5`
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LONGEST_PHRASE = 6
_SHORTEST_PART, _LONGEST_COMPOUND = 3, 40


@lru_cache(maxsize=8192)
def words(name: str) -> Words:
    """The same for `Squat (Barbell)`, `BB squats` and `Sentadilla con barra`."""
    return frozenset(_translated([part for word in _tokens(name) for part in _parts(word)]))


def slug(name: str) -> str:
    """The id that an exercise of this name gets."""
    return "-".join(_WORD.findall(_plain(name)))


def _translated(tokens: Sequence[str]) -> Iterator[str]:
    """The longest phrase wins: `peso muerto` is a deadlift, and `peso corporal` is no weight."""
    vocabulary, start = _vocabulary(), 0
    while start < len(tokens):
        ahead = tuple(tokens[start : start + _LONGEST_PHRASE])
        phrases = (ahead[:length] for length in range(len(ahead), 1, -1))
        phrase = next((each for each in phrases if each in vocabulary), ahead[:1])
        yield from vocabulary.get(phrase, phrase)
        start += len(phrase)


@lru_cache(maxsize=8192)
def _parts(word: str) -> tuple[str, ...]:
    """`Schrägbankdrücken` is three words. One that is not made wholly of known words is kept."""
    return (_split(word) if len(word) <= _LONGEST_COMPOUND else ()) or (word,)


def _split(word: str) -> tuple[str, ...]:
    if word in _stems():
        return (word,)
    for end in range(len(word) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
        if (head := _singular(word[:end])) in _stems() and (rest := _split(word[end:])):
            return head, *rest
    return ()


@cache
def _stems() -> frozenset[str]:
    """The words that German joins: its own, and those that it borrows."""
    known = (
        _tokens(each) for row in _rows() for each in (row["means"], *_spellings(row["german"]))
    )
    return frozenset(tokens[0] for tokens in known if len(tokens) == 1)


@cache
def _vocabulary() -> dict[tuple[str, ...], tuple[str, ...]]:
    return {
        tuple(part for word in _tokens(other) for part in _parts(word)): tuple(row["means"].split())
        for row in _rows()
        for language in ("english", "spanish", "german")
        for other in _spellings(row[language])
    }


@cache
def _rows() -> list[dict[str, str]]:
    text = (resources.files("engine.strength.exercises") / "vocabulary.csv").read_text("utf-8")
    return list(csv.DictReader(text.splitlines()))


def _spellings(cell: str) -> set[str]:
    return {*cell.split("|"), *cell.translate(_UMLAUTS).split("|")} - {""}


def _tokens(name: str) -> list[str]:
    return [_singular(word) for word in _WORD.findall(_DOSE.sub(" ", _plain(name)))]


def _plain(name: str) -> str:
    return unaccented(name).casefold().replace("'", "").replace("’", "")


def _singular(word: str) -> str:
    if word.endswith(("sses", "ches", "shes")):
        return word[:-2]
    if word == "carries":
        return "carry"
    return word[:-1] if len(word) > 2 and word.endswith("s") and not word.endswith("ss") else word
