import csv
import json

import pytest

from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import NameMatcher
from engine.strength.exercises.names import words
from tests.strength.lifters import CATALOGUE

MATCHER = NameMatcher(CATALOGUE)


def matched(name, weighted=True):
    exercise = MATCHER.match(name, weighted=weighted).exercise
    return exercise and exercise.name


@pytest.mark.parametrize(
    ("logged", "name"),
    [
        ("Cable Core Pallof Press", "Cable Pallof Press"),
        ("Standing DB Biceps Curls (each side)", "Dumbbell Curl"),
        ("Flat Barbell Bench Press", "Barbell Bench Press"),
        ("Seated Leg Extension Machine", "Leg Extension"),
        ("Plank 1:30", "Plank"),
        ("Press de banca inclinado con mancuernas", "Dumbbell Incline Bench Press"),
        ("Remo inclinado con barra", "Barbell Row"),
        ("Peso muerto rumano (mancuerna)", "Dumbbell Romanian Deadlift"),
        ("Sentadilla (peso corporal)", "Bodyweight Squat"),
        ("Kurzhantel-Schraegbankdruecken", "Dumbbell Incline Bench Press"),
        ("Beinbeuger sitzend", "Seated Leg Curl"),
        ("Bizepscurls mit Langhantel", "Barbell Curl"),
    ],
)
def test_a_name_is_read_word_by_word(logged, name):
    assert matched(logged) == name


@pytest.mark.parametrize(
    "names",
    [
        ("Seated Row (Machine)", "Iso-Lateral High Row (Machine)", "Iso-Lateral Low Row"),
        ("Shoulder Press (Machine)", "Overhead Press (Smith Machine)"),
        ("Hang Snatch", "Power Snatch", "Hang Power Snatch"),
        ("Hang Clean", "Hang Power Clean"),
        ("Decline Crunch", "Decline Sit Up"),
        ("Knee Raise Parallel Bars", "Leg Raise Parallel Bars"),
        ("Hammer Curl (Cable)", "Bicep Curl (Cable)", "Hammer Curl (Dumbbell)"),
        ("High to Low Cable Fly", "Low to High Cable Fly"),
        ("Back Extension (Machine)", "Back Extension (Hyperextension)"),
    ],
)
def test_different_lifts_and_machines_each_have_their_own_history(names):
    assert len(set(map(matched, names)) - {None}) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        *("Chest Fly", "Rear Delt Fly", "Triceps Extension", "Shoulder Press (Standing)"),
        *("Seated Row", "Leg Curl", "Hack Squat", "Aperturas", "Standing Biceps Curl"),
    ],
)
def test_a_name_that_leaves_the_equipment_open_matches_nothing_and_has_candidates(name):
    match = MATCHER.match(name)
    assert match.exercise is None
    assert match.rivals


@pytest.mark.parametrize(
    "name",
    [
        *("Barbell Side Split Squat", "Standing Leg Press", "Weighted Squat", "Glute Squat"),
        *("Bench Press (Barbell) (Each Side)", "Squat (total)", "word " * 500),
    ],
)
def test_no_word_that_changes_the_lift_or_its_weight_is_passed_over(name):
    assert matched(name) is None


def test_a_bodyweight_name_with_a_weight_could_be_any_equipment():
    assert matched("Standing Calf Raise", weighted=False) == "Calf Raise"
    assert matched("Standing Calf Raise") is None
    assert matched("Chin Up") == "Chin-Up"


def test_a_name_can_say_that_it_is_a_pair():
    assert MATCHER.match("Dumbbell Bench Press (pair)").pair


def test_a_users_alias_settles_a_short_name():
    own = CATALOGUE.get("pec-deck").but(aliases=("Chest Fly",))
    assert NameMatcher(Catalogue([*CATALOGUE, own])).match("Chest Fly").exercise is own


def test_real_names_are_mostly_matched_and_keep_the_equipment_that_they_state(reference_data):
    with (reference_data / "real/exercise-names.csv").open(encoding="utf-8") as file:
        logged = [(row["name"], int(row["sets"])) for row in csv.DictReader(file)]
    assert sum(n for name, n in logged if matched(name)) >= 0.88 * sum(n for _, n in logged)
    for name, _ in logged:
        if exercise := MATCHER.match(name).exercise:
            stated = words(name) & {"barbell", "dumbbell", "kettlebell", "band", "cable", "machine"}
            assert stated <= set(exercise.equipment), name


def test_hevys_own_names_keep_hevys_equipment(reference_data):
    ours = {
        "barbell": {"barbell", "ez_bar", "trap_bar"},
        "dumbbell": {"dumbbell"},
        "kettlebell": {"kettlebell"},
        "resistance_band": {"band"},
        "suspension": {"suspension"},
    }
    for template in json.loads((reference_data / "hevy-templates.json").read_text("utf-8")):
        exercise = MATCHER.match(template["title"], weighted=True).exercise
        if exercise and template["equipment"] in ours:
            assert ours[template["equipment"]] & set(exercise.equipment), template["title"]
