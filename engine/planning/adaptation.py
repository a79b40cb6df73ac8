"""What a review does to key rides, beyond keeping the rules."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress

from engine.cycling.request import ImpossibleRideError
from engine.cycling.zones import Zone
from engine.planning import rides
from engine.planning.frame import Frame
from engine.planning.openings import openings
from engine.planning.readiness import Caution, is_measured, poor_recovery
from engine.planning.rules import check_week
from engine.planning.week import Week
from engine.training.calendar import EntryKind
from engine.training.dates import DAY, day_label
from engine.training.describing import planned_ride
from engine.training.session import Role, Session, Status

_READINGS_REACH = 4 * DAY  # this morning says little about a day further off. Ours.


def follow_readiness(
    frame: Frame, week: Week, sessions: list[Session]
) -> tuple[Week, list[Session], list[str]]:
    """Poor readings ease the next key ride. It comes back if they recover before its day."""
    if caution := poor_recovery(frame.situation):
        key = _next_key(frame, week, sessions)
        if key is None:
            return week, sessions, []
        return (
            week.but(held_back=(*week.held_back, key)),
            _with(sessions, _kept_easy(frame, key, caution)),
            [f"{key.name} on {day_label(key.date)}: {caution.reason}."],
        )
    causes = []
    for key in week.held_back if is_measured(frame.situation) else ():
        easy = next((p for p in sessions if (p.id, p.date) == (key.id, key.date)), None)
        if easy and not check_week(frame, back := _with(sessions, key.but(status=easy.status))):
            week = week.but(held_back=tuple(one for one in week.held_back if one is not key))
            sessions = back
            causes.append(f"Your readings are normal again, so {key.name} is back.")
    return week, sessions, causes


def reoffer_missed_key(frame: Frame, sessions: list[Session]) -> tuple[list[Session], list[str]]:
    """A missed key ride may take a later ride's place. It is never added on top of the week."""
    situation = frame.situation
    keys = [plan for plan in situation.plans_in(frame.monday) if plan.role is Role.KEY]
    was_ill = any(situation.day_off(day.date) is EntryKind.SICK for day in frame.days)
    missed = next((plan for plan in keys if plan.status is Status.SKIPPED), None)
    if not (missed and missed.ride) or was_ill or poor_recovery(situation):
        return sessions, []
    if sum(bool(plan.ride and plan.ride.zone is missed.ride.zone) for plan in keys) > 1:
        return sessions, []
    for old in _lesser_rides(frame, sessions, missed.date, missed.ride.zone):
        why = f"{missed.name} was missed on {day_label(missed.date)}, and replaces {old.name}."
        others = sum(p.minutes for p in sessions if p.date == old.date and p is not old)
        minutes = min(missed.minutes, frame.day(old.date).free_minutes - others)
        request = rides.ride_request(situation, old.date, missed.ride.zone, minutes)
        with suppress(ImpossibleRideError):
            ride = rides.shortened(missed.ride, request)
            key = planned_ride(old.id, old.date, ride, request.thresholds, [why], role=Role.KEY)
            week = _with(sessions, key.but(status=old.status))
            if not check_week(frame, week):
                return week, [why]
    return sessions, []


def _next_key(frame: Frame, week: Week, sessions: list[Session]) -> Session | None:
    """None when the next one is eased already, is in another week, or is too far off."""
    situation = frame.situation
    weeks = [week, *(other for other in situation.weeks if other.date != week.date)]
    eased = {key.date for one in weeks for key in one.held_back}
    earlier = situation.changeable_in(frame.monday - 7 * DAY)
    days = eased | {plan.date for plan in (*earlier, *sessions) if plan.role is Role.KEY}
    day = min((day for day in days if day >= situation.today), default=dt.date.max)
    if day - situation.today > _READINGS_REACH:
        return None
    return next((plan for plan in sessions if (plan.date, plan.role) == (day, Role.KEY)), None)


def _kept_easy(frame: Frame, key: Session, caution: Caution) -> Session:
    minutes = min(key.minutes, caution.minutes)
    request = rides.ride_request(frame.situation, key.date, Zone.ENDURANCE, minutes)
    why = [f"Eased from {key.name}, because {caution.reason}."]
    easy = planned_ride(key.id, key.date, rides.easy_ride(request), request.thresholds, why)
    return easy.but(role=Role.ENDURANCE, status=key.status)


def _lesser_rides(
    frame: Frame, sessions: list[Session], after: dt.date, zone: Zone
) -> Iterator[Session]:
    """Easy rides on fresh legs, then key rides in an easier zone than the missed one."""
    week = {(one.date, one.role) for one in frame.fixed} | {(p.date, p.role) for p in sessions}
    open_to_keys = {one.date for one in openings(frame) if Role.KEY in one.roles}
    stored = frame.situation.week_of(frame.monday)
    open_to_keys -= {key.date for key in (stored.held_back if stored else ())}
    for role in (Role.ENDURANCE, Role.KEY):
        for plan in sessions:
            eve, morrow = plan.date - DAY, plan.date + DAY
            is_fresh = week.isdisjoint({(eve, Role.LONG), (eve, Role.KEY), (morrow, Role.KEY)})
            is_lesser = plan.role is role and plan.ride and plan.ride.zone not in zone.and_above
            if is_lesser and is_fresh and plan.date > after and plan.date in open_to_keys:
                yield plan


def _with(sessions: list[Session], changed: Session) -> list[Session]:
    return [changed if plan.id == changed.id else plan for plan in sessions]
