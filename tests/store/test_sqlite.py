import sqlite3
from contextlib import closing

import pytest

from engine.errors import TransientError
from engine.store import sqlite
from engine.store.documents import StoreError
from engine.store.sqlite import SqliteStore
from engine.training.session import Session
from tests.store.samples import ride_plan


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "microcycle.db"
    with closing(SqliteStore(path)) as store:
        store.commit("alex", save=[ride_plan(str(n)) for n in range(50)])
    return path


@pytest.mark.parametrize("damage", [lambda data: b"not a database" * 99, lambda data: data[:9000]])
def test_a_damaged_file_is_named_and_left_alone(path, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))

    with pytest.raises(StoreError, match=r"microcycle\.db is damaged.*microcycle restore"):
        SqliteStore(path).export()

    assert path.read_bytes() == damaged


def test_another_programs_database_is_left_alone(tmp_path):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()

    with pytest.raises(StoreError, match="another program"):
        SqliteStore(path)

    assert path.read_bytes() == before


def test_a_writer_that_holds_the_lock_blocks_writes_for_now_and_never_reads(path, monkeypatch):
    monkeypatch.setattr(sqlite, "_WAIT_FOR_LOCK_S", 0.01)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with closing(SqliteStore(path)) as store:
            assert len(store.find(Session, "alex")) == 50
            with pytest.raises(TransientError, match="locked"):
                store.commit("alex", save=[ride_plan()])


def test_a_removed_athlete_cannot_be_read_out_of_the_file(path):
    with closing(SqliteStore(path)) as store:
        store.remove_athlete("alex")

    assert not any(b"alex" in file.read_bytes() for file in path.parent.glob("microcycle.db*"))
