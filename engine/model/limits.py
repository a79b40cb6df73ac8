"""What a typical rider can do for a given FTP, and how it feels. All figures are ours."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

# Seconds: the best power as a multiple of FTP, and how much riders differ in it. It runs through
# Coggan's 95% of 20 minutes, and lies under a critical-power curve from there on.
_CURVE = {
    5: (3.8, 0.22), 15: (3.1, 0.2), 30: (2.4, 0.17), 60: (1.8, 0.14), 120: (1.47, 0.11),
    180: (1.34, 0.09), 240: (1.27, 0.075), 300: (1.22, 0.065), 480: (1.14, 0.045),
    600: (1.115, 0.04), 720: (1.095, 0.035), 1200: (1 / 0.95, 0.02), 1800: (1.025, 0.02),
    2400: (1.01, 0.02), 3600: (0.98, 0.025), 7200: (0.9, 0.04), 14400: (0.8, 0.06),
}  # fmt: skip
CURVE_SECONDS = tuple(seconds for seconds in _CURVE if seconds <= 3600)

# RPE 1 to 10, as the share of their limit at which a rider gives it.
_SHARE_AT_RPE = (0.58, 0.65, 0.72, 0.78, 0.83, 0.875, 0.915, 0.95, 0.98, 1.0)
_REST_WORTH = 4


@lru_cache(maxsize=4096)
def typical_best(seconds: float) -> tuple[float, float]:
    """The multiple of FTP that can be held so long, and its deviation as a share of itself."""
    at, lengths = math.log(max(seconds, 1)), np.log(list(_CURVE))
    multiples, deviations = zip(*_CURVE.values(), strict=True)
    return float(np.interp(at, lengths, multiples)), float(np.interp(at, lengths, deviations))


def least_ftp(efforts: Sequence[tuple[float, float]], rest_s: float) -> float:
    """The FTP at which these efforts, as seconds and power, would leave nothing over.

    A set counts as one effort: its longest, and as much of the others as the rests do not undo.
    So 5×4 min with equal rests is worth 7 minutes, and 2×20 with 5 between is worth 30.
    """
    total_s = sum(seconds for seconds, _ in efforts)
    if not total_s:
        return 0
    longest_s = max(seconds for seconds, _ in efforts)
    worth_s = longest_s + (total_s - longest_s) * longest_s / (longest_s + _REST_WORTH * rest_s)
    power = sum(seconds * power for seconds, power in efforts) / total_s
    return power / typical_best(round(worth_s))[0]


def share_of_limit(rpe: float) -> float:
    return float(np.interp(rpe, range(1, 11), _SHARE_AT_RPE))


def usual_rpe(share: float) -> float:
    """How a ride at this share of the rider's limit is usually rated."""
    return float(np.interp(share, _SHARE_AT_RPE, range(1, 11)))
