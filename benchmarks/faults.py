"""Runs the delivery property test on many schedules: `python -m benchmarks.faults [COUNT]`."""

import sys

from hypothesis import HealthCheck, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.jobs.calendar.schedules import PlannedSchedule, Schedule, tally

STEPS = 30


def main(schedules: int = 1000) -> None:
    """A broken invariant raises, and shows the shortest schedule that breaks it."""
    chosen = settings(
        stateful_step_count=STEPS,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with_planner = schedules // 5
    for machine, count in ((Schedule, schedules - with_planner), (PlannedSchedule, with_planner)):
        run_state_machine_as_test(machine, settings=settings(chosen, max_examples=max(1, count)))
        print(f"{machine.__name__}: done, {tally['schedules']:,} schedules so far", flush=True)
    for name, count in sorted(tally.items()):
        print(f"{name:<15} {count:>7,}")
    print("broken invariants: 0, target 0: pass")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
