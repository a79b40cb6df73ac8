"""### Keep the next seven days right

**athlete.refresh** reconciles, plans any of the next seven days that a missed weekly run left
empty, and adapts to what really happened. Its diff also holds whatever a half-finished upload
left undone.

The diff then meets the same gate as in `weekly_plan`: `dry_run` stops, `auto` uploads, and
`approve` asks. A night with no changes asks nothing and writes nothing.

The schedule is `schedules.nightly_refresh` in `config/settings.yaml`.
"""

from airflow.sdk import dag, task, task_group

from microcycle_airflow import steps
from microcycle_airflow.batches import for_each
from microcycle_airflow.gate import approval, find_approvals, upload
from microcycle_airflow.options import athlete_field, dag_options
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.this_run import LABEL, Batch, unpack


@dag(
    description="Cover the next seven days, adapt them, and repair deliveries",
    doc_md=__doc__,
    params={"athlete": athlete_field()},
    **dag_options("nightly_refresh"),
)
def nightly_refresh() -> None:
    @task(map_index_template=LABEL)
    def refresh(batch: Batch) -> None:
        """Reconcile, cover seven days, adapt and dry run."""
        for_each(unpack(batch), steps.refresh)

    @task_group
    def athlete(batch: Batch) -> None:
        refresh(batch=batch) >> upload(batch=batch)

    waiting = athlete.expand(batch=sync_profiles()) >> find_approvals()
    approval.expand(batch=waiting) >> report()


nightly_refresh()
