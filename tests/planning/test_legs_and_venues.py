"""Camps, trips, where a ride is ridden, and the one budget for the legs."""

from dataclasses import replace
from itertools import groupby

import pytest

from engine.athlete.vocabulary import Level, Mode, Weekday
from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone
from engine.delivery.events import content_of
from engine.planning.diary import diary_of
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role
from tests.planning.athletes import (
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
    given,
    lift,
    night,
    notes,
    on,
    planned,
    ride,
    ride_tss,
    stored,
    with_role,
)

CAMP_WEEK = MON + 3 * WEEK
CAMP = {"name": "Camp", "kind": "camp", "minutes": 300}
CAMP |= {"first_day": WED + 3 * WEEK, "until": SUN + 3 * WEEK}


def test_a_camp_has_rest_before_it_overload_in_it_and_recovery_after_it():
    season = planned(athlete(starting_ctl=64, away=[CAMP]), weeks=5)
    camp, curve = season.plans_in(CAMP_WEEK), diary_of(season, CAMP_WEEK, ())
    assert all(p.ride.zone is Zone.RECOVERY for p in camp if p.date < CAMP["first_day"])
    roles = [plan.role for plan in camp if plan.date >= CAMP["first_day"]]
    assert roles == [Role.LONG, Role.LONG, Role.RECOVERY, Role.LONG, Role.LONG]
    assert 5 < curve.project(())[-1].ctl - curve.start.ctl <= 10
    assert -45 < min(day.form for day in curve.project(())) < -30
    assert not any(plan.indoor for plan in camp if plan.date >= CAMP["first_day"])
    assert "CTL may rise by 10" in notes(season, CAMP_WEEK)
    assert season.week_of(CAMP_WEEK + WEEK).phase is Phase.RECOVERY


def test_a_trip_has_its_own_minutes_sports_and_equipment():
    trip = {"first_day": MON, "until": FRI, "minutes": 30, "sports": ["strength"]}
    week = planned(athlete(away=[trip | {"equipment": ["dumbbell"]}]))
    away = [plan for plan in week.plans if plan.date <= FRI]
    assert [(plan.sport, plan.minutes <= 30) for plan in away] == [("strength", True)] * 2
    sets = [one for plan in away for block in plan.gym.blocks for one in block.sets]
    assert {kit for one in sets for kit in one.equipment} == {"dumbbell"}


def test_each_day_has_its_venue_and_mode_and_the_calendar_is_told():
    week = planned(athlete(cycling={"indoor": ["tue", "thu"], "outdoor_mode": "hr"}))
    rides = [plan for plan in week.plans if plan.ride]
    assert [(p.date, p.indoor, p.ride.mode) for p in rides] == [
        (TUE, True, Mode.POWER),
        (THU, True, Mode.POWER),
        (SAT, False, Mode.HR),
        (SUN, False, Mode.HR),
    ]
    assert [content_of(plan, indoor=True).indoor for plan in rides] == [True, True, False, False]


def test_moving_one_day_outdoors_rewrites_only_that_day():
    before = planned(athlete())
    cycling = before.profile.cycling.but(indoor=(Weekday.TUE, Weekday.THU, Weekday.SAT))
    after = planned(replace(before, profile=before.profile.but(cycling=cycling)))
    assert changed_days(before, after) == {SUN}


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("zone", Zone)
def test_an_outdoor_ride_can_be_ridden_on_a_road(zone, mode):
    for seed, (minutes, level) in enumerate(zip((30, 60, 90, 180), Level, strict=True)):
        request = RideRequest(zone=zone, mode=mode, minutes=minutes, level=level, seed=seed)
        road = compose(request.but(outdoor=True))
        assert not any(step.ramp for step in road.steps)
        assert sum(len(block.steps) for block in road.blocks) <= 22
        if zone is Zone.ENDURANCE and mode is Mode.POWER:
            assert min(s.to_pct - s.from_pct for block in road.main for s in block.steps) >= 10


def test_from_55_no_three_days_in_a_row_are_demanding_and_the_legs_are_still_trained():
    season = planned(athlete(birth_year=1964, cycling={"loading_weeks": 3}), weeks=3)
    demanding = {
        plan.date
        for plan in season.plans
        if plan.role in (Role.KEY, Role.LONG) or (plan.gym and plan.gym.heavy_legs)
    }
    runs = groupby(days_between(MON, SUN + 2 * WEEK), demanding.__contains__)
    assert max(len(list(run)) for is_demanding, run in runs if is_demanding) == 2
    for week in range(3):
        assert any(p.gym.heavy_legs for p in with_role(season, Role.LIFT, MON + week * WEEK))


