"""The reference store: athletes, plans, workouts and exercises as a graph."""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from neo4j import Transaction

from engine.errors import TransientError
from engine.store import cypher
from engine.store.base import Commit, DocumentStore, built_in_documents
from engine.store.bolt import Bolt, Rows
from engine.store.documents import Document, Key, StoreError
from engine.store.formats import CURRENT, Format
from engine.store.graph import Graph, edition_of, read_document
from engine.store.protocol import NOBODY

T = TypeVar("T")


class Neo4jStore(DocumentStore):
    """Closes `bolt` when it is closed. Before a migration it writes a backup into `backups`."""

    def __init__(self, bolt: Bolt, backups: Path, current: Format = CURRENT) -> None:
        self._bolt = bolt
        super().__init__(bolt.name, backups, current)

    def export(self) -> list[Document]:
        return self._bolt.write(lambda tx: _select_owned(tx, self._lock_everyone(tx)))

    def acquire_lease(self, name: str, holder: str, now: dt.datetime, until: dt.datetime) -> bool:
        lease = {"name": name, "holder": holder, "now": now.timestamp(), "until": until.timestamp()}
        return self._write((), lambda tx: bool(tx.run(cypher.ACQUIRE_LEASE, lease).values()))

    def release_lease(self, name: str, holder: str) -> None:
        self._write((), lambda tx: tx.run(cypher.RELEASE_LEASE, name=name, holder=holder).consume())

    def close(self) -> None:
        self._bolt.close()

    def _select_one(self, key: Key) -> Document | None:
        return next(iter(self._bolt.read(cypher.SELECT_ONE, _documents, key=list(key))), None)

    def _select_kind(self, kind: str) -> list[Document]:
        return sorted(
            self._bolt.read(cypher.SELECT_KIND, _documents, kind=kind), key=lambda d: d.id
        )

    def _select_dated(self, owner: str, kind: str, first: dt.date, last: dt.date) -> list[Document]:
        found = self._bolt.read(
            cypher.SELECT_DATED, _documents, owner=owner, kind=kind, first=first, last=last
        )
        return sorted(found, key=lambda document: (document.data["date"], document.id))

    def _apply(self, change: Commit) -> None:
        # In a transaction of its own, so that nobody waits on a long write for a shared node.
        built_in = built_in_documents(_exercises_in(change))
        keys = [list(exercise.key) for exercise in built_in]
        if keys and _outdated(built_in, self._bolt.read(cypher.SELECT_EDITIONS, list, keys=keys)):
            self._write([NOBODY], lambda tx: _describe(tx, built_in))
        self._write(change.owners, lambda tx: _apply(tx, change))

    def _open(self) -> int:
        if not (found := self._bolt.read(cypher.READ_FORMAT, list)):
            for name, definition in cypher.SCHEMA.items():
                self._run("CREATE " + definition.format(f"{name} IF NOT EXISTS"))
            for name in cypher.SCHEMA:
                self._run(cypher.AWAIT_INDEX, name=name)
            self._run(cypher.CREATE_STORE, format=self._format.version)
        return int((found or self._bolt.read(cypher.READ_FORMAT, list))[0][0])

    def _migrate(self) -> None:
        def migrate(tx: Transaction) -> None:
            owners = self._lock_everyone(tx)
            if (version := self._lock(tx, ())) < self._format.version:
                change = self._migration(_select_owned(tx, owners), version)
                _apply(tx, change)
                _describe(tx, built_in_documents(_exercises_in(change)))
                tx.run(cypher.SET_FORMAT, format=self._format.version)

        self._bolt.write(migrate)

    def _run(self, statement: str, **parameters: Any) -> None:
        self._bolt.write(lambda tx: tx.run(statement, parameters).consume())

    def _write(self, owners: Collection[str], work: Callable[[Transaction], T]) -> T:
        def locked(tx: Transaction) -> T:
            self._lock(tx, owners)
            return work(tx)

        return self._bolt.write(locked)

    def _lock_everyone(self, tx: Transaction) -> list[str]:
        """So that what is read next shows one moment."""
        owners = [NOBODY, *tx.run(cypher.SELECT_OWNERS).value()]
        self._lock(tx, owners)
        return owners

    def _lock(self, tx: Transaction, owners: Collection[str]) -> int:
        """Always in one order, so that writers cannot deadlock. Gives the store's format."""
        if NOBODY in owners:
            tx.run(cypher.LOCK_SHARED)
        athletes = sorted(set(owners) - {NOBODY})
        if not (versions := tx.run(cypher.LOCK_ATHLETES, owners=athletes).value()):
            raise StoreError(f"{self._name} was emptied while in use. Run the command again.")
        self._format.refuse_newer(versions[0], self._name)
        return int(versions[0])


