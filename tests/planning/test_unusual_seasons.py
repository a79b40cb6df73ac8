"""Breaks, injuries, events that are no bike race, and events beyond reach."""

import pytest

from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.planning.season.events import event_of
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.generator.generate import generate
from engine.strength.request import GymRequest
from engine.training.dates import DAY, WEEK
from engine.training.session import Role
from tests.planning.athletes import EVE, MON, SAT, SUN, athlete, lived, said

LIFTER = {"days_per_week": 4, "fitness_level": "advanced", "primary_goal": "strength"}
EVERY_DAY = dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), 120)


def rides(week):
    return [plan for plan in week.sessions if plan.ride]


def worked(week):
    return [plan for plan in rides(week) if not plan.ride.zone.is_easy or plan.ride.kind]


@pytest.mark.parametrize("no_bike", [{"minutes": 0}, {"minutes": 25, "sports": ["strength"]}])
def test_three_weeks_without_a_bike_are_a_break_though_no_calendar_shows_it(no_bike):
    trip = {"name": "Abroad", "first_day": SAT + 4 * WEEK, "until": SUN + 7 * WEEK} | no_bike
    race = {"date": SUN + 13 * WEEK, "type": "time_trial", "minutes": 70, "aim": "compete"}
    weeks = lived(10, away=[trip], events=[race], cycling={"rides_per_week": 4, "goal": "ftp"})
    *_, lost, back, second = weeks
    assert lost.notes[0].startswith("Time away takes the place of")
    assert "would bear" not in said(lost)
    assert rides(back)[0].ride.zone.is_easy
    assert rides(back)[0].minutes <= 90
    assert all(plan.role is Role.KEY for plan in worked(back))
    for plan in (*worked(back), *worked(second)):
        assert plan.role is not Role.TEST
        assert plan.ride.zone in (Zone.TEMPO, Zone.SWEET_SPOT)


def test_a_detrained_racer_with_a_hurt_knee_rides_small_plain_doses_until_after_it_heals():
    race = {"date": SAT + 16 * WEEK, "type": "mountain_bike", "minutes": 300, "aim": "compete"}
    knee = {"area": "knee", "until": SUN + 5 * WEEK}
    racer = {"rides_per_week": 4, "level": "advanced", "goal": "racing"}
    for week in lived(8, starting_ctl=14, injuries=[knee], cycling=racer, events=[race]):
        for plan in worked(week):
            assert plan.role is not Role.TEST
            assert plan.ride.zone in (Zone.TEMPO, Zone.SWEET_SPOT)
            assert not any(word in plan.name for word in ("surges", "criss-cross", "hard starts"))
            assert "trail" not in plan.description
            if plan.role is Role.KEY and week.fitness[0].ctl < 22:
                assert work_seconds(plan.ride) <= 60 * 2 * week.fitness[0].ctl


def test_a_knee_on_its_way_back_is_not_warmed_up_by_skipping():
    for seed in range(12):
        request = GymRequest(date=MON, minutes=45, returning={"knee": 0.7}, seed=seed)
        session = generate(request, built_in_catalogue())
        assert "jump" not in session.blocks[0].sets[0].exercise_id


@pytest.mark.parametrize(
    ("event", "sport"),
    [
        ({"name": "City half marathon"}, "run"),
        ({"name": "Regional powerlifting meet"}, "strength"),
        ({"name": "Lake swim"}, "swim"),
        ({"name": "Desert marathon"}, "ride"),
        ({"name": "Reliability run"}, "ride"),
        ({"name": "MTB half marathon"}, "ride"),
        ({"name": "Swim and bike relay"}, "ride"),
        ({"name": "Half marathon", "type": "mountain_bike"}, "ride"),
    ],
)
def test_an_events_name_may_say_that_it_is_no_ride(event, sport):
    situation = athlete(events=[event | {"date": SUN}])
    assert event_of(situation, situation.races[0]).sport == sport


def test_a_half_marathon_has_no_bike_openers_and_easy_days_after_it():
    run = {"name": "Half marathon", "date": SUN, "priority": "B", "distance_km": 21.1}
    track = {"name": "Track", "days": ["tue"], "sport": "run", "effort": "hard"}
    raced, after = lived(2, events=[run], weekly=[track])
    assert all(plan.role is not Role.OPENERS for plan in raced.sessions)
    assert "short taper" in said(raced)
    assert said(raced).count("does not rehearse it") == 1
    assert "Its name says running: if it is a ride, set its type." in said(raced)
    assert [one.minutes for one in raced.fixed if one.source == "race"] == [116]
    assert "Skip Track on Tue 12 Jan" in said(after)
    early = [plan for plan in after.sessions if plan.date <= SUN + 4 * DAY]
    assert all(plan.ride and plan.ride.zone.is_easy for plan in early)


