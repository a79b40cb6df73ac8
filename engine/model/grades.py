"""How a planned ride went. All thresholds are ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import fmean
from typing import Literal, NamedTuple

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import efforts, mean_pct, rests_s
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone
from engine.model.laps import Attempt, align
from engine.model.limits import least_ftp, usual_rpe
from engine.training.workout import Measured, Workout, seconds_at_or_above

SERVICE_FLOOR_PCT = {  # where the default power zones of intervals.icu start
    Zone.TEMPO: 75,
    Zone.SWEET_SPOT: 84,
    Zone.THRESHOLD: 90,
    Zone.VO2MAX: 105,
    Zone.ANAEROBIC: 120,
    Zone.NEUROMUSCULAR: 150,
}
_RPE_BY_HEART = {Zone.TEMPO: 4.5, Zone.SWEET_SPOT: 6, Zone.THRESHOLD: 7.5}
_HEART_LAG_S, _HEART_SETTLES_S, _RESTED_HEART_PCT = 45, 300, 75
_WEAKEST_FEEL = 5
_TIRING_S = 3 * 3600


class Grade(StrEnum):
    TOO_EASY = auto()
    ON_TARGET = auto()
    HARD = auto()
    """Done, with nothing to spare."""
    SHORT = auto()
    """Most of it was done."""
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class Marks:
    """Where one grade ends and the next begins. `done` is a share of the planned work time."""

    done: tuple[float, float] = (0.6, 0.9)
    """Failed under the first, and short under the second."""
    time_in_zone: tuple[float, float] = (0.4, 0.75)
    """The same without laps, as power on a road strays out of any zone."""
    level: tuple[float, float] = (0.88, 0.95)
    """The same for the efforts' mean against their target."""
    fade: float = 0.92
    """The last effort against its target, under which a ride that began on target was hard."""
    over: float = 1.05
    rpe_margin: float = 2
    decoupling_pct: float = 10


MARKS = Marks()


class GradedRide(NamedTuple):
    grade: Grade
    why: str
    """A clause, such as "you rode 24 of its 36 minutes of work"."""
    basis: Literal["laps", "zones", "length"]
    attempts: tuple[Attempt, ...] = ()


def grade_ride(
    ride: Ride, workout: Workout, thresholds: Thresholds, marks: Marks = MARKS
) -> GradedRide | None:
    """None when nothing recorded says how it went. Not knowing is never a failure."""
    if workout.sport != "ride":
        return None
    done = grade_efforts(ride, workout, thresholds, marks) or _by_length(ride, workout, marks)
    if done and done.grade in (Grade.SHORT, Grade.FAILED):
        return done
    if felt := _by_feel(ride, workout, marks):
        grade, why = felt
        return done._replace(grade=grade, why=why) if done else GradedRide(grade, why, "length")
    if done and done.grade is Grade.TOO_EASY and not _had_more(ride, workout, marks):
        return done._replace(grade=Grade.ON_TARGET)
    return done


def planned_limit_pct(ride: Ride) -> float:
    """The share of the FTP in use, in percent, that a rider must really have to finish it."""
    return least_ftp([(seconds_of(e), mean_pct(e)) for e in efforts(ride)], usual_rest_s(ride))


def usual_rest_s(ride: Ride) -> float:
    return fmean(rests_s(ride) or [0])


def grade_efforts(
    ride: Ride, workout: Workout, thresholds: Thresholds, marks: Marks = MARKS
) -> GradedRide | None:
    """By what was ridden alone, however it felt."""
    if ride.zone.is_easy:
        return None
    measured = workout.measured or Measured()
    threshold = (measured.ftp or thresholds.ftp) if ride.mode is Mode.POWER else thresholds.lthr
    laps = measured.laps or ()
    attempts = align(ride, laps, threshold) if threshold and len(laps) > 1 else ()
    if attempts and all(attempt.is_whole for attempt in attempts):
        return _by_laps(attempts, ride.mode, marks)
    # An effort that the laps lack may only have been left unmarked.
    by_zones = _by_zones(ride, workout, marks, enough=0.95)
    if by_zones and by_zones.grade is Grade.ON_TARGET:
        return by_zones
    if _follow_the_plan(attempts, by_zones):
        return _by_laps(attempts, ride.mode, marks)
    return _by_zones(ride, workout, marks, enough=marks.time_in_zone[1])


def _follow_the_plan(attempts: Sequence[Attempt], by_zones: GradedRide | None) -> bool:
    """Whether the laps were cut at the efforts: one is whole, or the zones agree it went badly."""
    if any(attempt.is_whole for attempt in attempts):
        return True
    tried = [attempt for attempt in attempts if attempt.ridden_s]
    gave_up = bool(tried) and all(attempt.ridden_s < attempt.planned_s for attempt in tried)
    return gave_up and by_zones is not None and by_zones.grade is Grade.FAILED


