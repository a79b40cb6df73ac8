"""A roster in one command."""

import json

import pytest

from engine.jobs.athletes.files import load_profile


@pytest.fixture
def roster(intervals, project, cli):
    intervals.add_account("i2", coached="WRITE", name="José M.")
    intervals.add_account("i3", coached="WRITE", name="Jose M")
    intervals.add_account("i4", coached="READ", name="Followed")
    assert cli("init", "--from-account", "--all").code == 0
    return project / "config" / "athletes"


def test_each_athlete_who_can_be_written_to_gets_a_profile_of_their_own(roster, intervals):
    accounts = {path.stem: load_profile(path).intervals.athlete_id for path in roster.iterdir()}
    assert accounts == {"jose-m": "i2", "jose-m-i3": "i3"}
    assert intervals.writes == []


def test_a_second_run_adds_only_who_is_new_and_goes_past_a_failure(roster, intervals, cli):
    edited = roster / "jose-m.yaml"
    edited.write_text(text := edited.read_text() + "# mine\n")
    intervals.add_account("i5", coached="WRITE", name="Refused")
    intervals.add_account("i6", coached="WRITE", name="../New")
    intervals.fail(403, athlete="i5", times=9)
    result = cli("init", "--from-account", "--all")
    assert (result.code, edited.read_text()) == (1, text)
    assert "i5" in result.err
    assert {path.stem for path in roster.iterdir()} == {"jose-m", "jose-m-i3", "new"}


@pytest.mark.parametrize("command", ["plan", "status", "deliver", "refresh", "reconcile", "listen"])
def test_all_gives_what_the_command_gives_for_each(roster, cli, command):
    athletes = cli(command, "--all", "--json").json["athletes"]
    assert [(one["athlete_id"], one["error"]) for one in athletes] == [
        ("jose-m", None),
        ("jose-m-i3", None),
    ]
    assert athletes[0].keys() >= cli(command, "--athlete", "jose-m", "--json").json.keys()


def test_a_refused_account_and_a_broken_file_stop_nobody_else(roster, intervals, cli):
    (roster / "broken.yaml").write_text("availability: [")
    intervals.fail(403, athlete="i2", times=99)
    result = cli("deliver", "--all", "--apply")
    assert result.code == 1
    assert "jose-m: " in result.err
    assert "broken.yaml" in result.err
    assert intervals.accounts["i3"].events
    assert not intervals.accounts["i2"].events


def test_all_and_one_athlete_cannot_both_be_meant(project, cli):
    assert cli("plan", "--all", "--athlete", "sam").code == 2


def test_an_athlete_who_may_only_be_read_is_named(roster, cli):
    said = cli("init", "--from-account", "--all").out
    assert [line for line in said.splitlines() if line.startswith("Skipped")] == [
        "Skipped Followed, account i4: your key may only read their calendar. "
        "Ask them to accept you as their coach."
    ]


def test_one_who_failed_is_named_under_the_same_key_as_the_rest(roster, intervals, cli):
    intervals.fail(403, athlete="i2", times=99)
    athletes = json.loads(cli("plan", "--all", "--json").out)["athletes"]
    named = [(one["athlete"], bool(one["error"])) for one in athletes]
    assert named == [("jose-m", True), ("jose-m-i3", False)]


def test_doctor_names_a_workout_of_the_method_that_cannot_be_read(roster, project, cli):
    (project / "mine").mkdir()
    (project / "mine/broken.zwo").write_text("<workout_file>")
    (project / "config/settings.yaml").write_text("cycling: {method: {workouts: mine}}")
    checks = cli("doctor", "--athlete", "jose-m", "--json").json["checks"]
    [check] = [one for one in checks if one["name"] == "method"]
    assert (check["health"], "mine/broken.zwo" in check["message"]) == ("warning", True)
