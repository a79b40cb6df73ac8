"""What an upload would change: the plans we want against the events we know of."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum, auto

from engine.delivery.events import (
    Delivery,
    DeliveryState,
    EventContent,
    adopted_week,
    content_of,
    made_for,
)
from engine.delivery.notes import NoteChange
from engine.delivery.replies import ThreadReply
from engine.delivery.rivals import other_author, weeks_ceded
from engine.delivery.routines import RoutineChange
from engine.delivery.thresholds import ThresholdChange
from engine.training.dates import day_label, monday_of
from engine.training.session import Origin, Session, Status
from engine.values import Record, Value

GIVES_WAY = "another install's week was there first"


class Action(StrEnum):
    CREATE = auto()
    UPDATE = auto()
    DELETE = auto()
    UNCHANGED = auto()
    KEPT = auto()
    """Left as the athlete has it."""
    HELD = auto()
    """Not on the calendar, and not to be sent."""

    @property
    def writes(self) -> bool:
        return self in (Action.CREATE, Action.UPDATE, Action.DELETE)


class Change(Value):
    action: Action
    session_id: str
    date: dt.date
    name: str
    reason: str
    content: EventContent | None = None
    """Exactly what a create or an update sends."""
    warnings: tuple[str, ...] = ()


class Scope(Value):
    """Which sessions a diff is about."""

    first: dt.date
    last: dt.date
    only: tuple[str, ...] | None = None
    """Plan ids, when not every session of those days is meant."""
    withdraw: bool = False
    """Take our events off the calendar instead of putting plans on it."""

    def covers(self, plan_id: str, *days: dt.date) -> bool:
        wanted = self.only is None or plan_id in self.only
        return wanted and any(self.first <= day <= self.last for day in days)


class Diff(Record):
    """A dry run. Its id follows from its content, and `date` is the day it was made."""

    stored_as = "Diff"
    athlete_id: str
    scope: Scope
    changes: tuple[Change, ...]
    made_at: dt.datetime
    account_id: str | None = None
    """The calendar it was compared with; None when none has ever been read."""
    circumstances: str = ""
    """A digest of the profile, days off, races and limits under which it was made."""
    warnings: tuple[str, ...] = ()
    """What is wrong on the calendar that no upload will mend, each with its way out."""
    notes: tuple[NoteChange, ...] = ()
    replies: tuple[ThreadReply, ...] = ()
    thresholds: tuple[ThresholdChange, ...] = ()
    routines: tuple[RoutineChange, ...] = ()

    @property
    def writes(self) -> bool:
        others = (
            self.notes
            or self.replies
            or self.thresholds
            or any(one.writes for one in self.routines)
        )
        return bool(others) or any(c.action.writes for c in self.changes)

    @property
    def goes_to(self) -> str:
        """The services that an upload would write to."""
        if not any(routine.writes for routine in self.routines):
            return "intervals.icu"
        return "intervals.icu and Hevy" if self.but(routines=()).writes else "Hevy"

    @property
    def summary(self) -> str:
        counts = Counter(change.action for change in self.changes)
        parts = [
            f"{counts[action]} {'to ' if action.writes else ''}{action}"
            for action in Action
            if counts[action]
        ]
        parts += _counted_notes(self.notes, "to {}")
        parts += _counted_replies(len(self.replies), "to post")
        parts += _counted_routines(self.routines, "to write")
        parts += [f"{change.key.label} to set" for change in self.thresholds]
        return ", ".join(parts) or "no sessions"


class Receipt(Value):
    """What an upload did, as confirmed by reading the calendar back."""

    diff_id: str
    applied: tuple[Change, ...] = ()
    problems: tuple[str, ...] = ()
    """Where the calendar disagrees with the plan, and any failed pushes to a device."""
    notes: tuple[NoteChange, ...] = ()
    replies: tuple[ThreadReply, ...] = ()
    thresholds: tuple[ThresholdChange, ...] = ()
    routines: tuple[RoutineChange, ...] = ()

    @property
    def summary(self) -> str:
        counts = Counter(change.action for change in self.applied)
        parts = [f"{counts[action]} {action}d" for action in Action if counts[action]]
        parts += _counted_notes(self.notes, "{}d")
        parts += _counted_replies(len(self.replies), "posted")
        parts += _counted_routines(self.routines, "written")
        parts += [f"{c.key.label} set to {c.after} {c.key.unit}" for c in self.thresholds]
        return ", ".join(parts) or "nothing to write"


def _counted_notes(notes: Iterable[NoteChange], form: str) -> list[str]:
    counts = Counter(note.action for note in notes)
    return [f"{n} note{'s' * (n > 1)} {form.format(action)}" for action, n in counts.items()]


def _counted_routines(routines: Iterable[RoutineChange], what: str) -> list[str]:
    count = sum(routine.writes for routine in routines)
    return [f"{count} Hevy routine{'s' * (count > 1)} {what}"] if count else []


def _counted_replies(count: int, what: str) -> list[str]:
    return [f"{count} {'replies' if count > 1 else 'reply'} {what}"] if count else []


def other_rows(diff: Diff) -> list[tuple[Action, str, str, str]]:
    """The action, the day, the name and the reason of each change that is not an event's."""
    return [
        *((Action(n.action), day_label(n.date), n.name, n.reason) for n in diff.notes),
        *((Action.CREATE, day_label(r.date), "Reply", r.in_one_line) for r in diff.replies),
        *((Action.UPDATE, "account", change.name, change.reason) for change in diff.thresholds),
        *(
            (Action(r.action), day_label(r.date), f"Hevy routine: {r.name}", r.reason)
            for r in diff.routines
            if r.action != "unchanged"
        ),
    ]


