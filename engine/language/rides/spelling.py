"""Folds a sentence into the lexicon's spelling, and tells which language it is in."""

import re
import unicodedata

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language.rides.lexicon import ENTRIES, NUMBERS, UNITS, Kind
from engine.language.rides.reading import Language
from engine.language.rides.traced import Traced
from engine.text import unaccented

_ENGLISH, _SPANISH = 0, 1
_WORD = re.compile(r"[a-z]+")
_TWO_TYPOS_FROM_LETTERS = 8
_ONE_TYPO_FROM_LETTERS = 5


def _words(side: int, *, without: tuple[Kind, ...] = ()) -> frozenset[str]:
    phrases = [entry[side] for kind, _, entry in ENTRIES if kind not in without]
    return frozenset(_WORD.findall(" ".join([*phrases, UNITS[side], *NUMBERS[side]])))


_KNOWN = _words(_ENGLISH) | _words(_SPANISH)
# A typo is corrected only toward a word that carries the request: a wrong "not" or "raced" would
# reverse it.
_SMALL_TALK = (
    *(Kind.PLAIN, Kind.LINK, Kind.BREAK, Kind.ASKING, Kind.OTHER_SPORT, Kind.AT_MOST),
    *(Kind.NOT, Kind.BROKEN, Kind.CORRECTION, Kind.PAST, Kind.ELSEWHEN),
)
_OFTEN_MISTYPED = ("hour", "hora", "easy", "warm", "yesterday", "tomorrow")
_CARRYING = _words(_ENGLISH, without=_SMALL_TALK) | _words(_SPANISH, without=_SMALL_TALK)
_KEYWORDS = sorted({*_OFTEN_MISTYPED, *(w for w in _CARRYING if len(w) >= _ONE_TYPO_FROM_LETTERS)})
_SHARED = ("a", "me", "no", "tempo", "sweet", "spot", "sprint", "ftp", "z", "vo", "max", "base")
_SOUNDS_ALIKE = str.maketrans({"v": "b", "z": "s", "c": "s", "y": "i", "h": None})
_BY_SOUND = {word.translate(_SOUNDS_ALIKE): word for word in _KEYWORDS}

_SYMBOLS = (
    (r"[’‘´`′]", "'"),
    (r"[″”“]|''", '"'),
    (r"[‐-―]", "-"),
    (r"×", "x"),
    (r"(?<=\d) ?½", ".5"),
    (r"½", "0.5"),
    (r"&", " and "),
    (r"(?i)\bw/o\b", "without"),
    (r"(?i)\bw/", "with "),
)
_SPELLINGS = (
    (r"(?<=[a-z])'s\b", ""),
    (r"(?<=[a-z])'(?=[a-z])", ""),
    (r"\b[vb][o0] ?2(?!\d)(?:[ -]?max(?:imo)?)?|\bvo ?max\b", " vo2max "),
    (r"(?<![\w.])(\d),(\d\d?)(?!\d)", r"\1.\2"),
    (r"(?<![\w.])[.,](?=\d\d?\b)", "0."),
    (r"(?<=[a-z])-(?=[a-z\d])|(?<=\d)-(?=[a-z])", " "),
    (r"\bs[wu]\w{1,4} ?e?sp[o0]r?t\b", "sweet spot"),
    (r"\b(?:half (?:a )?dozen|media docena)(?: of| de)?\b", "6"),
    (r"\b(?:(?:a|one|una) )?(?:dozen|docena)(?: of| de)?\b", "12"),
    (r"\b(?:(?:a )?(?:couple|pair)(?: of)?|(?:un )?par de)\b", "2"),
    (r"\b(twice|thrice)\b", lambda found: "2 times" if found[1] == "twice" else "3 times"),
    (r"\b[lv]t2\b", "lt"),
    (r"\b[lv]t1\b", "aerobic threshold"),
    (r"\bo/us?\b", "over under"),
    (r"\bover ?/ ?under", "over under"),
    (r"\b(min|mins|hr|hrs|aprox|approx|max)\.", r"\1"),
)


def fold(text: str) -> Traced:
    """Lower case, no accents, and each word as the lexicon spells it."""
    plain = Traced(text).rewritten(*_SYMBOLS, (r"[^ -@a-z]", lambda found: _plain(found[0])))
    return plain.rewritten(*_SPELLINGS, (_WORD.pattern, lambda word: _respell(word[0])))


def detect_language(text: str) -> Language:
    """The language with more words of its own; English when nothing tells."""
    words = [word for word in _WORD.findall(fold(text).text) if word not in _SHARED]
    english, spanish = _words(_ENGLISH), _words(_SPANISH)
    lead = sum((word in spanish) - (word in english) for word in words)
    lead += len(re.findall(r"[¿¡ñáéíóú]", text.lower()))
    return Language.SPANISH if lead > 0 else Language.ENGLISH


def _plain(character: str) -> str:
    return "".join(str(unicodedata.digit(c, c)) for c in unaccented(character)).lower()


def _respell(word: str) -> str:
    if word in _KNOWN or len(word) < 3:
        return word
    forms = (word, re.sub(r"(.)\1{2,}", r"\1", word), re.sub(r"e?s$", "", word), word.rstrip("s"))
    for form in (*forms, re.sub(r"(as?|it[oa]s?)$", "o", word)):
        if form in _KNOWN and len(form) > 2:
            return form
    for form in (word, word.removesuffix("s")):
        if found := _BY_SOUND.get(form.translate(_SOUNDS_ALIKE)) or _nearest(form):
            return found
    return word


def _nearest(word: str) -> str | None:
    """People seldom mistype a first letter, and in a short word only swap or drop one."""
    candidates = [keyword for keyword in _KEYWORDS if keyword[0] == word[0]]
    if len(word) < _ONE_TYPO_FROM_LETTERS:
        candidates = [c for c in candidates if len(word) == 4 and set(word) <= set(c)]
    candidates.sort(key=len, reverse=True)  # In a tie, a letter was dropped rather than added.
    typos = 2 if len(word) >= _TWO_TYPOS_FROM_LETTERS else 1
    found = process.extractOne(word, candidates, scorer=OSA.distance, score_cutoff=typos)
    return found[0] if found else None
