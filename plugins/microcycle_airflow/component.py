"""Airflow's own command line, for `microcycle up`, with the jobs loaded where tasks are forked.

Importing them takes a task longer than most of its work, so the parent does it once for all.
"""

import gc
import sys
from importlib import import_module

_FOR_PARSING = (
    "airflow.providers.standard.operators.trigger_dagrun",
    "microcycle_airflow.gate",
    "microcycle_airflow.report",
    "microcycle_airflow.watching",
)
_FOR_TASKS = (
    "airflow.dag_processing.dagbag",
    "airflow.sdk.execution_time.task_runner",
    "engine.jobs.messages.listening",
    "engine.jobs.week.dropping",
    "engine.jobs.week.weekly",
    "engine.report.page",
)
_LOADED_AHEAD = {"dag-processor": _FOR_PARSING, "scheduler": (*_FOR_PARSING, *_FOR_TASKS)}

if __name__ == "__main__":
    gc.set_threshold(50_000)  # Airflow's start-up makes millions of objects, and frees few
    from airflow.__main__ import main

    for module in _LOADED_AHEAD.get(sys.argv[1], ()):
        import_module(module)
    main()  # type: ignore[no-untyped-call]