def diff_lines(diff: Diff) -> list[str]:
    """The diff as plain text: a line for each session, note and setting, then the totals."""
    lines = []
    for change in diff.changes:
        name = " ".join(change.name.split())
        lines.append(f"{change.action:<9}  {day_label(change.date):<10}  {name}: {change.reason}")
        lines += [f"{'':<23}{warning}" for warning in change.warnings]
    lines += [f"{do:<9}  {day:<10}  {name}: {why}" for do, day, name, why in other_rows(diff)]
    return [*lines, f"{diff.summary[0].upper()}{diff.summary[1:]}."]


def compare(
    scope: Scope,
    plans: Mapping[str, Session],
    deliveries: Mapping[str, Delivery],
    *,
    athlete_id: str,
    today: dt.date,
    indoor: bool,
) -> tuple[Change, ...]:
    """One change for each session in scope, by day. `deliveries` must follow the calendar."""
    closed_weeks = {adopted_week(plan) for plan in plans.values()}
    ceded = weeks_ceded(athlete_id, deliveries.values())
    in_doubt = any(delivery.missing_since for delivery in deliveries.values())
    changes = []
    for plan_id in plans.keys() | deliveries.keys():
        plan, delivery = plans.get(plan_id), deliveries.get(plan_id)
        shown = delivery.seen if delivery and delivery.on_calendar else None
        subjects = [subject for subject in (plan, shown) if subject]
        if not scope.covers(plan_id, *(subject.date for subject in subjects)):
            continue
        wanted = content_of(plan, indoor=indoor) if plan and not scope.withdraw else None
        if shown and (other := other_author(plan_id, athlete_id)):
            action, reason = Action.KEPT, f"made for {other}, so only you can change or delete it"
        elif delivery and shown:
            action, reason = _for_event(plan, wanted, delivery, shown, today)
            if _gives_way(plan, delivery, today, ceded):
                action, reason = Action.DELETE, GIVES_WAY
        elif plan and wanted:
            closed = plan.origin is Origin.PLANNER and monday_of(plan.date) in closed_weeks
            closed |= _is_from_a_ceded_week(plan, today, ceded)
            action, reason = _for_plan(plan, delivery, today, closed=closed, in_doubt=in_doubt)
        else:
            continue
        sends = action in (Action.CREATE, Action.UPDATE)
        subject = subjects[0] if sends else subjects[-1]
        changes.append(
            Change(
                action=action,
                session_id=plan_id,
                date=subject.date,
                name=subject.name,
                reason=reason,
                content=wanted if sends else None,
                warnings=delivery.push_errors if delivery and shown and shown.date >= today else (),
            )
        )
    return tuple(sorted(changes, key=lambda change: (change.date, change.session_id)))


