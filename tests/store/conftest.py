from contextlib import closing

import pytest

from engine.app.environment import read_environment
from engine.app.stores import open_store


@pytest.fixture
def store(any_store_env):
    with closing(open_store(read_environment())) as opened:
        yield opened
