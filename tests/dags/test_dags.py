"""The DAGs under `dag.test()`, with no logical date, in an Airflow that is not ours."""

import datetime as dt
import json
import math
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from engine.app.journal import GateState, LastRun, Topic
from engine.app.wiring import open_context
from engine.jobs.messages.listening import listen
from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.outcomes import Outcome
from engine.jobs.monitoring.runs import answer_gate, gate_id
from engine.training.session import Session
from tests.dags import foreign_airflow
from tests.dags.support import AlertSink, enrol, forms_of, write_athlete, write_settings

pytestmark = pytest.mark.airflow


@pytest.fixture(scope="module")
def airflow_home(tmp_path_factory, migrated):
    migrated(home := tmp_path_factory.mktemp("airflow"))
    return home


@pytest.fixture(scope="module")
def process(airflow_home):
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, foreign_airflow.install, (airflow_home,)) as pool:
        yield pool


@pytest.fixture
def in_airflow(process, project):
    def call(function, *arguments):
        variables = {**os.environ, "MICROCYCLE_PROJECT": str(project)}
        return process.submit(function, variables, *arguments).result()

    return call


@pytest.fixture
def run(in_airflow):
    return lambda dag_id, **form: in_airflow(foreign_airflow.run, dag_id, form)


@pytest.fixture
def sink(monkeypatch):
    with AlertSink() as opened:
        monkeypatch.setenv("MICROCYCLE_ALERT_URLS", opened.url)
        yield opened


def connect(monkeypatch, conn_id, **fields):
    value = json.dumps({"conn_type": "generic", **fields})
    monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", value)


def plans_of(athlete_id):
    with open_context() as context:
        return context.store.find(Session, athlete_id)


def failures_of(athlete_id):
    with open_context() as context:
        found = concerns(context, context.athlete(athlete_id))
    return [one for one in found if one.topic is Topic.FAILED]


def minutes_on(account, day):
    events = [event for event in account.ours if event["start_date_local"].startswith(day)]
    return sum(event.get("moving_time") or 0 for event in events) / 60


def test_parsing_takes_schedules_from_the_settings_and_touches_no_store_or_service(
    in_airflow, project, intervals
):
    write_settings(project, "timezone: Europe/Madrid\nschedules: {weekly_plan: '0 9 * * 6'}")
    dags = in_airflow(foreign_airflow.describe)
    assert {dag_id: dag.cron for dag_id, dag in dags.items()} == {
        "weekly_plan": "0 9 * * 6",
        "nightly_refresh": "30 4 * * *",
        "reconcile": "15 */6 * * *",
        "on_demand": None,
        "listen": None,
        "tell": None,
    }
    assert "Europe/Madrid" in dags["weekly_plan"].zone
    assert all(dag.doc and not dag.catchup and dag.leaves == ["report"] for dag in dags.values())
    assert dags["on_demand"].fields["dry_run"] is True
    assert not Path(os.environ["MICROCYCLE_HOME"]).exists()
    assert intervals.requests == []


def test_one_athlete_is_delivered_on_either_store_within_the_request_budget(
    any_store_env, run, project, intervals
):
    write_athlete(project, "ann", delivery="auto")
    done = run("weekly_plan")
    assert (done.state, done.results) == ("success", {"ann": "uploaded"}), done.report.failures
    assert done.states == {("athlete.plan", "ann"): "success", ("athlete.upload", "ann"): "success"}
    plans = plans_of("ann")
    assert len(intervals.me.ours) == len(plans) >= 4
    assert {plan.status for plan in plans} == {"confirmed"}
    assert {plan.date.isocalendar()[:2] for plan in plans} == {(2027, 1)}
    assert len(intervals.requests) <= 8
    assert len(intervals.writes) <= 2


def test_the_example_athlete_is_planned_for_the_week_asked_and_never_uploaded(run, intervals):
    done = run("weekly_plan", week="2027-01-13")
    [outcome] = done.outcomes.values()
    assert (done.state, outcome.result) == ("success", "dry_run")
    assert "week of Mon 11 Jan" in outcome.summary
    assert intervals.requests == []


def test_a_roster_with_nobody_readable_is_red_and_says_why(run, project, sink):
    write_athlete(project, "ann", extra="two_a_dya: true")
    done = run("weekly_plan")
    assert (done.state, done.outcomes, done.report.bad_input) == ("failed", {}, True)
    [alert] = sink.titled("weekly_plan failed")
    assert "ann.yaml" in alert
    assert "two_a_day" in alert


