"""What a planned gym session holds, for its length and the lifter's goal."""

from collections import Counter

import pytest

from engine.planning.forecast import forecast
from engine.training.dates import WEEK
from tests.planning.athletes import MON, PLENTY, SAT, SUN, athlete, lived


def test_a_brief_only_gym_day_has_a_squat_a_hinge_a_press_and_a_pull():
    gym = {"days_per_week": 1, "preferred_workout_duration": 30, "fitness_level": "beginner"}
    rider = athlete(strength=gym | {"available_equipment": ["dumbbell", "band"]})
    [session] = (plan.gym for plan in next(forecast(rider, MON, 1)).sessions if plan.gym)
    patterns = {rider.catalogue.get(each.exercise_id).pattern.value for each in session.lifting}
    assert patterns == {"squat", "hinge", "horizontal_push", "horizontal_pull"}


def test_a_brief_gym_day_has_the_trunk_work_that_was_asked_for():
    gym = {"days_per_week": 1, "preferred_workout_duration": 30}
    rider = athlete(
        strength=gym | {"target_muscle_groups": ["glutes", "hip_flexors", "abductors", "abs"]}
    )
    for week in forecast(rider, MON, 3):
        sets = [each for plan in week.sessions if plan.gym for each in plan.gym.lifting]
        assert any(rider.catalogue.get(each.exercise_id).pattern.value == "core" for each in sets)


def test_a_seasoned_lifters_heavy_sets_gain_weight_and_keep_their_reps():
    hours = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat"), 75)
    lifts = {"days_per_week": 4, "fitness_level": "advanced", "primary_goal": "strength"}
    rider = athlete(availability=hours, cycling={"rides_per_week": 2}, strength=lifts)
    days = [plan.gym for week in forecast(rider, MON, 10) for plan in week.sessions if plan.gym]
    building = (day for day in days if (day.phase, day.effort) == ("strength", "build"))
    sets = [one for day in building for block in day.blocks for one in block.sets]
    squats = [one for one in sets if one.exercise_id == "barbell-back-squat" and not one.ramp_up]
    assert {one.reps for one in squats} == {6}
    assert any("eavier this week" in one.cue for one in squats)


def test_four_short_days_for_muscle_give_the_chest_its_ten_sets():
    hours = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat"), 75)
    lifts = {"days_per_week": 4, "primary_goal": "hypertrophy", "preferred_workout_duration": 45}
    rider = athlete(availability=hours, cycling={"rides_per_week": 2}, strength=lifts)
    notes = [note for week in forecast(rider, MON, 8) for note in week.notes if "grows" in note]
    assert notes
    assert not any("chest" in note for note in notes)


@pytest.fixture(scope="module")
def new_at_home():
    strength = {
        "days_per_week": 2,
        "fitness_level": "beginner",
        "primary_goal": "weight_loss",
        "preferred_workout_duration": 30,
        "available_equipment": ["kettlebell", "band", "pull_up_bar"],
    }
    days = {"mon": 30, "tue": 45, "thu": 45, "fri": 30, "sun": 90}
    cycling = {"rides_per_week": 3, "level": "beginner"}
    weeks = lived(15, availability=days, cycling=cycling, strength=strength, starting_ctl=12)
    return [p.gym for week in weeks for p in week.sessions if p.gym and p.gym.effort == "build"]


def test_half_an_hour_keeps_two_sets_of_every_big_lift(new_at_home):
    for session in new_at_home:
        sets = Counter(each.exercise_id for each in session.lifting if each.side != "right")
        assert min(sets.values()) == 2


def test_a_lift_that_is_main_on_one_day_and_not_on_another_still_gets_heavier(new_at_home):
    sets = (each for session in new_at_home[8:] for each in session.lifting)
    assert sum("deadlift" in each.exercise_id and "Heavier" in each.cue for each in sets) >= 2


def test_a_beginner_with_a_band_is_not_hung_from_the_bar(new_at_home):
    assert not any("pull-up" in one.exercise_id for day in new_at_home for one in day.lifting)


def test_a_strong_lifter_with_no_bench_has_one_full_range_press_each_week():
    strength = {
        "days_per_week": 4,
        "fitness_level": "advanced",
        "primary_goal": "hypertrophy",
        "preferred_workout_duration": 60,
        "available_equipment": ["dumbbell"],
    }
    for week in lived(4, availability=PLENTY, cycling={"rides_per_week": 2}, strength=strength):
        sets = (each for plan in week.sessions if plan.gym for each in plan.gym.lifting)
        assert "weighted-deficit-push-up" in {each.exercise_id for each in sets}


def test_a_series_of_small_races_does_not_stop_the_climb_to_strength():
    crits = [
        {"date": SAT + n * WEEK, "type": "criterium", "priority": "C", "minutes": 50}
        for n in range(1, 9)
    ]
    strength = {"days_per_week": 1, "primary_goal": "strength", "fitness_level": "intermediate"}
    *_, week = lived(8, availability=PLENTY, starting_ctl=65, strength=strength, events=crits)
    [session] = (plan.gym for plan in week.sessions if plan.gym)
    assert (session.phase, session.effort) == ("strength", "build")


def test_a_light_session_that_owes_the_legs_has_them_whatever_the_usual_split():
    days = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 180, "sun": 120}
    races = [{"date": SUN + 5 * WEEK, "priority": "B", "type": "gravel", "minutes": 210}]
    races.append({"date": SUN + 10 * WEEK, "type": "gravel", "minutes": 540})
    gym = {"primary_goal": "hypertrophy", "fitness_level": "beginner"}
    cycling = {"rides_per_week": 6, "level": "advanced"}
    weeks = lived(7, availability=days, events=races, strength=gym, cycling=cycling)
    owed = [p for week in weeks for p in week.sessions if "trains the whole body" in p.description]
    assert owed
    assert all(plan.gym.focus.works_legs for plan in owed)


def test_a_light_week_of_two_upper_body_days_has_both_presses():
    gym = {"days_per_week": 3, "fitness_level": "advanced", "preferred_days": ["mon", "wed", "fri"]}
    days = {"mon": 70, "tue": 60, "wed": 70, "thu": 60, "fri": 70, "sun": 180}
    gym |= {"primary_goal": "strength", "secondary_goal": "hypertrophy"}
    cycling = {"rides_per_week": 3, "goal": "ftp"}
    *_, light = lived(4, starting_ctl=38, availability=days, strength=gym, cycling=cycling)
    first, second, _ = (plan.gym.lifting[0].exercise_id for plan in light.sessions if plan.gym)
    assert (first, second) == ("barbell-bench-press", "barbell-overhead-press")


def test_a_beginner_practises_the_hinge_in_each_warm_up_before_it():
    weeks = lived(11, strength={"fitness_level": "beginner", "primary_goal": "strength"})
    hinging = [p.description for w in weeks for p in w.sessions if "hips back" in p.description]
    assert len(hinging) >= 11
    assert all("Hip Hinge Drill" in text for text in hinging)


def test_a_short_session_keeps_its_hinge_where_the_whole_block_has_no_time():
    gym = {"days_per_week": 1, "primary_goal": "strength", "preferred_workout_duration": 40}
    gym["available_equipment"] = ["kettlebell", "dumbbell", "band", "box", "pull_up_bar"]
    race = {"date": SUN + 12 * WEEK, "type": "cyclocross", "minutes": 50}
    lifts = [p for week in lived(7, strength=gym, events=[race]) for p in week.sessions if p.gym]
    assert all("Deadlift" in plan.description for plan in lifts if plan.gym.heavy_legs)
