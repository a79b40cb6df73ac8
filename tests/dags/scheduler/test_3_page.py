"""What the page says after the first run and the first poll. Nothing here changes anything."""

import re

import pytest

from tests.dags.scheduler.world import MONDAY

pytestmark = [pytest.mark.airflow, pytest.mark.usefixtures("listening")]

LAST_WEEK = "2026-12-28"


def named(items):
    return sorted({item.split()[0] for item in items})


def test_a_refused_key_is_urgent_with_the_cause_and_the_fix(week, coach):
    assert "Nothing to flag" not in coach.flags("shut-out")
    assert coach.texts(".athlete h3")[0] == "shut-out"
    [failure] = coach.open("shut-out").texts(".concern.urgent:has-text('weekly_plan failed')")
    assert week.outcomes["shut-out"]["cause"].replace("`", "") in failure
    assert "run weekly_plan again" in failure
    assert coach.texts(".concern.urgent") == [failure], "one cause is told once"


def test_one_inbox_holds_all_that_waits_for_the_coach(coach):
    coach.open()
    assert named(coach.inbox("Failed")) == ["shut-out", "stale"]
    assert coach.inbox("Waiting for approval") == []
    assert named(coach.inbox("Not reaching the athlete")) == ["rejects"]
    [wrote] = coach.inbox("Wrote")
    assert wrote.startswith("auto Wrote about Tue 5 Jan. “only 40 min today”")
    [ftp] = coach.inbox("FTP or LTHR should move")
    assert ftp.startswith("racer Raise your FTP from 250")
    [event] = coach.inbox("Not ready for their event")
    assert event.startswith("racer Will not be ready for Long way round")
    assert coach.flags("approves") == ["Nothing to flag"]
    assert coach.is_whole()

    coach.page.get_by_role("link", name="See why").click()
    assert "Long way round" in coach.page.locator(":target").inner_text()
    assert coach.texts(":target .badge:text-is('Short')")


def test_a_rejected_week_looks_neither_delivered_nor_waiting(coach):
    [concern] = coach.open("rejects").texts(".concern")
    assert re.match(r"Rejected by admin: \d changes are not on the calendar", concern)
    assert "Required Actions" not in concern
    assert set(coach.texts(".about .badge")) == {"Draft"}
    assert set(coach.open("approves").texts(".about .badge")) == {"Confirmed"}


def test_now_leads_to_today_when_only_next_week_is_planned(coach):
    assert coach.open("approves").texts("h1") == ["4–10 January 2027"]
    coach.page.get_by_role("link", name="Now", exact=True).click()
    assert coach.page.locator(".today .eyebrow").text_content() == "Sun 3"


def test_the_rosters_fitness_and_form_are_todays_in_any_week(coach):
    figures = ".athlete dl div:not(:first-child) dd"
    weeks = [coach.open(week=day).texts(figures) for day in ("2026-11-02", MONDAY, "2027-03-01")]
    assert weeks[0] == weeks[1] == weeks[2]
    assert len(set(weeks[0])) > 2


def test_the_chart_draws_only_what_was_ridden_as_ride_load(world, coach):
    titles = coach.open("auto", week=LAST_WEEK).page.locator(".fitness title").all_text_contents()
    drawn = [int(title.split()[-2]) for title in titles[-7:-1]]
    ridden = dict.fromkeys((f"2026-12-{day}" for day in range(28, 32)), 0)
    ridden |= {"2027-01-01": 0, "2027-01-02": 0}
    for activity in world.accounts["auto"].activities:
        if (
            activity["type"].endswith("Ride")
            and (day := activity["start_date_local"][:10]) in ridden
        ):
            ridden[day] += activity["icu_training_load"]
    assert drawn == [*ridden.values()]
    assert coach.texts(".tile:has-text('Park run')")


def test_a_ride_cut_short_shows_the_time_that_was_ridden(coach):
    [tile] = coach.open("auto", week=LAST_WEEK).texts(".tile.partial")
    assert "25 min · 22 TSS of " in tile
    meter = coach.page.locator(".tile.partial .meter")
    assert meter.locator("i").bounding_box()["width"] < 0.6 * meter.bounding_box()["width"]


def test_a_ride_edited_by_hand_loses_the_planners_role_and_reasons(coach):
    edited = ".about:has(h3:text-is('Coffee ride'))"
    [card] = coach.open("auto", week=LAST_WEEK).texts(edited)
    assert ("Edited by hand" in card, "long ride" in card.lower()) == (True, False)
    assert coach.texts(f"{edited} p.muted") == []
    assert coach.is_whole()


def test_the_tables_are_whole_with_ramp_up_sets_and_warm_up_doses(world, coach):
    coach.open("approves")
    calendar = "".join(event["description"] for event in world.on_calendar("approves"))
    assert len(coach.texts(".lifts small:has-text('Ramp up')")) == calendar.count("Ramp up") > 0
    doses = coach.texts(".lifts tr.muted td:last-child")
    assert doses
    assert all(doses)
    assert coach.is_whole()


def test_the_coachs_method_is_shown_and_followed_and_a_bad_file_is_named(coach):
    [why] = coach.open("racer").texts(".card:has(h2:text-is('Why this week'))")
    assert "Polarized · 1 key ride · hard days: Thu · workouts from mine" in why
    assert "mine/cut.zwo is left out" in why
    [key_ride] = coach.texts(".about:has(.eyebrow:has-text('key ride'))")
    assert key_ride.startswith("THU 7 JAN")
    assert "Club special" in key_ride
    assert coach.is_whole()


def test_in_airflows_frame_the_page_fits_and_follows_its_dark_mode(in_airflow):
    def fits_on(colour):
        for _ in in_airflow.at_each_width():
            assert in_airflow.is_whole()
            assert body.evaluate("body => getComputedStyle(body).backgroundColor") == colour

    body = in_airflow.open_from_the_sidebar().page.locator("body")
    fits_on("rgb(244, 245, 247)")

    in_airflow.window.evaluate("""() => {
        localStorage.setItem("theme", "dark");  // as choosing it in another tab does
        dispatchEvent(new StorageEvent("storage", {key: "theme", newValue: "dark"}));
    }""")
    in_airflow.page.locator("[data-theme=dark]").wait_for()
    body.locator(".athlete", has_text="racer").click()
    body.get_by_text("Why this week").wait_for()
    fits_on("rgb(13, 17, 25)")
