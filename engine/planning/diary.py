"""One week as the planner finds it: each day's limits, what is fixed, and the fitness."""

import datetime as dt
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.athlete.profile import Race
from engine.athlete.routine import Away
from engine.athlete.vocabulary import AwayKind, Discipline, Priority
from engine.planning.curve import fitness_by_day
from engine.planning.fitness import Fitness
from engine.planning.fixed import FixedDay, fixed_days
from engine.planning.readiness import Caution, caution_on
from engine.planning.situation import Situation
from engine.planning.summary import KnownFrom, SessionSummary
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY, day_label, days_between, monday_of, sunday_of

_NEIGHBOURS = 3 * DAY  # as far as a run of demanding days reaches into another week
_NEARBY = 8 * DAY  # as far as a race or a camp shapes the days around it
_DAY_OFF = {
    EntryKind.HOLIDAY: "a holiday",
    EntryKind.SICK: "a sick day",
    EntryKind.INJURED: "marked as injured",
}


@dataclass(frozen=True, slots=True)
class DayAhead:
    """All that the profile and the calendar say of a day. A change in it reviews the week."""

    minutes: int
    blocked: str | None
    """Completes "That day is ...", when nothing may be planned on it."""
    sports: tuple[Discipline, ...] | None
    away: Away | None
    expected: tuple[SessionSummary, ...]
    races: tuple[Race, ...]
    camps: tuple[Away, ...]
    """These and `races` are the ones near enough to matter."""


@dataclass(frozen=True)
class DiaryDay:
    date: dt.date
    stated: DayAhead
    fixed: tuple[SessionSummary, ...]
    missed: tuple[SessionSummary, ...]
    caution: Caution | None
    form_floor: float

    @cached_property
    def label(self) -> str:
        return day_label(self.date)

    @cached_property
    def is_camp(self) -> bool:
        return self.stated.away is not None and self.stated.away.kind is AwayKind.CAMP

    @cached_property
    def has_race(self) -> bool:
        return any(one.race for one in self.fixed)

    @cached_property
    def trip(self) -> Away | None:
        return None if self.is_camp else self.stated.away

    @cached_property
    def free_minutes(self) -> int:
        taken = sum(one.minutes for one in self.fixed if not one.background)
        return 0 if self.stated.blocked else max(0, int(self.stated.minutes - taken))


@dataclass(frozen=True)
class Diary:
    situation: Situation
    days: tuple[DiaryDay, ...]
    taking: Mapping[dt.date, tuple[SessionSummary, ...]]
    """The fixed sessions that take each day, in this week and on the days around it."""
    start: Fitness
    """At the end of the Sunday before."""
    lived: tuple[Fitness, ...]
    """At the end of each day of this week that is over."""
    days_since_rest: int
    """As the week begins, by our own sessions and the races."""

    @property
    def monday(self) -> dt.date:
        return self.days[0].date

    @property
    def ahead(self) -> tuple[DiaryDay, ...]:
        """Today and the days after it."""
        return self.days[len(self.lived) :]

    @cached_property
    def fixed(self) -> list[SessionSummary]:
        return [one for day in self.days for one in day.fixed]

    @cached_property
    def hard_of_their_own(self) -> list[SessionSummary]:
        """The hard sessions that we did not plan, races included."""
        return [one for one in self.fixed if one.hard and one.role is None]

    @cached_property
    def own_hard_rides(self) -> list[SessionSummary]:
        """Of those, the rides that are not races."""
        return [one for one in self.hard_of_their_own if one.is_ride and not one.race]

    @cached_property
    def has_race(self) -> bool:
        return any(day.has_race for day in self.days)

    @cached_property
    def weeks_lived(self) -> int:
        """Those that were planned before this one."""
        return sum(week.date < self.monday for week in self.situation.weeks)

    @cached_property
    def fixed_tss(self) -> float:
        return sum(one.tss for one in self.fixed)

    @cached_property
    def camp_days(self) -> list[DiaryDay]:
        return [day for day in self.days if day.is_camp]

    @cached_property
    def stated_target(self) -> CalendarEntry | None:
        targets = (entry for entry in self.situation.entries if entry.kind is EntryKind.TARGET)
        return next((entry for entry in targets if monday_of(entry.date) == self.monday), None)

    @cached_property
    def max_ramp(self) -> float:
        settings = self.situation.settings
        return max(settings.max_ramp, settings.camp_ramp if self.camp_days else 0)

    def day(self, date: dt.date) -> DiaryDay:
        return self.days[date.weekday()]

    def lost_to_a_trip(self, day: DiaryDay) -> int:
        """Of the minutes that its weekday usually has."""
        usual = self.situation.profile.availability.minutes_on(day.date)
        return max(0, usual - day.stated.minutes) if day.trip else 0

    def project(self, added: Iterable[SessionSummary]) -> list[Fitness]:
        """Fitness at the end of each of the seven days, with `added` done as planned."""
        training = [*self.fixed, *added]
        curve = [self.start, *self.lived]
        for day in self.ahead:
            sessions = [one for one in training if one.date == day.date]
            tss, gym_load = sum(s.tss for s in sessions), sum(s.gym_load for s in sessions)
            curve.append(curve[-1].after(tss, gym_load))
        return curve[1:]


