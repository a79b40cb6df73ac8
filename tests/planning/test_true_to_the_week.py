"""Notes that name the real cause, and blocks that suit few hours."""

import re
from itertools import pairwise

from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import WEEK
from engine.training.session import Role
from tests.planning.athletes import FRI, SAT, SUN, WED, lived, said

CAFE = {"name": "Cafe ride", "days": ["wed"], "minutes": 135, "effort": "easy"}
CLUB = {"name": "Club run", "days": ["sun"], "minutes": 180, "effort": "steady"}
CLUB_RIDER = {
    "age": 68,
    "starting_ctl": 40,
    "availability": {"mon": 60, "wed": 150, "thu": 45, "fri": 90, "sun": 180},
    "cycling": {"rides_per_week": 3},
    "strength": None,
    "weekly": [CAFE, CLUB],
}
NOVICE = {
    "starting_ctl": 14,
    "availability": {"tue": 45, "thu": 45, "sat": 150, "sun": 60},
    "cycling": {"rides_per_week": 3, "level": "beginner"},
    "strength": None,
}
FOR_MUSCLE = {
    "starting_ctl": 22,
    "availability": {"mon": 70, "tue": 60, "wed": 70, "thu": 60, "fri": 70, "sun": 150},
    "cycling": {"rides_per_week": 3, "level": "beginner"},
    "strength": {
        "days_per_week": 3,
        "fitness_level": "advanced",
        "primary_goal": "hypertrophy",
        "preferred_workout_duration": 65,
        "preferred_days": ["mon", "wed", "fri"],
    },
    "events": [{"date": SUN + 12 * WEEK, "type": "mountain_bike", "minutes": 240, "aim": "finish"}],
}


def in_role(week, role):
    return [plan for plan in week.sessions if plan.role is role]


def lifts_of(week):
    return {each.exercise_id for plan in in_role(week, Role.LIFT) for each in plan.gym.lifting}


def test_only_the_longest_of_their_rides_is_called_the_long_ride():
    [week] = lived(1, **CLUB_RIDER)
    assert [note.split(".")[0] for note in week.notes if "the long ride" in note] == [
        "Club run on Sun 10 Jan counts as the long ride"
    ]


def test_an_easy_ride_of_theirs_is_never_called_a_hard_day():
    *_, recovery = lived(3, **CLUB_RIDER)
    assert "Cafe ride on Wed 20 Jan would be a second long day" in said(recovery)
    assert "hard day" not in said(recovery)


def test_a_trip_is_named_for_the_sessions_that_it_takes_and_the_ride_after_it_is_eased():
    trip = {"name": "Family visit", "first_day": WED + 2 * WEEK, "until": FRI + 3 * WEEK}
    *_, away, back = lived(4, away=[trip | {"minutes": 0}], **CLUB_RIDER)
    assert "1 of 3 rides: Family visit leaves too few days" in said(away)
    assert "Sun 31 Jan is too much, because you are just back on the bike after a break" in said(
        back
    )
    assert "hours are the limit" not in said(back)
    assert "one more ride" not in said(back)


def test_the_gym_is_blamed_when_it_has_a_longer_day_than_a_ride():
    days = {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120}
    race = {"date": SUN + 11 * WEEK, "type": "criterium", "minutes": 60}
    rider = {"starting_ctl": 65, "cycling": {"rides_per_week": 5, "level": "advanced"}}
    [week] = lived(1, availability=days, strength={"days_per_week": 1}, events=[race], **rider)
    assert [f"{plan.date:%a}" for plan in in_role(week, Role.LIFT)] == ["Wed"]
    assert "the days that the gym and rest leave for riding are full" in said(week)


def test_a_beginner_on_few_hours_loads_for_three_weeks_unless_they_ask_for_two():
    asks = NOVICE | {"cycling": NOVICE["cycling"] | {"loading_weeks": 2}}
    rhythms = [
        "".join("-L"["Loading week" in said(w)] for w in lived(8, **p)) for p in (NOVICE, asks)
    ]
    assert rhythms == ["LLL-LLL-", "LL-LL-LL"]


