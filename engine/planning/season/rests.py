"""Where the blocks end: the cheapest path through the weeks that races and camps leave open."""

import datetime as dt
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.athlete.vocabulary import Priority
from engine.planning.season.events import event_of
from engine.planning.season.outlook import (
    Outlook,
    b_race_of,
    follows_a_race,
    follows_a_series,
    is_mostly_lost,
    loading_weeks,
)
from engine.planning.season.room import WeekRoom, is_short_of_time
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.training.dates import WEEK, days_between, monday_of, sunday_of

_TRIP_DAYS = 3
_BLOCK_WEEKS = 6  # at most, with the week before it


class Leeway(NamedTuple):
    """How far a block may run on, where it does not tire the athlete."""

    weeks: int = 0
    through_races: bool = False
    first_weeks: int = 0
    """For the season's first block."""


class _Choice(NamedTuple):
    cost: float
    streak: int
    """The loading weeks in a row that it leaves."""
    rests: bool = False


class Rests:
    """Full blocks, the last of which runs into the taper, with rests where they cost least."""

    def __init__(
        self,
        situation: Situation,
        rooms: Sequence[WeekRoom],
        views: Sequence[Outlook],
        leeway: Leeway,
    ) -> None:
        self._situation, self._rooms, self._views, self._leeway = situation, rooms, views, leeway
        self._costs, self._lengths = (
            situation.figures.season.rhythm,
            situation.figures.season.phases,
        )
        self._most = loading_weeks(situation)
        self._is_free = not _has_a_stated_rhythm(situation)
        self._short = {room.monday for room in rooms if is_short_of_time(situation, room)}
        self._short |= {room.monday for room in rooms if self._had_a_trip(room.monday)}
        self._began = situation.weeks[0].date if situation.weeks else views[0].monday
        self._raced = {monday_of(r.date) for r in situation.races if r.priority is Priority.C}
        lived = (week.date for week in situation.weeks[-_BLOCK_WEEKS:])
        self._lost = {room.monday for room in rooms if room.is_mostly_lost}
        self._lost |= {monday for monday in lived if is_mostly_lost(situation, monday)}
        self._eased = {
            monday_of(race.date)
            for race in situation.races
            if race.priority is Priority.B
            if event_of(situation, race).minutes < situation.figures.hardness.long_minutes
        }
        self._cheapest = cache(self._cheapest_from)

    def after(self, streak: int) -> tuple[bool, ...]:
        """Whether each week rests, when so many loading weeks lead up to the first."""
        return self._cheapest(0, streak)[1]

    def _cheapest_from(self, index: int, streak: int) -> tuple[float, tuple[bool, ...]]:
        if index == len(self._views):
            return 0, ()
        paths, stored = [], self._situation.week_of(self._views[index].monday)
        for cost, after, rests in self._choices(index, streak):
            cost += self._costs.changed_week * bool(stored and rests == bool(stored.block_week))
            later_cost, later = self._cheapest(index + 1, after)
            paths.append((cost + later_cost * (1 + self._costs.per_week_ahead), (rests, *later)))
        return min(paths)

    def _choices(self, index: int, streak: int) -> list[_Choice]:
        costs, most = self._costs, self._most
        room, view = self._rooms[index], self._views[index]
        if view.camp:
            return [_Choice(costs.block_of_weeks[0] * (streak >= most), streak + 1)]
        if not view.is_open:
            return [_Choice(self._of_a_short_last_block(index, streak), 0)]
        if room.is_mostly_lost:
            cut_short = costs.last_block_of_weeks[streak] if 0 < streak < most else 0
            return [_Choice(cut_short, 0, rests=streak >= most)]
        choices = []
        is_early = view.weeks_out is None or view.weeks_out > self._lengths.peak_weeks
        if streak < most or (is_early and streak < self._longest(view.monday, streak)):
            choices.append(_Choice(0, streak + 1))
        elif is_early and self._may_wait(view.monday, streak):
            choices.append(_Choice(costs.waiting_for_a_rest, streak + 1))
        elif is_early and streak == most == self._lengths.short_loading_weeks and self._is_free:
            choices.append(_Choice(costs.long_block, streak + 1))
        if streak:
            choices.append(_Choice(self._of_resting(room, streak), 0, rests=True))
        elif self._may_start_easily(view.monday):
            choices.append(_Choice(costs.easy_start, 0, rests=True))
        return choices

    def _may_start_easily(self, monday: dt.date) -> bool:
        """The season, and the training that follows the recovery from a race or a camp."""
        situation = self._situation
        has_camped = any(WEEK < monday - camp.last_day <= 2 * WEEK for camp in situation.camps)
        return monday == self._began or has_camped or bool(follows_a_race(situation, monday - WEEK))

    def _of_a_short_last_block(self, index: int, streak: int) -> float:
        view = self._views[index]
        follows_loading = index == 0 or self._views[index - 1].phase.is_loading
        b_race = self._situation.next_race(view.monday - 2 * WEEK, Priority.B)
        has_raced = streak == 1 and b_race and b_race.date < view.monday - WEEK
        is_short = view.phase is Phase.TAPER and follows_loading and streak < self._most
        return self._costs.last_block_of_weeks[streak] if is_short and not has_raced else 0

    def _of_resting(self, room: WeekRoom, streak: int) -> float:
        costs, most, monday = self._costs, self._most, room.monday
        cost = costs.block_of_weeks[streak] if streak < most else 0
        cost *= costs.first_block_factor if self._is_first_block(monday, streak) else 1
        cost += costs.c_race * room.has_race(Priority.C)
        cost += costs.after_a_series * follows_a_series(self._situation, monday)
        cost += costs.b_race * room.has_race(Priority.B)
        cost += costs.beside_a_b_race * bool(self._eased & {monday - WEEK, monday + WEEK})
        cost += costs.short_of_time * (monday in self._short)
        cost += costs.after_a_trip * self._had_a_trip(monday - WEEK)
        cost += costs.before_a_lost_week * (monday + WEEK in self._lost)
        cost += costs.before_a_short_week * (monday + WEEK in self._short - self._lost)
        unused = most + self._extra_weeks(monday, streak) - max(streak, most)
        return cost + costs.needless_rest * max(0, unused)

    def _longest(self, monday: dt.date, streak: int) -> int:
        races = sum(monday - n * WEEK in self._raced for n in range(streak + 1))
        raced = min(
            self._most + races * self._leeway.through_races, self._lengths.longest_raced_weeks
        )
        return max(self._most + self._extra_weeks(monday, streak), raced)

    def _may_wait(self, monday: dt.date, streak: int) -> bool:
        """For a week more, when the next is short of time or has a B race, and so rests anyway."""
        situation, following = self._situation, monday + WEEK
        is_hardy = may_run_over(situation) and not situation.is_beginner
        is_raced = is_hardy and b_race_of(situation, following) is not None
        is_coming = is_raced or (following in self._short and self._is_free)
        return is_coming and streak == self._longest(monday, streak)

    def _extra_weeks(self, monday: dt.date, streak: int) -> int:
        first_weeks = self._leeway.first_weeks * self._is_first_block(monday, streak)
        is_rested = monday - (streak + 1) * WEEK in self._lost
        is_rested |= any(self._had_a_trip(monday - n * WEEK) for n in range(1, streak + 1))
        age = self._situation.profile.age_on(monday) or 0
        is_rested &= may_run_over(self._situation) and age < self._lengths.rested_by_a_trip_age
        return max(self._leeway.weeks, first_weeks, int(is_rested))

    def _had_a_trip(self, monday: dt.date) -> bool:
        """One of several days that cut the week's riding, and so was half a rest."""
        situation, usual = self._situation, self._situation.profile.availability.minutes_on
        cut = (
            situation.cannot_ride(day) or situation.minutes_on(day) < usual(day)
            for day in days_between(monday, sunday_of(monday))
            if usual(day) and situation.away_on(day)
        )
        return sum(cut) >= _TRIP_DAYS

    def _is_first_block(self, monday: dt.date, streak: int) -> bool:
        return monday - streak * WEEK == self._began


def may_run_over(situation: Situation) -> bool:
    """The length of most blocks is a convention, where a master's or a stated rhythm is a need."""
    return not (_has_a_stated_rhythm(situation) or situation.is_master(situation.today))


def _has_a_stated_rhythm(situation: Situation) -> bool:
    cycling = situation.profile.cycling
    return cycling is not None and cycling.loading_weeks is not None
