import datetime as dt
import subprocess
import sys

import pytest

from engine.app.lease import AthleteBusyError
from engine.app.wiring import open_context
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.week.plan import plan_week


def test_two_jobs_never_change_one_athlete_at_once(context):
    athlete_id = resolve_athlete(context, None)
    with open_context() as other:
        with context.lease(athlete_id), pytest.raises(AthleteBusyError):
            plan_week(other, athlete_id)
        assert plan_week(other, athlete_id).plans


def test_a_job_on_another_machine_keeps_the_athlete_until_its_lease_expires(context):
    athlete_id, now = resolve_athlete(context, None), dt.datetime.now(dt.UTC)
    context.store.acquire_lease(athlete_id, "elsewhere", now, now + dt.timedelta(minutes=5))
    with pytest.raises(AthleteBusyError, match="another machine"):
        plan_week(context, athlete_id)
    context.store.acquire_lease(athlete_id, "elsewhere", now, now)
    assert plan_week(context, athlete_id).plans


def test_a_job_on_many_athletes_keeps_others_from_each_of_them(context):
    with open_context() as other:
        with context.leases(["kim", "sam"]), pytest.raises(AthleteBusyError), other.lease("sam"):
            pass
        with other.lease("sam"), pytest.raises(AthleteBusyError), context.leases(["kim", "sam"]):
            pass
        with other.lease("kim"):
            pass


@pytest.mark.parametrize("dies", ["lease('sam')", "leases(['sam'])"])
@pytest.mark.parametrize("many", [False, True])
def test_the_next_job_here_takes_over_from_one_that_died(context, dies, many):
    script = (
        "import os\nfrom engine.app.wiring import open_context\n"
        f"with open_context() as context, context.{dies}: os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    with context.leases(["sam"]) if many else context.lease("sam"):
        now = dt.datetime.now(dt.UTC)
        assert not context.store.acquire_lease("sam", "elsewhere", now, now)
