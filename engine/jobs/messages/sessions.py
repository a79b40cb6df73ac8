"""Moves, swaps and rides that a message asks for. The week's rules decide."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.app.context import Context
from engine.errors import InputError
from engine.jobs.week.on_demand import SessionOrder, build_session
from engine.language.messages.answers import Remark
from engine.language.messages.phrases import moves
from engine.language.messages.phrases.grammar import GYM
from engine.language.messages.requests import Ask, Request
from engine.language.rides.parser import parse
from engine.planning.checker import check_week
from engine.planning.diary import diary_of
from engine.planning.situation import Situation
from engine.planning.told import as_told
from engine.planning.week.planner import retold
from engine.training.dates import WEEK, monday_of
from engine.training.session import Origin, Role, Session, Sport

_USUAL_MINUTES = 60
_AS_ASKED = "Moved here, as you asked."


class DeclinedError(InputError):
    """A request that is understood, and cannot be met."""

    def __init__(self, remark: Remark, day: dt.date | None = None, what: str = "") -> None:
        super().__init__(remark.name)
        self.remark, self.day, self.what = remark, day, what


class Placement(NamedTuple):
    sessions: list[Session]
    """Where the athlete wants them. The planner plans around these."""
    inputs: list[Request]
    """The time that they need, and the day that they leave free."""


def open_on(situation: Situation, day: dt.date, sport: Sport | None = None) -> list[Session]:
    return [
        plan
        for plan in situation.plans
        if plan.date == day and plan.status.is_open and sport in (None, plan.sport)
    ]


def can_be_changed(plan: Session) -> bool:
    return plan.origin in (Origin.PLANNER, Origin.MESSAGE) and not plan.hand_edited


def place(context: Context, situation: Situation, request: Request) -> Placement:
    """Raises DeclinedError when there is no such session, or the rules keep it from that day."""
    if request.kind is Ask.RIDE:
        return _placed(situation, [_ride(context, situation, request)], [])
    sessions, inputs = _moved(situation, request)
    if request.kind is Ask.MOVE and (traded := _traded(situation, sessions)):
        with suppress(DeclinedError):
            return _placed(situation, [*sessions, *traded], [])
    return _placed(situation, sessions, inputs)


def _traded(situation: Situation, moved: list[Session]) -> list[Session]:
    """The sessions that a move puts out of their day, on the day that it leaves, if they fit."""
    source = next(plan.date for plan in situation.plans if plan.id == moved[0].id)
    sports = {plan.sport for plan in moved} if situation.profile.two_a_day else set(Sport)
    ousted = [plan for plan in open_on(situation, moved[0].date) if plan.sport in sports]
    staying = [p for p in open_on(situation, source) if p.id not in {one.id for one in moved}]
    fits = sum(plan.minutes for plan in (*ousted, *staying)) <= situation.minutes_on(source)
    if not (fits and source >= situation.today and all(map(can_be_changed, ousted))):
        return []
    why = f"Moved here, to make room for {moved[0].name}."
    return [_on(situation, plan, source, why) for plan in ousted]


def _placed(situation: Situation, sessions: list[Session], inputs: list[Request]) -> Placement:
    for day in sorted({session.date for session in sessions}):
        minutes = sum(session.minutes for session in sessions if session.date == day)
        if minutes > situation.minutes_on(day):
            inputs.append(Request(kind=Ask.TIME, first=day, last=day, minutes=minutes))
    _check(situation, sessions, inputs)
    return Placement([session.but(origin=Origin.MESSAGE) for session in sessions], inputs)


def _moved(situation: Situation, request: Request) -> tuple[list[Session], list[Request]]:
    assert request.to is not None
    there = _meant(situation, request)
    back = open_on(situation, request.to) if request.kind is Ask.SWAP else []
    if not there and (request.text or not back):
        raise DeclinedError(Remark.WHICH_DAY if request.text else Remark.NO_SESSION, request.first)
    if theirs := next((plan for plan in (*there, *back) if not can_be_changed(plan)), None):
        raise DeclinedError(Remark.YOURS, theirs.date, theirs.name)
    source = there[0].date if there else request.first
    if source == request.to:
        raise DeclinedError(Remark.NO_CHANGE)
    sessions = [_on(situation, plan, request.to) for plan in there]
    sessions += [_on(situation, plan, source) for plan in back]
    if there and back:
        return sessions, []
    left = (there or back)[0]
    sport = left.sport if len(open_on(situation, left.date)) > len(sessions) else None
    return sessions, [Request(kind=Ask.SKIP, first=left.date, last=left.date, sport=sport)]


def _meant(situation: Situation, request: Request) -> list[Session]:
    """With no day of its own, "the long ride" is the one in the week to come."""
    found = open_on(situation, request.first, request.sport)
    if not (request.text and request.to):
        return found
    fitting = [
        plan
        for plan in situation.plans
        if plan.status.is_open and request.sport in (None, plan.sport)
        if request.first <= plan.date < request.first + WEEK and abs(plan.date - request.to) < WEEK
        if _is_called(plan, request.text)
    ]
    if today := [plan for plan in fitting if plan in found]:
        return today
    return fitting if len(fitting) == 1 else []


def _is_called(plan: Session, words: str) -> bool:
    if moves.THE_LONG_ONE.search(words):
        return plan.role is Role.LONG
    if plan.sport is Sport.STRENGTH:
        return bool(GYM.search(words))
    if moves.THE_HARD_ONE.search(words) and not (plan.role and plan.role.is_key):
        return False
    if moves.THE_EASY_ONE.search(words):
        return not (plan.role and (plan.role.is_key or plan.role is Role.LONG))
    zone = parse(words).zone
    return not zone or bool(plan.ride and plan.ride.zone is zone)


def _on(situation: Situation, plan: Session, day: dt.date, why: str = _AS_ASKED) -> Session:
    return retold(situation, plan.but(date=day), [*plan.reasons[:1], why])


def _ride(context: Context, situation: Situation, request: Request) -> Session:
    """It takes over the day's ride, and so its event."""
    day, reading = request.first, parse(request.text)
    old = next(iter(open_on(situation, day, Sport.RIDE)), None)
    if old and not can_be_changed(old):
        raise DeclinedError(Remark.YOURS, day, old.name)
    minutes = min(
        old.minutes if old else _USUAL_MINUTES, situation.minutes_on(day) or _USUAL_MINUTES
    )
    order = SessionOrder(
        day=day,
        sport=Sport.RIDE,
        text=request.text,
        minutes=minutes if reading.open_question() else None,
    )
    try:
        ride = build_session(context, situation, order)
    except InputError as error:
        raise DeclinedError(Remark.REFUSED, what=str(error).rstrip(".")) from None
    return ride.but(id=old.id, status=old.status) if old else ride


def _check(situation: Situation, sessions: Sequence[Session], inputs: Sequence[Request]) -> None:
    """Against all that the planner cannot change. It will fit the rest around them."""
    ids = {session.id for session in sessions}
    others = tuple(plan for plan in situation.plans if plan.id not in ids)
    told = as_told(replace(situation, plans=others), inputs)
    for monday in sorted({monday_of(session.date) for session in sessions}):
        inside = [session for session in sessions if monday_of(session.date) == monday]
        if breaches := check_week(diary_of(told, monday), inside):
            raise DeclinedError(Remark.REFUSED, what=breaches[0].message.rstrip("."))
