"""Our folder in Hevy against the sessions to come: which routine each gets, and what is written.

Hevy deletes nothing, so a few routines are written over in turn.
"""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from engine.delivery.routines import HevyLink, Routine, RoutineChange, RoutineUse, ShownRoutine
from engine.hevy.routines import (
    RoutineWriter,
    Wanted,
    facts_of,
    fingerprint,
    is_intact,
    spare,
    tag_in,
    tag_of,
    title_of,
)
from engine.training.dates import DAY, WEEK
from engine.training.session import Session
from engine.values import digest

MOST_IN_USE = 7
"""A week of daily lifting."""
MOST_EDITED = 7
"""An edited routine is replaced by a new one, but not without end."""


def followed(
    link: HevyLink, shown: Sequence[ShownRoutine], sessions: Collection[Session], now: dt.datetime
) -> HevyLink:
    """The link, knowing each routine of ours: also one whose reply, or whose store, was lost."""
    by_tag = {tag_of(session.id): session for session in sessions}
    by_title = {title_of(session): session for session in sessions}
    recent = now.date() - 2 * WEEK
    uses = {id_: use.but(deleted=True) for id_, use in link.routines.items() if use.date > recent}
    for routine in shown:
        content, known = routine.content, link.routines.get(routine.id)
        if known is None and (routine.folder_id != link.folder_id or link.folder_id is None):
            continue
        tag = tag_in(content)
        session = by_tag.get(tag) if tag else None if known else by_title.get(content.title)
        if known and (not tag or tag == tag_of(known.session_id)):
            use = known.but(deleted=False, date=session.date if session else known.date)
        elif session:
            use = RoutineUse(session_id=session.id, date=session.date, since=now)
        elif tag:
            use = RoutineUse(session_id="", date=recent, since=now)
        else:
            continue
        sent = tuple(sorted(facts_of(content))) if is_intact(content) else use.sent
        uses[routine.id] = use.but(sent=sent)
    return link.but(routines=uses)