def test_no_heavy_legs_the_day_before_a_ride_of_four_hours():
    week = planned(athlete(availability=PLENTY, starting_ctl=90))
    assert on(week, SAT).minutes >= 240
    assert not on(week, FRI).gym.heavy_legs


def test_the_72_hours_before_a_b_race_hold_no_key_ride_and_no_heavy_legs():
    week = planned(athlete(availability=PLENTY, events=[{"date": SUN, "priority": "B"}]))
    near = [plan for plan in week.plans if plan.date >= THU]
    assert not [p for p in near if p.role is Role.KEY or (p.gym and p.gym.heavy_legs)]
    assert with_role(week, Role.KEY)


@pytest.mark.parametrize("priority", "AB")
def test_a_races_own_load_squeezes_nothing_before_it(priority):
    def before_a_race_of(minutes):
        race = {"date": SUN, "priority": priority, "minutes": minutes}
        return planned(athlete(starting_ctl=51, events=[race]))

    assert ride_tss(before_a_race_of(480)) >= 0.9 * ride_tss(before_a_race_of(120))
    assert on(before_a_race_of(480), SAT).role is Role.OPENERS


def test_a_c_race_week_keeps_most_of_its_load():
    hours = {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120}
    racer = {"availability": hours, "starting_ctl": 65, "cycling": {"rides_per_week": 5}}
    racer["strength"] = {"days_per_week": 1}
    racing = planned(athlete(**racer, events=[{"date": SAT, "priority": "C", "minutes": 50}]))
    assert diary_of(racing, MON, ()).fixed_tss >= 0.85 * ride_tss(planned(athlete(**racer)))


def test_a_beginners_first_taper_week_keeps_its_rides_and_much_of_its_time():
    hours, race = {"tue": 45, "thu": 45, "sat": 90}, {"date": SUN + 3 * WEEK, "minutes": 180}
    cycling = {"rides_per_week": 3, "level": "beginner"}
    rider = athlete(
        availability=hours, starting_ctl=17, cycling=cycling, strength=None, events=[race]
    )
    season = planned(rider, weeks=3)
    loading, taper = ([p.minutes for p in season.plans_in(MON + n * WEEK)] for n in (1, 2))
    assert len(taper) == len(loading)
    assert sum(taper) >= 0.4 * sum(loading)
    assert max(taper) > 30


def test_each_day_of_a_stage_race_is_a_race_and_its_time_follows_from_its_distance():
    tour = {"date": FRI, "until": SUN, "distance_km": 360, "climbing_m": 4500}
    fixed = planned(athlete(events=[tour])).week_of(MON).fixed
    assert [(one.date, one.minutes) for one in fixed] == [(FRI, 285), (SAT, 285), (SUN, 285)]


def test_a_test_stands_in_for_the_main_key_ride_and_keeps_its_legs_fresh():
    test = ride(TUE, "threshold", role=Role.TEST)
    before = stored(athlete(), test, lift(WED), ride(SAT, minutes=150, role=Role.LONG))
    longer_sunday = before.profile.but(availability_overrides={SUN: 150})
    after = planned(replace(before, profile=longer_sunday))
    assert on(after, TUE) == on(before, TUE)
    assert len(with_role(after, Role.KEY)) == 1
    squats = lift(MON, origin="request")
    mended = night(given(before, today=MON - DAY, plans=[squats]))
    assert [plan.date > TUE for plan in with_role(mended, Role.TEST)] == [True]


@pytest.mark.parametrize("mode", Mode)
@pytest.mark.parametrize("zone", [Zone.RECOVERY, Zone.ENDURANCE])
def test_an_easy_road_ride_rolls_out_in_one_step(zone, mode):
    road = compose(RideRequest(zone=zone, mode=mode, minutes=90, outdoor=True))
    roll_out, pause = (step for block in road.warmup for step in block.steps)
    assert roll_out.duration_s >= 4 * pause.duration_s


def test_the_only_key_ride_goes_on_the_day_with_power():
    cycling = {"rides_per_week": 2, "indoor": ["wed"], "outdoor_mode": "hr"}
    hours = {"tue": 75, "wed": 75, "thu": 75, "sat": 180}
    week = planned(athlete(availability=hours, cycling=cycling, strength=None))
    assert [plan.ride.mode for plan in week.plans if plan.role == "key"] == ["power"]
