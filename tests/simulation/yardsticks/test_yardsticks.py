import datetime as dt
import math
from dataclasses import replace

import pytest

from engine.athlete.profile import Availability, CyclingPreferences, Profile, Race
from engine.athlete.routine import WeeklySession
from engine.planning.settings import PlannerSettings
from engine.simulation.life import Life
from engine.simulation.personas import Persona
from engine.simulation.results import SimulatedDay
from engine.simulation.steps import is_hard, read_efforts
from engine.simulation.yardsticks.ceiling import Ceiling
from engine.simulation.yardsticks.template import follow_template
from engine.training.dates import DAY, WEEK, days_between

START = dt.date(2027, 1, 4)
RACE = Race(date=START + 9 * WEEK + 6 * DAY, minutes=60)
AMPLE = Availability(tue=120, wed=120, thu=120, sat=300, sun=300)


def racer(availability):
    cycling = CyclingPreferences(rides_per_week=5)
    return Profile(availability=availability, cycling=cycling, starting_ctl=50, events=(RACE,))


def days_of(profile, ridden_share=0.0):
    free = {d: profile.availability.minutes_on(d) for d in days_between(START, RACE.date - DAY)}
    return [
        SimulatedDay(date=day, ctl=0, atl=0, free_minutes=m, ride_minutes=round(m * ridden_share))
        for day, m in free.items()
    ]


def most_ctl(availability, ramp=5):
    profile = racer(availability)
    return Ceiling(profile, PlannerSettings(), 50, 50, days_of(profile), ramp).most_ctl()


def test_with_no_time_the_ceiling_is_what_decay_leaves():
    assert most_ctl(Availability()) == pytest.approx(50 * math.exp(-69 / 42))


def test_with_one_hour_a_week_the_ceiling_is_a_hard_ride_in_it():
    loads = [75] * 8 + [0.6 * 75, 0.6 * 75 * 6 / 7]  # the last two weeks taper
    rides = sum(
        load * (1 - math.exp(-1 / 42)) * math.exp(-(67 - 7 * n) / 42)
        for n, load in enumerate(loads)
    )
    assert most_ctl(Availability(tue=60)) == pytest.approx(50 * math.exp(-69 / 42) + rides)


def test_with_ample_time_the_ramp_and_recovery_weeks_set_the_ceiling():
    assert most_ctl(AMPLE, ramp=1) < 50 + 8 * 1 < most_ctl(AMPLE) < 50 + 8 * 5


def test_the_ceiling_has_no_ride_on_a_day_that_the_gym_took():
    profile = racer(Availability(tue=60, sat=120, sun=30))
    days = [day.but(gym_minutes=45 * (day.free_minutes == 120)) for day in days_of(profile)]
    ceiling = Ceiling(profile, PlannerSettings(), 50, 50, days, 5)
    assert ceiling.most_ctl() == pytest.approx(most_ctl(Availability(tue=60, sun=30)))
    assert replace(ceiling, keeps_days=False).most_ctl() > ceiling.most_ctl() + 5


def test_the_template_rides_equal_hours_three_weeks_up_and_one_down():
    profile = racer(AMPLE)
    life, lived = Life(profile, Persona.COMPLIANT, START, 0), days_of(profile, 0.6)
    watts, hours = follow_template(life, RACE, lived)
    assert hours == pytest.approx(sum(day.ride_minutes for day in lived) / 60, rel=0.01)
    weeks = [life.service.events(START + n * WEEK, START + n * WEEK + 6 * DAY) for n in range(10)]
    minutes = [sum(ride.moving_time for ride in week) for week in weeks]
    assert minutes[4] < minutes[5] < minutes[6] < minutes[7] > minutes[8] > minutes[9]
    assert not any(is_hard(read_efforts(ride.description)) for ride in weeks[4])
    assert sum(is_hard(read_efforts(ride.description)) for ride in weeks[6]) == 2
    assert watts == pytest.approx(life.body.ftp, rel=0.05)


def test_the_template_leaves_out_the_weekly_sessions_that_the_plan_did():
    club = WeeklySession(name="Club ride", days=("sat",), minutes=180)
    profile = racer(AMPLE).but(weekly=(club,))
    life, lived = Life(profile, Persona.COMPLIANT, START, 0), days_of(profile, 0.6)
    follow_template(life, RACE, [*lived[:-1], lived[-1].but(left_out=(club.name,))])
    ridden = [one.name for one in life.service.done(START, RACE.date)]
    assert ridden.count(club.name) == 9


def test_an_athlete_skips_the_weekly_session_that_the_notes_tell_them_to():
    commute = WeeklySession(name="Commute", days=("tue", "thu"), minutes=40, effort="easy")
    life = Life(racer(AMPLE).but(weekly=(commute,)), Persona.COMPLIANT, START, 0)
    life.trainee.read(START, ["Skip Commute on Tue 5 Jan: it is too near Camp."])
    for day in days_between(START, START + 6 * DAY):
        life.service.today = day
        life.trainee.train(day)
    assert [one.name for one in life.service.done(START, START + WEEK)] == [commute.name]
    assert not life.service.done(START + DAY, START + DAY)


def test_a_race_is_judged_without_the_days_luck_and_a_long_one_at_less_power():
    life = Life(racer(AMPLE), Persona.COMPLIANT, START, 0)
    hour = life.race_watts(RACE)
    life.body.legs = None
    assert life.race_watts(RACE) == hour > life.race_watts(RACE.but(minutes=300))
