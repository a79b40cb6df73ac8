import pytest

from tests.jobs.calendar.rider import Rider
from tests.jobs.calendar.rig import SAT, THU, TUE, WED, Rig, gym, ride


@pytest.fixture
def rig(intervals, tmp_path):
    made = Rig(intervals, tmp_path)
    yield made
    made.store.close()


@pytest.fixture
def sam(intervals, context, project):
    (project / "athlete.yaml").write_text("id: sam")
    return Rider(context, intervals)


@pytest.fixture
def week(rig):
    """Four sessions, stored and not yet delivered."""
    plans = ride(TUE), gym(WED), ride(THU, 12), ride(SAT, 15)
    rig.plan(*plans)
    return plans


@pytest.fixture
def delivered(rig, week):
    rig.deliver()
    rig.service.requests.clear()
    return week
