import subprocess
import sys

import pytest

from engine.app.environment import read_environment
from engine.app.stores import open_store
from engine.errors import TransientError
from engine.training.session import Status
from tests.jobs.calendar.rig import FRI, SAT, THU, TUE, WED, Rig, gym, ride

DELIVER = """
from engine.jobs.deliver import apply_diff, dry_run
from engine.jobs.wiring import open_context
from engine.training.dates import WEEK

with open_context() as context:
    today = context.now.date()
    apply_diff(context, "alex", dry_run(context, "alex", today, today + WEEK).id)
"""


@pytest.fixture
def changed(intervals, project, monkeypatch):
    """A delivered week on the environment's store, with a create, update and delete to send."""
    monkeypatch.setenv("MICROCYCLE_HOME", str(project))
    rig = Rig(intervals, project, open_store(read_environment()))
    rig.plan(ride(TUE), gym(WED), ride(THU), ride(SAT))
    rig.deliver()
    rig.plan(ride(TUE, 20), ride(FRI))
    rig.drop(ride(THU))
    rig.calendar.edit(rig.event(ride(SAT)), name="Club run")
    intervals.requests.clear()
    yield rig
    rig.store.close()


def assert_a_second_run_finishes_the_job(rig):
    assert rig.deliver().problems == ()
    names = ["Threshold 2×20", "Legs", "Threshold 2×10", "Club run"]
    assert [event["name"] for event in rig.calendar.ours] == [p.name for p in rig.plans()] == names
    assert {plan.status for plan in rig.plans()} == {Status.CONFIRMED}
    assert rig.actions() == ["unchanged", "unchanged", "unchanged", "kept"]


@pytest.mark.parametrize(
    ("number", "route", "fault"),
    [
        pytest.param(1, "GET /events", None, id="dry run"),
        pytest.param(2, "GET /events", None, id="checking for staleness"),
        pytest.param(3, "POST /events/bulk", "drop", id="upsert intended"),
        pytest.param(3, "POST /events/bulk", "partial", id="upsert half done"),
        pytest.param(3, "POST /events/bulk", None, id="upsert done"),
        pytest.param(4, "PUT /events/bulk-delete", "drop", id="delete intended"),
        pytest.param(4, "PUT /events/bulk-delete", None, id="delete done"),
        pytest.param(5, "GET /events", None, id="reading back"),
    ],
)
def test_a_delivery_killed_at_any_stage_is_finished_by_the_next(changed, number, route, fault):
    service = changed.service

    def kill(request):
        if len(service.requests) == number:
            process.kill()
            process.wait()

    if fault:
        service.fail(fault, route)
    service.after = kill
    process = subprocess.Popen([sys.executable, "-c", DELIVER])
    assert process.wait() == -9
    assert service.requests[-1].route == route
    assert_a_second_run_finishes_the_job(changed)


def test_neo4j_dying_between_a_write_and_its_record_loses_nothing(neo4j_env, changed):
    changed.service.after = lambda request: request.method == "POST" and neo4j_env.kill()
    with pytest.raises(TransientError):
        changed.deliver()
    changed.service.after = lambda request: None
    neo4j_env.start()
    assert_a_second_run_finishes_the_job(changed)
    assert [request.method for request in changed.service.writes] == ["POST", "PUT"]
