"""The `listen` DAG's shift: many polls in one task, so that Airflow records none of them."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

import structlog
from airflow.sdk import TriggerRule, task

from engine.app.context import Context
from engine.app.environment import Environment
from engine.app.wiring import open_context
from engine.errors import TransientError
from engine.jobs.monitoring.alerts import failure_alert, send_alert
from engine.jobs.monitoring.outcomes import Outcome, Result
from microcycle_airflow import message_steps, this_run
from microcycle_airflow.batches import explain, for_each
from microcycle_airflow.connections import airflow_environment
from microcycle_airflow.journal import record
from microcycle_airflow.options import settings
from microcycle_airflow.roster import synced_roster

SHIFT_S = 12 * 3600
_TICK_S = 60
_SETTINGS_KEPT_S = 600  # a Connection takes a request to Airflow for each athlete

_log = structlog.get_logger(__name__)


@task(trigger_rule=TriggerRule.ALL_DONE)
def watch() -> list[dict[str, str]]:
    """Poll until the shift is over, or a diff needs approval. A run by hand reads everything once.

    A shift outlasts every failure, since a run that ended at once would be started again at once.
    """
    roster = synced_roster().outcomes
    if this_run.is_one_off() or this_run.scheduled_tick() is None:
        for_each(roster, _listen_once)
        return []
    shift, ends = Shift(), time.monotonic() + SHIFT_S
    while not (waiting := shift.poll()) and time.monotonic() < ends and _is_wanted():
        time.sleep(_TICK_S)
    this_run.publish(one.but(summary="listened") for one in roster)
    return [{"athlete": athlete_id} for athlete_id in waiting]


def _is_wanted() -> bool:
    return settings().listening.scheduled


def _listen_once(context: Context, outcome: Outcome) -> Outcome:
    """A diff that needs approval is left for the next run that asks."""
    heard = message_steps.listen(context, outcome)
    is_left = heard.result is Result.TO_APPROVE and not this_run.is_one_off()
    return heard.but(result=Result.DRY_RUN) if is_left else heard


@dataclass
class Shift:
    said: set[str] = field(default_factory=set)
    _environment: Environment | None = None
    _read_at: float = 0

    def poll(self) -> list[str]:
        """Poll those who are due, and give those whose diff needs approval."""
        from engine.jobs.messages.listening import is_due, paces
        from engine.jobs.monitoring.overview import athletes_in_training

        try:
            with open_context(self._current_environment()) as context:
                pace = paces(context, [athlete.id for athlete in athletes_in_training(context)])
                due = [id_ for id_ in pace if is_due(context, id_, pace[id_])]
        except Exception as error:
            self._failed("Listening", error)
            return []
        self._warn(one.warning for one in pace.values() if one.warning)
        return [athlete_id for athlete_id in due if self._needs_approval(athlete_id)]

    def _needs_approval(self, athlete_id: str) -> bool:
        environment = self._environment or airflow_environment()
        try:
            with open_context(environment) as context:
                outcome = message_steps.listen(
                    context, Outcome(athlete_id=athlete_id), scheduled=True
                )
        except Exception as error:
            self._failed(athlete_id, error)
            if not isinstance(error, TransientError):
                record(
                    environment, Outcome(athlete_id=athlete_id).failed(explain(error, environment))
                )
            return False
        record(environment, outcome)
        self._warn(f"{athlete_id}: {warning}" for warning in outcome.warnings)
        if outcome.diff_id:
            _log.info("\n".join([outcome.line, *outcome.notes]))
        return outcome.result is Result.TO_APPROVE

    def _current_environment(self) -> Environment:
        if self._environment is None or time.monotonic() - self._read_at > _SETTINGS_KEPT_S:
            self._environment, self._read_at = None, time.monotonic()
            with open_context(airflow_environment()) as context:
                self._environment = airflow_environment(a.id for a in context.store.athletes())
        return self._environment

    def _warn(self, warnings: Iterable[str]) -> None:
        for warning in sorted(set(warnings) - self.said):
            self.said.add(warning)
            _log.warning(warning)

    def _failed(self, who: str, error: Exception) -> None:
        """Said once a shift. An outage raises no alert, as the next poll is its retry."""
        environment = self._environment or airflow_environment()
        line = f"{who}: {explain(error, environment)}"
        if line not in self.said and not isinstance(error, TransientError):
            send_alert(environment, failure_alert("listen", [line], this_run.where_to_look()))
        self._warn([line])
