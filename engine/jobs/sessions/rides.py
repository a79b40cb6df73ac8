"""Single rides and progressions, asked for in words or in numbers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from engine.app.context import Context
from engine.athlete.profile import CyclingPreferences, Profile, Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.feasibility import settle
from engine.cycling.difficulty import difficulty
from engine.cycling.findings import Finding
from engine.cycling.kinds import KINDS, RideKind, pace_for, zone_for
from engine.cycling.library import RECENT, LibraryRide, to_avoid
from engine.cycling.load import Load, ride_load
from engine.cycling.progression import build_progression
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride
from engine.errors import InputError
from engine.gemini import reader
from engine.gemini.outcomes import ModelError
from engine.jobs.athletes.history import load_model
from engine.jobs.sessions.design import connect_model, model_settings, request_designer
from engine.jobs.sessions.library import keep, lately, library_ride
from engine.language.rides import answers
from engine.language.rides.dictated import Layout, dictated, layout_of, sized
from engine.language.rides.ledger import RequestLedger, account
from engine.language.rides.parser import parse, zone_meant_by
from engine.language.rides.reading import Detail, Doubt, Language, Reading, UnclearRequestError
from engine.language.rides.spelling import detect_language
from engine.store.protocol import NOBODY
from engine.training.dates import WEEK
from engine.training.session import Session
from engine.values import Value, seed_from

_MAX_CHARACTERS = 500
_USUAL_SESSIONS = 4
_WORK_OFF_BY = 0.1


class ParsedRequest(Value):
    request: RideRequest
    sessions: int = 1
    language: Language = Language.ENGLISH
    layout: Layout | None = None
    """The main set, where the rider spelt it out."""
    notes: tuple[str, ...] = ()
    ledger: RequestLedger = RequestLedger()

    def notes_on(self, ride: Ride, *later: Ride) -> tuple[str, ...]:
        """The request's notes, and what it asked for that this ride, or those after it, lack."""
        unmet = list(self.layout.unmet_by(ride)) if self.layout else []
        asked_s = (self.request.work_minutes or 0) * 60
        if asked_s and abs(work_seconds(ride) / asked_s - 1) > _WORK_OFF_BY:
            unmet.append(Detail.INTERVALS)
        loads = (ride_load(each, self.request.thresholds).tss for each in (ride, *later))
        if self.layout and self.layout.max_tss is not None and max(loads) > self.layout.max_tss:
            unmet.append(Detail.MAX_TSS)
        notes = [*self.notes, *(answers.unmet(detail, self.language) for detail in unmet)]
        if unused := self.ledger.unused_by(ride, *later):
            notes.append(answers.not_used(unused, self.language))
        return tuple(dict.fromkeys(notes))


class Sheet(Value):
    """A ride as it is shown to one rider: in their language, with their load."""

    entry: LibraryRide
    load: Load
    change: str = ""
    """What is harder than in the ride before."""


class Designed(Value):
    request: RideRequest
    sheets: tuple[Sheet, ...]
    language: Language = Language.ENGLISH
    progression: bool = False
    notes: tuple[str, ...] = ()


