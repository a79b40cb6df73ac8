"""The real store, in memory, without the cost of parsing the same records every night."""

import datetime as dt
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import cast

from engine.athlete.profile import Athlete
from engine.store.protocol import R
from engine.store.sqlite import SqliteStore
from engine.training.session import Status
from engine.values import Record

_DATE, _DATE_AND_ID = attrgetter("date"), attrgetter("date", "id")
_Shelf = tuple[type[Record], str]


class MemoryStore(SqliteStore):
    """Holds one athlete. Every write passes the real store's checks; reads skip its JSON."""

    def __init__(self, athlete: Athlete) -> None:
        super().__init__(":memory:")
        self.save_athlete(athlete)
        self._athlete = athlete
        self._by_id: defaultdict[_Shelf, dict[str, Record]] = defaultdict(dict)
        self._by_date: defaultdict[_Shelf, list[Record]] = defaultdict(list)

    def athlete(self, athlete_id: str) -> Athlete | None:
        return self._athlete if athlete_id == self._athlete.id else None

    def get(self, kind: type[R], owner: str, record_id: str) -> R | None:
        return cast(R | None, self._by_id[kind, owner].get(record_id))

    def find(
        self, kind: type[R], owner: str, first: dt.date | None = None, last: dt.date | None = None
    ) -> list[R]:
        records = self._by_date[kind, owner]
        start = bisect_left(records, first or dt.date.min, key=_DATE)
        return cast(list[R], records[start : bisect_right(records, last or dt.date.max, key=_DATE)])

    def commit(
        self,
        owner: str,
        *,
        save: Iterable[Record] = (),
        delete: Iterable[Record] = (),
        expect: Mapping[str, Status | None] | None = None,
    ) -> None:
        save, delete = list(save), list(delete)
        super().commit(owner, save=save, delete=delete, expect=expect)
        for record in delete:
            self._forget((type(record), owner), record.id)
        for record in save:
            shelf = type(record), owner
            self._forget(shelf, record.id)
            self._by_id[shelf][record.id] = record
            insort(self._by_date[shelf], record, key=_DATE_AND_ID)

    def _forget(self, shelf: _Shelf, record_id: str) -> None:
        if old := self._by_id[shelf].pop(record_id, None):
            records = self._by_date[shelf]
            del records[bisect_left(records, _DATE_AND_ID(old), key=_DATE_AND_ID)]
