"""All that history says of an athlete. Each part is worked out when it is first asked for."""

import datetime as dt
from collections import Counter
from functools import cached_property

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Mode
from engine.cycling.capacity import Capacity, capacity_of
from engine.cycling.zones import Zone
from engine.logbook.lifting import lifting_days
from engine.model.credit import zone_credit
from engine.model.estimates import Estimate
from engine.model.grades import GradedRide, grade_ride
from engine.model.habits import Habits, habits_of
from engine.model.history import History
from engine.model.injuries import InjuryDay, injury_on
from engine.model.lifts import LiftEstimate, lift_estimates
from engine.model.power import decisions
from engine.model.power.curve import CurvePoint, daily_bests, power_curve, w_prime
from engine.model.power.decisions import FtpChange, Retest, ThresholdVerdict
from engine.model.power.expected import ExpectedBest, expected_best
from engine.model.power.ftp import FtpEstimate, PowerRecord
from engine.model.power.heart import last_heart_test, lthr
from engine.model.power.protocols import ThresholdResult, is_test
from engine.model.readiness import Readiness, readiness_on
from engine.model.unknowns import unknowns
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import DAY, WEEK
from engine.training.session import Session

WEEKS_OF_HISTORY = 26
"""All that any part reads, but `ftp_over_time` and `expected_best`, which read a year more."""


def estimate(history: History) -> "AthleteModel":
    return AthleteModel(history)


class AthleteModel:
    def __init__(self, history: History) -> None:
        self._whole, self.today = history, history.today

    @property
    def ftp(self) -> Estimate:
        """What FTP really is. The one in use is `ftp_verdict().in_use`."""
        return self._ftp.estimate

    @property
    def ftp_rests_on(self) -> tuple[str, ...]:
        return self._ftp.rests_on

    def ftp_verdict(self, last_change: FtpChange | None = None) -> ThresholdVerdict:
        """Without a record of the last change, it is read from the FTP that rides carry."""
        return decisions.ftp_verdict(self._history, self._ftp, last_change or self._ftp_change)

    def ftp_over_time(self) -> list[tuple[dt.date, Estimate]]:
        """Every four weeks of the last year, oldest first, where anything could be inferred."""
        record = self._longer_power
        days = [self.today - ago * WEEK for ago in range(52, 0, -4)]
        points = [*((day, record.ftp_on(day).estimate) for day in days), (self.today, self.ftp)]
        return [(day, ftp) for day, ftp in points if ftp.source.is_inferred]

    @cached_property
    def lthr(self) -> Estimate:
        return lthr(self._history, self._heart_test)

    def lthr_verdict(self) -> ThresholdVerdict:
        return decisions.lthr_verdict(self._history, self._heart_test)

    def retest(self, mode: Mode, day: dt.date | None = None) -> Retest:
        """Whether to ride `threshold_test(mode)` on that day, by default today."""
        if mode is Mode.POWER:
            return decisions.ftp_retest(
                self._history, self._ftp, self._ftp_change, day or self.today
            )
        return decisions.lthr_retest(self._history, self._heart_test, day or self.today)

    @cached_property
    def curve(self) -> tuple[CurvePoint, ...]:
        """From 5 seconds to an hour."""
        return power_curve(self._power.rides, self.ftp, self.today)

    @cached_property
    def w_prime(self) -> Estimate:
        return w_prime(self._history, self.curve, self.ftp)

    @cached_property
    def capacity(self) -> Capacity:
        """For the composer, against the FTP in use. Only bests that look all out count."""
        bests = {p.seconds: p.seen for p in self.curve if p.seen and p.estimate.source.is_inferred}
        riding = self._whole.profile.cycling or CyclingPreferences()
        return capacity_of(self._whole.thresholds, riding.level, bests)

    def expected_best(self, seconds: int = 240) -> ExpectedBest | None:
        """For the next six weeks. Its range was measured at four minutes only."""
        record = self._longer_power
        bests = daily_bests(record.rides, seconds, self.ftp.value)
        # It was fitted on days with a hard effort.
        hard = [(day, watts) for day, watts in bests if watts >= 0.7 * bests[0][1]]
        loads = [(w.date, w.tss) for w in record.history.workouts if w.sport == "ride" and w.tss]
        return expected_best(hard, loads, self.today)

    def grade(self, session: Session) -> GradedRide | None:
        """None for a test, and for a ride that was not done, is hidden or had a bad meter."""
        workout = next((w for w in reversed(self._whole.workouts) if w.plan_id == session.id), None)
        if not workout or not session.ride or is_test(session):
            return None
        doubted = any(ride.workout.id == workout.id for ride in self._power.doubted)
        if doubted and session.ride.mode is Mode.POWER:
            return None
        return grade_ride(session.ride, workout, self._whole.thresholds, self._whole.marks)

    def credit(self, zone: Zone, first: dt.date, last: dt.date) -> dict[dt.date, int]:
        """Seconds of the zone's intervals that each day's rides outside the plan stood for."""
        by_day: Counter[dt.date] = Counter()
        for workout in self._whole.workouts:
            if first <= workout.date <= last and not workout.plan_id:
                by_day[workout.date] += zone_credit(workout).get(zone, 0)
        return dict(+by_day)

    @cached_property
    def readiness(self) -> Readiness:
        """This morning's."""
        return readiness_on(self._whole.wellness, self.today, self._whole.mornings)

    def injury_on(self, day: dt.date) -> InjuryDay | None:
        return injury_on(self._whole.entries, day)

    @cached_property
    def habits(self) -> Habits:
        return habits_of(self._history)

    @cached_property
    def lifts(self) -> tuple[LiftEstimate, ...]:
        """The most trained first."""
        days = lifting_days(self._history.sessions, self._history.workouts, self.today + DAY)
        return lift_estimates(days, self._whole.catalogue or built_in_catalogue()) if days else ()

    @cached_property
    def unknowns(self) -> tuple[str, ...]:
        """Sentences for the athlete."""
        return tuple(unknowns(self._power, self.ftp, self.readiness))

    @cached_property
    def _history(self) -> History:
        return self._whole.since(self.today - WEEKS_OF_HISTORY * WEEK)

    @cached_property
    def _power(self) -> PowerRecord:
        return PowerRecord(self._history)

    @cached_property
    def _longer_power(self) -> PowerRecord:
        return PowerRecord(self._whole.since(self.today - (52 + WEEKS_OF_HISTORY) * WEEK))

    @cached_property
    def _ftp(self) -> FtpEstimate:
        return self._power.ftp_on(self.today)

    @cached_property
    def _ftp_change(self) -> FtpChange | None:
        return decisions.last_ftp_change(self._history)

    @cached_property
    def _heart_test(self) -> ThresholdResult | None:
        return last_heart_test(self._history)