def diary_of(
    situation: Situation, monday: dt.date, open_ids: Collection[str] | None = None
) -> Diary:
    """The week without the plans in `open_ids`: by default, those the planner may change."""
    if open_ids is None:
        open_ids = {plan.id for plan in situation.changeable_in(monday)}
    eve, sunday = monday - DAY, sunday_of(monday)
    dates = days_between(monday, sunday)
    over = [date for date in dates if date < situation.today]
    fixed = fixed_days(situation, monday - _NEIGHBOURS, sunday + _NEIGHBOURS, open_ids)
    curve = fitness_by_day(situation, eve, max(over, default=eve), excluding=open_ids)
    return Diary(
        situation,
        days=tuple(_day(situation, date, fixed, curve[eve].ctl) for date in dates),
        taking={
            date: tuple(one for one in day.sessions if not one.background)
            for date, day in fixed.items()
        },
        start=curve[eve],
        lived=tuple(curve[date] for date in over),
        days_since_rest=_days_since_rest(situation, monday),
    )


def _days_since_rest(situation: Situation, monday: dt.date) -> int:
    plans = situation.plans_in(monday - 7 * DAY)
    taken = {plan.date for plan in plans if not plan.status.is_called_off}
    taken |= {race.date for race in situation.races}
    return next((days for days in range(7) if monday - (days + 1) * DAY not in taken), 7)


def _day(
    situation: Situation, date: dt.date, fixed: Mapping[dt.date, FixedDay], ctl: float
) -> DiaryDay:
    today, settings = fixed[date], situation.settings
    stated = DayAhead(
        minutes=situation.minutes_on(date),
        blocked=_blocked(situation, date, today.expected),
        sports=situation.sports_on(date),
        away=situation.away_on(date),
        expected=today.expected,
        races=tuple(race for race in situation.races if abs(race.date - date) <= _NEARBY),
        camps=tuple(
            camp
            for camp in situation.camps
            if camp.first_day - _NEARBY <= date <= camp.last_day + _NEARBY
        ),
    )
    floor, recovering = situation.form_floor, situation.figures.legs.days_after_camp * DAY
    if any(camp.first_day <= date <= camp.last_day + recovering for camp in stated.camps):
        floor = min(floor, settings.camp_form_floor)
    yesterday = fixed[date - DAY].sessions
    extra_tss = sum(one.extra_tss for one in yesterday)
    if any(one.race and one.race.priority is Priority.C for one in yesterday):
        extra_tss -= situation.figures.sizes.around_a_race_tss
    caution = caution_on(situation, date, extra_tss, ctl) if date >= situation.today else None
    return DiaryDay(date, stated, today.sessions, today.missed, caution, floor)


def _blocked(situation: Situation, date: dt.date, expected: Iterable[SessionSummary]) -> str | None:
    if kind := situation.day_off(date):
        return _DAY_OFF[kind]
    for one in expected:
        if one.source is KnownFrom.RACE:
            return "a race day"
        if not (one.background or situation.profile.two_a_day):
            return f"taken by {one.name}"
    return None
