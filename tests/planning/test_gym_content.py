"""What a planned gym session holds, for its length and the lifter's goal."""

from engine.planning.forecast import forecast
from tests.planning.athletes import MON, athlete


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
