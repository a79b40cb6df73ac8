"""Runs a DAG in this process, for `microcycle run`: DAG_ID FORM_AS_JSON REPORT_FILE."""

import gc
import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from airflow.dag_processing.dagbag import DagBag
from airflow.models.dagrun import DagRun
from airflow.models.xcom import XComModel
from airflow.sdk import DAG
from airflow.sdk.exceptions import ParamValidationError
from airflow.utils.session import create_session

from engine.app.environment import bundled
from engine.jobs.monitoring.outcomes import RunReport
from microcycle_airflow.report import REPORT


def load_dag(dag_id: str) -> DAG:
    bag = DagBag(bundled("dags") / f"{dag_id}.py")
    if bag.import_errors:
        raise ImportError("\n".join(bag.import_errors.values()))
    return bag.dags[dag_id]


def report_of(run: DagRun) -> RunReport:
    query = XComModel.get_many(run_id=run.run_id, dag_ids=run.dag_id, task_ids=REPORT, key=REPORT)
    with create_session() as session:
        return RunReport.model_validate(session.scalar(query.with_only_columns(XComModel.value)))


def _run(dag_id: str, form: Mapping[str, Any]) -> RunReport:
    try:
        return report_of(load_dag(dag_id).test(run_conf=dict(form)))
    except ParamValidationError as error:
        return RunReport(errors=(str(error).splitlines()[0],), bad_input=True)


if __name__ == "__main__":
    gc.set_threshold(200_000)  # Airflow's start-up makes millions of objects, and frees few
    _, dag_id, form, answer = sys.argv
    Path(answer).write_text(_run(dag_id, json.loads(form)).model_dump_json(), encoding="utf-8")
    gc.freeze()  # or leaving would search them all once more
