"""The zero-setup store: one file that holds each aggregate as a JSON document."""

import datetime as dt
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic_core import from_json, to_json

from engine.errors import MicrocycleError, TransientError
from engine.store.base import Commit, DocumentStore
from engine.store.documents import Document, Key, StoreError
from engine.store.formats import CURRENT, Format
from engine.store.protocol import NOBODY

_APPLICATION_ID = int.from_bytes(b"MCYC")
_WAIT_FOR_LOCK_S = 30
_SCHEMA = (
    """CREATE TABLE documents (
        owner TEXT NOT NULL, kind TEXT NOT NULL, id TEXT NOT NULL, date TEXT, data TEXT NOT NULL,
        PRIMARY KEY (owner, kind, id))""",
    "CREATE INDEX documents_by_date ON documents (kind, owner, date, id)",
    "CREATE TABLE leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, until REAL NOT NULL)",
    f"PRAGMA application_id = {_APPLICATION_ID}",
)


class SqliteStore(DocumentStore):
    """Safe across threads and processes. `path` may be ":memory:"."""

    def __init__(self, path: Path | str, current: Format = CURRENT) -> None:
        self._path = Path(path)
        self._lock = threading.RLock()
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._explained():
            self._db = sqlite3.connect(
                path, timeout=_WAIT_FOR_LOCK_S, isolation_level=None, check_same_thread=False
            )
        super().__init__(str(path), self._path.parent / "backups", current)

    def export(self) -> list[Document]:
        return self._select("ORDER BY owner, kind, id")

    def acquire_lease(self, name: str, holder: str, now: dt.datetime, until: dt.datetime) -> bool:
        with self._transaction():
            taken = self._db.execute(
                """INSERT INTO leases VALUES (:name, :holder, :until)
                ON CONFLICT (name) DO UPDATE SET holder = :holder, until = :until
                WHERE holder = :holder OR until <= :now""",
                {
                    "name": name,
                    "holder": holder,
                    "now": now.timestamp(),
                    "until": until.timestamp(),
                },
            )
            return taken.rowcount == 1

    def release_lease(self, name: str, holder: str) -> None:
        with self._transaction():
            self._db.execute("DELETE FROM leases WHERE name = ? AND holder = ?", (name, holder))

    def close(self) -> None:
        self._db.close()

    def _select_one(self, key: Key) -> Document | None:
        return next(iter(self._select("WHERE owner = ? AND kind = ? AND id = ?", *key)), None)

    def _select_kind(self, kind: str) -> list[Document]:
        return self._select("WHERE kind = ? ORDER BY id", kind)

    def _select_dated(self, owner: str, kind: str, first: dt.date, last: dt.date) -> list[Document]:
        clause = "WHERE kind = ? AND owner = ? AND date BETWEEN ? AND ? ORDER BY date, id"
        return self._select(clause, kind, owner, first.isoformat(), last.isoformat())

    def _select(self, clause: str, *values: str) -> list[Document]:
        with self._explained():
            query = f"SELECT owner, kind, id, data FROM documents {clause}"
            rows = self._db.execute(query, values).fetchall()
        try:
            return [Document(owner, kind, id_, from_json(data)) for owner, kind, id_, data in rows]
        except ValueError as error:
            raise _damaged(error, self._path) from None

    def _apply(self, change: Commit) -> None:
        with self._transaction():
            self._write(change)

    def _write(self, change: Commit) -> None:
        plans = filter(None, map(self._select_one, change.expect))
        wanted = (Key(NOBODY, "Exercise", id_) for id_ in change.required_exercises)
        added = [key.id for key in wanted if self._select_one(key)]
        change.check({plan.id: plan.data["status"] for plan in plans}, added)
        for owner in change.clear:
            self._db.execute("DELETE FROM documents WHERE owner = ?", (owner,))
        self._db.executemany(
            "DELETE FROM documents WHERE owner = ? AND kind = ? AND id = ?", change.delete
        )
        self._db.executemany(
            "INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?)",
            ((*d.key, d.data.get("date"), to_json(d.data).decode()) for d in change.save),
        )

    def _open(self) -> int:
        with self._explained():
            if self._pragma("application_id") != _APPLICATION_ID:
                self._create()
            if self._db.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                self._switch_to_wal()
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA secure_delete = ON")
            return self._pragma("user_version")

    def _create(self) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if self._pragma("application_id") == _APPLICATION_ID:
                return
            if self._db.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StoreError(
                    f"{self._path} is another program's database. "
                    "Move it, or set MICROCYCLE_HOME to another folder."
                )
            for statement in _SCHEMA:
                self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {self._format.version}")

    def _migrate(self) -> None:
        with self._transaction():
            if (version := self._pragma("user_version")) < self._format.version:
                self._write(self._migration(self.export(), version))
                self._db.execute(f"PRAGMA user_version = {self._format.version}")

    def _switch_to_wal(self) -> None:
        """SQLite does not wait for this lock by itself."""
        from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_fixed

        busy, stop = retry_if_exception(_is_busy), stop_after_delay(_WAIT_FOR_LOCK_S)
        retrying = Retrying(retry=busy, stop=stop, wait=wait_fixed(0.01), reraise=True)
        retrying(lambda: self._db.execute("PRAGMA journal_mode = WAL").fetchall())

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._format.refuse_newer(self._pragma("user_version"), self._name)
            yield

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            raise _explain(error, self._path) from None


def _is_busy(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def _explain(error: sqlite3.Error, path: Path) -> MicrocycleError:
    if _is_busy(error):
        return TransientError(f"Another process has kept {path} locked. Try again shortly.")
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return _damaged(error, path)
    return StoreError(
        f"{path} cannot be used ({error}). Check its permissions and the free disk space, "
        "or set MICROCYCLE_HOME to another folder."
    )


def _damaged(error: Exception, path: Path) -> StoreError:
    return StoreError(
        f"{path} is damaged, or is not a Microcycle store ({error}). "
        "Move it aside, then run `microcycle restore` on your latest backup."
    )
