"""The days off, races and limits in a reply from the calendar."""

from collections.abc import Sequence

from engine.athlete.profile import Thresholds
from engine.intervals.entries import entry_of
from engine.intervals.lenient import unreadable_in
from engine.intervals.records import plan_behind
from engine.intervals.wire import Event
from engine.training.calendar import CalendarEntry, EntryKind


def entries_in(
    events: Sequence[Event], stored: Sequence[CalendarEntry], thresholds: Thresholds
) -> list[CalendarEntry]:
    """An entry whose event can no longer be read stays as it was."""
    strays = unreadable_in(events)
    kept = (one for one in stored if any(s.may_be(one.id.removeprefix("event-")) for s in strays))
    found = (entry_of(event, thresholds) for event in events if not plan_behind(event))
    return list({entry.id: entry for entry in (*kept, *found) if entry}.values())


def is_suspiciously_empty(events: Sequence[Event], stored: Sequence[CalendarEntry]) -> bool:
    much_to_lose = len(stored) > 1 or any(entry.kind is EntryKind.RACE for entry in stored)
    return much_to_lose and not (events or unreadable_in(events))
