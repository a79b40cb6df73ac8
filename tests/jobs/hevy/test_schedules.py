from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.jobs.calendar.schedules import tally
from tests.jobs.hevy.schedules import RoutineSchedule


def test_no_schedule_of_faults_and_hand_edits_doubles_or_loses_a_routine():
    tally.clear()
    chosen = settings(max_examples=2, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(RoutineSchedule, settings=chosen)
    assert tally["Hevy faults"] > 0
