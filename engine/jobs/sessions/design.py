"""Rides from Gemini: within a budget of calls, never paid for twice, and never a failed run."""

import datetime as dt
from collections.abc import Callable
from functools import cache, partial

from engine.app.context import Context
from engine.cycling.composer.compose import compose
from engine.cycling.composer.feasibility import settle
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride
from engine.gemini.designer import Designer
from engine.gemini.outcomes import ModelCall, ModelError, ModelFailure
from engine.gemini.question import Ask, Question
from engine.gemini.settings import ModelSettings
from engine.language.rides.reading import Language
from engine.training.dates import WEEK
from engine.values import digest

_REMEMBERED = 8 * WEEK


def model_settings(context: Context) -> ModelSettings:
    return context.settings.model.overridden(context.environment.get)


def connect_model(context: Context) -> Ask | None:
    """None without a key. The SDK is imported by the first call."""
    if context.environment.gemini_api_key is None:
        return None
    key = context.environment.gemini_api_key.get_secret_value()
    settings = model_settings(context)
    base_url = context.environment.get("GOOGLE_GEMINI_BASE_URL")

    @cache
    def connection() -> Ask:
        from engine.gemini.client import connect

        return connect(key, settings, base_url)

    return lambda question: connection()(question)


def week_designer(
    context: Context, athlete_id: str, week_start: dt.date
) -> Callable[[RideRequest], Ride] | None:
    """The designer of one athlete's week, or None without a key.

    It raises only what `compose` raises. When Gemini fails or the week's calls are spent, the ride
    is composed, and its notes say why.
    """
    if (ask := connect_model(context)) is None:
        return None
    if old := context.store.find(ModelCall, athlete_id, last=context.now.date() - _REMEMBERED):
        context.store.commit(athlete_id, delete=[call for call in old if call.date != week_start])
    spent = len(context.store.find(ModelCall, athlete_id, week_start, week_start))
    return _designer(context, ask, (athlete_id, week_start), spent, Language.ENGLISH)


def request_designer(
    context: Context, language: Language, *, remember_for: str | None = None
) -> Callable[[RideRequest], Ride]:
    """The designer for one command, which may make as many calls as a week."""
    if (ask := connect_model(context)) is None:
        return compose
    memory = None if remember_for is None else (remember_for, dt.date.min)
    return _designer(context, ask, memory, 0, language)


def _designer(
    context: Context, ask: Ask, memory: tuple[str, dt.date] | None, spent: int, language: Language
) -> Callable[[RideRequest], Ride]:
    settings = model_settings(context)
    metered: Ask = _Meter(ask, settings.calls_per_week - spent)
    if memory:
        metered = partial(_remembered, context, metered, *memory)
    designer = Designer(metered, settings, language)
    lasting: list[ModelError] = []

    def design(request: RideRequest) -> Ride:
        composed = compose(request)  # First, so that an impossible request costs no call.
        try:
            if lasting:
                raise lasting[0]
            return designer.design(settle(request))
        except ModelError as error:
            if error.outcome.is_outage or error.outcome.is_refusal:
                lasting.append(error)
            return composed.but(notes=(*composed.notes, error.ride_note(language)))

    return design


class _Meter:
    def __init__(self, ask: Ask, calls_left: int) -> None:
        self._ask = ask
        self._calls_left = calls_left

    def __call__(self, question: Question) -> str:
        # Research is of no use unless a call remains for the design.
        if self._calls_left < 1 + question.search:
            raise ModelError(ModelFailure.OVER_BUDGET)
        self._calls_left -= 1
        return self._ask(question)


def _remembered(context: Context, ask: Ask, owner: str, week: dt.date, question: Question) -> str:
    """The same question gets the same answer, or the same failure, without another call.

    A refusal is forgotten, so that a mended key works at once. Research notes are never stored.
    """
    call_id = digest(model_settings(context).name, week, question.but(research=""))
    if call := context.store.get(ModelCall, owner, call_id):
        if call.failure:
            raise ModelError(call.failure, call.detail)
        return call.reply
    call = ModelCall(id=call_id, date=week)
    try:
        reply = ask(question)
    except ModelError as error:
        search_refused = question.search and error.outcome is ModelFailure.OVER_QUOTA
        if search_refused or not error.outcome.is_refusal:
            context.store.commit(owner, save=[call.but(failure=error.outcome, detail=error.detail)])
        raise
    context.store.commit(owner, save=[call if question.search else call.but(reply=reply)])
    return reply
