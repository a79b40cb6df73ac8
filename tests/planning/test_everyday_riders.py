"""Weeks for riders whose days are short, or already hold something of their own."""

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, SAT, SUN, lived

CHAINGANG = {"name": "Chaingang", "days": ["sat"], "minutes": 150, "effort": "hard"}
COMMUTE = {"name": "Commute", "days": ["tue", "thu"], "minutes": 55, "effort": "easy"}
CAFE_RIDE = {"name": "Cafe ride", "days": ["wed"], "minutes": 135, "effort": "steady"}
WORKDAYS = {"mon": 50, "tue": 60, "wed": 75, "thu": 60, "fri": 50, "sat": 270, "sun": 120}


def days_of(week, *roles):
    return {f"{plan.date:%a}" for plan in week.sessions if not roles or plan.role in roles}


def racer(weeks, **profile):
    hours = {"mon": 60, "tue": 90, "wed": 90, "thu": 90, "fri": 60, "sat": 180, "sun": 240}
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    usual = {"availability": hours, "cycling": cycling, "two_a_day": True, "strength": {}}
    return lived(weeks, starting_ctl=74, weekly=[CHAINGANG], **usual | profile)


def commuter(weeks, **profile):
    usual = {"availability": WORKDAYS, "cycling": {"rides_per_week": 5}, "strength": {}}
    return lived(weeks, starting_ctl=55, weekly=[COMMUTE], **usual | profile)


def test_key_rides_take_the_hours_and_leave_the_half_hours_to_the_rest():
    hours = {"mon": 30, "tue": 60, "wed": 30, "thu": 60, "fri": 30, "sat": 120, "sun": 60}
    run = {"name": "Run", "days": ["wed"], "sport": "run", "minutes": 30, "effort": "easy"}
    gym = {"days_per_week": 2, "preferred_workout_duration": 30}
    for week in lived(3, starting_ctl=40, availability=hours, weekly=[run], strength=gym):
        assert days_of(week, Role.KEY) == {"Tue", "Thu"}


def test_the_gym_does_not_cut_the_only_key_ride_short():
    for week in racer(3):
        [key] = (plan for plan in week.sessions if plan.role is Role.KEY)
        assert key.minutes == 90


def test_the_legs_are_not_lifted_for_on_or_after_a_hard_club_ride():
    for week in racer(3):
        heavy = {f"{plan.date:%a}" for plan in week.sessions if plan.gym and plan.gym.heavy_legs}
        assert heavy
        assert not heavy & {"Sat", "Sun"}


def test_a_hard_club_ride_needs_no_efforts_before_a_road_race():
    race = {"date": SUN + 8 * WEEK, "type": "road_race", "minutes": 195}
    said = " ".join(racer(1, events=[race])[0].notes)
    assert "counts as a key ride" in said
    assert "in the last hour" not in said


def test_a_week_that_ends_in_a_camp_is_not_a_hard_one_first():
    camp = {"kind": "camp", "first_day": SAT, "until": SAT + WEEK, "minutes": 270}
    [week] = racer(1, away=[camp], events=[{"date": SUN + 9 * WEEK, "type": "road_race"}])
    assert sum(plan.ride.zone.is_hard for plan in week.sessions if plan.ride) == 1


def test_a_day_that_a_run_fills_is_left_alone_while_another_is_empty():
    hours = {"mon": 40, "tue": 45, "thu": 60, "sat": 40, "sun": 180}
    run = {"name": "5k", "days": ["sat"], "sport": "run", "minutes": 35, "effort": "easy"}
    gym, cycling = {"days_per_week": 1, "preferred_workout_duration": 30}, {"rides_per_week": 3}
    for week in lived(4, availability=hours, weekly=[run], strength=gym, cycling=cycling):
        assert len(week.sessions) == 4
        assert "Sat" not in days_of(week)


def test_a_commuter_has_a_day_without_any_training():
    for week in commuter(3):
        assert len(days_of(week) | {"Tue", "Thu"}) == 6


def test_in_a_recovery_week_the_commute_is_all_the_riding_of_its_day():
    week = commuter(4)[3]
    assert week.phase == "recovery"
    assert not days_of(week, Role.ENDURANCE, Role.RECOVERY) & {"Tue", "Thu"}


