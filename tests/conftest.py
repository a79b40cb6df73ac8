"""Every test gets a private home and project folder, a fixed clock, and none of the user's keys."""

import gc
import json
import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from engine.cli.app import main

pytest_plugins = [f"tests.fixtures.{name}" for name in ("airflow", "gemini", "intervals", "neo4j")]

NOW = "2027-01-03T17:00:00+00:00"  # a Sunday, so the coming week starts on 4 January
SCHEDULER = "tests/dags/scheduler/"
SLOWEST = (SCHEDULER, "tests/dags/", "tests/test_manual.py", "tests/packaging/")
USERS_OWN = (
    "INTERVALS_",
    "HEVY_",
    "NEO4J_",
    "GEMINI_",
    "GOOGLE_",
    "WORKOUT_ENGINE_",
    "AIRFLOW",
    "MICROCYCLE_",
)

for name in list(os.environ):
    if name.startswith(USERS_OWN) and not name.startswith("MICROCYCLE_TEST_"):
        del os.environ[name]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("MICROCYCLE_NOW", NOW)
    monkeypatch.setenv("MICROCYCLE_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "120")
    return folder


@pytest.fixture
def context():
    from engine.app.wiring import open_context

    with open_context() as opened:
        yield opened


@pytest.fixture(scope="session")
def reference_data():
    folder = os.environ.get("MICROCYCLE_TEST_DATA")
    if not folder:
        pytest.skip("MICROCYCLE_TEST_DATA does not name the folder of reference data")
    return Path(folder)


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """Each file runs in one worker, and so does the whole folder that shares a scheduler."""
    from xdist.scheduler import LoadFileScheduling

    class Scheduling(LoadFileScheduling):
        def _split_scope(self, nodeid):
            return SCHEDULER if nodeid.startswith(SCHEDULER) else super()._split_scope(nodeid)

    config.option.loadscopereorder = False
    return Scheduling(config, log)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Workers take the files in this order: the slowest first, then those with the most tests."""
    if not hasattr(config, "workerinput"):
        return
    sizes = Counter(item.path for item in items)

    def place(item):
        slow = [item.nodeid.startswith(start) for start in SLOWEST]
        return (slow.index(True), 0) if any(slow) else (len(slow), -sizes[item.path])

    items.sort(key=place)


def pytest_collection_finish():
    """Thousands of collected tests stay alive to the end, and need not be searched for cycles."""
    gc.freeze()
    gc.set_threshold(50_000)
