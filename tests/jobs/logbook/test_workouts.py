import pytest

from engine.errors import InputError
from engine.jobs.logbook.history import get_exercise_history, get_recent_workouts
from engine.jobs.logbook.outcomes import complete_as_written, skip_workout
from engine.jobs.logbook.workouts import log_workout, remove_workout, undo_last_entry
from engine.training.dates import DAY
from engine.training.session import Session, Status
from engine.training.workout import Workout
from tests.jobs.logbook.conftest import TODAY, on_one_store


def activity(sport="strength", **fields):
    return Workout(
        id="i1", date=TODAY, sport=sport, source="intervals", activity_ids=["i1"], **fields
    )


def test_an_unplanned_workout_makes_no_plan_and_later_lines_join_it(alex, stored):
    log_workout(*alex, ["squat 3x5 80kg @8"])
    log_workout(*alex, ["plank 2x45"])
    (workout,) = stored(Workout)
    assert [(s.reps, s.duration_s) for s in workout.sets] == [(5, None)] * 3 + [(None, 45)] * 2
    assert stored(Session) == []
    log_workout(*alex, ["push up 20"], separate=True)
    assert [w.sets for w in get_recent_workouts(*alex).workouts] == [1, 5]


def test_a_line_completes_the_days_plan_and_the_next_narrows_the_deviations(alex, plan_gym):
    plan = plan_gym()
    first = log_workout(*alex, ["bench 3x8 60kg"])
    assert (first.plan.id, first.plan.status, len(first.deviations)) == (plan.id, "completed", 5)
    assert len(log_workout(*alex, ["row 3x10 50kg"]).deviations) == 2


@on_one_store
def test_a_short_name_is_the_planned_lift_for_a_lifter_who_has_no_barbell(alex, plan_gym):
    plan_gym("goblet squat 3x8 20kg", "dumbbell rdl 3x8 20kg")
    report = log_workout(*alex, ["squat 3x8 20kg", "rdl 3x8 20kg", "barbell squat 1x5 60kg"])
    assert list(dict.fromkeys(each.exercise_name for each in report.workout.sets)) == [
        "Goblet Squat",
        "Dumbbell Romanian Deadlift",
        "Barbell Back Squat",
    ]


@on_one_store
def test_tomorrows_plan_is_completed_only_by_what_is_plainly_that_session(alex, plan_gym):
    plan = plan_gym(day=TODAY + DAY)
    assert log_workout(*alex, ["plank 60s"]).plan is None
    assert log_workout(*alex, ["bench 3x8 60kg"]).plan.id == plan.id


@on_one_store
def test_a_plan_the_athlete_skipped_stays_skipped_but_a_guessed_skip_is_corrected(
    alex, plan_gym, hold
):
    skip_workout(*alex, plan_gym().id)
    assert log_workout(*alex, ["bench 3x8"]).plan is None
    guessed = hold(plan_gym(day=TODAY - 3 * DAY).but(status=Status.SKIPPED, settled_by="reconcile"))
    assert log_workout(*alex, ["bench 3x8"], day=guessed.date).plan.status is Status.COMPLETED


@on_one_store
def test_real_sets_replace_those_copied_from_the_plan(alex, plan_gym):
    complete_as_written(*alex, plan_gym().id)
    workout = log_workout(*alex, ["bench 3x7 60kg"]).workout
    assert [s.reps for s in workout.sets if "bench" in s.exercise_id] == [7, 7, 7]
    assert (len(workout.sets), workout.as_written) == (8, False)


@on_one_store
def test_a_word_of_a_planned_exercise_is_enough(alex, plan_gym):
    plan_gym("bulgarian split squat 2x8")
    assert log_workout(*alex, ["bulgarian 2x8"]).deviations == ()


def test_an_unknown_name_logs_nothing_unless_it_is_to_be_kept(alex, stored):
    with pytest.raises(InputError, match="Did you mean: Barbell Back Squat"):
        log_workout(*alex, ["bench 3x8; sqaut 3x5"])
    assert stored(Workout) == []
    log_workout(*alex, ["Tyre flip 3x5"], keep_names=True)
    assert len(get_exercise_history(*alex, "tyre flip", 7).days[0].sets) == 3


@on_one_store
def test_the_future_cannot_be_logged(alex):
    with pytest.raises(InputError, match="in the future"):
        log_workout(*alex, ["bench 3x8"], day=TODAY + DAY)


@on_one_store
def test_a_line_sent_twice_is_pointed_out_and_can_be_undone(alex, stored):
    assert log_workout(*alex, ["bench 3x8 60kg"]).warnings == ()
    assert "twice" in log_workout(*alex, ["bench 3x8 60kg"]).warnings[0]
    assert undo_last_entry(*alex).removed_sets == 3
    assert len(stored(Workout)[0].sets) == 3


def test_removing_a_workout_opens_its_plan_again(alex, plan_gym, stored):
    plan = plan_gym()
    workout = log_workout(*alex, ["bench 3x8 60kg; squat 1x5"]).workout
    assert len(remove_workout(*alex, workout.id, "squat").left.sets) == 3
    assert remove_workout(*alex, workout.id).reopened == plan
    assert (stored(Session), stored(Workout)) == ([plan], [])


def test_sets_enrich_the_watchs_activity_and_removing_them_gives_it_back(alex, hold, stored):
    recorded = hold(activity(duration_s=2700))
    with pytest.raises(InputError, match="Delete the activity there"):
        remove_workout(*alex, "i1")
    log_workout(*alex, ["bench 3x8 60kg"])
    assert [(w.id, w.source, len(w.sets)) for w in stored(Workout)] == [("i1", "manual", 3)]
    remove_workout(*alex, "i1")
    assert stored(Workout) == [recorded]


@on_one_store
def test_a_commute_does_not_settle_the_planned_ride(alex, ride, stored):
    assert log_workout(*alex, ["ride 20min"]).plan is None
    report = log_workout(*alex, ["ride 1h30 70tss @6"])
    assert (report.plan.id, report.plan.status) == (ride.id, Status.COMPLETED)
    assert [w.tss for w in stored(Workout)] == [None, 70]


@on_one_store
def test_a_typed_ride_says_what_a_strava_stub_was(alex, ride, hold, stored):
    hold(
        activity("unknown", plan_id=ride.id),
        ride.but(status=Status.UNKNOWN, settled_by="reconcile"),
    )
    assert log_workout(*alex, ["ride 90min"]).plan.status is Status.COMPLETED
    assert [(w.id, w.sport, w.tss) for w in stored(Workout)] == [("i1", "ride", 60)]


@on_one_store
def test_a_weight_on_a_bodyweight_exercise_is_queried(alex):
    assert "put the sets first" in log_workout(*alex, ["push up 20x3"]).warnings[0]
