"""Runs the delivery property test on many schedules: `python -m benchmarks.faults [COUNT]`."""

import sys
import time

from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.jobs.calendar.schedules import PlannedSchedule, Schedule, tally
from tests.jobs.calendar.shared_schedules import SharedSchedule
from tests.jobs.hevy.schedules import RoutineSchedule

STEPS = 30
SHARES = {Schedule: 0.4, SharedSchedule: 0.3, PlannedSchedule: 0.2, RoutineSchedule: 0.1}


def main(schedules: int = 1000) -> None:
    """A broken invariant raises, and shows the shortest schedule that breaks it."""
    chosen = settings(
        stateful_step_count=STEPS,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    for machine, share in SHARES.items():
        count = round(schedules * share)
        run_state_machine_as_test(machine, settings=settings(chosen, max_examples=max(1, count)))
        print(f"{machine.__name__}: done, {tally['schedules']:,} schedules so far", flush=True)
    for name, count in sorted(tally.items()):
        print(f"{name:<15} {count:>7,}")
    print(f"{time.process_time():.0f} s of CPU")
    print("broken invariants: 0, target 0: pass")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
