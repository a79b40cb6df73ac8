import datetime as dt

import pytest

from engine.errors import InputError
from engine.imports.exports.csv_export import hopeful_rows
from engine.imports.exports.model import ExportedSet
from engine.imports.exports.reading import read_export
from engine.imports.exports.table import find_table
from tests.fixtures.exports import BENCH, HEVY_HEADER, HEVY_TEXT, LAYOUTS, hevy, strong

SET = (BENCH, 60, 5)


def day_of(text, **options):
    return [workout.date.isoformat() for workout in read_export(text, "kg", **options).workouts]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_workout(layout):
    (workout,) = read_export(LAYOUTS[layout], "kg").workouts
    assert (workout.date, workout.name) == (dt.date(2026, 12, 14), "Push")
    assert workout.started_at.replace(second=0) == dt.time(17, 30)
    assert workout.duration_s == (None if "2017" in layout else 2700)
    assert workout.sets == [ExportedSet(BENCH, reps=7, weight_kg=62.5)]


def test_kinds_supersets_and_notes_with_line_breaks_are_kept():
    start = '"A","2 Jan 2026, 06:00","2 Jan 2026, 06:40","Tired"'
    text = (
        f'{HEVY_HEADER}\n{start},"Dip",0,"Lean\nforward",0,"warmup",,6,,,\n'
        f'{start},"Dip",0,"Lean\nforward",1,"dropset",5,4,,,9.5\n'
        f'{start},"Farmers Walk",,"",0,"failure",30,,0.04,35,'
    )
    (workout,) = read_export(text).workouts
    assert workout.note == "Tired"
    assert workout.sets == [
        ExportedSet("Dip", "warmup", reps=6, note="Lean\nforward", superset="0"),
        ExportedSet("Dip", "drop", reps=4, weight_kg=5, rpe=9.5, superset="0"),
        ExportedSet("Farmers Walk", "failure", duration_s=35, distance_m=40, weight_kg=30),
    ]


def test_weights_with_no_unit_are_never_guessed():
    with pytest.raises(InputError, match=r"Line 2: .*no unit.*--unit kg or --unit lb"):
        read_export(strong(SET))
    assert read_export(strong((BENCH, 100, 5)), "lb").workouts[0].sets[0].weight_kg == 45.359


def test_bodyweight_sets_need_no_unit():
    assert read_export(strong(("Push Up", 0, 12))).workouts[0].sets == [
        ExportedSet("Push Up", reps=12)
    ]


def test_the_files_own_unit_wins_and_says_so():
    export = read_export(hevy(SET), "lb")
    assert export.workouts[0].sets[0].weight_kg == 60
    assert "in kg" in export.notes[0]


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("3 févr. 2026", "2026-02-03"),
        ("3 août 2026", "2026-08-03"),
        ("3 juil. 2026", "2026-07-03"),
        ("3 juin 2026", "2026-06-03"),
        ("3. März 2026", "2026-03-03"),
        ("3 ene 2026", "2026-01-03"),
        ("3 de out. de 2026", "2026-10-03"),
        ("3 мая 2026", "2026-05-03"),
        ("3 Ağu 2026", "2026-08-03"),
        ("3 10月 2026", "2026-10-03"),
        ("Sept 3, 2026", "2026-09-03"),
        ("03-Sep-26", "2026-09-03"),
    ],
)
def test_month_names_follow_the_apps_language(written, day):
    assert day_of(hevy(SET, day=written)) == [day]


def test_a_spreadsheets_serial_number_is_a_date():
    (workout,) = read_export(strong(SET, start="46370.75"), "kg").workouts
    assert (workout.date, workout.started_at) == (dt.date(2026, 12, 14), dt.time(18))


def test_an_ambiguous_date_is_settled_by_the_file_or_by_the_user_and_never_guessed():
    text = strong(SET, start="04/03/2026 18:00")
    with pytest.raises(InputError, match=r"Line 2: .*ambiguous.*--date-order"):
        day_of(text)
    assert day_of(text, date_order="mdy") == ["2026-04-03"]
    later = strong(SET, start="25/03/2026 18:00", header=False)
    assert day_of(text + later) == ["2026-03-04", "2026-03-25"]


