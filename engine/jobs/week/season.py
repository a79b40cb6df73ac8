"""Fitness, past and projected, and the weeks to the next race."""

import datetime as dt

from engine.app.context import Context
from engine.athlete.vocabulary import Priority
from engine.jobs.week.plan import HORIZON_WEEKS
from engine.jobs.week.situation import load_situation
from engine.planning.curve import fitness_by_day
from engine.planning.fitness import Fitness
from engine.planning.forecast import WeekAhead, forecast
from engine.training.dates import WEEK, monday_of

_WEEKS_WITH_NO_RACE = 12


def fitness_curve(
    context: Context, athlete_id: str, first: dt.date, last: dt.date
) -> list[Fitness]:
    situation = load_situation(context, athlete_id, since=first)
    return list(fitness_by_day(situation, first, last).values())


def season_ahead(context: Context, athlete_id: str, weeks: int | None = None) -> list[WeekAhead]:
    """The weeks to the next A race, or twelve without one. It stores nothing."""
    situation = load_situation(context, athlete_id)
    monday = monday_of(situation.today)
    race = situation.next_race(situation.today, Priority.A)
    if not situation.week_of(monday) and not (race and race.date < monday + WEEK):
        monday += WEEK
    to_race = (race.date - monday).days // 7 + 1 if race else _WEEKS_WITH_NO_RACE
    return list(forecast(situation, monday, min(weeks or to_race, HORIZON_WEEKS)))
