"""### Learn what really happened

**pull** reads activities, wellness, thresholds, races, holidays and the athlete's own edits from
intervals.icu, and settles each planned session. It never writes to the calendar.

**announce** then updates the Asset `microcycle_training_history` once, with the athletes' ids in
the event's extra. Schedule your own DAGs on it.

The schedule is `schedules.reconcile` in `config/settings.yaml`.
"""

from airflow.sdk import Asset, TriggerRule, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException

from engine.jobs.monitoring.outcomes import Result
from microcycle_airflow import steps
from microcycle_airflow.batches import for_each
from microcycle_airflow.options import athlete_field, dag_options
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.this_run import LABEL, Batch, latest_outcomes, unpack

TRAINING_HISTORY = Asset("microcycle_training_history")


@dag(
    description="Pull what each athlete did from intervals.icu",
    doc_md=__doc__,
    params={"athlete": athlete_field()},
    max_active_runs=1,
    **dag_options("reconcile"),
)
def reconcile() -> None:
    @task(map_index_template=LABEL)
    def pull(batch: Batch) -> None:
        """Read the calendar, and match what was done to what was planned."""
        for_each(unpack(batch), steps.reconcile)

    @task(outlets=[TRAINING_HISTORY], trigger_rule=TriggerRule.ALL_DONE)
    def announce() -> None:
        """One event a run: an outlet on the mapped task would emit one for every batch."""
        done = [o.athlete_id for o in latest_outcomes() if o.result is not Result.FAILED]
        if not done:
            raise AirflowSkipException("Nobody was reconciled.")
        get_current_context()["outlet_events"][TRAINING_HISTORY].extra = {"athletes": [*done]}

    pull.expand(batch=sync_profiles()) >> announce() >> report()


reconcile()
