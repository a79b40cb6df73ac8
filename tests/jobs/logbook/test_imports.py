import datetime as dt

import pytest

from engine.errors import InputError
from engine.jobs.logbook.imports import import_log, parse_export
from engine.jobs.logbook.outcomes import complete_as_written
from engine.jobs.logbook.workouts import log_workout
from engine.training.session import Session, Status
from engine.training.workout import Workout
from tests.fixtures.exports import BENCH, HEVY_TEXT, LAYOUTS, hevy, strong
from tests.jobs.logbook.conftest import TODAY, on_one_store

SET = (BENCH, 60, 8)
TODAYS = hevy(SET, SET, day="3 Jan 2027", start="09:00", end="09:45")


@pytest.fixture
def load(alex):
    def run(text, unit="kg", **options):
        return import_log(*alex, parse_export(text.encode(), "export.csv", unit), **options)

    return run


def weights(workouts):
    return [[logged.weight_kg for logged in workout.sets] for workout in workouts]


@on_one_store
def test_one_session_in_every_layout_and_from_both_apps_is_held_once(load, stored):
    assert [load(text).added for text in LAYOUTS.values()] == [1] + [0] * (len(LAYOUTS) - 1)
    assert weights(stored(Workout)) == [[62.5]]


def test_an_overlapping_export_adds_only_what_is_new(load, stored):
    load(hevy(SET))
    before = stored(Workout)
    evening = hevy(SET, start="19:00", end="19:20", header=False)
    result = load(hevy(SET, title="Renamed") + evening)
    assert (result.added, result.updated, result.unchanged) == (1, 0, 1)
    assert stored(Workout)[:1] == before


@on_one_store
def test_two_exports_pasted_together_hold_each_workout_once(load, stored):
    load(hevy(SET) + "\n" + hevy(SET, SET))
    assert weights(stored(Workout)) == [[60, 60]]


@on_one_store
def test_an_export_made_in_another_time_zone_adds_nothing(load):
    load(hevy(SET))
    assert load(hevy(SET, day="15 Dec 2026", start="02:30", end="03:15")).added == 0
    assert load(hevy(SET, day="15 Dec 2026")).added == 1


def test_a_wrong_unit_is_put_right_by_importing_again(load, stored):
    load(strong((BENCH, 135, 5)), "kg")
    result = load(strong((BENCH, 135, 5)), "lb")
    assert (result.added, result.updated, weights(stored(Workout))) == (0, 1, [[61.235]])
    assert "replace those imported before" in result.notes[0]


@on_one_store
@pytest.mark.parametrize("later_sets", [0, 1])
@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", "Жим сидя"),
        ("cp1250", "Ciężki dzień"),
        ("cp1254", "Göğüs"),
        ("gbk", "腿部训练"),
        ("mac-roman", "Élévation"),
    ],
)
def test_the_original_mends_what_was_garbled_and_stays_mended(
    load, stored, encoding, words, later_sets
):
    def export(words, sets=1):
        text = strong(*[(words, 40, 8)] * sets, title=words)
        return text.replace('"","",', f'"{words}!","{words}?",')

    garbled = words.encode(encoding).decode("cp1252", "replace")
    load(export(garbled))
    assert load(export(words, 1 + later_sets)).updated == 1
    if encoding in ("cp1251", "gbk"):
        assert load(export(garbled)).updated == 0
    (workout,) = stored(Workout)
    assert (workout.name, workout.note) == (words, f"{words}?")
    assert (workout.sets[0].known_as, workout.sets[0].note) == (words, f"{words}!")


def test_a_note_that_was_flattened_is_mended_and_one_of_the_athletes_own_is_not(load, stored):
    load(strong(SET).replace('"","",', '"No 19","Mine",'))
    assert load(strong(SET).replace('"","",', '"№ 19","Théirs",')).updated == 1
    assert [(w.sets[0].note, w.note) for w in stored(Workout)] == [("№ 19", "Mine")]


