"""A lesser race costs the training around it no more than it must, and the gym makes room."""

import re
from itertools import pairwise

import pytest

from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SAT, SUN, WED, athlete, notes, on, planned


def b_race(date, minutes):
    return {"name": "Warm-up race", "date": date, "priority": "B", "minutes": minutes}


@pytest.mark.parametrize("rides", [3, 5])
def test_the_day_after_a_short_b_race_is_for_riding_and_after_a_long_one_is_not(rides):
    rider = {"availability": PLENTY, "cycling": {"rides_per_week": rides}, "strength": None}
    short, long = (planned(athlete(**rider, events=[b_race(SAT, n)])) for n in (45, 200))
    assert on(short, SUN).minutes >= 90
    assert on(long, SUN) is None or on(long, SUN).role is Role.RECOVERY


@pytest.mark.parametrize("weeks_to_go", [4, 6])
def test_a_short_b_race_has_no_easy_week_beside_it_where_the_blocks_allow(weeks_to_go):
    goal = {"name": "The race", "date": SUN + 11 * WEEK, "type": "mountain_bike", "minutes": 90}
    events = [goal, b_race(goal["date"] - weeks_to_go * WEEK, 90)]
    weeks = list(forecast(athlete(age=61, availability=PLENTY, events=events), MON, 10))
    raced = 11 - weeks_to_go
    assert "recovery" not in (weeks[raced - 1].phase, weeks[raced + 1].phase)


def test_two_long_days_keep_the_load_of_a_week_with_a_c_race_and_only_three_rides():
    hours = {"tue": 180, "wed": 120, "thu": 180, "sat": 360, "sun": 240}
    rider = {"availability": hours, "starting_ctl": 62, "cycling": {"rides_per_week": 3}}
    race = {"date": WED, "priority": "C", "minutes": 45}
    (usual,), (raced,) = (forecast(athlete(**rider, events=e), MON, 1) for e in ([], [race]))
    assert raced.ride_tss >= 0.85 * usual.ride_tss


@pytest.mark.parametrize(("goal", "gym_days"), [("strength", 2), ("hypertrophy", 4)])
def test_in_a_build_the_rides_come_before_a_third_gym_day(goal, gym_days):
    race = {"date": SUN + 9 * WEEK, "type": "cyclocross", "minutes": 45}
    gym, cycling = {"days_per_week": 4, "primary_goal": goal}, {"rides_per_week": 5}
    week = planned(athlete(availability=PLENTY, strength=gym, cycling=cycling, events=[race]))
    assert sum(plan.role is Role.LIFT for plan in week.plans) == gym_days
    assert ("2 of your 4 days so that the riding" in notes(week)) is (gym_days == 2)


def test_a_hard_ride_of_over_four_hours_does_not_come_two_weeks_running():
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 260}
    cycling = {"rides_per_week": 6, "level": "elite", "goal": "racing"}
    rider = athlete(availability=PLENTY, starting_ctl=95, cycling=cycling, events=[race])
    plans = (plan for week in forecast(rider, MON, 8) for plan in week.sessions)
    days = [plan.date for plan in plans if plan.role is Role.LONG and plan.ride.zone.is_hard]
    assert len(days) >= 3
    assert all(later - day > 8 * DAY for day, later in pairwise(days))


@pytest.mark.parametrize(("minutes", "grams"), [(60, []), (90, ["40 to 60"]), (120, ["60 to 80"])])
def test_a_race_of_over_an_hour_is_fuelled_by_its_length(minutes, grams):
    said = notes(planned(athlete(events=[b_race(SAT, minutes)])))
    assert re.findall(r"take (\d+ to \d+) g of carbohydrate an hour", said) == grams


def test_a_split_that_is_cut_to_two_days_still_trains_the_legs_each_week():
    race = {"date": SUN + 9 * WEEK, "type": "cyclocross", "minutes": 45}
    hours = {"tue": 90, "thu": 90, "sat": 210, "sun": 150}
    rider = athlete(availability=hours, strength={"days_per_week": 4}, events=[race])
    for week in (week for week in forecast(rider, MON, 6) if week.phase == "build"):
        assert any(plan.gym and plan.gym.focus.works_legs for plan in week.sessions)


def test_a_trained_lifter_jumps_before_a_criterium_however_short_the_season():
    race = {"date": SUN + 8 * WEEK, "type": "criterium", "minutes": 45}
    gym = {"days_per_week": 2, "fitness_level": "advanced", "primary_goal": "strength"}
    rider = athlete(strength=gym, events=[race, b_race(SAT + 3 * WEEK, 45)])
    sessions = [plan.gym for week in forecast(rider, MON, 8) for plan in week.sessions if plan.gym]
    assert any(session.power for session in sessions)
    assert not any(session.power for session in sessions if session.phase == "preparation")


def test_a_long_race_is_given_its_whole_fuel():
    assert "about 230 g in all" in notes(planned(athlete(events=[b_race(SAT, 210)])))


def test_a_long_or_steady_c_race_has_its_pacing_and_fuel():
    def said(**race):
        events = [{"name": "It", "date": SUN, "priority": "C", **race}]
        return notes(planned(athlete(events=events)))

    assert "g of carbohydrate and a salted bottle" in said(type="gran_fondo", minutes=225)
    assert "hold about 103 to 109% of FTP" in said(type="time_trial", minutes=18, aim="compete")
    assert "For It:" not in said(type="criterium", minutes=45)


def test_a_short_b_race_keeps_a_key_ride_for_a_rider_who_is_not_tired():
    race = {"date": SUN + 3 * WEEK, "priority": "B", "type": "hill_climb", "minutes": 18}
    rider = athlete(starting_ctl=50, strength=None, cycling={"rides_per_week": 5}, events=[race])
    *_, week = forecast(rider, MON, 4)
    assert -15 < week.fitness[0].form < -8
    assert len(week.key_rides) == 1
