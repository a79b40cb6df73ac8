"""An easier day is the usual day with less."""

import pytest

from tests.strength.lifters import session_for


def lifts(session):
    return {each.exercise_id for each in session.lifting}


@pytest.mark.parametrize("minutes", [30, 45, 50, 60])
@pytest.mark.parametrize("variant", [0, 1])
def test_a_light_day_has_the_lifts_of_the_full_day(minutes, variant):
    wishes = {"minutes": minutes, "variant": variant, "fitness_level": "advanced"}
    assert lifts(session_for(effort="light", **wishes)) == lifts(session_for(**wishes))


@pytest.mark.parametrize("effort", ["light", "maintain", "taper"])
@pytest.mark.parametrize("seed", range(3))
def test_neither_a_new_block_nor_spare_time_brings_a_new_lift(effort, seed):
    usual = session_for(phase="heavy", power=True, planned=())
    easier = session_for(phase="heavy", effort=effort, planned=[usual], seed=seed, minutes=60)
    assert len(lifts(easier)) >= 3
    assert lifts(easier) <= lifts(usual)


def test_a_trip_without_the_usual_equipment_still_has_a_whole_light_day():
    usual = session_for(variant=1, available_equipment=["dumbbell", "cable"], planned=())
    wishes = {"variant": 1, "effort": "light", "available_equipment": ["dumbbell"]}
    assert lifts(session_for(planned=[usual], **wishes)) == lifts(session_for(planned=(), **wishes))


def test_a_light_day_leaves_out_what_makes_legs_sore():
    wishes = {"focus": "lower", "minutes": 60, "primary_goal": "hypertrophy"}
    wishes |= {"fitness_level": "advanced", "available_equipment": ["dumbbell"]}
    usual = session_for(planned=(), **wishes)
    light = session_for(effort="light", planned=[usual], **wishes)
    assert "nordic-hamstring-curl" in lifts(usual) - lifts(light)
