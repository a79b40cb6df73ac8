import datetime as dt
from itertools import permutations

import pytest

from engine.jobs.hevy.workouts import pull_workouts
from engine.jobs.logbook.imports import import_log, parse_export
from engine.jobs.logbook.names import map_name
from engine.jobs.logbook.outcomes import complete_as_written
from engine.jobs.logbook.workouts import log_workout
from engine.jobs.messages.hearing import tell
from engine.jobs.messages.listening import listen
from engine.training.dates import DAY
from engine.training.session import Status
from tests.jobs.calendar.rig import MON, SAT, THU, TUE, WED
from tests.jobs.hevy.gym import BENCH, ROW, SQUAT, at, session, sets_of


@pytest.fixture
def tuesday(gym):
    """Its evening, with the week in Hevy."""
    gym.plan(session(TUE), session(THU))
    gym.reconcile()
    gym.deliver()
    gym.go_to(at(TUE, 20))


def statuses(gym):
    return [plan.status for plan in gym.plans()]


def lifted(gym):
    return [[(s.exercise_id, s.weight_kg, s.reps) for s in w.sets] for w in gym.workouts()]


def test_a_workout_is_finished_edited_moved_and_deleted(gym, tuesday):
    workout = gym.app.lift(at(TUE), [sets_of(SQUAT), sets_of(BENCH, 60)])
    result = gym.reconcile()
    assert result.summary == "1 completed; workouts in Hevy: 1 new"
    assert statuses(gym) == [Status.COMPLETED, Status.CONFIRMED]

    gym.go_to(at(WED))
    workout["exercises"] = [sets_of(SQUAT, 82.5, times=1) | {"title": "Kyykky"}]
    gym.app.save(workout)
    assert gym.reconcile().from_hevy == "workouts in Hevy: 1 edited"
    assert lifted(gym) == [[(SQUAT, 82.5, 5)]]

    gym.go_to(at(THU, 21))
    workout.update(start_time=at(THU).isoformat(), end_time=at(THU, 19).isoformat())
    gym.app.save(workout)
    gym.reconcile()
    assert [one.date for one in gym.workouts()] == [THU]
    assert [status.is_done for status in statuses(gym)] == [False, True]

    gym.app.delete(workout)
    assert gym.reconcile().from_hevy == "workouts in Hevy: 1 deleted"
    assert (gym.workouts(), statuses(gym)[1]) == ([], Status.CONFIRMED)


def test_the_routine_says_which_session_was_done(gym, tuesday):
    gym.app.follow(gym.app.routine("Thu"), at(TUE))
    gym.reconcile()
    assert statuses(gym) == [Status.CONFIRMED, Status.COMPLETED]


def test_a_workout_that_is_heard_late_undoes_a_skip(gym, tuesday):
    gym.app.follow(gym.app.routine("Tue"), at(TUE))
    gym.go_to(at(SAT))
    gym.hevy.fail(503, times=99)
    gym.reconcile()
    gym.hevy.recover()
    gym.reconcile()
    assert statuses(gym) == [Status.COMPLETED, Status.SKIPPED]


def test_the_day_is_the_athletes(gym):
    gym.enrol("alex", timezone="America/Los_Angeles")
    gym.app.lift(at(MON - 3 * DAY, 2, 30), [sets_of(SQUAT)])
    gym.reconcile()
    [workout] = gym.workouts()
    assert (workout.date, workout.started_at) == (MON - 4 * DAY, dt.time(18, 30))


def test_superset_zero_is_a_superset_and_empty_or_negative_sets_are_left_out(gym):
    exercises = [sets_of(BENCH, superset_id=0), sets_of(ROW, superset_id=0), sets_of(SQUAT)]
    gym.app.lift(at(MON - 2 * DAY), [*exercises, sets_of(SQUAT, reps=-5), sets_of(ROW, reps=None)])
    gym.app.lift(at(MON - 3 * DAY), [sets_of(SQUAT)])["exercises"] = "odd"
    [warning] = gym.reconcile().warnings
    assert warning.startswith("1 of the workouts in Hevy cannot be read")
    assert [len(block.sets) for block in gym.workouts()[0].blocks] == [6, 3]


def by_hevy(gym):
    gym.app.follow(gym.app.routine("Tue"), at(TUE))
    gym.reconcile()


def by_watch(gym):
    start = {"start_date_local": f"{TUE}T18:02:00"}
    gym.calendar.add_activity(TUE, minutes=48, load=20, type="WeightTraining", **start)
    gym.reconcile()


def by_word(gym):
    log_workout(gym.context, "alex", ["squat 3x5 80kg"])


