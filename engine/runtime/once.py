"""One run of a DAG, with no scheduler."""

import json
import signal
import sqlite3
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import MicrocycleError
from engine.jobs.monitoring.outcomes import RunReport
from engine.runtime.children import Children
from engine.runtime.home import AirflowHome


def run_once(home: AirflowHome, dag_id: str, form: Mapping[str, object]) -> RunReport:
    """Run it on a copy of Airflow's database.

    The copy holds the Connections made in the UI, and hides the run from a scheduler that is up,
    which would otherwise start its tasks a second time.
    """
    log = home.log(f"run-{dag_id}")
    with TemporaryDirectory(prefix="run-", dir=home.folder) as scratch:
        database, answer = Path(scratch, "airflow.db"), Path(scratch, "report.json")
        _copy_database(home.database, database)
        command = [sys.executable, "-P", "-m", "microcycle_airflow.one_off"]
        # An interrupt lets the job in hand give its lease back.
        variables = home.variables(database)
        with Children(Path.cwd(), variables, signal.SIGINT, grace_s=1) as children:
            children.start([*command, dag_id, json.dumps(form), str(answer)], log).wait()
        if not answer.is_file():
            raise MicrocycleError(f"Airflow stopped before {dag_id} finished; {log} says why.")
        return RunReport.model_validate_json(answer.read_bytes())


def _copy_database(source: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(copy)) as target:
            original.backup(target)
    except sqlite3.DatabaseError as error:
        raise MicrocycleError(
            f"{source} cannot be copied ({error}). If it is damaged, delete it: "
            "it holds runs and Connections, but no training."
        ) from None
