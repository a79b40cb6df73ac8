"""### Hear the athletes

**watch** reads each athlete's notes, wellness comments and activity comments every few minutes
of their waking hours, adapts the plan and answers. Its log has a line for each message.

One run is a shift of twelve hours, and the next begins as it ends, so an idle poll leaves nothing
in Airflow. The diff of an athlete on `auto` is uploaded at once, and one on `dry_run` is logged.
For one on `approve`, the shift ends early and **ask_for_approval** starts `nightly_refresh` for
them, which asks.

The interval and the hours are under `listening` in `config/settings.yaml`, where
`scheduled: false` stops it. A run that is triggered then reads everything once.
"""

import datetime as dt
from typing import Any

from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator
from airflow.sdk import dag

from microcycle_airflow.options import athlete_field, dag_options, settings
from microcycle_airflow.report import report
from microcycle_airflow.roster import sync_profiles
from microcycle_airflow.watching import watch

SHIFTS: dict[str, Any] = {
    "schedule": "@continuous" if settings().listening.scheduled else None,
    "start_date": dt.datetime(2024, 1, 1, tzinfo=dt.UTC),
    "max_active_runs": 1,
}


@dag(
    description="Read what athletes type, adapt their plans and answer",
    doc_md=__doc__,
    params={"athlete": athlete_field()},
    **dag_options("listen") | SHIFTS,
)
def listen() -> None:
    waiting = watch()
    sync_profiles() >> waiting
    ask = TriggerDagRunOperator.partial(
        task_id="ask_for_approval", trigger_dag_id="nightly_refresh"
    )
    ask.expand(conf=waiting) >> report()


listen()