def test_broken_settings_fail_the_run_with_an_alert_instead_of_hiding_the_dag(
    run, project, sink, monkeypatch
):
    monkeypatch.delenv("MICROCYCLE_ALERT_URLS")
    connect(monkeypatch, "microcycle_alerts", password=sink.url)
    write_settings(project, "timezone: Atlantis")
    assert run("nightly_refresh").state == "failed"
    [alert] = sink.titled("nightly_refresh failed")
    assert "Atlantis" in alert


def test_a_sunday_tick_that_runs_on_tuesday_plans_that_week(in_airflow, project, monkeypatch):
    write_athlete(project, "ann")
    monkeypatch.delenv("MICROCYCLE_NOW")
    tick = dt.datetime(2027, 1, 3, 18, tzinfo=dt.UTC)
    outcome = in_airflow(foreign_airflow.plan_late, "ann", tick, tick + dt.timedelta(days=2))
    assert "week of Mon 4 Jan" in outcome.summary


@pytest.mark.parametrize(
    ("answer", "diff_id", "max_tries", "then"),
    [
        (GateState.APPROVED, "shown", 3, "to_upload"),
        (GateState.REJECTED, "shown", 3, "rejected"),
        (GateState.WAITING, "shown", 3, "asked"),
        (GateState.APPROVED, "another", 3, "asked"),
        (GateState.APPROVED, "shown", 4, "asked"),  # cleared by hand
    ],
)
def test_an_approval_that_airflow_restarts_keeps_the_answer_to_that_diff(
    in_airflow, project, cli, context, answer, diff_id, max_tries, then
):
    write_athlete(project, "ann", delivery="approve")
    cli("status")
    outcome = Outcome(athlete_id="ann", result="to_approve", diff_id="shown")
    assert in_airflow(foreign_airflow.ask, outcome, 1, 3) == "asked"
    answer_gate(context, "ann", gate_id("weekly_plan", "one"), answer, "coach")

    assert in_airflow(foreign_airflow.ask, outcome.but(diff_id=diff_id), 2, max_tries) == then


def test_one_failure_leaves_the_others_delivered_and_the_run_red(run, project, intervals, sink):
    modes = {"ann": "auto", "bob": "auto", "cy": "dry_run", "di": "approve"}
    accounts = {name: enrol(project, intervals, name, mode) for name, mode in modes.items()}
    accounts["bob"].coaches.clear()
    done = run("weekly_plan")
    assert done.state == "failed"
    assert done.results == {"ann": "uploaded", "bob": "failed", "cy": "dry_run", "di": "to_approve"}
    assert [name for name, account in accounts.items() if account.ours] == ["ann"]
    assert done.states["athlete.plan", "bob"] == "failed"
    assert done.tries["athlete.plan", "bob"] == 1, "bad input is not retried"
    [failure] = sink.titled("weekly_plan failed")
    assert failure.startswith(f"bob: {done.outcomes['bob'].cause}")
    [summary] = sink.titled("weekly summary")
    assert all(f"{name}: " in summary for name in modes)
    assert sink.titled("approval") == [], "nobody can answer a one-off run"


def test_in_a_shared_task_each_athlete_fails_retries_and_uploads_alone(run, project, intervals):
    accounts = [enrol(project, intervals, f"r{n:02}", "auto") for n in range(14)]
    # The last batch is r12 and r13, and the middle one r05 and r06.
    accounts[5].coaches.clear()
    intervals.fail(429, athlete=accounts[13].id, retry_after=0, times=math.inf)
    write_settings(project, "runs: {retries: 1}")
    done = run("weekly_plan")
    failed = {name for name, result in done.results.items() if result != "uploaded"}
    assert (done.state, failed) == ("failed", {"r05", "r13"})
    assert [n for n, account in enumerate(accounts) if not account.ours] == [5, 13]
    assert done.tries["athlete.plan", "r05 to r06 (2)"] == 1
    assert done.tries["athlete.plan", "r12 to r13 (2)"] == 2
    asked = [request.athlete for request in intervals.requests]
    assert asked.count(accounts[12].id) == asked.count(accounts[0].id), "r12 was not run again"


def test_an_athlete_whom_another_job_holds_is_retried_and_left_alone(
    run, project, intervals, context
):
    write_athlete(project, "ann")
    now = dt.datetime.now(dt.UTC)
    assert context.store.acquire_lease("ann", "another job", now, now + dt.timedelta(hours=1))
    write_settings(project, "runs: {retries: 1}")
    done = run("reconcile")
    assert (done.state, done.tries["pull", "ann"]) == ("failed", 2)
    assert "Another job" in done.outcomes["ann"].cause
    assert done.asset_events == []


