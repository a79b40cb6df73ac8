"""Translates between the service's events and our notes."""

import datetime as dt
from collections.abc import Iterable

from engine.delivery.events import EventContent
from engine.delivery.notes import Note, SeenNote, note_id_of
from engine.intervals.wire import Event, NewEvent


def new_note(note: Note) -> NewEvent:
    return NewEvent(
        external_id=note.external_id,
        start_date_local=dt.datetime.combine(note.date, dt.time()),
        category="NOTE",
        type=None,
        name=note.name,
        description=note.text,
    )


def seen_notes(events: Iterable[Event]) -> dict[str, SeenNote]:
    """Our notes by id. Of several copies, the oldest stands."""
    return {
        note_id: SeenNote(event.id, _content(event))
        for event in sorted(events, key=lambda event: -event.id)
        if (note_id := note_id_of(event.external_id))
    }


def _content(event: Event) -> EventContent:
    """The type is empty for as long as it is a plain note, and not a workout or a limit."""
    plain = event.category == "NOTE" and event.training_availability in (None, "NORMAL")
    kind = "" if plain else f"{event.category} {event.training_availability}"
    return EventContent(date=event.day, type=kind, name=event.name, description=event.description)
