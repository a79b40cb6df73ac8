"""Exercise names, reduced to the words that matter."""

import re
from functools import lru_cache

from engine.text import unaccented

Words = frozenset[str]

_WORD = re.compile(r"[^\W_]+")
_FILLER = frozenset({"a", "the", "with", "on", "of", "and", "exercise"})
_SPELLINGS = {
    "db": "dumbbell",
    "dumbell": "dumbbell",
    "bb": "barbell",
    "kb": "kettlebell",
    "banded": "band",
    "flye": "fly",
    "flie": "fly",
    "jumping": "jump",
    "single": "one",
    "pushup": "push up",
    "pressup": "press up",
    "pullup": "pull up",
    "chinup": "chin up",
    "situp": "sit up",
    "stepup": "step up",
    "pulldown": "pull down",
    "pushdown": "push down",
    "deadlift": "dead lift",
    "benchpress": "bench press",
    "skullcrusher": "skull crusher",
    "deadbug": "dead bug",
    "plyo": "plyometric",
    "stretching": "stretch",
    "rdl": "romanian dead lift",
    "ohp": "overhead press",
}

IMPLEMENTS = frozenset({"barbell", "dumbbell", "kettlebell", "band", "cable", "machine"})


@lru_cache(maxsize=8192)
def words(name: str) -> Words:
    """The same for `Squat (Barbell)`, `barbell squats` and `BB squat`."""
    singulars = (_singular(word) for word in _WORD.findall(_plain(name)))
    spelled = " ".join(_SPELLINGS.get(word, word) for word in singulars)
    return frozenset(spelled.split()) - _FILLER


def slug(name: str) -> str:
    """The id that an exercise of this name gets."""
    return "-".join(_WORD.findall(_plain(name)))


def _plain(name: str) -> str:
    return unaccented(name).casefold().replace("'", "").replace("’", "")


def _singular(word: str) -> str:
    if word.endswith(("sses", "ches", "shes")):
        return word[:-2]
    if word == "carries":
        return "carry"
    return word[:-1] if len(word) > 2 and word.endswith("s") and not word.endswith("ss") else word
