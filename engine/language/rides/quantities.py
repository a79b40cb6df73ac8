"""Rewrites every way of saying a quantity into one form, such as `minutes=90` or `tss=85`."""

import re
from collections.abc import Callable

from engine.language.rides.lexicon import NUMBERS
from engine.language.rides.traced import Rewrite, Traced

_VALUES = NUMBERS[0] | NUMBERS[1]
_NUMBER_WORD = "|".join(sorted(_VALUES, key=len, reverse=True))
_SPELT = re.compile(rf"\b(?:{_NUMBER_WORD})\b(?: (?:y |and )?(?:{_NUMBER_WORD})\b)*")

_N = r"(?<![\w.=])(\d+(?:\.\d+)?)(?!\.?\d)"
_HOUR = r"(?:hour|hora|horita|hrs?|hs|h)\b"
_MINUTE = r"(?:(?:minute|minuto|minutito|mins?|mns?|m)\b|')"
_SECOND = r"(?:(?:second|segundo|secs?|segs?|s)\b|\")"
_TIME = rf"(?:{_HOUR}|{_MINUTE}|{_SECOND})"
_UNITLESS = rf"(?! (?:{_TIME}|%|x\b|: \d))"
_IS = r"(?: (?:[:=~]|of|de|is|at|a|en|around|about|near|target|objetivo|unos|sobre|cerca|aprox))*"
_TSS = r"(?:tss|hrss|load|carga|training stress(?: score)?)\b(?!=)"
_IF = r"(?:if|intensity(?: factor)?|(?:factor de )?intensidad|fi)\b(?!=)"
_FRACTION = r"(?<![\w.=])(\d\.\d+)(?!\d)"
_HOURS = r"(?<![\w.=])((?:1\d|\d|2[0-4])(?:\.\d+)?)"
_OTHER_UNIT = r"(?:kg|kilos?|lbs?|years?|anos|yo|days?|dia)"
_RANGE = rf"(?:{_N} (?:% )?(?:-|to|a) )?{_N}"
_PERCENT = r"(?:%|percent|por 100)(?: (?:of|de|del|la|my|mi))*"
_MAX_HR = r"(?:max(?:imum)? (?:hr|heart)|(?:hr|fc|cardiaco) max(?:imo)?|hrmax|fcmax|mhr|fcm)\b"
_THRESHOLD = r"(?:ftp|lthr|cp|(?:my|mi) (?:threshold|umbral))"
_BELOW, _ABOVE = r"(?:below|under|(?:por )?debajo)", r"(?:above|over|(?:por )?encima)"
_GAUGE = r"cadenc\w+|rpm|hr|heart rate|pulse|pulso|pulsacion|fc|power|potencia|watt|vatio"
_BARE = rf"\b(?!\.\d){_UNITLESS}(?! (?:w|watt|vatio|bpm|ppm|pulsacion|tss|de tss)\b)"
_OF_FTP = r"(?: (?:del?|my|mi))*(?: (?:ftp|threshold|umbral))?"

_MOST_SETS = 4
_ROUNDS = r"(?:sets?|block|bloques?|rounds?|rondas?|tandas?|times?|veces)\b"
_EFFORTS = r"(?:serie|interval|intervalo|reps?|repeats?|repeticiones|effort|esfuerzos?)\b"
_FLAT_OUT = r"(?:at |al? )?(?:max|maximo|all out|flat out|full gas|tope|fondo(?<=a fondo))\b"
_ASIDE = "aside=0"
"""A number that says nothing of the ride. No rule may rewrite a number to nothing."""


def _minutes(count: float) -> str:
    return f"minutes={count:f}"


def _hours(found: re.Match[str]) -> str:
    return _minutes(float(found[1]) * 60 + sum(map(int, found.groups()[1:])))


def _clock(found: re.Match[str]) -> str:
    return f"{int(found[1]) * 60 + int(found[2])} s"


