import json

import psutil
import pytest

from tests.cluster.native import WORKERS, running_cluster

pytestmark = pytest.mark.cluster

ROSTER = {"ana": "auto", "ben": "auto", "cho": "auto", "dev": "dry_run"}
PROFILE = """\
thresholds: {{ftp: 250}}
starting_ctl: 45
cycling: {{rides_per_week: 3}}
strength: {{days_per_week: 2}}
intervals: {{athlete_id: {account}, delivery: {delivery}}}
"""


def test_two_celery_workers_deliver_a_rosters_week(project, neo4j_env, intervals):
    (project / "config/athletes").mkdir(parents=True)
    accounts = {}
    for number, (name, delivery) in enumerate(ROSTER.items(), start=10):
        accounts[name] = intervals.add_account(f"i{number}", coached="WRITE")
        profile = PROFILE.format(account=f"i{number}", delivery=delivery)
        (project / f"config/athletes/{name}.yaml").write_text(profile)

    with running_cluster(project, neo4j_env, intervals.environment) as cluster:
        assert run_weekly_plan(cluster) == "success"
        for name, delivery in ROSTER.items():
            week = json.loads(cluster.in_node("microcycle", "status", "--athlete", name, "--json"))
            sent = sorted(event["name"] for event in accounts[name].ours)
            assert len(week["sessions"]) >= 4
            planned = sorted(session["name"] for session in week["sessions"])
            assert sent == (planned if delivery == "auto" else [])
        assert not list(cluster.folder.rglob("*.db")), "training belongs in Neo4j, not SQLite"

        writes = len(intervals.writes)
        assert run_weekly_plan(cluster) == "success"
        assert len(intervals.writes) == writes

        assert workers_that_took_tasks(cluster) == {f"celery@{worker}" for worker in WORKERS}
        assert cluster.api("GET", "/microcycle/").ok
        processes = cluster.family()
        assert listening_hosts(processes) == {"127.0.0.1"}
        logs = "".join(path.read_text() for path in cluster.folder.rglob("*.log"))
        secrets = [intervals.key, *(path.read_text() for path in cluster.secrets.iterdir())]
        assert not any(secret in logs for secret in secrets)

    assert not [p for p in processes if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


def run_weekly_plan(cluster):
    cluster.wait_for(lambda: "weekly_plan" in cluster.api("GET", "/api/v2/dags").text, "the DAGs")
    runs = "/api/v2/dags/weekly_plan/dagRuns"
    run_id = cluster.api("POST", runs, logical_date=None).json()["dag_run_id"]

    def ending():
        state = cluster.api("GET", f"{runs}/{run_id}").json()["state"]
        return state if state in ("success", "failed") else None

    return cluster.wait_for(ending, "the run to end")


def workers_that_took_tasks(cluster):
    app = "airflow.providers.celery.executors.celery_executor.app"
    output = cluster.in_node(
        "celery", "--app", app, "inspect", "stats", "--timeout", "10", "--json"
    )
    return {name for name, stats in json.loads(output.splitlines()[-1]).items() if stats["total"]}


def listening_hosts(processes):
    pids = {process.pid for process in processes}
    sockets = (s for s in psutil.net_connections("tcp") if s.status == psutil.CONN_LISTEN)
    return {one.laddr.ip for one in sockets if one.pid in pids}
