from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.jobs.messages.schedules import ReplySchedule, tally


def test_under_faults_no_answer_is_doubled_or_lost():
    tally.clear()
    run_state_machine_as_test(
        ReplySchedule, settings=settings(max_examples=10, stateful_step_count=5)
    )
    assert tally["faults"] > 5
    assert tally["answers"] > 10
