"""What a week puts first, when its days cannot hold all that it would like."""

import datetime as dt

from engine.athlete.vocabulary import Aim, Priority
from engine.planning.gym_season import mainly_lifts
from engine.planning.season.outlook import is_mostly_lost
from engine.planning.week.lineup import Brief
from engine.planning.week.record import Phase
from engine.training.dates import WEEK

FEW_RIDES, FEWEST_RIDES = 3, 2


def rehearses_stages(brief: Brief) -> bool:
    """Someone who is out to finish several days rides two running, late in their build."""
    target, lengths = brief.target, brief.diary.situation.figures.season.phases
    event = target.event
    if not (event and event.days > 1 and event.aim is Aim.FINISH and target.block_week):
        return False
    is_late = event.race.date - brief.diary.monday <= lengths.late_build_weeks * WEEK
    return target.phase is Phase.PEAK or (is_late and target.block_week % 2 == 0)


def leaves_one_ride(brief: Brief) -> bool:
    """Whether the gym would take one of the only two days of someone who trains for a race."""
    situation, target = brief.diary.situation, brief.target
    days = sum(map(bool, situation.profile.availability.model_dump().values()))
    is_a_rider = target.race is not None and not mainly_lifts(situation, target.race)
    return is_a_rider and days == FEWEST_RIDES <= target.rides and not situation.profile.two_a_day


def takes_a_day_at_home(brief: Brief, day: dt.date) -> bool:
    """Whether the gym would take an hour that a rider could use, in a week mostly spent away."""
    situation = brief.diary.situation
    is_a_rider = brief.target.rides > 0 and not mainly_lifts(situation, brief.target.race)
    is_open = not (situation.cannot_ride(day) or situation.profile.two_a_day)
    is_open &= brief.diary.day(day).free_minutes >= situation.figures.sizes.key_minutes
    return is_a_rider and is_open and is_mostly_lost(situation, brief.diary.monday)


def trains_through_a_race(brief: Brief) -> bool:
    hardness = brief.diary.situation.figures.hardness
    return brief.target.phase.is_loading and any(
        one.race and one.race.priority is Priority.C and not one.is_long(hardness)
        for one in brief.diary.fixed
    )
