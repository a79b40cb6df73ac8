"""Runs the fault schedules at length: `python -m benchmarks.faults [COUNT] [--jobs N] [--seed N]`.

They run in batches, each with a seed of its own, so the result does not depend on `--jobs`.
"""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.jobs.calendar.schedules import PlannedSchedule, Schedule, tally
from tests.jobs.calendar.shared_schedules import SharedSchedule
from tests.jobs.hevy.schedules import RoutineSchedule
from tests.jobs.messages.schedules import PhoneSchedule, ReplySchedule

BATCH = 25
MACHINES = {
    Schedule: (0.3, 30),
    SharedSchedule: (0.2, 30),
    PlannedSchedule: (0.1, 30),
    RoutineSchedule: (0.15, 30),
    ReplySchedule: (0.15, 10),
    PhoneSchedule: (0.1, 6),
}
"""Each one's share of the schedules, and its most steps."""


def run_batch(machine, count, number, shrink):
    """What the schedules held, and the one that broke an invariant, if any did."""
    tally.clear()
    chosen = settings(
        max_examples=count,
        stateful_step_count=MACHINES[machine][1],
        derandomize=False,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate, *[Phase.shrink] * shrink],
        report_multiple_bugs=False,
    )
    started, broken = time.process_time(), None
    try:
        run_state_machine_as_test(seed(number)(lambda: machine()), settings=chosen)
    except Exception:
        broken = traceback.format_exc()
    return tally + Counter({"CPU seconds": round(time.process_time() - started)}), broken


def main(options):
    machines = [one for one in MACHINES if not options.only or one.__name__ in options.only]
    whole, batches = sum(MACHINES[one][0] for one in machines), []
    for machine in machines:
        count = max(1, round(options.count * MACHINES[machine][0] / whole))
        batches += [
            (machine, min(BATCH, count - done), options.seed * 10**6 + done, options.shrink)
            for done in range(0, count, BATCH)
        ]
    total, breaks = Counter(), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        results = pool.map(run_batch, *zip(*batches, strict=True))
        for (machine, *_), (held, broken) in zip(batches, results, strict=True):
            total, breaks = total + held, breaks + bool(broken)
            said = broken or f"{held['schedules']} schedules in {held['CPU seconds']} s of CPU"
            print(f"{machine.__name__}: {said}", flush=True)
    for name, count in sorted(total.items()):
        print(f"{name:<16} {count:>7,}")
    print(f"broken invariants: {breaks}, target 0: {'miss' if breaks else 'pass'}")
    return not breaks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", nargs="?", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=[one.__name__ for one in MACHINES])
    parser.add_argument("--shrink", action="store_true", help="shorten a schedule that fails")
    sys.exit(0 if main(parser.parse_args()) else 1)
