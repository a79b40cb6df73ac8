"""What a watch and a sleepy thumb report on waking.

The spreads, the correlations and the share of missing days lie within those of eight people's
published intervals.icu wellness exports.
"""

import math
from random import Random
from typing import NamedTuple

_DEVIATIONS_WHEN_OVERREACHED, _DEVIATIONS_WHEN_ILL = 1.2, 2.5


class Morning(NamedTuple):
    hrv: float
    resting_hr: int
    sleep_secs: int
    fatigue: int | None
    """From 1, the best, to 4. Most people never rate it."""


class Sleeper:
    def __init__(self, rng: Random, resting_hr: float) -> None:
        self._rng, self._resting_hr, self._hrv_ms = rng, resting_hr, rng.uniform(35, 95)
        self._hrv_spread, self._pulse_spread = rng.uniform(0.1, 0.23), rng.uniform(1.9, 4)
        self._together, self._carried_over = rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.45)
        self._forgets, self._rates = rng.choice((0, 0, 0.02, 0.2)), rng.random() < 0.3
        self._hrv_noise = self._pulse_noise = 0.0

    def wake(self, tiredness: float, *, is_ill: bool) -> Morning | None:
        rng = self._rng
        fresh = rng.gauss()
        self._hrv_noise = _mixed(self._hrv_noise, fresh, self._carried_over)
        alongside = _mixed(-fresh, rng.gauss(), self._together)
        self._pulse_noise = _mixed(self._pulse_noise, alongside, self._carried_over)
        if rng.random() < self._forgets:
            return None
        shift = (
            _DEVIATIONS_WHEN_OVERREACHED * max(0, tiredness) ** 2 + _DEVIATIONS_WHEN_ILL * is_ill
        )
        rating = min(4, max(1, round(rng.gauss(1.7 + 0.7 * shift, 0.5))))
        return Morning(
            hrv=round(self._hrv_ms * math.exp(self._hrv_spread * (self._hrv_noise - shift))),
            resting_hr=round(self._resting_hr + self._pulse_spread * (self._pulse_noise + shift)),
            sleep_secs=round(3600 * rng.gauss(7.3, 0.7)),
            fatigue=rating if self._rates else None,
        )


def _mixed(old: float, new: float, correlation: float) -> float:
    """Unit noise that has this correlation with `old`."""
    return correlation * old + math.sqrt(1 - correlation**2) * new
