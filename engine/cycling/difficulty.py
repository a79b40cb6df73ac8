"""How hard a ride is for one rider, from 1 to 10. At 10 they only just finish on a good day.

It rests on the ride's share of the rider's limit: at 0.9, they would give up if every target were
a ninth higher. The limit is the first of three to bind: W′, the sprint, and the long end of the
power curve.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from engine.athlete.vocabulary import Mode
from engine.cycling.capacity import FTP_HOLDS_S, Capacity
from engine.cycling.workout import Ride, Step

HARDEST_PRESCRIBED = 9.0
"""Leaves 3% in hand, for a poor day and tired legs."""

# All ours.
_MOST_SHARE = 0.97
_SCORE_BY_SHARE = {0.45: 1, 0.62: 2, 0.72: 3, 0.8: 4.5, 0.88: 6, 0.93: 7.5, 0.97: 9, 1: 10, 1.3: 20}
_WORDS = {2.5: "easy", 5: "moderate", 7: "hard", 9: "very hard", 10: "at your limit"}
_SHARES = [n / 200 for n in range(60, 261)]
_NOT_REGAINED = 0.03
"""The part of all W′ spent that does not come back within the ride."""
_FRESH_FOR_TSS, _CP_LOST_PER_FADE = 75, 0.25 / 100
"""With a fade of 0.12, CP falls 3% for each 100 TSS after the first 75."""
_SPRINT_S, _SPRINT_FADE = 10, 0.3
_SLICE_S = 600
# The power that usually goes with a heart rate. It serves this rating only, never a target.
_FTP_BY_LTHR_PCT = {60: 40, 72: 50, 83: 64, 92: 81, 95: 90, 99: 97, 104: 109, 108: 130, 110: 170}

_Stretches = Sequence[tuple[float, float]]
"""Seconds, and percent of FTP."""


def difficulty(ride: Ride, capacity: Capacity) -> float:
    """Over 10 the ride is beyond this rider. By heart rate it is rough, and 9 at most, since
    the power falls as the rider tires."""
    stretches = _stretches(ride)
    lowest = bisect_left(_SHARES, _curve_share(stretches, capacity), hi=len(_SHARES) - 1)
    index = bisect_left(
        _SHARES, True, lowest, len(_SHARES) - 1, key=lambda s: _lasts(stretches, capacity, s)
    )
    score = float(np.interp(_SHARES[index], list(_SCORE_BY_SHARE), list(_SCORE_BY_SHARE.values())))
    return round(score if ride.mode is Mode.POWER else min(score, HARDEST_PRESCRIBED), 1)


def within_reach(ride: Ride, capacity: Capacity) -> bool:
    """Whether the difficulty is at most `HARDEST_PRESCRIBED`, without working it out."""
    if ride.mode is Mode.HR:
        return True
    stretches = _stretches(ride)
    on_the_curve = _curve_share(stretches, capacity) <= _MOST_SHARE
    return on_the_curve and _lasts(stretches, capacity, _MOST_SHARE)


def difficulty_word(score: float) -> str:
    return next((word for most, word in _WORDS.items() if score <= most), "beyond you")


def _stretches(ride: Ride) -> _Stretches:
    return [
        stretch
        for block in ride.blocks
        for stretch in [s for step in block.steps for s in _sliced(step, ride.mode)] * block.times
    ]


def _sliced(step: Step, mode: Mode) -> _Stretches:
    """Long steps are cut up, so that the rider tires within them."""
    pct, slices = step.mid_pct, max(1, math.ceil(step.duration_s / _SLICE_S))
    if mode is Mode.HR:
        pct = float(np.interp(pct, list(_FTP_BY_LTHR_PCT), list(_FTP_BY_LTHR_PCT.values())))
    return [(step.duration_s / slices, pct)] * slices


def _lasts(stretches: _Stretches, capacity: Capacity, share: float) -> bool:
    """Whether W′ holds out with every target divided by `share`: Skiba (2015), with fatigue."""
    w_prime = 100 * capacity.joules_per_watt
    spent = lost = tss = 0.0
    for seconds, pct in stretches:
        worn = max(0, tss - _FRESH_FOR_TSS) * _CP_LOST_PER_FADE * capacity.fade
        above = (pct / share - capacity.cp_pct * (1 - worn)) * seconds
        tss += seconds * (pct / 100) ** 2 / 36
        if above <= 0:
            spent *= math.exp(above / w_prime)
            continue
        spent += above * (1 - _NOT_REGAINED)
        lost += above * _NOT_REGAINED
        if spent + lost > w_prime:
            return False
    return True


def _curve_share(stretches: _Stretches, capacity: Capacity) -> float:
    """The nearest that one step, or the ride up to any point, comes to the rider's best."""
    share = elapsed_s = squares = 0.0
    for seconds, pct in stretches:
        elapsed_s, squares = elapsed_s + seconds, squares + seconds * pct**2
        if elapsed_s >= FTP_HOLDS_S:
            best = max(100, capacity.cp_pct) * (FTP_HOLDS_S / elapsed_s) ** capacity.fade
            share = max(share, math.sqrt(squares / elapsed_s) / best)
        if seconds <= 3 * _SPRINT_S:
            best = capacity.sprint_pct * min(1, _SPRINT_S / seconds) ** _SPRINT_FADE
            share = max(share, pct / best)
    return share
