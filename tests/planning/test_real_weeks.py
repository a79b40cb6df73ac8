"""Small things in a rider's life, which must neither be lost nor take over the week."""

import pytest

from engine.planning.diary import diary_of
from engine.planning.week.review import review_week
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import (
    MON,
    SAT,
    SUN,
    THU,
    TUE,
    athlete,
    changed_days,
    given,
    night,
    notes,
    on,
    planned,
    with_role,
    workout,
)
from tests.planning.test_fixed_sessions import CLUB, COMMUTE, LEAGUE, clubman, event


def fixed(situation):
    return diary_of(situation, MON).fixed


@pytest.mark.parametrize("stated", [{}, {"moving_time": 10800}])
def test_a_club_ride_that_is_moved_by_name_is_the_same_ride(stated):
    moved = given(clubman(CLUB), entries=[event(SUN, name="club ride", type="Ride", **stated)])
    assert [(o.date, o.minutes, o.tss, o.hard) for o in fixed(moved)] == [(SUN, 180, 195, True)]


@pytest.mark.parametrize(("tss", "hard"), [(100, False), (160, True)])
def test_a_twin_that_is_planned_much_easier_than_usual_is_not_hard(tss, hard):
    twin = event(SAT, name="Club ride", type="Ride", moving_time=10800, icu_training_load=tss)
    assert [one.hard for one in fixed(given(clubman(CLUB), entries=[twin]))] == [hard]


def test_a_long_stroll_on_the_rest_day_changes_nothing():
    week = planned(athlete())
    walk = workout(MON, sport="other", activity_type="Walk", duration_s=4200, tss=15)
    assert not changed_days(week, night(given(week, workouts=[walk], today=TUE)))


def test_a_short_commute_is_background_without_being_called_easy():
    commute = COMMUTE | {"minutes": 20, "effort": "steady"}
    assert [one.background for one in fixed(clubman(commute))] == [True] * 5


def test_a_longer_commute_that_takes_the_days_says_how_to_free_them():
    week = planned(clubman(COMMUTE | {"minutes": 50, "effort": "steady"}))
    assert "Commute takes 5 days. If it is easy, set `effort: easy`" in notes(week)


@pytest.mark.parametrize(("minutes", "is_skipped"), [(45, False), (360, True)])
def test_only_a_very_long_c_race_displaces_the_club_ride_on_its_eve(minutes, is_skipped):
    race = {"name": "Gravel", "date": SUN, "priority": "C", "minutes": minutes}
    assert ("Skip Club ride on Sat" in notes(planned(clubman(CLUB, events=[race])))) is is_skipped


def test_a_very_long_c_race_is_recovered_from():
    race = {"name": "Gravel", "date": MON - DAY, "priority": "C", "minutes": 360}
    assert all(plan.date > TUE for plan in with_role(planned(athlete(events=[race])), Role.KEY))


def test_a_race_that_is_withdrawn_is_no_change_in_the_time_you_have():
    raced = planned(given(athlete(), entries=[event(SUN, "RACE_C", moving_time=2700)]))
    withdrawn = given(athlete(), plans=raced.plans, weeks=raced.weeks)
    assert review_week(withdrawn, MON).causes[0] == "Your own sessions this week changed."


def test_a_camp_without_minutes_asks_for_them():
    camp = {"name": "Hills", "kind": "camp", "first_day": TUE, "until": SUN}
    week = planned(athlete(away=[camp]))
    assert "Hills has only your usual time. Set its `minutes`" in notes(week)
    assert "No gym this week: Hills is for riding" in notes(week)


def test_a_masters_hard_run_takes_a_key_rides_place():
    track = {"name": "Track", "days": ["thu"], "sport": "run", "effort": "hard"}
    keys = [with_role(planned(clubman(LEAGUE, track, age=age)), Role.KEY) for age in (40, 57)]
    assert list(map(len, keys)) == [1, 0]


def test_a_key_ride_on_the_eve_of_the_long_ride_is_not_long_too():
    trip = {"first_day": MON, "until": THU + DAY, "sports": ["strength"]}
    week = planned(clubman(away=[trip], availability={"sat": 180, "sun": 240}))
    assert (on(week, SAT).role, on(week, SAT).minutes) == (Role.KEY, 120)


def test_a_target_that_a_recovery_week_cannot_hold_says_so():
    monday = MON + 3 * WEEK
    target = event(monday, "TARGET", time_target=12 * 3600)
    week = planned(given(clubman(CLUB, LEAGUE), entries=[target]), weeks=4)
    assert not week.week_of(monday).phase.is_loading
    assert "It falls short of your calendar's target, because" in notes(week, monday)