def test_a_day_of_fitnotes_joins_the_watchs_activity_and_grows_with_later_exports(
    load, stored, alex
):
    context, athlete_id = alex
    watch = Workout(id="w", date=TODAY, sport="strength", source="intervals", started_at=dt.time(9))
    context.store.commit(athlete_id, save=[watch])
    text = f"Date,Exercise,Category,Weight (kgs),Reps\n{TODAY},Barbell Squat,Legs,70,5"
    assert [load(text).updated, load(text).unchanged] == [1, 1]
    assert load(text + f"\n{TODAY},Deadlift,Back,90,5").updated == 1
    assert weights(stored(Workout)) == [[70, 90]]


def test_a_long_file_is_refused_from_its_start_alone():
    data = strong(*[(BENCH, "heavy", 5)] * 20_000).encode() + bytes(100_000)
    with pytest.raises(InputError, match="Line 2: the weight 'heavy'"):
        parse_export(data, "export.csv", "kg")


def test_a_shorter_copy_never_takes_sets_away(load, stored):
    load(hevy(SET, SET))
    assert "keeps them" in load(hevy(SET)).notes[0]
    assert weights(stored(Workout)) == [[60, 60]]


def test_unmatched_names_are_kept_and_listed_and_assistance_is_negative(load, stored):
    result = load(hevy(("Zorb Roll", 10, 5), ("Zorb Roll", 10, 5), ("Pull Up (Assisted)", 15, 6)))
    assert [(each.name, each.sets) for each in result.unmatched] == [("Zorb Roll", 2)]
    assert weights(stored(Workout)) == [[10, 10, -15]]


def test_an_import_completes_the_plan_that_it_matches(load, plan_gym, stored):
    other, plan = plan_gym("deadlift 3x5"), plan_gym()
    assert load(TODAYS).completed_plans == (plan.id,)
    assert {p.id: p.status for p in stored(Session)} == {other.id: "draft", plan.id: "completed"}
    assert load(TODAYS).completed_plans == ()


@pytest.mark.parametrize(("sport", "start"), [("strength", "08:20"), ("unknown", "09:01")])
def test_the_services_activity_is_enriched_and_then_belongs_to_the_log(
    load, hold, stored, sport, start
):
    fields = {"source": "intervals", "activity_ids": ["i1"], "started_at": start}
    hold(Workout(id="i1", date=TODAY, sport=sport, **fields))
    assert (load(TODAYS).updated, load(TODAYS).unchanged) == (1, 1)
    (workout,) = stored(Workout)
    assert (workout.source, workout.sport, workout.activity_ids) == ("hevy", "strength", ("i1",))


@on_one_store
def test_a_stub_at_another_hour_is_left_alone(load, hold):
    hold(Workout(id="i1", date=TODAY, sport="unknown", source="intervals", started_at="14:00"))
    assert load(TODAYS).added == 1


@on_one_store
def test_an_export_replaces_sets_copied_from_the_plan(alex, load, plan_gym, stored):
    complete_as_written(*alex, plan_gym().id)
    load(TODAYS)
    assert weights(stored(Workout)) == [[60, 60]]
    assert stored(Session)[0].status is Status.COMPLETED


@on_one_store
def test_typed_sets_are_neither_doubled_nor_lost(alex, load, stored):
    log_workout(*alex, ["bench 2x8 62.5kg; curl 1x10 12kg"])
    load(TODAYS)
    assert weights(stored(Workout)) == [[60, 60, 12]]


@on_one_store
def test_typed_sets_that_the_export_cannot_mean_are_kept(alex, load, stored):
    log_workout(*alex, ["bench 1x20 20kg"])
    load(TODAYS)
    assert weights(stored(Workout)) == [[60, 60, 20]]


@on_one_store
def test_hevys_text_is_not_logged_again_on_a_later_day(load, stored):
    load(HEVY_TEXT, day=dt.date(2026, 12, 20))
    assert "already held for 2026-12-20" in load(HEVY_TEXT).notes[0]
    assert len(stored(Workout)) == 1
    assert load(HEVY_TEXT, day=TODAY).added == 1


@on_one_store
def test_other_exercises_at_the_same_minute_never_overwrite_a_workout(load, stored):
    load(hevy(SET))
    assert load(hevy(("Deadlift (Barbell)", 90, 5))).unchanged == 1
    assert load(hevy(("Deadlift (Barbell)", 90, 5), title="Pull")).added == 1
    assert weights(stored(Workout)) == [[60], [90]]
