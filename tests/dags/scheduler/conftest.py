"""One `microcycle up` and one roster for this folder. Its files are chapters of one story."""

import json
from types import SimpleNamespace

import pytest

from tests.conftest import NOW
from tests.dags.scheduler.coach import DESK, PHONE, Tab
from tests.dags.scheduler.world import MONDAY, RETRY_AFTER_S, World, fill_the_roster
from tests.dags.support import AlertSink, Up, wait_for
from tests.fakes.intervals import FakeIntervals
from tests.report.conftest import chromium

browser = pytest.fixture(chromium, scope="package", name="browser")


@pytest.fixture(scope="package")
def world(tmp_path_factory, migrated):
    project = tmp_path_factory.mktemp("up")
    with FakeIntervals() as intervals, AlertSink() as sink:
        variables = intervals.environment | {
            "INTERVALS_API_KEY": "",
            "MICROCYCLE_NOW": NOW,
            "MICROCYCLE_ALERT_URLS": sink.url,
        }
        world = World(Up(project, variables), intervals, sink)
        world.configure()
        fill_the_roster(world)
        migrated(world.up.home / "airflow")
        logins = {"admin": "the-coach's-own", "viewer": "only-looks"}
        (world.up.home / "airflow" / "passwords.json").write_text(json.dumps(logins))
        with world.up as up:
            key = {"conn_type": "generic", "password": intervals.key}
            up.api("POST", "/connections", {"connection_id": "microcycle_intervals", **key})
            yield world


@pytest.fixture(scope="package")
def tabs(world, browser):
    """The coach at a desk, and on a phone."""
    return [Tab(browser, world, width).logged_in("admin") for width in (DESK, PHONE)]


@pytest.fixture(params=["desk", "phone"])
def coach(request, tabs):
    return tabs[request.param_index]


@pytest.fixture(scope="package")
def airflows_ui(world, browser):
    """Loaded once, since that takes seconds."""
    tab = Tab(browser, world, DESK).logged_in("admin")
    tab.window.goto(f"{tab.url}/providers")
    tab.window.get_by_role("link", name="Training", exact=True).wait_for()
    tab.window.add_style_tag(content="* { animation: none !important }")  # or it never idles
    return tab


@pytest.fixture
def in_airflow(airflows_ui):
    yield airflows_ui
    airflows_ui.go_to_screen("/providers")  # one that does not keep polling
    airflows_ui.window.set_viewport_size({"width": DESK, "height": 800})


@pytest.fixture(params=[DESK, PHONE], ids=["desk", "phone"])
def stranger(request, world, browser):
    tab = Tab(browser, world, request.param)
    yield tab
    tab.window.close()


@pytest.fixture(scope="package")
def asking(world):
    """The first weekly run, when three athletes wait for an answer."""
    world.intervals.requests.clear()
    world.intervals.fail(429, athlete=world.accounts["auto"].id, retry_after=RETRY_AFTER_S)
    run = world.up.trigger("weekly_plan")
    return SimpleNamespace(run=run, requests=world.requests_for_approval(run, 3))


@pytest.fixture(scope="package")
def week(world, asking, tabs):
    """The same run, once each athlete has met the fate in their name."""
    up, (desk, phone) = world.up, tabs
    desk.open("approves").answer("Approve")
    phone.open("rejects").answer("Reject")
    world.edit_profile("stale", "sat: 180", "sat: 0")
    world.cli("plan", "--athlete", "stale")
    world.answer_in_airflow(asking.run, asking.requests["stale"], "Approve")
    state = up.finish(asking.run)
    outcomes = {outcome["athlete_id"]: outcome for outcome in up.report(asking.run)["outcomes"]}
    return SimpleNamespace(run=asking.run, state=state, outcomes=outcomes)


@pytest.fixture(scope="package")
def listening(world, week, tabs):
    """The `listen` DAG is on its shift, and has been round the roster."""
    world.accounts["auto"].add_event(MONDAY.replace(day=5), "NOTE", name="only 40 min today")
    world.configure(listening=True)
    world.up.parse_again("listen")
    wait_for(lambda: world.sink.titled("listen failed"), "the poll to reach shut-out")
    wait_for(lambda: "listen" in str(tabs[0].open("stale").texts(".runs a")), "its end")
