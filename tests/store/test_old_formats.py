"""What any release wrote, every later release opens. If this fails, add a migration."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from engine.app.kinds import stored_kinds
from engine.app.wiring import open_context
from engine.store import cypher
from engine.store.archive import read_archive
from engine.store.formats import CURRENT
from engine.store.sqlite import SqliteStore
from engine.training.calendar import Account
from tests.fixtures.neo4j import run_cypher
from tests.store.make_fixtures import FORMATS


def values(store):
    return [document.read_as(stored_kinds()[document.kind]) for document in store.export()]


@pytest.mark.parametrize("version", range(1, CURRENT.version + 1))
def test_an_old_store_opens_and_its_backup_restores_the_same(any_store_env, cli, tmp_path, version):
    folder = FORMATS / str(version)
    with closing(SqliteStore(shutil.copy(folder / "microcycle.db", tmp_path))) as store:
        opened = values(store)

    assert cli("restore", folder / "backup.json", "--json").json["documents"] == len(opened)
    with open_context() as context:
        assert values(context.store) == opened
    week = cli("status", "--athlete", "alex", "--json").json
    assert [session["sport"] for session in week["sessions"]] == ["ride", "strength", "ride"]


def write_format_1_graph(server):
    """graph-1.json holds the nodes that the release made of the format 1 backup."""
    graph = json.loads((FORMATS / "graph-1.json").read_text())
    with open_context():  # the indexes
        pass
    run_cypher(server, cypher.SET_FORMAT, format=1)
    run_cypher(
        server,
        """UNWIND $nodes AS row CREATE (n:Microcycle:$(row[0])) SET n = row[1]
        SET n.date = date(n.date) WITH collect(n) AS nodes UNWIND $edges AS edge
        WITH nodes[edge[0]] AS start, edge[1] AS name, nodes[edge[2]] AS end
        CREATE (start)-[:$(name)]->(end)""",
        **graph,
    )


def test_a_format_1_graph_is_migrated_whole_and_keeps_only_the_nodes_worth_querying(neo4j_env):
    def count(pattern):
        return run_cypher(neo4j_env, f"MATCH {pattern} RETURN count(*)")[0][0]

    write_format_1_graph(neo4j_env)
    trained = "(:Person)-->(:PlannedWorkout)-->()-->(:PlannedSet)-->(:Exercise)-[:TARGETS]->()"
    bookkeeping = "(:Person)-[:HAS_RECORD]->()-->()"
    before = count(trained)
    assert before > 0 < count(bookkeeping)

    with open_context() as context:
        expected = sorted(read_archive(FORMATS / "1/backup.json"), key=lambda d: d.key)
        assert context.store.export() == expected
    assert (count(trained), count(bookkeeping)) == (before, 0)


def test_the_cp_that_format_1_took_from_the_service_is_forgotten(any_store_env, request, tmp_path):
    if any_store_env == "neo4j":
        server = request.getfixturevalue("neo4j_env")
        write_format_1_graph(server)
        run_cypher(server, "MATCH (:Account)-->(held) SET held.cp = 180, held.w_prime = 11760")
    else:
        (tmp_path / "home").mkdir()
        path = shutil.copyfile(FORMATS / "1/microcycle.db", tmp_path / "home/microcycle.db")
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(
                """UPDATE documents SET data = json_set(data, '$.thresholds.cp', 180,
                '$.thresholds.w_prime', 11760) WHERE kind = 'Account'"""
            )

    with open_context() as context:
        held = context.store.get(Account, "alex", "account").thresholds
    assert (held.ftp, held.cp, held.w_prime) == (250, None, None)
    assert '"cp": 180' in (tmp_path / "home/backups/before-format-2.json").read_text()