def test_reconcile_updates_its_asset_once_for_those_it_reached(run, project, intervals):
    accounts = [enrol(project, intervals, name, "auto") for name in ("ann", "bob", "cy")]
    accounts[0].add_activity(dt.date(2027, 1, 2))
    accounts[1].coaches.clear()
    done = run("reconcile")
    assert done.results == {"ann": "done", "bob": "failed", "cy": "done"}
    assert [sorted(event["athletes"]) for event in done.asset_events] == [["ann", "cy"]]
    assert intervals.writes == []


def test_the_nightly_refresh_repairs_a_missed_week_and_then_writes_nothing(
    run, project, intervals, monkeypatch
):
    write_athlete(project, "ann", delivery="auto")
    monkeypatch.setenv("MICROCYCLE_NOW", "2027-01-04T04:30:00+00:00")
    assert run("nightly_refresh").results == {"ann": "uploaded"}
    assert len(intervals.me.ours) >= 4
    intervals.requests.clear()
    assert run("nightly_refresh").results == {"ann": "done"}
    assert intervals.writes == []


def test_a_nightly_request_for_approval_names_the_week_that_changes_most(run, project, intervals):
    write_athlete(project, "ann", delivery="approve")
    [asked] = run("nightly_refresh").report.outcomes
    assert (asked.result, asked.week) == ("to_approve", dt.date(2027, 1, 4))


def test_on_demand_stores_nothing_until_dry_run_is_turned_off(run, project, intervals):
    write_athlete(project, "ann", delivery="auto")
    form = {"day": "2027-01-05", "request": "1h sweet spot"}
    assert run("on_demand", **form).results == {"ann": "dry_run"}
    assert (plans_of("ann"), intervals.writes) == ([], [])
    assert run("on_demand", **form, dry_run=False).results == {"ann": "uploaded"}
    [plan] = plans_of("ann")
    assert (plan.date, plan.minutes, len(intervals.me.ours)) == (dt.date(2027, 1, 5), 60, 1)


def test_on_demand_refuses_a_session_that_conflicts_with_its_week(run, project, intervals):
    write_athlete(project, "ann", delivery="auto")
    done = run("on_demand", day="2027-01-06", zone="endurance", minutes=180, dry_run=False)
    assert done.state == "failed"
    assert "was not added" in done.outcomes["ann"].cause
    assert (plans_of("ann"), intervals.writes, failures_of("ann")) == ([], [], [])


def test_a_request_that_cannot_be_read_is_answered_and_is_no_failure(run, project, intervals):
    write_athlete(project, "ann", delivery="auto")
    done = run("on_demand", request="bake a cake", dry_run=False)
    assert done.outcomes["ann"].cause.startswith("“bake a cake” was not added.")
    assert failures_of("ann") == []


def test_a_failed_run_is_on_record_with_what_it_was_asked(run, project, intervals, context):
    enrol(project, intervals, "ann", "auto").coaches.clear()
    run("weekly_plan", week="2026-12-31")
    run("on_demand", request="1h tempo", dry_run=False)

    remedies = {one.remedy.job: one.remedy for one in failures_of("ann")}
    last = context.store.get(LastRun, "ann", "on_demand")
    assert remedies["weekly_plan"].week == dt.date(2026, 12, 28)
    assert remedies["on_demand"].repeats == last.run_id
    asked = {"day": "2027-01-03", "request": "1h tempo", "dry_run": False}
    assert last.order.items() >= asked.items()


def test_a_field_that_the_form_does_not_have_is_refused(run, project):
    write_athlete(project, "ann")
    done = run("on_demand", request="1h tempo", dryrun=False)
    assert done.state == "failed"
    assert done.report.errors == ("on_demand has no field 'dryrun'. Did you mean dry_run?",)


def test_a_coachs_key_and_an_athletes_own_come_from_connections_and_show_nowhere(
    run, project, intervals, monkeypatch, airflow_home, sink
):
    coached = enrol(project, intervals, "ann", "auto")
    alone = intervals.add_account("i7")
    write_athlete(project, "bob", delivery="auto")
    write_athlete(project, "cy", delivery="auto")
    monkeypatch.setenv("INTERVALS_API_KEY", "a-key-that-connections-replace")
    connect(monkeypatch, "microcycle_intervals", password=intervals.key, host=intervals.url)
    connect(monkeypatch, "microcycle_intervals_bob", password=alone.key)
    connect(monkeypatch, "microcycle_intervals_cy", password="a-revoked-key")
    done = run("weekly_plan")
    assert done.results == {"ann": "uploaded", "bob": "uploaded", "cy": "failed"}
    assert (bool(coached.ours), bool(alone.ours), intervals.me.ours) == (True, True, [])
    written = (airflow_home / "console.txt").read_text() + done.xcom + str(sink.alerts)
    assert "key in the Airflow Connection microcycle_intervals_cy" in done.report.failures[0]
    for key in (intervals.key, alone.key, "a-revoked-key"):
        assert not any(form in written for form in forms_of(key))


