import io
import json

import pytest

PROFILE = """
id: alex
timezone: UTC
thresholds: {ftp: 250}
starting_ctl: 45
cycling: {rides_per_week: 4}
strength: {days_per_week: 2}
"""


@pytest.fixture
def profile(project):
    path = project / "athlete.yaml"
    path.write_text(PROFILE)
    return path


def actions(result):
    return {change["action"] for change in result.json["changes"]}


def findings(result):
    return {c["name"]: c for c in json.loads(result.out)["checks"] if c["health"] != "ok"}


def test_deliver_shows_the_diff_and_uploads_only_when_told(intervals, profile, cli):
    assert "Add --apply" in cli("deliver").out
    assert not intervals.writes
    intervals.requests.clear()
    done = cli("deliver", "--apply", "--json")
    assert (actions(done), done.json["applied"], done.json["problems"]) == ({"create"}, True, [])
    assert len(intervals.requests) == 7
    sessions = cli("status", "--json").json["sessions"]
    assert [e["description"] for e in intervals.me.ours] == [s["description"] for s in sessions]
    assert actions(cli("deliver", "--apply", "--json")) == {"unchanged"}
    assert len(intervals.writes) == 1


def test_without_a_key_the_diff_is_shown_and_applying_is_bad_input(profile, cli):
    assert actions(cli("deliver", "--json")) == {"create"}
    refused = cli("deliver", "--apply")
    assert (refused.code, "INTERVALS_API_KEY" in refused.err) == (2, True)


@pytest.mark.parametrize("command", [["deliver", "--apply"], ["withdraw"], ["doctor", "--live"]])
def test_the_example_athlete_never_reaches_a_calendar(intervals, cli, command):
    refused = cli(*command)
    assert (refused.code, "microcycle init" in refused.err) == (2, True)
    assert not intervals.requests


def test_an_event_name_is_shown_as_text(intervals, profile, cli):
    cli("deliver", "--apply")
    intervals.me.edit(intervals.me.ours[0], name="[red]Mine\x1b[2J")
    shown = cli("deliver").out
    assert "[red]Mine" in shown
    assert "\x1b" not in shown


def test_a_new_home_leaves_a_delivered_week_alone(intervals, profile, cli, monkeypatch, tmp_path):
    cli("deliver", "--apply")
    intervals.me.remove(intervals.me.ours[0])
    monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / "new"))
    cli("plan")
    assert actions(cli("deliver", "--apply", "--json")) == {"kept"}
    assert len(intervals.writes) == 1


def test_withdraw_is_a_dry_run_first_and_warns_that_auto_will_upload_again(intervals, profile, cli):
    profile.write_text(PROFILE + "intervals: {delivery: auto}")
    cli("deliver", "--apply")
    assert actions(cli("withdraw", "--json")) == {"delete"}
    assert intervals.me.ours
    assert "Delivery is set to auto" in cli("withdraw", "--apply").err
    assert not intervals.me.ours


def test_a_dry_run_with_nothing_to_do_says_so(intervals, profile, cli):
    assert "nothing to remove" in cli("withdraw").out
    cli("deliver", "--apply")
    assert "nothing to upload" in cli("deliver").out


def test_a_load_that_the_service_did_not_work_out_is_not_called_zero(intervals, profile, cli):
    intervals.left_out["GET /events"] = ["icu_training_load"]
    assert "gives it no load" in cli("deliver", "--apply").err


def test_doctor_says_when_a_failed_check_kept_it_from_the_live_trial(intervals, profile, cli):
    intervals.me.ftp = None
    assert "Not tried" in cli("doctor", "--live", "--yes").out
    assert not intervals.writes


def test_doctor_passes_a_sound_set_up_in_one_request(intervals, profile, cli):
    result = cli("doctor", "--json")
    assert (result.code, findings(result), len(intervals.requests)) == (0, {}, 1)
    assert intervals.key not in result.out


@pytest.mark.parametrize(
    ("account", "name", "code", "advice"),
    [
        ({"key": "another"}, "calendar", 1, "does not accept the key in INTERVALS_API_KEY"),
        ({"timezone": "Asia/Tokyo"}, "time zone", 0, "intervals.icu says Asia/Tokyo"),
        ({"timezone": "Europe/London"}, "time zone", 0, "Europe/London"),
        ({"indoor_ftp": 235}, "thresholds", 0, "indoor FTP is 235 W"),
        ({"ftp": None}, "thresholds", 1, "has no FTP"),
    ],
)
def test_doctor_says_what_to_fix(intervals, profile, cli, account, name, code, advice):
    vars(intervals.me).update(account)
    result = cli("doctor", "--json")
    assert (result.code, list(findings(result))) == (code, [name])
    assert advice in findings(result)[name]["message"]


def test_doctor_finds_a_key_that_may_only_read(intervals, profile, cli):
    intervals.add_account("i2", coached="READ")
    profile.write_text(PROFILE + "intervals: {athlete_id: i2}")
    assert findings(cli("doctor", "--json"))["permission"]["health"] == "failed"


@pytest.mark.parametrize(("delivery", "code"), [("dry_run", 0), ("auto", 1)])
def test_a_missing_key_fails_only_where_uploads_are_wanted(profile, cli, delivery, code):
    profile.write_text(PROFILE + f"intervals: {{delivery: {delivery}}}")
    result = cli("doctor")
    assert (result.code, "INTERVALS_API_KEY" in result.out) == (code, True)


@pytest.mark.parametrize(
    ("path", "name"), [("athlete.yaml", "profile"), ("config/settings.yaml", "set-up")]
)
def test_doctor_reports_a_broken_file_instead_of_stopping(project, cli, path, name):
    (project / "config").mkdir()
    (project / path).write_text("timezon: UTC")
    result = cli("doctor", "--json")
    assert (result.code, "timezon" in findings(result)[name]["message"]) == (1, True)


@pytest.mark.parametrize(("answer", "code"), [("n\n", 0), ("", 2)])
def test_the_live_check_asks_first(intervals, profile, cli, monkeypatch, answer, code):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert (cli("doctor", "--live").code, intervals.writes) == (code, [])


def test_the_live_check_leaves_the_calendar_as_it_was(intervals, profile, cli, monkeypatch):
    own = intervals.me.add_event("2027-02-02")
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    checks = cli("doctor", "--live", "--json").json["checks"]
    assert sum(check["name"].startswith("live") for check in checks) == 10
    assert list(intervals.me.events.values()) == [own]


@pytest.mark.parametrize(
    ("trouble", "name"),
    [
        (lambda s: setattr(s.me, "upsert", s.me.save), "live: upsert"),
        (lambda s: setattr(s.me, "rewrite_text", lambda t: t.replace("3x", "")), "live: steps"),
        (lambda s: s.fail("lost", "POST"), "live: write"),
    ],
)
def test_the_live_check_finds_a_wrong_assumption_and_still_cleans_up(
    intervals, profile, cli, trouble, name
):
    trouble(intervals)
    result = cli("doctor", "--live", "--yes", "--json")
    assert (result.code, name in findings(result), intervals.me.events) == (1, True, {})
