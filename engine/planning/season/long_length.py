"""How long the long ride has been, what the fitness suggests, and how far it should ever go."""

import datetime as dt

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Discipline, Level
from engine.planning.figures import RideSizes
from engine.planning.season.events import TargetEvent, long_ride_needed
from engine.planning.situation import Situation
from engine.planning.week import Week
from engine.training.dates import WEEK
from engine.training.session import Role, Status


def farthest_minutes(situation: Situation, event: TargetEvent | None, *, is_long: bool) -> float:
    """What suits the level, or as far as a long event or a goal of long ones asks."""
    figures, events = situation.figures.season.load, situation.figures.season.events
    usual = figures.longest_minutes[(situation.profile.cycling or CyclingPreferences()).level]
    if not is_long:
        return usual
    if event is None:
        return figures.very_long_minutes if situation.is_beginner else events.most_long_ride_minutes
    far = min(figures.longest_event_share * event.minutes, events.most_long_ride_minutes)
    whole = min(event.minutes, figures.very_long_minutes)
    return max(usual, whole, far, long_ride_needed(event, events))


def usual_long_minutes(situation: Situation, ctl: float) -> float:
    figures = situation.figures.season.load
    cycling = situation.profile.cycling or CyclingPreferences()
    fewer_rides = figures.even_rides / min(figures.even_rides, max(2.5, cycling.rides_per_week))
    share = min(1, ctl / figures.beginner_full_ctl) if cycling.level is Level.BEGINNER else 1
    by_fitness = figures.long_ride_minutes_per_ctl * ctl * fewer_rides
    return share * (figures.long_ride_minutes + by_fitness)


def longest_recent_minutes(situation: Situation, monday: dt.date) -> float:
    """A race says little about how far its rider should train."""
    since = monday - situation.figures.season.load.long_ride_memory_weeks * WEEK
    raced = {race.date for race in situation.races}
    ridden = [
        one.duration_s or 0
        for one in situation.workouts
        if one.sport == "ride" and since <= one.date < monday and one.date not in raced
    ]
    expected = [
        plan.duration_s
        for plan in situation.plans
        if plan.role is Role.LONG and since <= plan.date < monday
        if plan.status is Status.UNKNOWN or (plan.status.is_open and plan.date >= situation.today)
    ]
    weeks = (week for week in situation.weeks if since <= week.date < monday)
    return max(max([*ridden, *expected], default=0) / 60, *map(_longest_of_their_own, weeks), 0)


def _longest_of_their_own(week: Week) -> float:
    """A race counts where the week made a long ride of its day."""
    rides = [one for one in week.fixed if one.sport is Discipline.RIDE and not one.missed]
    minutes = [one.minutes for one in rides if one.source != "race"]
    if advised := week.advised:
        raced = sum(one.minutes for one in rides if one.date == advised.date)
        minutes.append(RideSizes.race_warm_up_minutes + raced + advised.minutes)
    return max(minutes, default=0)
