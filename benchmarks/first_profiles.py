"""Starts each real rider from their account: `python -m benchmarks.first_profiles FOLDER`.

A rider's rides go on the fake service as they stood at five Mondays, evenly spread over their
history. `init --from-account` writes the profile and `plan` plans the coming week from it. A weekly
ride is invented if its day was ridden in under 8 of the last 12 weeks with a ride, or if any is
found once the days of each week are shuffled. The profile is also scored on the next eight weeks,
by how many of the days it opens or closes were so ridden, beside the default profile.
"""

import contextlib
import datetime as dt
import io
import json
import os
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from benchmarks.habits import shuffled
from benchmarks.real import day, number, rows_by_athlete
from engine.athlete.profile import Profile
from engine.athlete.vocabulary import Weekday
from engine.cli.app import main as microcycle
from engine.jobs.athletes.files import load_profile
from engine.training.dates import DAY, WEEK, days_between, monday_of
from engine.training.workout import Workout
from tests.fakes.intervals import FakeIntervals

CUTS = 5


def rides_of(rows: list[dict[str, str]]) -> list[Workout]:
    return [
        Workout(
            id=str(n),
            date=day(row["day"]),
            sport="ride",
            duration_s=60 * int(row["minutes"]),
            tss=number(row["tss"]),
        )
        for n, row in enumerate(rows)
        if row["minutes"]
    ]


def start(rides: list[Workout], today: dt.date, *, plan: bool) -> tuple[Profile, int]:
    """The profile that is written, and the number of sessions that are planned from it."""
    with FakeIntervals() as service, TemporaryDirectory() as folder:
        for n, ride in enumerate(r for r in rides if today - 26 * WEEK <= r.date < today):
            at = f"{ride.date}T{7 + 5 * (n % 3):02}:00:00"  # the data has no time of day
            service.me.add_activity(at, minutes=(ride.duration_s or 0) // 60, load=ride.tss)
        places = {"MICROCYCLE_PROJECT": folder, "MICROCYCLE_HOME": f"{folder}/home"}
        variables = service.environment | places | {"MICROCYCLE_NOW": f"{today}T06:00"}
        with mock.patch.dict(os.environ, variables, clear=True):
            run("init", "--from-account")
            sessions = json.loads(run("plan", "--json"))["sessions"] if plan else []
        return load_profile(Path(folder, "athlete.yaml")), len(sessions)


def run(*arguments: str) -> str:
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = microcycle(arguments)
    if code:
        sys.exit(f"{' '.join(arguments)} failed: {err.getvalue()}")
    return out.getvalue()


def invented(profile: Profile, rides: list[Workout], today: dt.date) -> bool:
    dates = {ride.date for ride in rides if ride.date < today}
    weeks = sorted(set(map(monday_of, dates)))[-12:]
    ridden = Counter(Weekday.of(date) for date in dates if monday_of(date) in weeks)
    return any(ridden[weekday] < 8 for session in profile.weekly for weekday in session.days)


def main() -> None:
    rng, found = random.Random(1), Counter[str]()
    for rows in rows_by_athlete(Path(sys.argv[1], "rides.csv")).values():
        rides = rides_of(rows)
        dates = {ride.date for ride in rides}
        for cut in range(1, CUTS + 1):
            today = monday_of(rides[cut * len(rides) // CUTS - 1].date) + WEEK
            profile, sessions = start(rides, today, plan=True)
            found["profiles"] += 1
            found["that plan a week with sessions"] += sessions > 0
            found["with a weekly ride"] += bool(profile.weekly)
            found["with an invented one"] += invented(profile, rides, today)
            null, _ = start(shuffled(rides, rng), today, plan=False)
            found["with one, days shuffled"] += bool(null.weekly)
            for date in days_between(today, today + 8 * WEEK - DAY) if cut < CUTS else ():
                found["later days"] += 1
                for label, one in (("foretold", profile), ("foretold by the default", Profile())):
                    found[label] += bool(one.availability.minutes_on(date)) == (date in dates)
    for label, count in found.items():
        print(f"{label}: {count}")
    if found["that plan a week with sessions"] < found["profiles"] or (
        found["with an invented one"] + found["with one, days shuffled"]
    ):
        sys.exit(1)


if __name__ == "__main__":
    main()
