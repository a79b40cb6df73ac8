"""What the DAGs share. Parsing reads settings.yaml and .env, and nothing else."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from airflow.sdk import DAG, CronTriggerTimetable, Param
from airflow.sdk.definitions.callback import SyncCallback
from airflow.sdk.definitions.deadline import DeadlineAlert, DeadlineReference

from engine.app.environment import read_environment
from engine.app.settings import Settings, read_settings
from engine.errors import InputError
from engine.jobs.monitoring.alerts import late_alert, send_alert
from microcycle_airflow.retries import OutagePolicy
from microcycle_airflow.this_run import run_link


class DagWithDeadline(DAG):
    """Airflow 3.3 crashes at the end of a test run that has a deadline, so tests go without."""

    def test(self, *args: Any, **kwargs: Any) -> Any:
        deadline, self.deadline = self.deadline, None
        try:
            return super().test(*args, **kwargs)
        finally:
            self.deadline = deadline


def settings() -> Settings:
    """Broken settings give the defaults here, so that the run still starts, fails and alerts.

    An import error would stop the schedules and tell nobody.
    """
    try:
        return read_settings(read_environment().project)
    except InputError:
        return Settings()


def dag_options(dag_id: str) -> dict[str, Any]:
    """There is no start date: with one, a new DAG would at once run a tick that is days old."""
    chosen = settings()
    cron = dict(chosen.schedules).get(dag_id)
    return {
        "schedule": CronTriggerTimetable(cron, timezone=chosen.timezone) if cron else None,
        "catchup": False,
        "tags": ["microcycle"],
        "default_args": {
            "owner": "microcycle",
            "retries": chosen.runs.retries,
            "retry_delay": dt.timedelta(seconds=chosen.runs.retry_delay_s),
            "retry_policy": OutagePolicy(),
        },
    }


def optional(kind: str, title: str, description: str, **schema: Any) -> Param:
    """A field of the trigger form that may stay empty."""
    return Param(None, type=["null", kind], title=title, description=description, **schema)


def choice(title: str, description: str, options: Iterable[str]) -> Param:
    enum = [None, *map(str, options)]
    return optional("string", title, description, enum=enum, values_display={"None": "Not set"})


def athlete_field(description: str = "An athlete's id. Empty: the whole roster.") -> Param:
    return optional("string", "Athlete", description, maxLength=1000)


def late_week_alert() -> DeadlineAlert:
    minutes = settings().runs.late_after_minutes
    return DeadlineAlert(
        reference=DeadlineReference.DAGRUN_QUEUED_AT,
        interval=dt.timedelta(minutes=minutes),
        callback=SyncCallback(alert_if_unfinished, kwargs={"minutes": minutes}),
    )


def alert_if_unfinished(minutes: float, context: dict[str, Any]) -> None:
    """Airflow also calls this for a run that failed in time, which has had its own alert."""
    run = context["dag_run"]
    if run["state"] in ("queued", "running"):
        link = run_link(run["dag_id"], run["dag_run_id"])
        send_alert(read_environment(), late_alert(minutes, link))
