"""CTL, ATL and form, with the arithmetic that intervals.icu uses."""

import datetime as dt
import math
from dataclasses import dataclass

from engine.training.dates import DAY

CTL_GAIN = 1 - math.exp(-1 / 42)
ATL_GAIN = 1 - math.exp(-1 / 7)


@dataclass(frozen=True, slots=True)
class Fitness:
    """The state at the end of a day."""

    date: dt.date
    ctl: float
    atl: float

    @property
    def form(self) -> float:
        return self.ctl - self.atl

    def after(self, tss: float, gym_load: float = 0) -> "Fitness":
        """The end of the next day. Lifting tires the athlete, but adds no cycling fitness."""
        return Fitness(
            self.date + DAY,
            self.ctl + (tss - self.ctl) * CTL_GAIN,
            self.atl + (tss + gym_load - self.atl) * ATL_GAIN,
        )


def weekly_tss(ctl: float, ramp: float) -> float:
    """The load that, spread evenly over a week, raises `ctl` by `ramp`."""
    return 7 * (ctl + ramp / (1 - (1 - CTL_GAIN) ** 7))


def load_between(ctl_before: float, ctl_after: float) -> float:
    """The day's load that moved CTL so. It reveals rides that the service will not show."""
    return ctl_before + (ctl_after - ctl_before) / CTL_GAIN


def ctl_left(tss: float, days_later: int) -> float:
    """What one day's load still adds to CTL at the end of a later day."""
    return tss * CTL_GAIN * (1 - CTL_GAIN) ** days_later


def form_left(tss: float, gym_load: float, days_later: int) -> float:
    """And what it still does to form. Both are linear, so sessions can be added one by one."""
    return ctl_left(tss, days_later) - (tss + gym_load) * ATL_GAIN * (1 - ATL_GAIN) ** days_later
