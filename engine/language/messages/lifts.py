"""Finds the sets in a message, among whatever else it says."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.log.sets import Lift, read_lifts
from engine.text import unaccented

_PIECES = re.compile(
    r"[;\n!]| [/|] |(?:[,.]| and| then| but| y| pero| except| salvo| excepto)\s+"
    r"(?=[^\W\d]|\d+ ?x ?\d+ [^\W\d]{4})(?!rpe|rir|@)",
    re.IGNORECASE,
)
_HAS_SETS = re.compile(
    r"\d ?(?:kg|lbs?)? ?[x×*] ?\d|\d ?(?:sets?|reps?|series)\b|(?:kg|lbs?) (?:for )?\d|"
    r"\d(?:[/,] ?\d+)+ ?(?:(?:at|@|a|con) ?\d|[\d.]+ ?(?:kg|lb))|\d ?(?:at|@) ?[\d.,]+ ?(?:kg|lb)|"
    r" 1?\d(?:/1?\d){2,}\.?$",
    re.I,
)
_REP_LIST = re.compile(r"\d[/,]\d+\.?$")  # or a date, unless there are other sets beside it
_REPS_AFTER_A_NAME = re.compile(r"(?<=[^\W\d] )(?<!\bon )(?<!\bel )\d+(?:/\d+)+", re.I)
_NAMED_FIGURES = re.compile(r"([^\W\d]\D*) \d")
_LEAD = re.compile(
    r"^(?:[-•*\s]|(?:i|just|did|done|got|managed|log|logged|today|yesterday|gym|and|then|but|"
    r"except|also|"
    r"hoy|ayer|hice|he hecho|hecho|apunta|gimnasio|luego)\b[:,]?)+",
    re.IGNORECASE,
)
_RESPELT = {
    r"[☀-➿🌀-🫿\ufe0f]+": " ",
    r"\b(?:today|tonight|yesterday|this morning|hoy|ayer)\b:? ?": "",
    r"\b(?:(?:worked |built )?up to|top set(?: of)?|only|just|solo) ": "",
    r"^(\d(?:[\dx×.,@ ]|at)*(?:kg|lbs?)?(?: ?x ?\d+)?) (?:on|en) (?:the )?(\D+)$": r"\2 \1",
    r"(?<=\d) series de (?=\d)": "x",
    r"(?<=\d) repeticiones": " reps",
    r" (?:con|a|w/) ?(?=\d)": " at ",
    r"(?<=\d) de (?=[^\W\d])": " ",
}
_NICKNAMES = {
    "squat": "sqaut|suqat|squta|sqat|sqwat|sq|squatt?ed",
    "deadlift": "deadlfit|dealift|deadlit|dedlift|deadift|deadlifted|dead|deadie|pm",
    "bench": "bnech|benhc|bech|benched|bp",
    "bulgarian split squat": "bulgarian|bulgara|bss",
    "goblet squat": "goblet",
    "front squat": "front",
    "sumo deadlift": "sumo",
    "trap bar deadlift": "(?:trap|hex) ?bar",
    "romanian deadlift": "romanian|rumano",
    "overhead press": "military|militar",
    "incline bench": "incline",
    "kettlebell swing": "swing",
    "hip thrust": "thrust",
    "calf raise": "calve|gemelo",
    "leg curl": "ham(?:my)? curl|femoral",
    "leg extension": "leg ext|extensione",
    "nordic curl": "nordic",
    "lateral raise": "lateral",
    "farmers walk": "farmer",
}
"""Slips and gym talk, tried for a name that is no exercise as it stands."""
_MOST_WORDS_AFTER = 6


class FoundSets(NamedTuple):
    lifts: tuple[Lift, ...]
    unread: tuple[str, ...]
    """Pieces that look like sets, and are not of any exercise that is known."""
    rest: str


def find_sets(text: str, units: Units, is_exercise: Callable[[str], bool]) -> FoundSets:
    lifts: list[Lift] = []
    unread, rest = [], text
    pieces = _PIECES.split(text)
    for piece in pieces if any(map(_HAS_SETS.search, pieces)) else ():
        if not (_HAS_SETS.search(piece) or _REP_LIST.search(piece)):
            named = _NAMED_FIGURES.match(_LEAD.sub("", piece))
            unread += [piece.strip()] if named and is_exercise(named[1]) else []
        elif found := _read(piece, units, is_exercise):
            lifts += found[0]
            rest = rest.replace(piece, found[1], 1)
        else:
            unread.append(piece.strip())
    return FoundSets(tuple(lifts), tuple(unread), rest)


def without_rep_lists(text: str) -> str:
    """So that the 8/8 of "bench 8/8 @ 65" is not taken for the day that it was lifted on."""
    return _REPS_AFTER_A_NAME.sub("8", text)


def _read(
    piece: str, units: Units, is_exercise: Callable[[str], bool]
) -> tuple[list[Lift], str] | None:
    """The sets, and any remark after them. A number is never left over."""
    line = _LEAD.sub("", piece).rstrip(". ")
    for typed, plain in _RESPELT.items():
        line = re.sub(typed, plain, line, flags=re.IGNORECASE)
    words = line.split()
    for end in range(len(words), max(0, len(words) - _MOST_WORDS_AFTER), -1):
        remark = " ".join(words[end:])
        if re.search(r"\d", remark):
            break
        with suppress(InputError):
            lifts = [
                lift.but(exercise=_known_as(lift.exercise, is_exercise))
                for lift in read_lifts(" ".join(words[:end]), units)
            ]
            if all(is_exercise(lift.exercise) for lift in lifts):
                return lifts, remark
    return None


def _known_as(name: str, is_exercise: Callable[[str], bool]) -> str:
    in_full = (
        re.sub(rf"\b(?:{typed})s?\b", plain, unaccented(name), flags=re.IGNORECASE)
        for plain, typed in _NICKNAMES.items()
    )
    return name if is_exercise(name) else next(filter(is_exercise, in_full), name)
