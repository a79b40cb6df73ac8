"""Which workout carried out which plan, and what became of each plan.

The service's pairing comes first; then day, sport and size. One workout goes to one plan.
"""

import datetime as dt
import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engine.athlete.vocabulary import Discipline
from engine.cycling.efforts import work_of
from engine.cycling.workout import seconds_of
from engine.logbook.history import is_logged
from engine.logbook.index import Index, around
from engine.logbook.recordings import RecordedWorkout
from engine.training.calendar import discipline_of
from engine.training.dates import DAY, day_label
from engine.training.session import Session, Sport, Status
from engine.training.workout import GENERIC_TYPE, Workout, seconds_at_or_above

# All of these are our own conventions. A size is a share of the planned load, or else time.
COMPLETED_FROM = 0.75
ATTEMPTED_FROM = 0.25
"""Less than this is some other ride, such as one to the shops."""
UNNAMED_LIFTING_FROM = 0.5
"""An activity with no sport named, and shorter than this, is stretching or the like."""
MOVED_SIZES = (0.7, 1.4)
"""A workout on the day before or after must be about the plan's size."""
MOVED_TIME_IN_ZONE = 0.5
"""And for a hard ride it must hold this share of the work, if its zones are known."""

# A match costs |ln size| plus these, so a plan's own day wins unless the size is 2.5 times off.
_UNNAMED_COST = 0.81  # after anything that is called lifting
_STUB_COST = 0.85
_OTHER_DAY_COST = 0.9
_LIFT_COST_CAP = 0.8  # a watch is often stopped early or left running in the gym
_OWN_SESSION_SIZES = 2.5  # a recording this many times longer or shorter is something else
_SAME_NAME_COST = -1e-3


class OwnSession(NamedTuple):
    """A club ride, a commute or the like, which a recording may be in place of a plan of ours."""

    date: dt.date
    sport: Discipline
    name: str
    duration_s: int


def match_workouts(
    plans: Iterable[Session],
    history: Sequence[RecordedWorkout],
    own_days: Collection[dt.date],
    today: dt.date,
    own_sessions: Iterable[OwnSession] = (),
) -> list[RecordedWorkout]:
    """The workouts, each with the plan that it carried out, if any.

    A workout that already names a plan keeps it. On `own_days` the athlete had a race or a
    workout of their own, so what they did then is not taken for a neighbouring day's plan. Nor
    is a workout taken for any plan when it is more like one of their `own_sessions`.
    """
    claimed = {one.workout.plan_id for one in history}
    possible = (plan for plan in plans if plan.status.is_done or _is_ours_to_judge(plan))
    free = [plan for plan in possible if plan.id not in claimed]
    near = Index(free, lambda plan: (plan.id, plan.date))
    candidates = sorted(
        (cost, plan.date, plan.id, one.workout.id)
        for one in history
        if one.workout.plan_id is None
        for plan in near.under(one.paired_plan_id, *around(one.workout.date))
        if (cost := _cost(plan, one, own_days, today)) is not None
    )
    by_id = {plan.id: plan for plan in free}
    plan_of: dict[str, Session] = {}
    theirs = _as_own_sessions(history, own_sessions, candidates)
    for _, _, plan_id, workout_id in candidates:
        if workout_id not in plan_of and workout_id not in theirs and plan_id in by_id:
            plan_of[workout_id] = by_id.pop(plan_id)
    return [_carrying_out(plan_of.get(one.workout.id), one) for one in history]


def settled(
    plan: Session, workouts: Sequence[Workout], *, delivered: bool, overdue: bool, unseen: str = ""
) -> Session:
    """The plan with the outcome that `workouts` show. An earlier verdict of ours is corrected.

    `unseen` says why it may have been done without a trace, and then it is never skipped.
    """
    if not _is_ours_to_judge(plan):
        return plan
    done = next((workout for workout in workouts if workout.plan_id == plan.id), None)
    if done and done.sport != "unknown":
        return _carried_out(plan, done)
    stubs = [workout for workout in workouts if workout.sport == "unknown"]
    on_its_day = any(stub.date == plan.date for stub in stubs)
    if on_its_day or (overdue and any(_may_have_moved(plan, stub) for stub in stubs)):
        return _verdict(plan, Status.UNKNOWN, "intervals.icu will not say what was done.")
    if delivered and overdue and unseen:
        return _verdict(plan, Status.UNKNOWN, unseen)
    if delivered and overdue:
        return _verdict(plan, Status.SKIPPED, "Nothing like it was recorded.")
    if plan.settled_by is None:
        return plan
    status = Status.CONFIRMED if delivered else Status.DRAFT
    return plan.but(status=status, settled_by=None, outcome_note="")


def last_overdue_day(local_now: dt.datetime, grace_hours: float) -> dt.date:
    """The latest day that ended at least the grace period ago, on the athlete's clock."""
    return (local_now - dt.timedelta(hours=grace_hours)).date() - DAY


