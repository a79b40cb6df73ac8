"""The Training page inside a real Airflow API server."""

import hmac
import json
import os
import re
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
from tests.report.visiting import log_in

pytestmark = pytest.mark.airflow


@pytest.fixture(scope="module")
def airflow(tmp_path_factory):
    project, port = tmp_path_factory.mktemp("page"), free_port()
    home = AirflowHome(read_environment({"MICROCYCLE_PROJECT": str(project)}))
    home.prepare()
    users = {"AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin,viewer:viewer,guest:"}
    variables = home.variables() | users | {"MICROCYCLE_NOW": NOW}
    for athlete_id in ("alex", "zoe"):
        write_athlete(project, athlete_id)
    subprocess.run([*MICROCYCLE, "plan", "--all"], env=variables, check=True)
    url = f"http://127.0.0.1:{port}"
    command = [*AIRFLOW, "api-server", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, env=variables, start_new_session=True) as server:

        def is_up():
            assert server.poll() is None
            with suppress(requests.ConnectionError):
                return requests.get(f"{url}/api/v2/version").ok

        try:
            wait_for(is_up, "the API server")
            passwords = json.loads(home.password_file.read_text())
            yield SimpleNamespace(url=url, passwords=passwords, variables=variables)
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def get(airflow, path, user=None):
    return requests.get(f"{airflow.url}/microcycle{path}", headers=headers_of(airflow, user))


def post(airflow, path, user, **form):
    url = f"{airflow.url}/microcycle{path}"
    return requests.post(url, {"athlete": "alex", **form}, headers=headers_of(airflow, user))


def token_of(airflow, user):
    return re.search(r'name="token" value="(\w+)"', get(airflow, "/?athlete=alex", user).text)[1]


def headers_of(airflow, user):
    headers = {}
    if user:
        login = {"username": user, "password": airflow.passwords[user]}
        token = requests.post(f"{airflow.url}/auth/token", json=login).json()["access_token"]
        headers["Authorization"] = f"Bearer {token}"
    return headers


@pytest.mark.parametrize("path", ["/", "/?athlete=alex", "/?page=1", "/?week=nonsense"])
def test_without_a_login_nothing_is_shown(airflow, path):
    reply = get(airflow, path)

    assert reply.status_code == 401
    login = re.search(r'<a href="[^"]*">Log in</a>', reply.text)[0]  # it leads back to `path`
    assert "alex" not in reply.text.replace(login, "")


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
    log_in(page, airflow.url, "admin", airflow.passwords["admin"])
    page.get_by_role("link", name="Training").click()
    training = page.frame_locator("iframe")

    training.get_by_role("link", name="alex").click()
    training.get_by_text("Why this week").wait_for()
    assert training.locator(".session").count() == 6

    training.get_by_role("link", name="Next week").click()
    training.get_by_text("This week has not been planned").wait_for()
    assert training.locator("h1").inner_text() == "11–17 January 2027"

    page.evaluate("localStorage.setItem('theme', 'dark')")
    page.reload()
    training.locator("[data-theme=dark]").wait_for()
    background = training.locator("body").evaluate("b => getComputedStyle(b).backgroundColor")
    assert background == "rgb(13, 17, 25)"


def test_someone_who_is_logged_out_is_led_through_the_login_and_back(airflow, browser):
    page = browser.new_page(viewport={"width": 360, "height": 800})
    page.goto(f"{airflow.url}/microcycle/?athlete=alex")
    login = page.get_by_role("link", name="Log in").evaluate("link => link.href")

    log_in(page, login, "viewer", airflow.passwords["viewer"])
    page.get_by_text("Why this week").wait_for()
    assert page.locator("form").count() == 0


@pytest.mark.parametrize("path", ["/run", "/add", "/drop", "/tell", "/answer"])
def test_an_action_needs_a_login_and_the_pages_own_form(airflow, path):
    token = token_of(airflow, "admin")

    assert post(airflow, path, None, token=token).status_code == 401
    for user, sent in [("admin", None), ("admin", "é"), ("viewer", token)]:
        reply = post(airflow, path, user, token=sent)
        assert (reply.status_code, "not from this page" in reply.text) == (403, True)


def test_a_viewer_cannot_start_a_run_even_with_a_form_of_their_own(airflow):
    key = airflow.variables["AIRFLOW__API__SECRET_KEY"].encode()
    token = hmac.new(key, b"training page viewer", "sha256").hexdigest()

    reply = post(airflow, "/run", "viewer", token=token, job="weekly_plan")
    assert (reply.status_code, "may not do that" in reply.text) == (403, True)


def test_a_form_that_is_wrong_or_out_of_date_is_explained(airflow):
    token = token_of(airflow, "admin")

    wrong = post(airflow, "/add", "admin", token=token, day="soon", sport="ride")
    assert (wrong.status_code, "day: " in wrong.text) == (400, True)
    late = post(airflow, "/answer", "admin", token=token, gate="gone", answer="Approve")
    assert (late.status_code, "answered already" in late.text) == (409, True)