@dataclass(frozen=True)
class Folder:
    link: HevyLink
    """It must have followed `shown`."""
    shown: Sequence[ShownRoutine]
    sessions: Mapping[str, Session]
    """The gym sessions of late and to come, by id."""
    writer: RoutineWriter
    today: dt.date

    def changes(
        self, wanted: Collection[str], *, tidy: bool = True, withdraw: bool = False
    ) -> list[RoutineChange]:
        """A change for each session in `wanted`; with `tidy`, also for routines of dropped ones."""
        if withdraw:
            return list(self._emptied(self._reusable, "withdrawn"))
        held = {self._use(one).session_id: one for one in reversed(self._ours)}
        coming = [s for s in self.sessions.values() if s.status.is_open and s.date >= self.today]
        coming.sort(key=lambda session: (session.date, session.id))
        kept = {s.id: why for s in coming if (why := self._why_kept(s.id, held.get(s.id)))}
        in_line = [s.id for s in coming if (s.id in wanted or s.id in held) and s.id not in kept]
        served = in_line[:MOST_IN_USE]
        busy = {held[id_].id for id_ in served if id_ in held}
        free = [one for one in self._reusable if one.id not in busy]
        free.sort(key=lambda one: (self._may_yet_be_done(one), self._is_spent(one), one.id))
        edited = len(self._ours) - len(self._reusable)
        room = MOST_IN_USE - len(self._reusable) - max(0, edited - MOST_EDITED)
        changes = []
        for session in (s for s in coming if s.id in wanted):
            routine = held.get(session.id)
            if session.id in kept:
                changes.append(_change("kept", session, kept[session.id]))
            elif session.id not in served:
                changes.append(_change("held", session, "it waits for a routine to come free"))
            elif routine or (free and not (room > 0 and self._may_yet_be_done(free[0]))):
                changes.append(self._write(session, routine or free.pop(0)))
            elif room > 0:
                room -= 1
                changes.append(self._write(session, None))
            else:
                why = "the folder is full of edited routines; delete some in Hevy"
                changes.append(_change("held", session, why))
        dropped = [one for one in free if tidy and self._is_dropped(one, held)]
        return [*changes, *self._emptied(dropped, "no longer in the plan")]

    def content(self, change: RoutineChange) -> Wanted:
        """What a writing change sends."""
        if change.action == "delete":
            old = next(one.content for one in self.shown if one.id == change.routine_id)
            return Wanted(spare(change.session_id, self.writer.index, old), ())
        return self._wanted(self.sessions[change.session_id])

    @cached_property
    def _ours(self) -> list[ShownRoutine]:
        """Of two for one session, the first is its routine: the older, or else the edited one."""
        ours = [one for one in self.shown if one.id in self.link.routines]
        return sorted(ours, key=lambda one: (self._use(one).since, is_intact(one.content), one.id))

    @cached_property
    def _reusable(self) -> list[ShownRoutine]:
        inside = (one for one in self._ours if one.folder_id == self.link.folder_id)
        return [one for one in inside if is_intact(one.content) or self._was_lifted(one)]

    def _use(self, routine: ShownRoutine) -> RoutineUse:
        return self.link.routines[routine.id]

    def _was_lifted(self, routine: ShownRoutine) -> bool:
        """The app saves a workout into its routine. Such a change lives on in the history."""
        use = self._use(routine)
        return bool(use.lifted) and facts_of(routine.content) <= {*use.sent, *use.lifted}

    def _why_kept(self, session_id: str, routine: ShownRoutine | None) -> str:
        if routine is None:
            deleted = any(use.session_id == session_id for use in self.link.routines.values())
            return "you deleted it, so it is not sent again" if deleted else ""
        if routine.folder_id != self.link.folder_id:
            return "you moved it to another folder"
        return "" if routine in self._reusable else "you edited it"

    def _may_yet_be_done(self, routine: ShownRoutine) -> bool:
        session = self.sessions.get(self._use(routine).session_id)
        return bool(session and session.status.is_open and session.date >= self.today - DAY)

    def _is_spent(self, routine: ShownRoutine) -> bool:
        """One that still shows a day to come is used first, as it would mislead."""
        return self._use(routine).date < self.today

    def _is_dropped(self, routine: ShownRoutine, held: Mapping[str, ShownRoutine]) -> bool:
        session_id = self._use(routine).session_id
        session = self.sessions.get(session_id)
        gone = session is None or session.status.is_called_off
        return gone or held[session_id] is not routine

    def _emptied(self, routines: Sequence[ShownRoutine], why: str) -> Iterator[RoutineChange]:
        for routine in routines:
            use = self._use(routine)
            if use.session_id and not use.lifted and not self._is_spent(routine):
                yield RoutineChange(
                    action="delete",
                    session_id=use.session_id,
                    date=use.date,
                    name=routine.content.title.partition(": ")[2],
                    reason=f"{why}, so it is emptied",
                    basis=routine.id,
                    routine_id=routine.id,
                )

    def _wanted(self, session: Session) -> Wanted:
        assert session.gym
        return self.writer.write(session, session.gym)

    def _write(self, session: Session, over: ShownRoutine | None) -> RoutineChange:
        routine, lacking = self._wanted(session)
        if not routine.exercises:
            return _change("held", session, "Hevy has none of its exercises")
        if over is None:
            action, reason = "create", "not in Hevy yet"
        elif self._use(over).session_id != session.id:
            action, reason = "update", f"in place of “{over.content.title}”"
        elif _reads_as(over.content, routine):
            return _change("unchanged", session, "already in Hevy")
        else:
            action, reason = "update", "the session changed"
        if lacking:
            reason += f"; adds {', '.join(each.name for each in lacking)} to your exercises"
        return _change(action, session, reason).but(
            basis=digest(self.link.account_id, title_of(session), session.gym),
            routine_id=over.id if over else None,
            new_exercises=tuple(each.id for each in lacking),
        )


def _reads_as(shown: Routine, wanted: Routine) -> bool:
    return fingerprint(shown) == fingerprint(wanted)


def _change(action: str, session: Session, reason: str) -> RoutineChange:
    return RoutineChange(
        action=action, session_id=session.id, date=session.date, name=session.name, reason=reason
    )
