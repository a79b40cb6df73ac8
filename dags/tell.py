"""### Say something to the coach

Trigger this DAG with one message, in English or Spanish, such as *only 40 min today, legs dead*.
The log of **athlete.hear** has the answer. The plan changes at once, and *undo* takes that back.

The diff then meets the athlete's `intervals.delivery` gate, as in `weekly_plan`.
"""

from airflow.sdk import Param, dag, task, task_group

from microcycle_airflow import message_steps
from microcycle_airflow.batches import for_each
from microcycle_airflow.gate import approval, find_approvals, upload
from microcycle_airflow.options import athlete_field, dag_options, optional
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.this_run import LABEL, Batch, unpack

FORM = {
    "athlete": athlete_field("An athlete's id. Needed with a roster."),
    "text": optional("string", "Message", "Such as: only 40 min today.", maxLength=2000),
    "dry_run": Param(False, type="boolean", title="Dry run", description="Upload nothing yet."),
}


@dag(
    description="Act on one message from an athlete",
    doc_md=__doc__,
    params=FORM,
    **dag_options("tell"),
)
def tell() -> None:
    @task(map_index_template=LABEL)
    def hear(batch: Batch) -> None:
        """Read the message, adapt the plan and dry run."""
        for_each(unpack(batch), message_steps.tell)

    @task_group
    def athlete(batch: Batch) -> None:
        hear(batch=batch) >> upload(batch=batch)

    waiting = athlete.expand(batch=sync_profiles(one_athlete=True)) >> find_approvals()
    approval.expand(batch=waiting) >> report()


tell()
