"""The roster that the story is about, and the coach's ways of reaching it."""

import datetime as dt
import hmac
import io
import json
import os
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from unittest.mock import patch

import requests

from engine.app.wiring import open_context
from engine.cli.app import main
from engine.planning.messages import Listener
from engine.training.dates import DAY, WEEK
from tests.conftest import NOW
from tests.dags.support import AlertSink, Up, enrol, quiet_schedules, wait_for, write_settings
from tests.fakes.intervals import FakeIntervals

MONDAY = dt.date(2027, 1, 4)
"""Tomorrow. The week that ends today has been lived by `auto` alone."""
RETRY_AFTER_S = 8

_RACER = """\
cycling:
  rides_per_week: 4
  method: {distribution: polarized, key_rides: 1, hard_days: [thu], workouts: mine}
events: [{name: Long way round, date: 2027-01-31, type: gravel, distance: 300 km}]"""
_COACHS_OWN = "- 12m 60%\n\n4x\n- 3m 110%\n- 4m 50%\n\n- 8m 50%"


@dataclass
class World:
    up: Up
    intervals: FakeIntervals
    sink: AlertSink
    accounts: dict = field(default_factory=dict)

    def enrol(self, name, delivery):
        self.accounts[name] = enrol(self.up.project, self.intervals, name, delivery)
        return self.accounts[name]

    def edit_profile(self, name, old, new):
        path = self.up.project / "config" / "athletes" / f"{name}.yaml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def configure(self, *, answer_minutes=60, listening=False):
        runs = {
            "approval_timeout_minutes": answer_minutes,
            "late_after_minutes": 0.1,
            "retry_delay_s": 1,
        }
        write_settings(self.up.project, f"{quiet_schedules(listening)}runs: {runs}")

    @contextmanager
    def at_the_terminal(self, now=NOW):
        places = {"MICROCYCLE_PROJECT": str(self.up.project), "MICROCYCLE_HOME": str(self.up.home)}
        with patch.dict(os.environ, self.intervals.environment | places, MICROCYCLE_NOW=now):
            yield

    def cli(self, *arguments, now=NOW):
        with self.at_the_terminal(now), redirect_stdout(io.StringIO()) as said:
            assert main([*map(str, arguments)]) == 0
        return said.getvalue()

    def make_poll_due(self, name):
        """The clock stands still, so the last poll is forgotten instead."""
        with self.at_the_terminal(), open_context() as context:
            for state in context.store.find(Listener, name):
                context.store.commit(name, save=[state.but(polled_at=None)])

    def key(self, name):
        return json.loads((self.up.home / "airflow" / "keys.json").read_text())[name]

    def post_as_viewer(self, path, **form):
        """With the token that the page would give them, if it showed them a form."""
        key = self.key("AIRFLOW__API__SECRET_KEY").encode()
        form["token"] = hmac.new(key, b"training page viewer", "sha256").hexdigest()
        login = {"Authorization": f"Bearer {self.up.log_in('viewer')}"}
        return requests.post(f"{self.up.url}/microcycle{path}", form, headers=login)

    def on_calendar(self, name, monday=MONDAY):
        days = [str(monday + n * DAY) for n in range(7)]
        return [one for one in self.accounts[name].ours if one["start_date_local"][:10] in days]

    def runs(self, dag_id="~"):
        return self.up.api("GET", f"/dags/{dag_id}/dagRuns?limit=100")["dag_runs"]

    def run_for(self, athlete, dag_id="weekly_plan"):
        """The path of the one run that was started for this athlete alone."""

        def look():
            return [one for one in self.runs(dag_id) if one["conf"].get("athlete") == athlete]

        [run] = wait_for(look, f"{dag_id} to start for {athlete}")
        return f"/dags/{dag_id}/dagRuns/{run['dag_run_id']}"

    def requests_for_approval(self, run, count):
        def look():
            found = self.up.api("GET", f"{run}/hitlDetails")["hitl_details"]
            waiting = [one for one in found if one["task_instance"]["state"] == "awaiting_input"]
            return len(waiting) == count and waiting

        found = wait_for(look, "the approvals")
        return {one["task_instance"]["rendered_map_index"]: one for one in found}

    def answer_in_airflow(self, run, request, option):
        """Airflow loses an answer that comes before the asking process ends, and asks again."""
        task = f"{run}/taskInstances/approval.ask/{request['task_instance']['map_index']}"

        def is_taken():
            state = self.up.api("GET", task)["state"]
            if state == "awaiting_input":
                self.up.api("PATCH", f"{task}/hitlDetails", {"chosen_options": [option]})
            return state == "success"

        wait_for(is_taken, "the answer to be taken")


def fill_the_roster(world):
    """Each is named after what becomes of them in the first weekly run."""
    for name in ("approves", "rejects", "stale"):
        world.enrol(name, "approve")
    world.enrol("shut-out", "auto").coaches.clear()
    _live_last_week(world, world.enrol("auto", "auto"))
    racer = world.enrol("racer", "dry_run")
    world.edit_profile("racer", "cycling: {rides_per_week: 4}", _RACER)
    (world.up.project / "mine").mkdir()
    (world.up.project / "mine" / "Club_special.txt").write_text(_COACHS_OWN)
    (world.up.project / "mine" / "cut.zwo").write_text("<workout_file><name>")
    for ago in range(1, 11):
        racer.add_activity(MONDAY - ago * WEEK, bests={300: 330, 1200: 284}, race=True)
        for later in (2, 5):
            racer.add_activity(MONDAY - ago * WEEK + later * DAY, minutes=120, load=110)


def _live_last_week(world, account):
    """One ride is cut short, one gives way to a run, and the longest is edited by hand."""
    monday = MONDAY - WEEK
    for ago in range(2, 84, 2):
        account.add_activity(monday - ago * DAY, minutes=90, load=85)
    for command in (["reconcile"], ["plan"], ["deliver", "--apply"]):
        world.cli(*command, "--athlete", "auto", now=f"{monday - DAY}T17:00:00Z")
    rides = [event for event in account.ours if event["type"].endswith("Ride")]
    longest = max(rides, key=lambda event: event["moving_time"])
    short, unridden, *_ = (ride for ride in rides if ride is not longest)
    account.edit(longest, name="Coffee ride", description="- 80m 62%")
    world.cli("reconcile", "--athlete", "auto", now=f"{monday}T05:00:00Z")
    for event in account.ours:
        day = dt.date.fromisoformat(event["start_date_local"][:10])
        if event["id"] == short["id"]:
            account.add_activity(day, minutes=25, load=22, paired=event)
        elif event["id"] == unridden["id"]:
            account.add_activity(day, minutes=40, load=55, type="Run", name="Park run")
        else:
            done = {"minutes": event["moving_time"] // 60, "load": event["icu_training_load"]}
            account.add_activity(day, paired=event, type=event["type"], **done)
