import datetime as dt
import random

import pytest

from benchmarks.habits import cut_offs, histories, shuffled
from engine.athlete.profile import Availability, Profile
from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import Level
from engine.model.estimates import Source
from engine.model.regulars import regular_sessions
from tests.model.riders import ago, done, model_of

MON, TUE, WED, THU, FRI, SAT, SUN = range(7)


def every(weekday, minutes, weeks=range(1, 21), *, loose=False, **fields):
    def length(week):
        return round(minutes * (0.6, 1, 0.8, 1.2)[week % 4]) if loose else minutes + week % 3

    return [done(ago(7 * week - weekday), length(week), **fields) for week in weeks]


WEEK = [*every(TUE, 60, loose=True, indoor=True), *every(THU, 75, loose=True, indoor=True)]
WEEK += every(SUN, 150, loose=True)


def weekly(*workouts):
    return [guess.value for guess in model_of([*WEEK, *workouts]).habits.weekly]


def test_the_usual_week_is_read_with_what_it_rests_on():
    habits = model_of([*WEEK, *every(FRI, 44, sport="strength"), done(ago(5), 300)]).habits
    assert habits.availability.value == Availability(tue=60, thu=75, fri=45, sun=150)
    assert (habits.rides_per_week.value, habits.level.value) == (3, Level.INTERMEDIATE)
    assert habits.indoor_days.value == ("tue", "thu")
    assert (habits.gym_days_per_week.value, habits.gym_days.value) == (1, ("fri",))
    assert habits.gym_days.why == "You lifted on 20 days in 20 recent weeks: 20 on Fri."
    assert habits.weekly == ()


def test_too_little_history_keeps_the_priors():
    habits = model_of(every(SAT, 200, range(1, 4))).habits
    assert habits.availability.value == Profile().availability
    assert {habits.rides_per_week.source, habits.level.source} == {Source.PRIOR}


def test_a_club_ride_is_found_despite_a_few_missed_weeks():
    club = every(SAT, 180, [1, 2, 4, 5, 6, 8, 9, 11, 12], name="Wheelers club ride", tss=190)
    assert weekly(*club) == [
        WeeklySession(name="Wheelers club ride", days=("sat",), minutes=180, effort="hard", tss=190)
    ]


def test_a_ride_with_no_name_is_found_by_its_length_and_start():
    [found] = weekly(*every(SAT, 240, name="Morning Ride", started_at=dt.time(9)))
    assert (found.name, found.days, found.minutes) == ("Saturday ride", ("sat",), 240)


def test_commutes_count_both_ways_and_take_no_training_time():
    legs = [
        leg.but(id=f"{leg.id}-{way}")
        for day in (MON, WED)
        for leg in every(day, 24, commute=True)
        for way in ("there", "home")
    ]
    assert weekly(*legs) == [
        WeeklySession(name="Commute", days=("mon", "wed"), minutes=50, effort="easy")
    ]
    habits = model_of([*WEEK, *legs]).habits
    assert (habits.availability.value.mon, habits.rides_per_week.value) == (0, 3)


def test_a_weekly_run_is_found():
    runs = every(WED, 45, sport="other", activity_type="TrailRun")
    assert weekly(*runs) == [WeeklySession(name="Run", days=("wed",), sport="run", minutes=45)]


@pytest.mark.parametrize(
    "rides",
    [
        every(SAT, 180, loose=True, name="Morning Ride"),
        every(SAT, 180, loose=True, name="Girona Road Cycling"),
        every(SAT, 180, loose=True, name="Vuelta ciclista por la mañana"),
        every(SAT, 240, name="Club ride", plan_id="ours"),
        every(SAT, 240, range(1, 21, 2), name="Club ride"),
        every(SAT, 240, range(4, 21), name="Club ride"),
    ],
    ids=["any ride", "device's name", "in Spanish", "planned by us", "fortnightly", "given up"],
)
def test_what_is_not_clearly_regular_is_left_out(rides):
    assert weekly(*rides) == []


def test_no_weekly_ride_is_invented_in_shuffled_real_histories(reference_data):
    rng = random.Random(0)
    cases = [
        case for rides in histories(reference_data / "real").values() for case in cut_offs(rides)
    ]
    assert len(cases) > 400
    assert [day for day, rides in cases if regular_sessions(shuffled(rides, rng), day)] == []
