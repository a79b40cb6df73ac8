"""Seasons whose races, trips and camps fall badly."""

from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, MON, PLENTY, SAT, SUN, lived, said, sessions

FEW_HOURS = {"tue": 60, "wed": 45, "thu": 60, "sat": 90, "sun": 120}
ULTRA = {
    "starting_ctl": 32,
    "availability": {"tue": 45, "thu": 45, "sun": 120},
    "availability_overrides": {SAT + 5 * WEEK: 300, SAT + 8 * WEEK: 420},
    "cycling": {"rides_per_week": 3},
    "strength": None,
    "events": [{"date": SAT + 11 * WEEK, "type": "gravel", "minutes": 1290, "aim": "finish"}],
}


def between_two_a_races(first_minutes):
    first = {"name": "First", "date": SAT + 4 * WEEK, "type": "time_trial", "aim": "compete"}
    second = {"name": "Second", "date": SUN + 6 * WEEK, "type": "hill_climb", "minutes": 5}
    return lived(6, events=[first | {"minutes": first_minutes}, second], strength=None)[-1]


def test_the_week_between_two_a_races_sharpens_once_a_short_one_is_out_of_the_legs():
    week = between_two_a_races(60)
    keys = sessions([week], Role.KEY)
    assert "after a few easy days from First" in week.notes[0]
    assert keys[0].ride.zone.is_hard
    assert keys[0].date >= SAT + 4 * WEEK + 5 * DAY


def test_it_only_recovers_from_a_long_one():
    week = between_two_a_races(240)
    assert (week.phase, sessions([week], Role.KEY)) == ("recovery", [])


def test_an_event_five_times_the_longest_ride_is_advised_against_to_the_end():
    weeks = lived(12, **ULTRA)
    assert "Choose a shorter route or a later event" in said(weeks[0])
    assert "far longer than you can train for" in said(weeks[-1])
    assert "hold about 49 to 55% of FTP" in said(weeks[-1])


def test_a_day_that_was_freed_for_a_long_event_is_a_third_longer():
    weeks = lived(9, **ULTRA)
    longest = [max(plan.minutes for plan in weeks[n].sessions) for n in (4, 5, 8)]
    assert longest == [120, 165, 225]


def test_a_block_runs_on_to_a_trip_that_is_a_rest_anyway():
    trip = {"first_day": MON + 6 * WEEK, "until": MON + 6 * WEEK + 3 * DAY, "minutes": 0}
    race = {"date": SUN + 10 * WEEK, "type": "time_trial", "minutes": 65}
    rider = {"availability": FEW_HOURS, "starting_ctl": 40, "strength": None}
    *_, before, away = lived(7, events=[race], away=[trip], **rider)
    assert "Loading" in before.notes[0]
    assert "in the time that the week has" in away.notes[0]


def test_a_taper_is_cut_from_the_full_dose_and_not_from_a_race_weeks():
    club = {"date": SAT + 8 * WEEK, "type": "time_trial", "minutes": 25, "priority": "C"}
    goal = {"date": SUN + 10 * WEEK, "type": "time_trial", "minutes": 65}
    rider = {"availability": FEW_HOURS, "starting_ctl": 40, "strength": None}
    taper = lived(10, events=[club, goal], **rider)[-1]
    key = sessions([taper], Role.KEY)[0].ride
    assert key.zone is Zone.THRESHOLD
    assert work_seconds(key) >= 20 * 60


def test_a_week_without_a_bike_keeps_all_its_gym_days_near_a_race():
    trip = {"first_day": MON + WEEK, "until": SUN + WEEK, "minutes": 45, "sports": ["strength"]}
    race = {"date": SUN + 4 * WEEK, "type": "mountain_bike", "minutes": 90}
    week = lived(2, events=[race], away=[trip], cycling={"rides_per_week": 5})[-1]
    assert (week.phase, len(sessions([week], Role.LIFT))) == ("peak", 2)


def test_no_test_comes_in_the_week_after_one_away():
    trip = {"first_day": MON + 6 * WEEK, "until": SAT + 6 * WEEK, "minutes": 0}
    cycling = {"rides_per_week": 4, "goal": "ftp", "loading_weeks": 2}
    weeks = lived(12, away=[trip], cycling=cycling, strength=None)
    assert sessions(weeks, Role.TEST)
    assert not sessions(weeks[7:8], Role.TEST)


