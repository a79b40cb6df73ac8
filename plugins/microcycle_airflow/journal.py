"""Puts runs and answers on record for the Training page. A failure here costs only the record."""

from collections.abc import Callable

import structlog
from airflow.sdk import get_current_context

from engine.app.context import Context
from engine.app.environment import Environment
from engine.app.wiring import open_context
from engine.jobs.monitoring.outcomes import Outcome, Result
from microcycle_airflow.connections import redact
from microcycle_airflow.steps import week_wanted
from microcycle_airflow.this_run import form

_log = structlog.get_logger(__name__)


def record(
    environment: Environment, outcome: Outcome, also: Callable[[Context], None] | None = None
) -> None:
    """Record where the athlete stands, with whatever `also` writes."""
    from engine.jobs.monitoring.runs import LISTEN, WEEKLY, record_idle_run, record_run
    from engine.jobs.monitoring.standing import keep_standing

    run = get_current_context()["dag_run"]
    try:
        with open_context(environment) as context:
            is_poll = run.dag_id == LISTEN and not also
            if is_poll and record_idle_run(context, run.dag_id, run.run_id, outcome):
                return
            failed = outcome.result is Result.FAILED
            if failed and run.dag_id == WEEKLY and not outcome.week:
                outcome = outcome.but(week=week_wanted(context, outcome.athlete_id))
            record_run(context, run.dag_id, run.run_id, outcome, form() if failed else None)
            if also:
                also(context)
            keep_standing(context, outcome.athlete_id)
    except Exception as error:
        cause = redact(f"{type(error).__name__}: {error}", environment)
        _log.warning(f"{outcome.athlete_id}: the Training page may miss this run. {cause}")
