"""A block's load rises to its end, and each week holds the load that it set out to."""

from itertools import pairwise

from engine.cycling.composer.dose import work_seconds
from engine.cycling.workout import unrolled
from engine.planning.season.room import room_of
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SUN, WEEKDAYS, athlete, lived, planned, said

CLUB = {"name": "Club", "days": ["sat"], "minutes": 180, "effort": "hard"}


def test_a_first_week_leaves_the_next_ones_room_above_the_form_floor():
    weeks = lived(
        3,
        starting_ctl=36,
        availability=dict(zip(WEEKDAYS, (90, 150, 120, 150, 90, 300, 240), strict=True)),
        two_a_day=True,
        cycling={"rides_per_week": 3},
        strength={"days_per_week": 4},
        weekly=[CLUB],
    )
    loads = [week.ride_tss for week in weeks]
    assert min(loads[1:]) >= 0.97 * loads[0], loads


def test_among_days_of_equal_time_the_season_spreads_its_rides_as_a_week_would():
    rider = athlete(availability=dict.fromkeys(WEEKDAYS, 120), cycling={"rides_per_week": 3})
    assert room_of(rider, MON, ctl=45).minutes == (0, 120, 0, 120, 0, 120, 0)


def test_rides_by_heart_rate_are_sized_by_the_load_that_they_will_score():
    rider = planned(athlete(availability=PLENTY, cycling={"rides_per_week": 5, "mode": "hr"}))
    tss = sum(plan.tss for plan in rider.plans if plan.ride)
    assert 0.95 <= tss / rider.week_of(MON).target_tss <= 1.03


def test_an_easier_week_that_keeps_its_hours_keeps_its_rides_beside_a_commute():
    weeks = lived(
        7,
        starting_ctl=42,
        availability={"mon": 50, "tue": 60, "wed": 50, "thu": 60, "sat": 120, "sun": 90},
        strength=None,
        weekly=[{"name": "Commute", "days": ["mon", "wed"], "minutes": 45, "effort": "easy"}],
    )
    easier = next(week for week in weeks if "in much the same hours" in said(week))
    assert easier.ride_minutes == weeks[0].ride_minutes


