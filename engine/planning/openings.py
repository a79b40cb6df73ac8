"""What each day of a week is open to, given races, cautions and the athlete's own hand."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Priority
from engine.planning.frame import Day, Frame
from engine.planning.situation import Situation
from engine.training.dates import DAY
from engine.training.session import Role, Session, Sport, Status, new_plan_id

SHORTEST_MINUTES = 20
_FORM_FOR_A_SESSION = 5  # about what the shortest session costs

# The last day on which each kind of session may fall, in days before a race, and the first day
# after one. Conventions; the last lift before an A race is a setting.
_BEFORE = {
    Priority.A: {Role.KEY: 3, Role.LONG: 6, Role.ENDURANCE: 3, Role.RECOVERY: 3},
    Priority.B: {Role.KEY: 3, Role.LONG: 4, Role.ENDURANCE: 2, Role.LIFT: 3},
    Priority.C: {Role.KEY: 2, Role.LONG: 2, Role.LIFT: 2},
}
_AFTER = {
    Priority.A: {Role.KEY: 5, Role.LONG: 5, Role.ENDURANCE: 3, Role.LIFT: 3},
    Priority.B: {Role.KEY: 3, Role.LONG: 2, Role.ENDURANCE: 2, Role.LIFT: 2},
    Priority.C: {Role.KEY: 2},
}
_RIDES = frozenset({Role.KEY, Role.LONG, Role.ENDURANCE, Role.RECOVERY})
# The most minutes on a day, by the days from it to the race.
_NEAR_RACE_MINUTES = {
    **{(Priority.A, days): 60 for days in (-3, -2, 3)},
    (Priority.B, 3): 90,
    (Priority.B, 2): 60,
    (Priority.C, 1): 60,
}


@dataclass(frozen=True, slots=True)
class Opening:
    day: Day
    minutes: int
    roles: frozenset[Role]

    @property
    def date(self) -> dt.date:
        return self.day.date


def openings(frame: Frame) -> list[Opening]:
    """One for each of the seven days. A closed day has no roles."""
    floor = frame.situation.form_floor + _FORM_FOR_A_SESSION
    rested = frame.project(())
    return [
        _opening(frame.situation, day) if form.form > floor else Opening(day, 0, frozenset())
        for day, form in zip(frame.days, rested, strict=True)
    ]


def _opening(situation: Situation, day: Day) -> Opening:
    minutes = min(day.free_minutes, day.caution.minutes if day.caution else day.free_minutes)
    is_full = len(day.fixed) >= (2 if situation.profile.two_a_day else 1)
    if day.date < situation.today or is_full or minutes < SHORTEST_MINUTES:
        return Opening(day, 0, frozenset())
    roles = _around_races(situation, day.date)
    if day.caution:
        roles -= {Role.KEY, Role.LONG}
    closed = {one.sport for one in day.fixed} | _declined(situation, day.date)
    if Sport.STRENGTH in closed:
        roles -= {Role.LIFT}
    if Sport.RIDE in closed:
        roles &= {Role.LIFT}
    for race in situation.races:
        minutes = min(
            minutes, _NEAR_RACE_MINUTES.get((race.priority, (race.date - day.date).days), minutes)
        )
    return Opening(day, minutes, frozenset(roles))


def _around_races(situation: Situation, date: dt.date) -> set[Role]:
    roles = {*_RIDES, Role.LIFT}
    for race in situation.races:
        days = (race.date - date).days
        if race.priority is not Priority.C and date == _openers_day(situation, race):
            return {Role.OPENERS} if Role.RECOVERY in roles else set()
        gaps = (_BEFORE if days > 0 else _AFTER)[race.priority]
        roles -= {role for role, gap in gaps.items() if abs(days) < gap}
        if race.priority is Priority.A and 0 < days <= situation.settings.last_lift_days:
            roles.discard(Role.LIFT)
    return roles


def _openers_day(situation: Situation, race: Race) -> dt.date:
    """The eve of the race, or the day before that when the eve has no time."""
    eve = race.date - DAY
    return eve if situation.minutes_on(eve) >= SHORTEST_MINUTES else eve - DAY


def _declined(situation: Situation, date: dt.date) -> set[Sport]:
    """A day whose session the athlete deleted, skipped, moved or did early takes nothing new."""

    def was_declined(plan: Session) -> bool:
        if plan.date == date:
            done = situation.workout_of.get(plan.id)
            return done.date != date if done else plan.status in (Status.CANCELLED, Status.SKIPPED)
        return plan.hand_edited and plan.id == new_plan_id(situation.profile.id, date, plan.sport)

    if not any(map(was_declined, situation.plans)):
        return set()
    return set(Sport) - {p.sport for p in situation.plans if p.date == date and p.status.is_open}
