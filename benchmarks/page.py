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
from engine.jobs.monitoring.outcomes import Outcome
from engine.jobs.monitoring.runs import WEEKLY, record_run
from engine.jobs.monitoring.standing import catch_up
from engine.jobs.week.weekly import prepare_week
from engine.report.desk import Desk
from engine.report.page import training_page
from tests.dags.support import enrol, write_athlete
from tests.fakes.intervals import FakeIntervals

NOW = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)
TARGET_S = 0.5
COACH = Desk(token="", may_run=frozenset([WEEKLY]))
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


def cpu_s(environment, days_later=0):
    """The median of five, and whether the page leaves anyone to be checked."""
    seconds = []
    for _ in range(5):
        started = time.process_time()
        with open_context(environment) as context:
            later = replace(context, now=NOW + dt.timedelta(days=days_later))
            html = training_page(later, page=1, desk=COACH)
        seconds.append(time.process_time() - started)
    return statistics.median(seconds), "being checked" in html


def main(size):
    with TemporaryDirectory() as folder, FakeIntervals() as intervals:
        intervals.today = NOW.date()
        places = {"MICROCYCLE_PROJECT": folder, "MICROCYCLE_HOME": os.fspath(Path(folder, "home"))}
        clock = {"MICROCYCLE_NOW": NOW.isoformat()}
        environment = read_environment(intervals.environment | places | clock)
        with open_context(environment) as context:
            athlete_ids = fill(context, intervals, size)
            cases = {"before any run": cpu_s(environment)}
            started = time.process_time()
            catch_up(context)
            print(f"Checking {size} athletes takes {time.process_time() - started:.1f} s, once")
            cases["after a run"] = cpu_s(environment)
            cases["the next day, before its first run"] = cpu_s(environment, 1)
            cases["after a week without a run"] = cpu_s(environment, 7)
            with context.leases(athlete_ids[:3]):
                cases["while jobs hold three athletes"] = cpu_s(environment)
            cases["after three weeks without a run"] = cpu_s(environment, 21)
            for athlete_id in athlete_ids:
                refused = Outcome(athlete_id=athlete_id).failed("The key was refused.")
                record_run(context, WEEKLY, "one", refused)
            cases["as everyone fails"] = cpu_s(environment)
            catch_up(context)
            cases["once everyone has failed"] = cpu_s(environment)
    for case, (seconds, is_partial) in cases.items():
        print(f"{case}: {seconds:.2f} s{', showing who is being checked' * is_partial}")
    slowest = max(seconds for seconds, _ in cases.values())
    print(f"At most {slowest:.2f} s, of {TARGET_S}: {'pass' if slowest <= TARGET_S else 'FAIL'}")
    return int(slowest > TARGET_S)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 300))
