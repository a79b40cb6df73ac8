"""Versions and migrations, on both stores."""

from contextlib import closing
from dataclasses import replace

import pytest

from engine.app.environment import read_environment
from engine.store.archive import read_archive
from engine.store.bolt import Bolt
from engine.store.documents import StoreError
from engine.store.formats import CURRENT, Format
from engine.store.neo4j import Neo4jStore
from engine.store.sqlite import SqliteStore
from engine.training.session import Session
from tests.store.samples import ride_plan


def double_the_load(documents):
    return [replace(d, data=d.data | {"tss": d.data["tss"] * 2}) for d in documents]


def go_wrong(documents):
    raise RuntimeError("a faulty migration")


NEXT = Format((*CURRENT.migrations, double_the_load))


def open_in(format_):
    environment = read_environment()
    if login := environment.neo4j:
        bolt = Bolt(login.uri, login.username, login.password, login.database)
        return closing(Neo4jStore(bolt, environment.home / "backups", format_))
    return closing(SqliteStore(environment.home / "microcycle.db", format_))


def backups():
    return list((read_environment().home / "backups").glob("*"))


def test_a_migration_takes_a_backup_first_and_runs_once(store):
    store.commit("alex", save=[ride_plan(tss=50)])
    before = store.export()

    for _ in range(2):
        with open_in(NEXT) as upgraded:
            assert upgraded.find(Session, "alex") == [ride_plan(tss=100)]

    (backup,) = backups()
    assert read_archive(backup) == before
    assert read_archive(backup, NEXT) == double_the_load(before)


def test_a_migration_that_fails_changes_nothing(store):
    store.commit("alex", save=[ride_plan(tss=50)])

    with pytest.raises(RuntimeError, match="faulty"):
        open_in(Format((*NEXT.migrations, go_wrong)))

    with open_in(CURRENT) as reopened:
        assert reopened.find(Session, "alex") == [ride_plan(tss=50)]


def test_without_its_backup_a_migration_does_not_start(store):
    store.commit("alex", save=[ride_plan(tss=50)])
    home = read_environment().home
    home.mkdir(exist_ok=True)
    (home / "backups").write_text("a file in the folder's way")

    with pytest.raises(FileExistsError):
        open_in(NEXT)

    assert store.find(Session, "alex") == [ride_plan(tss=50)]


def test_a_newer_format_is_refused_also_by_a_process_that_was_already_running(store):
    with open_in(NEXT) as upgraded:
        with pytest.raises(StoreError, match=f"format {NEXT.version}.*Upgrade"):
            open_in(CURRENT)
        with pytest.raises(StoreError, match="Upgrade"):
            store.commit("alex", save=[ride_plan()])

        assert upgraded.export() == []
