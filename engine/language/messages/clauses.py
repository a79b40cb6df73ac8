"""Cuts a message into clauses, with its days and lengths of time lifted out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.language.messages.days import DayWords, mark_days
from engine.language.messages.phrases import framing, gist, grammar
from engine.language.messages.run_ons import DAY_MARK, core_of, is_phrase, is_state, parted
from engine.language.messages.spelling import folded
from engine.language.rides.parser import parse

_SPELLED = (
    "an?|one|two|three|four|five|six|ten|fifteen|twenty|thirty|forty(?:[ -]five)?|fifty|sixty|"
    "ninety|una?|dos|tres|cuatro|cinco|seis|veinte|treinta|cuarenta(?: y cinco)?|cincuenta|noventa"
)
_LENGTH = re.compile(
    r"(?<![\w:.,])(?:half an? hour|half hour|media hor(?:it)?a|(?:una )?hora y (?:media|cuarto)|"
    r"1/2 ?(?:an )?(?:hour|hr|hora|h)|(?:an )?hour and a (?:half|quarter)|(?<=extra )hour|"
    r"(?:three quarters|3/4) of an hour|tres cuartos de hora|"
    r"(?:a )?couple (?:of )?hours|un par de horas|"
    rf"(?:\d+(?:[.,]\d+)? ?|(?:{_SPELLED})(?: and a half)? )(?:hours?|hrs?|hor(?:it)?as?|h)"
    r"(?: and a half| y media| y cuarto|(?: (?:and |y )?)?[0-5]\d(?: ?(?:minut[eo]s|mins?|m))?)?|"
    rf"(?:\d+ ?-?|(?:{_SPELLED}) )(?:minut[eo]s?|minutitos|mins?)|\d\d\d? ?m|"
    r"(?:(?<=only )|(?<=have )|(?<=got )|(?<=tengo )|(?<=solo )|(?<=can do )|(?<=max )|"
    r"(?<=squeeze )|(?<=it at )|(?<=it to )|(?<=manage )|(?<=spare ))"
    r"(?:[1-9][05](?= (?:for |on )?D\d|$|,| in$| max| tops)|[1-4]:[0-5]\d(?: ?h)?))(?:ish)?(?!\w)"
)
_PLAIN_LENGTHS = {
    "ish$": "",
    "horita": "hora",
    "itos": "os",
    r"^(\d+)(?: ?m)?$": r"\1 min",
    "^1/2.*": "30 min",
    "^(?:three quarters|3/4).*": "45 min",
    "^hour": "an hour",
}
_SENTENCES = re.compile(r"[^.!?;\n]+(?:(?<=\d)\.(?=\d)[^.!?;\n]+)*[.!?;\n]*")
_BREAKS = re.compile(
    r",(?!\d)|:(?!\d)|[()]| -+ |[—–]|"
    r"\b(?:and|but|(?<!or )so(?! (?:tired|sore|easy|hard|sick|much|wiped|knackered|exhausted))|"
    r"because|since(?! D)|due to|plus|although|aunque|(?<=\w )then(?= \w)|"
    r"as(?= (?:i|im|ive|we|its|theres)\b)|"
    r"y(?! como)|pero|asi que|(?<=\w )porque|(?<=, )porque|por lo que|ya que)\b| [&+] "
)
_SWAPS_AND = re.compile(
    r"(\b(?:swap|switch|exchange|flip|(?:inter)?cambia\w*)\b"
    r"(?:(?!\b(?:with|for|por|con)\b|D\d+ D)[^,])*?)"
    r" (?:and|y|&) "
)
_BETWEEN_AND = re.compile(r"(\bL\d+ (?:\w+ )?(?:between|entre) [a-z ]+?) (?:and|y) (?=[a-z])")
_DAY_LIST = re.compile(
    r"(D\d+)(?: ?[&/+] ?| (?:and|or|nor|y|o|ni) (?:on )?|, (?=D\d+(?:,| and| y| or)))(?=D\d)"
)
_NO_UNIT = re.compile(
    r"(\d ?min\w* (?:on |el )?D\d+,? (?:and |y )?(?:D\d+ )?[1-9][05])(?= D\d|$|[,.])"
)
"""The second length of "30 min today and 45 tomorrow"."""
_OLD_LENGTH = re.compile(rf"(\bL\d+(?: \w+){{0,2}}) {grammar.INSTEAD_OF} L?\d+\b")
_SO_ONLY = re.compile(
    r"\b(?:so|asi que) (?:\w+ally )?(?:(?:its )?(?:only|just|solo) (?=L\d)|"
    r"(?=L\d+ (?:max|tops|como|it is|D\d+(?:$|[,.!]))))"
)
"""What follows from an appointment is not the appointment's length."""
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»|https?://\S+')
_SHORTEST_REMARK = 4