def _middle(kind: str, then: str = "") -> Callable[[re.Match[str]], str]:
    """For a match of `_RANGE`."""
    return lambda found: f"{kind}={(float(found[1] or found[2]) + float(found[2])) / 2:f} {then}"


def _micro_intervals(found: re.Match[str]) -> str:
    """As in 3x10x30/15. A lone count is of sets up to 4, and of efforts from there."""
    counts, on_s, off_s = [int(n) for n in re.findall(r"\d+", found[1])], found[2], found[3]
    style = f"{on_s}_{off_s}"
    if not counts or (len(counts) == 1 and counts[0] <= _MOST_SETS):
        return f"repeats={counts[0]} {style}" if counts else style
    sets, efforts = [1, *counts][-2:]
    return f"sets={sets}x{efforts * (int(on_s) + int(off_s)) / 60:f} {style}"


def _sets(found: re.Match[str]) -> str:
    """Without a unit, 20 is minutes and 30 is seconds, as in 2x20 and 8x30."""
    repeats, length, unit = int(float(found[1])), float(found[2]), found[3] or ""
    seconds = re.fullmatch(_SECOND, unit.strip()) or (not unit and length >= 30 and repeats > 3)
    return f"sets={repeats}x{length / 60 if seconds else length:f}"


_NOT_LENGTHS: tuple[Rewrite, ...] = (
    (r"\b(?:zone|zona|z) ([1-7])(?: [abc]\b(?! \d))?(?![\d.]\d|\d)", r"z\1"),
    (r"\b(?:a las?|sobre las) \d+(?: [:h] \d\d| h\b| y media)?", _ASIDE),
    (rf"\b(?:at|by|before|until) (?:[5-9]|[12]\d) : \d\d|{_N}(?: : \d\d)? (?:am|pm)\b", _ASIDE),
    (rf"\b{_THRESHOLD}{_IS}(?: es)? \d{{3}}\b{_UNITLESS}(?: (?:w|watt|vatio|bpm|ppm)\b)?", _ASIDE),
    (rf"\b\d{{3}} (?:w|watt|vatio)(?: de)? {_THRESHOLD}\b", _ASIDE),
    (rf"\b(?:im|am|age|aged|cat){_IS} \d+\b{_UNITLESS}", _ASIDE),
    (rf"{_RANGE} (?:rpm|(?:de )?cadenc\w+(?! \d))\b", _middle("rpm")),
    (rf"\bcadenc\w+{_IS} {_RANGE}{_UNITLESS}", _middle("rpm")),
    (rf"\b({_GAUGE}) (?:{_BELOW}|{_ABOVE}|max|[<>])(?: de)? \d+{_BARE}", rf"\1 {_ASIDE}"),
    (rf"{_N} {_TIME} (?:shorter|longer|less|more|mas|menos) (?:than|que)\b", _ASIDE),
    (r"(?<![\w.=])(\d\d) w (?=\d|an? )", r"\1 with "),
    (rf"(?=\d{{3}}|\d\d w){_RANGE} (?:w|watt|vatio)\b", _middle("watts")),
    (rf"(?=\d{{3}}){_RANGE} (?:bpm|ppm|pulsacion)\b", _middle("bpm", then="bpm")),
    (rf"(?:{_N} - )?{_N} (?:kms?|k|kilomet\w+|miles?|millas?|mi)\b", "distance=1"),
    (rf"(?:{_N} - )?{_N} (?:{_OTHER_UNIT}|w|watt|vatio)\b", _ASIDE),
    (rf"{_N} (?:{_ROUNDS}|serie) (?:of |de |x )?(?:\( )?(?=\d+ (?:x|\*|{_EFFORTS}))", r"\1 x "),
    (rf"{_N} {_EFFORTS} (?:(?:of|de|x) )?(?=\d+ /)", r"\1 x "),
    (r"(?<=\d x )[(\[] ", ""),
    (r"\b(\d\d) (?:s|secs?|\") / (\d\d)(?: \")?", r"\1 / \2"),
    (
        r"\b((?:\d+ x ){0,2})(?=30 / 30|40 / 20|30 / 15|20 / 40)(\d+) / (\d+)\b(?: s\b)?",
        _micro_intervals,
    ),
    (r"(?<=\d x )(\d[05]) / (\d[05])\b(?: s\b)?", r"\1 s \2 s rest"),
    (r"\b15 / 15(?: s\b)?", f"{_ASIDE} microinterval"),
    (r"(?<![\w.=])(\d) : ([0-5]\d)(?= (?:rest|rec|off|descanso)\b)", _clock),
    (r"(?<=\d x )(\d) : ([0-5]\d)", _clock),
)
_LOADS: tuple[Rewrite, ...] = (
    (rf"\b{_IF}{_IS} {_FRACTION}{_UNITLESS}", r"intensity=\1"),
    (rf"{_FRACTION}(?: de| of)? {_IF}", r"intensity=\1"),
    (rf"\b{_IF}{_IS} (\d\d)\b(?! (?:{_TIME}|tss|is\b))(?: %)?", r"intensity=0.\1"),
    (rf"\b{_IF}{_IS} (\d)(?= [,.;]|$)", r"intensity=\1"),
    (rf"\b{_TSS}{_IS} (\d\d+(?:\.\d+)?)\b{_UNITLESS}", r"tss=\1"),
    (rf"{_N}(?: punto| points?)?(?: de| of)? {_TSS}", r"tss=\1"),
    (rf"\b{_TSS}{_IS} (\d)\b{_UNITLESS}", r"tss=\1"),
    (rf"{_RANGE} {_PERCENT}(?: frecuencia)? {_MAX_HR}", _middle("peakshare", then="bpm")),
    (rf"(?<![\w.=])([12]?\d) % {_BELOW}{_OF_FTP}", lambda m: f"percent={100 - int(m[1])}"),
    (rf"(?<![\w.=])([1-5]?\d) % {_ABOVE}{_OF_FTP}", lambda m: f"percent={100 + int(m[1])}"),
    (rf"{_N} / (?=\d+ %)", r"\1 % / "),
    (rf"{_RANGE} {_PERCENT}(?: ftp| threshold| umbral)?", _middle("percent")),
    (rf"{_N} [x*] (?=\d+ (?:[x*] \d|{_EFFORTS}|sprint))", r"rounds=\1 "),
    (rf"{_N} (?:x|\*|by|por) {_N}( {_MINUTE}| {_SECOND})?", _sets),
    (r"(sets=\S+(?: \S+){0,3}?) r (?=\d)", r"\1 rest "),
    (rf"{_N} (?:{_ROUNDS}|{_EFFORTS})(?: de| of| x)? {_N}( {_MINUTE}| {_SECOND})", _sets),
    (rf"{_N} {_N}( {_MINUTE}| {_SECOND})(?=(?: \w+){{0,2}} (?:sprint|block|{_EFFORTS}))", _sets),
    (rf"{_N} (?:{_ROUNDS}|x\b)(?= (?:a|per|por) (?:la )?(?:week|semana))", r"\1 session"),
    (rf"{_N} (?:{_ROUNDS}|x\b)", r"rounds=\1"),
    (rf"\bx (\d\d?)\b{_UNITLESS}", r"rounds=\1"),
    (rf"(?<![\w.=])(1?\d|20) (?=(?:sprint|esprint)\b|{_EFFORTS})", r"repeats=\1 "),
)
_LENGTHS: tuple[Rewrite, ...] = (
    (rf"\b(?:3 (?:cuarto|quarter)|3 / 4)(?: de| of)?(?: an)? {_HOUR}", _minutes(45)),
    (rf"{_HOURS} (?:(?:and|y) (?:a )?(?:half|medi[ao])|1 / 2) {_HOUR}", r"\1.5 h"),
    (rf"\b(?:half|media|1 / 2)(?: an| a)? {_HOUR}", _minutes(30)),
    (rf"\b(?:cuarto de|quarter(?: of)?(?: an)?) {_HOUR}", _minutes(15)),
    (r"\b(?:few|several|some|many|varias|unas|algunas|per|por) (?:hour|hora)\b", "measure"),
    (r"\b(?:an|una|un) (?:hr|h)\b(?! (?:strap|monitor|based|zone))", "1 h"),
    (r"(?:(?<=z\d )|(?<!\d ))\b(?:hour|hora|horita)\b", "1 h"),
    (rf"{_HOURS} {_HOUR} (?:and |y )?(?:a )?(?:half|medi[ao]|1 / 2)\b", r"\1 h 30 min"),
    (rf"{_HOURS} {_HOUR} (?:and |y )?3 (?:cuarto|quarter)\b", r"\1 h 45 min"),
    (rf"{_HOURS} {_HOUR} (?:and |y )?(?:a |un )?(?:cuarto|quarter)\b", r"\1 h 15 min"),
    (
        rf"{_HOURS} {_HOUR} menos (cuarto|\d+)(?: {_MINUTE})?",
        lambda m: _minutes(float(m[1]) * 60 - (15 if m[2] == "cuarto" else int(m[2]))),
    ),
    (
        rf"{_HOURS} {_HOUR} (?:and |y )?([0-5]\d|\d(?= {_MINUTE}))\b(?!\.\d)"
        rf"(?: {_MINUTE})?+"
        rf"(?! (?:{_TIME}|(?:de |of )?(?:warm|cool|calenta|enfria|vuelta)(?!.*(?:\d|inclu))))",
        _hours,
    ),
    (rf"(?<![\w.=])0?(\d) : ([0-5]\d)(?: : 00)?(?: {_HOUR})?", _hours),
    (rf"{_N} : 00\b", r"minutes=\1"),
    (rf"{_HOURS} (-|to|a|or|o) (?={_HOURS} {_HOUR})", r"\1 h \2 "),
    (rf"{_HOURS} {_HOUR}", _hours),
    (rf"{_N} (?:hour|hora|hrs|h)\b", _hours),
    (rf"{_N}(?: ish)? {_MINUTE}", r"minutes=\1"),
    (rf"{_N} {_SECOND}", lambda m: f"seconds={float(m[1]) / 60:f}"),
    (r"\b(?:between|entre) (\S*\d) (?:and|y) (?=minutes=)", r"\1 to "),
    (r"(?<=\d) - (?=minutes=)", " to "),
    (rf"{_N} (to|a|or|o)((?: maybe| quizas)?) (?=minutes=)", r"minutes=\1 \2\3 "),
    (rf"((?:sets=\S+|seconds=\S+|minutes=[1-5]\b\S*) ){_FLAT_OUT}(?! minutes=\d\d)", r"\1flatout"),
    (r"\b(?:either side|each side|each end|a cada lado)\b", "warmup and cooldown ,"),
)


def mark_quantities(folded: Traced) -> Traced:
    """The words and marks of a folded sentence, with each quantity as one `kind=value` word."""
    folded.rewritten(
        (_SPELT.pattern, lambda found: _in_digits(found[0])),
        (r"(vo2max|\d{1,9}(?:\.\d{1,9})?|[a-z]+|\n|[^\w\s])|.", r" \1 "),
    )
    for rule in (*_NOT_LENGTHS, *_LOADS, *_LENGTHS):
        folded.rewritten((r"(?<= ) +|^ +| +\Z", ""), rule)
    return folded


def _in_digits(words: str) -> str:
    """ "Forty five" is 45, while "two twenty" stays two numbers."""
    numbers: list[int] = []
    for value in (_VALUES[word] for word in words.split() if word in _VALUES):
        last = numbers[-1] if numbers else 0
        if value == 100 and 0 < last < 10:
            numbers[-1] *= 100
        elif last >= 20 and last % (10 if value < 10 else 100) == 0:
            numbers[-1] += value
        else:
            numbers.append(value)
    return " ".join(map(str, numbers))
