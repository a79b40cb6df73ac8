"""The words of a typed line, such as `80 kilos` or `RPE 8`, brought to one spelling and read."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError

from engine.errors import InputError
from engine.language.measures import KG_PER_UNIT, METRES_PER_UNIT, read_seconds

MAX_LINE_LENGTH = 300
HIGHEST_RPE = 10
_SHORTEST_CARRY_M = 10  # so that 2m is minutes, and 40m is metres

_NUMBER = r"\d+(?:\.\d+)?"
_UNDER_60 = r"[0-5]?\d"
_TIME = rf"\d+(?::[0-5]\d){{1,2}}|\d+h(?:\d+min|{_UNDER_60}m?)|\d+(?:min|m)(?:\d+s|{_UNDER_60})"
_UNITS = {
    "kg": "kgs?|kilos?|kilograms?",
    "lb": "lbs?|pounds?",
    "s": "s|secs?|seconds?",
    "min": "mins?|minutes?",
    "h": "h|hrs?|hours?",
    "m": "m|meters?|metres?",
    "km": "km",
    "mi": "mi|miles?",
    "yd": "yds?|yards?",
    "ft": "ft|feet",
    "reps": "reps?",
    "sets": "sets?",
    "rpe": "rpe",
    "rir": "rir",
    "tss": "tss",
}
_LADDER = rf"((?:{_NUMBER} ?[,/] ?)+{_NUMBER})(kg|lb)?"


def _ladder(weights: str, unit: str | None, reps: str) -> list[str]:
    return [f"@{weight}{unit or ''}x{reps}" for weight in re.findall(_NUMBER, weights)]


def _weight_per_set(found: re.Match[str]) -> str:
    """`3x5 60/70/80kg`, when there are as many weights as sets."""
    sets = _ladder(found[3], found[4], reps=found[2])
    return ",".join(sets) if len(sets) == int(found[1]) else found[0]


# Applied in order, they leave words such as `3x5`, `80kg`, `8rpe` and `,` with spaces between.
_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"[×*]", "x"),
    (r"[−–]", "-"),
    (r"(?<=\d)#", "lb"),
    (r"(?<![\d,])(\d+),(\d\d?)(?= ?(?:k|lb|pound|(?:h|hrs?|hours?)\b))", r"\1.\2"),
    (r"((?:@|rpe|\dx\d+ |\dx\d+x) ?\d+),(5|25|75)(?![\d,x])", r"\1.\2"),
    (r"(?<![\d,x])(\d+),(5|25|75)(?= ?x)", r"\1.\2"),
    (r"(?:/ ?|\b(?:each|per|a) )(?:side|leg|arm|hand)\b|\beach\b|\be/s\b|[()\[\]]|\.$", " "),
    (rf"(?:@ ?)?\b(rpe|rir|tss)[ :=@]*({_NUMBER})(?![\d.]|rpe|tss| ?(?:x|min|h|k|lb))", r" \2\1"),
    *((rf"(?<=\d) ?(?:{typed})(?![a-wyz])", unit) for unit, typed in _UNITS.items()),
    (rf"(\d(?:h|min|m)) ((?:\d+(?:min|s)|{_UNDER_60}m)\b)", r"\1\2"),
    (r"(?<=\d)sets(?: of| ?x)? ?(?=\d)", "setsx"),
    (r"\b(?:bw|body ?weight) ?(?=[+-])", ""),
    (r"(?:\b(?:bw|body ?weight)) ?(?=x|\b)", "0kg "),
    (r"\bassist(?:ed|ance)? (?=\d+(?:\.\d+)?(?:kg|lb))", "-"),
    (r"(\S+) assist(?:ed|ance)?\b", r"-\1"),
    (r"\bwarm[ -]?up\b", "warmup"),
    (r"\bdrop ?set\b", "drop"),
    (r"\b(?:to )?fail(?:ure|ed)?\b|\bamrap\b", "failure"),
    (r" ?x ?(?=[+-]?\d)| for (?=\d)", "x"),
    (rf"^(\d+)x(\d+) (?:@ ?|at )?{_LADDER}(?= |$)", _weight_per_set),
    (rf"^{_LADDER}(?<=kg|lb)x(\d+)(?= |$)", lambda found: ",".join(_ladder(*found.groups()))),
    (r"^((?:\d+ ?[,/] ?)+\d+)x(?=[\d.]+(?:kg|lb)?(?: |$))", r"\1 @"),
    (r"(?:@|\bat\b) ?", " @"),
    (r"([+-]) (?=\d)", r"\1"),
    (r"(\b[\d.]{2,}(?:kg|lb)?x\d+) (?=[\d.]{2,}(?:kg|lb)?x\d)", r"\1,"),
    (r"(?<=kg |lb )\d+( \d+){2,}(?!\S)", lambda reps: reps[0].replace(" ", ",")),
    (r",|/|\bthen\b|\band\b", " , "),
    (r"\b(?:with|of)\b", " "),
]
_AMOUNT = re.compile(rf"(?P<time>{_TIME})|(?P<number>[+-]?{_NUMBER})(?P<unit>{'|'.join(_UNITS)})?")

_RULES = {
    "int_from_float": "must be a whole number",
    "int_parsing_size": "must be smaller",
    "string_unicode": "holds a broken character",
}

Fields = dict[str, float | str]


@dataclass(frozen=True)
class Amount:
    value: float
    unit: str | None


class UnreadableLineError(Exception):
    """These words are not sets. They may yet be part of the name."""


def read_words(text: str) -> list[str]:
    text = text.lower().strip()
    for typed, spelling in _SPELLINGS:
        text = re.sub(typed, spelling, text)
    return text.split()


def read_amount(word: str) -> Amount:
    """In kg, s, m or RPE, where the word has a unit."""
    if not (found := _AMOUNT.fullmatch(word)):
        raise UnreadableLineError(f"{word!r} is not sets, reps, a weight, a time or an effort")
    value, unit = float(found["number"] or 0), found["unit"]
    if found["time"] or unit in ("s", "min", "h") or (unit == "m" and value < _SHORTEST_CARRY_M):
        if (seconds := read_seconds(word)) is None:
            raise UnreadableLineError(f"{word!r} is not a possible time or distance")
        return Amount(float(seconds), "s")
    if unit in KG_PER_UNIT:
        return Amount(value * KG_PER_UNIT[unit], "kg")
    if unit in METRES_PER_UNIT:
        return Amount(value * METRES_PER_UNIT[unit], "m")
    return Amount(HIGHEST_RPE - value, "rpe") if unit == "rir" else Amount(value, unit)


def put(fields: Fields, name: str, value: float | str) -> None:
    if name in fields:
        raise UnreadableLineError(f"it gives the {_label(name)} twice; put a comma between sets")
    fields[name] = value


def _label(field: str) -> str:
    return field.upper() if field in ("rpe", "tss") else field.split("_")[0]


def check_length(line: str) -> None:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"A line may hold {MAX_LINE_LENGTH} characters. Split this one up.")


def out_of_range(line: str, error: ValidationError) -> InputError:
    fault = error.errors()[0]
    rule = _RULES.get(fault["type"]) or re.sub(r"^\w+ should", "must", fault["msg"])
    fix = "Type it again" if fault["type"].startswith("string") else "Check the number"
    return InputError(f"In {line!r}, the {_label(str(fault['loc'][0]))} {rule}. {fix}.")
