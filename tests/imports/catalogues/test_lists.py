import json

import pytest

from engine.athlete.vocabulary import Equipment
from engine.errors import InputError
from engine.jobs.logbook.catalogue import import_catalogue, load_catalogue, looks_like_catalogue
from engine.strength.generator.generate import generate
from tests.strength.lifters import CATALOGUE, exercises_in, request_for

MINE = """\
name,pattern,muscles,equipment,traits,joint_stress,aliases
Safety Bar Squat,squat,"quads, glutes",barbell rack,compound loadable main,knee; lower back,SSB
Élévation latérale,isolation,shoulders,Dumbbells,,,
goblet squats,,,,,,Kelchkniebeuge
"""


def imported(context, text, encoding="utf-8"):
    return import_catalogue(context, text.encode(encoding), "mine.csv")


def test_a_list_adds_new_names_and_fills_in_known_ones(context):
    result = imported(context, MINE)
    assert (result.added, result.updated, result.without_joint_stress) == (2, 1, 1)
    catalogue = load_catalogue(context)
    assert catalogue.find("ssb").joint_stress == ("knee", "lower_back")
    assert catalogue.find("ssb").main
    assert not catalogue.find("ssb").log_only
    assert catalogue.find("Kelchkniebeuge").muscles == CATALOGUE.find("goblet squat").muscles


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MINE, "utf-8"),
        (MINE.replace("\n", "\r\n"), "cp1252"),
        (MINE.replace(",", "\t").replace("\t glutes", ", glutes"), "utf-16"),
        ("Exercises\n\n" + MINE.replace("name,", " Exercise Name ,") + ",,,\n", "utf-8-sig"),
    ],
)
def test_importing_again_changes_nothing_however_it_was_saved(context, text, encoding):
    imported(context, MINE)
    result = imported(context, text, encoding)
    assert (result.added, result.updated, result.unchanged) == (0, 0, 3)


def test_left_and_right_rows_become_one_exercise(context):
    rows = [{"name": f"Kickstand Hold ({side})", "is_duration": True} for side in ("Left", "Right")]
    assert imported(context, json.dumps(rows)).added == 1
    exercise = load_catalogue(context).find("Kickstand Hold")
    assert (exercise.per_side, exercise.timed) == (True, True)
    assert exercise.equipment == (Equipment.OTHER,)


def test_an_alias_with_other_equipment_is_another_exercise(context):
    assert imported(context, "name,muscles,equipment\nSquat,quads,bodyweight").added == 1
    assert load_catalogue(context).get("barbell-back-squat").equipment == ("barbell", "rack")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MINE + "Thing,sqat\nOther,,,sofa", r"(?s)Line 5: pattern.*mean squat.*Line 6: equipment"),
        (MINE + ",squat", "Line 5: '' is not a name"),
        (MINE + "Thing,squat,quads,glutes,,,,extra", "more cells"),
        ("name,name\nA,B", "two columns"),
        ("name,pattern\n", "no exercises"),
        ('[{"name": "A"},', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"name": "A"}', "not a list"),
        ("name\n" + "A\n" * 10_001, "more than 10,000"),
        ("name\n" + "A" * 10_000_001, "over 10 MB"),
    ],
    ids=range(10),
)
def test_a_bad_list_names_the_cause_and_changes_nothing(context, text, cause):
    with pytest.raises(InputError, match=cause):
        imported(context, text)
    assert context.store.exercises() == []


@pytest.mark.parametrize("data", [b"Date,Exercise Name,Reps\n", b"\x00\x01\xff", b"hello", b""])
def test_a_workout_log_or_anything_else_is_not_a_list(data):
    assert not looks_like_catalogue(data, "file.csv")


def test_the_public_list_adds_without_overriding_and_never_reaches_the_injured(
    context, reference_data
):
    data = (reference_data / "free-exercise-db.json").read_bytes()
    result = import_catalogue(context, data, "db.json")
    assert (result.added > 550, result.updated) == (True, 0)
    assert import_catalogue(context, data, "db.json").added == 0
    catalogue = load_catalogue(context)
    assert Equipment.OTHER in catalogue.find("Atlas Stones").equipment
    assert Equipment.PULL_UP_BAR in catalogue.find("Hanging Pike").equipment
    for seed in range(10):
        session = generate(request_for(seed=seed, minutes=90, injuries={"neck"}), catalogue)
        assert all(exercises_in(each for block in session.blocks for each in block.sets))