def _documents(rows: Rows) -> list[Document]:
    # Neo4j isolates no reader: one that overlaps a commit can find a root without all its parts.
    for root, parts in rows:
        if len(parts) != root.get("_parts") or not all("_fields" in part for part in parts):
            raise TransientError(
                f"The {root.get('_kind')} {root.get('_id')!r} in Neo4j is incomplete. Try again; "
                "if its nodes were deleted by hand, restore a backup."
            )
    return list({(d := read_document(root, parts)).key: d for root, parts in rows}.values())


def _select_owned(tx: Transaction, owners: Sequence[str]) -> list[Document]:
    rows = tx.run(cypher.SELECT_OWNED, owners=owners).values()
    return sorted(_documents(rows), key=lambda document: document.key)


def _exercises_in(change: Commit) -> set[str]:
    return {id_ for document in change.save for id_ in document.exercise_ids}


def _outdated(built_in: Iterable[Document], editions: Rows) -> list[Document]:
    """Those whose node is missing or is an earlier release's, unless a user replaced it."""
    held = {id_: (edition, is_users) for id_, edition, is_users in editions}
    return [
        one for one in built_in if held.get(one.id) not in ((edition_of(one), False), (None, True))
    ]


def _describe(tx: Transaction, built_in: Sequence[Document]) -> None:
    editions = _for_keys(tx, cypher.SELECT_EDITIONS, (exercise.key for exercise in built_in))
    graph, outdated = Graph(), _outdated(built_in, editions)
    for exercise in outdated:
        graph.add_built_in(exercise)
    _write_graph(tx, graph, {exercise.key for exercise in outdated})


def _apply(tx: Transaction, change: Commit) -> None:
    asked = [*change.expect, *(Key(NOBODY, "Exercise", id_) for id_ in change.required_exercises)]
    found = _for_keys(tx, cypher.SELECT_STATUSES, asked)
    added = {id_ for kind, id_, _ in found if kind == "Exercise"}
    change.check({id_: status for kind, id_, status in found if kind == "Plan"}, added)

    owned = tx.run(cypher.SELECT_KEYS, owners=list(change.clear)).values() if change.clear else []
    deleted = [*change.delete, *(Key(*key) for key in owned)]
    _for_keys(tx, cypher.DELETE_PARTS, deleted)
    _for_keys(tx, cypher.DELETE_ROOTS, deleted)
    graph = Graph()
    for document in change.save:
        graph.add(document)
    _write_graph(tx, graph, {document.key for document in change.save})
    _for_keys(tx, cypher.LINK_WORKOUTS, set(filter(None, map(_plan_concerned, change.save))))


def _write_graph(tx: Transaction, graph: Graph, saved: Collection[Key]) -> None:
    """The roots in `saved` are replaced. The others are only ends of relationships."""
    if not saved:
        return
    _for_keys(tx, cypher.DELETE_PARTS, saved)
    _for_keys(tx, cypher.UNLINK_ROOTS, saved)

    roots = [
        {"key": list(key), "label": n.label, "properties": n.properties, "replace": key in saved}
        for key, n in graph.roots.items()
    ]
    ids = dict(
        zip(graph.roots.values(), tx.run(cypher.MERGE_ROOTS, roots=roots).value()[0], strict=True)
    )
    if parts := [[part.label, part.properties] for part in graph.parts]:
        ids.update(
            zip(graph.parts, tx.run(cypher.CREATE_PARTS, parts=parts).value()[0], strict=True)
        )
    if edges := [[ids[start], type_, ids[end]] for start, type_, end in graph.edges]:
        tx.run(cypher.CREATE_EDGES, edges=edges)


def _plan_concerned(document: Document) -> Key | None:
    if document.kind == "Workout" and document.data.get("plan_id"):
        return Key(document.owner, "Plan", document.data["plan_id"])
    return document.key if document.kind == "Plan" else None


def _for_keys(tx: Transaction, statement: str, keys: Iterable[Key]) -> Rows:
    listed = [list(key) for key in keys]
    return tx.run(statement, keys=listed).values() if listed else []