@dataclass(frozen=True)
class Clause:
    core: str
    """Without days and filler, and with `LEN` for a length."""
    text: str
    """Without days, and otherwise as written."""
    marked: str
    """With `D0` and so on for its days."""
    days: tuple[DayWords, ...]
    minutes: tuple[int, ...]
    sentence: int
    labelled: bool
    """It follows a heading that is not about training, as in "Lunch: 1 hour max"."""
    doubtful: bool
    """Its sentence is a condition, a guess or somebody's report."""
    question: bool


def clauses_of(text: str) -> list[Clause]:
    marked, days = mark_days(folded(_QUOTED.sub(" something ", text)))
    lengths: list[str] = []

    def mark(found: re.Match[str]) -> str:
        lengths.append(found[0])
        return f"L{len(lengths) - 1}"

    marked = _LENGTH.sub(mark, _NO_UNIT.sub(r"\1 min", marked))
    marked = _SO_ONLY.sub(", only have ", _OLD_LENGTH.sub(r"\1", marked))
    marked = _DAY_LIST.sub(lambda found: _listed(found, marked), marked)
    return list(_clauses(marked, days, lengths))


def _listed(found: re.Match[str], marked: str) -> str:
    """In "only 30 min today and tomorrow no training", the days are not a list."""
    before = re.split(r"[,.;!\n]", marked[: found.start()])[-1]
    after = re.split(r"[,.;!\n]", marked[found.end() :])[0]
    are_two = is_phrase(before + found[1]) and core_of(before) and is_phrase(after)
    return f"{found[1]}, " if are_two else f"{found[1]} "


def _clauses(marked: str, days: list[DayWords], lengths: list[str]) -> Iterator[Clause]:
    for number, sentence in enumerate(_SENTENCES.findall(marked)):
        sentence = framing.COURTESY.sub(" ", framing.DOCTORS_ORDERS.sub(" ", sentence))
        parts = list(_parts(sentence))
        for place, part in enumerate(parts):
            dayless = DAY_MARK.sub(" ", part)
            text = re.sub(r"\bL(\d+)\b", lambda found: lengths[int(found[1])], dayless)
            yield Clause(
                core=core_of(part),
                text=" ".join(text.split()),
                marked=part,
                days=tuple(days[int(n)] for n in re.findall(r"\bD(\d+)", part)),
                minutes=tuple(_minutes(lengths[int(n)]) for n in re.findall(r"\bL(\d+)", part)),
                sentence=number,
                labelled=bool(framing.HEADING.match(sentence)),
                doubtful=_is_doubtful(parts, place),
                question="?" in sentence and not _leads_to_a_question(parts, place),
            )


def _parts(sentence: str) -> Iterator[str]:
    """A swap keeps its "and", unless what follows is a request of its own."""
    for piece in _BREAKS.split(_SWAPS_AND.sub(r"\1 with ", _BETWEEN_AND.sub(r"\1 ", sentence))):
        if part := " ".join(piece.strip(" .!?;\n-").split()):
            yield from parted(part)


def _leads_to_a_question(parts: list[str], place: int) -> bool:
    """In "too easy, is my FTP low?", only the second part is asked."""
    asked = [n for n, part in enumerate(parts) if gist.QUERY.match(part)]
    return bool(asked) and place < asked[0] and is_state(parts[place])


def _is_doubtful(parts: list[str], place: int) -> bool:
    """A hedge reaches back only when it is all of its clause, as in "skip tomorrow, maybe"."""
    if is_state(parts[place]):  # what follows "knee hurts" may be unsure, and it still hurts
        parts = [one for n, one in enumerate(parts) if n <= place or only_qualifies(one)]
    return any(
        framing.CONDITION.search(part)
        or framing.EXCEPTION.search(part)
        or (framing.HEDGE.search(part) and (n <= place or not framing.HEDGE.sub("", part).strip()))
        for n, part in enumerate(parts)
    )


def only_qualifies(part: str) -> bool:
    """As "if I run" and "most winters" do, where a longer remark stands by itself."""
    return bool(framing.CONDITION.match(part)) or len(part.split()) < _SHORTEST_REMARK


def _minutes(words: str) -> int:
    """0 when the reader of rides makes no length of it."""
    for typed, plain in _PLAIN_LENGTHS.items():
        words = re.sub(typed, plain, words)
    return parse(f"endurance {words}").minutes or 0
