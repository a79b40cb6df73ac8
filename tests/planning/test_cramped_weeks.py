"""Weeks whose days leave the usual layout no room."""

from engine.cycling.kinds import RideKind
from engine.planning.season.room import is_short_of_time, room_of
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import MON, PLENTY, SAT, SUN, WEEKDAYS, athlete, lived, said, sessions

TIME_TRIAL = {"date": SUN + 10 * WEEK, "type": "time_trial", "minutes": 60}
COMMUTE = {"name": "Commute", "days": WEEKDAYS[:5], "minutes": 50, "effort": "easy"}
BRIEF_DAYS = {
    "availability": {"mon": 40, "tue": 45, "thu": 45, "fri": 30, "sun": 75},
    "cycling": {"rides_per_week": 5, "level": "advanced"},
    "strength": None,
}


def test_a_weekend_rider_builds_the_long_ride_on_the_longer_day_and_has_the_work_in_it():
    fondo = {"date": SUN + 10 * WEEK, "type": "gran_fondo", "minutes": 375}
    rider = {"availability": {"sat": 270, "sun": 180}, "cycling": {"rides_per_week": 2}}
    weeks = lived(9, events=[fondo], strength=None, **rider)
    longs = sessions([week for week in weeks if "Loading" in week.notes[0]][1:], Role.LONG)
    assert {plan.date.weekday() for plan in longs} == {SAT.weekday()}
    assert not any(plan.ride.zone.is_easy for plan in longs)
    assert longs[-1].minutes == 270


def test_a_key_ride_that_finds_no_other_day_takes_the_long_rides_before_a_short_race():
    run = {"name": "Track", "days": ["wed"], "sport": "run", "minutes": 50, "effort": "hard"}
    rider = {"availability": {"tue": 60, "wed": 50, "thu": 60, "sat": 120}, "strength": None}
    weeks = lived(9, events=[TIME_TRIAL], weekly=[run], cycling={"rides_per_week": 3}, **rider)
    assert all(sessions([week], Role.KEY) for week in weeks if week.phase.is_loading)
    assert RideKind.TIME_TRIAL in {plan.ride.kind for plan in sessions(weeks, Role.KEY)}


def test_the_only_day_at_home_holds_a_key_ride():
    trip = {"first_day": MON, "until": MON + 4 * DAY, "minutes": 30, "sports": ["strength"]}
    (ride,) = lived(1, events=[TIME_TRIAL], away=[trip], **BRIEF_DAYS)[0].sessions
    assert (ride.date, ride.role) == (SUN, Role.KEY)


def test_a_time_trial_is_rehearsed_on_the_only_day_that_has_an_hour():
    longs = sessions(lived(9, events=[TIME_TRIAL], **BRIEF_DAYS), Role.LONG)
    assert sum(plan.ride.kind is RideKind.TIME_TRIAL for plan in longs) >= 2


def test_a_short_race_on_a_wednesday_has_one_week_of_taper():
    weeks = lived(4, events=[TIME_TRIAL | {"date": MON + 3 * WEEK + 2 * DAY}])
    assert [week.phase for week in weeks[1:3]] == ["peak", "taper"]


def test_the_eve_of_a_sunday_race_is_no_spin_for_being_the_longest_day():
    races = [{"date": SUN + n * WEEK, "type": "cyclocross", "priority": "C"} for n in range(3)]
    days = {"tue": 90, "wed": 90, "thu": 90, "fri": 45, "sat": 150, "sun": 150}
    rider = {"cycling": {"rides_per_week": 5}, "strength": {"days_per_week": 1}}
    eve = lived(1, events=races, availability=days, starting_ctl=65, **rider)[0].sessions[-1]
    assert (eve.date, eve.role) == (SAT, Role.ENDURANCE)
    assert eve.minutes >= 90


def test_no_riding_is_added_to_a_race_on_the_eve_of_another():
    first = {"date": SAT, "type": "cyclocross", "priority": "C"}
    (week,) = lived(1, events=[first, first | {"date": SUN, "priority": "B", "name": "Cup"}])
    assert [one.date for one in week.fixed] == [SAT, SUN]


def test_a_daily_commuter_adds_only_a_key_ride_and_openers_to_race_week():
    race = {"date": SAT, "type": "gravel", "minutes": 360}
    days = {"mon": 50, "tue": 100, "wed": 80, "thu": 100, "fri": 50, "sat": 240}
    rider = {"availability": days, "weekly": [COMMUTE], "cycling": {"rides_per_week": 3}}
    key, openers = lived(1, events=[race], **rider)[0].sessions
    assert (key.role, openers.role) == (Role.KEY, Role.OPENERS)
    assert "ride them as part of Commute" in openers.description


def test_a_block_runs_a_week_over_to_end_in_a_b_race():
    races = [TIME_TRIAL | {"date": SUN + 8 * WEEK, "priority": "B", "minutes": 25, "name": "Ten"}]
    club = {"name": "Club", "days": ["sat"], "minutes": 150, "effort": "hard"}
    weeks = lived(8, events=[*races, TIME_TRIAL | {"date": SUN + 11 * WEEK}], weekly=[club])
    assert sum("Loading" not in week.notes[0] for week in weeks) == 1


def test_a_junior_with_school_sport_has_one_key_ride_short_long_rides_and_an_adult_in_the_gym():
    football = {"name": "Football", "days": ["wed"], "sport": "other", "minutes": 60}
    race = {"date": SUN + 9 * WEEK, "type": "road_race", "minutes": 80}
    weeks = lived(8, age=15, weekly=[football | {"effort": "hard"}], events=[race])
    assert max(len(sessions([week], Role.KEY)) for week in weeks) == 1
    assert max(plan.minutes for week in weeks for plan in week.sessions) == 150
    assert "qualified adult" in said(weeks[0])


