"""The one way in which workouts are written, together with the plans that they settle."""

import datetime as dt
from collections.abc import Collection, Sequence
from itertools import count

from engine.app.context import Context
from engine.logbook.deviations import link_deviations
from engine.logbook.reported import outcome_of, pair_with_plans
from engine.strength.exercises.catalogue import Catalogue
from engine.training.dates import DAY, WEEK
from engine.training.session import Session
from engine.training.workout import Workout


def new_workout_id(day: dt.date, sport: str, taken: Collection[str]) -> str:
    ids = (f"log-{day}-{sport}" + (f"-{n}" if n > 1 else "") for n in count(1))
    return next(id_ for id_ in ids if id_ not in taken)


def linked(workout: Workout, plan: Session, catalogue: Catalogue) -> Workout:
    """The workout as the execution of `plan`, whose load stands in for one that is not known."""
    share = workout.duration_s / plan.duration_s if workout.duration_s and plan.duration_s else 1
    estimate = round(plan.tss * (share if workout.sport == "ride" else 1))
    blocks = workout.blocks
    return workout.but(
        plan_id=plan.id,
        name=workout.name or plan.name,
        as_written=workout.as_written or (workout.sport == "ride" and workout.tss is None),
        tss=float(estimate) if workout.tss is None else workout.tss,
        blocks=link_deviations(plan.gym, blocks, catalogue.get) if plan.gym else blocks,
    )


def record(
    context: Context, athlete_id: str, workouts: Sequence[Workout], catalogue: Catalogue
) -> list[tuple[Workout, Session | None]]:
    """Save the workouts and complete the plans that they fulfil, all or nothing.

    The caller holds the lease.
    """
    if not workouts:
        return []
    days = [workout.date for workout in workouts]
    near = context.store.find(Session, athlete_id, min(days) - WEEK, max(days) + WEEK)
    plans = {plan.id: plan for plan in near}
    workouts = [_unlinked_if_wrong(workout, plans) for workout in workouts]
    claimed = {workout.plan_id for workout in workouts}
    free = [p for p in near if p.id not in claimed and min(days) - DAY <= p.date <= max(days) + DAY]
    paired = pair_with_plans(workouts, free)
    saved: list[tuple[Workout, Session | None]] = []
    for workout in workouts:
        if plan := paired.get(workout.id) or plans.get(workout.plan_id or ""):
            if plan.settled_by != "athlete":
                plan = plan.changed_by_athlete(outcome_of(workout, plan))
            workout = linked(workout, plan, catalogue)
        saved.append((workout, plan))
    settled = [plan for _, plan in saved if plan]
    context.store.commit(
        athlete_id,
        save=[*settled, *(workout for workout, _ in saved)],
        expect={plan.id: plans[plan.id].status for plan in settled},
    )
    return saved


def _unlinked_if_wrong(workout: Workout, plans: dict[str, Session]) -> Workout:
    """Reconciling may have taken a stub for the day's ride, which now proves to be lifting."""
    plan = plans.get(workout.plan_id or "")
    return workout.but(plan_id=None) if plan and plan.sport != workout.sport else workout
