"""Looks for new messages: everywhere when asked to, and a few places at a time on a schedule."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.app.context import Context
from engine.app.settings import ListeningSettings
from engine.athlete.vocabulary import DeliveryMode
from engine.errors import MicrocycleError
from engine.jobs.calendar.links import ensure_linked
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.messages.acting import messages_of
from engine.jobs.messages.hearing import Listened, Written, is_news, mark_shown, owed_diff, take_in
from engine.jobs.messages.inbox import LISTS, LOOKS_BACK, Inbox
from engine.planning.messages import Listener, Outbox

REQUESTS_A_POLL = 3
_KEPT_FOR_EACH_ATHLETE = 30  # a day's reconciling, refreshing and acting on messages
_KEPT_SHARE = 0.05  # of the allowance, for retries and for commands run by hand
_MINUTES_A_DAY = 24 * 60


class PollPace(NamedTuple):
    minutes: int
    warning: str | None = None


def listen(context: Context, athlete_id: str, *, scheduled: bool = False) -> Listened:
    """Act on what is new, and make a dry run of it. It writes nothing to intervals.icu.

    A scheduled poll reads the three places that have waited longest, and any new thread.
    """
    if (calendar := context.calendar(athlete_id)) is None:
        why = f"{athlete_id} is not connected to intervals.icu, so nothing was read."
        return Listened(warnings=(why,))
    store, today = context.store, context.today(context.profile(athlete_id))
    state = store.get(Listener, athlete_id, "listener") or Listener(date=today)
    if scheduled:  # first, so that a poll that fails is not tried again at once
        store.commit(athlete_id, save=[state := state.but(polled_at=context.now)])
    if state.address != calendar.address:
        with context.lease(athlete_id):
            ensure_linked(context, athlete_id, calendar)
    known = {message.id: message for message in messages_of(context, athlete_id)}
    threads = {id_: one for id_, one in state.threads.items() if one.date >= today - LOOKS_BACK}
    inbox = Inbox(context, athlete_id, calendar, today, known, dict(threads))
    queue = [
        place for place in dict.fromkeys([*state.queue, *LISTS]) if place in (*LISTS, *threads)
    ]
    places = queue[:REQUESTS_A_POLL] if scheduled else [*LISTS, *threads]
    warnings: list[str] = []
    written = _read(inbox, places, warnings)
    opened = [id_ for id_ in inbox.threads if id_ not in threads]
    written += _read(inbox, opened, warnings)
    news = [one for one in written if is_news(context, athlete_id, one, known.get(one.id))]
    listened = _acted(context, athlete_id, news, scheduled=scheduled)
    queue = [*(place for place in queue if place not in places), *places, *opened]
    now = state.but(date=today, address=calendar.address, queue=tuple(queue), threads=inbox.threads)
    if now != state:
        store.commit(athlete_id, save=[now])
    return listened.but(warnings=(*warnings, *listened.warnings))


def paces(context: Context, athlete_ids: Iterable[str]) -> dict[str, PollPace]:
    """How often each connected athlete is polled, so that a shared key lasts the day."""
    keys = {
        athlete_id: key.get_secret_value()
        for athlete_id in athlete_ids
        if (key := context.environment.intervals_key_for(athlete_id))
        if not context.athlete(athlete_id).example
    }
    sharing = Counter(keys.values())
    return {id_: pace_for(sharing[key], context.settings.listening) for id_, key in keys.items()}


def pace_for(athletes: int, settings: ListeningSettings) -> PollPace:
    spare = settings.daily_requests * (1 - _KEPT_SHARE) / athletes - _KEPT_FOR_EACH_ATHLETE
    polls = math.floor(spare / REQUESTS_A_POLL)
    minutes = math.ceil(_waking_hours(settings) * 60 / polls) if polls > 1 else _MINUTES_A_DAY
    if minutes <= settings.every_minutes:
        return PollPace(settings.every_minutes)
    return PollPace(
        minutes,
        f"{athletes} athletes share a key that has {settings.daily_requests} requests a day, so "
        f"their messages are read every {minutes} minutes, not every {settings.every_minutes}. "
        "Give athletes keys of their own to shorten that.",
    )


def is_due(context: Context, athlete_id: str, pace: PollPace) -> bool:
    settings = context.settings.listening
    hour = context.local_now(context.profile(athlete_id)).hour
    if (hour - settings.from_hour) % 24 >= _waking_hours(settings):
        return False
    state = context.store.get(Listener, athlete_id, "listener")
    if state is None or state.polled_at is None:
        return True
    return not dt.timedelta() <= context.now - state.polled_at < dt.timedelta(minutes=pace.minutes)


def _waking_hours(settings: ListeningSettings) -> int:
    return (settings.until_hour - settings.from_hour) % 24 or 24


def _read(inbox: Inbox, places: Iterable[str], warnings: list[str]) -> list[Written]:
    """Only the calendar is indispensable."""
    written = []
    for place in places:
        try:
            written += inbox.read(place)
        except MicrocycleError as error:
            if place == "notes":
                raise
            what = place if place in LISTS else f"the comments on activity {place}"
            warnings.append(f"Could not read {what} for messages. {error}")
    return written


def _acted(context: Context, athlete_id: str, news: list[Written], *, scheduled: bool) -> Listened:
    """On a schedule, a diff that waits for a person is put to the gate only once."""
    owed = context.store.get(Outbox, athlete_id, "outbox")
    is_auto = context.athlete(athlete_id).profile.intervals.delivery is DeliveryMode.AUTO
    if not news and (owed is None or (scheduled and owed.shown and not is_auto)):
        return Listened()
    with context.lease(athlete_id):
        warnings = reconcile_athlete(context, athlete_id).warnings if news else ()
        listened = take_in(context, athlete_id, news)
        diff = owed_diff(context, athlete_id, reconciled=bool(news))
        if scheduled:
            mark_shown(context, athlete_id)
    return listened.but(
        diff=diff if diff and (diff.writes or news) else None,
        warnings=(*warnings, *listened.warnings),
    )
