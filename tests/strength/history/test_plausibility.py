import datetime as dt

import pytest

from engine.strength.history.evidence import Evidence
from tests.strength.lifters import CATALOGUE, MONDAY, lifted, session_for, work_sets


def log(*days):
    """A week apart, ending last week."""
    return [
        lifted(MONDAY - dt.timedelta(weeks=len(days) - n), *((*lift, [10, 10]) for lift in day))
        for n, day in enumerate(days)
    ]


def doubt(name, history):
    found = Evidence(history, CATALOGUE).doubt(CATALOGUE.find(name))
    return found and found.reason


@pytest.mark.parametrize(
    ("name", "believed_kg", "doubted_kg"),
    [
        ("Dumbbell Reverse Fly", 20, 50),
        ("Dumbbell Chest Fly", 32, 52.5),
        ("Dumbbell Bench Press", 55, 80),
        ("Barbell Bench Press", 180, 600),
        ("Leg Press", 400, 1500),
        ("Calf Raise", 20, 90),
    ],
)
def test_a_weight_must_suit_its_equipment(name, believed_kg, doubted_kg):
    assert doubt(name, log([(name, believed_kg)])) is None
    assert "too heavy" in doubt(name, log([(name, doubted_kg)]))


def test_a_barbell_lift_weighs_at_least_a_bar():
    name = "Barbell Romanian Deadlift"
    assert doubt(name, log([(name, 10)])) is None
    assert doubt(name, log([(name, 5)])) == "lighter than a bar"


def test_a_pair_of_dumbbells_shows_beside_the_bar():
    bench = ("Barbell Bench Press", 60)
    assert doubt("db bench press", log([bench, ("db bench press", 24)])) is None
    assert "two dumbbells" in doubt("db bench press", log([bench, ("db bench press", 44)]))


def test_strong_legs_and_machines_are_not_doubted_beside_a_weak_upper_body():
    history = log([("bench", 40), ("ohp", 25), ("squat", 100), ("leg press", 250)])
    assert [doubt(name, history) for name in ("squat", "leg press")] == [None, None]


def test_a_jump_is_believed_once_it_has_lasted():
    weeks = [[("Machine Row", kg)] for kg in (45, 45, 95, 95, 95, 95)]
    assert "before" in doubt("Machine Row", log(*weeks[:3]))
    assert doubt("Machine Row", log(*weeks)) is None


def bench_day(history):
    session = session_for(history=history, available_equipment=["dumbbell", "bench"], focus="push")
    first = next(s for s in work_sets(session) if s.exercise_id == "dumbbell-bench-press")
    return session, first.weight_kg


def test_a_doubted_weight_gives_way_to_the_last_that_was_believed_and_the_session_says_why():
    session, weight_kg = bench_day(log([("db bench press", 24)], [("db bench press", 70)]))
    assert 24 <= weight_kg <= 26
    assert (
        "Dumbbell Bench Press: the logged 70 kg is too heavy for one dumbbell in this lift, "
        "so it was not used."
    ) in session.notes


def test_a_weight_chosen_by_effort_in_our_own_session_is_believed():
    history = log([("bench", 40), ("db bench press", 30)])
    session, weight_kg = bench_day(history)
    assert weight_kg is None
    chosen = lifted(MONDAY - dt.timedelta(days=2), ("db bench press", 30, [8]), prescribed=session)
    assert bench_day([*history, chosen])[1] == 30
