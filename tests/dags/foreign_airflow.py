"""Somebody else's Airflow, with default settings, into which the DAGs and plugins are copied.

It lives in one process of its own, since importing Airflow takes over logging and fixes its home.
"""

import datetime as dt
import gc
import os
import shutil
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from time import sleep
from types import SimpleNamespace
from unittest.mock import Mock, patch

from engine.app.environment import bundled
from engine.app.wiring import open_context
from engine.jobs.athletes.roster import sync_roster
from engine.jobs.monitoring.outcomes import Outcome

_own, _stored = {}, []


def install(home):
    for folder in ("dags", "plugins"):
        shutil.copytree(bundled(folder), home / folder)
    _own.update(AIRFLOW_HOME=str(home), AIRFLOW__CORE__LOAD_EXAMPLES="False")
    os.environ.update(_own)
    sys.path[:] = [entry for entry in sys.path if Path(entry) != bundled("plugins")]
    console = os.open(home / "console.txt", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(console, 1)
    os.dup2(console, 2)
    gc.set_threshold(200_000)


def _parse(variables):
    os.environ.clear()
    os.environ.update(variables | _own)
    from airflow.dag_processing.dagbag import DagBag

    bag = DagBag(Path(_own["AIRFLOW_HOME"], "dags"))
    assert not bag.import_errors
    return bag.dags


def _storing_changed_dags():
    """`dag.test()` parses and stores every DAG again, though only the settings can change them."""
    from microcycle_airflow.options import settings

    if _stored[-1:] != [settings()]:
        _stored.append(settings())
        return nullcontext()
    return patch.multiple(
        "airflow.dag_processing.dagbag", BundleDagBag=Mock(), sync_bag_to_db=Mock()
    )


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

    # Its loop rests a second whenever it has expanded a mapped task. Retries go by the clock.
    with patch("time.sleep", lambda seconds: sleep(min(seconds, 0.05))), _storing_changed_dags():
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


def shift(variables):
    """`listen` as its schedule starts it, which `dag.test()` cannot. Also gives what it started."""
    _parse(variables)
    from airflow.models.dagrun import DagRun
    from airflow.utils.session import create_session
    from sqlalchemy import select

    from microcycle_airflow import this_run, watching

    tick = dt.datetime.now(dt.UTC)
    with (
        patch.multiple(this_run, is_one_off=lambda *_: False, scheduled_tick=lambda: tick),
        patch.object(watching, "SHIFT_S", 60),
    ):
        done = run(variables, "listen", {})
    started = select(DagRun.dag_id, DagRun.conf).filter_by(run_type="operator_triggered")
    with create_session() as session:
        return done, [tuple(row) for row in session.execute(started)]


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


def step_by_hand(variables, dag_id, athlete_id, form):
    """The first step of a run that someone triggered under the scheduler."""
    _parse(variables)
    from airflow.sdk.execution_time.context import set_current_context

    from microcycle_airflow import message_steps, steps

    step = {"tell": message_steps.tell, "nightly_refresh": steps.refresh}[dag_id]
    started = SimpleNamespace(dag_id=dag_id, run_id="two", triggering_user_name="kim")
    with set_current_context({"dag_run": started, "params": form}), open_context() as context:
        return step(context, Outcome(athlete_id=athlete_id))


def ask(variables, outcome, try_number, max_tries):
    """One try of an approval in the run "one". Gives the result that it passes on, or "asked"."""
    task = _parse(variables)["weekly_plan"].get_task("approval.ask")
    from airflow.providers.standard.operators.hitl import HITLOperator
    from airflow.sdk.execution_time.context import set_current_context

    from microcycle_airflow.this_run import pack

    said, task.batch = [], pack([outcome])
    ti = SimpleNamespace(dag_id="weekly_plan", run_id="one", map_index=0)
    ti.try_number, ti.max_tries = try_number, max_tries
    ti.xcom_push = lambda _, value: said.append(value["batch"][0]["result"])
    memory = SimpleNamespace(get=lambda _: f"{outcome.athlete_id} {outcome.diff_id}")
    context = {"ti": ti, "dag_run": ti, "task": task, "task_state_store": memory}
    asking = patch.object(HITLOperator, "execute", lambda *_: said.append("asked"))
    with set_current_context(context), asking:
        task.execute(context)
    return said[0]


def environment_of(variables, athlete_ids):
    _parse(variables)
    from microcycle_airflow.connections import airflow_environment

    return airflow_environment(athlete_ids)


def explain_a_bug(variables, message):
    environment = environment_of(variables, [])
    from microcycle_airflow.batches import explain

    return explain(RuntimeError(message), environment)
