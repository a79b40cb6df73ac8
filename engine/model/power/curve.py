"""The power curve and W′: what has been seen lately, filled in from what is typical."""

import datetime as dt
import math
from statistics import linear_regression
from typing import NamedTuple

from engine.model.estimates import Estimate, Source
from engine.model.history import History
from engine.model.limits import CURVE_SECONDS, typical_best
from engine.model.power.rides import SPIKE, PowerRide

_RECENT = dt.timedelta(days=90)
_TO_RANGE = 1.28  # deviations to each end of an 80% range
_FIT_S = (180, 300, 720)  # Karsten 2015 found CP in the best 3, 7 and 12 minutes of training
_USUAL_W_PRIME_J = (5_000, 40_000)
_TYPICAL_JOULES_PER_WATT = 80


class CurvePoint(NamedTuple):
    seconds: int
    seen: int | None
    """The best watts of the last 90 days, which may have been far from all out."""
    estimate: Estimate
    """What the rider could do."""


def daily_bests(rides: list[PowerRide], seconds: int, ftp: float) -> list[tuple[dt.date, int]]:
    """Strongest first, less any that is beyond nearly every rider and that no other day nears."""
    by_day: dict[dt.date, int] = {}
    for ride in rides:
        if watts := ride.measured.best_watts.get(seconds):
            by_day[ride.date] = max(watts, by_day.get(ride.date, 0))
    bests = sorted(by_day.items(), key=lambda best: -best[1])
    multiple, deviation = typical_best(seconds)
    likely = ftp * multiple * max(SPIKE, 1 + 2 * deviation)
    ceiling = max(likely, SPIKE * bests[2][1]) if bests[2:] else likely
    return [(day, watts) for day, watts in bests if watts <= ceiling]


def power_curve(rides: list[PowerRide], ftp: Estimate, today: dt.date) -> tuple[CurvePoint, ...]:
    recent = [ride for ride in rides if ride.date > today - _RECENT]
    points: list[CurvePoint] = []
    for seconds in reversed(CURVE_SECONDS):
        day, seen = next(iter(daily_bests(recent, seconds, ftp.value)), (None, 0))
        multiple, deviation = typical_best(seconds)
        typical, margin = ftp.value * multiple, math.hypot(_TO_RANGE * deviation, ftp.spread)
        near = seen >= typical * (1 - margin)
        value = max(seen, (seen + typical) / 2) if near else typical
        # Whatever can be held longer can be held for less.
        value = max(value, points[-1].estimate.value if points else 0)
        estimate = Estimate(
            value=round(value),
            low=round(max(0.97 * seen, value * (1 - margin))),
            high=round(value * (1 + margin)),
            source=Source.HISTORY if near else Source.PRIOR,
            date=day if near else None,
        )
        points.append(CurvePoint(seconds, seen or None, estimate))
    return tuple(reversed(points))


def w_prime(history: History, curve: tuple[CurvePoint, ...], ftp: Estimate) -> Estimate:
    """Joules. It is poorly known at best, and the range says so."""
    if stated := history.profile.thresholds.w_prime:
        return _joules(stated, 0.1, Source.STATED)
    tried = [p for p in curve if p.seconds in _FIT_S and p.estimate.source is Source.HISTORY]
    if len(tried) == len(_FIT_S):
        _, joules = linear_regression(_FIT_S, [p.seconds * (p.seen or 0) for p in tried])
        if _is_usual(joules):
            day = max(p.estimate.date or dt.date.min for p in tried)
            return _joules(joules, 0.3, Source.HISTORY, day)
    for row in reversed(history.wellness):
        if row.w_prime_j and _is_usual(row.w_prime_j) and row.date > history.today - _RECENT:
            return _joules(row.w_prime_j, 0.35, Source.EFTP, row.date)
    if held := history.thresholds.w_prime:
        return _joules(held, 0.4, Source.ACCOUNT)
    return _joules(_TYPICAL_JOULES_PER_WATT * ftp.value, 0.45, Source.PRIOR)


def _is_usual(joules: float) -> bool:
    return _USUAL_W_PRIME_J[0] <= joules <= _USUAL_W_PRIME_J[1]


def _joules(value: float, margin: float, source: Source, day: dt.date | None = None) -> Estimate:
    low, high = (round(value * (1 + side * margin), -2) for side in (-1, 1))
    return Estimate(value=round(value), low=low, high=high, source=source, date=day)