def test_a_lifter_with_a_hurt_shoulder_has_two_leg_days_and_no_nordic_curl():
    gym = {"days_per_week": 3, "fitness_level": "advanced", "primary_goal": "strength"}
    days = {"mon": 70, "tue": 45, "wed": 70, "thu": 45, "fri": 70, "sun": 150}
    rider = {"availability": days, "starting_ctl": 24, "cycling": {"rides_per_week": 3}}
    gym["available_equipment"] = ["barbell", "rack", "bench", "dumbbell", "band"]
    for week in lived(3, strength=gym, injuries=[{"area": "shoulder"}], **rider):
        lifts = sessions([week], Role.LIFT)
        assert sum(plan.gym.heavy_legs for plan in lifts) == 2
        assert not any("Nordic Hamstring" in plan.description for plan in lifts)


def test_a_masters_hard_run_does_not_take_their_only_key_ride():
    run = {"name": "Track", "days": ["mon"], "sport": "run", "minutes": 45, "effort": "hard"}
    rider = {"age": 58, "starting_ctl": 33, "strength": None, "weekly": [run]}
    for week in lived(2, events=[TIME_TRIAL], **rider):
        assert len(sessions([week], Role.KEY)) == 1


def test_nor_does_a_racing_masters_club_ride():
    club = {"name": "Club", "days": ["sat"], "minutes": 120, "effort": "hard"}
    days = {"tue": 75, "thu": 60, "sat": 150, "sun": 150}
    rider = {"age": 58, "starting_ctl": 37, "strength": None, "weekly": [club]}
    weeks = lived(6, events=[TIME_TRIAL], availability=days, **rider)
    assert all(sessions([week], Role.KEY) for week in weeks if "Loading" in week.notes[0])


def test_a_race_week_with_no_day_for_a_key_ride_has_a_touch():
    run = {"name": "Track", "days": ["mon"], "sport": "run", "minutes": 45, "effort": "hard"}
    days = {"mon": 60, "tue": 120, "sat": 45, "sun": 180}
    race = TIME_TRIAL | {"date": SUN}
    (week,) = lived(1, events=[race], weekly=[run], availability=days, strength=None)
    assert week.sessions[0].ride.kind is RideKind.TOUCH


def test_tempo_is_not_placed_beside_long_work_only_to_be_dropped():
    race = {"date": SUN + 9 * WEEK, "type": "cyclocross", "minutes": 50}
    rider = {"age": 66, "starting_ctl": 15, "cycling": {"rides_per_week": 2}}
    weeks = lived(2, events=[race], availability={"sat": 120, "sun": 60}, **rider)
    assert len(weeks[-1].sessions) == 2


def test_the_gym_does_not_take_one_of_the_only_two_days_before_an_event():
    race = {"date": SUN + 13 * WEEK, "type": "gravel", "minutes": 420}
    rider = {"availability": {"sat": 300, "sun": 150}, "cycling": {"rides_per_week": 2}}
    for week in lived(3, events=[race], strength={"days_per_week": 1}, **rider):
        assert [bool(plan.ride) for plan in week.sessions] == [True, True]
        assert "To lift on one as well, set two_a_day" in said(week)


def test_a_hard_club_ride_of_two_hours_leaves_the_second_of_two_rides_for_the_event():
    club = {"name": "Club", "days": ["sun"], "minutes": 120, "effort": "hard"}
    race = {"date": SUN + 9 * WEEK, "type": "hill_climb", "minutes": 8}
    rider = {"cycling": {"rides_per_week": 2}, "strength": None}
    (ride,) = lived(1, events=[race], weekly=[club], **rider)[0].sessions
    assert ride.role is Role.KEY


def test_a_weekend_gives_back_some_of_what_a_midweek_race_takes_from_longer_days():
    days = {"tue": 180, "wed": 120, "thu": 180, "sat": 360, "sun": 240}
    race = {"date": MON + 2 * DAY, "type": "criterium", "minutes": 45, "priority": "C"}
    rider = {"starting_ctl": 61, "cycling": {"rides_per_week": 3}, "strength": None}
    weeks = lived(1, availability=days, events=[race], **rider)
    assert [plan.minutes for plan in sessions(weeks, Role.ENDURANCE)] == [210]


def test_a_club_ride_does_not_make_every_week_short_of_time():
    club = {"name": "Club", "days": ["sat"], "minutes": 180, "effort": "hard"}
    days = dict(zip(WEEKDAYS, (90, 150, 120, 150, 90, 300, 240), strict=True))
    rider = athlete(availability=days, weekly=[club], cycling={"rides_per_week": 3})
    assert not is_short_of_time(rider, room_of(rider, MON, 36))


def test_a_master_loads_a_third_week_sooner_than_rest_twice_in_three():
    trip = {"name": "Work", "first_day": MON + 3 * WEEK, "until": SUN + 3 * WEEK, "minutes": 30}
    weeks = lived(5, age=58, away=[trip], availability=PLENTY, starting_ctl=55)
    assert ["Loading" in week.notes[0] for week in weeks] == [True, True, True, False, True]


def test_a_hill_climb_of_a_few_minutes_is_not_paced_by_heart_rate():
    climb = {"date": SUN, "type": "hill_climb", "minutes": 6}
    rider = {"thresholds": {"lthr": 165}, "cycling": {"mode": "hr"}}
    assert "go by feel, since heart rate lags" in said(lived(1, events=[climb], **rider)[0])
