"""Reads a message without a model. Most notes are not for us, so a doubt means no request."""

import datetime as dt
import re
from collections.abc import Iterator

from engine.language.messages.clauses import Clause, clauses_of
from engine.language.messages.days import DaySpan, is_vague
from engine.language.messages.gist import gist_in
from engine.language.messages.lifts import FoundSets, find_sets, without_rep_lists
from engine.language.messages.moves import move_in
from engine.language.messages.passage import Occasion, Passage
from engine.language.messages.phrases import framing, time, trips, verdicts, wishes
from engine.language.messages.reports import body_in, time_in, verdict_in
from engine.language.messages.requests import Ask, Request, Understanding
from engine.language.messages.spelling import folded
from engine.language.messages.wishes import trip_in, wish_in
from engine.language.rides.reading import Language
from engine.training.session import Sport

MOST_CHARACTERS = 2000
_VERDICTS = (Ask.TOO_EASY, Ask.TOO_HARD)


def is_addressed(text: str) -> bool:
    """A note's name is its first line, so the address may open the second."""
    return bool(framing.ADDRESS.search("\n".join(text.strip().split("\n")[:2])))


def read_message(text: str, occasion: Occasion) -> Understanding:
    """Unless it is addressed to us, only what eases the plan or records a session is kept."""
    addressed, plain = occasion.addressed or is_addressed(text), folded(text[:MOST_CHARACTERS])
    spanish = len(framing.SPANISH.findall(plain)) > len(framing.ENGLISH.findall(plain))
    heard = Understanding(
        language=Language.SPANISH if spanish else Language.ENGLISH, addressed=addressed
    )
    if len(text) > MOST_CHARACTERS:
        return heard
    text = framing.ADDRESS.sub("", text, count=1) if addressed else text
    sets = find_sets(text, occasion.units, occasion.is_exercise)
    passage = Passage(clauses_of(sets.rest), occasion, addressed, plain)
    requests, unread = _requests(passage)
    if sets.lifts and occasion.sport is not Sport.RIDE and (day := _day_lifted(text, occasion)):
        requests.append(Request(kind=Ask.SETS, first=day, last=day, lifts=sets.lifts))
        unread = list(sets.unread)
    if _departs_from_the_plan(passage, sets):
        requests = [one for one in requests if one.kind is not Ask.AS_PLANNED]
    if set(_VERDICTS) <= {one.kind for one in requests}:  # of its parts, and not of the session
        requests = [one for one in requests if one.kind not in _VERDICTS]
    if not addressed:
        requests = [kept for one in requests if (kept := _unasked(passage, one))]
    return heard.but(requests=tuple(dict.fromkeys(requests)), unread=tuple(unread))


def _departs_from_the_plan(passage: Passage, sets: FoundSets) -> bool:
    """Sets that were read replace their lift's. Any other exception would be logged as done."""
    of_it = (one for one in passage.clauses if not (one.days and time.NO_TIME.match(one.core)))
    remarks = (one.text for one in of_it if not verdicts.AS_PLANNED.match(one.core))
    is_unsaid = verdicts.EXCEPT.search(passage.plain) and not sets.lifts
    return bool(sets.unread or is_unsaid or any(map(verdicts.DEPARTURE.search, remarks)))


def _day_lifted(text: str, occasion: Occasion) -> dt.date | None:
    """None for sets that are only meant, or remembered."""
    plain, clauses = folded(text), clauses_of(without_rep_lists(text))
    if occasion.sport is Sport.STRENGTH:
        first_sets = re.split(r"(?<=\d)\D*?[,.\n]", plain)[0]
        return None if verdicts.NOT_YET_DONE.search(first_sets) else occasion.trained_on
    others = framing.SOMEONE_ELSE.search(re.sub(r"\bhe hecho", "", plain))
    if verdicts.NOT_YET_DONE.search(plain) or others or is_vague(plain) or "?" in plain:
        return None
    days = {words.span(occasion.days.first, "back") for one in clauses for words in one.days}
    day = occasion.trained_on
    span = days.pop() if days else DaySpan(day, day) if day else occasion.days
    return span.first if span and not days and span.first == span.last else None


def _requests(passage: Passage) -> tuple[list[Request], list[str]]:
    """The requests, and the clauses with a number or an order that gave none."""
    requests, unread = list(trip_in(passage)), []
    on_trip = bool(requests)
    for clause in passage.clauses:
        found = [] if passage.is_unsure(clause) else list(_requests_in(passage, clause))
        if on_trip and (trips.NO_BIKE.search(clause.core) or trips.NO_GYM.search(clause.core)):
            continue
        requests += found
        used = any(clause.text in one.text for one in requests)
        is_an_order = re.search(r"\d", clause.text) or wishes.ORDER.match(clause.core)
        is_explained = time.NO_TIME.match(clause.core)  # by a move
        if passage.addressed and is_an_order and not (found or used or is_explained):
            unread.append(clause.text)
    return requests, unread


def _requests_in(passage: Passage, clause: Clause) -> Iterator[Request]:
    readers = [time_in, body_in, verdict_in]
    readers += [move_in, wish_in] if passage.addressed else []
    readers += [gist_in]
    return iter(next(filter(None, (read(passage, clause) for read in readers)), ()))


def _unasked(passage: Passage, request: Request) -> Request | None:
    """What is left of a request that was not made to us."""
    if request.kind is Ask.AS_PLANNED and not passage.occasion.trained_on:
        return request if verdicts.DONE.search(passage.plain) else None
    if request.kind.looks_back:
        return request
    if not request.kind.eases or (request.extra and (request.minutes or 0) > 0):
        return None
    tells_of_it = (
        passage.occasion.trained_on
        and request.last <= passage.occasion.days.first
        and request.kind not in (Ask.ILL, Ask.TIRED)
    )
    if tells_of_it or request.last < passage.occasion.days.first:
        return None
    if framing.RETRACTION.search(passage.plain):
        return None
    return request.but(at_most=True) if request.kind is Ask.TIME else request