def _for_event(
    plan: Session | None,
    wanted: EventContent | None,
    delivery: Delivery,
    shown: EventContent,
    today: dt.date,
) -> tuple[Action, str]:
    """What to do about an event of ours that is on the calendar."""
    cancelled = plan is not None and plan.status is Status.CANCELLED
    if delivery.missing_since:
        return Action.KEPT, "missing from the calendar; it counts as deleted if it stays away"
    if delivery.unreadable:
        return Action.KEPT, "intervals.icu sends its event in a form that cannot be read"
    if cancelled and wanted and shown.date >= today:
        return Action.DELETE, "you cancelled it"
    if delivery.kept_because:
        return Action.KEPT, delivery.kept_because
    if plan and not plan.status.is_open and not cancelled:
        return Action.UNCHANGED, f"already {plan.status}"
    if shown.date < today or (plan and plan.date < today):
        return Action.UNCHANGED, "the day has passed"
    if wanted is None:
        return Action.DELETE, "withdrawn" if plan else "no longer in the plan"
    if delivery.sent and not wanted.reads_as(delivery.sent):
        return Action.UPDATE, _what_changed(delivery.sent, wanted)
    return Action.UNCHANGED, "already on the calendar"


def _gives_way(
    plan: Session | None, delivery: Delivery, today: dt.date, ceded: Collection[dt.date]
) -> bool:
    untouched = not delivery.kept_because and not delivery.missing_since and delivery.date >= today
    return untouched and plan is not None and _is_from_a_ceded_week(plan, today, ceded)


def _is_from_a_ceded_week(plan: Session, today: dt.date, ceded: Collection[dt.date]) -> bool:
    """Wherever it has moved since, as the other install can judge only by its id."""
    made = made_for(plan.id)
    return made is not None and made.monday in ceded and plan.is_ours_to_change(today)


def _for_plan(
    plan: Session, delivery: Delivery | None, today: dt.date, *, closed: bool, in_doubt: bool
) -> tuple[Action, str]:
    """What to do about a plan that has no event."""
    state = delivery.state if delivery else None
    if state is DeliveryState.DELETED_BY_ATHLETE:
        return Action.KEPT, "you deleted it, so it is not sent again"
    if not plan.status.is_open:
        return Action.HELD, f"already {plan.status}"
    if plan.date < today:
        return Action.HELD, "the day has passed"
    if closed:
        return Action.HELD, "this week was already on the calendar"
    if state is DeliveryState.SENDING and in_doubt:
        return Action.HELD, "it may have arrived already, and the calendar's reply looks incomplete"
    if state is DeliveryState.SENDING:
        return Action.CREATE, "an earlier upload did not arrive"
    return Action.CREATE, "not on the calendar yet"


def _what_changed(before: EventContent, after: EventContent) -> str:
    parts = [f"moved from {day_label(before.date)}"] if before.date != after.date else []
    if before.name != after.name:
        parts.append(f"replaces {before.name}")
    elif before.but(date=after.date, type=after.type, indoor=after.indoor) != after:
        parts.append("the workout changed")
    elif before.indoor != after.indoor:
        parts.append("now indoors" if after.indoor else "now outdoors")
    return ", ".join(parts) or "the sport changed"


def is_in_place(change: Change, delivery: Delivery | None) -> bool:
    """Whether the calendar already holds what a writing change asks for."""
    if delivery is None:
        return False
    if change.content is None:
        return not delivery.on_calendar
    untouched = delivery.on_calendar and not delivery.kept_because
    return untouched and delivery.sent is not None and delivery.sent.reads_as(change.content)


def still_to_write(approved: Collection[Change], current: Iterable[Change]) -> list[Change]:
    """The current writes that were approved exactly as they now stand.

    Approving a new event also approves taking it back, should another install have come first.
    """
    allowed = {(c.session_id, c.content) for c in approved if c.action.writes}
    created = {c.session_id for c in approved if c.action is Action.CREATE}
    return [
        c
        for c in current
        if (c.action.writes and (c.session_id, c.content) in allowed)
        or (c.reason == GIVES_WAY and c.session_id in created)
    ]
