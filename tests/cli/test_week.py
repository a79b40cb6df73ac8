"""The commands about the week, as an athlete runs them."""

import datetime as dt
import subprocess
import sys

import pytest

from engine.cli.app import COMMANDS

PROFILE = """\
id: rider
timezone: Europe/Madrid
thresholds: {ftp: 250}
starting_ctl: 45
availability: {tue: 75, wed: 60, thu: 75, fri: 60, sat: 180, sun: 120}
cycling: {rides_per_week: 4}
strength: {days_per_week: 2, available_equipment: [dumbbell, bench]}
events: [{name: "[red]Fondo[/] 3x", date: 2027-02-07, priority: A}]
"""
SESSION = {"id", "date", "sport", "name", "status", "minutes", "tss", "description", "reasons"}


@pytest.fixture(autouse=True)
def profile(project):
    (project / "athlete.yaml").write_text(PROFILE)


def on(week, date):
    return [session for session in week["sessions"] if session["date"] == date]


def test_plan_gives_the_coming_week_in_the_public_shape(cli):
    week = cli("plan", "--json").json
    rides = [session for session in week["sessions"] if session["sport"] == "ride"]
    lifts = [session for session in week["sessions"] if session["sport"] == "strength"]
    assert (week["week_start"], len(rides), len(lifts)) == ("2027-01-04", 4, 2)
    assert week["ride_tss"] == sum(ride["tss"] for ride in rides)
    assert all(SESSION | {"zone", "mode"} <= ride.keys() for ride in rides)
    assert all(lift.keys() >= SESSION for lift in lifts)
    used = {item for lift in lifts for one in lift["exercises"] for item in one["equipment"]}
    assert {"dumbbell"} <= used <= {"dumbbell", "bench"}


def test_planning_again_changes_nothing(cli):
    first = cli("plan", "--json").json
    assert cli("plan", "--json").json == first == cli("status", "--json").json
    assert len(cli("explain", "--json").json["revisions"]) == 1


def test_the_coming_week_is_the_athletes_own(cli, monkeypatch):
    monkeypatch.setenv("MICROCYCLE_NOW", "2027-01-03T23:30:00+00:00")  # Monday in Madrid
    assert cli("plan", "--json").json["week_start"] == "2027-01-11"


def test_the_week_that_spans_new_year(cli, monkeypatch):
    monkeypatch.setenv("MICROCYCLE_NOW", "2026-12-25T12:00:00+00:00")
    week = cli("plan", "--week", "2027-01-02", "--json").json
    assert week["week_start"] == "2026-12-28"
    assert {session["date"][:4] for session in week["sessions"]} == {"2026", "2027"}


@pytest.mark.parametrize(
    ("week", "said"),
    [("2026-06-01", "is over"), ("2029-01-01", "a year away"), ("soon", "not a date")],
)
def test_a_week_that_cannot_be_planned_is_bad_input(cli, week, said):
    result = cli("plan", "--week", week)
    assert result.code == 2
    assert said in result.err


def test_status_of_an_unplanned_week_says_how_to_plan_it(cli):
    assert "microcycle plan --week 2027-01-04" in cli("status").out
    assert cli("status", "--json").json["sessions"] == []


def test_a_races_name_stays_text(cli):
    assert "[red]Fondo[/] 3x (A race)" in cli("plan", "--week", "2027-02-07").out
    openers = on(cli("status", "--week", "2027-02-07", "--json").json, "2027-02-06")[0]
    assert "Fondo[/] 3×" in openers["description"]


def test_plan_reads_the_calendar_and_never_writes_to_it(intervals, cli):
    intervals.me.add_event(dt.date(2027, 1, 9), "HOLIDAY")
    assert on(cli("plan", "--json").json, "2027-01-09") == []
    assert not intervals.writes


def test_plan_works_through_an_outage_and_says_so(intervals, cli):
    intervals.fail(503, on="GET", times=50)
    result = cli("plan", "--json")
    assert result.json["sessions"]
    assert "planned from what was read before" in result.err


