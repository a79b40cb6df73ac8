"""One athlete's share of `listen` and `tell`. Each imports its own job, as in `steps`."""

from typing import TYPE_CHECKING

from airflow.sdk import get_current_context

from engine.app.context import Context
from engine.app.journal import LastRun
from engine.jobs.monitoring.outcomes import Outcome, Result
from microcycle_airflow import steps
from microcycle_airflow.this_run import form, is_one_off

if TYPE_CHECKING:
    from engine.jobs.messages.hearing import Listened


def listen(context: Context, outcome: Outcome, *, scheduled: bool = False) -> Outcome:
    """It also uploads, since the task that it runs in may last for hours."""
    from engine.jobs.messages import listening

    listened = listening.listen(context, outcome.athlete_id, scheduled=scheduled)
    outcome = _heard(context, outcome, listened)
    return steps.upload(context, outcome) if outcome.result is Result.TO_UPLOAD else outcome


def tell(context: Context, outcome: Outcome) -> Outcome:
    return steps.answering(_tell, context, outcome)


def _tell(context: Context, outcome: Outcome) -> Outcome:
    from engine.jobs.messages import hearing

    run, athlete_id = get_current_context()["dag_run"], outcome.athlete_id
    last = context.store.get(LastRun, athlete_id, run.dag_id)
    is_repeat = bool(last and last.failed)  # so that an undo does not go one further back
    with context.lease(athlete_id):
        text = form().get("text", "")
        told = hearing.tell(context, athlete_id, text, sent_as=run.run_id, uploads=is_repeat)
        outcome = _heard(context, outcome, told)
        if form()["dry_run"]:
            return outcome.but(result=Result.DRY_RUN, changes=())
        if told.diff and not is_one_off():
            hearing.mark_shown(context, athlete_id)
    return outcome if told.diff else outcome.but(summary="the plan is as it was")


def _heard(context: Context, outcome: Outcome, listened: "Listened") -> Outcome:
    outcome = outcome.but(
        summary=f"messages heard: {len(listened.heard)}",
        notes=tuple(listened.lines),
        warnings=listened.warnings,
    )
    return steps.at_the_gate(context, outcome, listened.diff) if listened.diff else outcome
