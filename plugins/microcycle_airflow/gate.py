"""Nothing reaches a calendar but through here: as `auto`, or after an approval of that diff.

Inside a mapped group Airflow runs the task after an approval whatever the answer. So an answer
changes the athlete's outcome, and `upload` acts on that alone.
"""

import datetime as dt
import re
from collections.abc import Sequence
from textwrap import fill
from typing import Any

from airflow.providers.standard.operators.hitl import HITLOperator
from airflow.sdk import Context, TriggerRule, task, task_group
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException
from airflow.sdk.execution_time.context import NEVER_EXPIRE

from engine.app.journal import Gate, GateState
from engine.app.wiring import open_context
from engine.jobs.monitoring.alerts import approval_alert, send_alert
from engine.jobs.monitoring.outcomes import Outcome, Result
from engine.jobs.monitoring.runs import answer_gate, gate_id, open_gate
from microcycle_airflow import steps, this_run
from microcycle_airflow.batches import for_each
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.journal import record
from microcycle_airflow.options import settings
from microcycle_airflow.retries import attempt_of
from microcycle_airflow.this_run import LABEL, Batch

APPROVE, REJECT = "Approve", "Reject"
_RESULTS = {
    GateState.APPROVED: Result.TO_UPLOAD,
    GateState.REJECTED: Result.REJECTED,
    GateState.UNANSWERED: Result.UNANSWERED,
}
_RESTARTS: dict[str, Any] = {"retries": 3, "retry_delay": dt.timedelta(seconds=2)}
_MOST_APPROVALS = 1024  # Airflow's default max_map_length


@task(trigger_rule=TriggerRule.ALL_DONE, map_index_template=LABEL)
def upload(batch: Batch) -> None:
    """Apply each diff that passed the gate, then read the calendar back to verify it."""
    passed = [o for o in this_run.from_previous_stage() if o.result is Result.TO_UPLOAD]
    if not passed:
        raise AirflowSkipException("Nothing to upload.")
    for_each(passed, steps.upload)


@task(trigger_rule=TriggerRule.ALL_DONE)
def find_approvals() -> list[Batch]:
    """List the diffs that need an answer: one request an athlete, however large the roster."""
    waiting = [o for o in this_run.latest_outcomes() if o.result is Result.TO_APPROVE]
    if not waiting or this_run.is_one_off():
        return []
    waiting, beyond = waiting[:_MOST_APPROVALS], waiting[_MOST_APPROVALS:]
    cause = f"One run can ask for {_MOST_APPROVALS} approvals. Trigger another for the rest."
    this_run.publish(outcome.failed(cause) for outcome in beyond)
    for outcome in beyond:
        record(airflow_environment(), outcome.failed(cause))
    timeout_minutes = settings().runs.approval_timeout_minutes
    alert = approval_alert(waiting, timeout_minutes, this_run.where_to_look())
    send_alert(airflow_environment(), alert)
    return [this_run.pack([outcome]) for outcome in waiting]


@task_group
def approval(batch: Batch) -> None:
    """Show an athlete's diff, and upload it if it is approved."""
    timeout = dt.timedelta(minutes=settings().runs.approval_timeout_minutes)
    ask = DiffApproval(
        task_id="ask", batch=batch, response_timeout=timeout, map_index_template=LABEL, **_RESTARTS
    )
    ask >> upload(batch=batch)


class DiffApproval(HITLOperator):
    """Asks about one athlete's diff. Silence is a no.

    An answer that comes before the scheduler has seen the asking process end makes it fail the
    task, and Airflow forgets the answer. The next attempt takes it from our record, if it is there.
    """

    template_fields: Sequence[str] = ("batch",)

    def __init__(self, *, batch: Batch, **kwargs: Any) -> None:
        super().__init__(subject="Upload?", options=[APPROVE, REJECT], defaults=REJECT, **kwargs)
        self.batch = batch

    def execute(self, context: Context) -> None:
        outcome = self._outcome(context)
        if attempt_of(context) > 1 and (gate := _answered(context, outcome)):
            _pass_on(context, outcome, gate.state, gate.answered_by)
            return
        self.subject = f"Upload {outcome.athlete_id}'s changes to {outcome.goes_to}?"
        notes = [fill(note, width=80) for note in (*outcome.notes, *outcome.warnings)]
        diff = _as_code("\n".join([outcome.summary, *notes, "", *outcome.changes]))
        self.body = (
            f"[Open the week]({this_run.week_link(outcome.athlete_id, outcome.week)})\n\n{diff}"
        )
        ti, wait = context["ti"], dt.timedelta(minutes=settings().runs.approval_timeout_minutes)
        where = (ti.dag_id, ti.run_id, ti.map_index or 0)
        record(airflow_environment(), outcome, lambda job: open_gate(job, *where, outcome, wait))
        super().execute(context)

    def execute_complete(self, context: Context, event: dict[str, Any]) -> None:
        outcome = self._outcome(context)
        answer = super().execute_complete(context, event)
        user = answer["responded_by_user"]
        refusal = GateState.REJECTED if user else GateState.UNANSWERED
        state = GateState.APPROVED if answer["chosen_options"] == [APPROVE] else refusal
        _pass_on(context, outcome, state, user["name"] if user else "")

    def _outcome(self, context: Context) -> Outcome:
        """A cleared task asks again with its first text, so its diff must be the first one."""
        [outcome] = this_run.unpack(self.batch)
        memory, asking = context["task_state_store"], f"{outcome.athlete_id} {outcome.diff_id}"
        if (shown := memory.get("shown")) is None:
            memory.set("shown", asking, retention=NEVER_EXPIRE)
        elif shown != asking:
            cause = "The diff is no longer the one that this approval shows. Start a new run."
            this_run.publish([outcome.failed(cause)])
            record(airflow_environment(), outcome.failed(cause))
            raise AirflowFailException(cause)
        return outcome


def _answered(context: Context, outcome: Outcome) -> Gate | None:
    """This run's request about this very diff, if it has its answer."""
    ti = context["ti"]
    with open_context(airflow_environment()) as job:
        gate = job.store.get(Gate, outcome.athlete_id, gate_id(ti.dag_id, ti.run_id))
    return gate if gate and gate.diff_id == outcome.diff_id and gate.state in _RESULTS else None


def _pass_on(context: Context, outcome: Outcome, state: GateState, answered_by: str) -> None:
    outcome = outcome.but(result=_RESULTS[state], changes=())
    this_run.publish([outcome])
    given = (gate_id(context["ti"].dag_id, context["ti"].run_id), state, answered_by)
    record(airflow_environment(), outcome, lambda job: answer_gate(job, outcome.athlete_id, *given))


def _as_code(text: str) -> str:
    """A Markdown block that no text inside it can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
