"""What an athlete's messages come to, in the terms that the planner already has."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.athlete.profile import Injury
from engine.athlete.routine import Away
from engine.athlete.vocabulary import Discipline
from engine.language.messages.requests import Ask, Request
from engine.planning.messages import Message
from engine.planning.readiness import PEDALLING
from engine.planning.situation import Situation, TimeOverride
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY, days_between
from engine.training.workout import Workout

RIDE_RPE = {Ask.TOO_EASY: 3, Ask.TOO_HARD: 10}
SET_RPE = {Ask.TOO_EASY: 6, Ask.TOO_HARD: 10}
_EASY_AFTER_SORE = DAY  # beyond its first day, a sore leg is only spared. Ours.


def standing(messages: Iterable[Message]) -> tuple[Request, ...]:
    """Their inputs, oldest first, with whatever the athlete is well from ended."""
    requests: list[Request] = []
    for message in sorted(messages, key=lambda message: message.serial):
        for request in message.inputs:
            if request.kind is Ask.WELL:
                requests = [_ended(one, request) for one in requests]
            else:
                requests.append(request)
    return tuple(one for one in requests if one.first <= one.last)


def is_ended_by(request: Request, well: Request) -> bool:
    if not request.first <= well.first <= request.last:
        return False
    if well.areas:
        return bool(set(request.areas) & set(well.areas))
    return request.kind in (Ask.ILL, Ask.TIRED, Ask.SORE)


def _ended(request: Request, well: Request) -> Request:
    if not is_ended_by(request, well):
        return request
    if well.areas and (left := tuple(a for a in request.areas if a not in well.areas)):
        return request.but(areas=left)
    return request.but(last=well.first - DAY)


def rated(workouts: Iterable[Workout], requests: Sequence[Request]) -> list[Workout]:
    """Too easy and too hard stand in for the rating that the athlete did not give."""
    verdicts = {(one.first, one.sport): one.kind for one in requests if one.kind in RIDE_RPE}
    by_day = {(day, str(sport)): kind for (day, sport), kind in verdicts.items()}
    return [_rated(one, by_day.get((one.date, one.sport))) for one in workouts]


def _rated(workout: Workout, verdict: Ask | None) -> Workout:
    if verdict is None:
        return workout
    if workout.sport == "ride":
        return workout.but(rpe=RIDE_RPE[verdict])
    blocks = (
        block.but(sets=tuple(one.but(rpe=one.rpe or SET_RPE[verdict]) for one in block.sets))
        for block in workout.blocks
    )
    return workout.but(blocks=tuple(blocks))


def as_told(situation: Situation, requests: Sequence[Request]) -> Situation:
    """Trips and sore parts join the profile, illness the calendar, and time the overrides."""
    if not requests:
        return situation
    profile = situation.profile
    trips = [_trip(one) for one in reversed(requests) if one.kind is Ask.AWAY]
    sore = [Injury(area=area, until=one.last) for one in requests for area in one.areas]
    situation = replace(
        situation,
        profile=profile.but(away=(*trips, *profile.away), injuries=(*profile.injuries, *sore)),
        entries=(*situation.entries, *filter(None, map(_entry, requests))),
    )
    minutes = {one.date: one.minutes for one in situation.overrides}
    for request in requests:
        for day in days_between(max(request.first, situation.today), request.last):
            if (told := _minutes(request, situation.minutes_on(day))) is not None:
                minutes[day] = told
    overrides = (TimeOverride(id=str(day), date=day, minutes=n) for day, n in minutes.items())
    return replace(situation, overrides=tuple(overrides))


def _minutes(request: Request, usual: int) -> int | None:
    if request.kind is Ask.SKIP and request.sport is None:
        return 0
    if request.kind is not Ask.TIME or request.minutes is None:
        return None
    if request.extra:
        return max(0, usual + request.minutes)
    return min(usual, request.minutes) if request.at_most else request.minutes


def _trip(request: Request) -> Away:
    sports = [Discipline.RIDE] * request.bike
    sports += [Discipline.STRENGTH] * (request.equipment is not None)
    return Away.model_construct(
        name="Your trip",
        first_day=request.first,
        until=request.last,
        sports=tuple(sports),
        equipment=request.equipment,
    )


def _entry(request: Request) -> CalendarEntry | None:
    days: dict[str, dt.date] = {"date": request.first, "last_day": request.last}
    id_ = f"told-{request.kind}-{request.first}"
    if request.kind is Ask.ILL:
        return CalendarEntry(id=id_, kind=EntryKind.SICK, **days)
    if request.kind is Ask.TIRED:
        return CalendarEntry(id=id_, kind=EntryKind.EASY, name="you asked for an easy day", **days)
    if hurt := sorted(PEDALLING.intersection(request.areas)):
        why = f"your {hurt[0].replace('_', ' ')} is sore"
        days["last_day"] = min(request.last, request.first + _EASY_AFTER_SORE)
        return CalendarEntry(id=id_, kind=EntryKind.EASY, name=why, **days)
    if request.kind in (Ask.INDOORS, Ask.OUTDOORS):
        return CalendarEntry(id=id_, kind=EntryKind(request.kind.value), **days)
    if request.kind is Ask.SKIP and request.sport:
        others = tuple(sport for sport in Discipline if sport != request.sport.value)
        return CalendarEntry(id=id_, kind=EntryKind.LIMITED, sports=others, **days)
    return None
