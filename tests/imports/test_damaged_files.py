"""However a file is damaged, it is imported or refused with a message. Nothing else happens."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.athlete.words import read_date
from engine.errors import InputError
from engine.imports.exports.moments import read_moments
from engine.jobs.athletes.backup import back_up, restore
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.logbook.catalogue import import_catalogue
from engine.jobs.logbook.imports import import_log, parse_export
from engine.store import archive
from engine.store.documents import Document
from engine.store.formats import CURRENT
from tests.fixtures.exports import HEVY_TEXT, LAYOUTS

EXAMPLES = 100
ODD = [
    *('"', ",", ";", "\t", "\n", "\r", "\x00", "\x1a", "\ufeff", "", " ", "-", "=", "'", "²", "٣"),
    *("0", "-1", "1e99", "nan", "inf", "1,025", "0.0001", "99999", "9" * 400, "9" * 5000, "1:2:3"),
    *("25:61", "12:00 am", "0001-01-01", "9999-12-31", "31/31/31", "mar", "kg", "lbs", "km", "😀"),
    *("null", "true", "[]", "{}", "[[", '"\\ud83d"', "\\ud83d", "\\u0000", "Set 1:", "x", "1h"),
]
LOGS = [
    *LAYOUTS.values(),
    "Push\nMonday, Dec 14, 2026 at 5:30pm\n\n" + HEVY_TEXT,
    "Date,Exercise,Category,Weight,Weight Unit,Reps,Distance,Distance Unit,Time,Comment\n"
    "2026-11-02,Deadlift,Back,90.0,kgs,4,,,,Slow\n2026-11-03,Rowing,Cardio,,,,2,km,0:08:10,",
]
CATALOGUES = [
    "name,pattern,muscles,equipment,traits,aliases,harder,level\n"
    'Sled Drag,carry,"quads, glutes",other,timed,Drag,Sled Push,beginner\n',
    json.dumps([{"name": "Sled Drag", "muscles": ["quads"], "aliases": ["Drag"], "timed": True}]),
]


@st.composite
def damaged(draw, texts):
    """One of `texts` with a few of its words, numbers or marks replaced."""
    pieces = re.findall(r"\w+|\W", draw(st.sampled_from(texts)))
    for _ in range(draw(st.integers(1, 3))):
        piece = st.sampled_from(ODD) | st.sampled_from(pieces) | st.text(max_size=4)
        pieces[draw(st.sampled_from(range(len(pieces))))] = draw(piece)
    return "".join(pieces).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))


@pytest.fixture
def athlete_id(context):
    return resolve_athlete(context, None)


@settings(max_examples=EXAMPLES)
@given(damaged(LOGS))
def test_a_log_is_refused_or_imported_once(context, athlete_id, data):
    with suppress(InputError):
        if export := parse_export(data, "log.csv", "kg"):
            import_log(context, athlete_id, export)
            assert import_log(context, athlete_id, export).added == 0


@settings(max_examples=EXAMPLES)
@given(damaged(CATALOGUES))
def test_a_catalogue_is_refused_or_imported_once(context, data):
    with suppress(InputError):
        import_catalogue(context, data, "list.csv")
        assert import_catalogue(context, data, "list.csv").added == 0


@settings(max_examples=EXAMPLES)
@given(damaged(["2027-04-18T09:00:00+02:00", "Sun, 18th Apr 2027 at 6:30 p.m.", "18/04/27 18:30"]))
def test_a_date_is_refused_or_in_a_likely_year(data):
    text = data.decode(errors="replace")
    with suppress(InputError):
        assert 1970 <= read_date(text).year <= 2200
    with suppress(InputError):
        assert 1990 <= read_moments({text: 2}, None)[text][0].year < 2100


def test_a_long_backup_is_judged_by_its_ends_and_then_read_whole(project, monkeypatch):
    path = project / "backup.json"
    data = {"é😀": [True, None, -1.5e-7, "\n"]}
    documents = [Document("a", "Workout", str(n), data) for n in range(30)]
    archive.write_archive(path, documents, CURRENT.version)
    whole = path.read_bytes()
    for start_bytes in range(1100, 1201):  # wherever in a document the first part ends
        monkeypatch.setattr(archive, "START_BYTES", start_bytes)
        assert archive.read_archive(path) == documents
    path.write_text(json.dumps(json.loads(whole), sort_keys=True, indent=2), "utf-16")
    assert archive.read_archive(path) == documents
    path.write_bytes(whole[:-30])
    with pytest.raises(InputError, match=r"was cut short\. "):
        archive.read_archive(path)


def test_a_backup_is_refused_or_restored_once(context, athlete_id, project):
    import_log(context, athlete_id, parse_export(LOGS[0].encode(), "log.csv"))
    path = back_up(context, project / "backup.json").path

    @settings(max_examples=EXAMPLES)
    @given(damaged([path.read_text("utf-8")]))
    def restore_twice(data):
        path.write_bytes(data)
        with suppress(InputError):
            restore(context, path, replace=True)
            assert not restore(context, path).changed

    restore_twice()
