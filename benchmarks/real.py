"""Reads the real training histories, in which days count from a Monday."""

import csv
import datetime as dt
from collections import defaultdict
from pathlib import Path

MONDAY = dt.date(2001, 1, 1)


def day(number: int | str) -> dt.date:
    return MONDAY + dt.timedelta(days=int(number))


def rows_by_athlete(path: Path) -> dict[str, list[dict[str, str]]]:
    rows = defaultdict(list)
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            rows[row["athlete"]].append(row)
    return rows


def number(cell: str) -> float | None:
    return float(cell) if cell else None
