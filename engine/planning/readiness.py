"""Signs that a day must be easy. They only ever ease, and missing data is no sign."""

import datetime as dt
import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean, median, stdev

from engine.planning.situation import Situation
from engine.training.calendar import Wellness
from engine.training.dates import DAY, day_label

_RETURN_MINUTES = (30, 45, 60, 60, 75, 75, 90)  # convention: restart with 30 easy minutes
_BIG_RIDE_TSS = 60  # less than this is never big, however low the fitness
_BASELINE_DAYS = 30
_LEAST_READINGS = 3  # a weekly mean needs three (Plews)
_LEAST_HRV_SD = 0.05  # so that an unusually steady baseline does not flag noise
_RESTING_HR_LIMIT = 100  # above this the value came from a ride file


@dataclass(frozen=True, slots=True)
class Caution:
    """No key ride, long ride or heavy leg work, and at most `minutes`."""

    reason: str
    minutes: int


def caution_on(situation: Situation, day: dt.date, extra_tss: float, ctl: float) -> Caution | None:
    """`extra_tss` is what the day before held beyond what was planned or expected."""
    return (
        _unwell(situation, day)
        or _returning_from_sickness(situation, day)
        or _after_big_ride(situation, day, extra_tss, ctl)
        # This morning's readings speak for today and tomorrow.
        or (poor_recovery(situation) if day - situation.today <= DAY else None)
    )


def _unwell(situation: Situation, day: dt.date) -> Caution | None:
    """For an athlete who is ill, and says that they can train all the same."""
    return Caution("you are ill", _RETURN_MINUTES[0]) if situation.is_ill(day) else None


def _returning_from_sickness(situation: Situation, day: dt.date) -> Caution | None:
    """One easy day for each sick day, at least two and at most seven. A folk rule."""

    def was_sick(days_ago: int) -> bool:
        return situation.is_ill(day - days_ago * DAY)

    since = next((ago for ago in range(1, len(_RETURN_MINUTES) + 1) if was_sick(ago)), None)
    if since is None:
        return None
    length = next((n for n in range(1, len(_RETURN_MINUTES)) if not was_sick(since + n)), None)
    if since > max(2, length or len(_RETURN_MINUTES)):
        return None
    return Caution("you are coming back from illness", _RETURN_MINUTES[since - 1])


def _after_big_ride(situation: Situation, day: dt.date, extra: float, ctl: float) -> Caution | None:
    if extra < max(_BIG_RIDE_TSS, situation.settings.big_ride_share * ctl):
        return None
    return Caution(f"you did {extra:.0f} TSS more than planned on {day_label(day - DAY)}", 60)


def is_measured(situation: Situation) -> bool:
    """Whether there is a reading from this morning or the last."""
    return any(
        row.hrv_rmssd_ms or row.hrv_sdnn_ms or row.resting_hr
        for row in situation.wellness
        if row.date >= situation.today - DAY
    )


def poor_recovery(situation: Situation) -> Caution | None:
    """This morning's verdict. Everything that reads the athlete's body does so through here."""
    if not is_measured(situation):
        return None
    if _hrv_is_low(situation):
        return Caution("your HRV is below its usual range", 75)
    if _resting_hr_is_high(situation):
        return Caution("your resting heart rate is above its usual range", 75)
    return None


def _hrv_is_low(situation: Situation) -> bool:
    """rMSSD and SDNN each have their own baseline, and rMSSD is preferred."""
    for measure in (lambda row: row.hrv_rmssd_ms, lambda row: row.hrv_sdnn_ms):
        recent, baseline = _readings(situation, measure, recent_days=7)
        if len(recent) >= _LEAST_READINGS and baseline:
            usual = [math.log(value) for value in baseline]
            margin = situation.settings.hrv_drop_sd * max(stdev(usual), _LEAST_HRV_SD)
            # A mean that is still low while the last reading is normal has already recovered.
            now = max(fmean(map(math.log, recent)), math.log(recent[-1]))
            return now < fmean(usual) - margin
    return False


def _resting_hr_is_high(situation: Situation) -> bool:
    def plausible(row: Wellness) -> float | None:
        return row.resting_hr if (row.resting_hr or 0) <= _RESTING_HR_LIMIT else None

    recent, baseline = _readings(situation, plausible, recent_days=2)
    rise = situation.settings.resting_hr_rise
    return bool(recent and baseline) and fmean(recent) >= median(baseline) + rise


def _readings(
    situation: Situation, measure: Callable[[Wellness], float | None], recent_days: int
) -> tuple[list[float], list[float]]:
    """The last days' readings, and the baseline before them, which is empty when too short."""
    by_age = [((situation.today - row.date).days, measure(row)) for row in situation.wellness]
    valid = [(age, value) for age, value in by_age if value and value > 0 and age >= 0]
    recent = [value for age, value in valid if age < recent_days]
    baseline = [value for age, value in valid if 0 <= age - recent_days < _BASELINE_DAYS]
    return recent, baseline if len(baseline) >= situation.settings.baseline_readings else []
