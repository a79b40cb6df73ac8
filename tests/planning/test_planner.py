"""What a coach expects of a planned week."""

from dataclasses import replace
from itertools import pairwise

import pytest

from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import compose
from engine.cycling.zones import Zone
from engine.planning.diary import diary_of
from engine.planning.situation import TimeOverride
from engine.planning.week import Phase
from engine.planning.week.review import review_week
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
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
    do_as_planned,
    entry,
    given,
    notes,
    on,
    planned,
    ride_tss,
    wellness,
    with_role,
)


def test_the_usual_athlete_gets_the_classic_week():
    week = planned(athlete())
    assert [(plan.date, plan.role) for plan in week.plans] == [
        (TUE, Role.KEY),
        (WED, Role.LIFT),
        (THU, Role.KEY),
        (FRI, Role.LIFT),
        (SAT, Role.LONG),
        (SUN, Role.ENDURANCE),
    ]


def test_the_same_inputs_give_the_same_week():
    assert planned(athlete()).plans == planned(athlete()).plans


def test_every_session_says_why_on_the_calendar_too():
    for plan in planned(athlete()).plans:
        assert 1 <= len(plan.reasons) <= 2
        assert plan.description.startswith(plan.reasons[0])


def test_the_long_ride_takes_the_long_day():
    week = planned(athlete(availability={"mon": 60, "wed": 240, "fri": 60, "sun": 90}))
    assert [plan.date for plan in with_role(week, Role.LONG)] == [WED]


@pytest.mark.parametrize("ctl", [15, 40, 70])
def test_with_time_enough_load_follows_fitness(ctl):
    week = planned(
        athlete(availability=PLENTY, starting_ctl=ctl, cycling={"rides_per_week": 5}, strength=None)
    )
    target = week.week_of(MON).target_tss
    assert 7 * ctl < target <= 7 * ctl + 5 * 45.6
    assert ride_tss(week) == pytest.approx(target, rel=0.05)


def test_when_hours_are_the_limit_it_says_so():
    week = planned(athlete(starting_ctl=70))
    assert week.week_of(MON).limited_by == "time"
    assert "hours are the limit" in notes(week)


def test_a_new_athlete_starts_gently():
    week = planned(athlete(starting_ctl=None, availability=PLENTY, cycling={"level": "beginner"}))
    assert ride_tss(week) < 170
    assert not any(plan.ride.zone.is_hard for plan in week.plans if plan.ride)
    assert "starts gently" in notes(week)


def test_wishes_that_do_not_fit_are_dropped_aloud():
    week = planned(athlete(availability={"tue": 60, "thu": 60, "sat": 120}))
    assert {plan.role for plan in week.plans} == {Role.KEY, Role.LONG, Role.LIFT}
    assert "of 4 rides" in notes(week)
    assert "1 of 2 gym sessions" in notes(week)


def test_no_time_at_all_is_an_empty_week_not_an_error():
    assert planned(athlete(availability={})).plans == ()


def test_either_sport_can_be_left_out():
    assert {plan.sport for plan in planned(athlete(cycling=None)).plans} == {"strength"}
    assert {plan.sport for plan in planned(athlete(strength=None)).plans} == {"ride"}


def test_rides_follow_the_athletes_mode():
    week = planned(athlete(cycling={"mode": "hr"}))
    assert {plan.ride.mode for plan in week.plans if plan.ride} == {Mode.HR}


def test_an_athlete_below_the_floor_gets_a_week_that_eases_it():
    week = planned(given(athlete(MON), wellness=[wellness(EVE, ctl=50, atl=100)]))
    assert week.week_of(MON).phase is Phase.RECOVERY
    assert "below the floor" in notes(week)
    assert week.plans
    assert diary_of(week, MON, ()).project(())[-1].form > -15


def test_own_workouts_keep_their_day_and_use_up_the_week():
    own = entry("own_workout", THU, sport="ride", tss=95, duration_s=4500, hard=True)
    week = planned(given(athlete(), entries=[own]))
    assert on(week, THU) is None
    assert len([plan for plan in week.plans if plan.ride]) == 3
    assert len(with_role(week, Role.KEY)) == 1
    assert not on(week, WED).gym.heavy_legs


@pytest.mark.parametrize(
    "short_saturday",
    [
        athlete(availability_overrides={SAT: 45}),
        given(athlete(), overrides=[TimeOverride(id="x", date=SAT, minutes=45)]),
        given(athlete(), entries=[entry("limited", SAT, available_minutes=45)]),
    ],
)
def test_one_off_availability_is_honoured_from_each_source(short_saturday):
    week = planned(short_saturday)
    assert on(week, SAT).minutes <= 45
    assert on(week, SUN).role is Role.LONG


