"""Keys and logins from Airflow Connections, which come before the environment and .env."""

import os
from base64 import b64encode
from collections.abc import Iterable

from airflow.sdk import Connection
from airflow.sdk.exceptions import AirflowNotFoundException
from airflow.sdk.log import mask_secret

from engine.app.calendars import source_of
from engine.app.environment import Environment, athlete_key_variable, read_environment
from engine.app.lifting import HEVY_KEY, hevy_key_variable
from engine.jobs.monitoring.alerts import ALERT_URLS, alert_urls

# Prefixed, because `neo4j_default` in a shared Airflow is somebody else's database.
INTERVALS = "microcycle_intervals"
NEO4J = "microcycle_neo4j"
GEMINI = "microcycle_gemini"
HEVY = "microcycle_hevy"
ALERTS = "microcycle_alerts"

_SHORTEST_SECRET = 5  # Airflow's own floor: masking less would shred ordinary words


def airflow_environment(athlete_ids: Iterable[str] = ()) -> Environment:
    """The environment under its Connections, with every secret masked in Airflow's logs.

    Connections cannot be listed from a task, so name the athletes whose own keys are needed.
    """
    found = _service(INTERVALS, "INTERVALS") | _service(HEVY, "HEVY") | _neo4j()
    found |= _key(_connection(GEMINI), "GOOGLE_API_KEY")
    found |= _key(_connection(ALERTS), ALERT_URLS)
    for athlete_id in athlete_ids:
        found |= _key(_connection(f"{INTERVALS}_{athlete_id}"), athlete_key_variable(athlete_id))
        found |= _key(_connection(f"{HEVY}_{athlete_id}"), hevy_key_variable(athlete_id))
    environment = read_environment({**os.environ, **found})
    for secret in _secrets(environment):
        mask_secret(secret)
    return environment


def redact(text: str, environment: Environment) -> str:
    """The text without secrets. Airflow masks its log files, but not its console or XCom."""
    for secret in _secrets(environment):
        text = text.replace(secret, "***")
    return text


def _secrets(environment: Environment) -> list[str]:
    """Each secret in clear and as Basic auth, longest first so that none is half hidden."""
    keys = [
        value.get_secret_value()
        for name, value in environment.variables.items()
        if name.startswith(("INTERVALS_API_KEY", HEVY_KEY, "GEMINI_API_KEY", "GOOGLE_API_KEY"))
    ]
    logins = [("API_KEY", key) for key in keys]
    if neo4j := environment.neo4j:
        logins.append((neo4j.username, neo4j.password.get_secret_value()))
    secrets = set(alert_urls(environment))
    for user, password in logins:
        if password != user and len(password) >= _SHORTEST_SECRET:
            secrets |= {password, b64encode(f"{user}:{password}".encode()).decode()}
    return sorted(secrets, key=len, reverse=True)


def _connection(conn_id: str) -> Connection | None:
    try:
        connection: Connection = Connection.get(conn_id)
    except AirflowNotFoundException:
        return None
    return connection


def _key(connection: Connection | None, variable: str) -> dict[str, str]:
    if not connection or not connection.password:
        return {}
    source = f"the Airflow Connection {connection.conn_id}"
    return {variable: connection.password, source_of(variable): source}


def _service(conn_id: str, prefix: str) -> dict[str, str]:
    connection = _connection(conn_id)
    address = {f"{prefix}_BASE_URL": connection.host} if connection and connection.host else {}
    return _key(connection, f"{prefix}_API_KEY") | address


def _neo4j() -> dict[str, str]:
    """All of the login or none of it, so that one server's password never goes to another."""
    connection = _connection(NEO4J)
    if not connection or not connection.host:
        return {}
    address = connection.host if "://" in connection.host else f"bolt://{connection.host}"
    return {
        "NEO4J_URI": f"{address}:{connection.port}" if connection.port else address,
        "NEO4J_USERNAME": connection.login or "neo4j",
        "NEO4J_PASSWORD": connection.password or "",
        "NEO4J_DATABASE": connection.schema or "",
    }
