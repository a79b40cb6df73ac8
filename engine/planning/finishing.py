"""How hard the openers and the long rides get, for someone who is out to finish."""

import datetime as dt

from engine.athlete.vocabulary import Aim, Level, Priority
from engine.cycling.zones import Zone
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.situation import Situation
from engine.training.dates import WEEK
from engine.training.session import Status

LOW_TEMPO_PCT = 78
_LATELY = 6 * WEEK


def hardest_pickup(situation: Situation, date: dt.date) -> Zone | None:
    """The hardest zone trained lately, from tempo to threshold. None before a race to compete."""
    race = situation.next_race(date, *Priority)
    if race is None or event_of(situation, race).aim is not Aim.FINISH:
        return None
    trained = {
        plan.ride.zone
        for plan in situation.plans
        if plan.ride and date - _LATELY <= plan.date < date
        if plan.status not in (Status.SKIPPED, Status.CANCELLED)
    }
    harder = (z for z in (Zone.THRESHOLD, Zone.SWEET_SPOT) if trained.intersection(z.and_above))
    return next(harder, Zone.TEMPO)


def keeps_to_low_tempo(situation: Situation, event: TargetEvent | None, date: dt.date) -> bool:
    """A beginner or a master gets about half an hour of it, and no harder late effort."""
    profile = situation.profile
    is_new = profile.cycling is not None and profile.cycling.level is Level.BEGINNER
    is_master = situation.figures.legs.is_master(profile.age_on(date))
    return event is not None and event.aim is Aim.FINISH and (is_new or is_master)
