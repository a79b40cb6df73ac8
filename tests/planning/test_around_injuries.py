"""What an injury takes from a week, and what it leaves."""

from itertools import pairwise

import pytest

from engine.strength.exercise import PUSHES
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import EVE, SUN, lived, sessions
from tests.strength.lifters import CATALOGUE

FOR_FTP = {"rides_per_week": 4, "goal": "ftp"}


@pytest.mark.parametrize(("area", "is_tested"), [("shoulder", True), ("knee", False)])
def test_only_an_injury_that_pedalling_loads_puts_off_a_test(area, is_tested):
    weeks = lived(10, cycling=FOR_FTP, strength=None, injuries=[{"area": area}])
    assert bool(sessions(weeks, Role.TEST)) is is_tested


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


def test_the_long_ride_does_not_grow_on_a_knee_that_is_to_heal_nor_is_it_pried_just_after():
    knee = {"area": "knee", "until": SUN + 2 * WEEK}
    weeks = lived(6, starting_ctl=25, injuries=[knee])
    first, *hurt = (max(plan.minutes for plan in week.sessions) for week in weeks[:3])
    assert max(hurt) <= first + 5
    assert not any("Deep Squat" in plan.description for week in weeks for plan in week.sessions)
