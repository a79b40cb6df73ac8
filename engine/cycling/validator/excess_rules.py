"""What no coach would prescribe, though a rider may spell it out for themselves.

The limits are our own. A set that needs more than they allow needs a new FTP.
"""

from collections.abc import Iterator

from engine.athlete.vocabulary import Mode
from engine.cycling.difficulty import HARDEST_PRESCRIBED, difficulty, within_reach
from engine.cycling.efforts import efforts, mean_pct, work_of
from engine.cycling.findings import Finding, finding
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone

HIGHEST_UNDER_PCT = 95
LONG_SET_S, HIGHEST_LONG_SET_PCT = 30 * 60, 100
HIGHEST_SWEET_SPOT_PCT = 94
_LEAST_SWING_PCT = 3


def unders(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """An under lies between two harder steps, and must let the rider recover from them."""
    dips = (
        step.mid_pct
        for effort in (efforts(ride) if ride.mode is Mode.POWER else ())
        for before, step, after in zip(effort, effort[1:], effort[2:], strict=False)
        if step.mid_pct + _LEAST_SWING_PCT <= min(before.mid_pct, after.mid_pct)
    )
    if (pct := max(dips, default=0)) > HIGHEST_UNDER_PCT:
        message = "The unders are at {pct}%. Keep them at {limit}% or less."
        yield finding("unders_too_hard", message, pct=pct, limit=HIGHEST_UNDER_PCT)


def set_intensity(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if ride.mode is Mode.HR or not ride.zone.is_hard:
        return
    work = work_of(ride).in_zone
    pct = round(mean_pct(work), 1)
    if ride.zone is Zone.SWEET_SPOT and pct > HIGHEST_SWEET_SPOT_PCT:
        message = "The work averages {pct}%. Sweet spot averages {limit}% at most."
        yield finding("sweet_spot_too_hard", message, pct=pct, limit=HIGHEST_SWEET_SPOT_PCT)
    elif seconds_of(work) >= LONG_SET_S and pct > HIGHEST_LONG_SET_PCT:
        message = "The work averages {pct}%. A set of 30 min or more averages {limit}% at most."
        yield finding("long_set_too_hard", message, pct=pct, limit=HIGHEST_LONG_SET_PCT)


def reach(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if not within_reach(ride, request.rider):
        message = "Its difficulty is {score} of 10 for this curve and W′, and {limit} is the most."
        score = difficulty(ride, request.rider)
        yield finding("out_of_reach", message, score=score, limit=HARDEST_PRESCRIBED)


EXCESS_RULES = (unders, set_intensity, reach)