def test_a_comma_before_three_digits_is_settled_by_the_other_numbers():
    with pytest.raises(InputError, match="ambiguous"):
        read_export(strong((BENCH, '"1,025"', 5)), "lb")
    pounds = read_export(strong((BENCH, '"1,025"', 5), (BENCH, 92.5, 5)), "lb")
    assert pounds.workouts[0].sets[0].weight_kg == 464.932
    kilos = read_export(strong((BENCH, '"43,091"', 5), (BENCH, '"92,5"', 5)), "kg")
    assert kilos.workouts[0].sets[0].weight_kg == 43.091


def test_a_workout_that_was_left_running_has_no_length():
    assert read_export(hevy(SET, start="06:00", end="23:00")).workouts[0].duration_s is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (hevy(SET, (BENCH, "heavy", 5)), "Line 3: the weight 'heavy' is not a number"),
        (hevy((BENCH, 60, -5)), "Line 2: the reps '-5' is not between"),
        (hevy((BENCH, 60, 5.5)), "not a whole number"),
        (hevy((BENCH, "1e99", 5)), "not between"),
        (hevy(SET, day="31 Feb 2026"), "Line 2: .* is not a date"),
        (hevy(("", 60, 5)), "Line 2 has no exercise"),
        (hevy(SET, SET)[:-25], "Line 3 .*cut short"),
        (strong((BENCH, "62,5", 5)) + "8", "Line 2 has 13 cells"),
        (HEVY_HEADER, "no sets"),
        (hevy(SET).replace('"reps"', '"x"'), "no column for reps"),
        (hevy(SET).replace('"exercise_title"', '"x"'), "no column for exercise"),
        ("Logged with Hevy\n\nDip\nSet 1: 5 bananas", "Line 4"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_export(text, "kg")


FITNOTES = {
    "Date,Exercise,Category,Weight,Weight Unit,Reps,Distance,Distance Unit,Time,Comment": "100,lbs",
    "Date,Exercise,Category,Weight (lbs),Reps,Distance,Distance Unit,Time,Comment": "100.0",
    "Date,Exercise,Category,Weight (kg),Weight (lbs),Reps,Distance,Distance Unit,Time,Notes": (
        "45.359,100"
    ),
}


@pytest.mark.parametrize(("header", "weight"), FITNOTES.items())
def test_fitnotes_gives_a_workout_a_day(header, weight):
    none = "," * weight.count(",")
    export = read_export(
        f"{header}\n2026-11-02,Deadlift,Back,{weight},4,,,,Slow\n"
        f"2026-11-02,Plank,Abs,{none},,,,0:01:30,\n2026-11-04,Rowing,Cardio,{none},,2.5,km,0:10:00,"
    )
    assert export.app == "fitnotes"
    assert [(w.date.day, w.started_at) for w in export.workouts] == [(2, None), (4, None)]
    assert [each for workout in export.workouts for each in workout.sets] == [
        ExportedSet("Deadlift", reps=4, weight_kg=45.359, note="Slow"),
        ExportedSet("Plank", duration_s=90),
        ExportedSet("Rowing", duration_s=600, distance_m=2500),
    ]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("日付,名前,種目,順,重量,回数,距離,秒,メモ,全体のメモ", "Push,Dip,1,10,6,0,0,,"),
        ("Дата,Тренировка,Время,Упражнение,Подход,Вес,Раз,Км,Сек,RPE", "Push,1h,Dip,1,10,6,0,0,"),
        (
            "Fecha,Rutina,Tiempo,Ejercicio,Serie,Peso,Rep,Km,Seg,Nota,Notas",
            "Push,1h,Dip,1,10,6,0,0,,",
        ),
    ],
)
def test_each_of_strongs_layouts_is_read_in_translation(header, row):
    (workout,) = read_export(f"{header}\n2026-11-02 07:00:00,{row}", "kg").workouts
    assert (workout.name, workout.sets) == ("Push", [ExportedSet("Dip", reps=6, weight_kg=10)])


def test_stronglifts_is_named_as_unsupported():
    with pytest.raises(InputError, match=r"StrongLifts.*not supported"):
        read_export("Date,Workout,Exercise 1,Weight (KG),Weight (LB),Set 1,Set 2\n")


