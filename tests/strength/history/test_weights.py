import datetime as dt

import pytest

from engine.athlete.measures import KG_PER_LB
from engine.athlete.vocabulary import Units
from engine.strength.history.evidence import Evidence
from engine.strength.history.outings import one_rep_max_kg
from engine.strength.history.weights import LiftProgress, Span
from engine.strength.logged import LiftingDay
from engine.strength.session import Effort
from tests.strength.lifters import (
    CATALOGUE,
    MONDAY,
    blocks_of,
    followed,
    lifted,
    main_lifts,
    season,
    session_for,
    work_sets,
)

WEEK = dt.timedelta(weeks=1)


def after(name, *outings, days=7, effort=Effort.BUILD, units=Units.METRIC):
    """The reps and weight in a range of 5 to 8, some days after weekly outings."""
    history = [
        lifted(MONDAY - WEEK * (len(outings) - 1 - n), (name, *outing))
        for n, outing in enumerate(outings)
    ]
    evidence = Evidence(history, CATALOGUE)
    progression = LiftProgress(CATALOGUE.find(name), Span(5, 8), evidence, units)
    target = progression.target(MONDAY + dt.timedelta(days=days), effort, main=True)
    return target.amount, target.weight_kg


def squat(session):
    first = work_sets(session)[0]
    return first.reps, first.weight_kg


def test_epley_counts_reps_in_reserve_and_takes_a_single_as_it_is():
    assert one_rep_max_kg(90, 8, rpe=8) == pytest.approx(120)
    assert one_rep_max_kg(100, 1) == 100


@pytest.mark.parametrize(
    ("outings", "expected"),
    [
        pytest.param([], (5, None), id="no history, no weight"),
        pytest.param([(80, [5, 5, 5], 8)], (6, 80), id="a rep more"),
        pytest.param([(80, [5, 5, 5], 6)], (7, 80), id="two more when easy"),
        pytest.param([(80, [8, 8, 7])], (8, 80), id="the worst set decides"),
        pytest.param([(80, [8, 8, 8])], (5, 87.5), id="the top of the range adds weight"),
        pytest.param([(80, [8, 8, 8], 10)], (8, 80), id="not without reserve"),
        pytest.param([(80, [20, 20])], (5, 87.5), id="never over a tenth more"),
        pytest.param([(80, [5, 5, 3])], (5, 80), id="one miss repeats"),
        pytest.param([(80, [5, 5, 3]), (80, [5, 4, 4])], (5, 72.5), id="two misses back off"),
        pytest.param([(120, [1], 10)], (5, 97.5), id="a single is converted"),
    ],
)
def test_double_progression(outings, expected):
    assert after("squat", *outings) == expected


@pytest.mark.parametrize(("days", "weight"), [(14, 100), (21, 90), (50, 80), (100, 70)])
def test_a_longer_break_takes_more_off(days, weight):
    assert after("squat", (100, [6, 6]), days=days)[1] == weight


def test_maintenance_holds_and_a_light_day_eases():
    assert after("squat", (100, [8, 8]), effort=Effort.MAINTAIN) == (8, 100)
    assert after("squat", (100, [8, 8]), effort=Effort.LIGHT) == (5, 90)


@pytest.mark.parametrize(
    ("name", "weight", "heavier"),
    [
        ("bench", 60, 62.5),
        ("dumbbell bench press", 20, 22),
        ("dumbbell bench press", 22.5, 25),
        ("leg press", 60, 65),
        ("kettlebell swing", 32, 36),
        ("assisted pull-up", -30, -25),
        ("assisted pull-up", 30, -25),
        ("assisted pull-up", -5, None),
    ],
)
def test_weight_rises_in_the_steps_that_the_equipment_has(name, weight, heavier):
    assert after(name, (weight, [8, 8])) == (5, heavier)


def test_more_reps_come_before_a_big_jump():
    assert after("kettlebell swing", (16, [8, 8])) == (9, 16)
    assert after("kettlebell swing", (16, [11, 11])) == (5, 20)


def test_nothing_is_lighter_than_the_empty_bar():
    assert after("bench", (20, [5]), days=100) == (5, 20)


