#!/usr/bin/env python3
"""Runs a command as a node of the cluster: with its secrets, and Microcycle's DAGs and settings."""

import json
import os
import sys
from pathlib import Path

from engine.app.environment import bundled


def node_variables(secrets: Path, home: Path) -> dict[str, str]:
    def secret(name: str) -> str:
        return (secrets / name).read_text()

    database = f"airflow:{secret('postgres')}@{os.environ['POSTGRES_ADDRESS']}/airflow"
    plugins = str(bundled("plugins"))
    return {
        "AIRFLOW_CONFIG": str(bundled("config/airflow.cfg")),
        "AIRFLOW__API_AUTH__JWT_SECRET": secret("jwt"),
        "AIRFLOW__API__SECRET_KEY": secret("api"),
        "AIRFLOW__CELERY__BROKER_URL": f"redis://:{secret('redis')}@{os.environ['REDIS_ADDRESS']}/0",
        "AIRFLOW__CELERY__RESULT_BACKEND": f"db+postgresql+psycopg://{database}",
        "AIRFLOW__CORE__DAGS_FOLDER": str(bundled("dags")),
        "AIRFLOW__CORE__FERNET_KEY": secret("fernet"),
        "AIRFLOW__CORE__PLUGINS_FOLDER": plugins,
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE": str(_login(home, secret("admin"))),
        "AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS": "admin:admin",
        "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"postgresql+psycopg://{database}",
        "NEO4J_PASSWORD": secret("neo4j"),
        "PYTHONPATH": plugins,
    }


def _login(home: Path, password: str) -> Path:
    """A copy, because Airflow opens the file for writing and the secrets are read-only."""
    path = home / "passwords.json"
    if not path.exists():
        path.touch(mode=0o600)
        path.write_text(json.dumps({"admin": password}))
    return path


if __name__ == "__main__":
    folders = Path(os.environ["MICROCYCLE_SECRETS"]), Path(os.environ["AIRFLOW_HOME"])
    os.execvpe(sys.argv[1], sys.argv[1:], os.environ | node_variables(*folders))
