"""### Plan the week, and deliver it

1. **sync_profiles** reads `athlete.yaml` and `config/athletes/` into the store.
2. **athlete.plan** reconciles with intervals.icu, plans the week, checks it against the week
   rules and works out the diff. Its log shows the diff.
3. Each athlete's `intervals.delivery` decides what follows. `dry_run` stops here. `auto` goes on
   to **athlete.upload**, which also reads the calendar back. `approve` waits at **approval.ask**,
   under *Required Actions*.
4. **report** accounts for everyone. One athlete's failure turns the run red, and stops nobody else.

The schedule is `schedules.weekly_plan` in `config/settings.yaml`. A tick that runs late still
plans the week it was due for. To plan again, trigger a new run.
"""

from airflow.sdk import task, task_group

from microcycle_airflow import steps
from microcycle_airflow.batches import for_each
from microcycle_airflow.gate import approval, find_approvals, upload
from microcycle_airflow.options import (
    DagWithDeadline,
    athlete_field,
    dag_options,
    late_week_alert,
    optional,
)
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.this_run import LABEL, Batch, unpack

with DagWithDeadline(
    "weekly_plan",
    description="Plan each athlete's week, and deliver it to intervals.icu",
    doc_md=__doc__,
    params={
        "athlete": athlete_field(),
        "week": optional("string", "Week", "Any day of it. Empty: the coming week.", format="date"),
    },
    deadline=late_week_alert(),
    **dag_options("weekly_plan"),
) as weekly_plan:

    @task(map_index_template=LABEL)
    def plan(batch: Batch) -> None:
        """Reconcile, plan, check and dry run."""
        for_each(unpack(batch), steps.plan)

    @task_group
    def athlete(batch: Batch) -> None:
        plan(batch=batch) >> upload(batch=batch)

    waiting = athlete.expand(batch=sync_profiles()) >> find_approvals()
    approval.expand(batch=waiting) >> report(send_summary=True)