def test_a_beginner_out_to_finish_meets_no_hard_efforts_in_a_recovery_week():
    event = {"date": SUN + 18 * WEEK, "type": "gran_fondo", "minutes": 240, "aim": "finish"}
    weeks = lived(17, events=[event], **NOVICE)
    rests = [week for week in weeks if week.phase == "recovery"]
    assert rests
    assert not any(plan.ride.kind for week in rests for plan in week.sessions)
    keys = {plan.ride.zone for week in weeks for plan in in_role(week, Role.KEY)}
    assert keys == {Zone.TEMPO, Zone.SWEET_SPOT}


def test_a_beginner_starts_with_one_key_ride_under_threshold():
    [week] = lived(1, **FOR_MUSCLE)
    [key] = in_role(week, Role.KEY)
    assert key.ride.zone in (Zone.TEMPO, Zone.SWEET_SPOT)


def test_lifting_as_often_as_riding_for_muscle_keeps_its_lifts_and_its_days():
    weeks = lived(11, **FOR_MUSCLE)
    assert all(len(in_role(week, Role.LIFT)) == 3 for week in weeks)
    light = [pair for pair in pairwise(weeks) if pair[1].phase == "recovery"]
    assert light
    assert all(lifts_of(week) <= lifts_of(before) for before, week in light)


def test_a_riders_forty_minute_leg_day_keeps_its_hinge_when_the_sets_get_heavy():
    gym = {"days_per_week": 2, "preferred_workout_duration": 40}
    days = {"mon": 45, "tue": 75, "wed": 60, "thu": 75, "fri": 45, "sat": 240, "sun": 90}
    weeks = lived(12, availability=days, strength=gym)
    for week in (one for one in weeks if "Loading week" in said(one)):
        assert "hinge" in {built_in_catalogue().get(id_).pattern for id_ in lifts_of(week)}


def test_on_few_hours_a_new_block_has_other_key_rides_than_the_last():
    days = {"tue": 45, "wed": 45, "fri": 45, "sat": 75, "sun": 60}
    rider = {"starting_ctl": 30, "cycling": {"rides_per_week": 4, "goal": "ftp"}}
    weeks = lived(24, availability=days, strength={"days_per_week": 1}, **rider)
    seconds = (week for week in weeks if "Loading week 2" in said(week))
    zones = [{plan.ride.zone for plan in in_role(week, Role.KEY)} for week in seconds]
    assert len(zones) > 3
    assert all(one != other for one, other in pairwise(zones))


def test_long_work_for_general_fitness_stays_moderate_and_keeps_changing():
    days = {"mon": 50, "tue": 90, "wed": 45, "fri": 45, "sun": 120}
    cycling = {"rides_per_week": 2, "goal": "general_fitness"}
    weeks = lived(16, availability=days, starting_ctl=28, cycling=cycling)
    rides = [plan.ride for week in weeks for plan in in_role(week, Role.LONG)]
    worked = [ride for ride in rides if not ride.zone.is_easy]
    assert max(map(work_seconds, worked)) <= 42 * 60
    assert all(len({ride.name for ride in worked[n : n + 3]}) > 1 for n in range(len(worked) - 2))


def test_the_day_between_two_hard_rides_is_never_brisk():
    days = {"tue": 75, "wed": 60, "thu": 75, "sat": 150, "sun": 90}
    race = {"date": SUN + 9 * WEEK, "type": "time_trial", "minutes": 58}
    rider = {"starting_ctl": 60, "cycling": {"rides_per_week": 5, "level": "advanced"}}
    _, week = lived(2, availability=days, strength=None, events=[race], **rider)
    tue, wed, thu, *_ = week.sessions
    assert tue.ride.zone.is_hard
    assert thu.ride.zone.is_hard
    assert wed.tss <= 43


def test_a_midweek_c_race_lengthens_the_day_beside_the_long_ride():
    days = {"tue": 180, "wed": 120, "thu": 180, "sat": 360, "sun": 240}
    race = {"date": WED, "type": "criterium", "minutes": 45, "priority": "C"}
    rider = {"starting_ctl": 54, "cycling": {"rides_per_week": 3}, "strength": None}
    [week] = lived(1, availability=days | {"tue": 0, "thu": 0}, events=[race], **rider)
    [easy] = in_role(week, Role.ENDURANCE)
    assert 120 < easy.minutes <= 150


