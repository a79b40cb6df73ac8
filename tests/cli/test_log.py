import json
import sys

import pytest

from engine.jobs.logbook import imports
from tests.fixtures.exports import BENCH, LAYOUTS, hevy, strong


@pytest.fixture(autouse=True)
def athlete(project):
    (project / "athlete.yaml").write_text(
        "id: alex\nunits: imperial\nstrength: {days_per_week: 2}\ninjuries: [{area: knee}]\n"
    )


@pytest.fixture
def file(project):
    def write(content, encoding="utf-8"):
        path = project / "export.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return write


def test_a_line_needs_no_quotes_and_is_shown_in_the_athletes_units(cli):
    assert "Barbell Back Squat: 3×5 at 225 lb @8" in cli("log", "squat", "3x5", "225", "@8").out
    assert "3×5 at 225 lb @8" in cli("history", "squat").out
    assert "3 sets, 3,375 lb" in cli("history").out
    assert cli("log", "--undo").out == "Removed the workout and its 3 sets.\n"


def test_a_weekday_is_the_last_one_for_logging_and_the_next_for_planning(cli):
    assert cli("log", "dip 3x8", "--date", "thu", "--json").json["workout"]["date"] == "2026-12-31"
    assert cli("session", "create", "thu", "dip 3x8", "--json").json["date"] == "2027-01-07"


def test_a_session_goes_from_draft_to_done_by_its_day(cli):
    created = cli("session", "create", "today", "squat 3x5 200", "plank 2x30s", "--name", "[red]A")
    assert "[red]A" in created.out
    assert "injured knee" in created.err
    assert "alex-2027-01-03-strength" in cli("session", "list").out
    assert cli("session", "confirm", "--json").json["status"] == "confirmed"
    done = cli("session", "complete", "--did", "squat 200 x 5, 5, 3", "--without", "plank").out
    assert "Barbell Back Squat, set 3: 3 reps, not 5" in done
    assert "Not logged: Plank" in done
    assert "3 reps, not 5" in cli("session", "show").out
    assert "3 reps, not 5" in cli("history", "--date", "today").out
    assert cli("session", "skip").code == 2
    assert "open again" in cli("session", "remove", "log-2027-01-03-strength").out
    assert "skipped: Ill" in cli("session", "skip", "--reason", "Ill").out
    assert "draft" in cli("session", "reopen").out
    assert "cancelled" in cli("session", "cancel", "today").out


def test_a_day_with_two_sessions_asks_which(cli):
    cli("session", "create", "today", "dip 3x8")
    cli("session", "create", "today", "plank 60s")
    refused = cli("session", "complete")
    assert refused.code == 2
    assert "alex-2027-01-03-strength-2" in refused.err


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("briefing", "Injured: knee"),
        ("briefing --context", "Lifting: 2 days a week"),
        ("session coverage", "Mon 4 Jan"),
        ("exercises find rdl", "Romanian Deadlift"),
        ("exercises suggest --pattern vertical_pull", "vertical pull"),
        ("exercises check back squat", "not safe"),
        ("exercises substitutes bench", "Dumbbell Bench Press"),
        ("exercises constraints", "That rules out"),
    ],
)
def test_reports_print_text_and_json(cli, command, shown):
    assert shown in cli(*command.split()).out
    assert cli(*command.split(), "--json").json


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_importing_twice_adds_nothing_in_any_encoding(cli, file, encoding):
    path = file(LAYOUTS["hevy in french"].replace("\n", "\r\n"), encoding)
    assert [cli("import", path, "--json").json["added"] for _ in range(2)] == [1, 0]


def test_an_import_says_what_it_did_and_what_it_did_not_know(cli, file):
    shown = cli("import", file(strong((BENCH, 135, 5), ("Zorb", 5, 5))), "--unit", "lbs").out
    assert "Strong, 2026-12-14: added 1 workout (2 sets saved)." in shown
    assert "Zorb (1 set)" in shown


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (strong((BENCH, 60, 5)), "--unit"),
        (hevy((BENCH, 60, 5)) + hevy((BENCH, "?", 5), day="15 Dec 2026", header=False), "Line 3"),
        ("", "no header"),
        ("just,some\n1,2\n", "no header"),
        (b"PK\x03\x04workbook", "Save the sheet as CSV"),
        (b"\x89PNG\x00\x00\x00\x01", "not a text file"),
    ],
)
def test_a_bad_file_changes_nothing(cli, file, content, cause):
    refused = cli("import", file(content))
    assert (refused.code, refused.out) == (2, "")
    assert cause in refused.err
    assert cli("history", "--json").json["workouts"] == []


def test_a_missing_or_huge_file_is_refused(cli, file):
    assert cli("import", "absent.csv").code == 2
    assert "limit of 25 MB" in cli("import", file(b"x" * (imports.MAX_FILE_MB * 2**20 + 1))).err


def test_a_name_is_matched_once_a_catalogue_has_taught_it(cli, file, project):
    export = file(hevy(("Zorb Roll", 10, 5)))
    assert cli("import", export, "--json").json["unmatched"]
    catalogue = project / "mine.json"
    catalogue.write_text(json.dumps([{"name": "Zorb Roll", "muscles": ["abs"], "equipment": []}]))
    assert cli("import", catalogue, "--json").json["added"] == 1
    again = cli("import", export, "--json").json
    assert (again["added"], again["updated"], again["unmatched"]) == (0, 1, [])


def test_mcp_without_its_extra_says_how_to_get_it(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "engine.mcp.server", raising=False)
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    refused = cli("mcp")
    assert refused.code == 1
    assert "pip install '.[mcp]'" in refused.err


def test_logging_with_no_profile_says_whose_log_it_went_to(cli, project):
    (project / "athlete.yaml").unlink()
    assert "example athlete's log" in cli("log", "dip 3x8").err
