"""Weighs what tests, rides and ratings say of FTP into one figure with a range."""

import datetime as dt
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.model.estimates import Source

_LOG_WATTS = np.arange(math.log(25), math.log(750), 0.002)


class Clue(NamedTuple):
    """FTP was about `watts`. Deviations are shares of it, and `above` is infinite for a floor."""

    source: Source
    date: dt.date
    watts: float
    below: float
    above: float
    doubt: float
    """The chance that it is simply wrong, which lets the others outvote it."""
    why: str

    @property
    def is_floor(self) -> bool:
        return self.above == math.inf

    def aged(self, day: dt.date, weekly_drift: float, growth: float) -> "Clue":
        """The same clue some weeks on: vaguer, and moved by how fitness has changed."""
        drift = weekly_drift * math.sqrt((day - self.date).days / 7)
        return self._replace(
            watts=self.watts * growth,
            below=math.hypot(self.below, drift),
            above=math.hypot(self.above, drift),
        )


def weigh(prior: float, deviation: float, clues: Sequence[Clue]) -> tuple[float, float, float]:
    """The likeliest FTP, and the 10th and 90th percentiles around it.

    The likeliest and not the median, so that a floor under the prior leaves the figure alone.
    The prior has heavy tails (Student's t, 4 degrees), as some settings are wildly wrong.
    """
    belief = (1 + ((_LOG_WATTS - math.log(prior)) / deviation) ** 2 / 4) ** -2.5
    for clue in clues:
        gap = _LOG_WATTS - math.log(clue.watts)
        belief *= clue.doubt + np.exp(-0.5 * (gap / np.where(gap < 0, clue.below, clue.above)) ** 2)
    likeliest = int(belief.argmax())
    total = belief.cumsum()
    low, high = total.searchsorted((0.1 * total[-1], 0.9 * total[-1]))
    watts = np.exp(_LOG_WATTS[[likeliest, min(low, likeliest), max(high, likeliest)]])
    return float(watts[0]), float(watts[1]), float(watts[2])