def test_a_weight_logged_in_kilograms_becomes_one_that_exists_in_pounds():
    assert after("squat", (80, [5]), units=Units.IMPERIAL)[1] == pytest.approx(175 * KG_PER_LB)


def test_the_ramp_up_climbs_to_the_working_weight():
    session = session_for(history=[lifted(MONDAY - WEEK, ("squat", 100, [5, 5, 5]))])
    assert [each.weight_kg for each in blocks_of(session)[0].sets][:4] == [45, 65, 85, 100]


def test_sessions_done_without_logging_count_for_one_step_and_no_more():
    history, seen = [lifted(MONDAY - WEEK, ("squat", 80, [7, 7, 7]))], []
    for week in range(30):
        session = session_for(date=MONDAY + WEEK * week, history=history[-26:])
        history.append(LiftingDay(date=MONDAY + WEEK * week, blocks=(), prescribed=session))
        seen.append(squat(session))
    assert seen == [(8, 80)] + [(5, 87.5)] * 29


def test_falling_short_of_the_prescribed_reps_is_a_miss_even_inside_the_range():
    history = [lifted(MONDAY - WEEK, ("squat", 80, [7, 7, 7]))]
    for week in range(2):
        date = MONDAY + WEEK * week
        session = session_for(date=date, history=history)
        assert squat(session) == (8, 80)
        history.append(lifted(date, ("squat", 80, [8, 7, 6]), prescribed=session))
    assert squat(session_for(date=MONDAY + WEEK * 2, history=history)) == (8, 72.5)


def test_a_light_week_does_not_reset_the_progression():
    history = [lifted(MONDAY - WEEK, ("squat", 100, [6, 6, 6]))]
    history.append(followed(session_for(history=history, effort="light"), MONDAY))
    assert squat(session_for(date=MONDAY + WEEK, history=history)) == (7, 100)


def test_sixteen_weeks_in_pounds_stay_on_the_plates_and_rise_steadily():
    history = season(16, first_weight_kg=135 * KG_PER_LB, units="imperial")
    sets = [each for day in history for block in day.prescribed.blocks for each in block.sets]
    assert {round(each.weight_kg / KG_PER_LB, 1) % 5 for each in sets if each.weight_kg} == {0}
    assert squat(history[28].prescribed) == (8, pytest.approx(155 * KG_PER_LB, abs=0.01))


def test_a_lift_that_is_main_on_one_day_and_accessory_on_another_still_progresses():
    history = season(15, first_weight_kg=14, available_equipment=["dumbbell"])
    last = work_sets(history[-1].prescribed)[0]
    assert (last.exercise_name, last.weight_kg) == ("Dumbbell Romanian Deadlift", 18)


def test_bodyweight_moves_to_a_harder_variation_between_blocks():
    history = season(13, available_equipment=[], fitness_level="beginner")
    pushes = [main_lifts(day.prescribed)[1].name for day in history[::2]]
    assert pushes == ["Incline Push-Up"] * 12 + ["Push-Up"]


def test_a_lifter_is_asked_once_for_a_dumbbell_heavier_than_any_logged_and_then_adds_reps():
    history, asked = [lifted(MONDAY - WEEK, ("goblet squat", 20, [10, 10, 10]))], []
    for week in range(7):
        date = MONDAY + week * WEEK
        session = session_for(date=date, history=history, available_equipment=["dumbbell"])
        reps, weight_kg = squat(session)
        asked.append((reps, weight_kg))
        assert ("If your heaviest dumbbell is 20 kg" in work_sets(session)[0].cue) == (week == 0)
        done = ("goblet squat", min(weight_kg, 20), [max(reps, 10)] * 3)
        history.append(lifted(date, done, prescribed=session))
    assert asked == [(6, 22), *((reps, 20) for reps in (11, 12, 13, 14, 15, 15))]


def test_an_odd_weight_on_a_bar_moves_to_one_that_plates_can_make():
    assert after("bench", (48.5, [8, 8, 8])) == (5, 50)
    assert after("bench", (48.5, [8, 8, 8]), effort=Effort.LIGHT) == (5, 42.5)
