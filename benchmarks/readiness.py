"""Scores the morning verdict on real mornings: `python -m benchmarks.readiness FOLDER`.

Shuffling a person's mornings leaves only noise, so every day eased then is a false alarm. A shift
is planted in their real order, on two mornings running: HRV down and resting heart rate up, each
by two of that person's standard deviations. Only mornings with a baseline are counted.
"""

import math
import random
import sys
from pathlib import Path
from statistics import fmean, stdev

from benchmarks.real import day, number, rows_by_athlete
from engine.model.readiness import readiness_on
from engine.training.calendar import Wellness

SHUFFLES = 20


def mornings(folder: Path) -> list[list[Wellness]]:
    return [
        [
            Wellness(
                id=row["day"],
                date=day(row["day"]),
                hrv_rmssd_ms=number(row["hrv"]),
                resting_hr=beats if (beats := number(row["resting_hr"])) and beats <= 100 else None,
            )
            for row in rows
        ]
        for rows in rows_by_athlete(folder / "mornings.csv").values()
    ]


def eased(rows: list[Wellness]) -> list[bool]:
    verdicts = [(row, readiness_on(rows, row.date)) for row in rows]
    return [
        each.eases for row, each in verdicts if each.strain is not None and each.date == row.date
    ]


def shuffled(rows: list[Wellness], seed: int) -> list[Wellness]:
    others = random.Random(seed).sample(rows, len(rows))
    return [other.but(date=row.date) for row, other in zip(rows, others, strict=True)]


def caught(rows: list[Wellness], *, hrv: float = 2, beats: float = 2) -> list[bool]:
    fall = math.exp(-hrv * stdev(math.log(row.hrv_rmssd_ms) for row in rows if row.hrv_rmssd_ms))
    rise = beats * stdev(row.resting_hr for row in rows if row.resting_hr)
    results = []
    for start in range(len(rows) - 1):
        planted = [
            row.but(
                hrv_rmssd_ms=row.hrv_rmssd_ms and row.hrv_rmssd_ms * fall,
                resting_hr=row.resting_hr and round(row.resting_hr + rise),
            )
            for row in rows[start : start + 2]
        ]
        verdicts = [readiness_on(rows[:start] + planted, row.date) for row in planted]
        if all(
            each.strain is not None and each.date == row.date
            for row, each in zip(planted, verdicts, strict=True)
        ):
            results.append(any(each.eases for each in verdicts))
    return results


def main() -> None:
    people = mornings(Path(sys.argv[1]))
    noise = [shuffled(rows, seed) for rows in people for seed in range(SHUFFLES)]
    for label, results in {
        "real mornings eased": [eased(rows) for rows in people],
        "shuffled mornings eased (reach: at most 3%)": [eased(rows) for rows in noise],
        "shifts caught by the second morning (reach: 80%)": [caught(rows) for rows in people],
        "shifts in HRV alone": [caught(rows, beats=0) for rows in people],
    }.items():
        every = [result for each in results for result in each]
        print(f"{label}: {fmean(every):.1%} of {len(every)}")


if __name__ == "__main__":
    main()
