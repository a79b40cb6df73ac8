import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.log.rides import RideReport, read_ride
from engine.language.log.sets import Lift, read_lifts


def read(line, units=Units.METRIC):
    return read_lifts(line, units)


def sets_of(line):
    return [(lift.reps, lift.weight_kg) for lift in read(line) for _ in range(lift.sets)]


@pytest.mark.parametrize(
    "line",
    [
        "squat 3x5 80kg @8",
        "squat 3 x 5 @ 80 kg @ 8",
        "squat 3×5 80KG RPE 8",
        "squat: 3x5, 80kg, rpe8",
        "squat 80kg 3x5 @8",
        "squat 3x5x80 @8",
        "squat 3x5@80@8",
        "squat 3x5 80 @8",
        "squat 80x5x3 @8",
        "squat 80kg x 5 x 3 @rpe 8",
        "squat 3 sets of 5 reps at 80 kilos, 2 rir",
        "squat 3 sets x 5 with 80kg (RPE 8)",
        "squat 3 sets 5 reps 80kg 8 rpe",
        "squat 3x5 80kg rir 2",
        "3x5 squat 80kg @8",
        "3 sets of 5 squat at 80kg @8",
        "  squat - 3*5  80kg  @8.",
    ],
)
def test_the_ways_people_type_three_sets_of_five_mean_the_same(line):
    assert read(line) == [Lift(exercise="squat", sets=3, reps=5, weight_kg=80, rpe=8)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("squat 5,5,4 80kg", [(5, 80), (5, 80), (4, 80)]),
        ("squat 5/5/4 @ 80kg", [(5, 80), (5, 80), (4, 80)]),
        ("squat 80kg x 5, 5, 4", [(5, 80), (5, 80), (4, 80)]),
        ("squat 80kg 5,5,4", [(5, 80), (5, 80), (4, 80)]),
        ("squat 80kg 5 5 4", [(5, 80), (5, 80), (4, 80)]),
        ("squat 60x5,70x5,80x3", [(5, 60), (5, 70), (3, 80)]),
        ("squat 60x5 70x5 80x3", [(5, 60), (5, 70), (3, 80)]),
        ("squat 5x60kg, 3x70kg", [(5, 60), (3, 70)]),
        ("squat 2x5 80kg then 1x8 60kg", [(5, 80), (5, 80), (8, 60)]),
        ("squat 3x5 60/70/80kg", [(5, 60), (5, 70), (5, 80)]),
        ("squat 3x5 60, 70, 80", [(5, 60), (5, 70), (5, 80)]),
        ("squat 60/70kg x 5", [(5, 60), (5, 70)]),
        ("squat 8,6 x 60kg", [(8, 60), (6, 60)]),
        ("squat 8,6 x 60", [(8, 60), (6, 60)]),
        ("squat 5 reps 80", [(5, 80)]),
        ("20 push ups", [(20, None)]),
        ("squat 100kg for 3", [(3, 100)]),
        ("squat 1x5 72,5kg", [(5, 72.5)]),
        ("squat 1x5 72,5", [(5, 72.5)]),
        ("squat 72,5x5", [(5, 72.5)]),
        ("squat 5,5,72kg", [(5, 72), (5, 72)]),
        ("squat 1x5 225#", [(5, 102.058)]),
        ("press 2x10 2x24kg", [(10, 24), (10, 24)]),
        ("pull up 2x8", [(8, None), (8, None)]),
        ("pull up 8, 7", [(8, None), (7, None)]),
        ("pull up 1x8 bw", [(8, None)]),
        ("pull up bw x 8", [(8, None)]),
        ("pull up 1x8 bw+10", [(8, 10)]),
        ("pull up 1x8 -20kg", [(8, -20)]),
        ("pull up 1x8 assisted 20kg", [(8, -20)]),
        ("pull up 1x8, 1x5 +10kg, 1x6 bw", [(8, None), (5, 10), (6, None)]),
        ("lunge 1x8 each side 12kg", [(8, 12)]),
        ("lunge 1x8/leg 12kg", [(8, 12)]),
    ],
)
def test_sets_that_differ_keep_their_own_reps_and_weight(line, expected):
    assert sets_of(line) == expected


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("plank 3x45s", {"sets": 3, "duration_s": 45}),
        ("plank 1:30", {"duration_s": 90}),
        ("plank 2 x 1 min 30 sec", {"sets": 2, "duration_s": 90}),
        ("plank 2m", {"duration_s": 120}),
        ("plank 3x40m 24kg", {"sets": 3, "distance_m": 40, "weight_kg": 24}),
        ("plank 1x5 @8,5", {"reps": 5, "rpe": 8.5}),
        ("plank 1x5 warm-up", {"reps": 5, "kind": "warmup"}),
        ("plank 12 to failure", {"reps": 12, "kind": "failure"}),
        (
            "plank 30s left # hip was sore",
            {"duration_s": 30, "side": "left", "note": "hip was sore"},
        ),
    ],
)
def test_times_distances_and_remarks_are_read(line, fields):
    assert read(line) == [Lift(exercise="plank", **fields)]


