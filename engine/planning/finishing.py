"""How hard the openers and the long rides get, for someone who is out to finish."""

import datetime as dt

from engine.athlete.vocabulary import Aim, Priority, RidingGoal
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.situation import Situation

LOW_TEMPO_PCT = 78
"""The lowest pace whose whole band is tempo."""
_MOST_IN_A_SHORT_RIDE_MINUTES, _WORK_SHARE = 42, 0.34  # ours


def is_out_to_finish(situation: Situation, date: dt.date) -> bool:
    """In the next race. One that surges must be opened for whatever the aim."""
    race = situation.next_race(date, *Priority)
    if race is None or (event := event_of(situation, race)).aim is not Aim.FINISH:
        return False
    return situation.is_beginner or not event.demands.needs_power


def most_work_minutes(ride_minutes: int) -> float:
    return max(_MOST_IN_A_SHORT_RIDE_MINUTES, _WORK_SHARE * ride_minutes)


def keeps_to_low_tempo(situation: Situation, event: TargetEvent | None, date: dt.date) -> bool:
    """A beginner or a master starts from half an hour of it, and no harder late effort."""
    cycling = situation.profile.cycling
    is_for_fitness = cycling is not None and cycling.goal is RidingGoal.GENERAL_FITNESS
    return situation.needs_care(date) and (event.aim is Aim.FINISH if event else is_for_fitness)
