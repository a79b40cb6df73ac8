"""What each day of a week is open to, given races, cautions and the athlete's own hand."""

import datetime as dt
from dataclasses import dataclass

from engine.athlete.vocabulary import Priority
from engine.planning.frame import Day, Frame
from engine.planning.situation import Situation
from engine.training.dates import DAY
from engine.training.plan import Role, Sport, Status, new_plan_id

SHORTEST_MINUTES = 20
_FORM_FOR_A_SESSION = 5  # about what the shortest session costs

# The last day on which each kind of session may fall, in days before a race, and the first day
# after one. Conventions; the last lift before an A race is a setting.
_BEFORE = {
    Priority.A: {Role.KEY: 3, Role.LONG: 6, Role.ENDURANCE: 2},
    Priority.B: {Role.KEY: 3, Role.LONG: 4, Role.ENDURANCE: 2, Role.LIFT: 3},
    Priority.C: {Role.KEY: 2, Role.LONG: 2, Role.LIFT: 2},
}
_AFTER = {
    Priority.A: {Role.KEY: 5, Role.LONG: 5, Role.ENDURANCE: 3, Role.LIFT: 3, Role.RECOVERY: 2},
    Priority.B: {Role.KEY: 3, Role.LONG: 2, Role.ENDURANCE: 2, Role.LIFT: 2},
    Priority.C: {Role.KEY: 2, Role.ENDURANCE: 1},
}
_RIDES = frozenset({Role.KEY, Role.LONG, Role.ENDURANCE, Role.RECOVERY})
_NEAR_RACE_DAYS, _NEAR_RACE_MINUTES = 3, 60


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
    floor = frame.situation.settings.form_floor + _FORM_FOR_A_SESSION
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
    if any(one.sport == Sport.STRENGTH for one in day.fixed) or _declined(
        situation, day, Sport.STRENGTH
    ):
        roles -= {Role.LIFT}
    if any(one.sport == Sport.RIDE for one in day.fixed) or _declined(situation, day, Sport.RIDE):
        roles &= {Role.LIFT}
    race = situation.next_race(day.date - _NEAR_RACE_DAYS * DAY, Priority.A)
    if race and abs((race.date - day.date).days) <= _NEAR_RACE_DAYS:
        minutes = min(minutes, _NEAR_RACE_MINUTES)
    return Opening(day, minutes, frozenset(roles))


def _around_races(situation: Situation, date: dt.date) -> set[Role]:
    roles = {*_RIDES, Role.LIFT}
    for race in situation.races:
        days = (race.date - date).days
        gaps = (_BEFORE if days > 0 else _AFTER)[race.priority]
        roles -= {role for role, gap in gaps.items() if abs(days) < gap}
        if race.priority is Priority.A and 0 < days <= situation.settings.last_lift_days:
            roles.discard(Role.LIFT)
        if days == 1 and race.priority is not Priority.C:
            roles = {Role.OPENERS} if Role.RECOVERY in roles else set()
    return roles


def _declined(situation: Situation, day: Day, sport: Sport) -> bool:
    """The athlete deleted, skipped or moved this day's session, so it is not filled again."""
    usual_id = new_plan_id(situation.profile.id, day.date, sport)
    gone = (Status.CANCELLED, Status.SKIPPED)
    return any(
        (plan.date == day.date and plan.sport is sport and plan.status in gone)
        or (plan.hand_edited and plan.id == usual_id and plan.date != day.date)
        for plan in situation.plans
    )
