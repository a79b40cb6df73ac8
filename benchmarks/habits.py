"""Looks for invented weekly rides in real histories: `python -m benchmarks.habits FOLDER`.

Each rider is cut off every four weeks. With the days of each week shuffled, any weekly ride found
is invented. The baseline calls a weekday regular when it was ridden in 8 of the last 12 weeks.
A three-hour Saturday ride is then planted on 10 of those 12, give or take a tenth in length.
"""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.real import day, rows_by_athlete
from engine.athlete.vocabulary import Weekday
from engine.model.regulars import regular_sessions
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.workout import Workout

SHUFFLES = 10


def histories(folder: Path) -> dict[str, list[Workout]]:
    return {
        rider: [
            Workout(id=str(n), date=day(row["day"]), sport="ride", duration_s=60 * int(minutes))
            for n, row in enumerate(rows)
            if (minutes := row["minutes"])
        ]
        for rider, rows in rows_by_athlete(folder / "rides.csv").items()
    }


def cut_offs(rides: list[Workout]) -> Iterator[tuple]:
    """A Monday and its last twelve weeks, if eight of them hold a ride."""
    today = monday_of(rides[0].date) + 12 * WEEK
    while today <= rides[-1].date + WEEK:
        recent = [ride for ride in rides if today - 12 * WEEK <= ride.date < today]
        if len({monday_of(ride.date) for ride in recent}) >= 8:
            yield today, recent
        today += 4 * WEEK


def shuffled(rides: list[Workout], rng: random.Random) -> list[Workout]:
    orders = {week: rng.sample(range(7), 7) for week in sorted({monday_of(r.date) for r in rides})}
    return [
        ride.but(date=(week := monday_of(ride.date)) + orders[week][ride.date.weekday()] * DAY)
        for ride in rides
    ]


def planted(rides: list[Workout], today, name: str, rng: random.Random) -> list[Workout]:
    days = rng.sample([today - 2 * DAY - ago * WEEK for ago in range(12)], 10)
    club = [
        Workout(id=str(d), date=d, sport="ride", name=name, duration_s=rng.randint(9720, 11880))
        for d in days
    ]
    return [ride for ride in rides if ride.date not in days] + club


def naive(rides: list[Workout]) -> bool:
    return max(Counter(date.weekday() for date in {ride.date for ride in rides}).values()) >= 8


def main() -> None:
    rng, found = random.Random(1), Counter()
    cases = [case for rides in histories(Path(sys.argv[1])).values() for case in cut_offs(rides)]
    for today, rides in cases:
        found["real"] += bool(regular_sessions(rides, today))
        found["real, baseline"] += naive(rides)
        for _ in range(SHUFFLES):
            null = shuffled(rides, rng)
            found["shuffled"] += bool(regular_sessions(null, today))
            found["shuffled, baseline"] += naive(null)
        for label, name in (("planted, named", "Club ride"), ("planted, unnamed", "Morning Ride")):
            regulars = regular_sessions(planted(rides, today, name, rng), today)
            found[label] += any(Weekday.SAT in each.session.days for each in regulars)
    for label, count in found.items():
        total = len(cases) * (SHUFFLES if "shuffled" in label else 1)
        print(f"{label}: a weekly ride in {count} of {total} ({count / total:.1%})")


if __name__ == "__main__":
    main()
