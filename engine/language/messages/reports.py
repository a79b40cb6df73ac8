"""What athletes tell of their time, their body and the session that they did."""

import re

from engine.athlete.vocabulary import BodyArea
from engine.language.body import areas_named, with_parts_marked
from engine.language.messages import phrases
from engine.language.messages.clauses import Clause
from engine.language.messages.days import DaySpan
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.requests import Ask, Request

_MINUTES = range(10, 12 * 60 + 1)
_SHORT_DAY_MINUTES = 45  # for "short of time", with no figure. Ours.


def time_in(passage: Passage, clause: Clause) -> list[Request]:
    core, alone = clause.core, len(passage.clauses) == 1
    is_plain = passage.addressed or bool(clause.days) or alone
    if len(clause.minutes) == 1 and (minutes := clause.minutes[0]) in _MINUTES:
        is_plain = is_plain or any(body_in(passage, other) for other in passage.clauses)
        is_plain = is_plain or any(c.days and not c.core for c in passage.clauses)
        is_bare = core.startswith("LEN") and not core.endswith(("have", "do", "got"))
        is_less = phrases.LESS_TIME.match(core) and (is_plain or not is_bare)
        if is_less or (is_plain and phrases.BARE_LESS_TIME.match(core)):
            return passage.on_days(Ask.TIME, clause, minutes=minutes, at_most=True)
        if (is_plain and phrases.TIME.match(core)) or _asks_for_minutes(passage, clause):
            return passage.on_days(Ask.TIME, clause, minutes=minutes)
        for phrase, sign in ((phrases.MORE_TIME, 1), (phrases.FEWER_MINUTES, -1)):
            if passage.addressed and phrase.match(core):
                return passage.on_days(Ask.TIME, clause, minutes=sign * minutes, extra=True)
    if passage.addressed and phrases.SHORT_OF_TIME.match(core):
        told = any(other.minutes for other in passage.clauses)
        short = {"minutes": _SHORT_DAY_MINUTES, "at_most": True}
        return [] if told else passage.on_days(Ask.TIME, clause, **short)
    if (
        phrases.NO_TIME.match(core)
        or ((passage.addressed or clause.days) and phrases.BARE_NO_TIME.match(core))
        or (passage.addressed and clause.days and phrases.ASKED_NO_TIME.match(core))
    ):
        if any(phrases.MOVE.match(other.core) for other in passage.clauses if other.days):
            return (
                [] if passage.addressed else passage.on_days(Ask.SKIP, clause, sport=sport_in(core))
            )
        if phrases.NO_BIKE.match(core) and re.search(
            r"\w+ (?:is )?(?:away|de viaje)", passage.plain
        ):
            return []  # somebody else's trip
        if re.search(r"^(?:no|sin|nada de) (?:intervals|series|sprints|hard)", core):
            return passage.on_days(Ask.TIRED, clause)
        return passage.on_days(Ask.SKIP, clause, sport=sport_in(core))
    return []


def _asks_for_minutes(passage: Passage, clause: Clause) -> bool:
    """A bare length is an appointment's, unless its day or the rest of the message says not."""
    others = [other.core for other in passage.clauses if other is not clause]
    is_explained = any(map(phrases.SHORT_OF_TIME.match, others))
    known = clause.days or all(
        not o or phrases.SHORT_OF_TIME.match(o) or "time" in o or "tiempo" in o for o in others
    )
    return bool(
        (is_explained or (passage.addressed and known)) and phrases.ASKED_TIME.match(clause.core)
    )


def body_in(passage: Passage, clause: Clause) -> list[Request]:
    core = " ".join(phrases.MILD.sub("", clause.core).removeprefix(" of ").split())
    earlier = passage.clauses[: passage.clauses.index(clause)]
    about_others = any(phrases.SOMEONE_ELSE.search(one.core) for one in earlier)
    if about_others and not phrases.MYSELF.match(core):
        return []
    marked, areas = with_parts_marked(core), tuple(sorted(areas_named(core)))
    if phrases.WELL.match(marked):
        return passage.from_now(Ask.WELL, clause, areas=areas)
    if phrases.ILL.match(core):
        return passage.from_now(Ask.ILL, clause)
    if phrases.MILD.search(clause.core) and not passage.addressed and not areas:
        return []
    if areas and (phrases.SORE.match(marked) or phrases.SORE.match(core)):
        return passage.from_now(Ask.SORE, clause, areas=_first_named(core, areas))
    if phrases.TIRED.match(core):
        return passage.from_now(Ask.TIRED, clause)
    return (
        passage.on_days(Ask.TIRED, clause)
        if passage.addressed and phrases.EASIER.match(core)
        else []
    )


def _first_named(core: str, areas: tuple[BodyArea, ...]) -> tuple[BodyArea, ...]:
    """In "knee hurts after back squats", the back is well."""
    words = core.split()
    starts = (areas_named(" ".join(words[: end + 1])) for end in range(len(words)))
    return tuple(sorted(next(filter(None, starts), areas)))


def verdict_in(passage: Passage, clause: Clause) -> list[Request]:
    core = " ".join(phrases.MILD.sub("", clause.core).split())
    kinds = {
        Ask.TOO_EASY: phrases.TOO_EASY,
        Ask.TOO_HARD: phrases.TOO_HARD,
        Ask.AS_PLANNED: phrases.AS_PLANNED,
    }
    kind = next((kind for kind, phrase in kinds.items() if phrase.match(core)), None)
    sport = passage.occasion.sport or sport_in(core)
    is_of_training = (
        passage.addressed or passage.occasion.trained_on or sport or clause is passage.clauses[0]
    )
    if kind is None or not is_of_training:
        return []
    day = passage.occasion.trained_on or passage.occasion.days.first
    spans = passage.spans(clause, "back") if clause.days else [DaySpan(day, day)]
    return [Request(kind=kind, first=s.first, last=s.first, sport=sport) for s in spans]
