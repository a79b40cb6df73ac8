"""What jobs need from one athlete's intervals.icu account."""

import datetime as dt
from collections.abc import Sequence
from typing import Protocol

from engine.intervals.wire import Activity, AthleteRecord, Event, NewEvent, WellnessRow


class Calendar(Protocol):
    """Each method is one request. Dates are the athlete's, with both ends included."""

    @property
    def address(self) -> str:
        """Equal for two calendars opened in the same way. It gives nothing of the key away."""

    def account(self) -> AthleteRecord:
        """It takes a second request if the athlete's record comes without its sport settings."""

    def events(self, first: dt.date, last: dt.date) -> list[Event]:
        """Events that start in the range. A holiday that began earlier is not among them."""

    def event(self, event_id: int) -> Event | None:
        """The event wherever it now is, or None if it no longer exists."""

    def activities(self, first: dt.date, last: dt.date) -> list[Activity]: ...

    def wellness(self, first: dt.date, last: dt.date) -> list[WellnessRow]: ...

    def upsert(self, events: Sequence[NewEvent]) -> list[Event]:
        """Create or overwrite by `external_id`. After an error, any of them may have landed."""

    def delete(self, event_ids: Sequence[int]) -> None:
        """Delete those that exist. After an error, any of them may be gone."""
