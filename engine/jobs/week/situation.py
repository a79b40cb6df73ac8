"""Loads what the planner needs, from a window that does not grow with the athlete's history."""

import datetime as dt

from engine.app.context import Context
from engine.jobs.athletes.method import load_coach_rides, with_method
from engine.jobs.logbook.catalogue import load_catalogue
from engine.logbook.lifting import LIFTING_MEMORY, lifting_days
from engine.planning.messages import Message
from engine.planning.situation import Situation, TimeOverride
from engine.planning.told import as_told, rated, standing
from engine.planning.week import Week
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Role, Session
from engine.training.workout import Workout

_PLANS = 9 * WEEK  # two blocks, for the doses
_HISTORY = 18 * WEEK  # three time constants of CTL
_ENTRIES = 26 * WEEK  # a long absence began long before the week that it covers


def load_situation(context: Context, athlete_id: str, since: dt.date | None = None) -> Situation:
    """`since` extends the window, for a look at the past."""
    store, profile = context.store, with_method(context, context.profile(athlete_id))
    coach = load_coach_rides(context, profile)
    today = context.today(profile)
    monday = monday_of(min(today, since or today))
    account = store.get(Account, athlete_id, "account")
    lifted_since = today - LIFTING_MEMORY - WEEK if profile.strength else monday
    plans = store.find(Session, athlete_id, min(monday - _HISTORY, lifted_since))
    workouts = store.find(Workout, athlete_id, min(monday - _HISTORY, lifted_since), today)
    told = standing(store.find(Message, athlete_id, monday - _ENTRIES))
    workouts = rated(workouts, told)
    situation = Situation(
        profile=profile,
        today=today,
        catalogue=load_catalogue(context),
        settings=context.settings.planner,
        weeks=tuple(store.find(Week, athlete_id, monday - _HISTORY)),
        plans=tuple(
            plan for plan in plans if plan.date >= monday - _PLANS or plan.role is Role.TEST
        ),
        workouts=tuple(one for one in workouts if one.date >= monday - _HISTORY),
        wellness=tuple(store.find(Wellness, athlete_id, monday - _HISTORY, today)),
        entries=tuple(store.find(CalendarEntry, athlete_id, monday - _ENTRIES)),
        overrides=tuple(store.find(TimeOverride, athlete_id, monday)),
        lifting=lifting_days(plans, workouts, today + DAY) if profile.strength else (),
        favoured=_favoured(context, athlete_id),
        reconciled_on=account.date if account else None,
        coach_rides=coach.rides,
        method_problems=coach.problems,
        stated=context.athlete(athlete_id).profile.thresholds,
        account=account.thresholds if account else None,
    )
    return as_told(situation, told)


def _favoured(context: Context, athlete_id: str) -> frozenset[str]:
    if not context.uses_hevy(athlete_id):
        return frozenset()
    from engine.jobs.hevy.links import favoured_exercises

    return favoured_exercises(context, athlete_id)
