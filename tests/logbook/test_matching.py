"""A recording of the athlete's own session is not taken for one of ours."""

import pytest

from engine.athlete.vocabulary import Discipline
from engine.logbook.matching import OwnSession, match_workouts
from engine.logbook.recordings import RecordedWorkout
from tests.planning.athletes import FRI, SAT, SUN, THU, ride, workout

COMMUTE = OwnSession(THU, Discipline.RIDE, "Commute", 3000)


def matched(plan, own, *workouts):
    history = [RecordedWorkout(workout=one.but(id=str(n))) for n, one in enumerate(workouts)]
    found = match_workouts([plan], history, (), SUN + (SUN - SAT), own)
    return [one.workout.plan_id is not None for one in found]


def rode(day, minutes, tss, **fields):
    return workout(day, duration_s=60 * minutes, tss=tss, **fields)


@pytest.mark.parametrize("legs", [[rode(THU, 50, 32)], [rode(THU, 26, 20)] * 2])
def test_a_commute_whole_or_in_halves_does_not_carry_out_that_days_ride(legs):
    assert not any(matched(ride(THU, minutes=75), [COMMUTE], *legs))


def test_but_the_ride_itself_does_with_or_without_the_commute():
    plan, done = ride(THU, minutes=75), rode(THU, 74, 54)
    assert matched(plan, [COMMUTE], done) == [True]
    assert matched(plan, [COMMUTE], rode(THU, 50, 32), done) == [False, True]


def test_a_ride_marked_as_a_commute_is_no_partial_attempt():
    assert matched(ride(FRI, minutes=120), [], rode(FRI, 50, 35, commute=True)) == [False]


def test_the_club_ride_is_not_sundays_long_ride_done_early():
    plan, done = ride(SUN, minutes=210), rode(SAT, 180, 170)
    assert matched(plan, [], done) == [True]
    assert matched(plan, [OwnSession(SAT, Discipline.RIDE, "Club", 10800)], done) == [False]
