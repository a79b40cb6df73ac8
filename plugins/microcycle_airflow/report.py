"""The last task of every DAG. It is the only leaf, so its state is the run's."""

import structlog
from airflow.sdk import TriggerRule, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException

from engine.jobs.monitoring.alerts import failure_alert, send_alert, summary_alert
from engine.jobs.monitoring.outcomes import Result
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.journal import record
from microcycle_airflow.roster import synced_roster
from microcycle_airflow.this_run import is_one_off, latest_outcomes, where_to_look

REPORT = "report"

_log = structlog.get_logger(__name__)


@task(task_id=REPORT, trigger_rule=TriggerRule.ALL_DONE)
def report(*, send_summary: bool = False) -> None:
    """Account for every athlete, and turn the run red if anyone failed."""
    running = get_current_context()
    roster = synced_roster()
    latest = {outcome.athlete_id: outcome for outcome in latest_outcomes()}
    # A task that was killed published nothing, and sent no alert.
    unfinished = {Result.TO_UPLOAD} if is_one_off() else {Result.TO_UPLOAD, Result.TO_APPROVE}
    lost = {
        blank.athlete_id: blank.failed("Their task stopped before it finished. Its log says why.")
        for blank in roster.outcomes
        if blank.athlete_id not in latest or latest[blank.athlete_id].result in unfinished
    }
    latest |= lost
    outcomes = tuple(latest[blank.athlete_id] for blank in roster.outcomes)
    warnings = (f"{o.athlete_id}: {warning}" for o in outcomes for warning in o.warnings)
    whole = roster.but(outcomes=outcomes, warnings=(*roster.warnings, *warnings))
    running["ti"].xcom_push(REPORT, whole.model_dump(mode="json"))
    _log.info("\n".join([*whole.warnings, *(outcome.line for outcome in whole.outcomes)]))

    environment = airflow_environment()
    for outcome in lost.values():
        record(environment, outcome)
    if untold := [*roster.errors, *(outcome.line for outcome in lost.values())]:
        send_alert(environment, failure_alert(running["dag"].dag_id, untold, where_to_look()))
    if send_summary and whole.outcomes:
        send_alert(environment, summary_alert(whole))
    if whole.failures:
        raise AirflowFailException("\n".join(whole.failures))
