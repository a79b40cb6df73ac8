"""Who needs attention, and which week and athletes the Training page starts with."""

import datetime as dt
from dataclasses import replace

import pytest

from engine.app.wiring import open_context
from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.outcomes import Outcome
from engine.jobs.monitoring.overview import athlete_overview, athletes_in_training, roster_overview
from engine.jobs.monitoring.runs import record_run
from engine.jobs.monitoring.standing import catch_up
from engine.report.page import training_page
from engine.training.calendar import CalendarEntry, Wellness
from tests.store.samples import MONDAY, athlete, day, ride_plan


def on(context, offset):
    return replace(context, now=dt.datetime.combine(day(offset), dt.time(9), dt.UTC))


def flags(context):
    return [(c.what, c.urgent) for c in concerns(context, context.athlete("alex"))]


@pytest.fixture
def planned(project, cli):
    def plan(delivery="auto"):
        (project / "athlete.yaml").write_text(
            "id: alex\nthresholds: {ftp: 250}\ncycling: {rides_per_week: 3}\n"
            f"intervals: {{delivery: {delivery}}}\n"
        )
        assert cli("plan").code == 0

    return plan


@pytest.fixture
def delivered(intervals, planned, cli):
    planned()
    assert cli("reconcile").code == 0
    assert cli("deliver", "--apply").code == 0


def test_a_delivered_week_needs_no_attention(delivered, context):
    assert flags(context) == []


def test_without_a_key_the_athlete_is_not_connected(planned, context):
    planned()

    assert flags(context) == [("Not connected to intervals.icu", False)]


@pytest.mark.parametrize(("delivery", "urgent"), [("approve", True), ("dry_run", False)])
def test_changes_that_wait_are_urgent_when_they_wait_for_approval(
    intervals, planned, cli, context, delivery, urgent
):
    planned(delivery)
    cli("deliver")

    assert flags(context) == [("3 changes are not on the calendar yet", urgent)]


def test_runs_that_have_stopped_are_noticed(delivered, context):
    assert flags(on(context, 1)) == []
    assert flags(on(context, 7)) == [
        ("Nothing is planned", True),
        ("Nothing read from intervals.icu since Sun 3 Jan", True),
    ]


def test_sickness_misses_and_deep_fatigue_are_flagged_but_one_miss_is_not(delivered, context):
    context.store.commit(
        "alex",
        save=[
            ride_plan("one", -3, status="skipped"),
            Wellness(id="w", date=day(-2), ctl=50, atl=80),
            CalendarEntry(id="flu", date=day(-9), last_day=day(-2), kind="sick"),
        ],
    )
    assert flags(context) == []

    context.store.commit(
        "alex",
        save=[
            ride_plan("two", -2, status="skipped"),
            Wellness(id="w", date=day(-2), ctl=50, atl=81),
            CalendarEntry(id="flu", date=day(-9), last_day=day(1), kind="sick"),
        ],
    )
    assert [what for what, _ in flags(context)] == [
        "Sick until Tue 5 Jan",
        "Skipped 2 sessions in the last week",
        "Very fatigued",
    ]


def test_the_page_opens_on_this_week_and_turns_to_the_next_on_sunday(planned, cli, context):
    planned()
    cli("plan", "--week", day(7))

    starts = [athlete_overview(on(context, n), "alex").view.week_start for n in (-3, 0, 5, 6)]
    assert starts == [MONDAY, MONDAY, MONDAY, day(7)]


def test_the_example_and_athletes_whose_file_is_gone_are_left_out(cli, planned, context):
    cli("plan")
    assert [one.id for one in athletes_in_training(context)] == ["example"]

    planned()
    context.store.save_athlete(athlete("left").but(source="config/athletes/left.yaml"))
    assert [one.id for one in athletes_in_training(context)] == ["alex"]


def test_a_long_roster_is_paged_with_those_who_need_attention_first(context):
    for number in range(32):
        context.store.save_athlete(athlete(f"a{number:02}").but(problem="!" * (number == 31)))

    first, last = (roster_overview(context, page=page) for page in (1, 99))

    assert [week.profile.id for week in first.weeks[:2]] == ["a31", "a00"]
    assert (last.page, [week.profile.id for week in last.weeks]) == (2, ["a29", "a30"])


def test_a_long_roster_shows_failures_at_once_and_the_rest_once_it_has_caught_up(context):
    for number in range(31):
        context.store.save_athlete(athlete(f"a{number:02}"))
    record_run(context, "reconcile", "one", Outcome(athlete_id="a07").failed("A refused key."))

    early = training_page(context, page=1)
    assert ("31 athletes are being checked" in early, "A refused key." in early) == (True, True)
    assert "Nothing to flag" not in early

    with open_context() as job, job.lease("a03"):
        catch_up(context)
    roster = roster_overview(context)
    assert (roster.unchecked, len(roster.inbox["stuck"])) == (frozenset(), 31)