def test_a_finisher_of_several_days_rides_two_running_in_place_of_intervals():
    first = FRI + 7 * WEEK
    tour = {"date": first, "until": first + 2 * DAY, "type": "gran_fondo", "minutes": 240}
    rider = {"cycling": {"rides_per_week": 2}, "strength": None}
    peak = [w for w in lived(7, events=[tour | {"aim": "finish"}], **rider) if w.phase == "peak"]
    one, other = peak[-1].sessions
    assert other.date - one.date == DAY
    assert min(one.minutes, other.minutes) >= 120


def test_a_ride_of_their_own_just_after_the_event_is_cut_short():
    cafe = {"name": "Cafe", "days": ["wed"], "minutes": 90}
    race = {"name": "Fondo", "date": SUN, "type": "gran_fondo", "minutes": 300}
    after = lived(2, events=[race], weekly=[cafe])[-1]
    assert "while you recover from Fondo: keep it easy, and be home in an hour" in said(after)


def test_a_steady_club_ride_holds_tempo_before_a_road_race_every_second_week():
    club = {"name": "Club", "days": ["sat"], "minutes": 180}
    race = {"date": SUN + 11 * WEEK, "type": "road_race", "minutes": 170, "aim": "compete"}
    first, second, third = (said(week) for week in lived(3, events=[race], weekly=[club]))
    assert "On Club, ride 2 efforts of 15 minutes at 79 to 85% of FTP" in first
    assert "On Club, ride" not in second
    assert "On Club, ride 2 efforts of 18 minutes" in third


def test_a_b_race_of_over_three_hours_has_three_clear_days_after_it():
    race = {"date": SUN, "type": "road_race", "minutes": 200, "priority": "B"}
    after = lived(2, events=[race], availability=PLENTY, starting_ctl=80)[-1]
    taxing = [p for p in after.sessions if p.role is not Role.ENDURANCE and p.tss > 25]
    assert min(plan.date for plan in taxing) == SUN + 4 * DAY


def test_a_short_a_race_is_not_tapered_for_straight_after_a_b_race():
    goal = {"date": SUN + 5 * WEEK, "type": "time_trial", "minutes": 60}
    club = goal | {"date": SAT + 3 * WEEK, "minutes": 25, "priority": "B"}
    assert [week.phase for week in lived(6, events=[club, goal])[-2:]] == ["peak", "taper"]


def test_a_hard_session_in_another_sport_gives_its_day_of_race_week_to_the_bike():
    squash = {"name": "Squash", "days": ["wed"], "sport": "other", "minutes": 60, "effort": "hard"}
    (week,) = lived(1, events=[{"date": SUN, "type": "time_trial"}], weekly=[squash])
    assert "Skip Squash on Wed 6 Jan" in said(week)
    assert sessions([week], Role.KEY)


def test_nothing_steps_up_and_no_longer_ride_is_asked_for_just_after_a_fortnight_away():
    trip = {"first_day": MON + 5 * WEEK, "until": MON + 7 * WEEK + 2 * DAY, "minutes": 0}
    race = {"date": SUN + 10 * WEEK, "type": "gravel", "minutes": 420}
    back = lived(8, events=[race], away=[trip], strength=None)[-1]
    assert back.sessions
    assert "One longer ride" not in said(back)
    assert not any("next step" in plan.description for plan in back.sessions)


def test_nothing_steps_up_in_the_week_after_a_long_race():
    race = {"date": SUN + 2 * WEEK, "type": "road_race", "minutes": 200, "priority": "B"}
    goal = race | {"date": SUN + 10 * WEEK, "priority": "A", "name": "Nationals"}
    after = lived(4, events=[race, goal], availability=PLENTY, starting_ctl=80)[-1]
    said = " ".join(plan.description for plan in after.sessions)
    assert "is still in your legs" in said
    assert "next step" not in said


def test_the_week_after_a_camp_has_one_gym_day_of_two():
    camp = {"name": "Camp", "kind": "camp", "first_day": MON + 2 * DAY, "until": SUN}
    after = lived(2, away=[camp | {"minutes": 300}], starting_ctl=60)[-1]
    assert len(sessions([after], Role.LIFT)) == 1


def test_a_camp_before_a_long_event_builds_to_its_longest_ride():
    camp = {"name": "Camp", "kind": "camp", "first_day": MON + 2 * DAY + WEEK, "until": SUN + WEEK}
    fondo = {"date": SUN + 7 * WEEK, "type": "gran_fondo", "minutes": 375}
    week = lived(2, away=[camp | {"minutes": 300}], events=[fondo], starting_ctl=70)[-1]
    first, *_, last = (plan.minutes for plan in week.sessions if not plan.ride.zone.is_easy)
    assert first < last == 300
