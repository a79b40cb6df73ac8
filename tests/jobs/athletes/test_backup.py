"""`backup`, `restore` and `remove`, as a user runs them."""

import json
import stat
from pathlib import Path

import pytest

from engine.app.stores import reports_folder
from engine.app.wiring import open_context
from engine.store.formats import CURRENT
from engine.training.session import Session
from tests.store.samples import SANDBAG, athlete, gym_plan, ride_plan, workout


def stored():
    with open_context() as context:
        return context.store.export()


@pytest.fixture
def backup(context, cli):
    context.store.save_exercises([SANDBAG])
    for athlete_id in ("alex", "zoe"):
        context.store.save_athlete(athlete(athlete_id))
        context.store.commit(athlete_id, save=[ride_plan(name="Café 💪"), gym_plan(), workout()])
    return Path(cli("backup", "--json").json["path"])


@pytest.fixture
def move_home(monkeypatch, tmp_path):
    return lambda: monkeypatch.setenv("MICROCYCLE_HOME", str(tmp_path / "new home"))


def test_an_athlete_moves_to_neo4j_and_back_with_nothing_lost(
    backup, cli, request, monkeypatch, move_home
):
    request.getfixturevalue("neo4j_env")
    assert stored() == []
    assert cli("restore", backup, "--json").json["athletes"] == ["alex", "zoe"]
    cli("backup", "from-neo4j.json")
    monkeypatch.delenv("NEO4J_URI")
    move_home()
    cli("restore", "from-neo4j.json")
    cli("backup", "from-sqlite.json")

    assert Path("from-neo4j.json").read_bytes() == backup.read_bytes()
    assert Path("from-sqlite.json").read_bytes() == backup.read_bytes()


def test_a_backup_is_private_and_never_replaces_a_file_unasked(backup, cli):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert cli("backup", "--json").json["path"] != str(backup)

    backup.write_text("precious")
    assert cli("backup", backup).code == 2
    assert backup.read_text() == "precious"
    assert cli("backup", backup, "--force", "--json").json["documents"] == 9


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_one_athlete_travels_with_the_exercises_they_need(backup, cli, move_home, command):
    only = {command: ["--athlete", "zoe"]}
    cli("backup", "zoe.json", *only.get("backup", []))
    move_home()
    cli("restore", "zoe.json", *only.get("restore", []))

    assert {(d.owner, d.kind) for d in stored()} == {
        ("", "Exercise"),
        *(("zoe", kind) for kind in ("Athlete", "Plan", "Workout")),
    }


def test_restoring_what_is_already_there_changes_nothing(backup, cli):
    assert cli("restore", backup, "--json").json["changed"] is False


def test_restoring_brings_back_what_was_deleted_without_asking(backup, cli, context):
    before = stored()
    context.store.commit("alex", delete=[workout()])

    assert "Restored alex, zoe" in cli("restore", backup).out
    assert stored() == before


def test_newer_work_is_overwritten_only_on_request_and_can_be_had_back(backup, cli, context):
    old = stored()
    context.store.commit("alex", save=[ride_plan("since")])
    new = stored()

    refusal = cli("restore", backup)
    assert (refusal.code, stored()) == (2, new)
    assert "for alex. Nothing was changed. Add --replace" in refusal.err

    undo = cli("restore", backup, "--replace", "--json").json["replaced"]["path"]
    assert stored() == old
    cli("restore", undo)
    assert stored() == new


def test_a_changed_exercise_is_not_overwritten_silently(backup, cli, context):
    context.store.save_exercises([SANDBAG.but(name="Renamed")])

    assert "shared exercises" in cli("restore", backup).err
    assert context.store.exercises()[0].name == "Renamed"


def test_a_restore_waits_for_a_job_that_is_changing_the_athlete(backup, cli, context):
    with context.lease("zoe"):
        assert "Another job is changing zoe" in cli("restore", backup).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_still_restores(backup, cli, move_home, encoding):
    before = stored()
    backup.write_text(
        json.dumps(json.loads(backup.read_bytes()), indent=4), encoding, newline="\r\n"
    )
    move_home()
    cli("restore", backup)

    assert stored() == before


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-40], "cut short"),
        (lambda text: "[" * 100_000, "not a Microcycle backup"),
        (lambda text: '{"name": "something else"}', "not a Microcycle backup"),
        (lambda text: text.replace(f'"format": {CURRENT.version}', '"format": 99'), "format 99"),
        (lambda text: text.replace('"owner": "zoe", ', ""), "damaged"),
        (lambda text: text.replace('"kind": "Workout"', '"kind": "Nap"'), "Nap 'done'"),
        (lambda text: text.replace('"tss": 50', '"tss": "lots"'), "Plan 'ride'"),
        (lambda text: text.replace('"id": "gym", "data"', '"id": "x", "data"'), "disagrees"),
    ],
)
def test_a_bad_backup_is_explained_and_restores_nothing(backup, cli, move_home, spoil, cause):
    backup.write_text(spoil(backup.read_text("utf-8")), "utf-8")
    move_home()

    result = cli("restore", backup)

    assert (result.code, stored()) == (2, [])
    assert cause in result.err


def test_removal_needs_consent_and_takes_the_reports_too(backup, cli, context, project):
    (project / "athlete.yaml").write_text("id: [a broken file does not stand in the way")
    reports = {name: reports_folder(context.environment, name) for name in ("alex", "zoe")}
    for folder in reports.values():
        folder.mkdir(parents=True)
        (folder / "2027-01-04.html").touch()

    assert "--yes" in cli("remove", "--athlete", "alex").err
    assert context.store.find(Session, "alex")

    assert "athlete.yaml too" in cli("remove", "--athlete", "alex", "--yes").out
    assert {document.owner for document in stored()} == {"", "zoe"}
    assert [folder.exists() for folder in reports.values()] == [False, True]
    assert cli("remove", "--athlete", "nobody", "--yes").code == 2
