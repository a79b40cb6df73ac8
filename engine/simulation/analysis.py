"""What the simulated service works out from an uploaded ride."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.intervals import wire
from engine.simulation.rider.legs import Pedalling
from engine.simulation.rider.outings import Outing
from engine.simulation.steps import RiddenStep, power_zone_seconds

_EFTP_FROM_S = (180, 300, 600, 1200, 1800)
_TYPICAL_RESERVE_S = 70


def best_watts(parts: Sequence[Pedalling], lengths_s: Sequence[int]) -> list[int | None]:
    work = np.concatenate(([0], _each_second(parts).cumsum()))
    return [round((work[n:] - work[:-n]).max() / n) if n < len(work) else None for n in lengths_s]


def normalised_watts(parts: Sequence[Pedalling]) -> float:
    smoothed = np.convolve(_each_second(parts), np.full(30, 1 / 30), "same")
    return float(np.mean(np.square(np.square(smoothed))) ** 0.25)


def power_load(parts: Sequence[Pedalling], ftp: float) -> float:
    return sum(part.seconds for part in parts) / 36 * (normalised_watts(parts) / ftp) ** 2


def eftp_shown_by(parts: Sequence[Pedalling]) -> float:
    """One best effort of 3 to 30 minutes, put on a typical rider's curve."""
    bests = zip(_EFTP_FROM_S, best_watts(parts, _EFTP_FROM_S), strict=True)
    return max((watts or 0) / (1 + _TYPICAL_RESERVE_S / length_s) for length_s, watts in bests)


def mean_heart_rate(outing: Outing) -> int:
    return round(np.average(outing.heart_rates, weights=[part.seconds for part in outing.parts]))


def power_fields(outing: Outing, ftp: int) -> dict[str, Any]:
    watts = _each_second(outing.parts)
    pulse = np.repeat(outing.heart_rates, [part.seconds for part in outing.parts])
    half = len(watts) // 2
    early, late = watts[:half].sum() / pulse[:half].sum(), watts[half:].sum() / pulse[half:].sum()
    steps = [RiddenStep(part.seconds, 100 * part.watts / ftp, False) for part in outing.parts]
    return {
        "device_watts": True,
        "icu_ftp": ftp,
        "icu_average_watts": round(watts.mean()),
        "icu_weighted_avg_watts": round(normalised_watts(outing.parts)),
        "decoupling": round(100 * float(1 - late / early), 1),
        "icu_zone_times": [
            wire.ZoneTime(id=zone, secs=secs) for zone, secs in power_zone_seconds(steps).items()
        ],
    }


def laps(outing: Outing, *, with_power: bool) -> wire.ActivityIntervals:
    found = (
        wire.ActivityInterval(
            moving_time=part.seconds,
            elapsed_time=part.seconds,
            average_watts=round(part.watts) if with_power else None,
            average_heartrate=round(beats),
        )
        for part, beats in zip(outing.parts, outing.heart_rates, strict=True)
    )
    return wire.ActivityIntervals(analyzed="yes", icu_intervals=tuple(found))


def _each_second(parts: Sequence[Pedalling]) -> np.ndarray:
    return np.repeat([part.watts for part in parts], [part.seconds for part in parts])
