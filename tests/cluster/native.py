"""docker-compose.yml without Docker: its commands and settings, as processes on loopback."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import requests
import yaml

from tests.fixtures.requirements import unavailable

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
WORKERS = ("worker-1", "worker-2")
PATIENCE_S = 900


@contextmanager
def running_cluster(project, neo4j, variables):
    """Not under pytest's folder, which PostgreSQL's own user could not enter."""
    with TemporaryDirectory(prefix="microcycle-cluster-") as folder, ExitStack() as stack:
        cluster = Cluster(Path(folder), project, neo4j, variables, stack)
        cluster.start()
        yield cluster


class Cluster:
    def __init__(self, folder, project, neo4j, variables, stack):
        self.folder, self.neo4j, self.variables, self.stack = folder, neo4j, variables, stack
        self.secrets = folder / "secrets"
        self.ports = {name: _free_port() for name in ("postgres", "redis", "api")}
        self.url = f"http://127.0.0.1:{self.ports['api']}"
        self.processes = {}
        self.in_place_of = {
            "bolt://neo4j:7687": neo4j.uri,
            "postgres:5432": f"127.0.0.1:{self.ports['postgres']}",
            "redis:6379": f"127.0.0.1:{self.ports['redis']}",
            "${MICROCYCLE_PORT:-8080}": str(self.ports["api"]),
            "8080": str(self.ports["api"]),
            "//api-server:": "//127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
            "/opt/microcycle": str(ROOT),
            "/project": str(project),
            "/secrets": str(self.secrets),
            "/state": str(folder / "state"),
            "$$": "$",
        }

    def start(self):
        self.folder.chmod(0o711)
        self.secrets.mkdir()
        (self.secrets / "neo4j").write_text(self.neo4j.password)
        self.run("secrets", SERVICES["secrets"]["entrypoint"])
        self._start_postgres()
        self._start_redis()
        self.in_node(*SERVICES["migrate"]["command"])
        for name in ("api-server", "dag-processor", "scheduler"):
            self._start_node(name, SERVICES[name]["command"])
        for name in WORKERS:
            command = [*SERVICES["worker"]["command"], "--celery-hostname", name]
            self._start_node(name, [part.replace("/tmp/", f"{name}-") for part in command])
        for name in ("api-server", "dag-processor", "scheduler", *WORKERS):
            self.wait_for(lambda name=name: self.is_healthy(name), f"{name} to be healthy")

    def is_healthy(self, name):
        """By the service's own health check."""
        form, *check = SERVICES["worker" if name in WORKERS else name]["healthcheck"]["test"]
        if form == "CMD-SHELL":
            check = shlex.split(check[0].replace("$$(hostname)", name))
        return not self.run(name, check, check=False).returncode

    def in_node(self, *command):
        return self.run("cli", [ROOT / "deploy/node.py", *command]).stdout

    def run(self, name, command, check=True):
        options = self._options(name) | {"capture_output": True, "text": True}
        result = subprocess.run(self._native(command), timeout=PATIENCE_S, **options)
        assert not (check and result.returncode), result.stdout + result.stderr
        return result

    def api(self, method, path, **body):
        with requests.Session() as session:
            session.trust_env = False
            login = {"username": "admin", "password": (self.secrets / "admin").read_text()}
            token = session.post(f"{self.url}/auth/token", json=login, timeout=60).json()
            session.headers["Authorization"] = f"Bearer {token['access_token']}"
            reply = session.request(method, self.url + path, json=body or None, timeout=60)
        reply.raise_for_status()
        return reply

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            for name, process in self.processes.items():
                assert process.poll() is None, f"{name} stopped:\n{self.log(name)[-4000:]}"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}"
            time.sleep(1)
        return result

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def family(self):
        parents = [psutil.Process(process.pid) for process in self.processes.values()]
        return [one for parent in parents for one in (parent, *parent.children(recursive=True))]

    def _start_postgres(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
        initdb = shutil.which("initdb", path=debian[-1] if debian else None)
        if not initdb:
            unavailable("PostgreSQL's initdb is not installed")
        programs, data = Path(initdb).resolve().parent, self.folder / "postgres"
        data.mkdir()
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}  # It refuses to run as root.
        if owner:
            shutil.chown(data, **owner)
        options = {"cwd": data, "check": True, "capture_output": True, **owner}
        login = ["-U", "airflow", "-A", "scram-sha-256", "--pwfile", self.secrets / "postgres"]
        subprocess.run([initdb, "-D", data, "-E", "UTF8", "--no-sync", *login], **options)
        single = [programs / "postgres", "--single", "-D", data, "postgres"]
        subprocess.run(single, input=b"CREATE DATABASE airflow\n", **options)
        address = ["-h", "127.0.0.1", "-p", str(self.ports["postgres"])]
        self._start("postgres", [programs / "postgres", "-D", data, "-k", "", *address], **owner)
        ready = [programs / "pg_isready", "--quiet", *address]
        self.wait_for(lambda: not subprocess.run(ready).returncode, "PostgreSQL")

    def _start_redis(self):
        if not shutil.which("redis-server"):
            unavailable("redis-server is not installed")
        address = ["--bind", "127.0.0.1", "--port", str(self.ports["redis"])]
        command = [*self._native(SERVICES["redis"]["command"]), *address]
        self._start("redis", command, **self._options("redis"))

    def _start_node(self, name, command):
        self._start(name, self._native([ROOT / "deploy/node.py", *command]), **self._options(name))

    def _start(self, name, command, **options):
        options.setdefault("cwd", self.folder)
        with (self.folder / f"{name}.log").open("wb") as log:
            process = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, **options
            )
        self.processes[name] = process
        self.stack.callback(_stop, process)

    def _options(self, name):
        """Each node has an Airflow home of its own, as each container does."""
        home = self.folder / name
        home.mkdir(exist_ok=True)
        settings = SERVICES["worker"]["environment"]
        variables = {
            **os.environ,
            **dict(zip(settings, self._native(settings.values()), strict=True)),
            **self.variables,
            "AIRFLOW_HOME": str(home),
            "NEO4J_USERNAME": self.neo4j.username,
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
            "no_proxy": "127.0.0.1",
        }
        return {"cwd": home, "env": variables}

    def _native(self, parts):
        pattern = re.compile("|".join(map(re.escape, self.in_place_of)))
        return [
            pattern.sub(lambda found: self.in_place_of[found[0]], p) if isinstance(p, str) else p
            for p in parts
        ]


def _stop(process):
    family = []
    with suppress(psutil.NoSuchProcess):
        family = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(30)
    process.kill()
    process.wait()
    for child in family:
        with suppress(psutil.NoSuchProcess):
            child.kill()
    psutil.wait_procs(family, timeout=10)


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
