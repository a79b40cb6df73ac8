import pytest

from tests.jobs.messages.writer import Writer


@pytest.fixture
def sam(intervals, context, project):
    """On Tuesday morning, with the week on the calendar."""
    return Writer(context, intervals, project)