def read_request(
    context: Context,
    text: str,
    *,
    given: Reading | None = None,
    profile: Profile | None = None,
    needs_length: bool = True,
) -> ParsedRequest:
    """What the text asks for. Fields set in `given` win over it, and `profile` fills its gaps."""
    if len(text) > _MAX_CHARACTERS:
        english = f"A request can have {_MAX_CHARACTERS} characters. Say it more briefly."
        spanish = f"Una petición admite {_MAX_CHARACTERS} caracteres. Dilo más brevemente."
        raise InputError(detect_language(text[:_MAX_CHARACTERS]).pick(english, spanish))
    reading, notes = _read(context, text) if text.strip() else (Reading(), ())
    vital = () if reading.doubt else account(text, reading).vital
    reading = reading.under(given) if given else reading
    if reading.doubt is Doubt.NO_ZONE and reading.watts and (ftp := _thresholds(profile).ftp):
        reading = reading.but(zone=zone_meant_by(100 * reading.watts / ftp, Mode.POWER), doubt=None)
    if vital:
        raise UnclearRequestError(answers.not_used(vital, reading.language, ask=True))
    doubt = reading.open_question()
    if (doubt and (needs_length or doubt is not Doubt.NO_LENGTH)) or reading.zone is None:
        raise UnclearRequestError(answers.question(doubt or Doubt.NO_ZONE, reading.language))
    habits = (profile and profile.cycling) or CyclingPreferences()
    asked = reading.model_dump(include=set(RideRequest.model_fields), exclude_none=True)
    defaults = {"mode": habits.mode, "level": habits.level, "thresholds": _thresholds(profile)}
    usual_sessions = _USUAL_SESSIONS if reading.progression else 1
    request = RideRequest.model_validate(defaults | asked)
    layout, unused = layout_of(reading, request)
    with _refusing_in(reading.language, request):
        request = sized(layout, request) if layout else request
    return ParsedRequest(
        request=request,
        sessions=usual_sessions if reading.sessions is None else reading.sessions,
        language=reading.language,
        layout=layout,
        ledger=account(text, reading.but(mode=request.mode, level=request.level)),
        notes=(*notes, *(answers.unmet(detail, reading.language) for detail in unused)),
    )


def request_of_kind(
    context: Context,
    kind: RideKind,
    text: str,
    *,
    given: Reading,
    pace_pct: int | None = None,
    profile: Profile | None = None,
) -> ParsedRequest:
    """A ride that prepares for an event. The text may add a length, a mode or a level."""
    figures = KINDS[kind]
    if given.zone:
        raise InputError("A kind of ride sets its own zone. Leave --zone out, or give --pace.")
    if pace_pct is not None and pace_pct != pace_for(kind, pace_pct):
        span = f"{figures.least_pct} to {figures.most_pct}"
        raise InputError(f"For {kind}, --pace is from {span} percent of FTP.")
    usual = given.but(zone=zone_for(kind, pace_for(kind, pace_pct)))
    parsed = read_request(context, text, given=usual, profile=profile, needs_length=False)
    if parsed.layout:
        raise InputError("A kind of ride has its own intervals. Leave them or --kind out.")
    return parsed.but(request=parsed.request.but(kind=kind, pace_pct=pace_pct))


def design_ride(context: Context, request: RideRequest, layout: Layout | None = None) -> Ride:
    """By Gemini when there is a key, else composed. The same request is never paid for twice."""
    if layout:
        return dictated(layout, request)
    return request_designer(context, Language.ENGLISH, remember_for=NOBODY)(request)


def design_rides(
    context: Context, parsed: ParsedRequest, *, seed: int | None, profile: Profile | None = None
) -> Designed:
    """Design, and keep in the library. With a seed, what was ridden lately has no say."""
    request, language = _for_rider(context, parsed.request, profile), parsed.language
    request = _fresh(context, request, profile) if seed is None else request.but(seed=seed)
    design = request_designer(context, language, remember_for=None if seed is None else NOBODY)
    if parsed.layout:
        design = partial(dictated, parsed.layout)
    with _refusing_in(language, request):
        settled = settle(request)
        rides, changes, ceiling = _series(request, parsed.sessions, design)
    say = partial(answers.said, zone=request.zone, language=language)
    sheets = (
        _sheet(entry.but(ride=answers.translated(ride, settled, language)), request, change)
        for entry, ride, change in zip(
            keep(context, rides), rides, ("", *map(say, changes)), strict=True
        )
    )
    return Designed(
        request=settled,
        sheets=tuple(sheets),
        language=language,
        progression=parsed.sessions > 1,
        notes=(*parsed.notes_on(*rides), *_short_of_work(rides[0], request), *map(say, ceiling)),
    )


