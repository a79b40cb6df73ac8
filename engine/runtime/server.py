"""The scheduler, the DAG processor, the triggerer and the UI, on loopback."""

import signal
import socket
import time
from collections.abc import Callable, Mapping
from subprocess import Popen
from typing import NoReturn

import requests
from filelock import FileLock, Timeout

from engine.errors import MicrocycleError
from engine.runtime.children import Children
from engine.runtime.home import AIRFLOW, DAG_IDS, USER, AirflowHome

_HOST = "127.0.0.1"
_STARTUP_S = 600
_GRACE_S = 20
_PRUNE_EVERY_S = 6 * 3600

# Stopped in reverse, since running tasks report to the API server. The log server is left out
# because it cannot be bound to loopback; the UI reads the log files directly.
# No task defers, but Airflow's home page shows an install without a triggerer as unhealthy.
_COMPONENTS = (
    ("api-server",),
    ("dag-processor",),
    ("triggerer", "--skip-serve-logs"),
    ("scheduler", "--skip-serve-logs"),
)


def serve(home: AirflowHome, port: int, on_healthy: Callable[[str], None]) -> NoReturn:
    """Run until interrupted, or until a component dies. `on_healthy` is given the UI's URL."""
    url = f"http://{_HOST}:{port}"
    variables = home.variables()
    variables |= _addresses(url, port, variables)
    try:
        lock = FileLock(home.folder / "up.lock").acquire(blocking=False)
    except Timeout:
        raise MicrocycleError(
            f"`microcycle up` is already running for {home.environment.home}. Use it or stop it."
        ) from None
    with lock, Children(home.folder, variables, signal.SIGTERM, _GRACE_S) as children:
        running = {
            name: children.start([*AIRFLOW, name, *options], home.log(name))
            for name, *options in _COMPONENTS
        }
        _await_health(home, url, running)
        on_healthy(url)
        while True:
            for _ in range(_PRUNE_EVERY_S):
                _watch(home, running)
            home.prune_logs()
            home.prune_runs()


def check_port(port: int) -> None:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((_HOST, port))
        except OSError as error:
            raise MicrocycleError(
                f"Port {port} is taken or not allowed ({error.strerror}). If `microcycle up` is "
                f"already running, open http://{_HOST}:{port}. If not, pick another with --port."
            ) from None


def _addresses(url: str, port: int, inherited: Mapping[str, str]) -> dict[str, str]:
    unproxied = inherited.get("no_proxy") or inherited.get("NO_PROXY")
    return {
        "AIRFLOW__API__HOST": _HOST,
        "AIRFLOW__API__PORT": str(port),
        "AIRFLOW__API__BASE_URL": url,
        "AIRFLOW__CORE__EXECUTION_API_SERVER_URL": f"{url}/execution/",
        "no_proxy": f"{unproxied},{_HOST}" if unproxied else _HOST,
    }


def _watch(home: AirflowHome, running: Mapping[str, Popen[bytes]]) -> None:
    """Wait one second, then fail if a component has died."""
    time.sleep(1)
    for name, child in running.items():
        if child.poll() is not None:
            raise MicrocycleError(f"Airflow's {name} stopped; {home.log(name)} says why.")


def _await_health(home: AirflowHome, url: str, running: Mapping[str, Popen[bytes]]) -> None:
    deadline = time.monotonic() + _STARTUP_S
    while not _is_healthy(url, home.password):
        _watch(home, running)
        if time.monotonic() > deadline:
            raise MicrocycleError(
                f"Airflow was not ready after {_STARTUP_S // 60} minutes. "
                f"The logs in {home.log('scheduler').parent} say why."
            )


def _is_healthy(url: str, password: str) -> bool:
    """Whether every component beats, and every DAG has been read."""
    with requests.Session() as session:
        session.trust_env = False
        try:
            health = session.get(f"{url}/api/v2/monitor/health", timeout=10).json()
            parts = ("metadatabase", "scheduler", "dag_processor", "triggerer")
            if any(health[part]["status"] != "healthy" for part in parts):
                return False
            login = {"username": USER, "password": password}
            token = session.post(f"{url}/auth/token", json=login, timeout=10).json()["access_token"]
            session.headers["Authorization"] = f"Bearer {token}"
            dags = session.get(f"{url}/api/v2/dags", timeout=10).json()["dags"]
        except (requests.RequestException, KeyError):
            return False
    return {dag["dag_id"] for dag in dags} >= set(DAG_IDS)
