"""One session asked for by hand, checked against its week."""

import datetime as dt
from dataclasses import replace
from operator import attrgetter

from pydantic import Field

from engine.app.context import Context
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.delivery.diff import Diff
from engine.errors import InputError
from engine.jobs.calendar import deliver
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.sessions.rides import design_ride, read_request
from engine.jobs.week.plan import HORIZON_WEEKS, revise_week
from engine.jobs.week.situation import load_situation
from engine.language.rides.reading import Reading
from engine.planning import lifts, rides
from engine.planning.checker import check_week
from engine.planning.diary import diary_of
from engine.planning.situation import Situation
from engine.planning.week.review import describe_changes, mend_week
from engine.strength.request import Effort
from engine.strength.session import Focus
from engine.training.dates import WEEK, monday_of, sunday_of
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Origin, Role, Session, Sport, new_plan_id
from engine.values import Value

_REASON = "Asked for by hand."


class SessionOrder(Value):
    day: dt.date
    sport: Sport
    text: str | None = None
    """A ride in plain language. The fields below override what it says."""
    zone: Zone | None = None
    minutes: int | None = Field(None, gt=0)
    tss: float | None = Field(None, gt=0)
    focus: Focus | None = None
    seed: int = 0
    make_room: bool = False
    """The planner's own sessions may move, ease or go, to let this one in."""


class Added(Value):
    plan: Session
    conflicts: tuple[str, ...] = ()
    made_room: tuple[str, ...] = ()
    """What changes, or would change, in the rest of the week."""
    stored: bool = False
    diff: Diff | None = None


def add_session(context: Context, athlete_id: str, order: SessionOrder, *, dry_run: bool) -> Added:
    """Build the session and check it. A dry run, or a conflict, stores no plan."""
    with context.lease(athlete_id):
        reconcile_athlete(context, athlete_id)
        situation = load_situation(context, athlete_id)
        plan = build_session(context, situation, order)
        if twin := _already_added(situation, plan):
            plan, situation = twin, replace(situation, plans=_without(situation, twin))
        added = _check(situation, plan, order.make_room)
        if added.conflicts:
            return added
        if dry_run:
            shown = deliver.preview(
                context, athlete_id, plan.date, plan.date, only=[plan.id], extra=[plan]
            )
            return added.but(diff=shown)
        if not twin:
            context.store.commit(athlete_id, save=[plan], expect={plan.id: None})
        return added.but(stored=True, diff=_diff(context, situation, added))


def _diff(context: Context, situation: Situation, added: Added) -> Diff:
    athlete_id, plan = situation.profile.id, added.plan
    monday, only = monday_of(plan.date), {plan.id}
    if added.made_room:
        before = situation.changeable_in(monday)
        after, _ = revise_week(context, load_situation(context, athlete_id), monday)
        only |= {one.id for one in before if one not in after.plans}
    return deliver.dry_run(
        context, athlete_id, monday, sunday_of(monday), read_calendar=False, only=only
    )


def _check(situation: Situation, plan: Session, make_room: bool) -> Added:
    monday = monday_of(plan.date)
    theirs = situation.changeable_in(monday) if make_room else []
    diary = diary_of(situation, monday, open_ids={one.id for one in theirs})
    conflicts = tuple(str(violation) for violation in check_week(diary, [plan]))
    if conflicts or not theirs:
        return Added(plan=plan, conflicts=conflicts)
    with_it = replace(situation, plans=(*situation.plans, plan))
    return Added(plan=plan, made_room=describe_changes(theirs, mend_week(with_it, monday)))


def _already_added(situation: Situation, plan: Session) -> Session | None:
    """The same order again, as when a task is retried, is the same session."""
    same = attrgetter("date", "origin", "name", "duration_s")
    return next((p for p in situation.plans if p.status.is_open and same(p) == same(plan)), None)


def _without(situation: Situation, plan: Session) -> tuple[Session, ...]:
    return tuple(one for one in situation.plans if one.id != plan.id)


def build_session(context: Context, situation: Situation, order: SessionOrder) -> Session:
    if not situation.today <= order.day <= situation.today + HORIZON_WEEKS * WEEK:
        raise InputError(f"{order.day} is past, or over a year away. Choose a day from today on.")
    taken = {plan.id for plan in situation.plans}
    plan_id = new_plan_id(situation.profile.id, order.day, order.sport, taken)
    if order.sport is Sport.STRENGTH:
        return _lift(situation, order, plan_id)
    return _ride(context, situation, order, plan_id)


def _ride(context: Context, situation: Situation, order: SessionOrder, plan_id: str) -> Session:
    if order.focus:
        raise InputError("A focus is for strength sessions. Leave it out, or ask for strength.")
    if not (order.text or order.zone):
        raise InputError('A ride needs a zone, or a request such as "an hour of sweet spot".')
    thresholds, indoor = situation.profile.thresholds, situation.venue_on(order.day)[0]
    fields = {"origin": Origin.REQUEST, "indoor": indoor}
    if theirs := _coach_ride(situation, order):
        return planned_ride(plan_id, order.day, theirs, thresholds, [_REASON], **fields)
    given = Reading(zone=order.zone, minutes=order.minutes, tss=order.tss)
    parsed = read_request(context, order.text or "", given=given, profile=situation.profile)
    if parsed.sessions > 1:
        raise InputError("One day takes one ride. For a progression, use `microcycle ride`.")
    usual = rides.ride_request(situation, order.day, parsed.request.zone, 0)
    request = parsed.request.but(
        recent=usual.recent,
        outdoor=usual.outdoor,
        spare_knees=usual.spare_knees or parsed.request.spare_knees,
        seed=usual.seed + order.seed,
    )
    ride = design_ride(context, request, parsed.layout)
    why = [_REASON, *parsed.notes_on(ride)]
    return planned_ride(plan_id, order.day, ride, thresholds, why, **fields)


def _coach_ride(situation: Situation, order: SessionOrder) -> Ride | None:
    """The coach's workout of that name. It is never resized, so the order may say no more."""
    if order.zone or order.minutes or order.tss:
        return None
    name = (order.text or "").casefold().split()
    return next((one for one in situation.coach_rides if one.name.casefold().split() == name), None)


def _lift(situation: Situation, order: SessionOrder, plan_id: str) -> Session:
    if order.text or order.zone or order.tss:
        raise InputError(
            "A strength session takes minutes and a focus, not a request, zone or TSS."
        )
    profile, week = situation.profile, situation.week_of(order.day)
    turn, block = lifts.turn_on(situation, order.day), week.block if week else 0
    request = lifts.gym_request(situation, order.day, order.minutes, turn, block)
    request = request.but(focus=order.focus or request.focus, seed=request.seed + order.seed)
    effort = lifts.effort_in(week.phase) if week else Effort.BUILD
    session = lifts.gym_session(situation, request, effort, spare_legs=False)
    fields = {"origin": Origin.REQUEST, "role": Role.LIFT}
    return planned_gym(plan_id, order.day, session, profile.units, [_REASON], **fields)
