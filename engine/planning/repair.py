"""Brings a week back within the rules, with the smallest change."""

from contextlib import suppress

from engine.cycling.request import ImpossibleRideError
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.planning import lifts, rides
from engine.planning.frame import Frame
from engine.planning.openings import SHORTEST_MINUTES, openings
from engine.planning.rules import Violation, check_week
from engine.strength.request import Effort
from engine.training.calendar import EntryKind
from engine.training.dates import day_label
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Role, Session, Sport

# Breaches that another day can cure. Fatigue and illness follow the athlete, so those ease.
_CURED_BY_MOVING = {
    "blocked_day",
    "one_session_a_day",
    "day_minutes",
    "hard_days_apart",
    "fresh_legs_for_hard_rides",
    "heavy_legs_apart",
}
_CURED_BY_DROPPING = {"blocked_day", "one_session_a_day", "rest_day"}
_SPIN_MINUTES = 30
_SHORTER = 0.75


def repair(frame: Frame, sessions: list[Session]) -> tuple[list[Session], list[str]]:
    """The sessions within the rules, and why any changed. Each change makes one session less."""
    causes: dict[str, str] = {}
    moved: set[str] = set()
    while violations := check_week(frame, sessions):
        violation = violations[0]
        plan = next(plan for plan in sessions if plan.id == violation.plan_id)
        others = [other for other in sessions if other is not plan]
        changed = None if plan.id in moved else _moved(frame, plan, others, violation)
        if changed:
            moved.add(plan.id)
        else:
            changed = _eased(frame, plan, others, violation)
        causes.setdefault(plan.id, f"{plan.name} on {day_label(plan.date)}: {violation.message}.")
        sessions = sorted([*others, changed] if changed else others, key=lambda p: (p.date, p.id))
    return sessions, list(causes.values())


def _moved(
    frame: Frame, plan: Session, others: list[Session], violation: Violation
) -> Session | None:
    """The same session on the nearest free day where it breaks nothing."""
    day_off = frame.situation.day_off(plan.date)
    if violation.rule not in _CURED_BY_MOVING or day_off in (EntryKind.SICK, EntryKind.INJURED):
        return None
    busy = {other.date for other in others} | {plan.date}
    free = [one.date for one in openings(frame) if plan.role in one.roles and one.date not in busy]
    remaining = len(check_week(frame, others))
    for date in sorted(free, key=lambda date: abs(date - plan.date)):
        if len(check_week(frame, [*others, plan.but(date=date)])) <= remaining:
            why = f"Moved from {day_label(plan.date)}, because {violation.message}."
            return _retold(frame, plan.but(date=date), [*plan.reasons[:1], why])
    return None


def _retold(frame: Frame, plan: Session, why: list[str]) -> Session:
    profile = frame.situation.profile
    kept = {"role": plan.role, "status": plan.status}
    if plan.ride:
        return planned_ride(plan.id, plan.date, plan.ride, profile.thresholds, why, **kept)
    assert plan.gym is not None
    return planned_gym(plan.id, plan.date, plan.gym, profile.units, why, **kept)


def _eased(
    frame: Frame, plan: Session, others: list[Session], violation: Violation
) -> Session | None:
    """The session one step easier, or None when nothing easier is worth doing."""
    day = frame.day(plan.date)
    minutes = day.free_minutes - sum(other.minutes for other in others if other.date == plan.date)
    minutes = min(minutes, plan.minutes, day.caution.minutes if day.caution else minutes)
    if violation.rule in _CURED_BY_DROPPING or minutes < SHORTEST_MINUTES:
        return None
    ease = _eased_lift if plan.sport is Sport.STRENGTH else _eased_ride
    eased = ease(frame, plan, minutes, violation)
    return eased and _retold(frame, eased, [f"Eased from the plan, because {violation.message}."])


def _eased_lift(frame: Frame, plan: Session, minutes: int, violation: Violation) -> Session | None:
    situation, old = frame.situation, plan.gym
    week = situation.week_of(plan.date)
    if old is None or not (old.heavy_legs or minutes < plan.minutes):
        return None
    turn = lifts.turn_on(situation, plan.date)
    request = lifts.gym_request(situation, plan.date, minutes, turn, week.block if week else 0)
    only_shorter = violation.rule == "day_minutes"
    tired = violation.rule in ("easy_when_unready", "form_floor")
    effort = Effort.LIGHT if tired or not week else lifts.effort_in(week.phase)
    with suppress(InputError):
        spare_legs = not (only_shorter and old.heavy_legs)
        return plan.but(gym=lifts.gym_session(situation, request, effort, spare_legs))
    return None


def _eased_ride(frame: Frame, plan: Session, minutes: int, violation: Violation) -> Session | None:
    old = plan.ride
    if old is None or (old.zone is Zone.RECOVERY and minutes == plan.minutes):
        return None
    if plan.role is Role.KEY and violation.rule == "day_minutes":
        request = rides.ride_request(frame.situation, plan.date, old.zone, minutes)
        with suppress(ImpossibleRideError):
            return plan.but(ride=rides.shortened(old, request))
    zone, role = Zone.ENDURANCE, Role.ENDURANCE
    if plan.role is not Role.KEY and minutes == plan.minutes:
        minutes = int(minutes * _SHORTER) // 5 * 5
    if minutes < _SPIN_MINUTES or old.zone is Zone.RECOVERY:
        zone, role, minutes = Zone.RECOVERY, Role.RECOVERY, max(minutes, SHORTEST_MINUTES)
    elif plan.role is Role.LONG and minutes >= plan.minutes * _SHORTER**2:
        role = Role.LONG
    ride = rides.easy_ride(rides.ride_request(frame.situation, plan.date, zone, minutes))
    return plan.but(ride=ride, role=role)
