"""Lands a TSS or IF target by moving the work's intensity. The structure is left alone."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar

from engine.cycling.efforts import work_of
from engine.cycling.findings import finding
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride, Step
from engine.cycling.zones import LOWEST_PCT, band, target_range

TOLERANCE_TSS = 2

_Option = TypeVar("_Option")


def solve(ride: Ride, request: RideRequest) -> Ride:
    """The ride within 2 TSS of the target, validated again. It is never clamped to a near miss."""
    target = request.but(minutes=ride.duration_s / 60).target_tss
    if target is None:
        return ride
    solved = nearest(ride, request, target)
    tss = ride_load(solved, request.thresholds).tss
    if abs(tss - target) > TOLERANCE_TSS:
        change = "more work or less rest" if tss < target else "less work or more rest"
        message = (
            f"Inside its zone this structure gives {{tss}} TSS, not {{asked}}. It needs {change}."
        )
        raise ImpossibleRideError(
            finding("unreachable_load", message, tss=tss, asked=round(target))
        )
    if errors := validate(solved, request).errors:
        raise ImpossibleRideError(errors[0].but(message=" ".join(e.message for e in errors)))
    return solved


def nearest(ride: Ride, request: RideRequest, target: float) -> Ride:
    """Whole points if they land the target, else half points, else half points step by step."""
    in_zone = set(work_of(ride).in_zone)
    count = sum(step in in_zone for block in ride.main for step in block.steps)
    if not count:
        return ride
    low, high = band(ride.zone, ride.mode)
    mids = [s.mid_pct for s in in_zone if low <= s.mid_pct < high] or [(low + high) / 2]
    down = min(0, math.ceil(2 * (max(low, LOWEST_PCT[ride.mode]) + 1 - min(mids))))
    up = max(0, math.floor(2 * (high - 1 - max(mids))))

    @cache
    def miss(units: int) -> float:
        return ride_load(_shifted(ride, in_zone, units, count), request.thresholds).tss - target

    best = 0
    for stride in (2 * count, count, 1):
        if abs(miss(best)) <= 0.5 or (stride == 1 and abs(miss(best)) <= TOLERANCE_TSS):
            break
        units = closest([n for n in range(down * count, up * count + 1) if n % stride == 0], miss)
        best = min(best, units, key=lambda n: abs(miss(n)))
    return _shifted(ride, in_zone, best, count)


def closest(options: Sequence[_Option], miss: Callable[[_Option], float]) -> _Option:
    """The option that misses by least, among options whose `miss` rises."""
    above = bisect_left(options, 0.0, key=miss)
    return min(options[max(0, above - 1) : above + 1], key=lambda option: abs(miss(option)))


def _shifted(ride: Ride, in_zone: set[Step], units: int, count: int) -> Ride:
    """`units` half points, shared among the `count` written steps of work, later steps first."""
    if not units:
        return ride
    shifts = ((units + index) // count / 2 for index in range(count))
    main = tuple(
        block.but(
            steps=tuple(moved(s, next(shifts), ride) if s in in_zone else s for s in block.steps)
        )
        for block in ride.main
    )
    return ride.but(main=main)


def moved(step: Step, by_pct: float, ride: Ride) -> Step:
    """A band that was inside the ride's zone narrows to stay inside; others keep their width."""
    low, high = band(ride.zone, ride.mode, step.duration_s)
    inside = (low <= step.from_pct or ride.zone.is_easy) and step.to_pct <= high
    zone = ride.zone if inside else None
    half_width = (step.to_pct - step.from_pct) / 2
    pct = step.mid_pct + by_pct
    from_pct, to_pct = target_range(pct, half_width, ride.mode, zone, step.duration_s)
    return step.but(from_pct=from_pct, to_pct=to_pct)
