"""Somebody else's Airflow, with default settings, into which the DAGs and plugins are copied.

It lives in one process of its own, since importing Airflow takes over logging and fixes its home.
"""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from engine.app.environment import bundled
from engine.app.wiring import open_context
from engine.jobs.athletes.roster import sync_roster
from engine.jobs.monitoring.outcomes import Outcome

_own = {}


def install(home):
    for folder in ("dags", "plugins"):
        shutil.copytree(bundled(folder), home / folder)
    _own.update(AIRFLOW_HOME=str(home), AIRFLOW__CORE__LOAD_EXAMPLES="False")
    os.environ.update(_own)
    sys.path[:] = [entry for entry in sys.path if Path(entry) != bundled("plugins")]
    console = os.open(home / "console.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(console, 1)
    os.dup2(console, 2)
    subprocess.run([sys.executable, "-m", "airflow", "db", "migrate"], check=True)


def _parse(variables):
    os.environ.clear()
    os.environ.update(variables | _own)
    from airflow.dag_processing.dagbag import DagBag

    bag = DagBag(Path(_own["AIRFLOW_HOME"], "dags"))
    assert not bag.import_errors
    return bag.dags


def describe(variables):
    return {
        dag_id: SimpleNamespace(
            doc=dag.doc_md,
            cron=getattr(dag.timetable, "expression", None),
            zone=str(getattr(dag.timetable, "timezone", None)),
            catchup=dag.catchup,
            leaves=[task.task_id for task in dag.leaves],
            fields=dag.params.dump(),
        )
        for dag_id, dag in _parse(variables).items()
    }


def run(variables, dag_id, form):
    dag = _parse(variables)[dag_id]
    from airflow.models.asset import AssetEvent
    from airflow.models.xcom import XComModel
    from airflow.utils.session import create_session
    from sqlalchemy import select

    from microcycle_airflow.one_off import report_of

    finished = dag.test(logical_date=None, run_conf=form)
    report = report_of(finished)
    tasks = [ti for ti in finished.get_task_instances() if ti.map_index >= 0]
    with create_session() as session:
        xcom = session.scalars(select(XComModel.value).filter_by(run_id=finished.run_id))
        events = session.scalars(select(AssetEvent.extra).filter_by(source_run_id=finished.run_id))
        return SimpleNamespace(
            state=str(finished.state),
            report=report,
            outcomes={outcome.athlete_id: outcome for outcome in report.outcomes},
            results={outcome.athlete_id: outcome.result for outcome in report.outcomes},
            states={(ti.task_id, ti.rendered_map_index): str(ti.state) for ti in tasks},
            tries={(ti.task_id, ti.rendered_map_index): ti.try_number for ti in tasks},
            xcom=str(list(xcom)),
            asset_events=list(events),
        )


def plan_late(variables, athlete_id, tick, now):
    """The planning step of a scheduled run, which `dag.test()` cannot make."""
    _parse(variables)
    from airflow.sdk.api.datamodels._generated import DagRun, DagRunType
    from airflow.sdk.execution_time.context import set_current_context

    from microcycle_airflow import steps

    scheduled = DagRun.model_construct(
        run_type=DagRunType.SCHEDULED, run_after=tick, triggering_user_name=None
    )
    with set_current_context({"dag_run": scheduled, "params": {}}), open_context() as context:
        sync_roster(context)
        return steps.plan(replace(context, now=now), Outcome(athlete_id=athlete_id))


def environment_of(variables, athlete_ids):
    _parse(variables)
    from microcycle_airflow.connections import airflow_environment

    return airflow_environment(athlete_ids)


def explain_a_bug(variables, message):
    environment = environment_of(variables, [])
    from microcycle_airflow.batches import explain

    return explain(RuntimeError(message), environment)
