"""The polls meanwhile, silence, a new athlete, and the end."""

import json
import sqlite3
from contextlib import closing

import psutil
import pytest

from engine.app.environment import read_environment
from engine.runtime.home import AirflowHome
from tests.dags.support import forms_of, is_alive, wait_for

pytestmark = [pytest.mark.airflow, pytest.mark.usefixtures("week")]


def test_the_next_poll_clears_its_failure_and_polls_add_no_runs(world, listening, tabs, in_airflow):
    wait_for(lambda: all(t.flags("shut-out") == ["Nothing to flag"] for t in tabs), "another poll")

    in_airflow.go_to_screen("/dag_runs")
    links = in_airflow.window.locator("a[href*='/runs/']")
    for _ in in_airflow.at_each_width():
        links.first.wait_for(state="attached")
        listed = set(links.evaluate_all("links => links.map(link => link.pathname)"))
        assert len(listed) == len(world.runs()) > 10
    [shift] = world.runs("listen")
    assert len(world.up.tasks(f"/dags/listen/dagRuns/{shift['dag_run_id']}")) == 4

    world.up.api("PATCH", "/dags/listen", {"is_paused": True})  # or stopping would wait for it
    world.up.api("PATCH", f"/dags/listen/dagRuns/{shift['dag_run_id']}", {"state": "failed"})


@pytest.fixture(scope="module")
def silent(world, tabs):
    """It is Monday where they live, and only next week is planned. Nobody will answer for them."""
    world.enrol("silent", "approve")
    world.edit_profile("silent", "starting_ctl", "timezone: Pacific/Auckland\nstarting_ctl")
    world.cli("reconcile", "--athlete", "silent")
    world.cli("plan", "--athlete", "silent", "--week", "2027-01-11")
    world.configure(answer_minutes=0.05, listening=True)
    assert "This week is not planned" in tabs[0].flags("silent")
    tabs[0].open("silent").press("Plan it")
    run = world.run_for("silent")
    wait_for(lambda: world.up.api("GET", f"{run}/hitlDetails")["hitl_details"], "the request")
    return run


def test_init_enrols_the_keys_new_athlete_and_run_works_beside_the_scheduler(world, silent, tabs):
    account = world.intervals.add_account("i900", coached="WRITE", name="New Rider")
    world.cli("init", "--from-account", "--all")
    assert all("new-rider.yaml" in tab.open().texts(".unread")[0] for tab in tabs)

    world.edit_profile("new-rider", "dry_run", "auto")
    runs = len(world.runs())
    beside = world.up.command("run", "weekly_plan", "--athlete", "new-rider", "--json")
    assert beside.returncode == 0, beside.stderr
    [athlete] = json.loads(beside.stdout)["athletes"]
    assert len(athlete["sessions"]) == len(account.ours) > 0, "the key is a Connection"
    assert len(world.runs()) == runs
    assert all(tab.flags("new-rider") == ["Nothing to flag"] for tab in tabs)


def test_the_flagged_week_is_planned_and_silence_uploads_nothing(world, silent, coach):
    assert world.up.finish(silent) == "success"
    assert world.up.report(silent)["outcomes"][0]["result"] == "unanswered"
    assert world.accounts["silent"].ours == []

    flags = coach.flags("silent")
    assert flags[0].startswith("No answer in time")
    assert not any("planned" in flag or "Waiting" in flag for flag in flags)
    assert set(coach.open("silent", week="2027-01-04").texts(".about .badge")) == {"Draft"}


def test_no_secret_reaches_a_console_a_log_a_database_or_an_alert(world):
    up = world.up
    secrets = [*forms_of(world.intervals.key), world.sink.url]
    files = [up.console, *(path for path in up.home.rglob("*") if path.is_file())]
    assert up.home / "airflow" / "logs" / "scheduler.log" in files
    leaks = [path for path in files if any(s.encode() in path.read_bytes() for s in secrets)]
    assert leaks == []
    assert not any(secret in str(world.sink.alerts) for secret in secrets)


def test_sigterm_leaves_no_process_behind(world):
    family = psutil.Process(world.up.process.pid).children(recursive=True)
    assert len(family) >= 3
    assert world.up.stop() == 0
    assert [process for process in family if is_alive(process)] == []


def test_pruning_deletes_old_runs_and_keeps_the_connections(world, monkeypatch):
    with world.at_the_terminal():
        home = AirflowHome(read_environment())

    def count(table):
        with closing(sqlite3.connect(home.database)) as database:
            return database.execute(f"select count(*) from {table}").fetchone()[0]

    assert count("task_instance") > 20
    monkeypatch.setattr("engine.runtime.home.KEPT_DAYS", 0)
    home.prune_runs()
    assert (count("task_instance"), count("xcom"), count("connection")) == (0, 0, 1)
    assert count("dag_run") <= 1, "Airflow keeps a DAG's last scheduled run"
