import pytest

from engine.jobs.context import AthleteBusyError
from engine.jobs.plan import plan_week
from engine.jobs.roster import resolve_athlete
from engine.jobs.wiring import open_context


def test_two_jobs_never_change_one_athlete_at_once(context):
    athlete_id = resolve_athlete(context, None)
    with open_context() as other:
        with context.lease(athlete_id), pytest.raises(AthleteBusyError):
            plan_week(other, athlete_id)
        assert plan_week(other, athlete_id).plans