def show_ride(context: Context, ride_id: str, profile: Profile | None) -> Designed:
    entry = library_ride(context, ride_id)
    request = _for_rider(context, _request_of(entry.ride, profile), profile)
    verdict = validate(entry.ride, request)
    unfinishable = (error for error in verdict.errors if error.rule == "w_prime_exhausted")
    notes = tuple(found.message for found in (*unfinishable, *verdict.notes))
    sheet = _sheet(entry.but(ride=entry.ride.but(notes=notes)), request)
    return Designed(request=request, sheets=(sheet,))


def reuse_ride(
    context: Context, ride_id: str, profile: Profile | None, *, minutes: int | None, harder: bool
) -> Designed:
    """A library ride again: as it was, in another length, or one step harder."""
    before = library_ride(context, ride_id).ride
    request = _for_rider(context, _request_of(before, profile), profile)
    resized = request if minutes is None else request.but(minutes=minutes)
    if harder:
        ride = compose(resized.but(follows=before))
    elif resized != request:
        ride = refit(before, resized, as_written=True)
    else:
        ride = before
    return show_ride(context, keep(context, [ride])[0].id, profile)


@contextmanager
def _refusing_in(language: Language, request: RideRequest) -> Iterator[None]:
    try:
        yield
    except ImpossibleRideError as error:
        raise ImpossibleRideError(answers.refusal(error.finding, request.zone, language)) from None


def _read(context: Context, text: str) -> tuple[Reading, tuple[str, ...]]:
    if (ask := connect_model(context)) is None:
        return parse(text), ()
    try:
        reading = reader.read(text, ask, model_settings(context))
    except ModelError as error:
        reading = parse(text)
        return reading, (error.reading_note(reading.language),)
    if not reading.doubt and account(text, reading).vital:  # Gemini dropped something.
        offline = parse(text)
        if not (offline.open_question() or account(text, offline).vital):
            return offline.but(language=reading.language), ()
    return reading, ()


def _fresh(context: Context, request: RideRequest, profile: Profile | None) -> RideRequest:
    """A new seed each time, and the rides that were lately asked for or planned."""
    today, asked = context.now.date(), lately(context)
    plans = context.store.find(Session, profile.id, today - RECENT, today + WEEK) if profile else []
    rides = [*(plan.ride for plan in plans if plan.ride), *(entry.ride for entry in asked)]
    seed = seed_from(today, max((entry.serial for entry in asked), default=0))
    return request.but(seed=seed, recent=to_avoid(rides, request))


def _series(
    request: RideRequest, sessions: int, design: Callable[[RideRequest], Ride]
) -> tuple[tuple[Ride, ...], tuple[Finding, ...], tuple[Finding, ...]]:
    """The rides, what changes at each step, and the ceiling if there is more than one."""
    if sessions == 1:
        return (design(request),), (), ()
    progression = build_progression(request, sessions, design)
    return progression.rides, progression.changes, (progression.ceiling,)


def _request_of(ride: Ride, profile: Profile | None) -> RideRequest:
    return RideRequest(
        zone=ride.zone,
        mode=ride.mode,
        minutes=round(ride.duration_s / 60),
        level=((profile and profile.cycling) or CyclingPreferences()).level,
        thresholds=_thresholds(profile),
    )


def _for_rider(context: Context, request: RideRequest, profile: Profile | None) -> RideRequest:
    return request.but(capacity=load_model(context, profile.id).capacity) if profile else request


def _thresholds(profile: Profile | None) -> Thresholds:
    return profile.thresholds if profile else Thresholds()


def _short_of_work(ride: Ride, request: RideRequest) -> Iterator[str]:
    minutes, asked = work_seconds(ride) / 60, request.work_minutes or 0
    if ride.kind and minutes < asked:
        yield (
            f"It holds {minutes:.3g} min of work, not {asked:g}: no more suits this kind of ride, "
            "its length and you."
        )


def _sheet(entry: LibraryRide, request: RideRequest, change: str = "") -> Sheet:
    ride = entry.ride.but(difficulty=difficulty(entry.ride, request.rider))
    return Sheet(
        entry=entry.but(ride=ride), load=ride_load(ride, request.thresholds), change=change
    )
