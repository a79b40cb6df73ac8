"""What follows a race, a test or a camp is held back, and says why."""

from dataclasses import replace

import pytest

from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    FRI,
    MON,
    PLENTY,
    SAT,
    SUN,
    WED,
    athlete,
    do_as_planned,
    given,
    lived,
    notes,
    planned,
    said,
    sessions,
    wellness,
)

RACER = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
CLUB_RIDE = {"name": "Club ride", "days": ["sat"], "minutes": 180, "effort": "hard"}


def test_a_key_ride_two_days_after_a_short_race_takes_no_step():
    race = {"name": "Crit", "date": SUN + WEEK, "priority": "C", "type": "criterium", "minutes": 50}
    goal = {"date": SUN + 11 * WEEK, "type": "time_trial", "minutes": 60}
    *_, week = lived(3, starting_ctl=60, cycling=RACER, strength=None, events=[race, goal])
    assert "because it comes soon after Crit" in sessions([week], Role.KEY)[0].description


def test_a_longer_ride_is_not_asked_for_in_the_week_after_a_long_race():
    lesser = {"date": SUN + 11 * WEEK, "priority": "B", "type": "gravel", "minutes": 240}
    goal = {"date": SUN + 15 * WEEK, "type": "gravel", "minutes": 420}
    days = {"tue": 75, "thu": 75, "sat": 270, "sun": 150}
    *_, after, later = lived(14, availability=days, strength=None, events=[lesser, goal])
    assert ["One longer ride" in said(week) for week in (after, later)] == [False, True]


def test_a_club_ride_is_cut_short_while_a_camp_is_still_in_the_legs():
    camp = {"kind": "camp", "first_day": WED + 2 * WEEK, "until": WED + 2 * WEEK + 4 * DAY}
    rider = {"availability": PLENTY, "starting_ctl": 68, "weekly": [CLUB_RIDE], "strength": None}
    *_, week = lived(4, away=[camp | {"minutes": 300}], **rider)
    assert "be home in two hours. It is counted as that." in said(week)
    [club] = week.fixed
    assert (club.minutes, club.tss) == (120, 92)


def test_the_easy_rides_do_not_take_up_what_the_last_long_ride_sheds():
    goal = {"date": SUN + 19 * WEEK, "type": "gravel", "minutes": 540}
    days = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 360, "sun": 180}
    *_, biggest, last = lived(18, starting_ctl=50, availability=days, events=[goal])
    before, after = (sessions([week], Role.ENDURANCE) for week in (biggest, last))
    assert all(b.minutes <= max(60, a.minutes) for a, b in zip(before, after, strict=True))
    assert sessions([last], Role.LONG)[0].minutes < sessions([biggest], Role.LONG)[0].minutes


def test_a_time_trial_is_not_rehearsed_in_the_week_after_racing_one():
    lesser = {"date": SUN + 6 * WEEK - DAY, "priority": "B", "type": "time_trial", "minutes": 58}
    goal = {"date": SUN + 10 * WEEK, "type": "time_trial", "minutes": 60}
    *_, after, later = lived(
        9, starting_ctl=60, cycling=RACER, strength=None, events=[lesser, goal]
    )
    rehearsed = [any("rehearsal" in plan.name for plan in w.sessions) for w in (after, later)]
    assert rehearsed == [False, True]
    assert any("aero position, 10 minutes at a time" in p.description for p in later.sessions)


def test_a_long_ride_that_a_race_and_a_test_held_is_not_taken_to_have_stalled():
    lesser = {"date": SUN + 14 * WEEK, "priority": "B", "type": "road_race", "minutes": 200}
    goal = {"date": SUN + 22 * WEEK, "type": "road_race", "minutes": 260}
    cycling = RACER | {"rides_per_week": 6, "level": "elite"}
    rider = {"availability": PLENTY, "cycling": cycling, "strength": None}
    *_, last = lived(21, starting_ctl=95, events=[lesser, goal], **rider)
    assert sessions([last], Role.LONG)[0].name.startswith("Long ride with hills")


def test_the_extra_rest_day_after_an_all_day_race_outlasts_a_change_in_midweek():
    race = {"date": MON - DAY, "type": "gran_fondo", "minutes": 300}
    rider = {"availability": PLENTY, "cycling": {"rides_per_week": 5}, "strength": None}
    friday = do_as_planned(planned(athlete(events=[race], **rider)), FRI)
    changed = friday.profile.but(availability=friday.profile.availability.but(sun=235))
    assert len(planned(replace(friday, profile=changed)).plans) == len(friday.plans) == 4


def test_a_low_form_before_a_race_names_the_commutes_that_no_other_note_does():
    commute = {"name": "Commute", "days": ["mon", "tue", "wed"], "minutes": 60, "effort": "easy"}
    race = {"date": SAT, "type": "gran_fondo", "minutes": 200}
    cycling = {"rides_per_week": 3, "level": "beginner"}
    [week] = lived(1, starting_ctl=12, cycling=cycling, weekly=[commute], events=[race])
    assert "shorten or leave out Commute" in said(week)


@pytest.mark.parametrize(("atl", "is_said"), [(22, True), (48, False)])
def test_only_a_fresh_finisher_hears_that_they_have_little_to_shed(atl, is_said):
    race = {"date": SUN + WEEK, "type": "gran_fondo", "minutes": 200, "aim": "finish"}
    rider = given(athlete(events=[race]), wellness=[wellness(MON - 2 * DAY, ctl=22, atl=atl)])
    assert ("little fatigue to shed" in notes(planned(rider))) is is_said
