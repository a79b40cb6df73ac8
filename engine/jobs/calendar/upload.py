"""Writes to a calendar so that a failure at any point can be told from the athlete's own hand.

Every write is recorded as an intention first, and is followed by a read. A write that failed is
never sent again blindly: the read decides what is still to do.
"""

import datetime as dt
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.delivery.diff import GIVES_WAY, Change, Diff, Receipt, is_in_place, still_to_write
from engine.delivery.events import Delivery, DeliveryState, EventContent, SeenEvent, external_id_for
from engine.delivery.following import Ledger
from engine.delivery.notes import Note, NoteChange, note_changes
from engine.delivery.readback import disagreements
from engine.delivery.rivals import rival_warnings, weeks_ceded
from engine.errors import TransientError
from engine.intervals.calendar import Calendar
from engine.intervals.events import new_event, seen_events, steps_of
from engine.intervals.lenient import unreadable_in
from engine.intervals.notes import new_note
from engine.intervals.wire import RIDE_TYPES, STRENGTH_TYPES, Activity, Event
from engine.jobs.calendar.entries import entries_in, is_suspiciously_empty
from engine.jobs.calendar.follow import editing_ledger, follow, load_ledger
from engine.jobs.calendar.notes import follow_notes, intend, keep_landed
from engine.training.calendar import CalendarEntry
from engine.training.dates import day_label, monday_of
from engine.training.session import Sport
from engine.training.workout import GENERIC_TYPE

_ATTEMPTS = 3


