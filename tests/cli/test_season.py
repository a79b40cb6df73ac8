"""Will I be ready? As an athlete asks it."""

from pathlib import Path

import pytest

PROFILE = """\
id: rider
thresholds: {ftp: 250}
starting_ctl: 45
availability: {tue: 60, thu: 60, sat: 120}
cycling: {rides_per_week: 3}
events: [{name: "<b>Fondo", date: 2027-01-31, minutes: 5h}]
"""


@pytest.fixture(autouse=True)
def profile(project):
    (project / "athlete.yaml").write_text(PROFILE)


def longest_ride(season):
    (event,) = season["events"]
    return next(demand for demand in event["demands"] if demand["name"] == "Longest ride")


def test_too_few_hours_are_said_plainly_beside_each_demand(cli):
    season = cli("season", "--json").json
    assert longest_ride(season) == {
        "name": "Longest ride",
        "unit": "minutes",
        "in_event": 300,
        "needed": 210,
        "reached": 120,
        "status": "short",
    }
    assert season["events"][0]["too_few_hours"]
    said = " ".join(cli("season").out.split())
    assert "Longest ride 5h00 3h30 2h00 short" in said
    assert "your hours and the weeks left are too few" in said
    assert "is taken for a gran fondo, from its name" in said


def test_a_change_is_tried_beside_the_season_as_it_stands_and_nothing_is_stored(cli):
    planned = cli("plan", "--json").json
    tried = cli("season", "--try", "availability: {sat: 4h}", "--json").json
    assert longest_ride(tried)["status"] == "met"
    assert longest_ride(tried["unchanged"])["status"] == "short"
    assert tried["weeks"][0]["ride_minutes"] > tried["unchanged"]["weeks"][0]["ride_minutes"]
    assert cli("plan", "--json").json["sessions"] == planned["sessions"]


def test_another_race_and_more_hours_can_be_tried(cli):
    race = "name: Crit, date: 2027-01-17, priority: B"
    said = cli("season", "--race", race, "--hours", 2).out
    assert "Crit (B), Sun 17 Jan" in said
    assert "With the change" in said


def test_a_race_that_cannot_be_read_names_the_option(cli):
    result = cli("season", "--race", "name: Crit, date: someday")
    assert result.code == 2
    assert "--race" in result.err


def test_the_report_shows_the_same_and_keeps_a_name_as_text(cli):
    html = Path(cli("report", "--json").json["path"]).read_text()
    assert "Will I be ready?" in html
    assert "your hours and the weeks left are too few" in html
    assert "&lt;b&gt;Fondo" in html
    assert "<b>Fondo" not in html


def said(result):
    return " ".join(result.out.split())


def test_a_hopeless_event_gets_a_plain_no_and_is_not_counted_as_training(cli, project):
    (project / "athlete.yaml").write_text(PROFILE.replace("5h}", "15h}"))
    assert "No: your hours and the weeks left are too few" in said(cli("season"))
    assert "Choose a shorter event, or a later one." in said(cli("season"))
    assert "Without it: 3:" in said(cli("season", "--hours", "1"))


def test_more_hours_are_not_asked_for_where_they_would_go_unused(cli, project):
    (project / "athlete.yaml").write_text(PROFILE.replace("5h}", "8h}"))
    tried = said(cli("season", "--try", "availability: {tue: 5h, thu: 5h, sat: 8h}"))
    assert "more hours would not help" in tried
    assert "Find more time" not in tried


def test_a_tried_race_is_reached_and_a_later_one_is_named(cli, project):
    spring = "name: Spring, date: 2027-03-07, minutes: 90"
    tried = cli("season", "--race", spring, "--json").json
    assert [event["name"] for event in tried["events"]] == ["<b>Fondo", "Spring"]
    (project / "athlete.yaml").write_text(PROFILE.replace("5h}]", f"5h}}, {{{spring}}}]"))
    weeks = len(tried["weeks"])
    assert f"Spring on Sun 7 Mar comes after these weeks. `--weeks {weeks}`" in said(cli("season"))


def test_a_week_planned_far_ahead_says_what_it_assumes_and_raises_no_alarm(cli):
    notes = " ".join(cli("plan", "--week", "2027-01-25", "--json").json["notes"])
    assert "The weeks before it are not planned" in notes
    assert "too few" not in notes
