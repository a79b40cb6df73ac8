"""The first weekly run: who is asked, and what each answer does."""

import pytest

from tests.dags.scheduler.world import RETRY_AFTER_S

pytestmark = pytest.mark.airflow


def test_only_auto_uploads_before_anyone_answers(world, asking):
    assert [name for name in world.accounts if world.on_calendar(name)] == ["auto"]


def test_the_inbox_leads_to_a_request_that_gives_minutes_and_load(asking, coach):
    waiting = coach.open().inbox("Waiting for approval")
    assert sorted(item.split()[0] for item in waiting) == ["approves", "rejects", "stale"]
    assert coach.texts(".athlete h3")[0] == "shut-out", "a failure comes first"

    coach.page.locator(".inbox li", has_text="approves").get_by_text("Review").click()
    coach.page.get_by_role("button", name="Approve").wait_for()
    lines = coach.texts(".asked li")
    assert len(lines) == len(coach.texts(".tile")) > 0
    assert all(" min, " in line and ("TSS" in line or "load" in line) for line in lines)
    assert coach.is_whole()


def test_airflows_own_request_gives_the_same_and_links_to_the_week(asking, in_airflow):
    index = asking.requests["approves"]["task_instance"]["map_index"]
    run, window = asking.run.replace("/dagRuns/", "/runs/"), in_airflow.window
    in_airflow.go_to_screen(f"{run}/tasks/approval.ask/mapped/{index}/required_actions")
    for _ in in_airflow.at_each_width():
        link = window.locator("a", has_text="Open the week").get_attribute("href")
        assert link == f"{in_airflow.url}/microcycle/?athlete=approves&week=2027-01-04"
        assert " TSS)" in window.locator("body").text_content()


def test_a_viewer_sees_the_request_and_has_nothing_to_press(asking, stranger):
    viewer = stranger.logged_in("viewer")
    assert viewer.open("approves").texts(".asked li")
    assert viewer.page.locator("form").count() == 0
    assert viewer.open().inbox("Failed")
    assert viewer.page.locator("form").count() == 0


def test_a_viewer_cannot_answer_even_with_a_form_of_their_own(world, asking, tabs):
    gate = tabs[0].open("rejects").page.locator("input[name=gate]").input_value()
    reply = world.post_as_viewer("/answer", athlete="rejects", gate=gate, answer="Approve")
    assert (reply.status_code, "may not do that" in reply.text) == (403, True)
    assert tabs[0].flags("rejects") == ["Waiting for approval"]


def test_approve_uploads_the_diff_that_was_shown(world, asking, week):
    events, body = world.accounts["approves"].ours, asking.requests["approves"]["body"]
    assert week.outcomes["approves"]["result"] == "uploaded"
    assert len(events) == body.count("\ncreate ") > 0
    assert all(event["name"] in body for event in events)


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
