import datetime as dt

import pytest

from engine.strength.history.evidence import Evidence
from engine.strength.history.steps import REP_WORTH
from tests.strength.lifters import CATALOGUE, MONDAY, lifted, session_for, work_sets

WEEK = dt.timedelta(weeks=1)
SQUAT = CATALOGUE.find("squat")


def own_log(name, *sessions):
    """Each session is a weight and its reps, and the last was a week ago."""
    return [
        lifted(MONDAY - WEEK * (len(sessions) - n), (name, kg, [reps] * 3))
        for n, (kg, reps) in enumerate(sessions)
    ]


def next_squat(history, date=MONDAY):
    session = session_for(date=date, history=history)
    return session, next(each for each in work_sets(session) if each.exercise_id == SQUAT.id)


def coached(history, weeks, can_do):
    """The weight and reps asked for each week, of a lifter who does `can_do(asked)` reps."""
    asked = []
    for week in range(weeks):
        date = MONDAY + week * WEEK
        session, first = next_squat(history, date)
        asked.append((first.weight_kg, first.reps))
        done = ("squat", first.weight_kg, [can_do(first)] * 3)
        history = [*history, lifted(date, done, prescribed=session)]
    return asked, Evidence(history, CATALOGUE).step(SQUAT)


STALLED = own_log("squat", *[(80, 6)] * 6, (80, 7))


def test_with_one_session_the_step_is_a_rep():
    step = Evidence(own_log("squat", (80, 5)), CATALOGUE).step(SQUAT)
    assert (step.gain, step.tries) == (pytest.approx(REP_WORTH), 0)


def test_a_slow_gainer_repeats_a_new_best_and_is_told_why():
    _, first = next_squat(STALLED)
    assert (first.weight_kg, first.reps) == (80, 7)
    assert "a rep gained in about 2 sessions" in first.cue


def test_a_long_plateau_is_still_asked_for_more():
    assert next_squat(own_log("squat", *[(80, 6)] * 7))[1].reps == 7


def test_a_fast_gainer_is_asked_for_two_reps():
    history = own_log("squat", *((kg, 5) for kg in range(50, 85, 5)))
    assert next_squat(history)[1].reps == 7


def test_other_lifts_speak_for_one_that_is_new():
    history = own_log("bench", *[(60, 6)] * 8) + own_log("squat", (80, 5))
    assert Evidence(history, CATALOGUE).step(SQUAT).sessions_per_rep == 3


def test_being_held_back_does_not_keep_a_lifter_slow_who_makes_every_rep():
    asked, step = coached(STALLED, 10, lambda first: first.reps)
    assert step.sessions_per_rep == 1
    assert len(set(asked[-4:])) == 4


def test_missed_reps_slow_the_step():
    def at_most_six_of_eighty(first):
        return min(first.reps, int(30 * (96.5 / first.weight_kg - 1)))

    _, step = coached(own_log("squat", (80, 6)), 8, at_most_six_of_eighty)
    assert step.sessions_per_rep > 1


def test_beating_the_reps_ends_a_hold():
    asked, _ = coached(own_log("squat", *[(80, 5)] * 6, (80, 6)), 2, lambda first: first.reps + 1)
    assert asked == [(80, 6), (80, 8)]
