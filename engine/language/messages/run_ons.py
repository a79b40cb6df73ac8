"""Parts clauses that were typed with nothing between them, as they are on a phone."""

import re
from functools import lru_cache

from engine.language.body import with_parts_marked
from engine.language.messages.phrases import (
    body,
    framing,
    grammar,
    moves,
    time,
    trips,
    verdicts,
    wishes,
)

DAY_MARK = re.compile(
    r"(?:\b(?:on|for|from|(?<!instead )(?<!place )of|between|del?|para|el|entre) )?\bD\d+\b"
)
_STATES = (body.TIRED, body.ILL, body.SORE, body.WELL)
_REPORTS = (
    *_STATES,
    *(time.NO_TIME, time.LESS_TIME, time.BARE_LESS_TIME, time.TIME, time.SHORT_OF_TIME),
    *(verdicts.TOO_EASY, verdicts.TOO_HARD, verdicts.AS_PLANNED),
)
_WITH_A_DAY = (time.BARE_NO_TIME, body.EASIER, moves.MOVE, moves.SWAPPED)
_VENUES = (wishes.INDOORS, wishes.OUTDOORS)
_ALSO_OPENERS = ("ill", "well", "better", "mejor", "easy", "light", "dead", "spent")
_MOST_WORDS = 24


def core_of(part: str) -> str:
    """Without days and filler, and with `LEN` for a length."""
    bare = " ".join(re.sub(r"\bL\d+\b", "LEN", DAY_MARK.sub(" ", part)).split())
    return framing.OPENING.sub("", " ".join(framing.FILLER.sub(" ", bare).split()))


def parted(part: str) -> list[str]:
    """A cut needs a whole phrase on both sides, or on one and a plain sign of a break."""
    words = part.split()
    if len(words) > _MOST_WORDS or wishes.WHY.match(core_of(part)) or _is_one_move(part):
        return [part]
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    cuts = [(left, right) for left, right in cuts if not _dangles(left, right)]
    after_a_phrase = [cut for cut in cuts if _is_a_clause(cut[0])]
    if pairs := [cut for cut in after_a_phrase if _can_follow(*cut)]:
        left, right = max(pairs, key=_shares_out_days)
        return [left, *parted(right)]
    if is_phrase(part):
        return [part]
    for left, right in cuts:
        if _leads_in(left, right) and _can_follow(left, right):
            return [left, *parted(right)]
    for left, right in after_a_phrase:
        is_break = re.search(r"D\d+$", left) and not framing.GOES_ON.match(right)
        if (is_break or framing.FRESH_START.match(right)) and core_of(right):
            return [left, right]
    return [part]


def _is_a_clause(words: str) -> bool:
    return core_of(words) not in _ALSO_OPENERS and is_phrase(words)


def _is_one_move(part: str) -> bool:
    return bool(DAY_MARK.search(part) and moves.MOVE.match(core_of(part)))


def is_phrase(part: str) -> bool:
    dated = (*_WITH_A_DAY, *_VENUES) if DAY_MARK.search(part) else (wishes.UNDO, body.EASIER)
    return _is_one_of(part, (*_REPORTS, *dated))


def is_state(part: str) -> bool:
    """Whether it tells how the athlete is, or how a session was."""
    return _is_one_of(part, (body.TIRED, body.ILL, body.SORE, verdicts.TOO_EASY, verdicts.TOO_HARD))


@lru_cache(maxsize=1024)
def _is_one_of(part: str, phrases: tuple[re.Pattern[str], ...]) -> bool:
    core = " ".join(framing.MILD.sub("", core_of(part)).split())
    forms = {core, with_parts_marked(core)}
    return any(phrase.match(form) for phrase in phrases for form in forms)


@lru_cache(maxsize=1024)
def _can_follow(left: str, right: str) -> bool:
    """In "can't ride outside" and "only 40 min easy", the last word is no clause."""
    if right in _ALSO_OPENERS:
        return False
    if _is_one_of(right, (*_VENUES, body.EASIER)) and not framing.FRESH_START.match(right):
        is_own = DAY_MARK.search(right) and DAY_MARK.search(left) and not _is_one_of(left, _VENUES)
        return bool(is_own or _is_one_of(left, _STATES) or not is_phrase(left))
    if re.search(rf"\b{grammar.INSTEAD_OF}\b", left) and not framing.FRESH_START.match(right):
        return False
    if _is_one_of(left, (moves.MOVE, moves.SWAPPED)) and not _is_one_of(right, _REPORTS):
        return False
    return is_phrase(right) or is_phrase(_first(right))


@lru_cache(maxsize=1024)
def _first(part: str) -> str:
    return parted(part)[0]


def _dangles(left: str, right: str) -> bool:
    """Whether the last word on the left needs the first on the right."""
    is_a_list = right[0] == "D" and re.search(r"\bD\d+$", left)
    return bool(is_a_list or framing.UNFINISHED.search(left))


def _shares_out_days(cut: tuple[str, str]) -> tuple[bool, bool, int]:
    """A day between two phrases goes to the one without, and never to how the athlete is now."""
    left, right = (bool(DAY_MARK.search(side)) for side in cut)
    return left and right, right and _is_one_of(cut[0], _STATES), len(cut[0])


def _leads_in(left: str, right: str) -> bool:
    """Whether these words are an aside before a clause, and not its subject or its denial."""
    aside = core_of(left)
    if not aside or framing.BINDS_WHAT_FOLLOWS.search(aside) or trips.AWAY.match(aside):
        return False
    is_theirs = framing.SOMEONE_ELSE.fullmatch(aside.split()[-1])
    if is_theirs and not framing.FIRST_PERSON.search(right):
        return False
    if framing.FRESH_START.match(with_parts_marked(re.sub(r"^D\d+ ", "", right))):
        return True
    is_reason = framing.COMMITMENT.search(aside) or framing.WEATHER.search(aside)
    is_of_time = not _is_one_of(right, (*_STATES, verdicts.TOO_EASY, verdicts.TOO_HARD))
    is_dated = re.search(r"D\d+$", left) and " " in aside  # one word may be a name
    if _is_one_of(right, (time.BARE_LESS_TIME,)):  # else it is the appointment's length
        return bool(framing.BUSY.search(aside))
    return bool((is_reason or is_dated) and is_of_time)
