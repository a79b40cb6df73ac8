"""Workouts and their plans, as the history that weights are drawn from."""

import datetime as dt
from collections.abc import Iterable

from engine.strength.logged import LiftingDay
from engine.training.dates import DAY, WEEK
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout

LIFTING_MEMORY = 26 * WEEK


def lifting_days(
    plans: Iterable[Session], done: Iterable[Workout], before: dt.date
) -> tuple[LiftingDay, ...]:
    """The lifting done in the 26 weeks before that day, oldest first."""
    first, last = before - LIFTING_MEMORY, before - DAY
    planned = {plan.id: plan for plan in plans if plan.sport is Sport.STRENGTH}
    workouts = [each for each in done if each.sport == "strength" and first <= each.date <= last]
    days = [_day(each.date, each, planned.get(each.plan_id or "")) for each in workouts]
    # A watch and a log can each record the same session, one of them without its sets.
    with_sets = {day.date for day in days if day.blocks}
    days = [day for day in days if day.blocks or day.date not in with_sets]
    recorded = {workout.plan_id for workout in workouts}
    days += [
        _day(plan.date, None, plan)
        for plan in planned.values()
        if plan.status is Status.COMPLETED
        and plan.id not in recorded
        and first <= plan.date <= last
    ]
    return tuple(sorted(days, key=lambda day: day.date))


def _day(date: dt.date, workout: Workout | None, plan: Session | None) -> LiftingDay:
    gym = plan.gym if plan else None
    return LiftingDay(
        date=date,
        blocks=workout.blocks if workout else (),
        workout_type=gym.workout_type if gym else None,
        prescribed=gym,
    )
