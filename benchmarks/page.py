"""CPU time of the Training page's roster: python -m benchmarks.page [ATHLETES]

Every athlete rides and lifts, has twelve weeks of rides on the local fake of intervals.icu, and has
this week and the next delivered. One is planned for real, and the others are copies.
"""

import datetime as dt
import os
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic_core import from_json, to_json

from engine.app.environment import read_environment
from engine.app.wiring import open_context
from engine.jobs.athletes.roster import sync_roster
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.monitoring.standing import keep_standing
from engine.jobs.week.weekly import prepare_week
from engine.report.page import training_page
from tests.dags.support import enrol, write_athlete
from tests.fakes.intervals import FakeIntervals

NOW = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)
TARGET_S = 0.5
FIRST = "rider0000"


def fill(context, intervals, size):
    project = context.environment.project
    account = enrol(project, intervals, FIRST, "auto")
    for days_ago in range(1, 84, 2):
        account.add_activity(NOW.date() - dt.timedelta(days=days_ago), minutes=90, load=80)
    others = [f"rider{n:04}" for n in range(1, size)]
    for number, athlete_id in enumerate(others):
        write_athlete(project, athlete_id, f"i{1000 + number}", "auto")
    sync_roster(context)
    for day in (NOW.date(), NOW.date() + dt.timedelta(weeks=1)):
        apply_diff(context, FIRST, prepare_week(context, FIRST, day).diff.id)
    records = [d for d in context.store.export() if d.owner == FIRST and d.kind != "Athlete"]
    context.store.load(
        replace(
            record,
            owner=athlete_id,
            id=record.id.replace(FIRST, athlete_id),
            data=from_json(to_json(record.data).decode().replace(FIRST, athlete_id)),
        )
        for athlete_id in others
        for record in records
    )
    return [FIRST, *others]


def cpu_s(environment):
    started = time.process_time()
    with open_context(environment) as context:
        training_page(context, page=1)
    return time.process_time() - started


def main(size):
    with TemporaryDirectory() as folder, FakeIntervals() as intervals:
        intervals.today = NOW.date()
        places = {"MICROCYCLE_PROJECT": folder, "MICROCYCLE_HOME": os.fspath(Path(folder, "home"))}
        clock = {"MICROCYCLE_NOW": NOW.isoformat()}
        environment = read_environment(intervals.environment | places | clock)
        with open_context(environment) as context:
            athlete_ids = fill(context, intervals, size)
            print(f"{size} athletes, before any run of the day: {cpu_s(environment):.2f} s")
            for athlete_id in athlete_ids:
                keep_standing(context, athlete_id)
        seconds = statistics.median(cpu_s(environment) for _ in range(5))
    verdict = "pass" if seconds <= TARGET_S else "FAIL"
    print(f"after a run: {seconds:.2f} s, of {TARGET_S} allowed: {verdict}")
    return int(seconds > TARGET_S)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 300))
