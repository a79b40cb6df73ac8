import pytest

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, Muscle
from engine.strength.exercise import PULLS, PUSHES, Pattern
from engine.strength.exercises.built_in import built_in_exercises
from engine.strength.exercises.safety import allowed, check_safety, substitutes
from engine.strength.generator.selection import suggest
from tests.strength.lifters import CATALOGUE

KNEE = frozenset({BodyArea.KNEE})


def test_every_built_in_exercise_is_whole_and_answers_to_its_own_names():
    assert len(CATALOGUE) == len(built_in_exercises()) >= 300
    for exercise in CATALOGUE:
        assert exercise.muscles
        assert exercise.joint_stress is not None
        assert all(CATALOGUE.find(name) is exercise for name in exercise.names)
        assert not exercise.harder or CATALOGUE.get(exercise.harder).pattern is exercise.pattern


@pytest.mark.parametrize("equipment", [[], ["dumbbell"], ["band"], None])
def test_each_usual_set_of_equipment_covers_every_pattern(equipment):
    preferences = StrengthPreferences(available_equipment=equipment)
    assert {each.pattern for each in allowed(CATALOGUE, preferences, frozenset())} == set(Pattern)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Squat (Barbell)", "Barbell Back Squat"),
        ("  SQUATS ", "Barbell Back Squat"),
        ("Bench Press (Dumbbell)", "Dumbbell Bench Press"),
        ("db bench press", "Dumbbell Bench Press"),
        ("Leg Press (Machine)", "Leg Press"),
        ("Pull Up (Assisted)", "Assisted Pull-Up"),
        ("pullups", "Pull-Up"),
        ("Plank (Weighted)", "Plank"),
        ("press", "Barbell Overhead Press"),
        ("chins", "Chin-Up"),
        ("ohp", "Barbell Overhead Press"),
        ("Farmer’s carries", "Farmer's Carry"),
    ],
)
def test_names_are_found_as_apps_and_people_write_them(typed, name):
    assert CATALOGUE.find(typed).name == name


@pytest.mark.parametrize(
    "typed", ["", "!!", "sqat", "Leg Press (Dumbbell)", "Deadlift (Bodyweight)"]
)
def test_finding_never_guesses(typed):
    assert CATALOGUE.find(typed) is None


def test_a_misspelt_name_gets_suggestions():
    assert CATALOGUE.suggest("dedlift")[0] == "Barbell Deadlift"
    assert CATALOGUE.suggest("zzzz") == []


@pytest.mark.parametrize(
    ("typed", "out", "still_in"),
    [
        ("BURPEES", {"burpee", "step-back-burpee"}, "mountain-climber"),
        ("burpie", {"burpee"}, "plank"),
        ("deadlifts", {"barbell-deadlift", "dumbbell-romanian-deadlift"}, "dead-bug"),
        ("Squat (Barbell)", {"barbell-back-squat"}, "goblet-squat"),
        ("olympic lifts", {"power-clean", "snatch"}, "barbell-deadlift"),
        ("jumping", {"box-jump", "pogo-hop"}, "step-up"),
        ("press ups", {"push-up", "decline-push-up"}, "barbell-bench-press"),
        ("Skullcrusher (Barbell)", {"skull-crusher"}, "triceps-pushdown"),
        ("core", {"plank", "dead-bug"}, "push-up"),
        ("calves", {"calf-raise", "pogo-hop"}, "step-up"),
        ("kettlebells", {"turkish-get-up"}, "goblet-squat"),
    ],
)
def test_an_exclusion_covers_what_a_person_means(typed, out, still_in):
    assert out <= CATALOGUE.covered_by(typed)
    assert still_in not in CATALOGUE.covered_by(typed)


def test_a_lift_that_is_only_for_logging_is_never_offered():
    assert CATALOGUE.find("Pause Snatch").log_only
    offered = allowed(CATALOGUE, StrengthPreferences(fitness_level="elite"), frozenset())
    assert not any(each.log_only for each in offered)


def test_an_exclusion_that_names_nothing_excludes_nothing():
    assert not CATALOGUE.covered_by("") | CATALOGUE.covered_by("running")


@pytest.mark.parametrize(
    ("area", "patterns"),
    [
        (BodyArea.KNEE, {Pattern.SQUAT, Pattern.LUNGE}),
        (BodyArea.ANKLE, {Pattern.SQUAT, Pattern.LUNGE}),
        (BodyArea.SHOULDER, PUSHES | PULLS),
        (BodyArea.HAMSTRING, {Pattern.HINGE}),
    ],
)
def test_an_injury_rules_out_whole_patterns(area, patterns):
    exercises = [each for each in CATALOGUE if each.pattern in patterns]
    assert [each.name for each in exercises if check_safety(each, frozenset({area})).safe] == []


def test_a_hurt_wrist_holds_no_free_weight():
    held = [each for each in CATALOGUE if {"barbell", "dumbbell", "kettlebell"} & {*each.equipment}]
    assert not any(check_safety(each, frozenset({BodyArea.WRIST})).safe for each in held)


def test_a_safety_check_gives_its_reason():
    assert check_safety(CATALOGUE.find("squat"), KNEE).reasons == (
        "Barbell Back Squat loads the injured knee.",
    )
    assert check_safety(CATALOGUE.find("bench"), KNEE).safe


def test_unknown_joint_stress_is_safe_only_without_an_injury():
    unknown = CATALOGUE.find("curl").but(joint_stress=None)
    assert check_safety(unknown, frozenset()).safe
    assert not check_safety(unknown, KNEE).safe


def test_substitutes_keep_the_pattern_and_fit_the_equipment_and_injuries():
    preferences = StrengthPreferences(available_equipment=["dumbbell"])
    found = substitutes(CATALOGUE.find("deadlift"), CATALOGUE, preferences, KNEE)
    assert found[0].name == "Dumbbell Romanian Deadlift"
    for each in found:
        assert each.pattern is Pattern.HINGE
        assert set(each.equipment) <= {"dumbbell"}
        assert BodyArea.KNEE not in each.joint_stress


def test_suggestions_lead_with_the_best_lift_for_the_muscle():
    found = suggest(CATALOGUE, StrengthPreferences(), frozenset(), muscles=[Muscle.CHEST])
    assert found[0].name == "Barbell Bench Press"
    assert all(Muscle.CHEST in each.muscles for each in found)
