"""An id means one athlete, whatever file they came from and whoever shares the store."""

import resource

import pytest

from engine.athlete.profile import Athlete, Profile
from engine.jobs.athletes import files, syncing
from engine.jobs.athletes.roster import files_not_in_force, resolve_athlete, sync_roster
from engine.jobs.monitoring.overview import athletes_in_training


@pytest.fixture
def enter(monkeypatch, tmp_path):
    """Go to a project with an athlete.yaml. Projects with one home have one store."""

    def go(name, text=None, home=None):
        folder = tmp_path / name
        (folder / "config/athletes").mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(folder)
        monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / (home or "home")))
        if text is not None:
            (folder / "athlete.yaml").write_text(text)
        return folder

    return go


@pytest.fixture(params=["aaa", "zzz"])
def restored(request, intervals, cli, enter, tmp_path):
    """Someone whose profile was also ./athlete.yaml, restored beside alex and his week."""
    enter("theirs", f"id: {request.param}", home="their home")
    cli("plan", "--offline")
    cli("backup", tmp_path / "theirs.json")
    enter("project", "id: alex")
    cli("deliver", "--apply")
    assert cli("restore", tmp_path / "theirs.json").code == 0
    intervals.requests.clear()
    return request.param


@pytest.mark.parametrize(
    "command", ["withdraw --apply", "deliver --apply", "refresh --apply", "reconcile", "plan"]
)
def test_a_restored_athlete_is_not_led_to_the_key_owners_calendar(
    restored, intervals, cli, command
):
    refused = cli(*command.split(), "--athlete", restored)
    assert (refused.code, intervals.writes) == (2, [])
    assert f"{restored} has no profile file in this project" in refused.err
    assert {request.route for request in intervals.requests} <= {"GET /"}


def test_commands_act_on_the_restored_athlete_who_is_named(restored, cli, context):
    shown = cli("status", "--athlete", restored, "--json").json
    assert shown["athlete"] == restored
    assert {session["id"].split("-")[0] for session in shown["sessions"]} == {restored}
    assert cli("status", "--json").json["athlete"] == "alex"
    assert [athlete.id for athlete in athletes_in_training(context)] == ["alex"]
    assert "athlete.yaml" not in cli("remove", "--athlete", restored, "--yes").out


def test_a_restored_athlete_reaches_their_own_calendar_with_their_own_key(
    restored, intervals, cli, monkeypatch
):
    theirs = intervals.add_account("i2")
    monkeypatch.setenv(f"INTERVALS_API_KEY_{restored.upper()}", theirs.key)
    assert cli("deliver", "--athlete", restored, "--apply").code == 0
    assert {e["external_id"].split("-")[0] for e in theirs.ours} == {f"microcycle:{restored}"}


@pytest.mark.parametrize("text", ["thresholds: {ftp: lots}", "", "["])
def test_a_broken_file_stands_for_the_athlete_who_had_it_here(restored, project, context, text):
    (project / "athlete.yaml").write_text(text)
    roster = sync_roster(context)
    assert (roster.athlete_ids, len(roster.problems)) == (("alex",), 1)
    assert resolve_athlete(context, restored) == restored


@pytest.mark.parametrize("with_file", [False, True])
def test_a_backup_does_not_take_a_calendar_that_someone_else_has_now(
    intervals, cli, enter, tmp_path, with_file
):
    enter("theirs", "id: aaa", home="their home")
    cli("reconcile")
    cli("backup", tmp_path / "theirs.json")
    folder = enter("project", "id: alex")
    cli("deliver", "--apply")
    cli("restore", tmp_path / "theirs.json")
    assert cli("restore", tmp_path / "theirs.json", "--json").json["changed"] is False
    if with_file:
        (folder / "config/athletes/aaa.yaml").write_text("id: aaa")
    refused = cli("deliver", "--athlete", "aaa", "--week", "2027-01-11", "--apply")
    assert (refused.code, "both lead to" in refused.err, len(intervals.writes)) == (2, True, 1)
    assert cli("deliver", "--athlete", "alex").code == 0