def test_a_neo4j_connection_replaces_the_whole_login(in_airflow, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "of-another-server")
    monkeypatch.setenv("GOOGLE_API_KEY", "from-the-environment")
    connect(monkeypatch, "microcycle_neo4j", host="127.0.0.1", port=2, login="coach", schema="gym")
    connect(monkeypatch, "microcycle_gemini", password="from-a-connection")
    environment = in_airflow(foreign_airflow.environment_of, [])
    login = environment.neo4j
    assert (login.uri, login.username, login.database) == ("bolt://127.0.0.1:2", "coach", "gym")
    assert login.password.get_secret_value() == ""
    assert environment.gemini_api_key.get_secret_value() == "from-a-connection"


def test_a_bug_that_quotes_a_secret_is_reported_without_it(
    in_airflow, intervals, airflow_home, sink
):
    secrets = [*forms_of(intervals.key), sink.url]
    cause = in_airflow(foreign_airflow.explain_a_bug, " ".join(secrets))
    assert "RuntimeError: *** *** ***" in cause
    console = (airflow_home / "console.txt").read_text()
    assert "RuntimeError: *** *** ***" in console
    assert not any(secret in console for secret in secrets)


def test_listen_answers_a_note_and_tell_takes_a_message_from_its_form(run, project, intervals):
    write_athlete(project, "ann", delivery="auto")
    intervals.me.add_event(dt.date(2027, 1, 5), "NOTE", name="only 40 min today")
    done = run("listen")
    assert (done.state, done.results) == ("success", {"ann": "uploaded"}), done.report.failures
    [answer] = [event for event in intervals.me.events.values() if event["name"] == "Microcycle"]
    assert "at most 40 min" in answer["description"]
    assert "Taken back" in run("tell", text="undo").report.outcomes[0].notes[0]


def test_a_shift_uploads_for_auto_goes_past_a_failure_and_ends_to_ask_for_an_approval(
    in_airflow, project, intervals, cli, sink
):
    modes = {"ann": "auto", "bob": "auto", "cy": "approve"}
    accounts = {name: enrol(project, intervals, name, mode) for name, mode in modes.items()}
    for name in ("ann", "cy"):
        assert cli("deliver", "--apply", "--athlete", name).code == 0
        accounts[name].add_event(dt.date(2027, 1, 5), "NOTE", name="only 40 min today")
    accounts["bob"].coaches.clear()

    done, started = in_airflow(foreign_airflow.shift)
    assert (done.state, started) == ("success", [("nightly_refresh", {"athlete": "cy"})])
    assert (
        minutes_on(accounts["ann"], "2027-01-05") <= 40 < minutes_on(accounts["cy"], "2027-01-05")
    )
    assert [alert.split(":")[0] for alert in sink.titled("listen failed")] == ["bob"]


def test_the_dry_run_of_tell_changes_the_plan_and_not_the_calendar(run, project, intervals, cli):
    write_athlete(project, "ann", delivery="auto")
    assert cli("deliver", "--apply").code == 0
    assert run("tell", text="only 40 min on tuesday", dry_run=True).results == {"ann": "dry_run"}
    planned = sum(plan.minutes for plan in plans_of("ann") if plan.date == dt.date(2027, 1, 5))
    assert 0 < planned <= 40 < minutes_on(intervals.me, "2027-01-05")


def test_a_messages_diff_is_asked_about_once(in_airflow, project, intervals, cli, context):
    def step(dag_id, **form):
        return in_airflow(foreign_airflow.step_by_hand, dag_id, "ann", form)

    write_athlete(project, "ann", delivery="approve")
    assert cli("refresh", "--apply").code == 0
    told = step("tell", text="only 40 min on tuesday", dry_run=False)
    assert in_airflow(foreign_airflow.ask, told, 1, 3) == "asked"

    assert listen(context, "ann", scheduled=True).diff is None
    assert step("nightly_refresh").result == "asked_before"
    assert step("tell", text="Great work", dry_run=False).result == "done"
