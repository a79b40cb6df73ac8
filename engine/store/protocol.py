"""What every store offers. It speaks in whole aggregates, and holds no training rule."""

import datetime as dt
from collections.abc import Iterable, Mapping
from typing import Protocol, TypeVar

from engine.athlete.profile import Athlete
from engine.store.documents import Document
from engine.strength.exercise import Exercise
from engine.training.session import Status
from engine.values import Record

R = TypeVar("R", bound=Record)

NOBODY = ""
"""The owner of records that belong to no athlete, such as the ride library."""


class Store(Protocol):
    def athletes(self) -> list[Athlete]:
        """Every athlete, by id."""

    def athlete(self, athlete_id: str) -> Athlete | None: ...

    def save_athlete(self, athlete: Athlete) -> None: ...

    def remove_athlete(self, athlete_id: str) -> None:
        """Delete the athlete and every record they own."""

    def exercises(self) -> list[Exercise]:
        """What users added to the built-in catalogue or changed in it, by id."""

    def save_exercises(self, exercises: Iterable[Exercise]) -> None: ...

    def get(self, kind: type[R], owner: str, record_id: str) -> R | None: ...

    def find(
        self, kind: type[R], owner: str, first: dt.date | None = None, last: dt.date | None = None
    ) -> list[R]:
        """Records dated from `first` to `last`, both included, by date and then id."""

    def commit(
        self,
        owner: str,
        *,
        save: Iterable[Record] = (),
        delete: Iterable[Record] = (),
        expect: Mapping[str, Status | None] | None = None,
    ) -> None:
        """Write all of it or none of it. Saving replaces the record of that kind and id.

        `expect` maps plan ids to the status each must have, or to None when the plan must not
        exist; otherwise ConflictError is raised. An unknown exercise id raises InputError.
        """

    def export(self) -> list[Document]:
        """Everything but the leases, as plain data, by owner, kind and id."""

    def load(self, documents: Iterable[Document], *, replacing: Iterable[str] = ()) -> None:
        """Delete what the owners in `replacing` have, then save the documents. All or nothing."""

    def acquire_lease(self, name: str, holder: str, now: dt.datetime, until: dt.datetime) -> bool:
        """Take or extend the lease, unless another holder has it beyond `now`."""

    def release_lease(self, name: str, holder: str) -> None: ...

    def close(self) -> None: ...
