"""`microcycle run`, as a user meets it. A first run is tested from the wheel."""

import json
import os
import socket
from pathlib import Path

import pytest

from tests.dags.support import enrol, write_athlete, write_settings


@pytest.fixture
def ready(migrated):
    """Spares a test the setting up of Airflow."""
    migrated(Path(os.environ["MICROCYCLE_HOME"], "airflow"))


@pytest.mark.airflow
def test_a_red_run_exits_1_with_the_cause_and_never_waits_for_an_approval(
    ready, cli, project, intervals
):
    modes = {"ann": "auto", "bob": "auto", "cy": "approve"}
    accounts = {name: enrol(project, intervals, name, mode) for name, mode in modes.items()}
    accounts["bob"].coaches.clear()
    result = cli("run", "weekly_plan", "--json")
    ann, bob, cy = json.loads(result.out)["athletes"]
    assert result.code == 1
    assert (ann["result"], bob["result"], cy["result"]) == ("uploaded", "failed", "to_approve")
    assert f"bob: {bob['cause']}" in result.err
    assert len(ann["sessions"]) == len(accounts["ann"].ours) > 0
    assert {change["action"] for change in cy["changes"]} == {"create"}
    assert accounts["cy"].ours == []


@pytest.mark.airflow
def test_the_form_of_on_demand_is_filled_from_options(ready, cli, project):
    write_athlete(project, "ann").rename(project / "guest.yaml")
    form = ["--day", "2027-01-05", "--zone", "Sweet Spot", "--minutes", "1h15"]
    result = cli("run", "on_demand", "--athlete", "guest.yaml", *form)
    assert result.code == 0, result.err
    assert "Tue 5 Jan: " in result.out
    assert "(1:15, " in result.out
    assert "--no-dry-run" in result.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["weekly"], "weekly_plan"),
        (["reconcile", "--zone", "tempo"], "reconcile does not take --zone"),
        (["weekly_plan", "--week", "soon"], "not a date"),
        (["on_demand", "--zone", "tempi"], "tempo"),
    ],
)
def test_a_wrong_command_is_refused_before_airflow_starts(cli, arguments, message):
    result = cli("run", *arguments)
    assert result.code == 2
    assert message in result.err
    assert not Path(os.environ["MICROCYCLE_HOME"]).exists()


def test_a_bad_schedule_is_named(cli, project):
    write_settings(project, "schedules: {reconcile: every hour}")
    result = cli("run", "weekly_plan")
    assert result.code == 2
    assert "schedules.reconcile" in result.err


def test_a_taken_port_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = cli("up", "--port", other.getsockname()[1])
    assert result.code == 1
    assert "is taken" in result.err
    assert "--port" in result.err
