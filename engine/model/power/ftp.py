"""FTP on any day, from all that had been seen by then."""

import datetime as dt
import math
import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.model.estimates import Estimate, Source
from engine.model.history import History
from engine.model.limits import typical_best
from engine.model.power.clues import Clue, weigh
from engine.model.power.eftp import believed_eftp, eftp_clue, last_rise
from engine.model.power.protocols import ThresholdResult, is_test, read_test
from engine.model.power.ratings import Rating, correction, pooled, rating_of
from engine.model.power.rides import PowerRide, power_rides
from engine.training.dates import DAY, WEEK, day_label
from engine.training.session import Role

_OWN_TEST = re.compile(r"\b(ftp|ramp|threshold)\W+test\b|\btest\W+(de\W+)?ftp\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class FtpFigures:
    """Deviations are shares of FTP. All ours."""

    memory_weeks: int = 26
    held_deviation: float = 0.08
    """How wrong a setting usually is."""
    typical_watts: float = 200
    typical_watts_per_kg: float = 2.7
    typical_deviation: float = 0.25
    weekly_drift: float = 0.009
    """How far FTP wanders in a week, so 2.5% in two months."""
    fitness_exponent: float = 0.12
    """A CTL that halves from 60 costs 6%."""
    rated_rides: int = 4
    """More add little, as the rider's own way of rating is in them all."""
    unwell_days: int = 7
    """For so long after illness or injury, a poor ride says nothing of FTP."""
    collapse: float = 0.85
    """A test this far under what the last six weeks proved was a bad meter or a bad day."""


FTP_FIGURES = FtpFigures()


class FtpEstimate(NamedTuple):
    estimate: Estimate
    rests_on: tuple[str, ...]
    """Phrases, the weightiest first."""
    tested: dt.date | None
    """The day of the last all-out test that was believed."""


class PowerRecord:
    """A history's evidence, sifted once. Its records must be in order."""

    def __init__(self, history: History, figures: FtpFigures = FTP_FIGURES) -> None:
        self.history, self.figures = history, figures
        tests = {session.id for session in history.sessions if is_test(session)}
        self.rides, self.doubted = power_rides(history.workouts, history.thresholds.ftp, tests)
        self.eftp = believed_eftp(history.wellness, self.doubted, history.thresholds.ftp)
        self._ctl = [(row.date, row.ctl) for row in history.wellness if row.ctl is not None]
        self._ratings: dict[str, Rating | None] = {}

    def ftp_on(self, day: dt.date) -> FtpEstimate:
        first = day - self.figures.memory_weeks * WEEK
        rides = [ride for ride in self.rides if first <= ride.date <= day]
        held = self._held_on(day, rides)
        tests = [test for test in self.tests if first <= test.date <= day]
        test = next((each for each in reversed(tests) if not each.is_floor), None)
        ordinary = [r for r in rides if not is_test(self.history.session_behind(r.workout))]
        found = [
            *tests,
            self._rated(rides, day, test),
            self._all_out(ordinary, day),
            self._eftp(first, day, held, test),
            self._floor(ordinary, day),
        ]
        clues = [self._aged(clue, day) for clue in found if clue]
        prior, deviation = self._prior(held, clues)
        value, low, high = weigh(prior, deviation, clues)
        telling = sorted(
            (clue for clue in clues if _tells(clue, value, prior if held else 0)),
            key=lambda clue: clue.below + min(clue.above, 0.1),
        )
        estimate = Estimate(
            value=round(value if telling else prior),
            low=round(min(low, value if telling else prior)),
            high=round(max(high, value if telling else prior)),
            source=telling[0].source if telling else self._source_held(held),
            date=max((clue.date for clue in telling), default=None),
        )
        tested = test.date if test and any(c.date == test.date for c in telling) else None
        return FtpEstimate(estimate, tuple(dict.fromkeys(clue.why for clue in telling)), tested)

    @cached_property
    def tests(self) -> list[Clue]:
        clues = []
        for ride in self.rides:
            session = self.history.session_behind(ride.workout)
            if is_test(session) and session and session.ride and session.ride.mode is Mode.POWER:
                held = ride.measured.ftp or self.history.thresholds.ftp
                if result := read_test(session.ride, ride.workout, held):
                    clues.append(self._test_clue(result, held))
        return clues

    def _test_clue(self, result: ThresholdResult, held: int | None) -> Clue:
        day = result.date
        proved = max((r.floor for r in self.rides if day - 6 * WEEK <= r.date < day), default=0)
        collapsed = result.value < max(self.figures.collapse * proved, 0.6 * (held or 0))
        sound = result.all_out and not collapsed and not self._unwell(day)
        why = f"your test on {day_label(day)} ({result.why})"
        above = result.deviation if sound else math.inf
        return Clue(Source.TEST, day, result.value, result.deviation, above, 0.001, why)

    def _rated(self, rides: list[PowerRide], day: dt.date, test: Clue | None) -> Clue | None:
        latest = self._first_ratings(r for r in reversed(rides) if r.date > day - 6 * WEEK)
        if not test or not latest:
            return pooled(latest, day)
        near = [ride for ride in rides if abs(ride.date - test.date) <= 3 * WEEK]
        near.sort(key=lambda ride: abs(ride.date - test.date))
        return pooled(latest, day, correction(self._first_ratings(near), test))

    def _first_ratings(self, rides: Iterable[PowerRide]) -> list[Rating]:
        """Grading is the costly part, so it is done only as far as needed, and once."""
        ratings: list[Rating] = []
        for ride in rides:
            if ride.workout.id not in self._ratings:
                self._ratings[ride.workout.id] = self._rating(ride)
            if rating := self._ratings[ride.workout.id]:
                ratings.append(rating)
            if len(ratings) == self.figures.rated_rides:
                break
        return ratings

    def _rating(self, ride: PowerRide) -> Rating | None:
        session = self.history.session_behind(ride.workout)
        if not session or not session.ride or is_test(session) or self._unwell(ride.date):
            return None
        return rating_of(session.ride, ride.workout, self.history.thresholds)

    def _floor(self, rides: list[PowerRide], day: dt.date) -> Clue | None:
        """Only the best ride counts: a hundred easy ones prove no more than one."""
        best = self._strongest(rides, day)
        return best and Clue(
            Source.HISTORY, best.date, best.floor, 0.03, math.inf, 0.005, _of(best)
        )

    def _all_out(self, rides: list[PowerRide], day: dt.date) -> Clue | None:
        """Races and the like cap FTP loosely, since they seldom hold one steady, full effort."""
        hard = [r for r in rides if r.date > day - 12 * WEEK and self._is_all_out(r)]
        if not (best := self._strongest(hard, day)):
            return None
        above = 0.04 if _OWN_TEST.search(best.workout.name) else 0.03 + 0.06 / math.sqrt(len(hard))
        above = math.hypot(above, typical_best(best.seconds)[1])
        why = _of(best)
        return Clue(Source.HISTORY, best.date, best.floor * 1.02, 0.05, above, 0.3 / len(hard), why)

    def _is_all_out(self, ride: PowerRide) -> bool:
        workout, held = ride.workout, ride.measured.ftp or self.history.thresholds.ftp or 0
        spent = (workout.rpe or 0) >= 9 and not workout.plan_id
        meant = workout.race or spent or bool(_OWN_TEST.search(workout.name))
        return meant and ride.floor >= 0.75 * held and not self._unwell(ride.date)

    def _strongest(self, rides: list[PowerRide], day: dt.date) -> PowerRide | None:
        weekly = self.figures.weekly_drift / 3
        return max(
            (ride for ride in rides if ride.floor),
            key=lambda ride: ride.floor * (1 - weekly * (day - ride.date).days / 7),
            default=None,
        )

    def _eftp(
        self, first: dt.date, day: dt.date, held: int | None, test: Clue | None
    ) -> Clue | None:
        series = [(date, watts) for date, watts in self.eftp if first <= date <= day]
        if test and (last_rise(series) or first) <= test.date + DAY:
            return None  # the test is the newer, or is the effort behind it
        prescribed = any(
            session.role is Role.KEY
            and not session.status.is_called_off
            and day - 6 * WEEK <= session.date < day
            for session in self.history.sessions
        )
        return eftp_clue(series, held, prescribed=prescribed)

    def _aged(self, clue: Clue, day: dt.date) -> Clue:
        then, now = self._ctl_on(clue.date), self._ctl_on(day)
        # The 15 is the load of daily life, so that a CTL near nothing does not swing it.
        change = (now + 15) / (then + 15) if then is not None and now is not None else 1
        return clue.aged(day, self.figures.weekly_drift, change**self.figures.fitness_exponent)

    def _ctl_on(self, day: dt.date) -> float | None:
        index = bisect_right(self._ctl, (day, math.inf))
        return self._ctl[index - 1][1] if index else None

    def _held_on(self, day: dt.date, rides: list[PowerRide]) -> int | None:
        then = (ride.measured.ftp for ride in reversed(rides) if ride.measured.ftp)
        now = self.history.thresholds.ftp
        return now if day >= self.history.today else next(then, now)

    def _prior(self, held: int | None, clues: list[Clue]) -> tuple[float, float]:
        figures = self.figures
        if held:
            return held, figures.held_deviation
        if clues:  # most riders come within a twentieth of their limit in half a year
            return max(clue.watts for clue in clues) * 1.05, 1.5 * figures.held_deviation
        kg = self.history.weight_kg
        typical = kg * figures.typical_watts_per_kg if kg else figures.typical_watts
        return typical, figures.typical_deviation

    def _source_held(self, held: int | None) -> Source:
        if self.history.profile.thresholds.ftp:
            return Source.STATED
        return Source.ACCOUNT if held else Source.PRIOR

    def _unwell(self, day: dt.date) -> bool:
        return self.history.was_unwell(day, self.figures.unwell_days) is not None


def _tells(clue: Clue, value: float, prior: float) -> bool:
    """Whether it shaped the figure: it was not outvoted, and is no floor that lies far under."""
    gap = math.log(value / clue.watts)
    if clue.is_floor:
        return clue.watts > prior and -3 * clue.below < gap < 2 * clue.below
    return -3 * clue.below < gap < 2.5 * clue.above


def _of(ride: PowerRide) -> str:
    normalised = "" if ride.measured.best_watts.get(ride.seconds) == ride.watts else " normalised"
    return f"{ride.watts} W{normalised} for {ride.seconds // 60} minutes on {day_label(ride.date)}"
