"""Notes of ours on an athlete's calendar. Each is sent once, and is never rewritten."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from engine.delivery.events import DeliveryState, EventContent
from engine.values import Record, Value

# Not the prefix of sessions, or a note would be adopted as a cancelled one.
_PREFIX = "microcycle-note:"


class Note(Record):
    """Whoever stores one has it shown in the next diff. Its id must never be used for another."""

    stored_as = "Note"
    name: str
    text: str
    wanted: bool = True
    """False once it no longer holds. It is then taken back, unless its day has passed."""
    state: DeliveryState | None = None
    """None until we set out to send it."""
    event_id: int | None = None
    seen: EventContent | None = None
    """How the calendar first spelled it. None for a note that another store sent."""
    kept: bool = False
    """The athlete changed it, or may have, so it is theirs."""

    @property
    def external_id(self) -> str:
        return _PREFIX + self.id

    @property
    def on_calendar(self) -> bool:
        return self.state in (DeliveryState.LIVE, DeliveryState.REMOVING)

    @property
    def delivered(self) -> bool:
        """The athlete was shown it, and we have not taken it back."""
        return self.on_calendar or self.state is DeliveryState.DELETED_BY_ATHLETE


class NoteChange(Value):
    action: Literal["create", "delete"]
    note_id: str
    date: dt.date
    name: str
    text: str
    reason: str

    def is_in_place(self, note: Note | None) -> bool:
        return bool(note and note.on_calendar) == (self.action == "create")


class SeenNote(NamedTuple):
    event_id: int
    content: EventContent


def note_id_of(external_id: str | None) -> str | None:
    if external_id and external_id.startswith(_PREFIX):
        return external_id.removeprefix(_PREFIX) or None
    return None


def note_changes(notes: Iterable[Note], today: dt.date, *, withdraw: bool) -> Iterator[NoteChange]:
    """What an upload would write. Past days, and what the athlete changed, are left alone."""
    for note in (note for note in notes if note.date >= today and not note.kept):
        wanted = note.wanted and not withdraw
        if wanted and not note.delivered:
            yield _change("create", note, "a note for the athlete")
        elif note.on_calendar and not wanted:
            yield _change("delete", note, "withdrawn" if withdraw else "it no longer holds")


def followed(
    notes: Iterable[Note], found: Mapping[str, SeenNote], first: dt.date, last: dt.date
) -> Iterator[Note]:
    """The notes as the calendar has them on those days, and any of ours that were not known.

    One that is missing is never sent again, so an incomplete reply needs no doubting: the next
    reply that shows the note undoes its loss.
    """
    unknown = dict(found)
    for note in notes:
        if sighting := unknown.pop(note.id, None):
            yield holding(note, sighting)
        elif note.on_calendar and first <= note.date <= last:
            ours = note.state is DeliveryState.REMOVING
            yield note.but(
                state=DeliveryState.REMOVED if ours else DeliveryState.DELETED_BY_ATHLETE
            )
        else:
            yield note
    for id_, (event_id, content) in unknown.items():
        note = Note(id=id_, date=content.date, name=content.name, text=content.description)
        yield note.but(state=DeliveryState.LIVE, event_id=event_id, kept=True)


def holding(note: Note, sighting: SeenNote) -> Note:
    """The note once the calendar is known to hold it."""
    sent = EventContent(date=note.date, type="", name=note.name, description=note.text)
    untouched = sighting.content.reads_as(note.seen or sent)
    adopted = note.kept and note.seen is None
    return note.but(
        state=DeliveryState.LIVE, event_id=sighting.event_id, kept=adopted or not untouched
    )


def _change(action: Literal["create", "delete"], note: Note, reason: str) -> NoteChange:
    return NoteChange(
        action=action,
        note_id=note.id,
        date=note.date,
        name=note.name,
        text=note.text,
        reason=reason,
    )