def test_two_projects_on_one_store_keep_their_athletes_apart(intervals, cli, enter, monkeypatch):
    enter("one", "id: alex")
    cli("deliver", "--apply")
    enter("two", "id: bo")
    bos = intervals.add_account("i2")
    monkeypatch.setenv("INTERVALS_API_KEY", bos.key)
    assert cli("deliver", "--apply").err == ""
    assert cli("withdraw", "--athlete", "alex", "--apply").code == 2
    assert len(bos.ours) == len(intervals.me.ours) > 0
    enter("one")
    assert cli("status", "--athlete", "bo", "--json").json["athlete"] == "bo"
    assert cli("status").err == ""


def test_a_file_that_was_never_good_stands_for_nobody_from_another_project(cli, enter, context):
    enter("one", "id: alex")
    cli("plan")
    enter("project", "[")
    assert sync_roster(context).athlete_ids == ()
    assert context.athlete("alex").problem is None
    assert files_not_in_force(context, context.store.athletes()) == ["athlete.yaml"]


def test_two_projects_that_use_one_id_are_warned(cli, enter):
    enter("one", "starting_ctl: 30")
    cli("status")
    for project, text in (("two", "starting_ctl: 60"), ("one", None)):
        enter(project, text)
        assert "replaces another profile with the id athlete" in cli("status").err
    enter("one", "starting_ctl: 31")
    assert cli("status").err == ""


def test_another_project_cannot_take_the_id_of_someone_on_another_account(cli, enter, context):
    enter("one", "intervals: {athlete_id: i7}")
    cli("status")
    enter("two", "intervals: {athlete_id: i8}")
    for arguments in ([], ["--athlete", "athlete"]):
        assert "Choose another id" in cli("status", *arguments).err
    assert context.profile("athlete").intervals.athlete_id == "i7"


def test_an_id_wins_over_the_name_of_somebody_elses_file(context, enter):
    (enter("project") / "config/athletes/sam.yaml").write_text("id: samuel")
    assert resolve_athlete(context, "sam") == "samuel"
    context.store.save_athlete(Athlete(profile=Profile(id="sam"), source="athlete.yaml"))
    assert resolve_athlete(context, "sam") == "sam"


@pytest.mark.parametrize(
    "copy",
    [
        b"id: zoe",
        b"# id: amy\r\nID : 'Zoe'  # copied\r\n",
        b'{"units": "metric", "id": "zoe"}',
        b"  id: zoe\n  units: metric",
        b"id:\n  zoe",
        b"id: >-\n  zoe",
        b"units: metric\rid: zoe\r",
        b'id: "z\\x6fe"',
        "id: Zoë".encode(),
        "id: zoe".encode("utf-16"),
        "id: zoe".encode("utf-8-sig"),
    ],
)
def test_one_athletes_command_finds_a_duplicate_id_however_it_is_written(cli, enter, copy):
    folder = enter("project") / "config/athletes"
    (folder / "zoe.yaml").write_text("starting_ctl: 60")
    cli("status")
    (folder / "amy.yaml").write_bytes(copy)
    assert "amy.yaml has the id zoe" in cli("status", "--athlete", "zoe").err
    assert cli("status", "--athlete", "amy").code == 2


def test_one_athletes_command_parses_nobody_elses_profile(cli, enter, monkeypatch):
    enter("project")
    for name in ("kim", "lee", "sam"):
        cli("init", name)
    read, load = [], files.load_profile
    for module in (files, syncing):
        monkeypatch.setattr(module, "load_profile", lambda *a: read.append(a[0].name) or load(*a))
    assert cli("status", "--athlete", "lee").code == 0
    assert read == ["lee.yaml"]


def test_profiles_that_were_never_synced_still_guard_the_key_owners_calendar(intervals, cli, enter):
    folder = enter("project") / "config/athletes"
    (folder / "kim.yaml").write_text("units: metric")
    (folder / "sam.yaml").write_text("units: metric")
    assert "both lead to" in cli("deliver", "--athlete", "kim", "--apply").err
    (folder / "sam.yaml").write_text("intervals: {athlete_id: i2}")
    assert cli("deliver", "--athlete", "kim", "--apply").code == 0


def test_more_athletes_are_restored_than_files_may_be_open(cli, context, enter, tmp_path):
    for number in range(300):
        context.store.save_athlete(Athlete(profile=Profile(id=f"rider{number}")))
    cli("backup", tmp_path / "all.json")
    enter("project", home="new home")
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        restored = cli("restore", tmp_path / "all.json", "--json")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert len(restored.json["athletes"]) == 300
