"""Gym days beside one another, and beside rides and races."""

import pytest

from engine.strength.session import Effort, Focus, GymPhase
from engine.training.dates import DAY, WEEK
from tests.planning.athletes import MON, athlete, given, lived, planned
from tests.planning.test_gym_season import EVERY_DAY, GROWTH, gym, lifting_since


def mains(session):
    return {each.exercise_id for each in session.lifting if each.main}


def gym_plans(situation):
    return sorted((plan for plan in situation.plans if plan.gym), key=lambda plan: plan.date)


@pytest.mark.parametrize("days", [["mon", "tue"], ["thu", "fri"]])
def test_days_running_share_no_main_lift(days):
    free = dict.fromkeys(EVERY_DAY, 0) | dict.fromkeys(days, 150)
    strength = {"days_per_week": 2, "preferred_days": days}
    situation = athlete(strength=strength, availability=free, cycling=None)
    plans = gym_plans(planned(given(situation, lifting=lifting_since(4)), weeks=2))
    assert len(plans) == 4
    for first, second in (plans[:2], plans[2:]):
        assert second.date - first.date == DAY
        lifts = [{each.exercise_id for each in plan.gym.lifting} for plan in (first, second)]
        assert mains(first.gym).isdisjoint(lifts[1])
        assert mains(second.gym).isdisjoint(lifts[0])


def test_a_light_day_in_the_72_hours_before_a_b_race_is_for_the_upper_body():
    race = {"name": "Spring", "date": MON + 4 * WEEK - DAY, "priority": "B", "minutes": 200}
    strength = {"days_per_week": 2, "preferred_days": ["tue", "thu"]}
    free = EVERY_DAY | {"tue": 150, "thu": 150, "sat": 240}
    situation = athlete(strength=strength, availability=free, two_a_day=True, events=[race])
    *earlier, last = gym_plans(planned(situation, weeks=4))
    assert (race["date"] - last.date, last.gym.effort) == (3 * DAY, Effort.LIGHT)
    assert last.gym.focus is Focus.UPPER
    assert "72 hours before Spring" in " ".join(last.reasons)
    assert len(last.reasons) <= 2
    known = {each.exercise_id for plan in earlier for each in plan.gym.lifting}
    assert {each.exercise_id for each in last.gym.lifting} <= known


def test_a_lifter_for_muscle_has_strength_blocks_with_the_same_lifts():
    strength = GROWTH | {"secondary_goal": "strength"}
    situation = athlete(cycling=None, availability=EVERY_DAY, strength=strength)
    lived = planned(given(situation, lifting=lifting_since(4)), weeks=6)
    mondays = [each for each in gym(lived)[::4] if each.effort is Effort.BUILD]
    assert [each.phase for each in mondays[2:4]] == [GymPhase.GENERAL, GymPhase.STRENGTH]
    assert mains(mondays[2]) == mains(mondays[3])
    assert "the first lift is heavy" in gym_plans(lived)[-1].reasons[0]


def test_a_hurt_shoulder_does_not_turn_a_light_week_into_four_leg_days():
    gym = {"days_per_week": 4, "available_equipment": ["dumbbell", "bench"]}
    hurt = [{"area": "shoulder", "until": MON + 8 * WEEK}]
    cycling = {"rides_per_week": 2, "loading_weeks": 2}
    season = planned(athlete(strength=gym, cycling=cycling, injuries=hurt), weeks=3)
    light = [plan.gym for plan in season.plans_in(MON + 2 * WEEK) if plan.gym]
    assert len(light) == 4
    assert sum(session.focus.works_legs for session in light) <= 2


def test_no_lift_goes_on_a_day_that_a_run_fills():
    run = {"name": "Run", "days": ["sun"], "sport": "run", "minutes": 30, "effort": "easy"}
    [week] = lived(
        1,
        starting_ctl=24,
        availability={"mon": 30, "tue": 45, "thu": 45, "fri": 30, "sat": 75, "sun": 30},
        cycling={"rides_per_week": 3, "goal": "ftp"},
        strength={"days_per_week": 2, "preferred_workout_duration": 30},
        weekly=[run],
    )
    assert [f"{plan.date:%a}" for plan in week.sessions if plan.gym] == ["Mon", "Fri"]


def test_no_lift_shares_a_day_with_a_long_ride_of_their_own():
    [week] = lived(
        1,
        starting_ctl=68,
        two_a_day=True,
        availability={"mon": 60, "tue": 90, "wed": 180, "thu": 90, "sat": 210, "sun": 150},
        cycling={"rides_per_week": 5},
        strength={"days_per_week": 1},
        weekly=[{"name": "Club", "days": ["sat"], "minutes": 180, "effort": "steady"}],
    )
    [lift] = (plan for plan in week.sessions if plan.gym)
    assert f"{lift.date:%a}" != "Sat"
