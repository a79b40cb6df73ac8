"""The least FTP that each ride proves, and which rides a bad meter recorded. Figures ours."""

import datetime as dt
from collections.abc import Collection, Sequence
from functools import lru_cache
from statistics import median
from typing import NamedTuple

from engine.model.limits import typical_best
from engine.training.workout import Measured, Workout

_TELLING_S = (180, 240, 300, 480, 600, 720, 1200, 1800, 2400, 3600)
_SHARED_DEVIATION = 0.02  # what is left of the differences between riders at 20 minutes
_NORMALISED_FROM_S, _NORMALISED_FLATTERS = 2400, 1.05
_MOST_FTP, _MOST_WATTS = 520, 2500
SPIKE = 1.2
"""Times the FTP held, and times what other weeks have shown."""
_TESTED_SPIKE = 1.6
_PER_BEAT = (0.6, 1.4)  # watts a heartbeat above rest, against the rider's usual
_IDLE_HR, _WORKING_HR, _ENOUGH_HEARTS = 55, 110, 5


class PowerRide(NamedTuple):
    date: dt.date
    workout: Workout
    measured: Measured
    floor: float
    """The FTP that a rider needs to have done this, even one who is good at short efforts."""
    seconds: int
    watts: int
    """With `seconds`, the effort that proves it."""


def power_rides(
    workouts: Sequence[Workout], ftp: int | None, tests: Collection[str] = ()
) -> tuple[list[PowerRide], list[PowerRide]]:
    """The rides to trust, and those whose watts are not to be believed. `tests` holds plan ids."""
    rides = [_power_ride(w, w.measured) for w in workouts if w.sport == "ride" and w.measured]
    rides = [ride for ride in rides if has_watts(ride.measured)]
    every = [each for ride in rides if (each := _watts_per_beat(ride))]
    usual = median(every) if len(every) >= _ENOUGH_HEARTS else None
    weeks: dict[int, float] = {}
    for ride in rides:
        weeks[_week(ride)] = max(weeks.get(_week(ride), 0), ride.floor)
    strongest = sorted(weeks.items(), key=lambda week: -week[1])[:5]
    trusted: list[PowerRide] = []
    doubted: list[PowerRide] = []
    for ride in rides:
        per_beat = _watts_per_beat(ride)
        heart = per_beat / usual if per_beat and usual else None
        # A test may find a setting far too low, if the heart rose with the watts.
        borne_out = ride.workout.plan_id in tests and heart is not None and heart < SPIKE
        spike = _is_spike(ride, strongest, ftp, _TESTED_SPIKE if borne_out else SPIKE)
        bad = spike or not _PER_BEAT[0] < (heart or 1) < _PER_BEAT[1]
        (doubted if bad else trusted).append(ride)
    return trusted, doubted


def has_watts(measured: Measured) -> bool:
    return bool(measured.best_watts or measured.average_watts or measured.normalised_watts) or any(
        lap.watts for lap in measured.laps or ()
    )


@lru_cache
def _needed_multiple(seconds: int) -> float:
    multiple, deviation = typical_best(seconds)
    return multiple * (1 + deviation - _SHARED_DEVIATION)


def _power_ride(workout: Workout, measured: Measured) -> PowerRide:
    proofs = [
        (watts / _needed_multiple(seconds), seconds, watts)
        for seconds in _TELLING_S
        if (watts := measured.best_watts.get(seconds))
    ]
    whole_s = (workout.duration_s or 0) // 300 * 300
    if (watts := measured.normalised_watts) and whole_s >= _NORMALISED_FROM_S:
        proofs.append((watts / _NORMALISED_FLATTERS / _needed_multiple(whole_s), whole_s, watts))
    return PowerRide(workout.date, workout, measured, *max(proofs, default=(0, 0, 0)))


def _week(ride: PowerRide) -> int:
    return (ride.date.toordinal() - 1) // 7


def _is_spike(
    ride: PowerRide, strongest: list[tuple[int, float]], ftp: int | None, leap: float
) -> bool:
    """A leap is believed once two other weeks come near it, as a meter can be wrong for days."""
    if ride.floor > _MOST_FTP or max(ride.measured.best_watts.values(), default=0) > _MOST_WATTS:
        return True
    held = max(ftp or 0, ride.measured.ftp or 0)
    if ride.floor <= leap * held:
        return False
    others = [floor for week, floor in strongest if abs(week - _week(ride)) > 1]
    shown = others[1] if len(others) > 1 else 0
    # With no FTP to go by, easy weeks say little of what a first hard ride can be.
    ceiling = leap * max(held, shown) if held else SPIKE**3 * shown
    return bool(ceiling) and ride.floor > ceiling


def _watts_per_beat(ride: PowerRide) -> float | None:
    """Normalised where it is known, as the heart stays up while the rider coasts."""
    watts = ride.measured.normalised_watts or ride.measured.average_watts
    beats = ride.measured.average_hr
    return watts / (beats - _IDLE_HR) if watts and beats and beats >= _WORKING_HR else None
