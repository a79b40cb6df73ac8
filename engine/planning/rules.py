"""The week rules. They know nothing of how a week was planned, and bind only what we add."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.athlete.vocabulary import Level
from engine.cycling.zones import Zone
from engine.errors import MicrocycleError
from engine.planning.commitments import Commitment, from_plan
from engine.planning.frame import Frame
from engine.training.dates import DAY, day_label
from engine.training.session import Role, Session, Sport

Faults = Iterator[tuple[Session, str]]

_TIRING_DAYS = 2  # how long before an overload of the athlete's own our sessions must be easy


@dataclass(frozen=True, slots=True)
class Violation:
    rule: str
    plan_id: str
    """The session that has to give way."""
    message: str

    def __str__(self) -> str:
        return f"{self.message} (rule: {self.rule})"


class WeekRefusedError(MicrocycleError):
    def __init__(self, monday: dt.date, violations: Sequence[Violation]) -> None:
        lines = "".join(f"\n  {violation}" for violation in violations)
        super().__init__(
            f"The week of {day_label(monday)} was refused, and nothing was stored. "
            f"This is a fault in the planner; please report it.{lines}"
        )


def check_week(frame: Frame, added: Sequence[Session]) -> list[Violation]:
    """Every breach that `added` causes in the framed week."""
    added = sorted(added, key=lambda plan: (plan.date, plan.sport))
    return [
        Violation(rule.__name__, plan.id, message)
        for rule in _RULES
        for plan, message in rule(frame, added)
    ]


def most_hard_rides(level: Level) -> int:
    return 2 if level is Level.BEGINNER else 3


def blocked_day(frame: Frame, added: Sequence[Session]) -> Faults:
    for plan in added:
        if why := frame.day(plan.date).blocked:
            yield plan, f"{day_label(plan.date)} is {why}"


def one_session_a_day(frame: Frame, added: Sequence[Session]) -> Faults:
    most = 2 if frame.situation.profile.two_a_day else 1
    for index, plan in enumerate(added):
        if len(_on(frame, added[: index + 1], plan.date)) > most:
            yield plan, f"{day_label(plan.date)} already has its training"


def day_minutes(frame: Frame, added: Sequence[Session]) -> Faults:
    for index, plan in enumerate(added):
        minutes = sum(one.minutes for one in _on(frame, added[: index + 1], plan.date))
        allowed = frame.day(plan.date).minutes
        if minutes > allowed + 1e-9:
            yield plan, f"{day_label(plan.date)} has {allowed} minutes, and needs {minutes:.0f}"


def rest_day(frame: Frame, added: Sequence[Session]) -> Faults:
    if all(_on(frame, added, day.date) for day in frame.days):
        alone = [plan for plan in added if not frame.day(plan.date).fixed]
        if alone:
            yield min(alone, key=_importance), "the week has no rest day"


def hard_days_apart(frame: Frame, added: Sequence[Session]) -> Faults:
    """Races count as hard rides, which also keeps the day after a race easy."""
    for index, plan in enumerate(added):
        near = (_on(frame, added[:index], plan.date + step * DAY) for step in (-1, 0, 1))
        other = next((one for day in near for one in day if one.hard), None)
        if other and from_plan(plan).hard:
            what = "the race" if other.race else "the hard ride"
            yield plan, f"it is a hard ride next to {what} on {day_label(other.date)}"


def hard_rides_a_week(frame: Frame, added: Sequence[Session]) -> Faults:
    cycling = frame.situation.profile.cycling
    most = most_hard_rides(cycling.level if cycling else Level.INTERMEDIATE)
    room = max(0, most - len({one.date for one in frame.fixed if one.hard}))
    for plan in [plan for plan in added if from_plan(plan).hard][room:]:
        yield plan, f"the week already has {most} hard rides"


def fresh_legs_for_hard_rides(frame: Frame, added: Sequence[Session]) -> Faults:
    for plan in added:
        session = from_plan(plan)
        if session.heavy_legs and any(one.hard for one in _on(frame, added, plan.date + DAY)):
            yield plan, "it is heavy leg work on the day before a hard ride or a race"
        if session.hard and any(one.heavy_legs for one in frame.fixed_on(plan.date - DAY)):
            yield plan, "it is a hard ride on the day after heavy leg work"


def heavy_legs_apart(frame: Frame, added: Sequence[Session]) -> Faults:
    for index, plan in enumerate(added):
        near = (_on(frame, added[:index], plan.date + step * DAY) for step in (-1, 0, 1))
        if from_plan(plan).heavy_legs and any(one.heavy_legs for day in near for one in day):
            yield plan, "heavy leg work would fall on consecutive days"


def easy_when_unready(frame: Frame, added: Sequence[Session]) -> Faults:
    for plan in added:
        caution = frame.day(plan.date).caution
        session = from_plan(plan)
        intense = plan.ride and plan.ride.zone not in (Zone.RECOVERY, Zone.ENDURANCE)
        too_long = caution and session.minutes > caution.minutes
        if caution and (intense or session.heavy_legs or too_long):
            yield plan, caution.reason


def ramp_limit(frame: Frame, added: Sequence[Session]) -> Faults:
    """When the athlete's own training is already past the limit, only easy spins may be added."""
    limit = frame.situation.settings.max_ramp
    ramp = frame.project(map(from_plan, added))[-1].ctl - frame.start.ctl
    rides = [plan for plan in added if plan.sport is Sport.RIDE]
    if frame.project(())[-1].ctl - frame.start.ctl > limit:
        rides = [plan for plan in rides if not _is_easy_spin(plan)]
    if ramp > limit and rides:
        blamed = max(rides, key=lambda plan: (plan.role is not Role.KEY, plan.tss))
        yield blamed, f"CTL would rise {ramp:.1f} this week, and the limit is {limit:g}"


def form_floor(frame: Frame, added: Sequence[Session]) -> Faults:
    """A race may take form below the floor. Our sessions may not, nor add to such a day."""
    floor = frame.situation.form_floor
    raced = dt.date.min
    curves = zip(frame.days, frame.project(map(from_plan, added)), frame.project(()), strict=True)
    for day, ours, theirs in curves:
        if any(one.race for one in day.fixed):
            raced = day.date
        if ours.form > floor:
            continue
        blamed = [plan for plan in added if raced < plan.date <= day.date]
        if theirs.form <= floor:
            recent = [plan for plan in blamed if (day.date - plan.date).days < _TIRING_DAYS]
            blamed = [plan for plan in recent if not _is_easy_spin(plan)]
        if blamed:
            when = day_label(day.date)
            yield blamed[-1], f"form would be {ours.form:.0f} on {when}, and the floor is {floor:g}"


def _on(frame: Frame, added: Sequence[Session], date: dt.date) -> list[Commitment]:
    return frame.fixed_on(date) + [from_plan(plan) for plan in added if plan.date == date]


def _is_easy_spin(plan: Session) -> bool:
    return plan.role is Role.OPENERS or bool(plan.ride and plan.ride.zone is Zone.RECOVERY)


def _importance(plan: Session) -> tuple[bool, bool, int]:
    return plan.role in (Role.KEY, Role.LONG), plan.sport is Sport.STRENGTH, plan.tss


_RULES = (
    blocked_day,
    one_session_a_day,
    day_minutes,
    rest_day,
    easy_when_unready,
    hard_days_apart,
    hard_rides_a_week,
    fresh_legs_for_hard_rides,
    heavy_legs_apart,
    ramp_limit,
    form_floor,
)
