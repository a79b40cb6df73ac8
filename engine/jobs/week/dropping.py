"""Drops one session by hand, and undoes an order that was not approved."""

import datetime as dt
from collections.abc import Sequence

from engine.app.context import Context
from engine.delivery.diff import Diff
from engine.delivery.events import Delivery
from engine.errors import InputError
from engine.jobs.calendar import deliver
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.logbook.lookup import require_plan
from engine.jobs.logbook.plans import cancel_plan
from engine.jobs.week.plan import revise_week
from engine.jobs.week.situation import load_situation
from engine.planning.week import Week
from engine.training.dates import day_label, monday_of
from engine.training.session import Origin, Session, Status


def drop_session(
    context: Context, athlete_id: str, session_id: str, *, dry_run: bool
) -> tuple[Session, Diff | None]:
    """Cancel it, and record the diff that removes its event. A dry run changes no plan."""
    with context.lease(athlete_id):
        reconcile_athlete(context, athlete_id)
        plan = require_plan(context, athlete_id, session_id)
        if plan.date < context.today(context.profile(athlete_id)):
            raise InputError(f"{plan.name} was on {day_label(plan.date)}. The past is not changed.")
        if dry_run:
            return plan, None
        if plan.status is not Status.CANCELLED:  # as it is when a task is retried
            cancel_plan(context, athlete_id, plan.id)
        day = plan.date
        return plan, deliver.dry_run(
            context, athlete_id, day, day, read_calendar=False, only=[plan.id]
        )


def movable_sessions(context: Context, athlete_id: str, day: dt.date) -> list[Session]:
    """Those of that week that may make room for an order, for `undo_order` to bring back."""
    return load_situation(context, athlete_id).changeable_in(monday_of(day))


def undo_order(
    context: Context,
    athlete_id: str,
    session_id: str,
    displaced: Sequence[Session] = (),
    week: Week | None = None,
) -> None:
    """Free an added session's day, or bring a dropped one back, unless that was uploaded."""
    store = context.store
    with context.lease(athlete_id):
        plan = store.get(Session, athlete_id, session_id)
        if plan is None or plan.date < context.today(context.profile(athlete_id)):
            return
        delivery, expect = store.get(Delivery, athlete_id, session_id), {plan.id: plan.status}
        on_calendar = delivery is not None and delivery.on_calendar
        if plan.status is Status.CANCELLED and on_calendar:
            restored = plan.but(status=Status.CONFIRMED, settled_by=None)
            store.commit(athlete_id, save=[restored], expect=expect)
        elif plan.status is Status.DRAFT and plan.origin is Origin.REQUEST and not on_calendar:
            _take_back(context, athlete_id, plan, displaced, week)


def _take_back(
    context: Context,
    athlete_id: str,
    plan: Session,
    displaced: Sequence[Session],
    week: Week | None,
) -> None:
    """What made room returns with the week's notes, unless its day is gone or it was touched."""
    situation, monday = load_situation(context, athlete_id), monday_of(plan.date)
    current = {one.id: one for one in situation.changeable_in(monday)} if displaced else {}
    settled = {one.id for one in situation.plans} - current.keys()
    back = {
        one.id: one for one in displaced if one.id not in settled and one.date >= situation.today
    }
    gone = [one for one in current.values() if one.id not in back]
    save = [*back.values(), *([week] if week else [])]
    context.store.commit(athlete_id, save=save, delete=[plan, *gone], expect={plan.id: plan.status})
    if situation.week_of(monday):
        revise_week(context, load_situation(context, athlete_id), monday)
