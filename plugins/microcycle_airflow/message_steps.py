"""One athlete's share of `listen` and `tell`. Each imports its own job, as in `steps`."""

from typing import TYPE_CHECKING

from airflow.sdk import get_current_context

from engine.app.context import Context
from engine.jobs.monitoring.outcomes import Outcome, Result
from microcycle_airflow import steps
from microcycle_airflow.this_run import form

if TYPE_CHECKING:
    from engine.jobs.messages.hearing import Listened


def listen(context: Context, outcome: Outcome, *, scheduled: bool = False) -> Outcome:
    """It also uploads, since the task that it runs in may last for hours."""
    from engine.jobs.messages import listening

    listened = listening.listen(context, outcome.athlete_id, scheduled=scheduled)
    outcome = _heard(context, outcome, listened)
    return steps.upload(context, outcome) if outcome.result is Result.TO_UPLOAD else outcome


def tell(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.messages import hearing

    run_id = get_current_context()["dag_run"].run_id
    told = hearing.tell(context, outcome.athlete_id, form().get("text", ""), sent_as=run_id)
    outcome = _heard(context, outcome, told)
    return outcome.but(result=Result.DRY_RUN, changes=()) if form()["dry_run"] else outcome


def _heard(context: Context, outcome: Outcome, listened: "Listened") -> Outcome:
    outcome = outcome.but(
        summary=f"messages heard: {len(listened.heard)}",
        notes=tuple(listened.lines),
        warnings=listened.warnings,
    )
    return steps.at_the_gate(context, outcome, listened.diff) if listened.diff else outcome