def _as_own_sessions(
    history: Sequence[RecordedWorkout],
    own_sessions: Iterable[OwnSession],
    candidates: Sequence[tuple[float, dt.date, str, str]],
) -> set[str]:
    """The workouts that were the athlete's own sessions. A commute may come as two halves."""
    as_a_plan = {workout_id: cost for cost, _, _, workout_id in reversed(candidates)}
    by_day = Index([one.workout for one in history if not one.workout.plan_id], lambda w: (w.date,))
    theirs: set[str] = set()
    for own in own_sessions:
        left_s = own.duration_s
        costs = (
            (_own_cost(own, one), one.id, one.duration_s or 0) for one in by_day.under(own.date)
        )
        for cost, workout_id, duration_s in sorted(costs):
            is_likelier = cost < as_a_plan.get(workout_id, math.inf)
            if is_likelier and workout_id not in theirs and 3 * left_s > own.duration_s:
                theirs.add(workout_id)
                left_s -= duration_s
    return theirs


def _own_cost(own: OwnSession, workout: Workout) -> float:
    if not workout.duration_s or discipline_of(workout.sport, workout.activity_type) != own.sport:
        return math.inf
    if workout.name and workout.name.casefold() == own.name.casefold():
        return _SAME_NAME_COST
    misfit = abs(math.log(workout.duration_s / own.duration_s))
    return misfit if misfit <= math.log(_OWN_SESSION_SIZES) else math.inf


def _is_ours_to_judge(plan: Session) -> bool:
    return plan.status.is_open or (
        plan.settled_by == "reconcile" and plan.status is not Status.CANCELLED
    )


def _carrying_out(plan: Session | None, recorded: RecordedWorkout) -> RecordedWorkout:
    if plan is None:
        return recorded
    sport = "strength" if _is_unnamed_lifting(plan, recorded.workout) else recorded.workout.sport
    return recorded.with_workout(plan_id=plan.id, sport=sport)


def _is_unnamed_lifting(plan: Session, workout: Workout) -> bool:
    unnamed = workout.sport == "other" and workout.activity_type == GENERIC_TYPE
    return unnamed and plan.sport is Sport.STRENGTH


def _cost(
    plan: Session, recorded: RecordedWorkout, own_days: Collection[dt.date], today: dt.date
) -> float | None:
    workout = recorded.workout
    if recorded.paired_plan_id == plan.id:
        return -1 / (1 + abs(math.log(_size(plan, workout))))
    days_apart = abs((workout.date - plan.date).days)
    if days_apart > 1 or recorded.paired_elsewhere:
        return None
    if workout.sport == "unknown":
        return None if days_apart else _STUB_COST
    size = _size(plan, workout)
    misfit = abs(math.log(size))
    if _is_unnamed_lifting(plan, workout) and not days_apart:
        return _UNNAMED_COST + misfit / 100 if size >= UNNAMED_LIFTING_FROM else None
    if workout.sport != plan.sport and not _is_unnamed_lifting(plan, workout):
        return None
    if days_apart:
        moved = workout.date not in own_days and _resembles(plan, workout, size)
        # Any extra ride looks like an easy one, so an easy ride still to come stays open, and
        # the planner can ease it.
        too_soon = plan.date >= today and plan.ride and not plan.ride.zone.is_hard
        return _OTHER_DAY_COST + misfit if moved and not too_soon else None
    if size < (COMPLETED_FROM if workout.commute else ATTEMPTED_FROM) and not workout.blocks:
        return None
    return min(misfit, _LIFT_COST_CAP) if workout.sport == "strength" else misfit


def _size(plan: Session, workout: Workout) -> float:
    """Lifting goes by time, since its load is only an estimate. Without figures, the size is 1."""
    if workout.sport == "ride" and workout.tss and plan.tss:
        return workout.tss / plan.tss
    return workout.duration_s / plan.duration_s if workout.duration_s and plan.duration_s else 1


def _resembles(plan: Session, workout: Workout, size: float) -> bool:
    if workout.sport == "strength":
        return size >= ATTEMPTED_FROM or bool(workout.blocks)
    if not MOVED_SIZES[0] <= size <= MOVED_SIZES[1]:
        return False
    if not (plan.ride and plan.ride.zone.is_hard and workout.zone_s):
        return True
    held_s = seconds_at_or_above(workout.zone_s, plan.ride.zone)
    return held_s >= MOVED_TIME_IN_ZONE * seconds_of(work_of(plan.ride).in_zone)


def _may_have_moved(plan: Session, stub: Workout) -> bool:
    return stub.plan_id is None and abs(stub.date - plan.date) <= DAY


def _carried_out(plan: Session, workout: Workout) -> Session:
    size = _size(plan, workout)
    notes = [f"Done on {day_label(workout.date)}."] if workout.date != plan.date else []
    # Logged sets say more than the clock does, and the log compares them with the plan.
    whole = size >= COMPLETED_FROM or (is_logged(workout) and bool(workout.blocks))
    if not whole or (size > MOVED_SIZES[1] and workout.sport == "ride"):
        measure = "load" if workout.sport == "ride" and workout.tss else "time"
        notes.append(f"{size:.0%} of the planned {measure}.")
    return _verdict(plan, Status.COMPLETED if whole else Status.PARTIAL, " ".join(notes))


def _verdict(plan: Session, status: Status, note: str) -> Session:
    return plan.but(status=status, settled_by="reconcile", outcome_note=note)
