"""Takes a message back: its inputs, its sets, and what it did to the coming days."""

import datetime as dt
from collections.abc import Iterable, Sequence

from engine.app.context import Context
from engine.jobs.messages.log import unlog
from engine.planning.messages import Message, Rewind
from engine.planning.week import Week
from engine.training.dates import monday_of
from engine.training.session import Origin, Session, Status
from engine.values import Record, digest


def coming(context: Context, athlete_id: str) -> list[Session]:
    today = context.today(context.profile(athlete_id))
    return [plan for plan in context.store.find(Session, athlete_id, today) if plan.status.is_open]


def coming_weeks(context: Context, athlete_id: str) -> list[Week]:
    today = context.today(context.profile(athlete_id))
    return context.store.find(Week, athlete_id, monday_of(today))


def rewind_of(
    before: Sequence[Session], after: Sequence[Session], weeks: Iterable[Week]
) -> Rewind | None:
    touched = {plan.id for plan in (*before, *after) if (plan in before) != (plan in after)}
    if not touched:
        return None
    days = {plan.date for plan in (*before, *after) if plan.id in touched}
    return Rewind(
        before=tuple(plan for plan in before if plan.id in touched),
        touched=tuple(sorted(touched)),
        weeks=tuple(week for week in weeks if week.date in set(map(monday_of, days))),
        after=_state(after, days),
    )


def take_back(
    context: Context, athlete_id: str, message: Message, *, undo: Message | None = None
) -> None:
    """After an `undo` it stays on record, so that its note is not heard again.

    The two are saved together, so that a crash neither loses the undo nor lets it count twice.

    Days that nothing has touched since go back exactly. Otherwise the planner takes it from here.
    """
    for entry in reversed(message.logged):
        unlog(context, athlete_id, entry)
    now = {plan.id: plan for plan in coming(context, athlete_id)}
    save: list[Record] = []
    delete: list[Record] = []
    if (rewind := message.rewind) and _is_as_left(context, athlete_id, rewind, now):
        old = {plan.id: plan for plan in rewind.before}
        save += [
            p.but(status=now[p.id].status if p.id in now else Status.DRAFT) for p in old.values()
        ]
        save += rewind.weeks
        delete += [now[id_] for id_ in rewind.touched if id_ not in old]
    else:
        pinned = (now[id_] for id_ in message.pinned if id_ in now)
        save += [p.but(origin=Origin.PLANNER) for p in pinned if p.origin is Origin.MESSAGE]
    if undo:
        save += [message.but(undone=True, inputs=(), pinned=(), rewind=None, logged=()), undo]
    else:
        delete.append(message)
    context.store.commit(athlete_id, save=save, delete=delete)


def _is_as_left(context: Context, athlete_id: str, rewind: Rewind, now: dict[str, Session]) -> bool:
    today = context.today(context.profile(athlete_id))
    dropped = (plan for plan in rewind.before if plan.id not in now)
    if any(context.store.get(Session, athlete_id, plan.id) for plan in dropped):
        return False  # it has been done, skipped or deleted
    days = {plan.date for plan in (*rewind.before, *now.values()) if plan.id in rewind.touched}
    return min(days, default=today) >= today and _state(now.values(), days) == rewind.after


def _state(sessions: Iterable[Session], days: set[dt.date]) -> str:
    """Delivery confirms a session and the log sets its weights, and neither is a change."""

    def essence(plan: Session) -> Session | str:
        if plan.gym is None:
            return plan.but(status=Status.DRAFT)
        lifts = [one.exercise_id for one in plan.gym.lifting]
        return digest(plan.id, plan.date, plan.name, plan.origin, plan.hand_edited, lifts)

    there = sorted((plan for plan in sessions if plan.date in days), key=lambda plan: plan.id)
    return digest(*map(essence, there))
