"""What a review does with key rides that poor readings eased, or that were missed."""

import datetime as dt
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.cycling.request import ImpossibleRideError
from engine.planning import rides
from engine.planning.readiness import is_measured, poor_recovery
from engine.planning.week.constraints import objection
from engine.planning.week.lineup import Brief
from engine.planning.week.options import written_option
from engine.planning.week.planner import admits
from engine.planning.week.record import Week
from engine.training.dates import DAY, WEEK, day_label
from engine.training.describing import planned_ride
from engine.training.session import Role, Session, Status

_READINGS_REACH = 4 * DAY  # this morning says little about a day further off. Ours.


def follow_readiness(brief: Brief, week: Week) -> tuple[Brief, Week, list[str]]:
    """Poor readings close the next key ride's day to it. It comes back if they recover in time."""
    diary, situation = brief.diary, brief.diary.situation
    if caution := poor_recovery(situation):
        if (key := _next_key(brief, week)) is None:
            return brief, week, []
        days = tuple(
            replace(day, caution=day.caution or caution) if day.date == key.date else day
            for day in diary.days
        )
        held = week.but(held_back=(*week.held_back, key))
        return replace(brief, diary=replace(diary, days=days)), held, []
    causes = []
    for key in week.held_back if is_measured(situation) else ():
        easy = next((p for p in brief.stored if (p.id, p.date) == (key.id, key.date)), None)
        if easy and admits(brief, back := _with(brief.stored, key.but(status=easy.status))):
            week = week.but(held_back=tuple(one for one in week.held_back if one is not key))
            brief = replace(brief, stored=back)
            causes.append(f"Your readings are normal again, so {key.name} is back.")
    return brief, week, causes


def reoffer_missed_key(brief: Brief, week: Week) -> tuple[tuple[Session, ...], list[str]]:
    """A missed key ride may take a later ride's place. It is never added on top of the week."""
    diary, situation = brief.diary, brief.diary.situation
    keys = [plan for plan in situation.plans_in(diary.monday) if plan.role is Role.KEY]
    missed = next((plan for plan in keys if plan.status is Status.SKIPPED), None)
    was_ill = any(situation.is_ill(day.date) for day in diary.days)
    if not (missed and missed.ride) or was_ill or poor_recovery(situation):
        return brief.stored, []
    if sum(bool(plan.ride and plan.ride.zone is missed.ride.zone) for plan in keys) > 1:
        return brief.stored, []
    for old in _lesser_rides(brief, week, missed):
        why = f"{missed.name} was missed on {day_label(missed.date)}, and replaces {old.name}."
        others = brief.lineup(written_option(brief, p) for p in brief.stored if p is not old)
        shared = sum(one.minutes for one in others.ours if one.date == old.date)
        minutes = int(min(missed.minutes, diary.day(old.date).free_minutes - shared))
        request = rides.ride_request(situation, old.date, missed.ride.zone, minutes)
        if minutes < situation.figures.sizes.least_minutes[Role.KEY]:
            continue
        with suppress(ImpossibleRideError):
            ride = rides.shortened(missed.ride, request)
            key = planned_ride(old.id, old.date, ride, request.thresholds, [why], role=Role.KEY)
            key = key.but(status=old.status, indoor=not request.outdoor)
            is_fresh = not any(
                o.is_long(situation.figures.hardness) for o in others.on[old.date - DAY]
            )
            if is_fresh and not objection(
                others, replace(written_option(brief, key), replaces=None)
            ):
                return _with(brief.stored, key), [why]
    return brief.stored, []


def _next_key(brief: Brief, week: Week) -> Session | None:
    """None when the next one is eased already, is in another week, or is too far off."""
    situation = brief.diary.situation
    weeks = [week, *(other for other in situation.weeks if other.date != week.date)]
    earlier = situation.changeable_in(week.date - WEEK)
    keys = [plan for plan in (*earlier, *brief.stored) if plan.role and plan.role.is_key]
    days = {key.date for one in weeks for key in one.held_back} | {plan.date for plan in keys}
    day = min((day for day in days if day >= situation.today), default=dt.date.max)
    if day - situation.today > _READINGS_REACH:
        return None
    return next((plan for plan in keys if plan.date == day and plan in brief.stored), None)


def _lesser_rides(brief: Brief, week: Week, missed: Session) -> Iterator[Session]:
    """Later easy rides, then key rides in an easier zone than the missed one."""
    eased = {key.date for key in week.held_back}
    for role in (Role.ENDURANCE, Role.KEY):
        for plan in brief.stored:
            is_lesser = (
                plan.ride and missed.ride and plan.ride.zone not in missed.ride.zone.and_above
            )
            if (
                plan.role is role
                and is_lesser
                and missed.date < plan.date
                and plan.date not in eased
            ):
                yield plan


def _with(sessions: tuple[Session, ...], changed: Session) -> tuple[Session, ...]:
    return tuple(changed if plan.id == changed.id else plan for plan in sessions)
