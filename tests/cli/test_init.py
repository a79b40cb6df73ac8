"""`init --from-account`."""

import datetime as dt

import pytest

from engine.app.settings import Settings, read_settings
from engine.jobs.athletes.files import load_profile
from engine.training.dates import DAY, WEEK

MONDAY = dt.date(2026, 12, 28)


def live_twelve_weeks(account, club="Club ride"):
    for monday in (MONDAY - ago * WEEK for ago in range(12)):
        account.add_activity(monday + DAY, type="VirtualRide", average_heartrate=140)
        account.add_activity(monday + 2 * DAY, type="WeightTraining", minutes=45, load=20)
        account.add_activity(monday + 5 * DAY, minutes=180, load=190, name=club)


def test_the_profile_is_the_week_that_was_lived_and_it_plans(intervals, project, cli):
    live_twelve_weeks(intervals.me)
    assert cli("init", "--from-account").code == 0
    profile = load_profile(project / "athlete.yaml")
    minutes = {day: time for day, time in profile.availability if time}
    assert minutes == {"tue": 60, "wed": 45, "sat": 180}
    cycling = profile.cycling
    assert (cycling.rides_per_week, cycling.indoor, cycling.mode) == (2, ("tue",), "hr")
    assert (profile.strength.preferred_days, profile.thresholds.ftp) == (("wed",), None)
    assert ("Club ride", ("sat",), 180) in [(s.name, s.days, s.minutes) for s in profile.weekly]
    assert "# Seen on 12 Saturdays" in (project / "athlete.yaml").read_text()
    assert cli("plan", "--json").json["sessions"]
    assert intervals.writes == []


@pytest.mark.parametrize(
    "name", ['Club: "A" #1 {x} \\ é', "Club\u2028intervals:\x85\n  delivery: auto", "*Madrid: !!x"]
)
def test_a_name_from_the_account_stays_a_name(intervals, project, cli, name):
    live_twelve_weeks(intervals.me, name)
    cli("init", "--from-account")
    profile = load_profile(project / "athlete.yaml")
    assert " ".join(name.split()) in [session.name for session in profile.weekly]
    assert profile.intervals.delivery == "dry_run"


@pytest.mark.parametrize(("stubs", "said"), [(0, "no recent history"), (3, "Strava hides")])
def test_without_a_history_the_defaults_hold_and_it_says_so(intervals, project, cli, stubs, said):
    for ago in range(stubs * 10):
        intervals.me.add_stub(MONDAY - 2 * ago * DAY)
    result = cli("init", "--from-account")
    assert said in result.err
    assert "usual defaults" in result.err
    profile = load_profile(project / "athlete.yaml")
    assert (profile.availability.sat, profile.weekly) == (120, ())


@pytest.mark.parametrize("arguments", [["sam", "--athlete-id", "i77"], ["i77"]])
def test_a_coach_reads_the_athletes_account(intervals, project, cli, arguments):
    live_twelve_weeks(intervals.add_account("i77", coached="WRITE"))
    assert cli("init", *arguments, "--from-account").code == 0
    profile = load_profile(project / f"config/athletes/{arguments[0]}.yaml")
    assert (profile.intervals.athlete_id, profile.availability.sat) == ("i77", 180)


def test_nothing_is_overwritten_and_the_coach_is_not_taken_for_an_athlete(intervals, project, cli):
    (project / "athlete.yaml").write_text("id: coach")
    assert "exists already" in cli("init", "--from-account").err
    assert "--athlete-id" in cli("init", "sam", "--from-account").err
    assert [path.read_text() for path in project.rglob("*.yaml")] == ["id: coach"]


def test_without_a_key_nothing_is_written(project, cli):
    result = cli("init", "--from-account")
    assert (result.code, list(project.iterdir())) == (2, [])
    assert "INTERVALS_API_KEY" in result.err


def test_a_rider_whose_every_ride_is_regular_is_told_that_none_is_left_to_plan(
    intervals, project, cli
):
    for monday in (MONDAY - ago * WEEK for ago in range(12)):
        intervals.me.add_activity(monday + DAY, minutes=90, load=100, name="Chaingang")
        intervals.me.add_activity(monday + 5 * DAY, minutes=180, load=190, name="Club ride")

    assert "no ride will be planned" in cli("init", "--from-account").err
    assert cli("plan", "--json").json["sessions"] == []


def test_an_account_that_may_only_be_read_gets_no_advice_to_upload(intervals, project, cli):
    intervals.add_account("i77", coached="READ")
    said = cli("init", "i77", "--from-account").out
    assert "may only read" in said
    assert "--apply" not in said


@pytest.mark.parametrize("arguments", [[], ["--from-account"]])
def test_settings_are_written_once_and_change_no_default(intervals, project, cli, arguments):
    assert "config/settings.yaml" in cli("init", *arguments).out
    assert read_settings(project) == Settings()

    (project / "config/settings.yaml").write_text("timezone: Europe/Madrid")
    assert cli("init", "sam").code == 0
    assert read_settings(project).timezone == "Europe/Madrid"
