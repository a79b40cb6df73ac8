"""One `microcycle up` for the whole module. Its tests are the steps of one story, in order."""

import json
import stat
import time
from types import SimpleNamespace

import psutil
import pytest
import requests

from tests.conftest import NOW
from tests.dags.support import (
    AlertSink,
    Up,
    enrol,
    forms_of,
    free_port,
    is_alive,
    quiet_schedules,
    wait_for,
    write_settings,
)
from tests.fakes.intervals import FakeIntervals
from tests.report.visiting import log_in

pytestmark = pytest.mark.airflow

ASKED = ("approves", "rejects", "silent", "stale")
RETRY_AFTER_S = 20


def wait_for_answers(project, minutes):
    runs = {"approval_timeout_minutes": minutes, "late_after_minutes": 0.1, "retry_delay_s": 1}
    write_settings(project, f"{quiet_schedules()}runs: {runs}")


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    project = tmp_path_factory.mktemp("up")
    with FakeIntervals() as intervals, AlertSink() as sink:
        accounts = {name: enrol(project, intervals, name, "approve") for name in ASKED}
        accounts |= {name: enrol(project, intervals, name, "auto") for name in ("auto", "shut-out")}
        wait_for_answers(project, minutes=60)
        variables = intervals.environment | {
            "INTERVALS_API_KEY": "",
            "MICROCYCLE_NOW": NOW,
            "MICROCYCLE_ALERT_URLS": sink.url,
        }
        with Up(project, variables) as up:
            key = {"conn_type": "generic", "password": intervals.key}
            up.api("POST", "/connections", {"connection_id": "microcycle_intervals", **key})
            yield SimpleNamespace(up=up, intervals=intervals, sink=sink, accounts=accounts)


def requests_for_approval(up, run, count):
    def look():
        found = up.api("GET", f"{run}/hitlDetails")["hitl_details"]
        waiting = [one for one in found if one["task_instance"]["state"] == "awaiting_input"]
        return len(waiting) == count and waiting

    found = wait_for(look, "the approvals")
    time.sleep(8)  # Airflow can fail a task that is answered before its first exit is reported
    return {one["task_instance"]["rendered_map_index"]: one for one in found}


def answer(up, run, request, option):
    index = request["task_instance"]["map_index"]
    path = f"{run}/taskInstances/approval.ask/{index}/hitlDetails"
    up.api("PATCH", path, {"chosen_options": [option]})


@pytest.fixture(scope="module")
def week(world):
    """A weekly run in which each athlete does what their name says. `silent` sits this one out."""
    up, accounts = world.up, world.accounts
    athletes = up.project / "config" / "athletes"
    (athletes / "silent.yaml").rename(up.project / "silent.yaml")
    accounts["shut-out"].coaches.clear()
    world.intervals.fail(429, athlete=accounts["auto"].id, retry_after=RETRY_AFTER_S)
    run = up.trigger("weekly_plan")
    asked = requests_for_approval(up, run, 3)
    before = {name: len(account.ours) for name, account in accounts.items()}
    profile = athletes / "stale.yaml"
    profile.write_text(profile.read_text().replace("sat: 180", "sat: 0"))
    assert up.command("plan", "--athlete", "stale").returncode == 0
    for name, option in {"approves": "Approve", "rejects": "Reject", "stale": "Approve"}.items():
        answer(up, run, asked[name], option)
    state = up.finish(run)
    (up.project / "silent.yaml").rename(athletes / "silent.yaml")
    outcomes = {outcome["athlete_id"]: outcome for outcome in up.report(run)["outcomes"]}
    return SimpleNamespace(run=run, state=state, asked=asked, before=before, outcomes=outcomes)