@dataclass
class Upload:
    """One athlete's calendar over the days `first` to `last`. The caller holds the lease."""

    context: Context
    athlete_id: str
    calendar: Calendar
    first: dt.date
    last: dt.date
    _seen: dict[str, SeenEvent] = field(default_factory=dict, init=False)
    _events: dict[int, Event] = field(default_factory=dict, init=False)

    def read(self, just_written: Collection[str] = ()) -> None:
        """Follow the calendar. An event that is absent straight after its upload never arrived."""
        events = self.calendar.events(self.first, self.last)
        self._keep_entries(events)
        follow_notes(self.context, self.athlete_id, events, self.first, self.last)
        with self._editing(events) as ledger:
            self._seen = seen_events(events, ledger.deliveries)
            absent = [ledger.deliveries[id_] for id_ in just_written if id_ not in self._seen]
            overlooked = [event for delivery in absent if (event := self._find(ledger, delivery))]
            self._events = {event.id: event for event in (*events, *overlooked)}
            if not overlooked:
                follow(self.context, self.athlete_id, ledger, events, self.first, self.last)
                return
            # The reply is known to be incomplete, so nothing follows from what it lacks.
            self._seen = seen_events(self._events.values(), ledger.deliveries)
            ledger.see_all(self._seen)

    def spare_sessions_done_today(self, changes: Iterable[Change]) -> None:
        """Keep today's event as it is if it was trained since the last reconcile."""
        today = self.context.today(self.context.profile(self.athlete_id))
        seen = (self._seen.get(change.session_id) for change in changes if change.action.writes)
        at_risk = [sighting for sighting in seen if sighting and sighting.content.date == today]
        if not at_risk:
            return
        activities = self.calendar.activities(today, today)
        with self._editing() as ledger:
            for sighting in at_risk:
                if unreadable_in(activities) or any(_may_be(one, sighting) for one in activities):
                    ledger.keep(sighting, "it looks done already")

    def run(self, diff: Diff, current: Callable[[], Sequence[Change]]) -> Receipt:
        """Write what `diff` approves of the `current` changes, until none is left."""
        failure = None
        for _ in range(_ATTEMPTS):
            changes, notes = still_to_write(diff.changes, current()), self._notes_left(diff)
            if not changes and not notes:
                return self._receipt(diff)
            written: list[str] = []
            try:
                written = self._upsert(
                    {c.session_id: c.content for c in changes if c.content},
                    [note.note_id for note in notes if note.action == "create"],
                )
                self._delete(
                    [change.session_id for change in changes if not change.content],
                    [note.note_id for note in notes if note.action == "delete"],
                )
            except TransientError as error:
                failure = error
            self.read(written)
        if left := [*still_to_write(diff.changes, current()), *self._notes_left(diff)]:
            raise TransientError(
                f"{len(left)} of the changes for {self.athlete_id} did not reach the calendar. "
                f"{failure or 'intervals.icu accepted them, but does not show them.'} "
                "Running again is safe, and sends only what is missing.",
                retry_after_s=failure.retry_after_s if failure else None,
            )
        return self._receipt(diff)

    def _notes_left(self, diff: Diff) -> list[NoteChange]:
        """One that is no longer needed is dropped, and holds up no session."""
        if not diff.notes:
            return []
        today = self.context.today(self.context.profile(self.athlete_id))
        notes = self.context.store.find(Note, self.athlete_id, today)
        current = note_changes(notes, today, withdraw=diff.scope.withdraw)
        return [change for change in current if change in diff.notes]

    def _keep_entries(self, events: Sequence[Event]) -> None:
        store, thresholds = self.context.store, self.context.profile(self.athlete_id).thresholds
        stored = store.find(CalendarEntry, self.athlete_id, self.first, self.last)
        if is_suspiciously_empty(events, stored):
            return
        entries = entries_in(events, stored, thresholds)
        listed = {entry.id for entry in entries}
        store.commit(
            self.athlete_id,
            save=[entry for entry in entries if entry not in stored],
            delete=[entry for entry in stored if entry.id not in listed],
        )

    def _upsert(self, contents: dict[str, EventContent], note_ids: Sequence[str]) -> list[str]:
        """The ids of the plans whose events the service says it now has."""
        if not contents and not note_ids:
            return []
        with self._editing() as ledger:
            for plan_id, content in contents.items():
                known = ledger.deliveries.get(plan_id) or Delivery(id=plan_id, date=content.date)
                ledger.deliveries[plan_id] = known.about_to_send(content)
        notes = intend(self.context, self.athlete_id, note_ids, DeliveryState.SENDING)
        sessions = [new_event(external_id_for(id_), content) for id_, content in contents.items()]
        reply = self.calendar.upsert([*sessions, *map(new_note, notes)])
        keep_landed(self.context, self.athlete_id, notes, reply)
        answered = {id_: found for id_, found in seen_events(reply, {}).items() if id_ in contents}
        with self._editing() as ledger:
            for plan_id, sighting in answered.items():
                ledger.landed(sighting, contents[plan_id])
        return list(answered)

    def _delete(self, plan_ids: Sequence[str], note_ids: Sequence[str]) -> None:
        if not plan_ids and not note_ids:
            return
        with self._editing() as ledger:
            doomed = [
                ledger.deliveries[plan_id].but(state=DeliveryState.REMOVING) for plan_id in plan_ids
            ]
            ledger.deliveries |= {delivery.id: delivery for delivery in doomed}
        notes = intend(self.context, self.athlete_id, note_ids, DeliveryState.REMOVING)
        event_ids = [*(one.event_id for one in doomed), *(note.event_id for note in notes)]
        self.calendar.delete([event_id for event_id in event_ids if event_id])

    def _find(self, ledger: Ledger, delivery: Delivery) -> Event | None:
        event = self.calendar.event(delivery.event_id) if delivery.event_id else None
        if event is None:
            ledger.take_back(delivery, DeliveryState.SENDING)
        return event

    def _receipt(self, diff: Diff) -> Receipt:
        ledger = load_ledger(self.context, self.athlete_id, self.first, self.last)
        deliveries, applied = ledger.deliveries, []
        rivals = rival_warnings(self.athlete_id, deliveries.values(), ledger.today)
        problems = [warning for warning in rivals if warning not in diff.warnings]
        ceded = weeks_ceded(self.athlete_id, deliveries.values())
        for change in (change for change in diff.changes if change.action.writes):
            if not is_in_place(change, deliveries.get(change.session_id)):
                why = (
                    f"{GIVES_WAY}, so it is not on the calendar"
                    if monday_of(change.date) in ceded
                    else "the calendar changed during the upload, so it was left as it is there"
                )
                problems.append(f"{change.name} on {day_label(change.date)}: {why}.")
                continue
            applied.append(change)
            plan, seen = ledger.plans.get(change.session_id), self._seen.get(change.session_id)
            if change.content and plan and seen:
                problems += disagreements(plan, seen, steps_of(self._events[seen.event_id]))
        notes = []
        for note in diff.notes:
            if note.is_in_place(self.context.store.get(Note, self.athlete_id, note.note_id)):
                notes.append(note)
            else:
                problems.append(
                    f'The note "{note.name}" was not {note.action}d: its day has passed, it no '
                    "longer holds, or it was changed on the calendar."
                )
        return Receipt(
            diff_id=diff.id, applied=tuple(applied), problems=tuple(problems), notes=tuple(notes)
        )

    def _editing(self, events: Sequence[Event] = ()) -> AbstractContextManager[Ledger]:
        return editing_ledger(self.context, self.athlete_id, self.first, self.last, events)


def _may_be(activity: Activity, sighting: SeenEvent) -> bool:
    """Whether an activity could be that session, or at least half of it."""
    if activity.paired_event_id is not None:
        return activity.paired_event_id == sighting.event_id
    types = {*STRENGTH_TYPES, GENERIC_TYPE} if sighting.sport is Sport.STRENGTH else RIDE_TYPES
    long_enough = 2 * (activity.moving_time or 0) >= (sighting.duration_s or 0)
    return activity.is_stub or (activity.type in types and long_enough and not activity.commute)
