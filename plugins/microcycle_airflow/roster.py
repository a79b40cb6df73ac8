"""The first task of every DAG: check the form, sync the profiles, and say who is in the run."""

from difflib import get_close_matches

import structlog
from airflow.sdk import get_current_context, task

from engine.app.context import Context
from engine.app.wiring import open_context
from engine.errors import InputError, MicrocycleError, TransientError
from engine.jobs.athletes.roster import resolve_athlete, sync_roster
from engine.jobs.monitoring.outcomes import Outcome, RunReport
from microcycle_airflow.batches import explain, split
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.retries import retry_wait_s
from microcycle_airflow.this_run import Batch, form, is_one_off, pack

ROSTER = "sync_profiles"

_log = structlog.get_logger(__name__)


@task(task_id=ROSTER)
def sync_profiles(*, one_athlete: bool = False) -> list[Batch]:
    """Store the profiles that changed. A broken file leaves its last good version in force."""
    running = get_current_context()
    environment = airflow_environment()
    try:
        _refuse_unknown_fields()
        with open_context(environment) as context:
            roster = _choose(context, form().get("athlete"), one_athlete)
    except Exception as error:
        cause, wait_s = explain(error, environment), retry_wait_s(error, running)
        _share(RunReport(errors=(cause,), bad_input=isinstance(error, InputError)))
        if wait_s is None:
            raise MicrocycleError(cause) from None
        raise TransientError(cause, retry_after_s=wait_s) from None
    _share(roster)
    for problem in (*roster.errors, *roster.warnings):
        _log.warning(problem)
    return [pack(batch) for batch in split(roster.outcomes)]


def synced_roster() -> RunReport:
    """What `sync_profiles` found, with an empty outcome for each athlete."""
    shared = get_current_context()["ti"].xcom_pull(ROSTER, key=ROSTER)
    if shared is None:
        return RunReport(errors=(f"{ROSTER} stopped before it finished. Its log says why.",))
    return RunReport.model_validate(shared)


def _share(roster: RunReport) -> None:
    shared = roster.model_dump(mode="json", exclude_defaults=True)
    get_current_context()["ti"].xcom_push(ROSTER, shared)


def _refuse_unknown_fields() -> None:
    """Airflow accepts them, so a mistyped field would silently keep its default."""
    running = get_current_context()
    known = list(running["dag"].params)
    for name in running["dag_run"].conf or {}:
        if name not in known:
            near = get_close_matches(name, known, n=1)
            fix = f"Did you mean {near[0]}?" if near else f"It has: {', '.join(known)}."
            raise InputError(f"{running['dag'].dag_id} has no field {name!r}. {fix}")


def _choose(context: Context, named: str | None, one_athlete: bool) -> RunReport:
    if named and not is_one_off():
        sync_roster(context)
        named = context.athlete(named.strip().lower()).id  # the UI's form may not name a file
    elif one_athlete and not is_one_off() and len(ids := sync_roster(context).athlete_ids) > 1:
        raise InputError(f"The roster holds {', '.join(ids)}. Put one in the Athlete field.")
    if named or one_athlete:
        warnings: list[str] = []
        athlete_id = resolve_athlete(context, named, warnings.append)
        return RunReport(outcomes=(Outcome(athlete_id=athlete_id),), warnings=tuple(warnings))
    roster = sync_roster(context)
    return RunReport(
        outcomes=tuple(Outcome(athlete_id=athlete_id) for athlete_id in roster.athlete_ids),
        warnings=roster.warnings,
        errors=roster.problems,
        bad_input=not roster.athlete_ids,
    )
