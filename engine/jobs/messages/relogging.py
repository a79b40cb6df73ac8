"""Sets that a message told of come back when the lifting app's record of that day goes."""

import datetime as dt
from contextlib import suppress

from engine.app.context import Context
from engine.errors import InputError
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.recording import record
from engine.jobs.messages.acting import messages_of
from engine.jobs.messages.log import exercise_finder, log_entry
from engine.language.messages.requests import Ask
from engine.training.session import Session, Sport
from engine.training.workout import Workout


def log_again(context: Context, athlete_id: str, day: dt.date) -> list[Session]:
    """Gives the plans that this settles. An exercise that the day still holds is left alone."""
    store, find = context.store, exercise_finder(context, athlete_id, day)
    held = {one.exercise_id for w in store.find(Workout, athlete_id, day, day) for one in w.sets}
    settled = []
    for message in (one for one in messages_of(context, athlete_id) if not one.undone):
        told = [r for r in message.requests if r.first == day and r.sport is not Sport.RIDE]
        for request in sorted(told, key=lambda one: one.kind is Ask.AS_PLANNED):
            lifts = [x for x in request.lifts if (e := find(x.exercise)) and e.id not in held]
            if not (lifts or request.kind is Ask.AS_PLANNED):
                continue
            with suppress(InputError):  # such as when another of the app's workouts is that day's
                if found := log_entry(context, athlete_id, request.but(lifts=tuple(lifts))):
                    workout, entry = found
                    message = message.but(logged=(*message.logged, entry))
                    store.commit(athlete_id, save=[message])
                    recorded = record(context, athlete_id, [workout], load_catalogue(context))
                    settled += [plan for _, plan in recorded if plan]
    return settled
