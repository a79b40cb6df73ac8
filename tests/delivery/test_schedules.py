from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.delivery.schedules import Schedule, tally


def test_no_schedule_of_faults_and_hand_edits_damages_the_calendar():
    run_state_machine_as_test(Schedule, settings=settings(max_examples=25, stateful_step_count=25))
    assert min(tally[seen] for seen in ("faults", "hand edits", "hand deletions")) >= 10