def test_a_races_eve_and_the_weeks_note_ask_for_the_same_riding_after_it():
    days = {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120}
    crit = {"priority": "C", "type": "criterium", "minutes": 50}
    races = [crit | {"date": SAT + n * WEEK} for n in range(1, 9)]
    cycling = {"rides_per_week": 5, "level": "advanced", "goal": "racing"}
    gym = {"days_per_week": 1, "primary_goal": "strength", "preferred_workout_duration": 45}
    racer = {"id": "critseries", "starting_ctl": 65, "thresholds": {"ftp": 300}}
    _, *raced = lived(9, availability=days, events=races, strength=gym, cycling=cycling, **racer)
    for week in raced:
        eves = " ".join(plan.description for plan in week.sessions)
        [noted], [asked] = (re.findall(r"ride easily for (\d+)", one) for one in (said(week), eves))
        assert noted == asked


def test_a_ride_that_was_never_planned_is_not_said_to_be_lost():
    commute = {"name": "Commute", "days": ["mon", "tue", "wed"], "minutes": 40, "effort": "easy"}
    days = {"mon": 40, "tue": 40, "wed": 40, "thu": 60, "fri": 75, "sat": 120}
    rider = {"starting_ctl": 26, "cycling": {"rides_per_week": 2, "level": "beginner"}}
    gym = {"days_per_week": 1, "preferred_days": ["thu"]}
    for week in lived(4, availability=days, weekly=[commute], strength=gym, **rider):
        assert "lost or called off" not in said(week)


def test_sprints_do_not_follow_heavy_legs_while_another_easy_ride_could_hold_them():
    days = {"tue": 90, "wed": 75, "thu": 90, "fri": 45, "sat": 180, "sun": 120}
    race = {"date": SUN + 19 * WEEK, "type": "criterium", "minutes": 60}
    rider = {"starting_ctl": 65, "cycling": {"rides_per_week": 5, "level": "advanced"}}
    _, week = lived(2, availability=days, strength={"days_per_week": 1}, events=[race], **rider)
    assert [f"{plan.date:%a}" for plan in in_role(week, Role.LIFT)] == ["Fri"]
    assert [f"{plan.date:%a}" for plan in week.sessions if "touch" in plan.name] == ["Wed"]


def test_a_brief_session_cuts_the_plank_before_the_row():
    gym = {"days_per_week": 1, "preferred_workout_duration": 25, "available_equipment": []}
    gym |= {"fitness_level": "beginner", "primary_goal": "weight_loss"}
    weeks = lived(2, strength=gym, injuries=[{"area": "lower_back"}])
    first, second = ([s.exercise_id for s in in_role(w, Role.LIFT)[0].gym.lifting] for w in weeks)
    assert first.count("doorway-row") == second.count("doorway-row") == 2
    assert 0 < second.count("side-plank") < first.count("side-plank")


def test_from_sixty_trunk_work_has_no_crunches():
    core = {"days_per_week": 2, "preferred_workout_types": ["core"]}
    young, old = (list(map(lifts_of, lived(6, age=age, strength=core))) for age in (30, 62))
    assert "crunch" in str(young)
    assert "crunch" not in str(old)


def test_a_block_that_gains_four_is_not_said_only_to_maintain():
    days = {"tue": 90, "wed": 60, "thu": 90, "fri": 60, "sat": 360, "sun": 180}
    weeks = lived(16, availability=days, starting_ctl=50)
    blocks = [(weeks[n], weeks[n + 2]) for n in range(0, 16, 4)]
    rising = [first for first, last in blocks if last.fitness[-1].ctl - first.fitness[0].ctl >= 4]
    assert len(rising) > 1
    assert all("should raise your fitness" in said(week) for week in rising)


def test_a_lifters_intervals_take_the_long_day_and_not_the_eve_of_legs():
    days = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sun"), 60) | {"sat": 120}
    gym = {"days_per_week": 4, "fitness_level": "advanced", "primary_goal": "hypertrophy"}
    weeks = lived(
        8, availability=days, starting_ctl=18, cycling={"rides_per_week": 2}, strength=gym
    )
    assert {f"{plan.date:%a}" for week in weeks for plan in in_role(week, Role.KEY)} == {"Sat"}
