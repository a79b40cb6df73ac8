"""The most fitness that an athlete's hours and the rules allow on the eve of a race.

A linear programme over days. It may ride a fraction of a day and needs no session to exist, so
it errs on the high side.
"""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import highspy

from engine.athlete.profile import Profile
from engine.athlete.vocabulary import AwayKind, Exertion, Level, Priority
from engine.planning.settings import PlannerSettings
from engine.simulation.results import SimulatedDay
from engine.training.dates import DAY

RACE_FORM = (5, 25)
_CTL_KEPT, _ATL_KEPT = math.exp(-1 / 42), math.exp(-1 / 7)
_EASY_TSS_A_MINUTE, _HARD_TSS_A_MINUTE, _HARD_MINUTES = 0.82, 1.25, 75  # IF 0.70 and 0.87
_LONGEST_MINUTES, _LITTLE_MINUTES = 360, 360
_BACKGROUND_TSS = 35
_LEAST_WEEK_TSS = 150
_MASTERS_AGE = 55
_LONG_MINUTES, _BESIDE_A_BIG_DAY_MINUTES = 150, 120
_MINUTES_BEFORE = {Priority.A: {1: 40, 2: 0}, Priority.B: {1: 40}, Priority.C: {1: 135}}
"""By the days to go: openers, the rest day before them, and the eve of a C race."""
_BREACH_COST = 100  # the athlete's own rides may break a rule that no plan can mend


