"""The coach works from the page: at a desk on one athlete, and at once on a phone on another."""

import pytest

pytestmark = [pytest.mark.airflow, pytest.mark.usefixtures("week")]


@pytest.fixture
def asked(tabs):
    """Two athletes whose changes wait for approval."""
    return [(tab.open(name), name) for tab, name in zip(tabs, ("approves", "rejects"), strict=True)]


def add_a_ride(tab):
    tab.unfold("Add a session")
    tab.page.locator("select[name=day]").select_option("2027-01-09")
    tab.page.get_by_label("Which ride").fill("50 min recovery")
    tab.page.get_by_label("Make room").check()
    assert tab.is_whole()
    tab.press("Add")


def test_a_ride_that_is_added_and_rejected_gives_its_day_back(world, asked):
    before = [(tab.texts(".tile"), repr(world.on_calendar(name))) for tab, name in asked]
    for tab, _ in asked:
        add_a_ride(tab)
    for tab, _ in asked:
        assert "waiting for approval" in tab.outcome()
        assert any("50 min" in line for line in tab.texts(".asked li"))
        tab.answer("Reject")

    for (tab, name), week in zip(asked, before, strict=True):
        assert "rejected, nothing uploaded" in tab.outcome()
        assert (tab.texts(".tile"), repr(world.on_calendar(name))) == week
        assert tab.flags(name) == ["Nothing to flag"]


def test_a_session_that_is_dropped_and_approved_leaves_the_calendar(world, asked):
    before = [world.on_calendar(name) for _, name in asked]
    for tab, _ in asked:
        tab.unfold("Drop…")
        tab.press("Drop this session")
    for tab, _ in asked:
        tab.answer("Approve")

    for (tab, name), events in zip(asked, before, strict=True):
        assert "(uploaded)" in tab.outcome()
        assert world.on_calendar(name) == events[1:]


def test_a_message_is_answered_and_reaches_the_calendar(world, tabs, in_airflow):
    in_airflow.open_from_the_sidebar().page.locator(".athlete", has_text="shut-out").click()
    told = [(in_airflow, "shut-out"), (tabs[1].open("dozing"), "dozing")]

    def saturday(name):
        return [
            e["moving_time"] for e in world.on_calendar(name) if "-09T" in e["start_date_local"]
        ]

    for tab, name in told:
        assert sum(saturday(name)) > 45 * 60
        tab.unfold("Send a message")
        tab.page.get_by_label("As the athlete would write it").fill("only 45 min on saturday")
        tab.press("Send")
    for tab, name in told:
        tab.page.get_by_role("status").get_by_text("(uploaded)").wait_for()
        assert "at most 45 min" in tab.outcome()
        assert sum(saturday(name)) <= 45 * 60


def test_planning_again_follows_the_profile_and_a_dry_run_says_that_it_held_back(world, tabs):
    desk, phone = tabs
    before = repr(world.accounts["racer"].ours)
    world.edit_profile("auto", "sun: 120", "sun: 0")
    world.edit_profile("auto", "wed: 60", "wed: 0")
    phone.open("auto").press("Plan again")
    add_a_ride(desk.open("racer"))

    assert "(uploaded)" in phone.outcome()
    days = {event["start_date_local"][8:10] for event in world.on_calendar("auto")}
    assert days
    assert not days & {"06", "10"}
    assert "held back by delivery: dry_run" in desk.outcome()
    assert repr(world.accounts["racer"].ours) == before


def test_running_a_failed_message_again_repeats_it_and_its_answer_stands_beside_it(world, tabs):
    desk, account = tabs[0], world.accounts["auto"]
    coaches, account.coaches = account.coaches, {}
    desk.open("auto").unfold("Send a message")
    desk.page.get_by_label("As the athlete would write it").fill("Great work")
    desk.press("Send")
    desk.outcome()
    account.coaches = coaches
    desk.open("auto").press("Run again", within=".concern:has-text('tell failed')")

    assert "“Great work”\nI did not understand" in desk.outcome()
    assert not any("tell" in flag for flag in desk.flags("auto"))
