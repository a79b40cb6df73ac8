"""Real processes on one store, from the moment it is created."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from engine.app.environment import read_environment
from engine.app.stores import open_store
from engine.training.session import Session
from tests.store.racer import ROUNDS
from tests.store.samples import ride_plan


@pytest.fixture
def start_together(any_store_env, pytestconfig, project, monkeypatch):
    monkeypatch.setenv("MICROCYCLE_PROJECT", str(project))  # not the checkout, with its .env
    processes = []

    def start(*names):
        for name in names:
            process = subprocess.Popen(
                [sys.executable, "-m", "tests.store.racer", name],
                cwd=pytestconfig.rootpath,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            processes.append(process)
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * len(names)
        for process in processes:
            process.stdin.close()
        return processes

    yield start
    for process in processes:
        with process:
            process.kill()


def test_each_race_for_a_plan_or_a_lease_has_exactly_one_winner(start_together):
    names = ["a", "b", "c"]
    results = [json.loads(process.stdout.read()) for process in start_together(*names)]

    for contest in ("created", "settled", "leased"):
        assert sorted(int(n) for won in results for n in won[contest]) == list(range(ROUNDS))
    winners = {n: name for name, won in zip(names, results, strict=True) for n in won["settled"]}
    with closing(open_store(read_environment())) as store:
        assert {plan.id: plan.name for plan in store.find(Session, "alex")} == winners


def test_readers_see_whole_records_and_a_killed_writer_leaves_a_whole_commit(start_together):
    (writer,) = start_together("rewriter")
    writer.stdout.readline()
    with closing(open_store(read_environment())) as store:
        for _ in range(100):
            assert store.get(Session, "alex", "3").ride == ride_plan().ride

        writer.kill()
        acknowledged = max(map(int, ["0", *writer.stdout.read().split()]))
        versions = [document.data["tss"] for document in store.export()]

    assert versions in ([acknowledged] * ROUNDS, [acknowledged + 1] * ROUNDS)
