"""An athlete's history from the store, and the model of them that it gives."""

from engine.app.context import Context
from engine.jobs.logbook.catalogue import load_catalogue
from engine.model.athlete import WEEKS_OF_HISTORY, AthleteModel, estimate
from engine.model.history import History
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.dates import WEEK
from engine.training.session import Session
from engine.training.workout import Workout

_LONGEST_ENTRY = 26 * WEEK  # the store finds an entry only by the day it starts


def load_model(context: Context, athlete_id: str, weeks: int = WEEKS_OF_HISTORY) -> AthleteModel:
    """It makes no request. Only `ftp_over_time` and `expected_best` gain from more `weeks`."""
    return estimate(load_history(context, athlete_id, weeks))


def load_history(context: Context, athlete_id: str, weeks: int = WEEKS_OF_HISTORY) -> History:
    store, today = context.store, context.today(context.profile(athlete_id))
    profile, first = context.athlete(athlete_id).profile, today - weeks * WEEK
    account = store.get(Account, athlete_id, "account")
    return History(
        today=today,
        profile=profile,
        account=account.thresholds if account else None,
        workouts=store.find(Workout, athlete_id, first, today),
        sessions=store.find(Session, athlete_id, first, today),
        wellness=store.find(Wellness, athlete_id, first, today),
        entries=store.find(CalendarEntry, athlete_id, first - _LONGEST_ENTRY),
        catalogue=load_catalogue(context) if profile.strength else None,
        mornings=context.settings.planner.mornings,
        marks=context.settings.planner.marks,
    )
