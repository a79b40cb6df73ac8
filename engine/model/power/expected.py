"""The best power that a rider will show in the next six weeks, pooled across riders."""

import datetime as dt
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

_RECENT_DAYS, _LATEST_DAYS, _YEAR_DAYS = 42, 21, 364  # whole weeks, so that weekly loads fit
_EFFORTS = 3
_SPIKE, _COLLAPSE = math.log(1.3), math.log(0.55)  # against the year's third best. Ours


class ExpectedBest(NamedTuple):
    """`low` to `high` holds the outcome four times in five."""

    watts: float
    low: float
    high: float


class Signs(NamedTuple):
    """What the forecast reads. All but `level` are free of scale, and 0 when unremarkable."""

    level: float
    """The logarithm of the watts that a tenth of the year's efforts beat."""
    recent: float
    """How far the best three of six weeks lie above `level`."""
    latest: float
    """How far the best of three weeks lies above `level`."""
    load: float
    """Six weeks' load against the year's, from -1 to 1."""
    thin: float
    """The share of three recent efforts that is missing."""
    scatter: float
    """The standard deviation of the year's efforts."""
    few: float
    """One over the root of their number."""

    @property
    def of_centre(self) -> tuple[float, ...]:
        return (1, self.recent, self.latest, self.load, self.thin, self.few)

    @property
    def of_width(self) -> tuple[float, ...]:
        return (1, self.scatter, self.thin, self.few)


class Blend(NamedTuple):
    """Weights on the signs, and the range's ends in widths."""

    centre: tuple[float, ...]
    width: tuple[float, ...]
    ends: tuple[float, float]

    def forecast(self, signs: Signs) -> ExpectedBest:
        centre = signs.level + float(np.dot(self.centre, signs.of_centre))
        width = float(np.dot(self.width, signs.of_width))
        return ExpectedBest(*(math.exp(centre + end * width) for end in (0, *self.ends)))


FITTED = Blend(
    centre=(0.0156, 0.3352, 0.1136, 0.0872, -0.0332, 0.1315),
    width=(0.0307, 0.1241, 0.0338, 0.0912),
    ends=(-1.6054, 1.6282),
)
"""By `benchmarks.expected_best`, on the 4-minute power of 22 riders."""


def expected_best(
    bests: Iterable[tuple[dt.date, float]],
    loads: Iterable[tuple[dt.date, float]],
    today: dt.date,
    blend: Blend = FITTED,
) -> ExpectedBest | None:
    """The best of the next six weeks, from each day's best watts for one duration.

    Loads may be daily or weekly, in any unit, or missing. None without a single past effort.
    """
    signs = read_signs(bests, loads, today)
    return blend.forecast(signs) if signs else None


def read_signs(
    bests: Iterable[tuple[dt.date, float]], loads: Iterable[tuple[dt.date, float]], today: dt.date
) -> Signs | None:
    efforts = _credible([(age, math.log(watts)) for age, watts in _by_age(bests, today)])
    if not efforts:
        return None
    year = [watts for _, watts in efforts]
    level = float(np.quantile(year, 0.9))
    recent = [watts - level for age, watts in efforts if age <= _RECENT_DAYS][:_EFFORTS]
    usual = sum(recent) / _EFFORTS
    return Signs(
        level=level,
        recent=usual,
        latest=next((watts - level for age, watts in efforts if age <= _LATEST_DAYS), usual),
        load=_load_trend(_by_age(loads, today)),
        thin=1 - len(recent) / _EFFORTS,
        scatter=float(np.std(year)),
        few=len(year) ** -0.5,
    )


def _by_age(series: Iterable[tuple[dt.date, float]], today: dt.date) -> list[tuple[int, float]]:
    return [
        ((today - day).days, value)
        for day, value in series
        if day <= today and value and 0 < value < math.inf
    ]


def _credible(efforts: list[tuple[int, float]]) -> list[tuple[int, float]]:
    """The last year that has any, strongest first, without what only a bad meter would give."""
    if not efforts:
        return []
    newest = min(age for age, _ in efforts)
    year = sorted((e for e in efforts if e[0] <= newest + _YEAR_DAYS), key=lambda e: -e[1])
    anchor = year[min(_EFFORTS - 1, len(year) // 2)][1]
    return [(age, watts) for age, watts in year if _COLLAPSE < watts - anchor < _SPIKE]


def _load_trend(loads: list[tuple[int, float]]) -> float:
    past = [(age, load) for age, load in loads if age > 0]
    if not past:
        return 0
    known_days = 7 * math.ceil(max(age for age, _ in past) / 7)
    recent, year = (
        sum(load for age, load in past if age <= days) / min(days, known_days)
        for days in (_RECENT_DAYS, _YEAR_DAYS)
    )
    return (recent - year) / (recent + year) if year else -1