def _by_laps(attempts: tuple[Attempt, ...], mode: Mode, marks: Marks) -> GradedRide:
    planned_s = sum(attempt.planned_s for attempt in attempts)
    done_s = sum(a.planned_s if a.is_whole else min(a.ridden_s, a.planned_s) for a in attempts)
    levels = [level for a in attempts if a.ridden_s and (level := _level(a, mode))]
    level = fmean(levels or [1])
    by_time, by_level = _under(done_s / planned_s, marks.done), _under(level, marks.level)
    averaged = f"the efforts averaged {level:.0%} of their target"
    if by_time and (by_time is Grade.FAILED or by_level is not Grade.FAILED):
        grade, why = by_time, f"you rode {_of(done_s, planned_s)} of work"
    elif by_level:
        grade, why = by_level, averaged
    elif len(levels) > 1 and levels[-1] < marks.fade and levels[0] >= marks.level[1]:
        grade, why = Grade.HARD, f"the last effort faded to {levels[-1]:.0%} of its target"
    elif done_s < planned_s:
        grade, why = Grade.ON_TARGET, f"you rode {_of(done_s, planned_s)} of work"
    elif mode is Mode.POWER and min(levels) >= marks.over:
        grade, why = Grade.TOO_EASY, averaged
    else:
        grade, why = Grade.ON_TARGET, averaged if mode is Mode.POWER else "you rode every effort"
    return GradedRide(grade, why, "laps", attempts)


def _level(attempt: Attempt, mode: Mode) -> float | None:
    """Against the target. A heart takes time to rise, and says nothing of a short effort."""
    if mode is Mode.POWER:
        return attempt.ridden_pct / attempt.target_pct
    if attempt.ridden_s < _HEART_SETTLES_S:
        return None
    lag_pct = (attempt.target_pct - _RESTED_HEART_PCT) * _HEART_LAG_S / attempt.ridden_s
    return attempt.ridden_pct / (attempt.target_pct - lag_pct)


def _by_zones(ride: Ride, workout: Workout, marks: Marks, *, enough: float) -> GradedRide | None:
    if ride.mode is not Mode.POWER or not workout.zone_s:
        return None
    # The service's sweet spot overlaps its neighbours, so tempo and above stands in for it.
    zone = Zone.TEMPO if ride.zone is Zone.SWEET_SPOT else ride.zone
    planned_s = seconds_of(s for s in ride.steps if s.mid_pct > SERVICE_FLOOR_PCT[ride.zone])
    seconds = workout.zone_s
    done_s = seconds_at_or_above(seconds, zone)
    if ride.zone is Zone.SWEET_SPOT:
        done_s = min(done_s, done_s - seconds.get(zone, 0) + seconds.get(ride.zone, 0))
    if not planned_s:
        return None
    grade = _under(done_s / planned_s, (marks.time_in_zone[0], enough)) or Grade.ON_TARGET
    why = f"you reached {_of(min(done_s, planned_s), planned_s)} in the zone"
    return GradedRide(grade, why, "zones")


def _by_length(ride: Ride, workout: Workout, marks: Marks) -> GradedRide | None:
    if not workout.duration_s:
        return None
    # The cool-down is no part of the work.
    needed_s = ride.duration_s - seconds_of(ride.cooldown)
    grade = _under(workout.duration_s / max(needed_s, 1), marks.done) or Grade.ON_TARGET
    why = f"you rode {_of(min(workout.duration_s, ride.duration_s), ride.duration_s)}"
    return GradedRide(grade, why, "length")


def _by_feel(ride: Ride, workout: Workout, marks: Marks) -> tuple[Grade, str] | None:
    rpe, usual = workout.rpe, _usual_rpe(ride)
    # Work above threshold is meant to come close to the limit.
    very_hard = 10 if ride.zone in Zone.VO2MAX.and_above else min(9, usual + 2 * marks.rpe_margin)
    if rpe and rpe >= very_hard:
        return Grade.HARD, f"you rated it {rpe:g} out of 10"
    if workout.feel == _WEAKEST_FEEL:
        return Grade.HARD, "you felt weak"
    if rpe and rpe <= min(usual - marks.rpe_margin, 5) and _had_more(ride, workout, marks):
        return Grade.TOO_EASY, f"you rated it only {rpe:g} out of 10"
    # Decoupling means something only on a steady ride, and a low rating overrules it.
    drift = _decoupling_pct(workout)
    if ride.zone not in Zone.THRESHOLD.and_above and drift >= marks.decoupling_pct:
        why = f"your power per heartbeat fell {drift:.0f}% in the second half"
        return (Grade.HARD, why) if not rpe or rpe >= usual else None
    return None


def _had_more(ride: Ride, workout: Workout, marks: Marks) -> bool:
    """Whether nothing speaks against a bigger step."""
    return (
        not ride.zone.is_easy
        and (workout.rpe or 0) <= _usual_rpe(ride) + 0.5
        and (workout.feel or 0) < _WEAKEST_FEEL - 1
        and _decoupling_pct(workout) < marks.decoupling_pct
    )


def _usual_rpe(ride: Ride) -> float:
    if ride.zone.is_easy:
        return 4
    if ride.mode is Mode.HR:
        return _RPE_BY_HEART.get(ride.zone, 8)
    # Even a first, small dose of a hard zone is hard while it lasts, as is tempo after hours.
    is_hard = ride.zone.is_hard or ride.duration_s >= _TIRING_S
    return max(usual_rpe(planned_limit_pct(ride) / 100), 5 if is_hard else 4)


def _decoupling_pct(workout: Workout) -> float:
    return (workout.measured.decoupling_pct or 0) if workout.measured else 0


def _under(share: float, limits: tuple[float, float]) -> Grade | None:
    return Grade.FAILED if share < limits[0] else Grade.SHORT if share < limits[1] else None


def _of(done_s: int, planned_s: int) -> str:
    if planned_s < 300:
        return f"{done_s} of its {planned_s} seconds"
    return f"{done_s // 60} of its {planned_s // 60} minutes"
