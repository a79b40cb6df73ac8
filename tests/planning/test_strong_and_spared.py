"""Strong riders get more of the hard work, and those who are out to finish get it gently."""

from itertools import pairwise

import pytest

from engine.cycling.efforts import hard_steps, mean_pct
from engine.cycling.kinds import RideKind
from engine.cycling.workout import unrolled
from engine.cycling.zones import Zone
from engine.planning.expected import expected_on
from engine.planning.forecast import forecast
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SUN, WED, athlete, notes, planned, with_role

FONDO = {"date": SUN + 11 * WEEK, "type": "gran_fondo", "minutes": 300, "aim": "finish"}
HOURS = {"mon": 60, "tue": 90, "thu": 90, "fri": 60, "sat": 210, "sun": 120}


def road_racer(level):
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 260, "aim": "compete"}
    cycling = {"rides_per_week": 6, "level": level, "goal": "racing"}
    rider = {"availability": PLENTY, "starting_ctl": 95, "strength": None}
    return planned(athlete(**rider, cycling=cycling, events=[race]))


def test_an_elites_first_long_ride_with_hills_has_a_quarter_hour_of_them():
    (long_ride,) = with_role(road_racer("elite"), Role.LONG)
    assert long_ride.name == "Long ride with hills, 4×4 and a finale"


@pytest.mark.parametrize(("level", "hard_days"), [("elite", 3), ("intermediate", 2)])
def test_only_a_strong_rider_has_sweet_spot_beside_a_key_ride_and_a_hard_long_one(level, hard_days):
    rides = [plan.ride for plan in road_racer(level).plans]
    assert sum(ride.zone.is_hard for ride in rides) == hard_days
    assert any(ride.kind is RideKind.TOUCH for ride in rides) is (hard_days == 2)


def test_a_master_who_is_out_to_finish_gains_minutes_and_rehearses_into_the_taper():
    gym = {"days_per_week": 2, "preferred_days": ["mon", "fri"]}
    rider = athlete(age=63, availability=HOURS, strength=gym, events=[FONDO])
    weeks = list(forecast(rider, MON, 11))
    plans = [plan for week in weeks[:-1] for plan in week.sessions]
    for zone in (Zone.SWEET_SPOT, Zone.THRESHOLD):
        keys = [p.ride for p in plans if p.role is Role.KEY and p.ride.zone is zone]
        paces = [round(mean_pct(hard_steps(ride))) for ride in keys]
        assert len(paces) > 1
        assert all(later <= pace for pace, later in pairwise(paces))
    heavy = {plan.date for plan in plans if plan.gym and plan.gym.heavy_legs}
    after = [p for p in plans if p.role is Role.ENDURANCE and p.date - DAY in heavy]
    assert after
    assert all(plan.tss / plan.minutes < 0.74 for plan in after)
    assert weeks[-1].phase == "taper"
    assert RideKind.EVENT_PACE in {plan.ride.kind for plan in weeks[-1].sessions if plan.ride}


def test_the_day_after_a_camp_has_no_commute():
    commute = {"name": "Commute", "days": ["mon", "tue"], "minutes": 40, "effort": "easy"}
    camp = {"name": "Camp", "kind": "camp", "first_day": WED, "until": SUN}
    rider = athlete(weekly=[commute], away=[camp])
    assert [len(expected_on(rider, SUN + days * DAY)) for days in (1, 2)] == [0, 1]


def test_a_riders_recovery_week_keeps_its_rides_beside_four_gym_days():
    cycling, gym = {"rides_per_week": 4, "loading_weeks": 2}, {"days_per_week": 4}
    season = planned(athlete(cycling=cycling, strength=gym), weeks=3)
    assert sum(bool(plan.ride) for plan in season.plans_in(MON + 2 * WEEK)) == 4
    assert "2 of your 4 days in this easy week" in notes(season, MON + 2 * WEEK)


