import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import initialize, run_state_machine_as_test

from tests.jobs.calendar.schedules import PlannedSchedule, Schedule, tally
from tests.jobs.calendar.shared_schedules import SharedSchedule


class TroubledFromTheStart(PlannedSchedule):
    """Too few of these are run to leave faults and edits to chance."""

    @initialize()
    def start(self):
        self.plan_first_week()
        self.deliver([("lost", "POST", 0, 1)])
        self.edit_by_hand(0, "text")


@pytest.mark.parametrize(
    ("machine", "schedules"), [(Schedule, 18), (SharedSchedule, 8), (TroubledFromTheStart, 5)]
)
def test_no_schedule_of_faults_and_hand_edits_damages_the_calendar(machine, schedules):
    tally.clear()
    # Shrinking a failure takes minutes, so it is left to benchmarks/faults.py.
    chosen = settings(max_examples=schedules, stateful_step_count=25, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=chosen)
    assert tally["faults"] > 0
    assert tally["hand edits"] + tally["hand deletions"] > 0
