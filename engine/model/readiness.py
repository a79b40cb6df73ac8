"""One verdict for a morning. It only ever eases, and a missing reading is no sign."""

import datetime as dt
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from statistics import fmean, median
from typing import NamedTuple

from engine.training.calendar import Wellness
from engine.training.dates import DAY

_WORST = 4  # of a rating
_RESTING_HR_LIMIT = 100  # above this the value came from a ride file
_LEAST_HRV_SD, _LEAST_BEATS_SD = 0.05, 1.0  # so that a very steady baseline does not flag noise
_MOST_DEVIATIONS = 2.9  # so that one wild reading cannot decide alone


class Advice(StrEnum):
    UNKNOWN = auto()
    """Nothing to go by, so train as planned."""
    TRAIN = auto()
    EASE = auto()
    """No key ride, long ride or heavy leg work."""
    REST = auto()


class Readiness(NamedTuple):
    advice: Advice
    why: str
    """A clause, such as "your HRV is below its usual range"."""
    date: dt.date | None = None
    """The morning that it rests on."""
    strain: float | None = None
    """HRV and resting heart rate together, in the athlete's own deviations. More is worse."""

    @property
    def eases(self) -> bool:
        return self.advice in (Advice.EASE, Advice.REST)


@dataclass(frozen=True, slots=True)
class MorningRules:
    """All ours. `benchmarks.readiness` measures `ease_strain` on real mornings."""

    ease_strain: float = 2.2
    hint_strain: float = 1.5
    """Enough to count beside another mild sign."""
    hrv_weight: float = 1
    beats_weight: float = 1
    """Each measure's deviations are multiplied by its weight."""
    baseline_days: int = 60
    baseline_readings: int = 14
    correlation: float = 0.5
    """Between a low HRV and a high resting heart rate on one morning."""
    sleepless_s: int = 4 * 3600
    short_sleep_s: int = 6 * 3600


MORNING_RULES = MorningRules()


class _Sign(NamedTuple):
    weight: int
    """Two ease a day, and four call for rest."""
    why: str


def readiness_on(
    wellness: Iterable[Wellness], day: dt.date, rules: MorningRules = MORNING_RULES
) -> Readiness:
    """From the readings up to that morning. Until it has any, the morning before stands."""
    first = day - (rules.baseline_days + 2) * DAY
    rows = [row for row in wellness if first <= row.date <= day and _has_readings(row)]
    rows.sort(key=lambda row: row.date)
    if not rows or rows[-1].date < day - DAY:
        return Readiness(Advice.UNKNOWN, "there is no reading from this morning or the last")
    morning = rows[-1]
    strain, heart = _heart(rows, rules)
    told = [*_ratings(rows), *_sleep(rows, rules)]
    signs = sorted([*heart, *told], key=lambda sign: -sign.weight)
    weight = sum(sign.weight for sign in signs)
    if weight >= 2:
        rest = weight >= 4 and signs[0].weight >= 2
        why = " and ".join(sign.why for sign in signs[:2])
        return Readiness(Advice.REST if rest else Advice.EASE, why, morning.date, strain)
    if signs:
        why = f"{signs[0].why}, but nothing else is amiss"
        return Readiness(Advice.TRAIN, why, morning.date, strain)
    if strain is None and not _has_told(morning):
        why = f"HRV and resting heart rate need {rules.baseline_readings} mornings to compare with"
        return Readiness(Advice.UNKNOWN, why, morning.date)
    return Readiness(Advice.TRAIN, "nothing in your readings is amiss", morning.date, strain)


def _has_readings(row: Wellness) -> bool:
    return bool(row.hrv_rmssd_ms or row.hrv_sdnn_ms or row.resting_hr or _has_told(row))


def _has_told(row: Wellness) -> bool:
    return bool(row.sleep_s or row.sleep_quality or row.soreness or row.fatigue or row.injury)


