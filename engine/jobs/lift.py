"""One gym session on request, and the history that sessions are built from."""

import datetime as dt

from engine.jobs.context import Context
from engine.strength.logged import LiftingDay
from engine.training.plan import Plan, Sport, Status
from engine.training.workout import Workout

HISTORY_WEEKS = 26


def lifting_history(context: Context, athlete_id: str, before: dt.date) -> tuple[LiftingDay, ...]:
    """The lifting done in the 26 weeks before that day, oldest first."""
    first, last = before - dt.timedelta(weeks=HISTORY_WEEKS), before - dt.timedelta(days=1)
    # A session can be done a few days off its planned date, on either side of the window.
    week = dt.timedelta(weeks=1)
    plans = context.store.find(Plan, athlete_id, first - week, last + week)
    planned = {plan.id: plan for plan in plans if plan.sport is Sport.STRENGTH}
    workouts = [
        workout
        for workout in context.store.find(Workout, athlete_id, first, last)
        if workout.sport == "strength"
    ]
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


def _day(date: dt.date, workout: Workout | None, plan: Plan | None) -> LiftingDay:
    gym = plan.gym if plan else None
    return LiftingDay(
        date=date,
        blocks=workout.blocks if workout else (),
        workout_type=gym.workout_type if gym else None,
        prescribed=gym,
    )
