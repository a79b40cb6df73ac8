"""What jobs need from one athlete's intervals.icu account."""

import datetime as dt
from collections.abc import Sequence
from typing import Protocol

from engine.intervals.wire import (
    Activity,
    ActivityIntervals,
    AthleteRecord,
    Event,
    NewEvent,
    PowerCurves,
    WellnessRow,
)


class Calendar(Protocol):
    """Each method is one request. Dates are the athlete's, with both ends included.

    A list leaves out an item that cannot be read, and `unreadable_in` tells of it.
    """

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

    def power_curves(self, first: dt.date, last: dt.date, secs: Sequence[int]) -> PowerCurves:
        """The best efforts of those days' activities. Tried once, since a later run can ask."""

    def intervals(self, activity_id: str) -> ActivityIntervals:
        """An activity's laps. Tried once, and refused for a Strava stub."""

    def upsert(self, events: Sequence[NewEvent]) -> list[Event]:
        """Create or overwrite by `external_id`. After an error, any of them may have landed."""

    def delete(self, event_ids: Sequence[int]) -> None:
        """Delete those that exist. After an error, any of them may be gone."""

    def set_thresholds(
        self, *, ftp: int | None = None, indoor_ftp: int | None = None, lthr: int | None = None
    ) -> None:
        """Change those given, for rides from now on. After an error, the change may have landed."""
