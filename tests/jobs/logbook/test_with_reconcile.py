"""The log and reconciling see the same sessions, in either order."""

import pytest

from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.logbook.imports import import_log, parse_export
from engine.jobs.logbook.outcomes import complete_as_written
from engine.jobs.logbook.workouts import log_workout, remove_workout
from engine.training.session import Session
from engine.training.workout import Workout
from tests.fixtures.exports import BENCH, hevy
from tests.jobs.logbook.conftest import TODAY, on_one_store

pytestmark = on_one_store


@pytest.fixture(autouse=True)
def account(intervals):
    return intervals.me


def imported(*alex):
    text = hevy((BENCH, 60, 8), day="3 Jan 2027", start="09:00", end="09:45")
    import_log(*alex, parse_export(text.encode(), "hevy.csv"))


def typed(*alex):
    log_workout(*alex, ["bench 1x8 60kg"])


@pytest.mark.parametrize("log", [imported, typed])
@pytest.mark.parametrize("recorded_first", [True, False])
def test_a_gym_session_is_held_once(alex, account, plan_gym, stored, log, recorded_first):
    plan = plan_gym()
    start = "2027-01-03T09:02:00"
    account.add_activity(TODAY, minutes=45, type="WeightTraining", start_date_local=start)
    for job in [reconcile_athlete] * recorded_first + [log, reconcile_athlete]:
        job(*alex)
    (workout,) = stored(Workout)
    assert (workout.plan_id, len(workout.sets), len(workout.activity_ids)) == (plan.id, 1, 1)
    assert stored(Session)[0].status == "completed"
    remove_workout(*alex, workout.id)
    reconcile_athlete(*alex)
    assert [(w.source, w.sets) for w in stored(Workout)] == [("intervals", [])]


def test_a_measured_load_replaces_the_one_copied_from_the_plan(alex, account, ride, stored):
    complete_as_written(*alex, ride.id)
    account.add_activity(TODAY, minutes=95, load=74)
    reconcile_athlete(*alex)
    assert [(w.plan_id, w.tss) for w in stored(Workout)] == [(ride.id, 74)]