@pytest.mark.parametrize(
    "name", ["figure 4 stretch", "90/90 hip switch", "Squat (Barbell)", "45 degree back extension"]
)
def test_a_name_may_hold_numbers_and_brackets(name):
    assert read(f"{name} 2x10") == [Lift(exercise=name, sets=2, reps=10)]


def test_a_weight_with_no_unit_is_in_the_athletes_own():
    assert read("squat 3x5 225", Units.IMPERIAL)[0].weight_kg == 102.058
    assert read("squat 3x5 @225", Units.IMPERIAL)[0].weight_kg == 102.058
    assert read("squat 3x5 100kg", Units.IMPERIAL)[0].weight_kg == 100


def test_semicolons_part_exercises():
    assert [lift.exercise for lift in read("squat 3x5; bench 3x8\nrow 3x10")] == [
        "squat",
        "bench",
        "row",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "nothing to log"),
        ("squat", "needs an exercise and then its sets"),
        ("3x5 80kg", "needs an exercise"),
        ("squat 80kg", "no reps"),
        ("squat 3x5 80 stone", "'stone' is not"),
        ("squat 3x5 80kg 90kg", "weight twice"),
        ("squat 3x5 8000kg", "weight must be less"),
        ("squat 3x5 80kg rpe 12", "RPE must be less"),
        ("squat 3x5 80kg @8, 8, 9", "'8' could be reps"),
        ("squat 80 5", "could be sets, reps or a weight"),
        ("squat 0x5 80kg", "sets must be greater"),
        ("squat 3x5.5", "whole number"),
        ("squat 3x8-10 80kg", "'8-10' is not"),
        ("squat 3x5 80kg, bench 3x8 60kg", "'bench' is not"),
        ("squat " + "5," * 200, "300 characters"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(line, cause):
    with pytest.raises(InputError, match=cause):
        read(line)


@given(st.lists(st.sampled_from([*"0159x@,.:+-/# ", "kg", "min", "s", "rpe", "bw"]), max_size=12))
def test_any_line_is_read_or_refused_with_a_message(pieces):
    with contextlib.suppress(InputError):
        assert all(lift.exercise.startswith("squat") for lift in read("squat " + "".join(pieces)))


@pytest.mark.parametrize(
    "line",
    [
        "ride 90min 65tss @6",
        "Ride 1h30 tss 65 rpe 6",
        "bike 1:30, 45km, 65 TSS, @6",
        "rode 90 65tss @6",
    ],
)
def test_a_ride_is_a_time_a_load_and_an_effort(line):
    assert read_ride(line) == RideReport(minutes=90, tss=65, rpe=6)


def test_an_exercise_that_starts_like_a_ride_is_not_one():
    assert read_ride("bike crunch 3x20") is None
