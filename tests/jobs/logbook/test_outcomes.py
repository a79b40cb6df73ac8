from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from engine.app.wiring import open_context
from engine.errors import ConflictError, InputError, MicrocycleError
from engine.jobs.logbook import outcomes
from engine.jobs.logbook.history import get_workout_by_date
from engine.language.log.rides import RideReport
from engine.strength.logged import SetRef
from engine.training.dates import DAY
from engine.training.session import IllegalStatusChangeError, Session, Status
from engine.training.workout import Workout
from tests.jobs.logbook.conftest import TODAY, on_one_store


def test_completing_as_written_copies_the_plan_once(alex, plan_gym, stored):
    plan = plan_gym()
    report = outcomes.complete_as_written(*alex, plan.id)
    assert (report.plan.status, report.deviations) == (Status.COMPLETED, ())
    assert (report.workout.as_written, len(report.workout.sets)) == (True, 8)
    with pytest.raises(IllegalStatusChangeError, match="is completed"):
        outcomes.complete_as_written(*alex, plan.id)
    with pytest.raises(IllegalStatusChangeError):
        outcomes.skip_workout(*alex, plan.id)
    assert stored(Workout) == [report.workout]


def test_deviations_are_computed_per_set_and_stored_as_links(alex, plan_gym):
    lifts = ["bench 60kg x 8, 8, 6", "dumbbell row 3x10 24kg"]
    outcomes.complete_with_deviations(*alex, plan_gym().id, lifts, ["plank"])
    (report,) = get_workout_by_date(*alex).workouts
    assert [(d.kind, d.number) for d in report.deviations] == [
        ("changed", 3),
        *[("substituted", n) for n in (1, 2, 3)],
        *[("not_logged", n) for n in (1, 2)],
    ]
    assert [s.deviated_from for s in report.workout.sets[:3]] == [
        None,
        None,
        SetRef(block=0, set=2),
    ]
    assert (len(report.workout.sets), report.workout.as_written) == (6, False)


@pytest.mark.parametrize(
    ("lifts", "skipped", "cause"),
    [
        (["bench 3x8", "zorb 3x8"], [], "No exercise is called 'zorb'"),
        ([], ["squat"], "holds no Barbell Back Squat"),
        ([], ["bench", "row", "plank"], "Skip the session instead"),
    ],
)
@on_one_store
def test_a_bad_report_writes_nothing(alex, plan_gym, stored, lifts, skipped, cause):
    plan = plan_gym()
    with pytest.raises(InputError, match=cause):
        outcomes.complete_with_deviations(*alex, plan.id, lifts, skipped)
    assert (stored(Session), stored(Workout)) == ([plan], [])


@on_one_store
def test_a_session_done_early_is_logged_today_and_never_in_the_future(alex, plan_gym):
    assert outcomes.complete_as_written(*alex, plan_gym(day=TODAY + DAY).id).workout.date == TODAY
    with pytest.raises(InputError, match="more than a week"):
        outcomes.complete_as_written(*alex, plan_gym(day=TODAY + 20 * DAY).id)


def test_a_skip_keeps_its_reason_and_can_be_taken_back(alex, ride):
    assert outcomes.skip_workout(*alex, ride.id, "Ice").plan.outcome_note == "Ice"
    with pytest.raises(IllegalStatusChangeError):
        outcomes.complete_as_written(*alex, ride.id)
    assert outcomes.reopen_plan(*alex, ride.id).plan == ride


@on_one_store
def test_half_a_ride_is_partial_with_half_its_load(alex, ride):
    report = outcomes.complete_as_written(*alex, ride.id, told=RideReport(minutes=45))
    assert (report.plan.status, report.workout.tss) == (Status.PARTIAL, 30)


def test_completing_what_reconciling_already_holds_does_not_double_it(alex, ride, hold, stored):
    recorded = {"source": "intervals", "activity_ids": ["i1"], "duration_s": 5000, "tss": 71}
    hold(
        Workout(id="i1", date=TODAY, sport="ride", plan_id=ride.id, **recorded),
        ride.but(status=Status.COMPLETED, settled_by="reconcile"),
    )
    outcomes.complete_as_written(*alex, ride.id, told=RideReport(rpe=7))
    assert [(w.id, w.tss, w.rpe, w.source) for w in stored(Workout)] == [("i1", 71, 7, "manual")]


def test_of_racing_writers_exactly_one_wins(plan_gym, stored):
    plan, start = plan_gym(), Barrier(4)

    def write(job):
        with open_context() as context:
            start.wait()
            try:
                return job(context, "alex", plan.id).plan.status
            except MicrocycleError:
                return None

    with ThreadPoolExecutor(4) as pool:
        jobs = [outcomes.complete_as_written, outcomes.skip_workout] * 2
        (winner,) = filter(None, pool.map(write, jobs))
    assert stored(Session)[0].status is winner
    assert len(stored(Workout)) == (winner is Status.COMPLETED)


def test_a_writer_whose_lease_ran_out_cannot_overwrite_the_next(
    alex, plan_gym, stored, monkeypatch
):
    plan, store = plan_gym(), alex[0].store
    commit = store.commit

    def overtaken(owner, **change):
        commit(owner, save=[plan.changed_by_athlete(Status.SKIPPED)])
        commit(owner, **change)

    monkeypatch.setattr(store, "commit", overtaken)
    with pytest.raises(ConflictError):
        outcomes.complete_as_written(*alex, plan.id)
    assert (stored(Session)[0].status, stored(Workout)) == (Status.SKIPPED, [])