def test_a_week_planned_late_does_not_cram():
    late = planned(athlete(FRI, availability=PLENTY))
    assert min(plan.date for plan in late.plans) >= FRI
    assert ride_tss(late) <= 0.6 * late.week_of(MON).target_tss


def test_the_squat_and_a_hinge_come_every_week_when_one_gym_day_must_spare_the_legs():
    weeks = planned(athlete(events=[{"date": MON + 10 * WEEK + 6 * DAY}]), weeks=2)
    heavy = [plan.description for plan in weeks.plans if plan.gym and plan.gym.heavy_legs]
    assert ["Back Squat" in text and "Deadlift" in text for text in heavy] == [True, True]


def test_a_lifting_rotation_carries_across_weeks():
    profile = {"cycling": None, "strength": {"days_per_week": 3}}
    weeks = planned(athlete(availability={"tue": 60, "fri": 60}, **profile), weeks=2)
    assert [plan.gym.focus for plan in weeks.plans] == ["push", "pull", "legs", "push"]


def test_a_designer_is_asked_for_key_rides_first():
    asked = []

    def designer(request):
        asked.append(request.zone)
        return compose(request).but(designer="model")

    week = planned(athlete(), designer=designer)
    assert asked[:2] == [Zone.SWEET_SPOT, Zone.TEMPO]
    assert {plan.ride.designer for plan in week.plans if plan.ride} == {"model"}
    planned(week, designer=designer)
    assert len(asked) == 4


def test_a_hurt_knee_gets_no_grinding_and_nothing_above_threshold():
    weeks = planned(athlete(injuries=[{"area": "knee"}], cycling={"goal": "racing"}), weeks=7)
    rides = [plan.ride for plan in weeks.plans if plan.ride]
    assert (
        min(step.cadence_rpm[0] for ride in rides for step in ride.steps if step.cadence_rpm) >= 75
    )
    assert {ride.zone for ride in rides if ride.zone.is_hard} == {Zone.SWEET_SPOT, Zone.THRESHOLD}


def test_it_warns_when_the_hours_cannot_hold_fitness():
    assert "CTL will drift down" in notes(planned(athlete(starting_ctl=70)))
    assert "CTL will drift down" not in notes(planned(athlete()))


def test_the_main_key_ride_gets_the_roomier_day():
    hours = {"tue": 50, "thu": 90, "sat": 180, "sun": 120}
    keys = with_role(planned(athlete(availability=hours, strength=None)), Role.KEY)
    assert [(p.date, p.ride.zone) for p in keys] == [(TUE, Zone.TEMPO), (THU, Zone.SWEET_SPOT)]


def test_with_few_rides_the_key_ride_carries_endurance_too():
    week = planned(athlete(availability=PLENTY, cycling={"rides_per_week": 2}, strength=None))
    assert [plan.minutes for plan in with_role(week, Role.KEY)] == [150]


def test_an_athlete_of_whom_nothing_is_known_is_told_why_weeks_hold():
    second = planned(given(planned(athlete()), today=SUN), MON + WEEK)
    assert "connect intervals.icu" in notes(second, MON + WEEK)


def test_a_first_week_that_is_nearly_over_leads_in_and_leaves_the_next_alone():
    first = planned(given(athlete(), today=SAT), MON + WEEK)
    both = replace(planned(first), today=SUN, reconciled_on=SAT)
    assert not with_role(both, Role.KEY)
    after = planned(both, MON + WEEK)
    assert after.week_of(MON + WEEK).block_week == 1
    assert [p for p in after.plans if p.ride] == [p for p in both.plans if p.ride]


@pytest.mark.parametrize(("days", "gaps"), [(2, [3, 4]), (3, [2, 2, 3])])
def test_someone_who_only_lifts_gets_evenly_spread_days(days, gaps):
    weeks = planned(athlete(cycling=None, strength={"days_per_week": days}), weeks=2)
    dates = [plan.date for plan in weeks.plans][: days + 1]
    assert sorted((later - day).days for day, later in pairwise(dates)) == gaps


@pytest.mark.parametrize(("today", "causes"), [(EVE, ["Your FTP changed."]), (WED, [])])
def test_a_new_ftp_plans_a_week_again_only_before_it_begins(today, causes):
    before = do_as_planned(planned(athlete()), today)
    thresholds = before.profile.thresholds.but(ftp=270)
    review = review_week(replace(before, profile=before.profile.but(thresholds=thresholds)), MON)
    assert review.causes == causes


def test_an_empty_account_is_planned_from_zero_whatever_the_level():
    elite = athlete(MON, starting_ctl=None, cycling={"level": "elite"})
    week = planned(given(elite, wellness=[wellness(EVE, ctl=0, atl=0)]))
    assert 100 < ride_tss(week) < 170
