"""How long the long ride has been, what the fitness suggests, and how far it should ever go."""

import datetime as dt

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Aim, Discipline, Level, Priority
from engine.planning.figures import RideSizes
from engine.planning.season.events import TargetEvent, event_of, long_ride_needed
from engine.planning.situation import Situation
from engine.planning.week import Week
from engine.training.dates import WEEK
from engine.training.session import Role, Status


def farthest_minutes(situation: Situation, event: TargetEvent | None, *, is_long: bool) -> float:
    """What suits the level, or as far as a long event or a goal of long ones asks."""
    figures, events = situation.figures.season.load, situation.figures.season.events
    usual = figures.longest_minutes[(situation.profile.cycling or CyclingPreferences()).level]
    if situation.is_junior(situation.today):
        usual = min(usual, figures.juniors_longest_minutes)
    if not is_long:
        return usual
    if event is None:
        return figures.very_long_minutes if situation.is_beginner else events.most_long_ride_minutes
    far = min(figures.longest_event_share * event.minutes, events.most_long_ride_minutes)
    is_new = situation.is_beginner and event.aim is Aim.FINISH  # and keeps the distance for the day
    whole = min(
        event.minutes * (events.rehearsal_share if is_new else 1), figures.very_long_minutes
    )
    return max(usual, whole, far, long_ride_needed(event, events))


def usual_long_minutes(situation: Situation, ctl: float) -> float:
    figures = situation.figures.season.load
    cycling = situation.profile.cycling or CyclingPreferences()
    fewer_rides = figures.even_rides / min(figures.even_rides, max(2.5, cycling.rides_per_week))
    share = min(1, ctl / figures.beginner_full_ctl) if cycling.level is Level.BEGINNER else 1
    by_fitness = figures.long_ride_minutes_per_ctl * ctl * fewer_rides
    return share * (figures.long_ride_minutes + by_fitness)


def longest_recent_minutes(situation: Situation, monday: dt.date) -> float:
    """A race says little about how far its rider should train, unless it was ridden to finish."""
    since = monday - situation.figures.season.load.long_ride_memory_weeks * WEEK
    lately = (event_of(situation, r) for r in situation.races if since <= r.date < monday)
    toured = {
        e.race.date for e in lately if e.aim is Aim.FINISH and e.race.priority is not Priority.A
    }
    raced = {race.date for race in situation.races} - toured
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
    theirs = (_longest_of_their_own(week, raced) for week in weeks)
    return max(max([*ridden, *expected], default=0) / 60, *theirs, 0)


def _longest_of_their_own(week: Week, raced: set[dt.date]) -> float:
    """A race counts where the week made a long ride of its day."""
    rides = [one for one in week.fixed if one.sport is Discipline.RIDE and not one.missed]
    minutes = [one.minutes for one in rides if one.date not in raced]
    if advised := week.advised:
        before = sum(one.minutes for one in rides if one.date == advised.date)
        before += RideSizes.race_warm_up_minutes * (advised.source == "race")
        minutes.append(before + advised.minutes)
    return max(minutes, default=0)
