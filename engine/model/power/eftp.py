"""What the service's eFTP says of FTP. One hard effort sets it, and without any it sinks."""

import datetime as dt
import math
from collections.abc import Sequence
from itertools import pairwise

from engine.model.estimates import Source
from engine.model.power.clues import Clue
from engine.model.power.rides import SPIKE, PowerRide
from engine.training.calendar import Wellness
from engine.training.dates import DAY, WEEK

_LEAP, _COLLAPSE, _SAME = 1.12, 0.85, 1.03  # against the last figure believed. Ours
_FORGOTTEN = 12 * WEEK
_FAR_UNDER = 0.8  # of the FTP held: no hard effort can have set it

Series = list[tuple[dt.date, float]]


def believed_eftp(
    wellness: Sequence[Wellness], doubted: Sequence[PowerRide], ftp: int | None
) -> Series:
    """Each day's eFTP, less a collapse, and less a spike for as long as it takes to sink."""
    bad_days = {ride.date + after * DAY for ride in doubted for after in (0, 1)}
    believed: Series = []
    spiked = False
    for row in wellness:
        if not row.eftp or row.eftp <= 0:
            continue
        if believed and ftp and _is_back_to_earth(believed[-1][1], row.eftp, ftp):
            believed.clear()  # the series began on a spike, which has now been deleted
        if believed and row.date - believed[-1][0] <= _FORGOTTEN:
            last = believed[-1][1]
            leapt = row.eftp > max(_LEAP * last, SPIKE * (ftp or last)) or row.date in bad_days
            spiked = row.eftp > _SAME * last and (spiked or leapt)
            if spiked or row.eftp < _COLLAPSE * last:
                continue
        elif row.date in bad_days:
            continue
        believed.append((row.date, row.eftp))
        spiked = False
    return believed


def _is_back_to_earth(last: float, now: float, ftp: int) -> bool:
    return now < _COLLAPSE * last and _COLLAPSE * ftp < now < SPIKE * ftp < last


def eftp_clue(series: Series, held: float | None, *, prescribed: bool) -> Clue | None:
    """A floor; and a reading too while it holds up, unless our own workouts are what set it."""
    if not series:
        return None
    date, watts = series[-1]
    holds = watts * _SAME >= max(value for _, value in series)
    reads = holds and not prescribed and watts >= _FAR_UNDER * (held or 0)
    why = f"an eFTP of {watts:.0f} W on intervals.icu"
    return Clue(Source.EFTP, date, watts, 0.035, 0.07 if reads else math.inf, 0.005, why)


def last_rise(series: Series) -> dt.date | None:
    """The day of the effort behind the latest figure, if that is within the series."""
    rises = [day for (_, was), (day, now) in pairwise(series) if now > was + 1]
    return max(rises, default=None)
