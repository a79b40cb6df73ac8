"""Runs a step for each athlete of a task, so that one's failure never touches another."""

import traceback
from collections.abc import Callable, Sequence
from typing import cast

import structlog
from airflow.sdk import get_current_context

from engine.app.context import Context
from engine.app.environment import Environment
from engine.app.wiring import open_context
from engine.errors import MicrocycleError, TransientError
from engine.jobs.monitoring.alerts import failure_alert, send_alert
from engine.jobs.monitoring.outcomes import Outcome, Result
from microcycle_airflow.connections import airflow_environment, redact
from microcycle_airflow.journal import record
from microcycle_airflow.retries import retry_wait_s
from microcycle_airflow.this_run import Batch, pack, publish, unpack, where_to_look

Step = Callable[[Context, Outcome], Outcome]

# Starting a task costs more than planning a week, so beyond this many athletes they share tasks.
MOST_BATCHES = 12

_log = structlog.get_logger(__name__)


def split(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """One batch an athlete for a small roster; otherwise even runs of neighbours."""
    total, count = len(outcomes), min(len(outcomes), MOST_BATCHES)
    return [list(outcomes[total * n // count : total * (n + 1) // count]) for n in range(count)]


def for_each(batch: Sequence[Outcome], step: Step) -> None:
    """Publish every athlete's outcome, then fail the task if any of them failed.

    A retry repeats only the athletes who met an outage.
    """
    task = get_current_context()
    environment = airflow_environment(outcome.athlete_id for outcome in batch)
    # Clearing a task raises max_tries, so a cleared task starts afresh.
    memory, key = task["task_state_store"], f"settled-{task['ti'].max_tries}"
    remembered = memory.get(key, []) if task["ti"].try_number > 1 else []
    settled = {outcome.athlete_id: outcome for outcome in unpack(cast(Batch, remembered))}
    waits_s = {}
    for before in [outcome for outcome in batch if outcome.athlete_id not in settled]:
        after, wait_s = _attempt(environment, before, step)
        if wait_s is None:
            settled[after.athlete_id] = after
            record(environment, after)
        else:
            waits_s[after.line] = wait_s
    if waits_s:
        memory.set(key, [*pack(settled.values())])
        raise TransientError("\n".join(waits_s), retry_after_s=max(waits_s.values()))
    publish(settled.values())
    if failures := [o.line for o in settled.values() if o.result is Result.FAILED]:
        send_alert(environment, failure_alert(task["dag"].dag_id, failures, where_to_look()))
        raise MicrocycleError("\n".join(failures))


def explain(error: Exception, environment: Environment) -> str:
    """The cause for a person to read, without secrets. A bug also logs its traceback."""
    if isinstance(error, MicrocycleError):
        return redact(str(error), environment)
    _log.error(redact("".join(traceback.format_exception(error)), environment))
    cause = redact(f"{type(error).__name__}: {error}", environment)
    return f"Microcycle failed unexpectedly ({cause}). Report it, with the task's log."


def _attempt(environment: Environment, before: Outcome, step: Step) -> tuple[Outcome, float | None]:
    """The outcome, and how long to wait if it is worth another try."""
    try:
        with open_context(environment) as context:
            after = step(context, before)
    except Exception as error:
        after = before.failed(explain(error, environment))
        _log.error(after.line)
        return after, retry_wait_s(error, get_current_context())
    _log.info("\n".join([after.line, *after.notes]))
    return after, None
