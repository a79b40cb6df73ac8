"""The room that a race is given, by its priority and by what it takes out of the legs."""

import datetime as dt

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.figures import Spacing
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.training.dates import WEEK

_ALL_DAY_MINUTES, _DRAINING_MINUTES, _LONG_RUN_MINUTES = 420, 180, 80  # ours


def room_for(situation: Situation, race: Race) -> Spacing:
    """A very long race cannot be trained through, whatever its priority."""
    figures = situation.figures
    if race.priority is not Priority.A and empties_the_legs(situation, race):
        return figures.emptying_races
    if race.priority is Priority.C and is_very_long(situation, race):
        return figures.long_races
    if is_short_b_race(situation, race):
        return figures.short_b_races
    if race.priority is Priority.B and _minutes_of(situation, race) > _DRAINING_MINUTES:
        return figures.long_b_races
    return figures.races[race.priority]


def is_short_b_race(situation: Situation, race: Race) -> bool:
    return race.priority is Priority.B and is_short(situation, race)


def is_short(situation: Situation, race: Race) -> bool:
    return _minutes_of(situation, race) <= situation.figures.season.events.short_minutes


def days_off_after(situation: Situation, race: Race) -> int:
    """Without even a spin or a commute."""
    if race.priority is Priority.A and is_very_long(situation, race):
        return 1 + empties_the_legs(situation, race)
    return int(empties_the_legs(situation, race))


def empties_the_legs(situation: Situation, race: Race) -> bool:
    is_long = _minutes_of(situation, race) >= _LONG_RUN_MINUTES
    is_a_long_run = is_long and event_of(situation, race).sport is Discipline.RUN
    return is_a_long_run or takes_all_day(situation, race)


def takes_all_day(situation: Situation, race: Race) -> bool:
    return _minutes_of(situation, race) >= _ALL_DAY_MINUTES


def is_very_long(situation: Situation, race: Race) -> bool:
    return _minutes_of(situation, race) >= situation.figures.hardness.very_long_minutes


def long_race_before(situation: Situation, day: dt.date) -> Race | None:
    """In the seven days before it."""
    raced = (race for race in situation.races if day - WEEK <= race.date < day)
    long_minutes = situation.figures.hardness.long_minutes
    return next((race for race in raced if _minutes_of(situation, race) >= long_minutes), None)


def _minutes_of(situation: Situation, race: Race) -> int:
    return race.minutes or event_of(situation, race).minutes
