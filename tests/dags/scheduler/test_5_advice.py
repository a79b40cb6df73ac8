"""Following each piece of advice clears its flag, because what it flagged has been put right."""

import shlex
from urllib.parse import unquote

import pytest

from tests.dags.scheduler.world import MONDAY
from tests.dags.support import wait_for

pytestmark = [pytest.mark.airflow, pytest.mark.usefixtures("listening")]

FINE = ["Nothing to flag"]


def follow(tab, athlete, button):
    tab.open().press(button, within=f".inbox li:has(a:text-is('{athlete}'))")


def test_running_again_clears_a_failure_by_delivering_the_week(world, tabs):
    desk, phone = tabs
    world.accounts["shut-out"].coaches[world.intervals.me.id] = "WRITE"
    world.make_poll_due("shut-out")
    follow(phone, "shut-out", "Run again")
    follow(desk, "stale", "Run again")

    assert "(uploaded)" in phone.outcome()
    assert len(world.on_calendar("shut-out")) == len(phone.texts(".tile")) > 0
    assert not any("weekly_plan" in flag for flag in phone.flags("shut-out"))
    assert "waiting for approval" in desk.outcome()
    assert desk.flags("stale") == ["Waiting for approval"]


def test_clearing_an_approval_cannot_upload_a_diff_that_it_does_not_show(world):
    run = world.run_for("stale")
    run_id = run.rpartition("/")[-1]
    world.requests_for_approval(run, 1)
    world.edit_profile("stale", "sat: 0", "sat: 180")
    wait_for(
        lambda: any(run_id in unquote(text) for text in world.sink.titled("the week is late")),
        "the deadline to pass, since Airflow 3.3 cannot clear a run before it",
    )
    world.up.api("POST", f"{run}/clear", {"dry_run": False})

    assert world.up.finish(run) == "failed"
    assert "Start a new run" in world.up.report(run)["outcomes"][0]["cause"]
    assert world.accounts["stale"].ours == []


def test_asking_again_and_reading_now_each_clear_their_own_flag(world, tabs):
    desk, phone = tabs
    account = world.enrol("dozing", "auto")
    world.edit_profile("dozing", "starting_ctl", "timezone: Asia/Dhaka\nstarting_ctl")  # no polls
    world.cli("reconcile", "--athlete", "dozing", now="2026-12-30T09:00:00Z")
    world.cli("plan", "--athlete", "dozing", "--offline")
    account.add_activity(MONDAY.replace(day=2), name="Unseen so far")
    unread, unsent = desk.flags("dozing")
    assert unread == "Nothing read from intervals.icu since Wed 30 Dec"
    follow(desk, "dozing", "Read now")
    follow(phone, "rejects", "Ask for approval")

    phone.answer("Approve")
    desk.outcome()
    assert desk.open("dozing", week="2027-01-02").texts(".tile:has-text('Unseen so far')")
    assert desk.flags("dozing") == [unsent]
    desk.open("dozing").press("Upload now")

    for tab, athlete in ((phone, "rejects"), (desk, "dozing")):
        assert "(uploaded)" in tab.outcome()
        assert len(world.on_calendar(athlete)) == len(tab.texts(".tile")) > 0
        assert tab.flags(athlete) == FINE


def test_the_command_for_a_dry_run_uploads_the_week_that_is_flagged(world, coach):
    monday = MONDAY.replace(day=11) if coach.width < 1000 else MONDAY
    if monday != MONDAY:  # a second week is flagged only where it is Monday already
        world.edit_profile("racer", "starting_ctl", "timezone: Pacific/Auckland\nstarting_ctl")
        world.cli("plan", "--athlete", "racer", "--week", monday)
    advice = f".concern:has-text('Delivery is set to dry run'):has-text('--week {monday}') code"
    [command] = coach.open("racer", week=monday).texts(advice)
    assert world.on_calendar("racer", monday) == []

    world.cli(*shlex.split(command)[1:])
    assert len(world.on_calendar("racer", monday)) >= len(coach.texts(".tile")) > 0
    assert coach.open("racer", week=monday).texts(advice) == []


def test_moving_the_ftp_as_advised_clears_that_flag(world, tabs):
    [advice] = tabs[0].open().inbox("FTP or LTHR should move")
    watts = int(advice.split(" to ")[1].split()[0])
    assert "edit thresholds.ftp there and the FTP on intervals.icu" in advice
    world.edit_profile("racer", "ftp: 250", f"ftp: {watts}")
    world.accounts["racer"].ftp = watts
    world.cli("reconcile", "--athlete", "racer")

    for tab in tabs:
        assert tab.open().inbox("FTP or LTHR should move") == []
        assert f"FTP {watts} W" in tab.open("racer").texts(".facts span")
