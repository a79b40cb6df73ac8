"""What is said of a ride, a race or an injury holds for the athlete who reads it."""

from itertools import pairwise

import pytest

from engine.strength.exercise import PUSHES
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import EVE, PLENTY, SAT, SUN, WEEKDAYS, lived, said
from tests.strength.lifters import CATALOGUE

FOR_FTP = {"rides_per_week": 4, "goal": "ftp"}


def sessions(weeks, role):
    return [plan for week in weeks for plan in week.sessions if plan.role is role]


@pytest.mark.parametrize(("area", "is_tested"), [("shoulder", True), ("knee", False)])
def test_only_an_injury_that_pedalling_loads_puts_off_a_test(area, is_tested):
    weeks = lived(10, cycling=FOR_FTP, strength=None, injuries=[{"area": area}])
    assert bool(sessions(weeks, Role.TEST)) is is_tested


def test_a_hard_long_ride_takes_no_step_after_the_weeks_test():
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    rider = {"id": "parent", "thresholds": {"ftp": 240}, "availability": hours, "strength": None}
    weeks = lived(13, cycling=FOR_FTP, **rider)
    assert sessions(weeks[-1:], Role.TEST)
    [long_ride] = sessions(weeks[-1:], Role.LONG)
    assert "Sweet spot 3×16" in long_ride.name
    assert "because it follows this week's test" in long_ride.description


@pytest.mark.parametrize(("effort", "is_skipped"), [("steady", False), ("hard", True)])
def test_a_steady_club_ride_may_follow_a_short_b_race(effort, is_skipped):
    club = {"name": "Cafe ride", "days": ["sun"], "minutes": 150, "effort": effort}
    race = {"name": "Ten", "date": SAT, "priority": "B", "type": "time_trial", "minutes": 26}
    [week] = lived(1, weekly=[club], events=[race], availability=PLENTY)
    assert ("Skip Cafe ride" in said(week)) is is_skipped


@pytest.mark.parametrize(("rides", "advice"), [(3, "Add a ride"), (4, "Find more time")])
def test_a_rider_with_a_day_to_spare_is_asked_for_a_ride_and_not_for_time(rides, advice):
    race = {"name": "Title", "date": SUN + 8 * WEEK, "type": "time_trial", "minutes": 60}
    hours = dict.fromkeys(WEEKDAYS[1:], 90)
    rider = {"starting_ctl": 25, "availability": hours, "cycling": {"rides_per_week": rides}}
    [week] = lived(1, events=[race], **rider)
    assert advice in said(week)


def test_a_lifter_is_not_told_to_wait_for_fitness_that_their_hours_never_bring():
    weeks = lived(
        16,
        starting_ctl=18,
        availability=dict.fromkeys(WEEKDAYS, 60) | {"sat": 120},
        cycling={"rides_per_week": 2},
        strength={"days_per_week": 4, "primary_goal": "hypertrophy"},
    )
    reasons = " ".join(plan.description for plan in sessions(weeks, Role.KEY))
    assert "more would take from your lifting" in reasons
    assert "a little more fitness" not in reasons


def test_a_long_ride_holds_only_what_the_last_one_with_work_had():
    race = {"name": "Title", "date": SUN + 22 * WEEK, "type": "road_race", "minutes": 200}
    rider = {"availability": PLENTY, "starting_ctl": 80, "strength": None}
    weeks = lived(21, events=[race], cycling={"rides_per_week": 6, "level": "advanced"}, **rider)
    worked = [plan for plan in sessions(weeks, Role.LONG) if not plan.ride.zone.is_easy]
    changed = [b for a, b in pairwise(worked) if a.ride.kind != b.ride.kind]
    assert any("your earlier" in plan.description for plan in changed)
    assert not any("It holds at" in plan.description for plan in changed)


@pytest.mark.parametrize(("healed", "least_days"), [(EVE, 3), (EVE - 8 * WEEK, 1)])
def test_a_healing_shoulder_does_not_press_two_days_running(healed, least_days):
    [week] = lived(
        1,
        two_a_day=True,
        availability={"tue": 120, "wed": 75, "thu": 120, "fri": 60, "sat": 240, "sun": 150},
        strength={"days_per_week": 3, "fitness_level": "advanced"},
        injuries=[{"area": "shoulder", "until": healed}],
    )
    days = [
        plan.date
        for plan in week.sessions
        if plan.gym
        if any(CATALOGUE.get(one.exercise_id).pattern in PUSHES for one in plan.gym.lifting)
    ]
    assert min(later - earlier for earlier, later in pairwise(days)) == least_days * DAY


def test_trunk_work_that_stands_in_for_a_hurt_upper_body_does_not_fill_the_hour():
    strength = {"days_per_week": 2, "preferred_workout_duration": 60, "fitness_level": "advanced"}
    weeks = lived(3, strength=strength, injuries=[{"area": "shoulder"}])
    core = [plan.minutes for plan in sessions(weeks, Role.LIFT) if plan.name.startswith("Core")]
    assert core
    assert max(core) <= 30
