"""Finds the days in a message: `tomorrow`, `Thu to Sun`, `hasta el viernes`, `12 Jan`."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

from engine.athlete.words import read_date
from engine.errors import InputError
from engine.language.days import Look, day_named
from engine.training.dates import DAY, WEEK, monday_of, sunday_of

_WEEKDAYS = {
    "mon": "mondays?|mon|lunes",
    "tue": "tuesdays?|tues?|martes",
    "wed": "wednesdays?|weds?|miercoles",
    "thu": "thursdays?|thu|thurs?|jueves",
    "fri": "fridays?|fri|viernes",
    "sat": "saturdays?|(?<!i )sat(?! (?:in|on|down|at|behind|up|around)\\b)|sabado",
    "sun": "sundays?|(?<!the )(?<!no )sun(?! ?(?:is|was|out|came|s|cream)\\b)|domingo",
}
_MONTHS = {
    "jan": "january|jan|enero",
    "feb": "february|feb|febrero",
    "mar": "march|mar|marzo",
    "apr": "april|apr|abril",
    "may": "may|mayo",
    "jun": "june|jun|junio",
    "jul": "july|jul|julio",
    "aug": "august|aug|agosto",
    "sep": "september|sept?|septiembre",
    "oct": "october|oct|octubre",
    "nov": "november|nov|noviembre",
    "dec": "december|dec|diciembre",
}
_NEAR = {
    "(?:the )?day after tomorrow|pasado manana": 2,
    "todays?|tonights?|this (?:mornings?|afternoons?|evenings?|eve|arvo|am|pm)|hoy|"
    "esta (?:manana|tarde|noche)": 0,
    "tomm?orr?ows?(?: night)?|(?<!la )manana": 1,
    "yesterdays?|last nights?|ayer|anoche": -1,
}
_COUNTS = {
    **dict.fromkeys(("a", "one", "un", "una"), 1),
    **dict.fromkeys(("two", "couple", "couple of", "dos", "un par de"), 2),
    **dict.fromkeys(("three", "few", "tres", "unos", "unos cuantos"), 3),
    **{"four": 4, "cuatro": 4, "five": 5, "cinco": 5, "six": 6, "seis": 6, "ten": 10, "diez": 10},
}
_MONTH, _NTH = "|".join(_MONTHS.values()), r"\d\d?(?:st|nd|rd|th)?"
_NOT_A_LENGTH = r"(?! ?(?:min|h\b|hour|hora|km|kg|x\d|[:.]\d))"
_ENDS_A_DATE = r"(?=$|[,;\n]|\.(?!\d)| (?:no|solo|y|al|only|cant|i|tengo|estoy|descanso)\b)"
_WEEKDAY = "|".join(_WEEKDAYS.values())
_ONE = (
    rf"(?:(?:the|el|this|este|next|last|(?:el )?proximo|coming) )*(?:{'|'.join(_NEAR)}|"
    rf"\d{{4}}-\d\d-\d\d|(?:(?:{'|'.join(_WEEKDAYS.values())}) )?"
    rf"(?:\d\d?/\d\d?(?:/\d{{4}})?(?! ?(?:of )?(?:an )?(?:h|hr|hour|hora)\b)|"
    rf"{_NTH} (?:of |de )?(?:{_MONTH})|(?:{_MONTH}) {_NTH}{_NOT_A_LENGTH}|"
    r"(?:(?<=the )|(?<=day ))\d\d?(?:st|nd|rd|th)(?! (?:int|rep|set|lap|climb|time|effort|one))|"
    rf"(?:(?<=el )|(?<=dia ))\d\d?{_ENDS_A_DATE})|(?:dia )\d\d?{_ENDS_A_DATE}|"
    rf"(?:next week(?: on)? )?(?:{_WEEKDAY})"
    rf"(?: (?:the )?(?:\d\d?(?:st|nd|rd|th)|\d\d?{_ENDS_A_DATE})|"
    r" que viene| pasado| (?:of )?next week| de la (?:semana que viene|proxima semana))?)"
)
_UNTIL = "until|through(?: to)?|thru|hasta"
_SPANS = re.compile(
    rf"\b(?:(?:from |del? |desde )?(?P<from>{_ONE})"
    rf"(?: ?[-–] ?| (?:to|al?|{_UNTIL}) )(?P<to>{_ONE})"
    rf"|(?:from |del )?(?:the )?(?P<nth>{_NTH})(?: ?[-–] ?| to | al )"
    rf"(?P<end>{_NTH} (?:of |de )?(?P<month>{_MONTH}))"
    rf"|(?:{_UNTIL}) (?P<until>{_ONE})"
    r"|(?<!my )(?<!lower )(?<!upper )(?<!low )(?<!sore )(?<!stiff )(?<!bad )(?<!at )"
    r"(?<!stay )(?<!staying )"
    rf"(?P<back>(?:back|home|returning)(?: home)?(?: on)?|vuelvo|regreso) (?P<home>{_ONE})"
    r"(?P<late> (?:night|evening|eve|late|por la (?:noche|tarde)))?"
    r"|(?P<weekend>(?:(?:this|(?:at |over )?the(?: whole)?|next|last|all|"
    r"este|el|el proximo|todo el) )?"
    r"(?:weekend|fin de semana|finde)(?: que viene)?)"
    r"|(?P<week>(?:(?:the )?rest of (?:the|this)|all(?: of)?(?: this| next)?|this|next|"
    r"the whole) week|(?:toda )?(?:la )?(?:proxima semana|semana que viene)|"
    r"(?:(?:el )?resto de la|toda la|(?:toda )?esta) semana)"
    r"|(?:(?:for )?(?:the )?next |for (?:a )?|durante |(?:los )?proximos |a (?=few|couple)|"
    r"(?=un par|unos|\w+ days off|\w+ dias (?:sin|de (?:reposo|descanso))))"
    rf"(?P<count>\d\d?|{'|'.join(_COUNTS)}) (?P<unit>days?|dias?|weeks?|semanas?)(?! ago| now)"
    rf"|(?P<one>{_ONE}))\b"
)
_AT_LEAST = "(?:at (?:the )?(?:least|earliest)|(?:al|por lo) menos|(?:como )?minimo)"
_TO, _AND = rf"(?: ?[-–] ?| (?:to|{_UNTIL}) )", "(?: (?:and|or|y|o|ni) | ?& ?)"
_NEXT_WEEK = "(?:next week|(?:la )?(?:semana que viene|proxima semana))"
_ELLIPSES = {
    rf"(?:until|hasta) (?:after the weekend|{_NEXT_WEEK}|the end of the week)": "until sunday",
    "(?:until|hasta) (?:the weekend|el finde|el fin de semana)": "until friday",
    rf"(?:{_AT_LEAST} )?({_UNTIL}) (?:{_AT_LEAST} )?({_ONE})(?:,? {_AT_LEAST})?": r"\1 \2",
    "(?<=days|dias),? (?:including|from|counting|contando|incluido) (?:today|hoy)": "",
    "(?<=days|dias|week),? (?:starting(?: on| from)?|as of|a partir del?|empezando|desde)": " from",
    " ?(?:(?:both|ambos) )?(?:inclusive|included|incl|incluid[oa]s?)": "",
    rf"({_MONTH}) ({_NTH})({_TO}|{_AND})(?:the )?({_NTH})(?! (?:{_MONTH})\b){_NOT_A_LENGTH}": (
        r"\1 \2\3\1 \4"
    ),
    rf"(?:los dias |los )?({_NTH})({_AND})(?:el )?({_NTH}) (?:of |de )?({_MONTH})": r"\1 \4\2\3 \4",
    rf"(?:the )?(\d\d?)(?:st|nd|rd|th)?({_TO}|{_AND})(?:the )?(\d\d?)(?:st|nd|rd|th)"
    rf"(?! (?:of )?(?:{_MONTH})\b| (?:int|rep|set|lap))": r"the \1th\2the \3th",
    rf"del (\d\d?) al (\d\d?)(?! (?:de )?(?:{_MONTH})\b)": r"the \1th to the \2th",
    rf"(?:neither|either|both|(?<=\w )ni) ({_ONE})(?= (?:n?or|and|ni) {_ONE})": r"\1",
    rf"(?<!\w )ni ({_ONE} ni {_ONE})": r"\1 no",
    "(?:for )?(?:at least|al menos|por lo menos) (?=\\w+ (?:days|weeks?|dias|semanas?))": "for ",
}
"""Short ways to name days, and the same in full: "Jan 12-14" is "Jan 12-Jan 14"."""
_STRETCH = re.compile(
    rf"(?:(?!\b(?:but|pero|so)\b)[^,.;!?\n]|(?<=\w),(?= (?:{_WEEKDAY})(?:,| or | and )))+"
)
_VAGUE = re.compile(
    r"\b(?:ago|hace (?:\w+ ){1,3}(?:dias|semanas?|mes(?:es)?|anos?)|"
    r"(?:last|next) (?:week|month|year|time|season|winter|summer|spring)|next block|"
    r"(?:semana|mes|ano|vez) (?:pasad[ao]|que viene)|proxim[ao] (?:vez|mes|ano)|"
    r"(?:the )?(?:week|day) (?:after|before)|that (?:day|week)|ese dia|el otro dia|the other day|"
    rf"(?:in|en) (?:{_MONTH})|(?:in|en|dentro de) \w+ (?:days|weeks|dias|semanas)|"
    r"(?<!for )(?:christmas|easter)|(?<!por )navidad(?:es)?|"
    r"every(?! (?:single )?(?:set|rep|interval|lift|exercise|effort))|cada(?! serie)|"
    r"usually|always|siempre|sometimes|a veces)\b"
)
_LONGEST_SPAN = 6 * WEEK


class DaySpan(NamedTuple):
    first: dt.date
    last: dt.date


class DayWords(NamedTuple):
    """Words for some days. Which days depends on whether the sentence looks back or ahead."""

    found: re.Match[str]

    def span(self, day: dt.date, look: Look) -> DaySpan | None:
        """None when they could be more than one stretch of days."""
        with suppress(InputError):
            span = _span(self.found, day, look)
            return span if span.first <= span.last <= span.first + _LONGEST_SPAN else None
        return None

    @property
    def ends(self) -> tuple[str, str] | None:
        """The two days of `Tuesday to Thursday`, which in a move are not a range."""
        return (self.found["from"], self.found["to"]) if self.found["from"] else None

    @property
    def is_possessive(self) -> bool:
        """As in "Thursday's ride", which has lost its apostrophe."""
        return bool(re.search(r"(?:day|night|row|ing)s$", self.found[0]))

    @property
    def is_return(self) -> bool:
        return bool(self.found["back"])


def mark_days(text: str) -> tuple[str, list[DayWords]]:
    """The folded text with `D0`, `D1` and so on for the words that name days."""
    marks: list[DayWords] = []

    def mark(found: re.Match[str]) -> str:
        marks.append(DayWords(found))
        return f"D{len(marks) - 1}"

    text = _STRETCH.sub(_in_next_week, text)
    for short, full in _ELLIPSES.items():
        text = re.sub(rf"\b{short}\b", full, text)
    return _SPANS.sub(mark, text), marks


def _in_next_week(stretch: re.Match[str]) -> str:
    """In "next week no riding Tue or Wed", the week is that of both days, and no third."""
    words, weekday = stretch[0], rf"\b(?:{_WEEKDAY})\b"
    is_another_time = re.search(rf"\b(?:{'|'.join(_NEAR)}|this|est[ea]|until|hasta|back)\b", words)
    if is_another_time or not (re.search(_NEXT_WEEK, words) and re.search(weekday, words)):
        return words
    words = re.sub(rf"(?: of| de| for)? ?{_NEXT_WEEK}:?", "", words)
    return re.sub(weekday, r"\g<0> next week", words)


def is_vague(text: str) -> bool:
    """Whether it speaks of a time that is neither now nor a day that can be named."""
    return bool(_VAGUE.search(text))


def one_day(words: str, day: dt.date, look: Look) -> dt.date:
    """Raises InputError for a date that could be two."""
    for pattern, offset in _NEAR.items():
        if re.search(rf"\b(?:{pattern})\b", words):
            return day + offset * DAY
    if re.search(r"\d", words):
        return _on_its_weekday(_dated(words, day), words)
    name = next(name for name, typed in _WEEKDAYS.items() if re.search(rf"\b({typed})\b", words))
    if re.search("last|pasado", words):
        return day_named(name, day - DAY, "back")
    if re.search("next|semana", words):
        return day_named(name, monday_of(day) + WEEK, "ahead")
    return day_named(name, day + DAY * bool(re.search("proximo|viene", words)), look)


def beside(day: dt.date, words: str, other: dt.date) -> dt.date:
    """On a Tuesday, the Tuesday of "Monday or Tuesday" is the one after that Monday."""
    return day + WEEK if is_weekday(words) and day < monday_of(other) else day


def is_weekday(words: str) -> bool:
    """Its name alone, with no week or date."""
    return bool(re.fullmatch(rf"(?:el )?(?:{_WEEKDAY})", words))


def _on_its_weekday(day: dt.date, words: str) -> dt.date:
    if re.search(rf"\b(?:{_WEEKDAY})\b", words) and not re.search(
        rf"\b(?:{[*_WEEKDAYS.values()][day.weekday()]})\b", words
    ):
        raise InputError(f"{words!r} names two different days.")
    return day


def _dated(words: str, day: dt.date) -> dt.date:
    """Without a year or a month, the nearest such date."""
    if whole := re.search(r"\d{4}-\d\d-\d\d|\d+/\d+/\d{4}", words):
        return read_date(whole[0])
    number = re.findall(r"\d+(?:/\d+)?", words)[0]
    month = next((m for m, typed in _MONTHS.items() if re.search(rf"\b({typed})\b", words)), None)
    if "/" in number:
        return _nearest([f"{number}/{day.year + n}" for n in (-1, 0, 1)], day)
    if month:
        return _nearest([f"{number} {month} {day.year + n}" for n in (-1, 0, 1)], day)
    ahead = (day + n * DAY for n in range(-3, 29))
    return next((one for one in ahead if one.day == int(number)), None) or read_date(number)


def _nearest(spellings: list[str], day: dt.date) -> dt.date:
    return min(map(read_date, spellings), key=lambda date: abs(date - day))


def _span(found: re.Match[str], day: dt.date, look: Look) -> DaySpan:
    if found["from"]:
        first = one_day(found["from"], day, look)
        follows = not re.search(rf"next|{'|'.join(_NEAR)}", found["to"])
        return DaySpan(first, one_day(found["to"], first if follows else day, "ahead"))
    if found["nth"]:
        return DaySpan(_dated(f"{found['nth']} {found['month']}", day), _dated(found["end"], day))
    if found["until"]:
        return DaySpan(day, one_day(found["until"], day, "ahead"))
    if found["home"]:
        home = one_day(found["home"], day + DAY * ("day" in found["home"]), "ahead")
        return DaySpan(day, home if found["late"] or "night" in found["home"] else home - DAY)
    if found["count"]:
        count = _COUNTS.get(found["count"]) or int(found["count"])
        return DaySpan(day, day + count * (DAY if found["unit"][0] == "d" else WEEK) - DAY)
    if words := found["weekend"] or found["week"]:
        weeks = bool(re.search("next|proxim|viene", words)) - ("last" in words)
        sunday = sunday_of(day) + weeks * WEEK
        first = sunday - DAY if found["weekend"] else monday_of(sunday)
        return DaySpan(first if weeks else max(first, day), sunday)
    return DaySpan(*[one_day(found["one"], day, look)] * 2)
