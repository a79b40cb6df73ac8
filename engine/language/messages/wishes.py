"""What athletes ask of the days ahead: moves, venues, rides and trips."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.athlete.synonyms import read_equipment
from engine.athlete.vocabulary import Equipment
from engine.errors import InputError
from engine.language.messages.clauses import Clause
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.phrases import framing, grammar, trips, wishes
from engine.language.messages.reports import is_move, time_in
from engine.language.messages.requests import Ask, Request
from engine.language.messages.run_ons import core_of
from engine.language.rides.parser import parse
from engine.training.dates import DAY


def move_in(passage: Passage, clause: Clause) -> list[Request]:
    if wishes.A_DAY_ON.search(clause.text):
        return _by_a_day(passage, clause)
    is_swap = bool(wishes.SWAPPED.match(clause.core))
    if not (is_swap or wishes.MOVE.match(clause.core)) or not clause.days:
        return []
    days, here = passage.single_days(clause), passage.occasion.days.first
    if re.search("instead of|en vez|en lugar|not D", clause.marked):
        days.reverse()
    if len(days) == 1:
        is_put = wishes.PUT.search(clause.core)
        if is_put and not wishes.THAT_ONE.search(clause.core):
            return []
        if not (is_put or wishes.TO_A_DAY.search(clause.marked)):
            return []
        earlier = [one for one in passage.before(clause) if one.days]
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


def _by_a_day(passage: Passage, clause: Clause) -> list[Request]:
    """As in "push Thursday's ride back a day"."""
    days = passage.single_days(clause)
    if len(days) != 1 or not wishes.MOVE.match(core_of(wishes.A_DAY_ON.sub("", clause.text))):
        return []
    to = days[0] + (-DAY if wishes.EARLIER.search(clause.text) else DAY)
    return [Request(kind=Ask.MOVE, first=days[0], last=days[0], to=to, sport=sport_in(clause.core))]


def wish_in(passage: Passage, clause: Clause) -> list[Request]:
    core = clause.core
    if wishes.UNDO.match(core):
        return passage.from_now(Ask.UNDO, clause)
    if wishes.WHY.match(core):
        return passage.on_days(Ask.WHY, clause, sport=sport_in(core))
    for kind, phrase in ((Ask.INDOORS, wishes.INDOORS), (Ask.OUTDOORS, wishes.OUTDOORS)):
        if phrase.match(core):
            return passage.on_days(kind, clause)
    later = passage.clauses[passage.clauses.index(clause) + 1 :]
    details = [
        c.text for c in later if c.sentence == clause.sentence and re.match(r"LEN$|\d", c.core)
    ]
    text = ", ".join([clause.text, *details])
    is_of_another = grammar.GYM.search(core) or framing.PAST_TENSE.search(core)
    if wishes.WANTS_A_RIDE.match(core) and not is_of_another:
        reading = parse(text)
        if reading.zone and not reading.doubt:
            found = passage.on_days(Ask.RIDE, clause, text=text)
            return [one.but(last=one.first) for one in found[:1]]
    return []


def trip_in(passage: Passage) -> Iterator[Request]:
    """Unasked, being away is plain only with word of what there is to train with."""
    sure = [clause for clause in passage.clauses if not passage.is_unsure(clause)]
    away = next((clause for clause in sure if trips.AWAY.match(clause.core)), None)
    if away is None and not any(clause.days for clause in sure):
        return
    kit, no_bike = _equipment(passage.plain), trips.NO_BIKE.search(passage.plain)
    if away is None and (kit or no_bike):
        away = next((clause for clause in sure if _is_a_stay(passage, clause)), None)
    if away is None and kit and no_bike and trips.ONLY.search(passage.plain):
        away = next((clause for clause in sure if clause.days), None)
    if away is None or framing.SOMEONE_ELSE.search(away.core):
        return
    bike = bool(trips.WITH_BIKE.search(passage.plain)) and not no_bike
    if kit is None and not no_bike:
        said_more = any(time_in(passage, clause) or is_move(clause) for clause in sure)
        if said_more or not passage.addressed:
            return
    home = [
        w.span(passage.occasion.days.first, "ahead") for c in sure for w in c.days if w.is_return
    ]
    for one in passage.on_days(Ask.AWAY, away, equipment=kit, bike=bike):
        yield one.but(last=max(one.last, home[0].last)) if home and home[0] else one


def _is_a_stay(passage: Passage, clause: Clause) -> bool:
    """As in "in Rome Thu to Sun"."""
    is_long = any(span.first < span.last for span in passage.spans(clause, "ahead"))
    return bool(is_long and trips.SOMEWHERE.match(clause.core))


def _equipment(plain: str) -> tuple[Equipment, ...] | None:
    """What there is to lift with. A hotel's gym is taken to have dumbbells and a bench."""
    plain = re.sub(r"\b(?:no|without|sin|ni) (?!equip|kit|weights|material|pesas)\w+", "", plain)
    for spanish, english in trips.SPANISH_KIT.items():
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
    return tuple(sorted(set(found))) if found or trips.NO_KIT.search(plain) else None
