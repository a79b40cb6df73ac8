import pytest

from tests.fakes.hevy import FakeHevy
from tests.jobs.hevy.gym import FEW, Gym, templates


@pytest.fixture
def hevy():
    with FakeHevy(templates(FEW)) as service:
        yield service


@pytest.fixture
def gym(intervals, hevy, tmp_path):
    made = Gym(intervals, hevy, tmp_path)
    yield made
    made.store.close()
