"""Cuts a message into clauses, with its days and lengths of time lifted out."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.language.messages import phrases
from engine.language.messages.days import DayWords, mark_days
from engine.language.rides.parser import parse
from engine.text import unaccented

_SPELLED = (
    "an?|one|two|three|four|five|six|ten|fifteen|twenty|thirty|forty(?:[ -]five)?|fifty|sixty|"
    "ninety|una?|dos|tres|cuatro|cinco|seis|veinte|treinta|cuarenta(?: y cinco)?|cincuenta|noventa"
)
_LENGTH = re.compile(
    r"(?<![\w:.,])(?:half an? hour|half hour|media hor(?:it)?a|(?:una )?hora y (?:media|cuarto)|"
    r"tres cuartos de hora|(?:a )?couple (?:of )?hours|un par de horas|"
    rf"(?:\d+(?:[.,]\d+)? ?|(?:{_SPELLED})(?: and a half)? )(?:hours?|hrs?|hor(?:it)?as?|h)"
    r"(?: and a half| y media| y cuarto|(?: (?:and |y )?)?[0-5]\d(?: ?(?:minut[eo]s|mins?|m))?)?|"
    rf"(?:\d+ ?-?|(?:{_SPELLED}) )(?:minut[eo]s?|minutitos|mins?)|\d\d\d?m|"
    r"(?:(?<=only )|(?<=have )|(?<=got )|(?<=tengo ))(?:[1-9][05](?= (?:D\d)|$|,)|[1-4]:[0-5]\d))"
    r"(?!\w)"
)
_SENTENCES = re.compile(r"[^.!?;\n]+(?:(?<=\d)\.(?=\d)[^.!?;\n]+)*[.!?;\n]*")
_BREAKS = re.compile(
    r",(?!\d)|:(?!\d)|[()]| -+ |[—–]|"
    r"\b(?:and|but|so(?! (?:tired|sore|easy|hard|sick|much))|because|cos|cause|since(?! D)|due to|"
    r"(?=can we )|y|pero|asi que|porque|por lo que)\b"
)
_DAY_LIST = re.compile(
    r"(D\d+)(?: ?[&/+] ?| (?:and|or|nor|y|o|ni) (?:on )?|, (?=D\d+(?:,| and| y)))(?=D\d)"
)
_DAY = re.compile(r"(?:\b(?:on|for|from|of|de|del|para|el) )?\bD\d+\b")
_WHOLE = (
    *(phrases.NO_TIME, phrases.LESS_TIME, phrases.SHORT_OF_TIME),
    *(phrases.TIRED, phrases.ILL, phrases.TOO_EASY, phrases.TOO_HARD),
)
_LONGEST_RUN_ON = 160
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|«[^»]*»|https?://\S+')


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


def folded(text: str) -> str:
    """Lower case, without accents, apostrophes and pictures."""
    text = re.sub(r"(?<=\d\d)['’′](?!\w)", " min", text.casefold())
    plain = unaccented(re.sub("['’`´]", "", text))
    return re.sub(r"[^\S\n]+", " ", re.sub(r"[^\w\s.,;:!?()/&+%@—–-]", " ", plain)).strip()


def clauses_of(text: str) -> list[Clause]:
    marked, days = mark_days(folded(_QUOTED.sub(" something ", text)))
    lengths: list[str] = []

    def mark(found: re.Match[str]) -> str:
        lengths.append(found[0])
        return f"L{len(lengths) - 1}"

    marked = _DAY_LIST.sub(r"\1 ", _LENGTH.sub(mark, marked))
    return list(_clauses(marked, days, lengths))


def _clauses(marked: str, days: list[DayWords], lengths: list[str]) -> Iterator[Clause]:
    for number, sentence in enumerate(_SENTENCES.findall(marked)):
        sentence = phrases.COURTESY.sub(" ", sentence)
        whole = phrases.SWAP.search(sentence)
        parts = re.split(",", sentence) if whole else _BREAKS.split(sentence)
        for part in _run_ons_parted(" ".join(p.strip(" .!?;\n-").split()) for p in parts):
            dayless = _DAY.sub(" ", part)
            text = re.sub(r"\bL(\d+)\b", lambda found: lengths[int(found[1])], dayless)
            yield Clause(
                core=_core(part),
                text=" ".join(text.split()),
                marked=part,
                days=tuple(days[int(n)] for n in re.findall(r"\bD(\d+)", part)),
                minutes=tuple(_minutes(lengths[int(n)]) for n in re.findall(r"\bL(\d+)", part)),
                sentence=number,
                labelled=bool(phrases.HEADING.match(sentence)),
                doubtful=bool(phrases.DOUBT.search(sentence)),
                question="?" in sentence,
            )


def _core(part: str) -> str:
    core = phrases.FILLER.sub(" ", re.sub(r"\bL\d+\b", "LEN", _DAY.sub(" ", part)))
    return phrases.OPENING.sub("", " ".join(core.split()))


def _run_ons_parted(parts: Iterable[str]) -> Iterator[str]:
    """Phones make commas rare. A clause is cut only after a phrase that is whole by itself."""
    for part in filter(None, parts):
        cuts = [(part[: gap.start()], part[gap.end() :]) for gap in phrases.RUN_ON.finditer(part)]
        if found := phrases.AFTER_ITS_DAY.fullmatch(part):
            cuts.append((found[1], found[2]))
        cut = next((cut for cut in cuts if _is_whole(cut[0])), None)
        yield from cut if cut and not _is_whole(part) else (part,)


def _is_whole(part: str) -> bool:
    core = _core(part) if len(part) <= _LONGEST_RUN_ON else ""
    return any(phrase.match(core) for phrase in _WHOLE)


def _minutes(words: str) -> int:
    """0 when the reader of rides makes no length of it."""
    words = re.sub(r"^\d+$", r"\g<0> min", words.replace("horita", "hora").replace("itos", "os"))
    return parse(f"endurance {words}").minutes or 0