def by_comment(gym):
    if not gym.calendar.activities:
        by_watch(gym)
    [activity] = gym.calendar.activities
    gym.calendar.add_comment(activity, "squat 3x5 80kg")
    assert len(listen(gym.context, "alex").heard) == 1


def by_file(gym):
    head = "title,start_time,end_time,exercise_title,set_type,weight_kg,reps\n"
    row = '"Tue 5 Jan: Legs","5 Jan 2027, 18:00","5 Jan 2027, 18:50",Squat (Barbell),normal,80,5\n'
    import_log(gym.context, "alex", parse_export((head + row * 3).encode(), "hevy.csv"))


def as_planned(gym):
    complete_as_written(gym.context, "alex", session(TUE).id)


ORDERS = [
    *(
        order
        for other in (by_watch, by_word, by_comment, by_file)
        for order in permutations([by_hevy, other])
    ),
    (as_planned, by_hevy),
    (by_comment, by_file, by_hevy),
    (by_watch, by_word, by_hevy, by_file),
]


@pytest.mark.parametrize("order", ORDERS, ids=lambda order: "-".join(f.__name__ for f in order))
def test_a_session_that_arrives_twice_counts_once(gym, tuesday, order):
    for arrive in order:
        arrive(gym)
    gym.reconcile()
    assert lifted(gym) == [[(SQUAT, 80, 5)] * 3]
    assert statuses(gym) == [Status.COMPLETED, Status.CONFIRMED]


def test_deleting_a_comment_leaves_the_sets_that_hevy_has_sent_since(gym, tuesday):
    by_comment(gym)
    by_hevy(gym)
    [[comment]] = gym.calendar.threads.values()
    comment["deleted"] = f"{TUE}T21:00:00Z"
    assert len(listen(gym.context, "alex").taken_back) == 1
    assert lifted(gym) == [[(SQUAT, 80, 5)] * 3]


def test_deleting_a_workout_leaves_what_the_watch_recorded(gym, tuesday):
    by_watch(gym)
    by_hevy(gym)
    gym.app.delete(*gym.app.workouts.values())
    gym.reconcile()
    gym.reconcile()
    assert (lifted(gym), statuses(gym)[0]) == ([[]], Status.COMPLETED)


def test_the_first_sync_reads_the_history_and_goes_on_after_a_failure(gym):
    made = [gym.app.lift(at(MON - (2 + 20 * n) * DAY), [sets_of(SQUAT)]) for n in range(35)]
    gym.hevy.fail(429, "GET /workouts", skip=3, times=99)
    assert gym.reconcile().warnings
    assert len(gym.workouts()) == 30
    gym.hevy.recover()
    gym.wait(hours=1)
    gym.go_to(gym.now)
    gym.app.delete(made[0])
    gym.reconcile()
    assert len(gym.workouts()) == 34
    gym.hevy.requests.clear()
    assert not pull_workouts(gym.context, "alex").changed
    assert [request.route for request in gym.hevy.requests] == ["GET /workouts/events"]


def test_an_unknown_exercise_is_named_and_follows_the_athletes_mapping_both_ways(gym):
    id_ = gym.app.add_template({"title": "Big Lift", "exercise_type": "weight_reps"})
    gym.app.lift(at(MON - 2 * DAY), [sets_of(SQUAT) | {"exercise_template_id": id_}])
    assert "Big Lift" in gym.reconcile().warnings[0]
    map_name(gym.context, "alex", "Big Lift", "back squat")
    assert lifted(gym) == [[(SQUAT, 80, 5)] * 3]
    gym.plan(session(TUE))
    gym.deliver()
    assert gym.app.routine("Tue")["exercises"][0]["exercise_template_id"] == id_


@pytest.mark.parametrize("comment_first", [True, False])
def test_a_comments_sets_take_over_when_the_workout_is_deleted(gym, tuesday, comment_first):
    activity = gym.service.me.add_activity(f"{TUE}T18:00:00", type="WeightTraining", minutes=45)
    gym.service.me.add_comment(activity, "squat 2x5 85kg")
    if comment_first:
        listen(gym.context, gym.athlete)
    workout = gym.app.lift(at(TUE), [sets_of(SQUAT, 80, times=1)])
    gym.reconcile()
    listen(gym.context, gym.athlete)
    assert lifted(gym) == [[(SQUAT, 80, 5)]]
    gym.go_to(at(TUE, 21))
    gym.app.delete(workout)
    gym.reconcile()
    assert lifted(gym) == [[(SQUAT, 85, 5)] * 2]
    assert statuses(gym)[0].is_done
    tell(gym.context, gym.athlete, "undo")
    assert not any(lifted(gym))