def test_the_form_that_steady_lifting_costs_calls_for_no_recovery_week_where_hours_are_the_limit():
    days = {"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 150, "sun": 105}
    fourth = lived(4, availability=days)[-1]
    assert fourth.fitness[0].form <= -13
    assert "you need no recovery week" in said(fourth)
    assert sum(plan.role is Role.KEY for plan in fourth.sessions) == 1


def test_a_touch_of_intensity_is_not_paid_for_with_softer_endurance():
    weeks = lived(8, age=58, availability={"tue": 75, "thu": 45, "sat": 60, "sun": 180})
    rides = [p.ride for week in weeks for p in week.sessions if p.ride and p.ride.kind == "touch"]
    steady = [step for ride in rides for step in unrolled(ride.main) if step.duration_s >= 600]
    assert min(step.mid_pct for step in steady) >= 62


def test_steady_work_has_the_longer_day_and_short_efforts_the_shorter():
    [week] = lived(
        1,
        starting_ctl=32,
        availability={"mon": 45, "tue": 60, "wed": 45, "thu": 60, "sat": 105},
        cycling={"rides_per_week": 3, "goal": "ftp"},
        strength={"days_per_week": 2},
    )
    keys = {plan.ride.zone: plan.minutes for plan in week.sessions if plan.role is Role.KEY}
    assert keys == {"vo2max": 45, "sweet_spot": 60}


def test_a_series_that_leaves_no_week_for_a_test_has_a_note_on_ftp():
    races = [
        {"date": SUN + n * WEEK, "priority": "C", "type": "criterium", "minutes": 50}
        for n in range(1, 10)
    ]
    weeks = lived(10, events=races, strength=None)
    assert sum("Your FTP has stood at 250 W" in said(week) for week in weeks) == 1


def test_on_few_hours_the_long_ride_is_never_sweet_spot_two_weeks_running():
    days = {"tue": 60, "thu": 60, "sat": 120, "sun": 60}
    weeks = lived(17, starting_ctl=38, availability=days, strength=None)
    hard = [p.ride.zone.is_hard for week in weeks for p in week.sessions if p.role is Role.LONG]
    assert any(hard)
    assert not any(map(all, pairwise(hard)))


def test_on_few_hours_an_easier_week_shortens_a_four_hour_day():
    days = {"tue": 60, "thu": 45, "sun": 255}
    rider = {"cycling": {"rides_per_week": 3}, "strength": None}
    *_, loaded, easier = lived(6, starting_ctl=48, availability=days, **rider)
    assert (loaded.sessions[-1].minutes, easier.sessions[-1].minutes) == (240, 180)


def test_the_tempo_in_a_long_ride_holds_after_the_weeks_test():
    cycling = {"rides_per_week": 4, "goal": "ftp"}
    *_, week = lived(6, starting_ctl=50, cycling=cycling, strength=None)
    [long_ride] = (plan for plan in week.sessions if plan.role is Role.LONG)
    assert week.sessions[0].role is Role.TEST
    assert "30 minutes of work and goes no further, because it follows" in long_ride.description


def test_the_recovery_after_a_short_a_race_is_not_as_deep_as_after_a_long_one():
    def recovery_tss(minutes):
        race = {"date": SUN + 3 * WEEK, "type": "criterium", "minutes": minutes}
        cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
        rider = {"starting_ctl": 60, "availability": PLENTY, "cycling": cycling, "strength": None}
        return lived(5, events=[race], **rider)[-1].ride_tss

    assert recovery_tss(45) > 1.05 * recovery_tss(90)


def test_someone_who_lifts_for_muscle_keeps_two_leg_days_beside_a_long_ride_with_work():
    weeks = lived(
        12,
        starting_ctl=35,
        availability={"tue": 75, "wed": 60, "thu": 75, "fri": 60, "sat": 180, "sun": 120},
        cycling={"rides_per_week": 2},
        strength={"days_per_week": 4, "primary_goal": "hypertrophy"},
        events=[{"name": "Ten", "date": SUN + 13 * WEEK, "type": "time_trial", "minutes": 30}],
    )
    gyms = [[plan.gym for plan in w.sessions if plan.gym] for w in weeks if w.phase == "build"]
    assert {sum(one.heavy_legs for one in gym) for gym in gyms if len(gym) == 4} - {0} == {2}


def test_on_few_hours_a_new_block_does_not_take_sweet_spot_from_the_long_ride():
    weeks = lived(
        16,
        id="parent",
        thresholds={"ftp": 240},
        availability={"tue": 60, "thu": 60, "sat": 90, "sun": 60},
        cycling={"rides_per_week": 4, "goal": "ftp"},
        strength=None,
    )
    rides = [p.ride for w in weeks for p in w.sessions if p.role is Role.LONG]
    minutes = [work_seconds(ride) // 60 for ride in rides if ride.zone == "sweet_spot"]
    assert len(minutes) >= 3
    assert minutes == sorted(minutes)


def test_a_zone_that_comes_back_after_two_blocks_does_not_start_lower():
    weeks = lived(
        15,
        id="lifter",
        thresholds={"ftp": 210},
        starting_ctl=18,
        availability=dict.fromkeys(WEEKDAYS, 60) | {"sat": 120},
        cycling={"rides_per_week": 2},
        strength={"days_per_week": 4, "primary_goal": "hypertrophy", "fitness_level": "advanced"},
    )
    [key] = [plan for plan in weeks[-1].sessions if plan.role is Role.KEY]
    assert key.ride.zone == "sweet_spot"
    assert "starts lower" not in key.description


def test_a_fresh_rider_keeps_most_of_the_load_two_weeks_before_a_short_race():
    race = {"name": "Crit", "date": SUN + 3 * WEEK, "type": "criterium", "minutes": 60}
    weeks = lived(4, events=[race], starting_ctl=55, strength=None)
    full, first_taper = (sum(plan.tss for plan in week.sessions) for week in weeks[1:3])
    assert 0.8 * full < first_taper < 0.95 * full
