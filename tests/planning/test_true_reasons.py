"""What is said of a ride or a race holds for the athlete who reads it."""

from itertools import pairwise

import pytest

from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    PLENTY,
    SAT,
    SUN,
    WEEKDAYS,
    athlete,
    entry,
    given,
    lived,
    notes,
    planned,
    said,
    sessions,
)

FOR_FTP = {"rides_per_week": 4, "goal": "ftp"}


def test_a_long_ride_takes_no_step_after_the_weeks_test():
    hours = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}
    rider = {"id": "parent", "thresholds": {"ftp": 240}, "availability": hours, "strength": None}
    weeks = lived(7, cycling=FOR_FTP, **rider)
    assert sessions(weeks[-1:], Role.TEST)
    full, _, long_ride = sessions(weeks[-3:], Role.LONG)
    assert long_ride.name == full.name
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
    assert "your lifting comes first" in reasons
    assert "a little more fitness" not in reasons


def test_a_long_ride_holds_only_what_the_last_one_with_work_had():
    race = {"name": "Title", "date": SUN + 22 * WEEK, "type": "road_race", "minutes": 200}
    rider = {"availability": PLENTY, "starting_ctl": 80, "strength": None}
    weeks = lived(21, events=[race], cycling={"rides_per_week": 6, "level": "advanced"}, **rider)
    worked = [plan for plan in sessions(weeks, Role.LONG) if not plan.ride.zone.is_easy]
    changed = [b for a, b in pairwise(worked) if a.ride.kind != b.ride.kind]
    assert any("your earlier" in plan.description for plan in changed)
    assert not any("It holds at" in plan.description for plan in changed)


def test_a_master_is_not_invited_to_a_load_beyond_their_hours():
    young, master = (lived(1, birth_year=year, starting_ctl=60)[0] for year in (1990, 1964))
    assert "would bear about" in said(young)
    assert "would bear about" not in said(master)
    assert "Your hours are the limit" in said(master)


def test_a_ride_after_a_test_gives_no_watts_from_before_it():
    race = {"name": "Fondo", "date": SUN + 17 * WEEK, "type": "gran_fondo", "minutes": 300}
    weeks = lived(12, events=[race | {"aim": "finish"}], birth_year=1964, strength=None)
    has_watts = {
        (any(one.role is Role.TEST for one in week.sessions), "watts)" in plan.description)
        for week in weeks
        for plan in week.sessions
        if "Your pace for the day" in plan.description
    }
    assert has_watts == {(True, False), (False, True)}


@pytest.mark.parametrize("tss", [None, 90])
def test_a_load_from_the_calendar_is_not_said_to_count_the_warm_up(tss):
    race = entry("race", SUN, name="County TT", priority="A", duration_s=3600, tss=tss)
    week = planned(given(athlete(), entries=[race]))
    assert ("counts the warm-up" in notes(week)) is (tss is None)
