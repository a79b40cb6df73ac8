"""One week as the planner finds it: each day's limits, what is fixed, and the fitness."""

import datetime as dt
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from engine.planning.commitments import Commitment, commitments
from engine.planning.curve import fitness_by_day
from engine.planning.fitness import Fitness
from engine.planning.readiness import Caution, caution_on
from engine.planning.situation import Situation
from engine.training.calendar import EntryKind
from engine.training.dates import DAY, days_between

_DAY_OFF = {
    EntryKind.HOLIDAY: "a holiday",
    EntryKind.SICK: "a sick day",
    EntryKind.INJURED: "marked as injured",
}


@dataclass(frozen=True, slots=True)
class Day:
    date: dt.date
    minutes: int
    blocked: str | None
    """Completes "That day is ...", when nothing may be planned on it."""
    caution: Caution | None
    fixed: tuple[Commitment, ...]

    @property
    def free_minutes(self) -> int:
        if self.blocked:
            return 0
        return max(0, int(self.minutes - sum(one.minutes for one in self.fixed)))


@dataclass(frozen=True)
class Frame:
    situation: Situation
    days: tuple[Day, ...]
    neighbours: tuple[Commitment, ...]
    """What is fixed on the Sunday before and the Monday after."""
    start: Fitness
    """At the end of the Sunday before."""
    lived: tuple[Fitness, ...]
    """At the end of each day of this week that is over."""

    @property
    def monday(self) -> dt.date:
        return self.days[0].date

    @property
    def ahead(self) -> tuple[Day, ...]:
        """Today and the days after it."""
        return self.days[len(self.lived) :]

    @cached_property
    def fixed(self) -> list[Commitment]:
        return [one for day in self.days for one in day.fixed]

    def day(self, date: dt.date) -> Day:
        return self.days[(date - self.monday).days]

    def fixed_on(self, date: dt.date) -> list[Commitment]:
        return [one for one in (*self.fixed, *self.neighbours) if one.date == date]

    def project(self, added: Iterable[Commitment]) -> list[Fitness]:
        """Fitness at the end of each of the seven days, with `added` done as planned."""
        training = [*self.fixed, *added]
        curve = [self.start, *self.lived]
        for day in self.ahead:
            sessions = [one for one in training if one.date == day.date]
            tss, gym_load = sum(s.tss for s in sessions), sum(s.gym_load for s in sessions)
            curve.append(curve[-1].after(tss, gym_load))
        return curve[1:]


def frame_week(
    situation: Situation, monday: dt.date, open_ids: Collection[str] | None = None
) -> Frame:
    """The week without the plans in `open_ids`: by default, those the planner may change."""
    if open_ids is None:
        open_ids = {plan.id for plan in situation.changeable_in(monday)}
    eve, dates = monday - DAY, days_between(monday, monday + 6 * DAY)
    over = [date for date in dates if date < situation.today]
    fixed = commitments(situation, eve, excluding=open_ids)
    curve = fitness_by_day(situation, eve, max(over, default=eve), excluding=open_ids)
    return Frame(
        situation,
        days=tuple(_day(situation, date, fixed, curve[eve].ctl) for date in dates),
        neighbours=tuple(one for one in fixed if one.date in (eve, dates[-1] + DAY)),
        start=curve[eve],
        lived=tuple(curve[date] for date in over),
    )


def _day(situation: Situation, date: dt.date, training: list[Commitment], ctl: float) -> Day:
    fixed = tuple(one for one in training if one.date == date)
    blocked = None
    if kind := situation.day_off(date):
        blocked = _DAY_OFF[kind]
    elif any(one.race for one in fixed):
        blocked = "a race day"
    elif any(one.own for one in fixed):
        blocked = "taken by your own workout"
    caution = caution_on(situation, date, ctl) if date >= situation.today else None
    return Day(date, situation.minutes_on(date), blocked, caution, fixed)
