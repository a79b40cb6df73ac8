"""Progression when nothing is logged."""

import pytest

from engine.training.dates import WEEK
from tests.strength.lifters import MONDAY, followed, lifted, session_for, work_sets


def lived(*efforts, **wishes):
    sessions = []
    for effort in efforts:
        sessions.append(session_for(effort=effort, planned=sessions, phase="strength", **wishes))
    return sessions


def firsts(sessions):
    return [work_sets(session)[0] for session in sessions]


def test_reps_climb_past_a_light_week_and_then_the_weight_does():
    squats = firsts(lived("build", "build", "light", "build", "build", "maintain"))
    assert [each.reps for each in squats] == [6, 7, 6, 8, 6, 6]
    assert ["Heavier" in each.cue for each in squats] == [False] * 4 + [True, False]


def test_the_way_back_starts_the_climb_again_and_asks_for_no_more_weight():
    after = firsts(lived("build", "build", "build", "return", "build"))[-1]
    assert (after.reps, after.cue) == (6, "")


@pytest.mark.parametrize("minutes", [30, 45, 60])
@pytest.mark.parametrize("equipment", [None, ["dumbbell"], []])
def test_more_reps_cost_no_set(minutes, equipment):
    sessions = lived(*["build"] * 4, minutes=minutes, available_equipment=equipment)
    assert len({tuple(each.exercise_id for each in work_sets(one)) for one in sessions}) == 1
    assert all(one.duration_s <= minutes * 60 for one in sessions)


def test_a_logged_lift_goes_by_its_log():
    history = [lifted(MONDAY.replace(day=1), ("Barbell Back Squat", 100, [6, 6, 6]))]
    squats = firsts(lived("build", "build", "build", history=history))
    assert {(each.reps, each.weight_kg) for each in squats} == {(7, 100)}


def test_time_off_holds_back_even_the_lifts_that_the_way_back_left_out():
    earlier = [*lived("build", "build", "build"), session_for(focus="upper", effort="return")]
    squat = work_sets(session_for(planned=earlier, phase="strength"))[0]
    assert (squat.reps, squat.cue) == (6, "")


def test_a_small_lift_climbs_further_before_the_next_dumbbell():
    sessions = lived(*["build"] * 6, focus="upper", primary_goal="hypertrophy", minutes=60)
    raises = [next(s for s in work_sets(one) if "lateral" in s.exercise_id) for one in sessions]
    assert [each.reps for each in raises] == [10, 11, 12, 13, 14, 10]


def test_main_lifts_outlast_a_phase_of_strength():
    def mains(session):
        return {each.exercise_id for each in work_sets(session) if each.main}

    before = session_for(variant=1, phase="strength", planned=(), block_seed=0)
    for seed in range(1, 6):
        after = session_for(variant=1, phase="heavy", planned=[before], block_seed=seed)
        assert mains(after) == mains(before)


def test_a_hold_gets_harder_by_weight_and_never_by_going_slower():
    sessions = lived(*["build"] * 6, focus="upper", minutes=75, available_equipment=[])
    cues = {each.cue for one in sessions for each in one.lifting if each.duration_s}
    assert cues == {"", "Harder this week: add a little weight."}


@pytest.mark.parametrize("logs", [False, True])
def test_hip_work_that_is_kept_easy_still_climbs(logs):
    sessions, history = [], []
    for week in range(3):
        date = MONDAY + week * WEEK
        session = session_for(date=date, spare_legs=True, planned=sessions, history=history)
        sessions.append(session)
        history += [followed(session, date, 30)] * logs
    for name, reps in (("bridge", [8, 9, 10]), ("abduction", [10, 11, 12])):
        sets = [next(s for s in one.lifting if name in s.exercise_id) for one in sessions]
        assert [(each.reps, each.rpe) for each in sets] == [(n, 6) for n in reps]


def test_a_phase_of_shorter_sets_says_how_much_heavier():
    before = lived(*["build"] * 3)
    squat = work_sets(session_for(planned=before, phase="heavy"))[0]
    assert (firsts(before)[-1].reps, squat.reps) == (8, 4)
    assert squat.cue == "Heavier this week by about 10%, for shorter sets."
