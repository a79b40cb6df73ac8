"""Rosters, a sink for alerts, and `microcycle up` as a process."""

import base64
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import psutil
import requests

MICROCYCLE = [sys.executable, "-m", "engine"]


def write_athlete(project, athlete_id, account="0", delivery="dry_run", extra=""):
    path = project / "config" / "athletes" / f"{athlete_id}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"id: {athlete_id}\n"
        "thresholds: {ftp: 250}\n"
        "starting_ctl: 45\n"
        "availability: {tue: 75, wed: 60, thu: 75, fri: 60, sat: 180, sun: 120}\n"
        "cycling: {rides_per_week: 4}\n"
        "strength: {days_per_week: 2}\n"
        f"intervals: {{athlete_id: '{account}', delivery: {delivery}}}\n{extra}"
    )
    return path


def enrol(project, intervals, athlete_id, delivery):
    """An athlete whom the shared key coaches. Gives their account on the fake."""
    account = intervals.add_account(f"i{100 + len(intervals.accounts)}", coached="WRITE")
    write_athlete(project, athlete_id, account.id, delivery)
    return account


def write_settings(project, text):
    (project / "config").mkdir(exist_ok=True)
    (project / "config" / "settings.yaml").write_text(text)


def quiet_schedules(listening=False):
    """Settings whose schedules are half a year from falling due, either way."""
    cron = f"0 0 1 {(time.gmtime().tm_mon + 5) % 12 + 1} *"
    schedules = dict.fromkeys(("weekly_plan", "nightly_refresh", "reconcile"), cron)
    return f"schedules: {schedules}\nlistening: {{scheduled: {listening}}}\n"


def forms_of(key):
    return [key, base64.b64encode(f"API_KEY:{key}".encode()).decode()]


def wait_for(look, what, seconds=600):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.5)
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class AlertSink:
    """Takes what Apprise posts to a json:// address."""

    def __enter__(self):
        alerts = self.alerts = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                alerts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(200)
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"json://127.0.0.1:{self._server.server_port}/t0ken-of-the-sink"
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def titled(self, words):
        return [alert["message"] for alert in self.alerts if words in alert["title"]]


class Up:
    """`microcycle up` in `project`, and its REST API."""

    def __init__(self, project, variables):
        self.project, self.home, self.port = project, project / "home", free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.console = project / "console.txt"
        self.variables = {**os.environ, **variables, "MICROCYCLE_HOME": str(self.home)}

    def __enter__(self):
        with self.console.open("w") as console:
            self.process = subprocess.Popen(
                [*MICROCYCLE, "up", "--port", str(self.port)],
                cwd=self.project,
                env=self.variables,
                stdout=console,
                stderr=subprocess.STDOUT,
            )
        try:
            wait_for(self._has_announced, "the URL")
            self.passwords = json.loads((self.home / "airflow" / "passwords.json").read_text())
            self.token = self.log_in("admin")
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def _has_announced(self):
        assert self.process.poll() is None, self.console.read_text()
        return self.url in self.console.read_text()

    def log_in(self, user):
        login = {"username": user, "password": self.passwords[user]}
        return requests.post(f"{self.url}/auth/token", json=login).json()["access_token"]

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(120)

    def command(self, *arguments):
        return subprocess.run(
            [*MICROCYCLE, *arguments],
            cwd=self.project,
            env=self.variables,
            capture_output=True,
            text=True,
        )

    def api(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = requests.request(method, f"{self.url}/api/v2{path}", json=body, headers=headers)
        assert reply.ok, reply.text
        return reply.json()

    def parse_again(self, dag_id):
        self.api("PUT", f"/parseDagFile/{self.api('GET', f'/dags/{dag_id}')['file_token']}")

    def trigger(self, dag_id, **form):
        """Gives the run's path in the API."""
        run = self.api("POST", f"/dags/{dag_id}/dagRuns", {"logical_date": None, "conf": form})
        return f"/dags/{dag_id}/dagRuns/{run['dag_run_id']}"

    def finish(self, run, seconds=600):
        def final_state():
            state = self.api("GET", run)["state"]
            return state if state in ("success", "failed") else None

        return wait_for(final_state, f"{run} to finish", seconds)

    def tasks(self, run):
        return self.api("GET", f"{run}/taskInstances?limit=100")["task_instances"]

    def report(self, run):
        return self.api("GET", f"{run}/taskInstances/report/xcomEntries/report")["value"]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
