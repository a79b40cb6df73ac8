"""Who may see the page, and who may act on it."""

import re

import jwt
import pytest
import requests

from tests.dags.support import free_port

pytestmark = [pytest.mark.airflow, pytest.mark.usefixtures("week")]


def get(world, path, user=None):
    return requests.get(f"{world.up.url}/microcycle{path}", headers=headers_of(world, user))


def post(world, path, user, **form):
    url = f"{world.up.url}/microcycle{path}"
    return requests.post(url, {"athlete": "auto", **form}, headers=headers_of(world, user))


def token_of(world, user):
    return re.search(r'name="token" value="(\w+)"', get(world, "/?athlete=auto", user).text)[1]


def headers_of(world, user):
    if user == "guest":  # as another Airflow may have, and `up` does not
        claims = jwt.decode(world.up.token, options={"verify_signature": False})
        key = world.key("AIRFLOW__API_AUTH__JWT_SECRET")
        token = jwt.encode(claims | {"sub": user, "role": None}, key, "HS512")
    else:
        token = user and world.up.log_in(user)
    return {"Authorization": f"Bearer {token}"} if token else {}


@pytest.mark.parametrize("path", ["/", "/?athlete=racer", "/?page=1", "/?week=nonsense"])
def test_without_a_login_nothing_is_shown(world, path):
    reply = get(world, path)

    assert reply.status_code == 401
    login = re.search(r'<a href="[^"]*">Log in</a>', reply.text)[0]  # it leads back to `path`
    assert "racer" not in reply.text.replace(login, "")


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/openapi.json", "/static/style.css"])
def test_nothing_is_served_beside_the_page(world, path):
    assert get(world, path).status_code == 404


def test_a_user_who_may_not_read_the_weekly_dag_may_not_see_the_athletes(world):
    assert get(world, "/", "guest").status_code == 403
    assert "auto" in get(world, "/", "admin").text


def test_the_page_may_load_nothing_and_is_never_cached(world):
    headers = get(world, "/", "admin").headers

    assert headers["Content-Security-Policy"].startswith("default-src 'none'")
    assert headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("query", "cause"), [("athlete=<b>", "no athlete &#39;&lt;b&gt;"), ("week=soon", "not a date")]
)
def test_a_wrong_address_is_explained(world, query, cause):
    reply = get(world, f"/?{query}", "admin")

    assert reply.status_code == 400
    assert cause in reply.text


def test_someone_who_is_logged_out_is_led_through_the_login_and_back(stranger):
    assert stranger.open("auto").texts("h1") == ["You are not logged in"]
    assert stranger.is_whole()
    stranger.page.get_by_role("link", name="Log in").click()
    stranger.page.locator("input[name=username]").fill("viewer")
    stranger.page.locator("input[name=password]").fill(stranger.world.up.passwords["viewer"])
    stranger.page.keyboard.press("Enter")
    stranger.page.get_by_text("Why this week").wait_for()
    assert stranger.texts(".crumbs") == ["Training / auto"]


def test_a_form_on_another_site_starts_nothing(world, coach):
    before = len(world.runs())
    elsewhere = f"http://127.0.0.1:{free_port()}/"  # the browser sends our cookie from here
    form = f"""<form method="post" action="{coach.url}/microcycle/tell"><button>Win</button>
        <input name="athlete" value="auto"><input name="text" value="skip tuesday"></form>"""
    coach.window.route(elsewhere, lambda route: route.fulfill(body=form, content_type="text/html"))
    coach.window.goto(elsewhere)
    coach.window.get_by_role("button").click()
    coach.window.get_by_text("That form is not from this page").wait_for()
    assert len(world.runs()) == before


@pytest.mark.parametrize("path", ["/run", "/add", "/drop", "/tell", "/answer"])
def test_an_action_needs_a_login_and_the_pages_own_form(world, path):
    token = token_of(world, "admin")

    assert post(world, path, None, token=token).status_code == 401
    for user, sent in [("admin", None), ("admin", "é"), ("viewer", token)]:
        reply = post(world, path, user, token=sent)
        assert (reply.status_code, "not from this page" in reply.text) == (403, True)


@pytest.mark.parametrize("path", ["/run", "/add", "/drop", "/tell"])
def test_a_viewer_cannot_start_a_run_even_with_a_form_of_their_own(world, path):
    fields = {"job": "weekly_plan", "day": "2027-01-09", "sport": "ride", "session": "any"}
    reply = world.post_as_viewer(path, athlete="auto", text="skip tuesday", **fields)
    assert (reply.status_code, "may not do that" in reply.text) == (403, True)


def test_a_form_that_is_wrong_or_out_of_date_is_explained(world):
    token = token_of(world, "admin")

    wrong = post(world, "/add", "admin", token=token, day="soon", sport="ride")
    assert (wrong.status_code, "day: " in wrong.text) == (400, True)
    late = post(world, "/answer", "admin", token=token, gate="gone", answer="Approve")
    assert (late.status_code, "answered already" in late.text) == (409, True)