def test_a_week_with_five_days_off_the_bike_is_the_one_that_rests():
    first = MON + 7 * WEEK
    trip = {"first_day": first, "until": FRI + 7 * WEEK, "sports": ["strength"]}
    events = [{"date": SAT + 13 * WEEK, "priority": "B", "type": "gravel", "minutes": 270}]
    events.append({"date": SAT + 18 * WEEK, "type": "gravel", "minutes": 480})
    weeks = commuter(8, away=[trip], events=events)
    assert [week.phase == "recovery" for week in weeks[6:]] == [False, True]


def cafe_rider(weeks):
    hours = {"mon": 45, "tue": 60, "wed": 150, "thu": 60, "fri": 45, "sat": 90}
    cycling = {"rides_per_week": 3, "goal": "general_fitness"}
    profile = {"availability": hours, "cycling": cycling, "weekly": [CAFE_RIDE], "strength": {}}
    return lived(weeks, age=67, starting_ctl=33, **profile)


def test_their_own_ride_is_the_long_one_when_ours_could_not_be_longer():
    for week in cafe_rider(2):
        assert days_of(week, Role.LONG) == set()
        assert days_of(week, Role.KEY) in ({"Tue"}, {"Sat"})
        assert any("counts as the long ride" in note for note in week.notes)


def test_an_older_rider_who_rides_for_health_has_moderate_work_and_blocks_without_threshold():
    keys = [p.ride for week in cafe_rider(11) for p in week.sessions if p.role is Role.KEY]
    assert {ride.zone.value for ride in keys[6:9]} == {"sweet_spot"}
    threshold = [ride for ride in keys if ride.zone.value == "threshold"]
    assert 0 < max(ride.recipe.reps * ride.recipe.rep_s for ride in threshold) <= 28 * 60


@pytest.mark.parametrize(
    ("session", "advice"),
    [
        (CAFE_RIDE, "keep it easy, and be home in an hour"),
        (CAFE_RIDE | {"minutes": 60, "effort": "race"}, "ride hard for only 10 to 15 minutes"),
    ],
)
def test_their_own_ride_in_race_week_is_cut_to_size(session, advice):
    race = {"date": SAT + WEEK, "type": "criterium", "minutes": 50}
    hours = dict.fromkeys(("tue", "wed", "thu", "fri", "sat", "sun"), 150)
    week = lived(2, availability=hours, weekly=[session], events=[race])[1]
    assert advice in " ".join(week.notes)


def test_an_injured_back_comes_to_the_aero_position_by_steps():
    injury = {"area": "lower_back", "until": SUN}
    race = {"date": SUN + 11 * WEEK, "type": "time_trial", "minutes": 57}
    weeks = lived(6, injuries=[injury], events=[race], strength=None)
    hurt, back, *_, nearly, well = (
        " ".join(p.description for p in week.sessions) for week in weeks
    )
    assert "aero position" not in hurt
    assert "only while it is free of pain" in hurt
    assert "aero position. Hold it for 5 minutes" in back
    assert "aero position. Hold it for 10 minutes" in nearly
    assert "aero position" in well
    assert "Hold it for" not in well


def test_a_race_in_laps_has_tactics_of_its_own():
    [week] = lived(1, events=[{"date": SAT, "type": "cyclocross", "aim": "compete"}])
    assert "go hard to the first corner" in " ".join(week.notes)


@pytest.mark.parametrize(("age", "at_threshold"), [(40, 2), (67, 0)])
def test_someone_out_to_finish_a_long_event_has_threshold_only_every_second_week(age, at_threshold):
    race = {"date": SUN + 7 * WEEK, "type": "gran_fondo", "minutes": 300, "aim": "finish"}
    loading = [week for week in lived(8, events=[race], age=age) if "Loading" in week.notes[0]]
    zones = [p.ride.zone for week in loading for p in week.sessions if p.role is Role.KEY]
    assert zones.count("threshold") == at_threshold
    assert zones.count("sweet_spot") == len(loading) - at_threshold


def test_heavy_legs_keep_off_the_eve_of_a_club_ride_that_is_to_hold_efforts():
    club = CHAINGANG | {"minutes": 180, "effort": "steady"}
    race = {"date": SUN + 7 * WEEK, "type": "gran_fondo", "minutes": 345, "aim": "finish"}
    weeks = [w for w in lived(6, weekly=[club], events=[race]) if "last hour" in " ".join(w.notes)]
    assert len(weeks) >= 4
    for week in weeks:
        assert {f"{p.date:%a}" for p in week.sessions if p.gym and p.gym.heavy_legs} == {"Wed"}
        assert not any("key rides" in note for note in week.notes)
    assert "is short for your event: add 60 easy minutes" in " ".join(weeks[-1].notes)


