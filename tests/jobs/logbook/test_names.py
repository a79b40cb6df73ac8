import pytest

from engine.errors import InputError
from engine.jobs.logbook.history import get_exercise_history
from engine.jobs.logbook.imports import import_log, parse_export
from engine.jobs.logbook.names import forget_name, map_name, mapped_names
from engine.jobs.logbook.workouts import log_workout
from engine.training.workout import Workout
from tests.fixtures.exports import BENCH, hevy, strong
from tests.jobs.logbook.conftest import on_one_store
from tests.strength.lifters import CATALOGUE

FLY = ("Chest Fly", 55, 10)
DUMBBELLS = ("Bench Press (Dumbbell)", 44, 10)


@pytest.fixture
def load(alex):
    return lambda text, unit="kg": import_log(*alex, parse_export(text.encode(), "a.csv", unit))


@pytest.fixture
def sets(stored):
    return lambda: [(s.exercise_id, s.weight_kg) for w in stored(Workout) for s in w.sets]


@pytest.fixture
def misread(stored, hold):
    """Makes the stored sets as format 1 had them: under these exercises, with no logged name."""

    def rewrite(*names):
        (workout,) = stored(Workout)
        blocks = [
            block.but(
                sets=tuple(
                    s.but(exercise_id=CATALOGUE.find(name).id, exercise_name=name, logged_name="")
                    for s in block.sets
                )
            )
            for block, name in zip(workout.blocks, names, strict=True)
        ]
        hold(workout.but(blocks=tuple(blocks)))

    return rewrite


def test_a_mapping_mends_stored_sets_and_holds_for_later_ones(alex, load, sets):
    load(strong(FLY, FLY))
    assert sets() == [(None, 55)] * 2
    assert map_name(*alex, "chest  FLY", "pec deck").sets == 2
    assert load(strong(FLY, FLY)).unchanged == 1
    assert load(strong(FLY, start="2026-12-16 17:30:00")).unmatched == ()
    log_workout(*alex, ["chest fly 1x10 55kg"])
    assert sets() == [("pec-deck", 55)] * 4
    assert len(get_exercise_history(*alex, "Chest Fly", 60).days) == 3


@on_one_store
def test_an_import_lists_what_it_was_unsure_of(load):
    result = load(strong((BENCH, 60, 10), DUMBBELLS, FLY, ("Deadlift", 90, 5)))
    (fly,) = result.unmatched
    assert {"Dumbbell Chest Fly", "Pec Deck"} <= set(fly.could_be)
    pair, deadlift = result.unsure
    assert "two dumbbells" in pair.why
    assert (deadlift.taken_as, deadlift.why) == ("Barbell Deadlift", "it names no equipment")


@on_one_store
def test_a_pair_is_halved_once_and_can_be_taken_back(alex, load, sets):
    load(hevy(DUMBBELLS))
    for _ in range(2):
        map_name(*alex, DUMBBELLS[0], "db bench press", pair=True)
    result = load(hevy(DUMBBELLS))
    assert (result.unchanged, result.notes, sets()) == (1, (), [("dumbbell-bench-press", 22)])
    forget_name(*alex, DUMBBELLS[0])
    assert (sets(), mapped_names(*alex).names) == ([("dumbbell-bench-press", 44)], ())


@on_one_store
def test_help_is_negative_only_while_the_lift_is_assisted(alex, load, sets):
    load(hevy(("Gravitron", 30, 8)))
    map_name(*alex, "Gravitron", "Assisted Pull-Up")
    assert sets() == [("assisted-pull-up", -30)]
    map_name(*alex, "Gravitron", None)
    assert sets() == [(None, 30)]


@on_one_store
@pytest.mark.parametrize(
    ("name", "exercise", "pair", "says"),
    [
        ("Chest Fly", "pek dek", False, "Did you mean"),
        ("Chest Fly", "pec deck", True, "two dumbbells"),
        (" ", "pec deck", False, "empty"),
    ],
)
def test_a_bad_mapping_changes_nothing(alex, name, exercise, pair, says):
    with pytest.raises(InputError, match=says):
        map_name(*alex, name, exercise, pair=pair)
    assert mapped_names(*alex).names == ()


@on_one_store
@pytest.mark.parametrize(("unit", "kg"), [("kg", 55), ("lb", 24.948)])
def test_importing_again_repairs_sets_that_were_misread(load, misread, sets, stored, unit, kg):
    export = strong(FLY, ("Hang Snatch", 55, 3))
    load(export)
    misread("Dumbbell Chest Fly", "Power Snatch")
    assert (load(export, unit).updated, load(export, unit).updated) == (1, 0)
    assert sets() == [(None, kg), ("hang-snatch", kg)]
    assert [s.logged_name for s in stored(Workout)[0].sets] == ["Chest Fly", "Hang Snatch"]


@on_one_store
def test_the_other_apps_export_of_a_misread_workout_is_not_held_twice(load, misread):
    load(strong(FLY))
    misread("Dumbbell Chest Fly")
    assert load(hevy(FLY)).added == 0


@on_one_store
def test_an_export_in_a_language_that_is_not_read_undoes_no_match(load, sets):
    load(hevy((BENCH, 60, 8)))
    load(hevy(("Penkkipunnerrus", 60, 8)))
    assert sets() == [("barbell-bench-press", 60)]