def test_no_week_says_that_ctl_will_both_rise_and_drift_down():
    hours = {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120}
    races = [{"date": SUN + n * WEEK - DAY, "priority": "C", "minutes": 50} for n in range(1, 6)]
    racer = athlete(
        availability=hours, starting_ctl=65, cycling={"rides_per_week": 5}, events=races
    )
    for week in forecast(racer, MON, 4):
        said = " ".join(week.notes)
        assert "drift down" not in said or "maintains what it can" in said


def test_a_run_is_advised_against_after_a_camp_and_left_out_after_a_very_long_race():
    run = {"name": "Run", "days": ["mon"], "sport": "run", "minutes": 40, "effort": "steady"}
    camp = {"name": "Camp", "kind": "camp", "first_day": WED, "until": SUN}
    race = {"date": SUN, "minutes": 540}
    camped = athlete(weekly=[run], away=[camp])
    assert len(expected_on(camped, SUN + DAY)) == 1
    assert "Run on Mon 11 Jan is just after Camp: skip it" in notes(
        planned(camped, weeks=2), SUN + DAY
    )
    assert not expected_on(athlete(weekly=[run], events=[race]), SUN + DAY)


def test_in_a_build_no_key_ride_or_sprint_follows_hard_intervals_and_the_gym():
    hours = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 360, "sun": 180}
    race = {"date": SUN + 11 * WEEK, "type": "gravel", "minutes": 540}
    weeks = list(forecast(athlete(availability=hours, starting_ctl=55, events=[race]), MON, 7))
    on_day = {plan.date: plan for week in weeks for plan in week.sessions}
    after_gym = [
        on_day[day + DAY].ride
        for day, plan in on_day.items()
        if plan.gym and plan.gym.heavy_legs and day - DAY in on_day and day + DAY in on_day
        if on_day[day - DAY].ride and on_day[day - DAY].ride.zone is Zone.THRESHOLD
    ]
    assert after_gym
    assert all(ride.zone.is_easy and ride.kind is None for ride in after_gym)


def test_a_short_easy_ride_by_heart_rate_is_no_harder_in_a_recovery_week():
    cycling = {"rides_per_week": 4, "mode": "hr", "loading_weeks": 2}
    season = planned(athlete(cycling=cycling, strength=None), weeks=3)

    def top(monday):
        rides = with_role(season, Role.ENDURANCE, monday)
        return max(
            step.mid_pct
            for plan in rides
            if not plan.ride.kind
            for step in unrolled(plan.ride.main)
        )

    assert top(MON + 2 * WEEK) <= top(MON)


def test_easy_rides_by_heart_rate_keep_a_wide_band_when_the_hours_are_short():
    cycling = {"rides_per_week": 4, "mode": "hr", "indoor": False}
    week = planned(athlete(cycling=cycling, strength=None, starting_ctl=70))
    rides = [plan.ride for plan in week.plans if plan.role in (Role.ENDURANCE, Role.LONG)]
    mains = [max(ride.steps, key=lambda step: step.duration_s) for ride in rides]
    assert week.week_of(MON).limited_by == "time"
    assert mains
    assert all(step.from_pct <= 80 and step.to_pct - step.from_pct >= 8 for step in mains)


def test_the_season_lists_a_test_among_a_weeks_key_rides():
    rider = athlete(cycling={"rides_per_week": 4, "goal": "ftp"}, strength=None)
    assert any("FTP test" in week.key_rides for week in forecast(rider, MON, 8))


def test_someone_who_mainly_lifts_has_work_in_the_long_ride_only_for_an_event():
    gym, cycling = {"days_per_week": 4, "primary_goal": "hypertrophy"}, {"rides_per_week": 2}
    fondo = {"date": SUN + 11 * WEEK, "minutes": 240, "aim": "finish"}
    for events, zones in (([], {Zone.ENDURANCE}), ([fondo], {Zone.ENDURANCE, Zone.TEMPO})):
        rider = athlete(availability=PLENTY, strength=gym, cycling=cycling, events=events)
        plans = [plan for week in forecast(rider, MON, 9) for plan in week.sessions]
        assert {plan.ride.zone for plan in plans if plan.role is Role.LONG} == zones
