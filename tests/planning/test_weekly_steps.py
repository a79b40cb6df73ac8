"""Not every ride of a week steps up, and none waits for ever."""

from itertools import pairwise

from engine.cycling.composer.dose import work_seconds
from engine.planning.forecast import forecast
from engine.training.dates import WEEK
from tests.planning.athletes import MON, PLENTY, SUN, athlete

FEW_HOURS = {"tue": 60, "thu": 60, "sat": 90, "sun": 60}


def waits(plan):
    return any(words in " ".join(plan.reasons) for words in ("ask more of you", "another ride"))


def test_of_three_rides_with_work_two_step_up_and_they_take_turns():
    weeks = list(forecast(athlete(availability=FEW_HOURS, strength=None), MON, 3))
    waited = [[plan.date.weekday() for plan in week.sessions if waits(plan)] for week in weeks]
    assert [len(days) for days in waited] == [0, 1, 1]
    assert waited[1] != waited[2]
    for before, week in pairwise(weeks):
        for last, plan in zip(before.sessions, week.sessions, strict=True):
            assert not waits(plan) or work_seconds(plan.ride) == work_seconds(last.ride)


def test_a_tired_week_steps_up_in_the_long_ride_and_holds_the_key_one():
    race = {"date": SUN + 10 * WEEK, "type": "gravel", "minutes": 540}
    weeks = forecast(athlete(availability=PLENTY, starting_ctl=55, events=[race]), MON, 9)
    held = [(w, p) for w in weeks for p in w.sessions if "start the week tired" in p.description]
    assert held
    assert all(week.fitness[0].form <= -20 for week, _ in held)
    assert held[0][1].role == "key"
