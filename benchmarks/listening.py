"""Times an idle poll of a roster: python -m benchmarks.listening [SIZE]

Every athlete has a week on the local fake of intervals.icu, an activity with a description and a
note that is not for us. The client keeps to its real rate limit, and each athlete gets a fresh
context and a record for the Training page, as under Airflow.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.app.wiring import open_context
from engine.intervals.pacing import DEFAULT_RATE_PER_S
from engine.jobs.athletes.roster import sync_roster
from engine.jobs.messages.listening import REQUESTS_A_POLL, listen
from engine.jobs.monitoring.outcomes import Outcome
from engine.jobs.monitoring.runs import LISTEN, record_idle_run, record_run
from tests.conftest import USERS_OWN
from tests.dags.support import enrol
from tests.fakes.intervals import FakeIntervals
from tests.jobs.calendar.rig import MON, SAT, THU, TUE, WED

SERVICE_RATE_PER_S, MOST_TIMES = 10, 1.5


def poll(athlete_ids):
    for athlete_id in athlete_ids:
        with open_context() as context:
            assert listen(context, athlete_id, scheduled=True).heard == ()
        with open_context() as context:
            outcome = Outcome(athlete_id=athlete_id)
            if not record_idle_run(context, LISTEN, "shift", outcome):
                record_run(context, LISTEN, "shift", outcome)


def measure(size):
    with TemporaryDirectory() as folder, FakeIntervals() as intervals:
        for number in range(size):
            account = enrol(Path(folder), intervals, f"rider{number:04}", "auto")
            account.add_activity(MON, description="Windy, but good fun")
            account.add_event(TUE, "NOTE", name="Physio at 4, 30 min")
            for day in (TUE, WED, THU, SAT):
                account.add_event(day, description="- 15m 60%\n\n3x\n- 10m 90%\n- 5m 55%")
        places = {"MICROCYCLE_PROJECT": folder, "MICROCYCLE_HOME": f"{folder}/home"}
        os.environ.update(intervals.environment | places, MICROCYCLE_NOW=f"{TUE}T09:00:00Z")
        with open_context() as context:
            athlete_ids = sync_roster(context).athlete_ids
        poll(athlete_ids)  # the first also asks whose account each is
        del os.environ["INTERVALS_RATE_PER_S"]
        intervals.requests.clear()
        started = time.monotonic()
        poll(athlete_ids)
        return time.monotonic() - started, len(intervals.requests)


def main(size):
    for name in [name for name in os.environ if name.startswith(USERS_OWN)]:
        del os.environ[name]
    seconds, requests = measure(size)
    forced_s = requests / SERVICE_RATE_PER_S
    print(
        f"{size} athletes, {requests / size:.1f} requests each: {seconds:.1f} s, which is "
        f"{seconds / forced_s:.2f} times what the service's limit forces, and "
        f"{seconds * DEFAULT_RATE_PER_S / requests:.2f} times what our own pace does"
    )
    return seconds <= MOST_TIMES * forced_s and requests <= REQUESTS_A_POLL * size


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 100) else 1)
