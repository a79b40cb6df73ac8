"""Reading what was done."""

import datetime as dt

from engine.app.context import Context
from engine.jobs.logbook import lookup
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.reports import WorkoutReport, WorkoutSummary
from engine.strength.logged import LoggedSet
from engine.training.dates import DAY
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Value


class DayWorkouts(Value):
    date: dt.date
    workouts: tuple[WorkoutReport, ...]


class RecentWorkouts(Value):
    first: dt.date
    last: dt.date
    workouts: tuple[WorkoutSummary, ...]
    """Newest first."""


class ExerciseDay(Value):
    date: dt.date
    sets: tuple[LoggedSet, ...]


class ExerciseHistory(Value):
    exercise: str
    days: tuple[ExerciseDay, ...]
    """Newest first."""


def get_workout_by_date(
    context: Context, athlete_id: str, day: dt.date | None = None
) -> DayWorkouts:
    """Every workout of that day, by default today, with its sets and its deviations."""
    day = day or context.today(context.profile(athlete_id))
    catalogue = load_catalogue(context)
    reports = []
    for workout in context.store.find(Workout, athlete_id, day, day):
        plan = context.store.get(Session, athlete_id, workout.plan_id) if workout.plan_id else None
        reports.append(WorkoutReport.of(workout, plan, catalogue))
    return DayWorkouts(date=day, workouts=reports)


def get_recent_workouts(context: Context, athlete_id: str, days: int = 7) -> RecentWorkouts:
    """The last `days` days, today included."""
    first, last = _window(context, athlete_id, days)
    workouts = reversed(context.store.find(Workout, athlete_id, first, last))
    return RecentWorkouts(first=first, last=last, workouts=list(map(WorkoutSummary.of, workouts)))


def get_exercise_history(
    context: Context, athlete_id: str, name: str, days: int
) -> ExerciseHistory:
    """The sets of one exercise, also of one that was kept under a name of its own."""
    catalogue = load_catalogue(context)
    workouts = context.store.find(Workout, athlete_id, *_window(context, athlete_id, days))
    named = lookup.sets_named(name, [s for workout in workouts for s in workout.sets], catalogue)
    keys = {logged.exercise_key for logged in named}
    found = [
        ExerciseDay(date=workout.date, sets=sets)
        for workout in reversed(workouts)
        if (sets := [logged for logged in workout.sets if logged.exercise_key in keys])
    ]
    title = (
        found[0].sets[0].exercise_name if found else lookup.require_exercise(catalogue, name).name
    )
    return ExerciseHistory(exercise=title, days=found)


def _window(context: Context, athlete_id: str, days: int) -> tuple[dt.date, dt.date]:
    lookup.check_days(days)
    today = context.today(context.profile(athlete_id))
    return today - (days - 1) * DAY, today