def _heart(rows: Sequence[Wellness], rules: MorningRules) -> tuple[float | None, list[_Sign]]:
    """Two mornings of both measures, summed and scaled so that noise has a deviation of one."""
    hrv = _deviations(rows, lambda row: _minus_log(row.hrv_rmssd_ms), _LEAST_HRV_SD, rules)
    hrv = hrv or _deviations(rows, lambda row: _minus_log(row.hrv_sdnn_ms), _LEAST_HRV_SD, rules)
    beats = _deviations(rows, _resting_hr, _LEAST_BEATS_SD, rules)
    hrv, beats = [x * rules.hrv_weight for x in hrv], [x * rules.beats_weight for x in beats]
    if not (every := hrv + beats):
        return None, []
    pairs = min(len(hrv), len(beats))
    strain = sum(every) / math.sqrt(len(every) + 2 * rules.correlation * pairs)
    if strain < rules.hint_strain:
        return strain, []
    low, high = (fmean(each or [0]) >= fmean(every) / 2 for each in (hrv, beats))
    if low and high:
        why = "your HRV is low with a raised resting heart rate"
    elif low:
        why = "your HRV is below its usual range"
    else:
        why = "your resting heart rate is above its usual range"
    return strain, [_Sign(2 if strain >= rules.ease_strain and len(every) > 1 else 1, why)]


def _deviations(
    rows: Sequence[Wellness],
    measure: Callable[[Wellness], float | None],
    least_sd: float,
    rules: MorningRules,
) -> list[float]:
    eve = rows[-1].date - DAY
    readings = [(row.date, value) for row in rows if (value := measure(row)) is not None]
    usual = [value for date, value in readings if date < eve]
    if len(usual) < rules.baseline_readings:
        return []
    mean = fmean(usual)
    sd = max(math.sqrt(sum((value - mean) ** 2 for value in usual) / (len(usual) - 1)), least_sd)
    return [
        max(-_MOST_DEVIATIONS, min((value - mean) / sd, _MOST_DEVIATIONS))
        for date, value in readings
        if date >= eve
    ]


def _minus_log(milliseconds: float | None) -> float | None:
    return -math.log(milliseconds) if milliseconds and milliseconds > 0 else None


def _resting_hr(row: Wellness) -> float | None:
    return row.resting_hr if 0 < (row.resting_hr or 0) <= _RESTING_HR_LIMIT else None


def _ratings(rows: Sequence[Wellness]) -> Iterator[_Sign]:
    morning = rows[-1]
    if morning.injury == _WORST:
        yield _Sign(4, "you marked yourself injured")
    elif morning.injury == _WORST - 1:
        yield _Sign(2, "you rated an injury as poor")
    elif _is_unusual([row.injury for row in rows], 2):
        yield _Sign(1, "you have a niggle")
    for name, ratings in (
        ("fatigue", [row.fatigue for row in rows]),
        ("soreness", [row.soreness for row in rows]),
    ):
        if ratings[-1] == _WORST:
            yield _Sign(2, f"you rated your {name} as extreme")
        elif _is_unusual(ratings, _WORST - 1):
            yield _Sign(1, f"you rated your {name} as high")


def _sleep(rows: Sequence[Wellness], rules: MorningRules) -> Iterator[_Sign]:
    """A watch that came off also reads as a short night, so hours alone never ease a day."""
    slept_s = rows[-1].sleep_s or 0
    usual_s = median([row.sleep_s for row in rows[:-1] if row.sleep_s] or [math.inf])
    poor = _is_unusual([row.sleep_quality for row in rows], _WORST)
    if 0 < slept_s < min(rules.short_sleep_s, usual_s - 3600):
        weight = 2 if poor and slept_s < rules.sleepless_s else 1
        yield _Sign(weight, f"you slept {slept_s // 3600} h {slept_s % 3600 // 60:02} min")
    elif poor:
        yield _Sign(1, "you slept poorly")


def _is_unusual(ratings: Sequence[int | None], least: int) -> bool:
    """Whether the last is that bad, from someone who does not say so most mornings."""
    earlier = [rating for rating in ratings[:-1] if rating]
    habit = len(earlier) >= 7 and median(earlier) >= least
    return (ratings[-1] or 0) >= least and not habit
