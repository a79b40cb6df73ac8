import datetime as dt

from engine.model.estimates import Source
from engine.model.lifts import lift_estimates
from engine.training.workout import Workout
from tests.model.riders import ago, model_of
from tests.strength.lifters import CATALOGUE, MONDAY, followed, lifted, session_for

WEEK = dt.timedelta(weeks=1)


def test_one_session_gives_a_maximum_with_a_range_and_leaves_the_step_at_its_prior():
    (squat,) = lift_estimates([lifted(MONDAY, ("squat", 90, [10, 8]))], CATALOGUE)
    maximum = squat.maximum_kg
    assert (maximum.low, maximum.value, maximum.high, maximum.date) == (108, 120, 132, MONDAY)
    assert (squat.step.source, squat.step.date, squat.sessions_per_rep) == (Source.PRIOR, None, 1)


def test_more_sessions_narrow_the_step():
    history = [lifted(MONDAY + n * WEEK, ("squat", 90, [5])) for n in range(8)]
    (early,), (late,) = (lift_estimates(history[:n], CATALOGUE) for n in (2, 8))
    assert late.step.source is Source.HISTORY
    assert late.step.value < early.step.value
    assert late.step.high - late.step.low < early.step.high - early.step.low


def test_a_light_day_does_not_lower_the_maximum():
    history = [lifted(MONDAY - WEEK, ("squat", 90, [10]))]
    history.append(followed(session_for(history=history, effort="light"), MONDAY))
    (squat,) = lift_estimates(history, CATALOGUE)
    assert (squat.maximum_kg.value, squat.maximum_kg.date) == (120, MONDAY - WEEK)


def test_small_lifts_bodyweight_and_doubted_weights_give_no_estimate():
    day = lifted(MONDAY, ("curl", 12, [10]), ("pull up", None, [8]), ("db bench press", 90, [8]))
    assert lift_estimates([day], CATALOGUE) == ()


def test_the_athletes_model_reads_the_last_26_weeks_of_lifting():
    days = [lifted(ago(300), ("bench", 60, [5])), lifted(ago(0), ("squat", 90, [10]))]
    done = [Workout(id=str(d.date), date=d.date, sport="strength", blocks=d.blocks) for d in days]
    assert [(each.name, each.maximum_kg.value) for each in model_of(done).lifts] == [
        ("Barbell Back Squat", 120)
    ]