def test_a_distance_with_no_unit_follows_the_files_weights_and_says_so():
    export = read_export(
        "Date;Exercise Name;Weight;Weight Unit;Reps;Distance;Distance Unit\n"
        "2026-11-02;Deadlift;200;lbs;5;;\n2026-11-03;Running;;;;2;"
    )
    assert export.workouts[1].sets == [ExportedSet("Running", distance_m=3218.7)]
    assert "Line 3: a distance with no unit was taken as mi" in export.notes[0]


def test_a_distance_that_nothing_explains_costs_only_its_row():
    export = read_export(strong(("Push Up", 0, 12)) + "\n2026-12-15 07:00,Jog,20m,Run,1,0,0,3,900")
    assert [workout.name for workout in export.workouts] == ["Push"]
    assert "Line 3: a distance with no unit was left out" in export.notes[0]


def test_peoples_own_words_are_kept_as_written():
    text = strong(("Dip №2", 5, 5), title="½ day").replace('"","",', '"14 ㎡, № 19","ﬁne",')
    (workout,) = read_export(text, "kg").workouts
    assert (workout.name, workout.note) == ("½ day", "ﬁne")
    assert (workout.sets[0].exercise, workout.sets[0].note) == ("Dip №2", "14 ㎡, № 19")


@pytest.mark.parametrize("title", ["Di\u0301a 1", "Ｄía\xa01", "DÍA 1."])
def test_a_title_spelt_two_ways_is_one_workout(title):
    text = strong(SET, title="Día 1") + strong(SET, title=title, header=False)
    assert [len(workout.sets) for workout in read_export(text, "kg").workouts] == [2]


def test_the_empty_rows_that_a_spreadsheet_adds_are_passed_over():
    assert day_of(strong(SET) + "\n,,,,,,,,,,," * 100_000) == ["2026-12-14"]


@pytest.mark.parametrize("filler", ["\n", "\nx", ",", "\nTotal,,,,,1,1"])
def test_sets_after_a_long_stretch_of_nothing_are_refused_rather_than_lost(filler):
    with pytest.raises(InputError, match="without a usable row"):
        day_of(strong(SET) + filler * 250_000 + strong(SET, header=False))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (strong((BENCH, "heavy", 5), header=False), "not a number"),
        (strong(SET, start="31 Feb 2026", header=False), "not a date"),
    ],
)
def test_a_run_of_bad_rows_ends_the_reading(bad, cause):
    table = find_table(strong(*[SET] * 150) + bad * 1000)
    with pytest.raises(InputError, match=cause):
        list(hopeful_rows(table, "kg"))
    assert len(list(table.rows)) > 900


def test_other_text_is_not_an_export():
    assert read_export("name,muscles\nSissy Squat,quads") is None


def test_hevys_description_gives_its_sets_and_no_date():
    (workout,) = read_export(HEVY_TEXT).workouts
    assert workout.date is None
    assert workout.sets == [
        ExportedSet(BENCH, "warmup", reps=10, weight_kg=20.412, note="Paused"),
        ExportedSet(BENCH, reps=7, weight_kg=62.5, rpe=8.5),
        ExportedSet("Chin Up", reps=9),
        ExportedSet("Rowing Machine", duration_s=500, distance_m=2000),
    ]


def test_text_shared_from_hevy_gives_its_title_and_time():
    (workout,) = read_export("Push\nMonday, Dec 14, 2026 at 5:30pm\n\n" + HEVY_TEXT).workouts
    assert (workout.name, workout.date) == ("Push", dt.date(2026, 12, 14))
    assert workout.started_at == dt.time(17, 30)


@pytest.mark.parametrize(
    ("name", "sets"),
    [
        ("hevy_kg.csv", [6, 2]),
        ("hevy_description.txt", [5]),
        ("strong_comma.csv", [3, 1]),
        ("strong_quoted.csv", [3, 1]),
        ("strong_unit_columns.csv", [3]),
    ],
)
def test_the_reference_samples_are_read_whole(reference_data, name, sets):
    text = (reference_data / "strength-logs" / name).read_text(encoding="utf-8")
    assert [len(workout.sets) for workout in read_export(text, "lb").workouts] == sets
