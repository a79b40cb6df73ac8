"""What a running task knows about its run, and how outcomes pass between tasks."""

import datetime as dt
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote, urlencode

from airflow.sdk import Context, conf, get_current_context

from engine.jobs.monitoring.outcomes import Outcome

Batch = list[dict[str, Any]]
"""Outcomes as plain JSON, which any Airflow can pass on without being told of our classes."""

# Names a mapped task after the athletes in its `batch` argument, from the moment it starts.
LABEL = (
    "{% set batch = task.batch if task.batch is defined else task.op_kwargs.batch %}"
    "{{ batch[0].athlete_id }}"
    "{% if batch[1:] %} to {{ batch[-1].athlete_id }} ({{ batch | length }}){% endif %}"
)
_OUTCOMES = "outcomes"


def is_one_off(context: Context | None = None) -> bool:
    """Under `microcycle run` or `airflow dags test`, where nobody can answer an approval."""
    return (context or get_current_context())["dag_run"].triggering_user_name == "dag_test"


def scheduled_tick() -> dt.datetime | None:
    """When this run was due, which after downtime is not now. None if someone triggered it."""
    run = get_current_context()["dag_run"]
    return run.run_after if run.run_type == "scheduled" else None


def form() -> dict[str, Any]:
    """The trigger form's fields, without those left empty."""
    fields = get_current_context()["params"]
    return {name: fields[name] for name in fields if fields[name] not in (None, "")}


def run_link(dag_id: str, run_id: str) -> str:
    return f"{_base_url()}/dags/{dag_id}/runs/{quote(run_id)}"


def week_link(athlete_id: str, monday: dt.date | None) -> str:
    query = {"athlete": athlete_id} | ({"week": str(monday)} if monday else {})
    return f"{_base_url()}/microcycle/?{urlencode(query)}"


def _base_url() -> str:
    return (conf.get("api", "base_url", fallback="") or "").rstrip("/")


def where_to_look() -> str:
    run = get_current_context()["dag_run"]
    return "the command's output" if is_one_off() else run_link(run.dag_id, run.run_id)


def pack(outcomes: Iterable[Outcome]) -> Batch:
    return [outcome.model_dump(mode="json", exclude_defaults=True) for outcome in outcomes]


def unpack(batch: Batch) -> list[Outcome]:
    return [Outcome.model_validate(outcome) for outcome in batch]


def publish(outcomes: Iterable[Outcome]) -> None:
    """Unlike a return value, this reaches later tasks even when this one then fails."""
    get_current_context()["ti"].xcom_push(_OUTCOMES, {"batch": pack(outcomes)})


def from_previous_stage() -> list[Outcome]:
    """What the task before this one, in the same mapped group, published."""
    context = get_current_context()
    task = context["task"]
    group = task.task_id.rpartition(".")[0]
    previous = [name for name in task.upstream_task_ids if name.startswith(f"{group}.")]
    ti = context["ti"]
    return _flatten(ti.xcom_pull(previous, key=_OUTCOMES, map_indexes=ti.map_index))


def latest_outcomes() -> list[Outcome]:
    """The last word on each athlete, from every task before this one."""
    context = get_current_context()
    earlier = context["task"].get_flat_relatives(upstream=True)
    in_order = sorted(earlier, key=lambda task: len(task.get_flat_relative_ids(upstream=True)))
    # Given a list of tasks, Airflow answers with a list, whether there were 0, 1 or many athletes.
    published = context["ti"].xcom_pull([task.task_id for task in in_order], key=_OUTCOMES)
    return list({outcome.athlete_id: outcome for outcome in _flatten(published)}.values())


def _flatten(published: Iterable[dict[str, Batch] | None]) -> list[Outcome]:
    return [outcome for entry in published if entry for outcome in unpack(entry["batch"])]
