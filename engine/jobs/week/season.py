"""Fitness, past and projected, and the weeks to the next race."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.app.context import Context
from engine.athlete.profile import Profile, Race
from engine.athlete.vocabulary import Priority
from engine.jobs.week.plan import HORIZON_WEEKS
from engine.jobs.week.situation import load_situation
from engine.planning.curve import fitness_by_day
from engine.planning.fitness import Fitness
from engine.planning.forecast import WeekAhead, forecast
from engine.planning.preparedness import Preparedness, preparedness
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.training.dates import DAY, WEEK, monday_of

_WEEKS_WITH_NO_RACE = 12


@dataclass(frozen=True, slots=True)
class SeasonView:
    weeks: list[WeekAhead]
    events: list[Preparedness]
    """For each A race in those weeks, or else for the most important of the others."""
    later_race: Race | None = None
    """The first A race after them."""


def fitness_curve(
    context: Context, athlete_id: str, first: dt.date, last: dt.date
) -> list[Fitness]:
    situation = load_situation(context, athlete_id, since=first)
    return list(fitness_by_day(situation, first, last).values())


def season_ahead(context: Context, athlete_id: str, weeks: int | None = None) -> list[WeekAhead]:
    """The weeks to the next A race, or twelve without one. It stores nothing."""
    return _weeks_ahead(load_situation(context, athlete_id), weeks)


def season_view(
    context: Context,
    athlete_id: str,
    weeks: int | None = None,
    trying: Callable[[Profile], Profile] | None = None,
) -> SeasonView:
    """The weeks ahead, and how ready they make the athlete. `trying` changes a profile's copy."""
    situation = load_situation(context, athlete_id)
    known = situation.races
    if trying:
        situation = replace(situation, profile=trying(situation.profile))
    tried = max((race.date for race in situation.races if race not in known), default=None)
    ahead = _weeks_ahead(situation, weeks, is_trial=trying is not None, until=tried)
    races = [race for week in ahead for race in week.races if race.date >= situation.today]
    first_days = [race for race in races if not _is_later_stage(race, situation)]
    main = [race for race in first_days if race.priority is Priority.A]
    main = main or sorted(first_days, key=lambda race: race.priority)[:1]
    events = [event_of(situation, race) for race in main if situation.profile.cycling]
    ready = [preparedness(situation, event, ahead) for event in events if event.is_ridden]
    later = situation.next_race(ahead[-1].week_start + WEEK, Priority.A)
    return SeasonView(ahead, ready, None if later and _is_later_stage(later, situation) else later)


def _weeks_ahead(
    situation: Situation, weeks: int | None, *, is_trial: bool = False, until: dt.date | None = None
) -> list[WeekAhead]:
    monday = monday_of(situation.today)
    race = situation.next_race(situation.today, Priority.A)
    if not situation.week_of(monday) and not (race and race.date < monday + WEEK):
        monday += WEEK
    to_race = (race.date - monday).days // 7 + 1 if race else _WEEKS_WITH_NO_RACE
    to_tried = (until - monday).days // 7 + 1 if until else 0
    weeks = min(weeks or max(to_race, to_tried), HORIZON_WEEKS)
    return list(forecast(situation, monday, weeks, review_stored=is_trial))


def _is_later_stage(race: Race, situation: Situation) -> bool:
    return any((one.name, one.date + DAY) == (race.name, race.date) for one in situation.races)