def test_a_lifting_meet_keeps_the_gym_and_shapes_no_ride():
    meet = {"name": "Powerlifting meet", "date": SAT + 3 * WEEK, "minutes": 180, "aim": "compete"}
    lifter = {"strength": LIFTER, "cycling": {"rides_per_week": 1}, "availability": EVERY_DAY}
    *before, last = lived(4, events=[meet], **lifter)
    assert "No lift is peaked to a single" in said(before[0])
    assert all(sum(bool(plan.gym) for plan in week.sessions) == 4 for week in before[:2])
    assert any(plan.gym for plan in last.sessions)
    assert not any(worked(week) for week in (*before, last))
    assert "bunch" not in said(last)


def test_one_lifting_day_beside_a_mobility_day_trains_the_upper_body_too():
    types = ["functional_strength", "flexibility"]
    gym = {"days_per_week": 2, "preferred_workout_duration": 30, "preferred_workout_types": types}
    for week in lived(6, strength=gym):
        names = [plan.name for plan in week.sessions if plan.gym]
        assert not any(name.startswith("Lower body") for name in names)
        stretching = (plan for plan in week.sessions if plan.name.startswith("Mobility"))
        assert not any("the whole body" in plan.description for plan in stretching)


def test_a_brevet_through_the_night_has_its_own_advice_and_days_of_rest():
    brevet = {"name": "Brevet 400", "date": SAT, "priority": "B", "minutes": 21 * 60}
    raced, after = lived(2, events=[brevet], starting_ctl=70, availability=EVERY_DAY)
    assert "take 60 to 70 g" in said(raced)
    assert "fit lights" in said(raced)
    assert all(plan.date < SAT for plan in raced.sessions)
    assert after.notes[0].startswith("A recovery week after Brevet 400")
    assert not worked(after)


def test_an_event_beyond_reach_is_warned_of_again_in_its_week():
    fondo = {"name": "Fondo", "date": SUN + 5 * WEEK, "distance_km": 155, "climbing_m": 2200}
    novice = {"cycling": {"rides_per_week": 3, "level": "beginner"}, "starting_ctl": 12}
    hours = {"availability": {"tue": 40, "thu": 40, "sun": 90}, "strength": None}
    first, *_, tapering, last = lived(6, events=[fondo], **novice | hours)
    assert "Choose a shorter route or a later event." in said(first)
    assert [plan.ride.zone for plan in worked(first)] == [Zone.TEMPO]
    assert all("decide now where you can stop" in said(week) for week in (tapering, last))


def test_a_gym_session_of_their_own_is_never_what_gives_way():
    physio = {"name": "Physio", "days": ["mon"], "minutes": 45, "effort": "easy"}
    days = {"mon": 45, "wed": 60, "sat": 90}
    [week] = lived(1, availability=days, strength=None, weekly=[physio | {"sport": "strength"}])
    assert "If you have only 45 minutes for both, Physio comes first." in said(week)


def test_core_circuits_are_not_said_to_train_the_legs():
    [week] = lived(1, strength={"days_per_week": 1, "preferred_workout_types": ["core"]})
    [lift] = (plan for plan in week.sessions if plan.gym)
    assert "the whole body" not in lift.description


@pytest.mark.parametrize(("age", "rides_on"), [(15, False), (30, True)])
def test_a_junior_is_not_asked_to_ride_on_after_a_race(age, rides_on):
    race = {"date": SUN, "priority": "C", "type": "cyclocross", "minutes": 40}
    days = {"tue": 60, "thu": 60, "sat": 90, "sun": 180}
    [week] = lived(1, age=age, events=[race], availability=days, strength=None)
    assert ("ride easily for" in said(week)) is rides_on


def test_the_one_longer_ride_is_asked_for_on_the_long_rides_day():
    fondo = {"date": SUN + 3 * WEEK, "type": "gran_fondo", "minutes": 300, "aim": "finish"}
    rider = {"availability": {"fri": 120, "sat": 180, "sun": 180}, "strength": None}
    [week] = lived(1, events=[fondo], starting_ctl=55, cycling={"rides_per_week": 3}, **rider)
    [long_ride] = (plan for plan in week.sessions if plan.role is Role.LONG)
    [asked] = (note for note in week.notes if note.startswith("One longer ride"))
    assert f"on {long_ride.date:%a}" in asked


def test_a_rider_who_is_fresh_from_a_week_away_tapers_only_in_race_week():
    race = {"date": EVE + 2 * WEEK, "type": "hill_climb", "minutes": 14}
    trip = {"first_day": MON, "until": SUN, "minutes": 0}
    later = race | {"date": race["date"] + WEEK}
    _, fresh = lived(2, events=[later], away=[trip], strength=None)
    assert fresh.phase == "peak"
    assert fresh.fitness[0].form >= 10
    assert fresh.ride_tss >= 0.9 * 7 * fresh.fitness[0].ctl
