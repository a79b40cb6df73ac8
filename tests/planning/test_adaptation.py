"""The nightly review makes the smallest change that works, and no other."""

from dataclasses import replace

import pytest

from engine.cycling.zones import Zone
from engine.planning.week.review import review_week
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role, Status
from tests.planning.athletes import (
    EVE,
    FRI,
    MON,
    PLENTY,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    athlete,
    changed_days,
    club_week,
    do_as_planned,
    entry,
    given,
    night,
    on,
    planned,
    ride,
    settle,
    stored,
    wellness,
    with_role,
    workout,
)

WEEK_ONE = club_week(athlete())
TWO_WEEKS = club_week(WEEK_ONE, MON + WEEK)


def readings(today, field, usual, lately, days=7):
    def value(age):
        return lately if age < days else usual + age % 3 - 1

    return [wellness(today - age * DAY, **{field: value(age)}) for age in range(36, -1, -1)]


@pytest.mark.parametrize("day", days_between(MON, SUN))
def test_doing_exactly_what_was_planned_changes_nothing(day):
    before = do_as_planned(WEEK_ONE, day)
    assert night(before).plans == before.plans


@pytest.mark.parametrize("day", days_between(MON, SUN))
def test_missing_data_changes_nothing(day):
    before = replace(WEEK_ONE, today=day)
    assert night(before).plans == before.plans


def test_next_week_stands_when_this_one_went_to_plan():
    before = do_as_planned(TWO_WEEKS, SUN)
    assert planned(before, MON + WEEK).plans == before.plans


def test_next_week_follows_when_this_one_did_not():
    before = do_as_planned(settle(TWO_WEEKS, on(TWO_WEEKS, TUE), Status.SKIPPED), SUN)
    review = review_week(before, MON + WEEK)
    assert review.causes == ["Your last key rides call for a different dose."]
    ids = {(plan.date, plan.sport): plan.id for plan in before.plans_in(MON + WEEK)}
    assert all(ids.get((plan.date, plan.sport), plan.id) == plan.id for plan in review.sessions)


@pytest.mark.parametrize(
    "rows",
    [
        readings(TUE, "hrv_rmssd_ms", 70, 52),
        readings(TUE, "hrv_sdnn_ms", 90, 70),
        readings(TUE, "resting_hr", 48, 56, days=2),
    ],
)
def test_poor_recovery_eases_the_next_hard_day_only(rows):
    before = given(WEEK_ONE, today=TUE, wellness=rows)
    after = night(before)
    assert on(after, TUE).ride.zone is Zone.ENDURANCE
    assert "usual range" in on(after, TUE).reasons[0]
    assert changed_days(before, after) <= {TUE, WED}


@pytest.mark.parametrize(
    "rows",
    [
        readings(TUE, "hrv_rmssd_ms", 70, 70),
        readings(TUE, "hrv_rmssd_ms", 70, 52)[-15:],
        readings(TUE, "resting_hr", 48, 132, days=2),
        readings(TUE, "hrv_sdnn_ms", 90, 90)[:-7] + readings(TUE, "hrv_rmssd_ms", 60, 60)[-7:],
    ],
    ids=["normal", "short baseline", "from a ride file", "measures never mixed"],
)
def test_readings_that_show_nothing_change_nothing(rows):
    assert night(given(WEEK_ONE, today=TUE, wellness=rows)).plans == WEEK_ONE.plans


def test_poor_recovery_reaches_a_hard_day_next_week_and_only_that_one():
    two = do_as_planned(TWO_WEEKS, SAT)
    before = given(two, wellness=readings(SAT, "hrv_rmssd_ms", 70, 52))
    after = planned(before, weeks=2, nightly=True)
    assert {day for day in changed_days(before, after) if day > SUN} == {TUE + WEEK}
    assert on(after, TUE + WEEK).ride.zone is Zone.ENDURANCE
    assert planned(after, weeks=2, nightly=True).plans == after.plans


def test_an_eased_key_ride_comes_back_on_a_normal_reading_but_not_on_none():
    eased = night(given(WEEK_ONE, today=EVE, wellness=readings(EVE, "hrv_rmssd_ms", 70, 52)))
    assert on(eased, TUE).role is Role.ENDURANCE
    assert night(given(eased, today=TUE)).plans == eased.plans
    recovered = given(eased, today=TUE, wellness=[wellness(TUE, hrv_rmssd_ms=71)])
    assert night(recovered).plans == WEEK_ONE.plans


def test_readings_that_stopped_days_ago_change_nothing():
    before = given(WEEK_ONE, today=THU, wellness=readings(MON, "hrv_rmssd_ms", 70, 52))
    assert night(before).plans == before.plans


@pytest.mark.parametrize("today", [SUN, SUN + DAY])
def test_with_no_calendar_and_no_log_a_stored_week_stands(today):
    before = replace(TWO_WEEKS, today=today)
    assert planned(before, MON + WEEK).plans == before.plans