def test_one_off_time_changes_the_plan_and_explain_says_why(cli):
    assert [one["role"] for one in on(cli("plan", "--json").json, "2027-01-09")] == ["long"]
    assert cli("available", "2027-01-09", "0").code == 0
    assert on(cli("plan", "--json").json, "2027-01-09") == []
    revision = cli("explain", "--json").json["revisions"][-1]
    assert "time you have" in revision["why"]
    (moved,) = (one for one in revision["changes"] if one.endswith("moved here from Sat 9 Jan"))
    assert moved.startswith("Sun 10 Jan: Long ride")
    assert cli("available", "2027-01-09", "usual", "--json").json == {"days": []}
    assert on(cli("plan", "--json").json, "2027-01-09")


def test_season_projects_to_the_race_and_stores_nothing(cli):
    weeks = cli("season", "--json").json["weeks"]
    assert [week["phase"] for week in weeks] == ["build", "peak", "peak", "taper", "taper"]
    assert 5 <= weeks[-1]["races"][0]["form"] <= 25
    assert cli("status", "--json").json["sessions"] == []


def test_refresh_covers_seven_days_and_uploads_only_when_told(intervals, cli, monkeypatch):
    monkeypatch.setenv("MICROCYCLE_NOW", "2027-01-07T04:30:00+00:00")
    dates = [change["date"] for change in cli("refresh", "--json").json["changes"]]
    assert min(dates) == "2027-01-07"
    assert max(dates) >= "2027-01-13"
    assert not intervals.writes
    cli("refresh", "--apply")
    assert len(intervals.me.ours) == len(dates)
    assert cli("refresh", "--apply", "--json").json["adaptations"] == []
    assert len(intervals.writes) == 1


def test_an_added_session_that_conflicts_is_shown_and_not_stored(cli):
    before = cli("plan", "--json").json
    result = cli("add", "2027-01-05", "--zone", "vo2max", "--minutes", 60, "--apply")
    assert result.code == 2
    assert "one_session_a_day" in result.err
    assert cli("status", "--json").json == before


def test_add_is_a_dry_run_until_applied_and_then_only_once(intervals, cli):
    order = "add", "2027-01-05", "an hour of tempo", "--json"
    assert cli(*order).json["stored"] is False
    assert cli("status", "--json").json["sessions"] == []
    assert cli(*order, "--apply").json["stored"] is cli(*order, "--apply").json["stored"] is True
    assert len(intervals.me.ours) == 1
    [kept] = on(cli("plan", "--json").json, "2027-01-05")
    assert (kept["zone"], kept["minutes"], kept["status"]) == ("tempo", 60, "confirmed")


def test_making_room_replaces_the_planned_session_on_the_calendar_too(intervals, cli):
    cli("deliver", "--apply")
    order = "add", "2027-01-05", "--sport", "strength", "--focus", "upper", "--make-room"
    assert cli(*order, "--apply", "--json").json["made_room"]
    assert [one["sport"] for one in on(cli("status", "--json").json, "2027-01-05")] == ["strength"]
    assert {change["action"] for change in cli("deliver", "--json").json["changes"]} == {
        "unchanged"
    }


@pytest.mark.parametrize("command", [name for names in COMMANDS.values() for name in names])
def test_every_command_has_help(cli, command):
    result = cli(command, "--help")
    assert result.code == 0
    assert f"microcycle {command}" in result.out


def test_planning_imports_nothing_heavy():
    script = (
        "import sys; from engine.cli.app import main; assert main(['plan']) == 0; "
        "heavy = {'airflow', 'neo4j', 'google.genai', 'mcp', 'jinja2', 'apprise'}; "
        "sys.exit(', '.join(heavy & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_athletes_own_sessions_show_with_their_name_and_load(cli, project):
    club = "weekly: [{name: '[b]Club[/]', days: [sat], minutes: 3h, effort: hard, tss: 195}]"
    (project / "athlete.yaml").write_text(PROFILE + club)
    [fixed] = cli("plan", "--json").json["fixed"]
    assert (fixed["date"], fixed["name"], fixed["tss"]) == ("2027-01-09", "[b]Club[/]", 195)
    assert "Sat 9 Jan [b]Club[/] 3:00 195 your own" in " ".join(cli("status").out.split())