def test_up_listens_on_loopback_only_with_the_dags_unpaused(world):
    family = psutil.Process(world.up.process.pid).children(recursive=True)
    listening = {
        (info["laddr"].ip, info["laddr"].port)
        for process in family
        for info in (one._asdict() for one in _connections(process))
        if info["status"] == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", world.up.port)}
    dags = world.up.api("GET", "/dags")["dags"]
    assert world.up.api("GET", "/monitor/health")["triggerer"]["status"] == "healthy"
    assert [dag["is_paused"] for dag in dags] == [False] * 6


def _connections(process):
    try:
        return process.net_connections("inet")
    except (psutil.NoSuchProcess, psutil.AccessDenied):
        return []


def test_the_password_is_private_and_needed(world):
    up = world.up
    file = up.home / "airflow" / "passwords.json"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert json.loads(file.read_text())["admin"] not in up.console.read_text()
    assert requests.get(f"{up.url}/api/v2/dags").status_code == 401


def test_a_taken_port_and_a_second_up_are_explained(world):
    same_port = world.up.command("up", "--port", str(world.up.port))
    assert same_port.returncode == 1
    assert f"Port {world.up.port} is taken" in same_port.stderr
    same_home = world.up.command("up", "--port", str(free_port()))
    assert same_home.returncode == 1
    assert "already running" in same_home.stderr


def test_only_auto_uploads_before_anyone_answers(week):
    assert [name for name, count in week.before.items() if count] == ["auto"]


def test_approve_uploads_the_diff_that_was_shown(world, week):
    events = world.accounts["approves"].ours
    body = week.asked["approves"]["body"]
    assert week.outcomes["approves"]["result"] == "uploaded"
    assert len(events) == body.count("\ncreate ") > 0
    assert all(event["name"] in body for event in events)
    assert body.count(" min, ") >= len(events)
    assert f"({world.up.url}/microcycle/?athlete=approves&week=2027-01-04)" in body


def test_the_scheduler_writes_each_athletes_report(world, week):
    assert "Nothing to upload" in (world.up.home / "reports/auto/2027-01-04.html").read_text()


def test_reject_uploads_nothing(world, week):
    assert week.outcomes["rejects"]["result"] == "rejected"
    assert world.accounts["rejects"].ours == []


def test_a_diff_that_went_stale_is_not_applied(world, week):
    assert week.outcomes["stale"]["result"] == "failed"
    assert world.accounts["stale"].ours == []


def test_a_rate_limit_is_retried_no_sooner_than_it_asks(world, week):
    account = world.accounts["auto"]
    first, second, *_ = (r.at for r in world.intervals.requests if r.athlete == account.id)
    assert second - first >= RETRY_AFTER_S
    assert week.outcomes["auto"]["result"] == "uploaded"


def test_a_failure_turns_the_run_red_and_is_labelled_with_its_athlete(world, week):
    failed = {
        (task["task_id"], task["rendered_map_index"], task["try_number"])
        for task in world.up.tasks(week.run)
        if task["state"] == "failed" and task["map_index"] >= 0
    }
    assert week.state == "failed"
    assert failed == {("athlete.plan", "shut-out", 1), ("approval.upload", "stale", 1)}


def test_every_kind_of_alert_arrives(world, week):
    sink = world.sink
    assert [text.split(":")[0] for text in sink.titled("failed")] == ["shut-out", "stale"]
    [waiting] = sink.titled("approval waiting for 3 athletes")
    assert f"{world.up.url}/dags/weekly_plan/runs/" in waiting
    assert len(sink.titled("the week is late")) == 1
    [summary] = sink.titled("weekly summary")
    assert "rejected, nothing uploaded" in summary


def test_the_training_page_is_behind_the_login(world, week):
    page = f"{world.up.url}/microcycle/"
    assert requests.get(page).status_code == 401
    assert requests.get(f"{page}openapi.json").status_code == 404
    roster = requests.get(page, headers={"Authorization": f"Bearer {world.up.token}"})
    assert roster.status_code == 200
    assert "shut-out" in roster.text


@pytest.fixture(scope="module")
def training(world, week, browser):
    """The Training page in Airflow's frame, and the browser's tab."""
    password = json.loads((world.up.home / "airflow" / "passwords.json").read_text())["admin"]
    tab = browser.new_page()
    log_in(tab, world.up.url, "admin", password)
    tab.get_by_role("link", name="Training").click()
    yield tab.frame_locator("iframe"), tab
    tab.close()


@pytest.mark.parametrize("width", [1280, 360])
def test_the_inbox_says_what_became_of_each_athletes_run(training, width):
    page, tab = training
    tab.set_viewport_size({"width": width, "height": 800})
    page.locator(".inbox").wait_for()

    items = [" ".join(item.split()) for item in page.locator(".inbox li").all_inner_texts()]
    assert any(item.startswith("shut-out weekly_plan failed") for item in items)
    assert any(item.startswith("stale weekly_plan failed") for item in items)
    assert any(item.startswith("rejects Rejected by admin") for item in items)
    assert not any("Waiting" in item or item.startswith(("auto", "approves")) for item in items)
    assert page.locator("html").evaluate("page => page.scrollWidth <= innerWidth")


def test_on_a_phone_a_coach_adds_a_ride_and_rejects_it(world, training):
    page, tab = training
    tab.set_viewport_size({"width": 360, "height": 800})
    page.locator(".athlete", has_text="approves").click()
    page.get_by_text("Add a session").click()
    before = len(world.accounts["approves"].ours)
    page.locator("select[name=day]").select_option("2027-01-09")
    page.get_by_label("Which ride").fill("50 min recovery")
    page.get_by_label("Make room").check()
    page.get_by_role("button", name="Add").click()

    page.get_by_role("button", name="Reject").click()
    page.get_by_role("status").get_by_text("rejected, nothing uploaded").wait_for()
    assert page.get_by_text("Asked for by hand").count() == 0
    assert len(world.accounts["approves"].ours) == before


def test_at_a_desk_a_coach_drops_a_session_and_approves_it(world, training):
    page, tab = training
    tab.set_viewport_size({"width": 1280, "height": 800})
    before = len(world.accounts["approves"].ours)
    page.get_by_text("Drop…").first.click()
    page.get_by_role("button", name="Drop this session").click()

    page.get_by_role("button", name="Approve").click()
    page.get_by_role("status").get_by_text("(uploaded)").wait_for()
    assert len(world.accounts["approves"].ours) == before - 1


def test_clearing_an_approval_cannot_upload_a_diff_that_it_does_not_show(world, week):
    up = world.up
    run = up.trigger("weekly_plan", athlete="rejects")
    requests_for_approval(up, run, 1)
    profile = up.project / "config" / "athletes" / "rejects.yaml"
    profile.write_text(profile.read_text().replace("sat: 180", "sat: 0"))
    up.api("POST", f"{run}/clear", {"dry_run": False})
    assert up.finish(run) == "failed"
    assert "Start a new run" in up.report(run)["outcomes"][0]["cause"]
    assert world.accounts["rejects"].ours == []


def test_silence_uploads_nothing_and_run_works_beside_it(world, week):
    up = world.up
    wait_for_answers(up.project, minutes=0.25)
    run = up.trigger("weekly_plan", athlete="silent")
    beside = up.command("run", "reconcile", "--athlete", "approves", "--json")
    assert beside.returncode == 0, beside.stderr
    assert "not connected" not in beside.stdout, "the key is a Connection made in the UI"
    assert up.api("GET", "/dags/reconcile/dagRuns")["dag_runs"] == []
    assert up.finish(run) == "success"
    assert up.report(run)["outcomes"][0]["result"] == "unanswered"
    assert world.accounts["silent"].ours == []


def test_no_secret_reaches_a_console_a_log_a_database_or_an_alert(world, week):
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
