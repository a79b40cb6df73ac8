"""What athletes ask of the days ahead: moves, venues, rides and trips."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.athlete.synonyms import read_equipment
from engine.athlete.vocabulary import Equipment
from engine.errors import InputError
from engine.language.messages import phrases
from engine.language.messages.clauses import Clause
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.reports import time_in
from engine.language.messages.requests import Ask, Request
from engine.language.rides.parser import parse


def move_in(passage: Passage, clause: Clause) -> list[Request]:
    is_swap = bool(phrases.SWAPPED.match(clause.core))
    if not (is_swap or phrases.MOVE.match(clause.core)) or not clause.days:
        return []
    days, here = passage.single_days(clause), passage.occasion.days.first
    if re.search("instead of|en vez", clause.core):
        days.reverse()
    if len(days) == 1:
        if not re.search(
            r"\b(?:to|until|al?|para|with|for|por|con|on|el) D\d|\b(?:do|hacer|hago)\b",
            clause.marked,
        ):
            return []
        earlier = [c for c in passage.clauses[: passage.clauses.index(clause)] if c.days]
        days = [*(passage.single_days(earlier[-1])[:1] if earlier else [here]), *days]
    if len(days) != 2:
        return []
    is_swap = is_swap and not re.search(r"\b(?:to|al?) D\d", clause.marked)
    named = len(clause.days) == 1 and not clause.days[0].ends
    if days[0] == days[1] and not (named and sport_in(clause.core)):
        return []
    return [
        Request(
            kind=Ask.SWAP if is_swap else Ask.MOVE,
            first=days[0],
            last=days[0],
            to=days[1],
            sport=None if is_swap else sport_in(clause.core),
            text=clause.text if named else "",
        )
    ]


def wish_in(passage: Passage, clause: Clause) -> list[Request]:
    core = clause.core
    if phrases.UNDO.match(core):
        return passage.from_now(Ask.UNDO, clause)
    if phrases.WHY.match(core):
        return passage.on_days(Ask.WHY, clause, sport=sport_in(core))
    for kind, phrase in ((Ask.INDOORS, phrases.INDOORS), (Ask.OUTDOORS, phrases.OUTDOORS)):
        if phrase.match(core):
            return passage.on_days(kind, clause)
    later = passage.clauses[passage.clauses.index(clause) + 1 :]
    details = [
        c.text for c in later if c.sentence == clause.sentence and re.match(r"LEN$|\d", c.core)
    ]
    text = ", ".join([clause.text, *details])
    if phrases.WANTS_A_RIDE.match(core) and not phrases.GYM.search(core):
        reading = parse(text)
        if reading.zone and not reading.doubt:
            found = passage.on_days(Ask.RIDE, clause, text=text)
            return [one.but(last=one.first) for one in found[:1]]
    return []


def trip_in(passage: Passage) -> Iterator[Request]:
    """Unasked, being away is plain only with word of what there is to train with."""
    sure = [clause for clause in passage.clauses if not passage.is_unsure(clause)]
    away = next((clause for clause in sure if phrases.AWAY.match(clause.core)), None)
    kit, no_bike = _equipment(passage.plain), phrases.NO_BIKE.search(passage.plain)
    if away is None and kit and no_bike and re.search(r"\b(?:only|just|solo)\b", passage.plain):
        away = next((clause for clause in sure if clause.days), None)
    if away is None or phrases.SOMEONE_ELSE.search(away.core):
        return
    bike = bool(phrases.WITH_BIKE.search(passage.plain)) and not no_bike
    if kit is None and not no_bike:
        said_more = any(time_in(passage, clause) for clause in sure)
        if said_more or not passage.addressed:
            return
    home = [
        w.span(passage.occasion.days.first, "ahead") for c in sure for w in c.days if w.is_return
    ]
    for one in passage.on_days(Ask.AWAY, away, equipment=kit, bike=bike):
        yield one.but(last=max(one.last, home[0].last)) if home and home[0] else one


def _equipment(plain: str) -> tuple[Equipment, ...] | None:
    """What there is to lift with. A hotel's gym is taken to have dumbbells and a bench."""
    plain = re.sub(r"\b(?:no|without|sin|ni) (?!equip|kit|weights|material|pesas)\w+", "", plain)
    for spanish, english in phrases.SPANISH_KIT.items():
        plain = re.sub(rf"\b(?:{spanish})\b", english, plain)
    words, found = re.findall(r"[a-z]+", plain), list[Equipment]()
    for size in (3, 2, 1):
        for start in range(len(words)):
            name = " ".join(words[start : start + size])
            if name not in ("all", "everything", "gym", "other", "step", "box"):
                with suppress(InputError):
                    found += read_equipment(name)
    if not found and re.search(
        r"hotel gym|(?:a|with|con|hay|tiene) (?:gym|gimnasio)|gimnasio del", plain
    ):
        found = [Equipment.DUMBBELL, Equipment.BENCH]
    return tuple(sorted(set(found))) if found or phrases.NO_KIT.search(plain) else None
