"""The part of the Store protocol that is the same on every database."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.athlete.profile import Athlete
from engine.errors import ConflictError, InputError
from engine.store.archive import unused_path, write_archive
from engine.store.documents import Document, Key
from engine.store.formats import Format
from engine.store.protocol import NOBODY, R
from engine.strength.exercise import Exercise
from engine.strength.exercises.built_in import built_in_exercises
from engine.training.session import Status
from engine.values import Record


@dataclass(frozen=True)
class Commit:
    """One transaction. Owners are cleared first, then keys deleted, then documents saved."""

    clear: Sequence[str] = ()
    delete: Sequence[Key] = ()
    save: Sequence[Document] = ()
    expect: Mapping[Key, Status | None] = field(default_factory=dict)
    required_exercises: Collection[str] = ()
    """Ids that are not built in, so that users must have added them."""

    @property
    def owners(self) -> set[str]:
        keys = (*self.delete, *self.expect, *(document.key for document in self.save))
        return {*self.clear, *(key.owner for key in keys)}

    def check(self, statuses: Mapping[str, str], added_exercises: Collection[str]) -> None:
        """Refuse the change, given what the database holds under its write lock."""
        for key, expected in self.expect.items():
            if (found := statuses.get(key.id)) != expected:
                raise ConflictError(
                    f"Plan {key.id} was expected to be {expected or 'absent'} but is "
                    f"{found or 'absent'}: something else changed it first. "
                    "Nothing was written. Look at it again, then retry."
                )
        if unknown := sorted(set(self.required_exercises) - set(added_exercises)):
            raise InputError(
                f"No exercise has the id {', '.join(map(repr, unknown[:10]))}, so nothing was "
                "written. Find the id with `microcycle exercises`, or add the exercise with "
                "`microcycle import`."
            )


class DocumentStore(ABC):
    """Turns values into documents and back. A database only selects and applies."""

    def __init__(self, name: str, backups: Path, current: Format) -> None:
        self._name = name
        self._backups = backups
        self._format = current
        try:
            version = self._open()
            current.refuse_newer(version, name)
            if version < current.version:
                self._migrate()
        except BaseException:
            self.close()
            raise

    def athletes(self) -> list[Athlete]:
        return [found.read_as(Athlete) for found in self._select_kind(Athlete.stored_as)]

    def athlete(self, athlete_id: str) -> Athlete | None:
        found = self._select_one(Key(athlete_id, Athlete.stored_as, athlete_id))
        return found.read_as(Athlete) if found else None

    def save_athlete(self, athlete: Athlete) -> None:
        self._apply(Commit(save=[Document.of(athlete.id, athlete.id, athlete)]))

    def remove_athlete(self, athlete_id: str) -> None:
        if athlete_id != NOBODY:
            self._apply(Commit(clear=[athlete_id]))

    def exercises(self) -> list[Exercise]:
        return [found.read_as(Exercise) for found in self._select_kind(Exercise.stored_as)]

    def save_exercises(self, exercises: Iterable[Exercise]) -> None:
        self.load(Document.of(NOBODY, exercise.id, exercise) for exercise in exercises)

    def get(self, kind: type[R], owner: str, record_id: str) -> R | None:
        found = self._select_one(Key(owner, kind.stored_as, record_id))
        return found.read_as(kind) if found else None

    def find(
        self, kind: type[R], owner: str, first: dt.date | None = None, last: dt.date | None = None
    ) -> list[R]:
        found = self._select_dated(owner, kind.stored_as, first or dt.date.min, last or dt.date.max)
        return [document.read_as(kind) for document in found]

    def commit(
        self,
        owner: str,
        *,
        save: Iterable[Record] = (),
        delete: Iterable[Record] = (),
        expect: Mapping[str, Status | None] | None = None,
    ) -> None:
        documents = _last_of_each(Document.of(owner, record.id, record) for record in save)
        change = Commit(
            delete=[Key(owner, record.stored_as, record.id) for record in delete],
            save=documents,
            expect={Key(owner, "Plan", id_): status for id_, status in (expect or {}).items()},
            required_exercises=_not_built_in(documents),
        )
        if change.save or change.delete or change.expect:
            self._apply(change)

    def load(self, documents: Iterable[Document], *, replacing: Iterable[str] = ()) -> None:
        self._apply(Commit(clear=list(replacing), save=_last_of_each(documents)))

    @abstractmethod
    def close(self) -> None: ...

    def _migration(self, documents: list[Document], version: int) -> Commit:
        """Back the documents up as they are, then give the change that upgrades them."""
        path = unused_path(self._backups, f"before-format-{self._format.version}")
        write_archive(path, documents, version)
        owners = sorted({document.owner for document in documents})
        return Commit(clear=owners, save=self._format.upgrade(documents, version))

    @abstractmethod
    def _open(self) -> int:
        """Set up an empty database, and give the version of the format that it holds."""

    @abstractmethod
    def _migrate(self) -> None:
        """Apply `_migration` under the write lock, unless another process just did."""

    @abstractmethod
    def _select_one(self, key: Key) -> Document | None: ...

    @abstractmethod
    def _select_kind(self, kind: str) -> list[Document]:
        """Whoever owns them, by id."""

    @abstractmethod
    def _select_dated(self, owner: str, kind: str, first: dt.date, last: dt.date) -> list[Document]:
        """By date and then id."""

    @abstractmethod
    def _apply(self, change: Commit) -> None:
        """Take the write lock, call `change.check`, then write all of it or none of it."""


def built_in_documents(ids: Collection[str]) -> list[Document]:
    """The built-in exercises among `ids`. The catalogue is read only when there are any."""
    if not ids:
        return []
    return [Document.of(NOBODY, e.id, e) for e in built_in_exercises() if e.id in ids]


def _last_of_each(documents: Iterable[Document]) -> list[Document]:
    return list({document.key: document for document in documents}.values())


def _not_built_in(documents: Iterable[Document]) -> set[str]:
    used = {id_ for document in documents for id_ in document.exercise_ids}
    return used and used - {exercise.id for exercise in built_in_exercises()}
