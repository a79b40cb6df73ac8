"""An easier day is the usual day with less."""

from collections import Counter

import pytest

from tests.strength.lifters import exercises_in, main_lifts, session_for, work_sets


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
    wishes = {"focus": "lower", "minutes": 75}
    wishes |= {"fitness_level": "advanced", "available_equipment": ["dumbbell"]}
    usual = session_for(planned=(), **wishes)
    light = session_for(effort="light", planned=[usual], **wishes)
    assert "nordic-hamstring-curl" in lifts(usual) - lifts(light)


@pytest.mark.parametrize("phase", ["preparation", "strength"])
@pytest.mark.parametrize("last", ["build", "maintain"])
def test_a_light_day_has_fewer_sets_of_every_lift_than_the_week_before(phase, last):
    before = session_for(phase=phase, effort=last, planned=())
    light = session_for(phase=phase, effort="light", planned=[before])
    then, now = (Counter(s.exercise_id for s in work_sets(one)) for one in (before, light))
    assert all(sets < then[id_] for id_, sets in now.items())


@pytest.mark.parametrize("effort", ["maintain", "taper"])
@pytest.mark.parametrize("minutes", [20, 30, 45])
@pytest.mark.parametrize("equipment", [None, ["kettlebell", "band"]])
def test_upkeep_has_under_four_fifths_of_the_usual_sets(effort, minutes, equipment):
    wishes = {"phase": "strength", "minutes": minutes, "available_equipment": equipment}
    usual = session_for(planned=(), **wishes)
    kept = session_for(effort=effort, planned=[usual], **wishes)
    assert len(work_sets(kept)) < 0.8 * len(work_sets(usual))


@pytest.mark.parametrize("equipment", [None, ["dumbbell"]])
@pytest.mark.parametrize("focus", ["upper", "lower"])
def test_a_new_block_for_muscle_lengthens_a_cramped_press_and_changes_a_few_others(
    equipment, focus
):
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": equipment, "minutes": 60, "focus": focus}
    days = []
    for phase in ("general", "strength", "general", "general"):
        days.append(session_for(phase=phase, planned=days, **wishes))
    first, _, new, next_week = days
    longer = {"dumbbell-floor-press": "weighted-deficit-push-up"}
    mains = [each.id for each in main_lifts(new)]
    assert mains == [longer.get(each.id, each.id) for each in main_lifts(first)]
    changed = lifts(new) - lifts(first) - set(mains)
    assert 1 + (focus == "upper" or not equipment) <= len(changed) <= 3
    assert lifts(next_week) == lifts(new)


@pytest.mark.parametrize(("focus", "variant"), [("lower", 0), ("upper", 1), ("lower", 2)])
def test_a_new_block_for_muscle_loses_no_set_and_no_load(focus, variant):
    wishes = {"primary_goal": "hypertrophy", "fitness_level": "advanced", "days_per_week": 4}
    wishes |= {"available_equipment": ["dumbbell"], "minutes": 60, "focus": focus}
    days = []
    for seed, phase in enumerate(("general", "strength", "general")):
        days.append(session_for(phase=phase, planned=days, variant=variant, seed=seed, **wishes))
    first, _, new = days
    assert len(work_sets(new)) >= len(work_sets(first))
    assert not any("lateral-lunge" in each or "curtsy" in each for each in lifts(new))
    assert ("dumbbell-bulgarian-split-squat" in lifts(new) - lifts(first)) is (variant == 2)


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_loaded_trunk_work_stays_loaded_in_a_new_phase(level):
    wishes = {"fitness_level": level, "minutes": 60}
    for seed in range(6):
        before = session_for(phase="foundation", planned=(), seed=seed, **wishes)
        after = session_for(phase="strength", planned=[before], block_seed=1, seed=9, **wishes)
        then, now = (
            next(e for e in exercises_in(one.lifting) if e.pattern == "core")
            for one in (before, after)
        )
        assert now.loadable >= then.loadable
        assert not then.easy
        assert not now.easy


@pytest.mark.parametrize("minutes", [40, 45, 50])
@pytest.mark.parametrize("wishes", [{}, {"spare_legs": True}, {"power": True, "rides_first": True}])
def test_main_lifts_keep_three_sets_when_their_reps_fall(minutes, wishes):
    before = session_for(phase="foundation", planned=(), minutes=minutes, **wishes)
    after = session_for(phase="strength", planned=[before], minutes=minutes, **wishes)
    then, now = (Counter(s.exercise_id for s in work_sets(x) if s.main) for x in (before, after))
    assert sorted(now.values()) == sorted(then.values())
    assert after.duration_s <= minutes * 60


def test_only_a_lift_that_was_done_before_has_a_usual_weight():
    usual = session_for(planned=(), available_equipment=["barbell", "rack", "bench", "cable"])
    home, away = (
        " ".join(session_for(effort="light", planned=[usual], available_equipment=kit).notes)
        for kit in (["barbell", "rack", "bench", "cable"], ["dumbbell"])
    )
    assert "a tenth off your last weights for these reps" in home
    assert "a tenth" not in away
    assert "good reps left, even short of the reps given" in away
