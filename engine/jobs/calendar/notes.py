"""Keeps our notes in the store in step with the calendar."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence

from engine.app.context import Context
from engine.delivery.events import DeliveryState
from engine.delivery.notes import Note, followed, holding
from engine.intervals.notes import seen_notes
from engine.intervals.wire import Event


def follow_notes(
    context: Context, athlete_id: str, events: Sequence[Event], first: dt.date, last: dt.date
) -> None:
    """`events` is the calendar's reply for those days. The caller holds the lease."""
    store, found = context.store, seen_notes(events)
    known = {note.id: note for note in store.find(Note, athlete_id, first)}
    for note_id in found.keys() - known.keys():
        if moved := store.get(Note, athlete_id, note_id):
            known[note_id] = moved
    now = followed(known.values(), found, first, last)
    _save(context, athlete_id, [note for note in now if note != known.get(note.id)])


def intend(
    context: Context, athlete_id: str, note_ids: Collection[str], state: DeliveryState
) -> list[Note]:
    """Record that these notes are about to be sent or removed."""
    stored = (context.store.get(Note, athlete_id, note_id) for note_id in note_ids)
    notes = [note.but(state=state) for note in stored if note]
    _save(context, athlete_id, notes)
    return notes


def keep_landed(
    context: Context, athlete_id: str, sent: Iterable[Note], reply: Sequence[Event]
) -> None:
    """Remember how the service spells each note, so that its spelling is not taken for an edit."""
    found = seen_notes(reply)
    landed = (note.but(seen=found[note.id].content) for note in sent if note.id in found)
    _save(context, athlete_id, [holding(note, found[note.id]) for note in landed])


def _save(context: Context, athlete_id: str, notes: Sequence[Note]) -> None:
    if notes:
        context.store.commit(athlete_id, save=notes)
