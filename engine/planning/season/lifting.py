"""How much of a week the gym has, beside the riding."""

import datetime as dt

from engine.athlete.profile import Profile, Race
from engine.athlete.vocabulary import Aim, Discipline, Exertion, LiftingGoal, Priority, Weekday
from engine.planning.gym_season import gym_week, mainly_lifts
from engine.planning.season.events import event_of
from engine.planning.season.outlook import Outlook, b_race_of, is_mostly_lost, loading_weeks
from engine.planning.situation import Situation
from engine.planning.week import Phase
from engine.strength.phases import weeks_of
from engine.strength.session import Effort, GymPhase

_LEAST_BUILDING_GYM_DAYS = 2  # Rønnestad 2010
_LEAST_BUILDING_RIDES = 4  # for someone who asks for more. Ours.
_MOST_PREPARING_WEEKS = 2
_WEEK_DAYS = 7


def gym_days(situation: Situation, view: Outlook) -> int:
    """Once a week keeps strength while racing nears (Rønnestad 2010)."""
    strength = situation.profile.strength
    if strength is None:
        return 0
    if view.phase is not Phase.TAPER and is_mostly_lost(situation, view.monday):
        return strength.days_per_week  # there is no riding to give way to
    is_raced = b_race_of(situation, view.monday) and not situation.lifts_for_muscle
    is_near = view.phase in (Phase.PEAK, Phase.TAPER) and not mainly_lifts(situation, view.race)
    has_days = strength.days_per_week <= _days_beside_the_rides(situation.profile) < _WEEK_DAYS
    is_near &= not (has_days and view.phase is Phase.PEAK)
    days = strength.days_per_week
    has_camped = view.after_camp and not mainly_lifts(situation, view.race)
    if is_near or view.after_race or is_raced or has_camped:
        days = max(1, days // 2)
    rides_lead = not view.block_week or (view.race and view.phase is not Phase.BASE)
    return min(days, _days_that_riding_leaves(situation, view)) if rides_lead else days


def _days_that_riding_leaves(situation: Situation, view: Outlook) -> int:
    """At least one, and two where the gym still builds and no racer loses a ride by it."""
    days_off = 1 + (view.phase is Phase.RECOVERY and situation.is_master(view.monday))
    spare, cycling = _days_beside_the_rides(situation.profile, days_off), situation.profile.cycling
    rides = cycling.rides_per_week if cycling else 0
    is_crowded = rides + spare - _LEAST_BUILDING_GYM_DAYS < _LEAST_BUILDING_RIDES < rides
    is_crowded |= view.race is not None and competes_on_the_bike(situation, view.race)
    return max(spare, _LEAST_BUILDING_GYM_DAYS if view.block_week and not is_crowded else 1)


def competes_on_the_bike(situation: Situation, race: Race) -> bool:
    event = event_of(situation, race)
    return event.is_ridden and event.aim is Aim.COMPETE and situation.is_strong


def _days_beside_the_rides(profile: Profile, days_off: int = 1) -> int:
    """In a rider's easy week or build, when the days cannot hold both, unless it is for muscle."""
    strength, rides = profile.strength, profile.cycling.rides_per_week if profile.cycling else 0
    is_a_rider = strength and rides >= strength.days_per_week and not profile.two_a_day
    if not (strength and is_a_rider) or strength.primary_goal is LiftingGoal.HYPERTROPHY:
        return _WEEK_DAYS
    theirs = (one for one in profile.weekly if one.sport is not Discipline.RIDE)
    taken = {day for one in theirs if one.effort is not Exertion.EASY for day in one.days}
    minutes = profile.availability.model_dump()
    open_days = sum(bool(minutes[day]) for day in Weekday if day not in taken)
    return min(_WEEK_DAYS - days_off - len(taken), open_days) - rides


def weeks_of_preparation(situation: Situation, monday: dt.date) -> int:
    """Those that open the season of someone who mainly lifts. They tire too little to count."""
    strength, cycling = situation.profile.strength, situation.profile.cycling
    began = situation.weeks[0].date if situation.weeks else monday
    if not (
        strength and cycling and mainly_lifts(situation, situation.next_race(began, Priority.A))
    ):
        return 0
    if (
        cycling.loading_weeks
        or loading_weeks(situation) < situation.figures.season.phases.loading_weeks
    ):
        return 0
    is_new = gym_week(situation, began, 0, Effort.BUILD).phase is GymPhase.PREPARATION
    return min(_MOST_PREPARING_WEEKS, weeks_of(GymPhase.PREPARATION, strength)) * is_new