def test_the_key_ride_of_race_week_is_not_stacked_on_a_commute():
    commute = COMMUTE | {"days": ["mon", "wed"], "minutes": 50}
    hours = {"mon": 50, "tue": 75, "wed": 50, "thu": 75, "fri": 45, "sat": 240, "sun": 90}
    race = {"date": SAT + WEEK, "type": "gravel", "minutes": 525}
    _, raced, after = lived(3, availability=hours, weekly=[commute], events=[race])
    assert days_of(raced, Role.KEY) == {"Tue"}
    assert "Sun" not in days_of(raced)
    assert "Skip Commute on Mon 18 Jan: it is too near Race." in after.notes


def test_a_strong_racer_has_a_few_sprints_midway_through_race_week():
    race = {"date": SUN + WEEK, "type": "criterium", "minutes": 60}
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    _, week = lived(2, starting_ctl=65, cycling=cycling, events=[race])
    assert [f"{p.date:%a}" for p in week.sessions if "touch of speed" in p.name] == ["Thu"]


def test_a_key_ride_on_the_eve_of_long_work_is_not_at_its_fullest():
    hours = {"mon": 45, "tue": 90, "wed": 210, "thu": 75}
    race = {"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 345, "aim": "finish"}
    rider = {"availability": hours, "cycling": {"rides_per_week": 3}, "starting_ctl": 34}
    weeks = lived(10, events=[race], strength={"days_per_week": 1}, **rider)
    eves = [
        p for week in weeks for p in week.sessions if p.role is Role.KEY and f"{p.date:%a}" == "Tue"
    ]
    assert any("tomorrow's long ride has work too" in plan.description for plan in eves)
    assert max(work_seconds(plan.ride) for plan in eves) <= 42 * 60


def test_runs_that_go_on_leave_a_recovery_week_half_of_its_riding():
    runs = [{"name": "Run", "days": ["tue", "sat"], "sport": "run", "minutes": 50}]
    hours = {"mon": 45, "tue": 60, "wed": 60, "thu": 60, "sat": 50, "sun": 180}
    cycling = {"rides_per_week": 3, "level": "beginner"}
    weeks = lived(9, starting_ctl=24, weekly=runs, availability=hours, cycling=cycling)
    ridden = [sum(plan.tss for plan in week.sessions if plan.ride) for week in weeks]
    resting = [n for n, week in enumerate(weeks) if week.phase == "recovery"]
    assert resting
    assert all(ridden[n] >= 0.45 * ridden[n - 1] for n in resting)


def test_a_steady_club_ride_is_neither_the_long_ride_beside_a_longer_one_nor_intensity():
    club = CAFE_RIDE | {"minutes": 150}
    hours = {"mon": 60, "tue": 120, "wed": 180, "thu": 90, "fri": 60, "sat": 240, "sun": 150}
    weeks = lived(
        4, starting_ctl=72, weekly=[club], availability=hours, cycling={"rides_per_week": 6}
    )
    for week in weeks:
        said = " ".join(week.notes)
        is_outridden = any(plan.ride and plan.minutes > 150 for plan in week.sessions)
        assert not (is_outridden and "counts as the long ride" in said)
        assert "all the intensity" not in said
    assert any(plan.minutes > 150 for plan in weeks[0].sessions)


def test_a_commuter_with_one_very_long_day_is_not_short_of_time():
    days = {"tue": 60, "thu": 60, "sun": 270}
    rider = {"availability": days, "cycling": {"rides_per_week": 3}, "strength": None}
    [week] = lived(1, weekly=[COMMUTE], **rider)
    assert [plan.ride.zone.is_hard for plan in week.sessions if plan.ride].count(True) == 1
    assert not any(plan.name.startswith("Long ride with") for plan in week.sessions)


def test_a_second_gym_day_costs_a_strong_racer_no_ride_in_the_build():
    race = {"date": SUN + 10 * WEEK, "type": "road_race", "minutes": 165, "aim": "compete"}
    for week in racer(3, events=[race], two_a_day=False):
        assert len(days_of(week, Role.LIFT)) == 1
        assert len(days_of(week) - days_of(week, Role.LIFT)) == 4  # and the chaingang


def test_two_gym_days_that_may_share_a_ride_are_not_on_days_running():
    days = {"mon": 60, "tue": 90, "wed": 90, "thu": 120, "fri": 60, "sat": 210, "sun": 180}
    race = {"date": SUN + 15 * WEEK, "type": "mountain_bike", "minutes": 90}
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    rider = {"availability": days, "cycling": cycling, "strength": {}, "two_a_day": True}
    weeks = lived(11, starting_ctl=66, events=[race], **rider)
    for week in weeks:
        first, second = (plan.date for plan in week.sessions if plan.gym)
        assert (second - first).days > 1
    assert any(plan.name.startswith("VO2max") for week in weeks[-3:] for plan in week.sessions)


def test_hour_long_weekdays_have_threshold_where_two_kinds_of_work_could_not_grow():
    days = {"tue": 60, "wed": 60, "thu": 60, "fri": 60, "sun": 270}
    race = {"date": SUN + 26 * WEEK, "type": "gran_fondo", "minutes": 300}
    weeks = lived(7, availability=days, events=[race], strength=None)
    names = {plan.name.split()[0] for week in weeks[4:] for plan in week.sessions}
    assert "Threshold" in names
    assert "VO2max" not in names


def test_a_short_time_trial_has_work_above_ftp_where_only_one_key_ride_fits():
    days = {"tue": 75, "wed": 150, "sat": 90}
    race = {"date": SAT + 12 * WEEK, "type": "time_trial", "minutes": 31}
    rider = {"availability": days, "cycling": {"rides_per_week": 3}, "strength": None}
    weeks = lived(13, age=66, starting_ctl=33, weekly=[CAFE_RIDE], events=[race], **rider)
    names = [plan.name for week in weeks for plan in week.sessions if plan.role is Role.KEY]
    assert sum(name.startswith("Time trial") for name in names) == 2
    assert any(name.startswith("VO2max") for name in names)
    assert sum("Cafe ride" in note for note in weeks[-1].notes) == 1


def test_the_week_after_an_all_day_event_has_a_ride_fewer():
    race = {"date": SUN + 2 * WEEK, "type": "gran_fondo", "minutes": 330}
    *_, after = lived(4, events=[race], strength=None)
    assert len(after.sessions) == 3
    assert "The week has 3 of 4 rides: it is for recovery." in after.notes


@pytest.mark.parametrize("level", ["beginner", "intermediate"])
def test_a_new_lifter_is_reminded_how_to_hinge_and_lunge_as_the_weights_rise(level):
    gym = {"fitness_level": level, "primary_goal": "strength", "preferred_workout_duration": 60}
    first, *_, later = lived(11, strength=gym)
    for week in (first, later):
        said = " ".join(plan.description for plan in week.sessions)
        for cue in ("Push your hips back", "Keep a support in reach"):
            assert (cue in said) is (level == "beginner")


def test_an_easy_ride_joins_a_commute_so_that_one_day_is_quite_free():
    days = {"mon": 60, "tue": 60, "wed": 75, "thu": 60, "fri": 45, "sat": 180, "sun": 90}
    for week in lived(3, availability=days, weekly=[COMMUTE, CHAINGANG], strength={}):
        assert "Fri" not in days_of(week)


def test_a_beginner_keeps_the_whole_distance_for_the_day():
    race = {"date": SUN + 17 * WEEK, "type": "gran_fondo", "minutes": 270, "aim": "finish"}
    cycling = {"rides_per_week": 3, "level": "beginner", "goal": "long_events"}
    days = {"wed": 60, "sat": 60, "sun": 300}
    weeks = lived(17, starting_ctl=20, availability=days, cycling=cycling, events=[race])
    assert max(plan.minutes for week in weeks for plan in week.sessions) == 210


def test_a_hill_climb_is_rehearsed_three_times_at_most_and_once_all_out():
    race = {"date": SUN + 9 * WEEK, "type": "hill_climb", "minutes": 6}
    plans = [plan for week in racer(9, events=[race]) for plan in week.sessions]
    rehearsals = [plan for plan in plans if plan.name.startswith("Hill climb")]
    assert max(plan.name[-3:] for plan in rehearsals) == "3×6"
    assert all("last climb all out" in plan.description for plan in rehearsals)
