"""Times weekly_plan under the real scheduler: python -m benchmarks.roster [SIZE ...]

Every athlete is new, rides and lifts, has `delivery: auto`, and is coached with one key on the
local fake of intervals.icu. The client keeps to its real rate limit.
"""

import datetime as dt
import math
import os
import sys
import time
from bisect import bisect_left
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.conftest import USERS_OWN
from tests.dags.support import Up, enrol, quiet_schedules, write_settings
from tests.fakes.intervals import FakeIntervals

NOW = dt.datetime(2027, 1, 3, 17, tzinfo=dt.UTC)
SMALL, SMALL_TARGET_S = 30, 120
LARGE, LARGE_TARGET_TIMES = 300, 10


def measure(size):
    with TemporaryDirectory() as folder, FakeIntervals() as intervals:
        project, intervals.today = Path(folder), NOW.date()
        accounts = [enrol(project, intervals, f"rider{n:04}", "auto") for n in range(size)]
        for account in accounts:
            for days_ago in range(1, 84, 2):
                account.add_activity(NOW.date() - dt.timedelta(days=days_ago), minutes=90, load=80)
        write_settings(project, quiet_schedules())
        variables = {
            "INTERVALS_BASE_URL": intervals.url,
            "INTERVALS_API_KEY": intervals.key,
            "MICROCYCLE_NOW": NOW.isoformat(),
        }
        with Up(project, variables) as up:
            started = time.monotonic()
            state = up.finish(up.trigger("weekly_plan"), seconds=3600)
            seconds = time.monotonic() - started
    delivered = sum(bool(account.ours) for account in accounts)
    times = sorted(request.at for request in intervals.requests)
    peak = max(bisect_left(times, at + 1) - index for index, at in enumerate(times))
    print(
        f"{size} athletes: {seconds:.0f} s, {state}, {delivered} delivered, "
        f"{len(times) / size:.1f} requests each, at most {peak} in a second"
    )
    return seconds if (state, delivered) == ("success", size) else math.inf


def main(sizes):
    # The user's own store, keys and alerts must stay out of it.
    for name in [name for name in os.environ if name.startswith(USERS_OWN)]:
        del os.environ[name]
    seconds = {size: measure(size) for size in sizes}
    verdicts = [all(map(math.isfinite, seconds.values()))]
    if SMALL in seconds:
        verdicts.append(seconds[SMALL] < SMALL_TARGET_S)
        print(f"{SMALL} in under {SMALL_TARGET_S} s: {'pass' if verdicts[-1] else 'FAIL'}")
    if SMALL in seconds and LARGE in seconds:
        ratio = seconds[LARGE] / seconds[SMALL]
        verdicts.append(ratio <= LARGE_TARGET_TIMES)
        verdict = "pass" if verdicts[-1] else "FAIL"
        print(f"{LARGE} take {ratio:.1f} times as long, of {LARGE_TARGET_TIMES} allowed: {verdict}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main([int(size) for size in sys.argv[1:]] or [SMALL, LARGE]))
