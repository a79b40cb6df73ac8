"""What athletes ask of the days ahead: venues, rides and trips."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.athlete.synonyms import read_equipment
from engine.athlete.vocabulary import Equipment
from engine.errors import InputError
from engine.language.messages.clauses import Clause
from engine.language.messages.moves import is_move
from engine.language.messages.passage import Passage, sport_in
from engine.language.messages.phrases import framing, gist, grammar, trips, wishes
from engine.language.messages.reports import time_in
from engine.language.messages.requests import Ask, Request
from engine.language.messages.run_ons import is_phrase
from engine.language.rides.parser import parse


def wish_in(passage: Passage, clause: Clause) -> list[Request]:
    core = clause.core
    if wishes.UNDO.match(core):
        return passage.from_now(Ask.UNDO, clause)
    if wishes.WHY.match(core):
        return passage.on_days(Ask.WHY, clause, sport=sport_in(core))
    for kind, phrase in ((Ask.INDOORS, wishes.INDOORS), (Ask.OUTDOORS, wishes.OUTDOORS)):
        if phrase.match(core) and not (clause.question and gist.QUERY.match(core)):
            return passage.on_days(kind, clause)
    later = passage.clauses[passage.clauses.index(clause) + 1 :]
    details = [
        c.text for c in later if c.sentence == clause.sentence and re.match(r"LEN$|\d", c.core)
    ]
    text = wishes.IN_ITS_PLACE.sub("", ", ".join([clause.text, *details]))
    for theirs, ours in wishes.PLAINER.items():
        text = text if parse(text).zone else re.sub(theirs, ours, text)
    is_of_another = grammar.GYM.search(core) or framing.PAST_TENSE.search(core)
    is_of_another = is_of_another or wishes.A_DOSE.search(clause.marked)
    is_a_move = is_move(clause) and len(passage.single_days(clause)) > 1
    if wishes.WANTS_A_RIDE.match(core) and not (is_of_another or is_a_move):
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
    own_bike = not no_bike and trips.WITH_BIKE.search(passage.plain)
    bike = bool(own_bike or trips.INDOOR_BIKE.search(passage.plain))
    is_equipped = kit is not None or no_bike or bike
    if away is None and is_equipped:
        away = next((clause for clause in sure if _is_a_stay(passage, clause)), None)
    if away is None and kit and no_bike and trips.ONLY.search(passage.plain):
        away = next((clause for clause in sure if clause.days), None)
    if away is None or framing.SOMEONE_ELSE.search(trips.HOST.sub("", away.core)):
        return
    if not (no_bike or passage.addressed) and any(framing.CHORE.match(one.core) for one in sure):
        return
    if kit is None and not no_bike and not (bike and any(clause.days for clause in sure)):
        said_more = any(time_in(passage, clause) or is_move(clause) for clause in sure)
        if said_more or not passage.addressed or trips.RIDES_OUT.search(away.core):
            return
    home = [
        w.span(passage.occasion.days.first, "ahead") for c in sure for w in c.days if w.is_return
    ]
    for one in passage.on_days(Ask.AWAY, away, equipment=kit, bike=bike):
        yield one.but(last=max(one.last, home[0].last)) if home and home[0] else one


def _is_a_stay(passage: Passage, clause: Clause) -> bool:
    """As in "in Rome Thu to Sun", or "Rome Thu to Sun, no bike"."""
    spans = passage.spans(clause, "ahead")
    if not spans or spans[0].first == spans[-1].last or trips.AT_HOME.search(passage.plain):
        return False
    is_theirs = trips.ANOTHERS_TRIP.search(clause.core) or trips.ANOTHERS_STAY.match(clause.core)
    is_a_place = clause.core and not (is_theirs or is_phrase(clause.marked))
    is_packed = trips.PACKING.search(passage.plain)
    return bool(trips.SOMEWHERE.match(clause.core) or (is_a_place and is_packed))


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
