"""The Training page inside a real Airflow API server."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from types import SimpleNamespace

import pytest
import requests

from engine.app.environment import read_environment
from engine.runtime.home import AIRFLOW, AirflowHome
from tests.conftest import NOW
from tests.dags.support import MICROCYCLE, free_port, wait_for, write_athlete

pytestmark = pytest.mark.airflow


@pytest.fixture(scope="module")
def airflow(tmp_path_factory):
    project, port = tmp_path_factory.mktemp("page"), free_port()
    home = AirflowHome(read_environment({"MICROCYCLE_PROJECT": str(project)}))
    home.prepare()
    users = {"AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin,guest:"}
    variables = home.variables() | users | {"MICROCYCLE_NOW": NOW}
    for athlete_id in ("alex", "zoe"):
        write_athlete(project, athlete_id)
    subprocess.run([*MICROCYCLE, "plan", "--athlete", "alex"], env=variables, check=True)
    url = f"http://127.0.0.1:{port}"
    command = [*AIRFLOW, "api-server", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, env=variables, start_new_session=True) as server:

        def is_up():
            assert server.poll() is None
            with suppress(requests.ConnectionError):
                return requests.get(f"{url}/api/v2/version").ok

        try:
            wait_for(is_up, "the API server")
            yield SimpleNamespace(url=url, passwords=json.loads(home.password_file.read_text()))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def get(airflow, path, user=None):
    headers = {}
    if user:
        login = {"username": user, "password": airflow.passwords[user]}
        token = requests.post(f"{airflow.url}/auth/token", json=login).json()["access_token"]
        headers["Authorization"] = f"Bearer {token}"
    return requests.get(f"{airflow.url}/microcycle{path}", headers=headers)


@pytest.mark.parametrize("path", ["/", "/?athlete=alex", "/?page=1", "/?week=nonsense"])
def test_without_a_login_nothing_is_shown(airflow, path):
    reply = get(airflow, path)

    assert reply.status_code == 401
    assert "alex" not in reply.text


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/openapi.json", "/static/style.css"])
def test_nothing_is_served_beside_the_page(airflow, path):
    assert get(airflow, path).status_code == 404


def test_a_user_who_may_not_read_the_weekly_dag_may_not_see_the_athletes(airflow):
    assert get(airflow, "/", "guest").status_code == 403
    assert "alex" in get(airflow, "/", "admin").text


def test_the_page_may_load_nothing_and_is_never_cached(airflow):
    headers = get(airflow, "/", "admin").headers

    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("query", "cause"), [("athlete=<b>", "no athlete &#39;&lt;b&gt;"), ("week=soon", "not a date")]
)
def test_a_wrong_address_is_explained(airflow, query, cause):
    reply = get(airflow, f"/?{query}", "admin")

    assert reply.status_code == 400
    assert cause in reply.text


def test_a_coach_logs_in_and_clicks_through_to_an_athletes_week(airflow, browser):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(airflow.url)
    page.locator("input[name=username]").fill("admin")
    page.locator("input[name=password]").fill(airflow.passwords["admin"])
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Training").click()
    training = page.frame_locator("iframe")

    training.get_by_role("link", name="alex").click()
    training.get_by_text("Why this week").wait_for()
    assert training.locator(".session").count() == 6

    training.get_by_role("link", name="Next week").click()
    training.get_by_text("This week has not been planned").wait_for()
    assert training.locator("h1").inner_text() == "11–17 January 2027"
