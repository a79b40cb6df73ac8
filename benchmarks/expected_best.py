"""Fits and scores `expected_best`: `python -m benchmarks.expected_best FOLDER`.

The folder holds best-4min.csv and weekly-load.csv. Each rider is scored by a blend fitted on the
others, every six weeks from week 26, where both adjoining six weeks hold three efforts or more.
Riders weigh equally. The blend printed last is fitted on everyone, and is the one to ship.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.real import day, rows_by_athlete
from engine.model.power.expected import Blend, Signs, read_signs
from engine.training.dates import WEEK


class Origin(NamedTuple):
    rider: str
    signs: Signs
    last_best: float | None
    outcome: float
    scored: bool


def origins(folder: Path) -> list[Origin]:
    """Every Monday from week 6 is fitted on, so that thin histories are provided for."""
    weekly, found = rows_by_athlete(folder / "weekly-load.csv"), []
    for rider, rows in rows_by_athlete(folder / "best-4min.csv").items():
        bests = [(day(7 * int(r["week"]) + int(r["weekday"])), float(r["watts"])) for r in rows]
        loads = [(day(7 * int(r["week"])), float(r["trimp"])) for r in weekly[rider]]
        for week in range(6, int(rows[-1]["week"]) - 4):
            today = day(7 * week)
            before = [watts for date, watts in bests if today - 6 * WEEK <= date < today]
            after = [watts for date, watts in bests if today <= date < today + 6 * WEEK]
            signs = read_signs([best for best in bests if best[0] < today], loads, today)
            if signs and len(after) >= 3:
                scored = week >= 26 and (week - 26) % 6 == 0 and len(before) >= 3
                found.append(Origin(rider, signs, max(before, default=None), max(after), scored))
    return found


def fit(known: list[Origin]) -> Blend:
    """Least absolute error for the centre, then least squares for the size of what is left."""
    counts = Counter(origin.rider for origin in known)
    weights = np.array([counts[origin.rider] ** -0.5 for origin in known])
    signs = np.array([origin.signs.of_centre for origin in known])
    rises = np.array([np.log(origin.outcome) - origin.signs.level for origin in known])
    misses = np.ones(len(known))
    for _ in range(20):
        centre = _least_squares(signs, rises, weights / np.maximum(abs(misses), 0.015))
        misses = rises - signs @ centre
    signs = np.array([origin.signs.of_width for origin in known])
    width = _least_squares(signs, abs(misses), weights)
    # A little over 80%, as a rider who was not fitted on strays further.
    ends = np.quantile(
        misses / (signs @ width), (0.095, 0.905), weights=weights, method="inverted_cdf"
    )
    return Blend(*(tuple(part.round(4).tolist()) for part in (centre, width, ends)))


def _least_squares(signs, outcomes, weights):
    root = np.sqrt(weights)
    return np.linalg.lstsq(signs * root[:, None], outcomes * root)[0]


def score(every: list[Origin]) -> tuple[float, float, float]:
    """The blend's error, the last six-week best's, and the share of outcomes in the range."""
    riders = []
    for rider in sorted({origin.rider for origin in every if origin.scored}):
        blend = fit([origin for origin in every if origin.rider != rider])
        results = []
        for origin in (each for each in every if each.rider == rider and each.scored):
            watts, low, high = blend.forecast(origin.signs)
            errors = (abs(guess / origin.outcome - 1) for guess in (watts, origin.last_best))
            results.append((*errors, low <= origin.outcome <= high))
        riders.append([fmean(column) for column in zip(*results, strict=True)])
    return tuple(fmean(column) for column in zip(*riders, strict=True))


def main() -> None:
    every = origins(Path(sys.argv[1]))
    error, baseline, inside = score(every)
    scored = [origin.rider for origin in every if origin.scored]
    print(f"{len(scored)} forecasts for {len(set(scored))} riders")
    print(f"error {error:.2%}, against {baseline:.2%} for the last six-week best")
    print(f"{1 - error / baseline:.0%} less (reach: 10%); {inside:.1%} in range (reach: 75-85%)")
    print(fit(every))


if __name__ == "__main__":
    main()
