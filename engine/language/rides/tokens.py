"""Cuts a sentence into tokens, and works out which of them the rider is asking for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile

from engine.cycling.zones import Zone
from engine.language.rides.lexicon import ENTRIES, Kind, Meaning
from engine.language.rides.quantities import mark_quantities
from engine.language.rides.spelling import fold
from engine.language.rides.traced import Traced

ZONE_WORDS = (Kind.ZONE, Kind.OPENERS, Kind.PERCENT, Kind.HINT, Kind.EASY)
COUNTS = (Kind.REPEATS, Kind.ROUNDS)
TIMES = (Kind.MINUTES, Kind.SECONDS)

_PHRASES = {
    tuple(phrase.split()): (kind, meaning)
    for kind, meaning, languages in ENTRIES
    for phrase in ", ".join(languages).split(", ")
}
_LONGEST_PHRASE = max(map(len, _PHRASES))
_QUANTITY = re.compile(r"(?:([a-z]+)=)?(?:(\d+)x)?(\d+(?:\.\d+)?)")
_MARKS = {"/": Kind.OR, "+": Kind.WITH, "<": Kind.AT_MOST} | dict.fromkeys(":=~@", Kind.LINK)
_STOPS = ",.;!?()-\n"
_SMALL = (Kind.LINK, Kind.TO, Kind.IN)
_NEGATABLE = (Kind.ZONE, Kind.HINT, Kind.STYLE, Kind.MODE, Kind.LEVEL, Kind.WARMUP, Kind.COOLDOWN)
_LONGEST_REST_MINUTES = 10
_WITHOUT = ("no", "without", "sin")
_OPENS_AN_ASIDE = ("after", "before", "from", "did", "despues", "tras", "antes", "que", "hice")
_WITHIN_NEGATION = (*_SMALL, Kind.WISH, Kind.HAVE, Kind.WITH, Kind.SESSION, Kind.RIDE)


class Stance(IntEnum):
    """How much a mention counts. For each field, only those that stand highest are heard."""

    REFUSED = 0
    HISTORY = 1
    BACKGROUND = 2
    WANTED = 3


@dataclass(eq=False)
class Token:
    kind: Kind
    text: str
    meaning: Meaning = None
    amount: float = 0
    repeats: int = 1
    position: int = 0
    clause: int = 0
    standing: Stance = Stance.WANTED
    span: tuple[int, int] = (0, 0)
    """Where the rider's own words for it are."""

    @property
    def numeric(self) -> bool:
        return bool(_QUANTITY.fullmatch(self.text)) or self.text[:1].isdigit()


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = list(_tokens(mark_quantities(fold(text))))
        for position, token in enumerate(self.tokens):
            token.position = position
        self._mark_rests()
        self._cut_clauses()
        for token in self.tokens:
            token.standing = self._standing(token)

    def all(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    def heard(self, tokens: Sequence[Token]) -> list[Token]:
        """Those that stand highest, and after the rider's last correction of them."""
        best = max([Stance.BACKGROUND, *(token.standing for token in tokens)])
        kept = [token for token in tokens if token.standing is best]
        for correction in self.all(Kind.CORRECTION):
            kept = [token for token in kept if token.position > correction.position] or kept
        return kept

    def clause_of(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.clause == token.clause]

    def before(self, token: Token, skipping: Sequence[Kind] = _SMALL) -> Token:
        return _first(self.tokens[: token.position][::-1], skipping)

    def after(self, token: Token, skipping: Sequence[Kind] = _SMALL) -> Token:
        return _first(self.tokens[token.position + 1 :], skipping)

    def quote(self, *tokens: Token) -> str:
        words = self.text[min(t.span[0] for t in tokens) : max(t.span[1] for t in tokens)]
        return " ".join("".join(c if c.isprintable() else " " for c in words).split())

    def still_stands(self, token: Token) -> bool:
        return token.standing is Stance.WANTED and token in self.heard(self.all(token.kind))

    def negated_by(self, no: Token) -> list[Token]:
        """What it rules out or limits, up to the next negation."""
        clause = self.clause_of(no)
        reach = list(takewhile(lambda t: t.kind is not Kind.NOT, clause[clause.index(no) + 1 :]))
        limits = [t for t in reach if self.before(t).kind is Kind.MORE_THAN]
        near = reach if reach and no.kind is Kind.NOT else clause
        refused = [t for t in near if t.standing is Stance.REFUSED and t.kind in _NEGATABLE]
        return refused or [t for t in limits if t.numeric or t.kind is Kind.ZONE]

    def may_negate(self, no: Token, zone: Zone | None) -> bool:
        """Whether the zone is named only in the reach of this negation."""
        easy = self.all(Kind.EASY) if zone and zone.is_easy else []
        named = [t for t in self.tokens if zone and t.meaning is zone] or easy
        reach = takewhile(lambda t: t.text not in ("time", "tiempo"), self.tokens[no.position :])
        return bool(named) and set(named) <= {t for t in reach if t.clause == no.clause}

    def _mark_rests(self) -> None:
        """The "recovery" of "with 5 min recovery" is not the ride's zone."""
        for token in self.all(Kind.ZONE, Kind.EASY):
            beside = (self.before(token), self.after(token))[: 2 if self.all(Kind.SETS) else 1]
            lengths = [t.amount for t in beside if t.kind in (*TIMES, Kind.NUMBER)]
            brief = any(minutes <= _LONGEST_REST_MINUTES for minutes in lengths)
            others = len(self.all(*ZONE_WORDS, Kind.SETS, Kind.STYLE, *COUNTS)) > 1
            none = self.all(Kind.SETS) and token.meaning and beside[0].text in _WITHOUT
            if (brief or none) and token.meaning in (Zone.RECOVERY, None) and others:
                token.kind = Kind.BETWEEN

    def _cut_clauses(self) -> None:
        """People leave out commas, so a turn between what was and what is wanted also cuts."""
        clause, seen = 0, set[Kind]()
        for token in self.tokens:
            aside, told = bool(seen & {Kind.PAST, Kind.ELSEWHEN}), bool(seen & set(ZONE_WORDS))
            if (
                token.kind in (Kind.BREAK, Kind.CORRECTION)
                or (aside and token.kind in (Kind.WISH, Kind.NOW))
                or (told and Kind.PAST in seen and token.kind is Kind.AND)
                or (told and not aside and token.text in _OPENS_AN_ASIDE)
            ):
                clause, seen = clause + 1, set()
            token.clause = clause
            seen.add(token.kind)
            # "Threshold yesterday easy today": the aside ends with its time word.
            more = any(t.kind in ZONE_WORDS for t in self.tokens[token.position :])
            if token.kind is Kind.PAST and told and more:
                clause, seen = clause + 1, set()

    def _standing(self, token: Token) -> Stance:
        clause = self.clause_of(token)
        earlier = [other for other in clause if other.position < token.position]
        # A negation is spent on the first thing of this kind that follows it.
        in_reach = takewhile(lambda other: other.kind is not token.kind, reversed(earlier))
        negations = [other for other in in_reach if other.kind is Kind.NOT]
        unwanted = any(self.after(no, (Kind.LINK,)).kind is Kind.WISH for no in negations)
        if self._is_negated(token) or (unwanted and token.kind in (Kind.ZONE, Kind.EASY)):
            return Stance.REFUSED
        kinds = {other.kind for other in clause}
        if Kind.PAST in kinds:
            return Stance.HISTORY
        return Stance.BACKGROUND if negations or Kind.ELSEWHEN in kinds else Stance.WANTED

    def _is_negated(self, token: Token) -> bool:
        previous = self.before(token, _WITHIN_NEGATION)
        if previous.kind is Kind.OR:
            previous = self.before(previous, (*_WITHIN_NEGATION, Kind.OR))
            return previous.kind is token.kind and previous.standing is Stance.REFUSED
        if previous.kind is Kind.MORE_THAN and token.kind is Kind.ZONE:
            return all(other.kind is not Kind.NOT for other in self.clause_of(token))
        if token.kind is Kind.MODE:
            same_device = previous.meaning is token.meaning
            broken = Kind.BROKEN in (previous.kind, self.after(token, (*_SMALL, Kind.MODE)).kind)
            if broken or (same_device and previous.standing is Stance.REFUSED):
                return True
        following = self.after(token, ())
        ends_in_no = following.text == "no" and self.after(following, (Kind.NOW,)).text in _STOPS
        return previous.kind is Kind.NOT or ends_in_no


_NOTHING = Token(Kind.BREAK, "")


def _first(tokens: Sequence[Token], skipping: Sequence[Kind]) -> Token:
    return next((token for token in tokens if token.kind not in skipping), _NOTHING)


def _tokens(marked: Traced) -> Iterator[Token]:
    found = list(re.finditer("[^ ]+", marked.text))
    words, start = [word[0] for word in found], 0
    while start < len(words):
        phrases = (tuple(words[start : start + n]) for n in range(_LONGEST_PHRASE, 0, -1))
        if phrase := next((phrase for phrase in phrases if phrase in _PHRASES), ()):
            kind, meaning = _PHRASES[phrase]
            token = Token(kind, " ".join(phrase), meaning)
        else:
            token = _unlisted(words[start])
        first, start = found[start], start + (len(phrase) or 1)
        token.span = marked.spans[first.start()][0], marked.spans[found[start - 1].end() - 1][1]
        yield token


def _unlisted(word: str) -> Token:
    if found := _QUANTITY.fullmatch(word):
        kind = Kind[(found[1] or "number").upper()]
        return Token(kind, word, amount=float(found[3]), repeats=int(found[2] or 1))
    if word in _STOPS:
        return Token(Kind.BREAK, word)
    return Token(Kind.UNKNOWN if word.isalpha() else _MARKS.get(word, Kind.LINK), word)
