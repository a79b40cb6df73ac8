"""`microcycle history`: what was done."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, read_day, say
from engine.cli.views.log import (
    DateOption,
    sets_text,
    show_table,
    show_workout,
    show_workouts,
)
from engine.errors import InputError
from engine.jobs.logbook.history import (
    get_exercise_history,
    get_recent_workouts,
    get_workout_by_date,
)

_RECENT_DAYS = 28
_EXERCISE_DAYS = 365


def history(
    exercise: Annotated[list[str] | None, typer.Argument(help="Show this exercise's sets.")] = None,
    days: Annotated[
        int | None, typer.Option(help="How far back. Default: 28, or 365 for an exercise.")
    ] = None,
    date: DateOption = None,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Recent workouts, one day in full, or one exercise over time."""
    if date and (exercise or days is not None):
        raise InputError("--date shows one whole day. Leave out the exercise and --days.")
    with athlete_context(athlete) as (context, athlete_id):
        if date:
            _one_day(context, athlete_id, date, as_json)
        elif exercise:
            days = _EXERCISE_DAYS if days is None else days
            _one_exercise(context, athlete_id, " ".join(exercise), days, as_json)
        else:
            _recent(context, athlete_id, _RECENT_DAYS if days is None else days, as_json)


def _one_day(context: Context, athlete_id: str, date: str, as_json: bool) -> None:
    found = get_workout_by_date(context, athlete_id, read_day(context, athlete_id, date))
    if as_json:
        print_json(found)
    elif not found.workouts:
        say(f"Nothing is logged for {found.date}.")
    else:
        for report in found.workouts:
            show_workout(report, context.profile(athlete_id).units)


def _one_exercise(context: Context, athlete_id: str, name: str, days: int, as_json: bool) -> None:
    found = get_exercise_history(context, athlete_id, name, days)
    units = context.profile(athlete_id).units
    if as_json:
        print_json(found)
    elif found.days:
        rows = ((day.date, sets_text(day.sets, units)) for day in found.days)
        show_table(("Day", found.exercise), rows)
    else:
        say(f"No {found.exercise} is logged in the last {days} days.")


def _recent(context: Context, athlete_id: str, days: int, as_json: bool) -> None:
    found = get_recent_workouts(context, athlete_id, days)
    if as_json:
        print_json(found)
    elif found.workouts:
        show_workouts(found.workouts, context.profile(athlete_id).units)
    else:
        say(f"Nothing is logged from {found.first} to {found.last}. --days looks further back.")
