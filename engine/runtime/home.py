"""Microcycle's private Airflow home, and the settings that its processes start with."""

import datetime as dt
import json
import os
import secrets
import signal
import sys
import time
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from croniter import croniter
from filelock import FileLock

from engine.app.environment import Environment, bundled
from engine.app.settings import read_settings
from engine.errors import InputError, MicrocycleError
from engine.files import write_whole
from engine.runtime.children import Children
from engine.runtime.logs import KEPT_DAYS, prune_logs

DAG_IDS = ("weekly_plan", "nightly_refresh", "reconcile", "on_demand", "listen", "tell")
AIRFLOW = (sys.executable, "-P", "-m", "microcycle_airflow.component")
USER = "admin"

_ROLES = (USER, "viewer")
_RUN_TABLES = "dag_run,task_instance,xcom,log,job,asset_event"
_KEY_BYTES = {
    "AIRFLOW__CORE__FERNET_KEY": 32,
    "AIRFLOW__API_AUTH__JWT_SECRET": 64,
    "AIRFLOW__API__SECRET_KEY": 32,
}


@dataclass(frozen=True)
class AirflowHome:
    environment: Environment

    @property
    def folder(self) -> Path:
        return self.environment.home / "airflow"

    @property
    def database(self) -> Path:
        return self.folder / "airflow.db"

    @property
    def password_file(self) -> Path:
        return self.folder / "passwords.json"

    @property
    def password(self) -> str:
        return _read_secrets(self.password_file, (USER,))[USER]

    @property
    def is_ready(self) -> bool:
        """Whether the database exists and fits the installed Airflow."""
        migrated = self.database.is_file() and self._stamp.is_file()
        return migrated and self._stamp.read_text() == version("apache-airflow")

    @property
    def _stamp(self) -> Path:
        return self.folder / "migrated"

    @property
    def _logs(self) -> Path:
        return self.folder / "logs"

    def log(self, name: str) -> Path:
        return self._logs / f"{name}.log"

    def prepare(self) -> None:
        """Create whatever is missing. Several processes may ask at once."""
        _check_schedules(self.environment.project)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._logs.mkdir(exist_ok=True)
        with FileLock(self.folder / "prepare.lock"):
            _create_secrets(self.folder / "keys.json", _new_keys())
            _create_secrets(self.password_file, {USER: secrets.token_urlsafe(18)})
            if not self.is_ready:
                self._migrate()
        self.prune_logs()

    def prune_logs(self) -> None:
        prune_logs(self._logs, time.time())

    def prune_runs(self) -> None:
        """Delete the runs whose logs are gone. A failure is left in its log, for next time."""
        before = dt.datetime.now(dt.UTC) - dt.timedelta(days=KEPT_DAYS)
        options = ["--clean-before-timestamp", before.isoformat(), "--tables", _RUN_TABLES]
        with Children(self.folder, self.variables(), signal.SIGTERM, grace_s=2) as children:
            command = [*AIRFLOW, "db", "clean", *options, "--skip-archive", "--yes"]
            children.start(command, self.log("clean")).wait()

    def variables(self, database: Path | None = None) -> dict[str, str]:
        """The process's environment, less any setting meant for another Airflow."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("AIRFLOW__")}
        plugins = str(bundled("plugins"))
        address = f"sqlite:///{database or self.database}?timeout=60"
        return {
            **inherited,
            **_read_secrets(self.folder / "keys.json", _KEY_BYTES),
            "MICROCYCLE_PROJECT": str(self.environment.project),
            "MICROCYCLE_HOME": str(self.environment.home),
            "PYTHONPATH": os.pathsep.join(filter(None, [plugins, inherited.get("PYTHONPATH")])),
            # Airflow reads .airflowignore in a deprecated way, and says so in every task's log.
            "PYTHONWARNINGS": "ignore:GitWildMatchPattern",
            "AIRFLOW_HOME": str(self.folder),
            "AIRFLOW_CONFIG": str(bundled("config/airflow.cfg")),
            "AIRFLOW__CORE__DAGS_FOLDER": str(bundled("dags")),
            "AIRFLOW__CORE__PLUGINS_FOLDER": plugins,
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": self._logins(),
            "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(self.password_file),
            # Airflow's defaults for these go astray when the home's path holds a percent sign.
            "AIRFLOW__LOGGING__BASE_LOG_FOLDER": str(self._logs),
            "AIRFLOW__LOGGING__DAG_PROCESSOR_CHILD_PROCESS_LOG_DIRECTORY": str(
                self._logs / "parsing"
            ),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": address,
        }

    def _logins(self) -> str:
        """Each is named after its role. The viewer exists once someone gives it a password."""
        passwords = _read_secrets(self.password_file, (USER,))
        return ",".join(f"{role}:{role}" for role in _ROLES if role in passwords)

    def _migrate(self) -> None:
        log = self.log("migrate")
        with Children(self.folder, self.variables(), signal.SIGTERM, grace_s=2) as children:
            if children.start([*AIRFLOW, "db", "migrate"], log).wait():
                raise MicrocycleError(
                    f"Airflow could not set up its database; {log} says why. If it is damaged, "
                    f"delete {self.database}: it holds runs and Connections, but no training."
                )
        write_whole(self._stamp, version("apache-airflow"))


def _check_schedules(project: Path) -> None:
    """Airflow would hide a DAG with a bad schedule, and say why only in its UI."""
    for dag_id, cron in read_settings(project).schedules:
        if not croniter.is_valid(cron):
            raise InputError(
                f"schedules.{dag_id} in {project / 'config' / 'settings.yaml'} is {cron!r}, which "
                "is not a cron expression. Write minute, hour, day, month and weekday: 0 18 * * 0."
            )


def _new_keys() -> dict[str, str]:
    return {
        name: urlsafe_b64encode(secrets.token_bytes(size)).decode()
        for name, size in _KEY_BYTES.items()
    }


def _create_secrets(path: Path, values: dict[str, str]) -> None:
    if not path.exists():
        write_whole(path, json.dumps(values) + "\n", private=True)
    path.chmod(0o600)


def _read_secrets(path: Path, names: Iterable[str]) -> dict[str, str]:
    """All that the file holds, which must include `names`."""
    try:
        values = json.loads(path.read_bytes())
        return {name: str(values[name]) for name in (*names, *values)}
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{path} is damaged. Delete it, and a new one is made.") from None