def test_a_big_unplanned_ride_eases_what_follows():
    before = given(WEEK_ONE, today=TUE, workouts=[workout(MON, tss=170, duration_s=14400)])
    after = night(before)
    assert not on(after, TUE).ride.zone.is_hard
    assert on(after, TUE).minutes < on(before, TUE).minutes
    assert on(after, THU) == on(before, THU)


def test_sickness_clears_days_and_the_return_is_graded():
    after = night(given(WEEK_ONE, today=TUE, entries=[entry("sick", TUE, FRI)]))
    first, second = after.plans
    assert (first.date, second.date) == (SAT, SUN)
    assert first.minutes < second.minutes < on(WEEK_ONE, SUN).minutes
    following = planned(after, MON + WEEK)
    assert all(plan.date > TUE + WEEK for plan in with_role(following, Role.KEY, MON + WEEK))


def test_a_missed_key_ride_may_replace_an_easy_one_and_is_never_added():
    roomy = athlete(availability=PLENTY, strength=None)
    first = stored(roomy, ride(TUE, "threshold"), ride(THU), ride(SAT, minutes=150, role=Role.LONG))
    key = on(first, TUE)
    before = do_as_planned(settle(first, key, Status.SKIPPED), key.date + DAY)
    after = night(before)
    [moved] = [plan for plan in with_role(after, Role.KEY) if plan.status.is_open]
    assert moved.name == key.name
    assert [plan.id for plan in after.plans] == [plan.id for plan in before.plans]


def test_the_missed_main_key_ride_takes_the_lesser_ones_place():
    before = do_as_planned(settle(WEEK_ONE, on(WEEK_ONE, TUE), Status.SKIPPED), THU)
    after = night(before)
    assert changed_days(before, after) == {THU}
    assert (on(after, THU).id, on(after, THU).name) == (on(before, THU).id, on(before, TUE).name)


def test_a_missed_key_ride_is_let_go_when_no_day_suits_it():
    before = do_as_planned(settle(WEEK_ONE, on(WEEK_ONE, THU), Status.SKIPPED), SAT)
    assert night(before).plans == before.plans


def test_a_hand_moved_session_stays_and_ours_give_way():
    moved = on(WEEK_ONE, TUE).but(date=THU, hand_edited=True)
    plans = tuple(moved if plan.id == moved.id else plan for plan in WEEK_ONE.plans)
    after = night(replace(WEEK_ONE, today=MON, plans=plans))
    assert [plan for plan in after.plans if plan.date == THU] == [moved]
    assert on(after, TUE) is None
    assert not on(after, WED).gym.heavy_legs


def test_a_deleted_session_is_not_planned_again():
    before = settle(WEEK_ONE, on(WEEK_ONE, SAT), Status.CANCELLED)
    after = planned(replace(before, profile=before.profile.but(starting_ctl=50)))
    assert [plan.status for plan in after.plans if plan.date == SAT] == [Status.CANCELLED]
    assert len([plan for plan in after.plans if plan.ride]) == 4


def test_a_session_done_a_day_early_keeps_its_day():
    """Its event is still on the calendar, so another would double it."""
    before = given(settle(WEEK_ONE, on(WEEK_ONE, TUE), day=MON), today=MON)
    after = planned(replace(before, profile=before.profile.but(starting_ctl=50)))
    assert [plan.status for plan in after.plans if plan.date == TUE] == [Status.COMPLETED]


def test_a_new_profile_never_changes_the_past():
    before = do_as_planned(WEEK_ONE, FRI)
    after = night(replace(before, profile=before.profile.but(strength=None)))
    assert changed_days(before, after) >= {FRI}
    assert min(changed_days(before, after)) == FRI


def test_less_time_shortens_the_day_and_keeps_its_purpose():
    before = given(WEEK_ONE, today=MON, entries=[entry("limited", TUE, available_minutes=50)])
    after = night(before)
    assert changed_days(before, after) == {TUE}
    assert (on(after, TUE).minutes, on(after, TUE).ride.zone) == (50, on(before, TUE).ride.zone)


@pytest.mark.parametrize("minutes", [70, 110])
def test_a_rest_day_that_was_trained_on_costs_the_least_session_and_not_the_long_ride(minutes):
    hours = {"mon": 45, "tue": 75, "wed": 60, "thu": 90, "fri": 60, "sat": 180, "sun": 180}
    before = planned(athlete(availability=hours, starting_ctl=57))
    (long_ride,) = with_role(before, Role.LONG)
    assert (long_ride.date, on(before, MON)) == (SUN, None)
    run = workout(
        MON, sport="other", activity_type="Run", duration_s=60 * minutes, tss=1.5 * minutes
    )
    after = night(given(before, today=TUE, workouts=[run]))
    assert with_role(after, Role.LONG) == [long_ride]
    assert len(after.plans) == len(before.plans) - 1