@dataclass(frozen=True)
class Ceiling:
    """`days` run from a Monday to the race's eve. Own rides and lifting stay as they were lived."""

    profile: Profile
    settings: PlannerSettings
    starting_ctl: float
    starting_atl: float
    days: Sequence[SimulatedDay]
    ramp: float
    ramp_share: float = 1
    """CTL rises by at most `ramp` a week, and this share of itself."""
    keeps_days: bool = True
    """Whether the gym, own rides and races take their days, and the rest that they are given."""

    def most_ctl(self) -> float:
        """Over every placing of the recovery weeks."""
        return max(map(self._solve, self._rhythms()))

    def _rhythms(self) -> list[range]:
        """With little time, nobody needs a recovery week."""
        cycling, weeks = self.profile.cycling, len(self.days) // 7
        assert cycling
        minutes = sorted(self.profile.availability.model_dump().values(), reverse=True)
        if sum(minutes[: cycling.rides_per_week]) <= _LITTLE_MINUTES:
            return [range(0)]
        is_master = (self.profile.age_on(self.days[0].date) or 0) >= _MASTERS_AGE
        loading = cycling.loading_weeks or 3 - (is_master or cycling.level is Level.BEGINNER)
        return [range(first, weeks - 1, loading + 1) for first in range(1, loading + 1)]

    def _solve(self, recovery_weeks: range) -> float:
        solver = highspy.Highs()  # type: ignore[no-untyped-call]
        solver.silent()
        solver.setOptionValue("threads", 1)
        breaches, settings = [], self.settings

        def at_most(value: highspy.highs_linear_expression, limit: float) -> None:
            breaches.append(solver.addVariable())
            solver.addConstr(value - breaches[-1] <= limit)

        ctl = [solver.addVariable(self.starting_ctl, self.starting_ctl)]
        atl = solver.addVariable(self.starting_atl, self.starting_atl)
        rides = self._rides(solver)
        for day, ride in zip(self.days, rides, strict=True):
            load = ride + day.own_tss
            ctl.append(solver.addVariable())
            solver.addConstr(ctl[-1] == _CTL_KEPT * ctl[-2] + (1 - _CTL_KEPT) * load)
            atl, before = solver.addVariable(), atl
            solver.addConstr(atl == _ATL_KEPT * before + (1 - _ATL_KEPT) * (load + day.gym_tss))
            floor = settings.camp_form_floor if self._in_camp(day, 2) else settings.form_floor
            at_most(atl - ctl[-1], -floor)
        for week, first in enumerate(range(0, len(self.days), 7)):
            days = self.days[first : first + 7]
            gain = ctl[first + len(days)] - ctl[first]
            if any(map(self._in_camp, days)):
                at_most(gain, settings.camp_ramp)
                continue
            at_most(gain, self.ramp)
            at_most(gain - self.ramp_share * ctl[first], self._least_ramp)
            if share := self._share(week, recovery_weeks):
                since = max(
                    (one for one in range(week) if not self._share(one, recovery_weeks)), default=0
                )
                usual = solver.qsum(rides[7 * since : 7 * since + 7]) * (len(days) / 7)
                at_most(solver.qsum(rides[first : first + 7]) - share * usual, 0)
        at_most(atl - ctl[-1], -RACE_FORM[0])
        solver.maximize(ctl[-1] - _BREACH_COST * solver.qsum(breaches))
        return float(solver.val(ctl[-1]))

    @property
    def _least_ramp(self) -> float:
        """So that a rider with no fitness can start."""
        return max(0.5, (_LEAST_WEEK_TSS - 7 * self.starting_ctl) / 42 / 2)

    def _share(self, week: int, recovery_weeks: range) -> float | None:
        """Of the last loading week's riding, for a week that must be lighter."""
        if week >= len(self.days) // 7 - 1:
            return self.settings.taper_share
        is_after_camp = week > 0 and any(map(self._in_camp, self.days[7 * week - 7 : 7 * week]))
        return self.settings.recovery_share if week in recovery_weeks or is_after_camp else None

    def _longest_minutes(self, first: int) -> int:
        """A step a week beyond the plan's own first rides, and never less than the plan's."""
        began = max(day.ride_minutes for day in self.days[:14])
        grown = began + self.settings.long_ride_step_minutes * (first // 7)
        ridden = (day.ride_minutes for day in self.days[: first + 7])
        return max(min(max(grown, 120), _LONGEST_MINUTES), *ridden)

    def _rides(self, solver: highspy.Highs) -> list[highspy.highs_var]:
        """Each day's load, within its minutes and the week's rides, hard rides and rest day."""
        cycling, loads = self.profile.cycling, []
        assert cycling
        for first in range(0, len(self.days), 7):
            days = self.days[first : first + 7]
            taken = [day.own_tss > _BACKGROUND_TSS for day in days]
            rides = [solver.addVariable(0, not own) for own in taken]
            hard = [solver.addVariable(0, self._may_be_hard(day)) for day in days]
            for day, rides_it, is_hard in zip(days, rides, hard, strict=True):
                minutes = min(self._minutes(day), self._longest_minutes(first))
                extra = min(minutes, _HARD_MINUTES) * (_HARD_TSS_A_MINUTE - _EASY_TSS_A_MINUTE)
                load = solver.addVariable()
                solver.addConstr(load <= _EASY_TSS_A_MINUTE * minutes * rides_it + extra * is_hard)
                solver.addConstr(is_hard <= rides_it)
                loads.append(load)
            for one, following in pairwise(hard):
                solver.addConstr(one + following <= 1)
            theirs = sum(self._is_own_hard(day.date) for day in days) * self.keeps_days
            most_hard = 2 if cycling.level is Level.BEGINNER else 3
            solver.addConstr(solver.qsum(hard) <= max(0, most_hard - theirs))
            if not any(map(self._in_camp, days)):
                lifts = sum(day.gym_minutes > 0 for day in days) * (not self.profile.two_a_day)
                open_days = min(
                    6, sum(day.free_minutes > 0 or day.own_tss > _BACKGROUND_TSS for day in days)
                )
                most = min(cycling.rides_per_week, open_days - lifts) - sum(taken)
                ours = sum(day.ride_minutes > 0 for day in days)
                solver.addConstr(solver.qsum(rides) <= max(most, ours))
        return loads

    def _in_camp(self, day: SimulatedDay, days_after: int = 0) -> bool:
        return any(
            0
            <= (day.date - trip.first_day).days
            <= (trip.last_day - trip.first_day).days + days_after
            for trip in self.profile.away
            if trip.kind is AwayKind.CAMP
        )

    def _minutes(self, day: SimulatedDay) -> int:
        """Never less than the plan rode."""
        if not self.keeps_days:
            return day.free_minutes
        is_taken = day.gym_minutes and not self.profile.two_a_day
        limits = [0 if is_taken else day.free_minutes - day.gym_minutes]
        for race in self.profile.events:
            limits.append(
                _MINUTES_BEFORE[race.priority].get((race.date - day.date).days, limits[0])
            )
        if any(self._is_own_hard(day.date + side, _LONG_MINUTES) for side in (-DAY, DAY)):
            limits.append(_BESIDE_A_BIG_DAY_MINUTES)
        return max(min(limits), min(day.ride_minutes, day.free_minutes))

    def _may_be_hard(self, day: SimulatedDay) -> bool:
        if self.keeps_days and any(self._is_own_hard(day.date + side) for side in (-DAY, DAY)):
            return False
        races = (race for race in self.profile.events if race.priority is not Priority.C)
        return not any(0 < (race.date - day.date).days <= 3 for race in races)

    def _is_own_hard(self, date: dt.date, least_minutes: int = 0) -> bool:
        """A race or a hard weekly session, if it was ridden."""
        index = (date - self.days[0].date).days
        if not (0 <= index < len(self.days) and self.days[index].own_tss):
            return False
        hard = (w for w in self.profile.weekly if w.effort in (Exertion.HARD, Exertion.RACE))
        lengths = [race.minutes or 0 for race in self.profile.events if race.date == date]
        lengths = lengths or [one.minutes for one in hard if one.falls_on(date)]
        return any(minutes >= least_minutes for minutes in lengths)
