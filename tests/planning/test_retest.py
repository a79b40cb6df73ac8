"""A test takes a key ride's place when the threshold is in doubt, and only then."""

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.zones import Zone
from engine.planning.doses import dose_for
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    TUE,
    USUAL,
    athlete,
    entry,
    given,
    night,
    planned,
    ride,
    stored,
    with_role,
    workout,
)

SENSORS = {"ftp": 250, "average_watts": 160, "average_hr": 130, "best_watts": {300: 190}}
EASY_WEEKS = [
    workout(MON - ago * DAY, duration_s=5400, tss=70, measured=SENSORS) for ago in range(2, 60, 2)
]


def rider(**profile):
    return given(athlete(**profile), workouts=EASY_WEEKS)


def test_a_test_replaces_a_key_ride_and_says_why():
    week = planned(rider())
    (test,) = with_role(week, Role.TEST)
    assert test.name == "FTP test"
    assert "no recent ride shows what your FTP is" in test.reasons[0]
    assert "Your FTP is about 95% of your mean power over the 20 minutes." in test.reasons[0]
    assert len(with_role(week, Role.KEY)) == 1
    assert night(week).plans == week.plans


def test_weeks_planned_ahead_hold_one_test():
    weeks = planned(rider(), weeks=6)
    assert sum(plan.role is Role.TEST for plan in weeks.plans) == 1


def test_a_test_that_falls_due_on_tired_legs_waits_for_the_next_block():
    ill = given(rider(), entries=[entry("sick", MON - 6 * DAY, MON - 5 * DAY)])
    weeks = planned(ill, weeks=5)
    (test,) = (plan for plan in weeks.plans if plan.role is Role.TEST)
    assert weeks.week_of(test.date).block_week <= 1


def test_a_heart_rate_rider_is_tested_by_heart_rate():
    by_heart = rider(cycling={**USUAL["cycling"], "mode": "hr"}, thresholds=Thresholds())
    (test,) = with_role(planned(by_heart), Role.TEST)
    assert test.name == "Threshold heart rate test"


@pytest.mark.parametrize(
    "situation",
    [
        athlete(),
        rider(cycling={**USUAL["cycling"], "ftp_updates": "off"}),
        rider(events=[{"name": "Crit", "date": MON + WEEK, "priority": "B"}]),
        rider(injuries=[{"area": "knee"}]),
        given(rider(), entries=[entry("sick", MON - 10 * DAY, MON - 8 * DAY)]),
    ],
    ids=["no power", "updates off", "race ahead", "injured", "lately ill"],
)
def test_no_test_is_planned(situation):
    assert with_role(planned(situation), Role.TEST) == []


def test_no_test_comes_within_three_days_of_a_race():
    crit = {"name": "Crit", "date": MON, "type": "criterium", "priority": "C"}
    weeks = planned(rider(events=[crit]), weeks=2)
    assert all(plan.date - MON > 3 * DAY for plan in weeks.plans if plan.role is Role.TEST)


@pytest.mark.parametrize(("goal", "weeks"), [("ftp", 4), ("racing", 6), ("general_fitness", 6)])
def test_with_no_power_data_ftp_is_tested_once_it_has_had_time_to_rise(goal, weeks):
    rider = athlete(cycling={"rides_per_week": 4, "goal": goal}, strength=None)
    plans = [plan for week in forecast(rider, MON, 13) for plan in week.sessions]
    tests = [plan.date for plan in plans if plan.role is Role.TEST]
    assert len(tests) == 1
    assert tests[0] >= MON + weeks * WEEK


@pytest.mark.parametrize(("age", "indoor"), [(40, False), (62, True)])
def test_a_test_advises_on_the_road_and_on_a_masters_health(age, indoor):
    (test,) = with_role(planned(rider(age=age, cycling={"indoor": indoor})), Role.TEST)
    assert ("quiet road" in test.description) is not indoor
    assert ("ask a doctor" in test.description) is (age >= 55)


def test_a_rider_whose_goal_is_ftp_is_tested_again_as_a_later_block_begins():
    rider = athlete(cycling={"rides_per_week": 4, "goal": "ftp"}, strength=None)
    plans = [plan for week in forecast(rider, MON, 16) for plan in week.sessions]
    first, second = (plan.date for plan in plans if plan.role is Role.TEST)
    assert 6 * WEEK <= second - first <= 10 * WEEK


def lifters_plans(goal, weeks):
    gym = {"days_per_week": 4, "primary_goal": "hypertrophy", "preferred_workout_duration": 60}
    hours = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sun"), 60) | {"sat": 120}
    cycling = {"rides_per_week": 2, "goal": goal}
    lifter = athlete(availability=hours, starting_ctl=18, strength=gym, cycling=cycling)
    return {plan.date: plan for week in forecast(lifter, MON, weeks) for plan in week.sessions}


def test_a_routine_test_takes_no_leg_day_from_someone_who_lifts_for_muscle():
    plans = lifters_plans("general_fitness", 16).values()
    assert {plan.gym.effort for plan in plans if plan.gym} == {"build", "light"}


def test_the_leg_day_two_days_before_a_test_is_written_short():
    plans = lifters_plans("ftp", 9)
    (test,) = (plan for plan in plans.values() if plan.role is Role.TEST)
    before = plans[test.date - 2 * DAY]
    assert before.gym.effort == "maintain"
    assert "sore legs would spoil the test" in before.reasons[0]


@pytest.mark.parametrize(("aim", "count"), [("compete", 1), ("finish", 0)])
def test_a_beginner_who_will_compete_is_tested_after_nine_weeks(aim, count):
    race = {"date": MON + 17 * WEEK, "type": "gran_fondo", "minutes": 180, "aim": aim}
    hours, cycling = {"tue": 45, "thu": 45, "sat": 90}, {"level": "beginner", "rides_per_week": 3}
    rider = athlete(
        availability=hours, starting_ctl=10, strength=None, cycling=cycling, events=[race]
    )
    plans = (plan for week in forecast(rider, MON, 14) for plan in week.sessions)
    is_late = [plan.date >= MON + 9 * WEEK for plan in plans if plan.role is Role.TEST]
    assert is_late == [True] * count


@pytest.mark.parametrize(("minutes", "move"), [(45, "hold"), (70, "step_back")])
def test_the_first_threshold_ride_after_a_test_takes_no_step_and_a_big_one_is_cut(minutes, move):
    rider = stored(athlete(), ride(TUE, "threshold", minutes))
    tested = stored(rider, ride(TUE + WEEK, "threshold", role=Role.TEST), monday=MON + WEEK)
    assert dose_for(rider, Zone.THRESHOLD, MON + 2 * WEEK).move == "advance"
    assert dose_for(tested, Zone.THRESHOLD, MON + 2 * WEEK).move == move
