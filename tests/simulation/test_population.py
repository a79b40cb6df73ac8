import datetime as dt

from engine.athlete.profile import Profile, Race
from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import AwayKind, EventType, Priority
from engine.simulation.life import Life
from engine.simulation.personas import Persona
from engine.simulation.population import varied_profile
from engine.training.dates import DAY, WEEK, days_between

START = dt.date(2027, 1, 4)


def test_thirty_athletes_hold_every_kind_of_life():
    people = [varied_profile(seed, START, 52) for seed in range(30)]
    races = [race for one in people for race in one.events]
    assert {race.type for race in races if race.priority is Priority.A} == set(EventType)
    assert {race.priority for race in races} == set(Priority)
    assert any(race.until for race in races)
    assert any(sum(race.priority is Priority.A for race in one.events) > 1 for one in people)
    assert {trip.kind for one in people for trip in one.away} == set(AwayKind)
    assert {each.name for one in people for each in one.weekly} == {"Club ride", "Commute", "Run"}
    assert {(one.age_on(START) or 0) >= 55 for one in people} == {True, False}


def test_the_athlete_rides_each_stage_and_each_club_ride_that_nothing_replaces():
    stages = Race(date=START, until=START + DAY, distance_km=81)
    club = WeeklySession(name="Club ride", days=("sat",))
    life = Life(Profile(events=(stages,), weekly=(club,)), Persona.COMPLIANT, START, 0)
    text = "Ride it in place of Club ride.\n\n- 30m 60%"
    life.service.add_event(START + 5 * DAY, "WORKOUT", type="Ride", name="Spin", description=text)
    for day in days_between(START, START + 2 * WEEK - DAY):
        life.trainee.train(day)
    first, second, *rest = life.service.done(START, START + 2 * WEEK)
    assert [(one.race, one.moving_time) for one in (first, second)] == [(True, 3 * 3600)] * 2
    assert [one.name for one in rest] == ["Spin", "Club ride"]
