"""Looking things up by day or id, so that a long history is never compared pair by pair."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from engine.training.dates import DAY

T = TypeVar("T")


class Index(Generic[T]):
    """Each item is filed under all its keys. What is found comes once, in the order of filing."""

    def __init__(self, items: Iterable[T], keys: Callable[[T], Iterable[Hashable]]) -> None:
        self._items = list(items)
        self._places: defaultdict[Hashable, list[int]] = defaultdict(list)
        for place, item in enumerate(self._items):
            for key in keys(item):
                self._places[key].append(place)

    def under(self, *keys: Hashable) -> list[T]:
        places = {place for key in keys for place in self._places.get(key, ())}
        return [self._items[place] for place in sorted(places)]


def around(day: dt.date) -> tuple[dt.date, ...]:
    return day - DAY, day, day + DAY
