"""`microcycle up`, before any run."""

import stat
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from tests.dags.support import free_port

pytestmark = pytest.mark.airflow


def test_up_listens_on_loopback_only_with_the_dags_unpaused(world):
    family = psutil.Process(world.up.process.pid).children(recursive=True)
    listening = {
        (info["laddr"].ip, info["laddr"].port)
        for process in family
        for info in (one._asdict() for one in _connections(process))
        if info["status"] == psutil.CONN_LISTEN
    }
    assert listening == {("127.0.0.1", world.up.port)}
    assert [dag["is_paused"] for dag in world.up.api("GET", "/dags")["dags"]] == [False] * 6


def _connections(process):
    try:
        return process.net_connections("inet")
    except (psutil.NoSuchProcess, psutil.AccessDenied):
        return []


def test_the_password_is_private_and_needed(world):
    up = world.up
    assert stat.S_IMODE((up.home / "airflow" / "passwords.json").stat().st_mode) == 0o600
    assert up.passwords["admin"] not in up.console.read_text()
    assert requests.get(f"{up.url}/api/v2/dags").status_code == 401


def test_a_taken_port_and_a_second_up_are_explained(world, cli):
    with world.at_the_terminal():
        same_port = cli("up", "--port", world.up.port)
        same_home = cli("up", "--port", free_port())
    assert (same_port.code, same_home.code) == (1, 1)
    assert f"Port {world.up.port} is taken" in same_port.err
    assert "already running" in same_home.err


def test_writes_that_come_at_once_do_not_lock_each_other_out(world):
    def write(number):
        return world.up.api("POST", "/variables", {"key": f"k{number}", "value": "v"})["key"]

    with ThreadPoolExecutor(8) as clients:
        assert len(set(clients.map(write, range(24)))) == 24


def test_airflows_home_page_shows_a_healthy_install(in_airflow):
    with in_airflow.window.expect_response("**/monitor/health") as shown:
        in_airflow.go_to_screen("/")
    for _ in in_airflow.at_each_width():
        in_airflow.window.get_by_text("Triggerer").wait_for()
    assert {part["status"] for part in shown.value.json().values()} == {"healthy"}


@pytest.mark.parametrize(
    ("dag_id", "field", "hint"),
    [("on_demand", "Make room", "delivery setting still decides"), ("tell", "Message", "Such as")],
)
def test_airflows_forms_speak_of_no_flags(in_airflow, dag_id, field, hint):
    in_airflow.go_to_screen(f"/dags/{dag_id}/runs")
    in_airflow.window.get_by_test_id("trigger-dag-button").click()
    form = in_airflow.window.get_by_role("dialog")
    for _ in in_airflow.at_each_width():
        form.get_by_text(hint).wait_for()
        assert field in form.inner_text()
        assert "--" not in form.inner_text()
