"""Asks the cycling engine for the rides that a week needs."""

import datetime as dt
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from engine.athlete.vocabulary import BodyArea
from engine.cycling.composer.compose import compose, recut, refit
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.composer.feasibility import settle
from engine.cycling.composer.kind_drafts import kind_drafts, most_work_minutes, pace_of
from engine.cycling.composer.next_step import next_steps, plain_steps
from engine.cycling.composer.recipes import ROAD_SHAPES
from engine.cycling.efforts import efforts, hard_steps, mean_pct
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import excesses
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.season.demands import Cap
from engine.planning.situation import Situation
from engine.training.dates import WEEK, monday_of
from engine.values import seed_from

Designer = Callable[[RideRequest], Ride]

_LOW_CADENCE_RPM = 75
_RECENT = 3 * WEEK
_SHORTEST_KEY_MINUTES = 30
_STEP_IN_ANOTHER_SHAPE = 1.1
_A_LITTLE_OVER = 1.15
_KEPT_SHARE = 0.6
_AT_THE_TOP = "you are near the most that suits your level and the time you have"
_NEAR_THE_TOP = 0.9
_OUT_OF_REACH = "more of the same would be too hard to finish"
_OUT_OF_TIME = "more of the same would not fit in the time you have"
_OVER_THE_LEVEL = "the last one had as much of those efforts as suits your level"
_AMPLE_MINUTES = 45
_JUST_TESTED = "your FTP test may change the watts already"
_CREDITED_SHARE = 0.6  # how far up a zone's range unplanned rides may start its progression
_EARNED_SHARE = 0.7  # and like work of ours may
_REHEARSED_SHARE = 0.8  # of the most for the level, for a rider who is used to a race's jumps
_ENOUGH_TO_FINISH = "more is not needed to finish"


def ride_request(situation: Situation, date: dt.date, zone: Zone, minutes: int) -> RideRequest:
    profile, (indoor, mode) = situation.profile, situation.venue_on(date)
    memory = _RECENT if zone.is_hard else WEEK  # easy rides have few shapes
    request = RideRequest(
        zone=zone,
        mode=mode,
        outdoor=not indoor,
        same_rests=True,
        small_drills=True,
        full_sections=True,
        minutes=minutes,
        thresholds=profile.thresholds,
        spare_knees=BodyArea.KNEE in situation.tender_areas(date),
        seed=seed_from(profile.id, date, zone),
        recent=tuple(
            plan.ride
            for plan in situation.plans
            if plan.ride
            and plan.ride.zone is zone
            and monday_of(date) - memory <= plan.date < monday_of(date)
        ),
    )
    return request.but(level=profile.cycling.level) if profile.cycling else request


def key_ride(
    request: RideRequest, dose: NextDose, *, first_share: float, step_back_share: float
) -> tuple[Ride, NextDose]:
    """The dose as a ride of the length asked for, and the dose as it had to be changed."""
    ride, changed = _uncapped(request, dose, first_share, step_back_share)
    if dose.cap and work_seconds(ride) > 60 * dose.cap.minutes:
        ride, changed = _capped(request, dose, dose.cap)
    if dose.last and changed.move is Move.ADVANCE and _raises_tempo_too_soon(dose, dose.last, ride):
        with suppress(ImpossibleRideError):
            return refit(dose.last, request), replace(dose, move=Move.HOLD, why=_JUST_TESTED)
    if dose.move is Move.ADVANCE and (fresh := _in_place_of_a_repeat(ride, changed, request)):
        why = dose.cap.why if dose.cap else _why_no_more(ride, request)
        why = changed.why if changed.move is Move.HOLD else why
        return fresh, replace(changed, move=Move.VARY, why=why)
    return ride, changed


def _raises_tempo_too_soon(dose: NextDose, last: Ride, ride: Ride) -> bool:
    if not dose.follows_a_test or ride.zone is not Zone.TEMPO or ride.kind:
        return False
    return round(mean_pct(hard_steps(ride))) > round(mean_pct(hard_steps(last)))


def _why_no_more(ride: Ride, request: RideRequest) -> str:
    most = most_work_minutes(request.kind, request) if request.kind else _range(request)[1]
    if work_seconds(ride) >= _NEAR_THE_TOP * 60 * most:
        return _AT_THE_TOP
    return _why_no_step(ride, request)


def _why_no_step(ride: Ride, request: RideRequest) -> str:
    """What keeps these efforts from growing: the rider's W′, the time, or else the level."""

    def can_grow(minutes: int) -> bool:
        longer = request.but(minutes=minutes, follows=ride)
        with suppress(ImpossibleRideError):
            if request.kind:
                return any(kind_drafts(request.kind, settle(longer)))
            steps = chain(next_steps(ride, longer, minutes), plain_steps(ride, longer))
            return any(work_seconds(step) > work_seconds(ride) for step in steps)
        return False

    if can_grow(minutes := request.minutes or 0):
        return (
            f"{_OUT_OF_REACH} late in a ride of this length"
            if ride.kind and ride.kind.ends_late
            else _OUT_OF_REACH
        )
    return _OUT_OF_TIME if can_grow(minutes + _AMPLE_MINUTES) else _OVER_THE_LEVEL


def _first_step(steps: Iterable[Ride], request: RideRequest, most_minutes: float) -> Ride | None:
    for step in steps:
        if work_seconds(step) <= 60 * most_minutes and not excesses(step, request):
            with suppress(ImpossibleRideError):
                return refit(step, request)
    return None


def _in_place_of_a_repeat(ride: Ride, dose: NextDose, request: RideRequest) -> Ride | None:
    """The same efforts may come twice running, if the second time is harder, and never thrice."""
    lately = dose.lately or ((dose.last,) if dose.last else ())
    run = lately[-2:] if dose.move is Move.ADVANCE else lately[-1:]
    is_too_short = len(run) < 1 + (dose.move is Move.ADVANCE)
    if is_too_short or any(_efforts_s(one) != _efforts_s(ride) for one in run):
        return None
    for stale in (lately, lately[-1:]):
        with suppress(ImpossibleRideError):
            fresh = recut(stale, request, dose.cap.minutes if dose.cap else math.inf)
            if _efforts_s(fresh) != _efforts_s(ride) and not _prepares_less(fresh, ride):
                return fresh
    return None


def _prepares_less(fresh: Ride, ride: Ride) -> bool:
    """Tempo, or a ride for an event, keeps its work and most of its longest effort."""
    longest_s, before_s = (max(_efforts_s(one), default=0) for one in (fresh, ride))
    if fresh.kind is None:
        return fresh.zone is Zone.TEMPO and longest_s < _KEPT_SHARE * before_s
    is_one_effort = not fresh.kind.ends_late or (fresh.zone is Zone.THRESHOLD)
    is_chopped = is_one_effort and longest_s < _KEPT_SHARE * before_s
    return is_chopped or work_seconds(fresh) < work_seconds(ride)


def _efforts_s(ride: Ride) -> list[int]:
    return [seconds_of(effort) for effort in efforts(ride)]


def _capped(request: RideRequest, dose: NextDose, cap: Cap) -> tuple[Ride, NextDose]:
    """A step that adds less time or none; else plain efforts up to the cap; else the last again."""
    last, most = dose.last, with_at_most(request.but(plain=True), cap.minutes)
    if last and work_seconds(last) <= 60 * cap.minutes and not why_reshape(last, request):
        can_step = dose.move is Move.ADVANCE and not last.kind
        steps = (
            chain(next_steps(last, request, request.minutes or 0), plain_steps(last, request))
            if can_step
            else ()
        )
        if step := _first_step(steps, request, cap.minutes):
            return step, replace(dose, steps=1, why="")
        if can_step and work_seconds(last) < work_seconds(most) <= 60 * cap.minutes:
            return most, replace(dose, move=Move.VARY, why=cap.why)
        with suppress(ImpossibleRideError):
            return refit(last, request), replace(dose, move=Move.HOLD, why=cap.why)
    return most, replace(dose, move=Move.VARY if last else Move.START, why=cap.why)


def _uncapped(
    request: RideRequest, dose: NextDose, first_share: float, step_back_share: float
) -> tuple[Ride, NextDose]:
    if dose.last is None:
        return _first(request, dose, first_share), dose
    last_minutes = work_seconds(dose.last) / 60
    if dose.move is Move.STEP_BACK:
        return with_work(request, dose.work_minutes or last_minutes * step_back_share), dose
    why = why_reshape(dose.last, request)
    with suppress(ImpossibleRideError):
        if not why and dose.move is Move.ADVANCE:
            return _advanced(dose.last, request, dose)
        if not why:
            return refit(dose.last, request), dose
    if request.kind and not why:
        why = _ENOUGH_TO_FINISH if request.gentle else _why_no_more(dose.last, request)
        return shortened(dose.last, request), replace(dose, move=Move.HOLD, why=why)
    if why or dose.move is not Move.ADVANCE:
        ride = with_work(request, last_minutes)
        return ride, replace(dose, move=Move.VARY, why=why or _why_no_more(ride, request))
    if step := _first_step(plain_steps(dose.last, request), request, math.inf):
        return step, replace(dose, steps=1, why="")
    ride = with_work(request, last_minutes * _STEP_IN_ANOTHER_SHAPE)
    if work_seconds(ride) < work_seconds(dose.last):
        with suppress(ImpossibleRideError):
            why = _why_no_more(dose.last, request)
            return refit(dose.last, request), replace(dose, move=Move.HOLD, why=why)
    has_grown = work_seconds(ride) > work_seconds(dose.last)
    why = (_why_no_step if has_grown else _why_no_more)(dose.last, request)
    return ride, replace(dose, move=Move.VARY, why=why)


def _first(request: RideRequest, dose: NextDose, first_share: float) -> Ride:
    if request.kind and dose.is_earned:
        return with_at_most(request, _REHEARSED_SHARE * most_work_minutes(request.kind, request))
    if request.kind:
        return compose(request)
    top_share = _EARNED_SHARE if dose.is_earned else _CREDITED_SHARE
    first, most = (first_dose_minutes(request, share) for share in (first_share, top_share))
    minutes = max(first, min(dose.work_minutes or 0, most))
    if dose.cap:
        earned = min(dose.work_minutes or 0, dose.cap.minutes) * dose.is_earned
        minutes = min(minutes, max(dose.cap.first_minutes, earned))
    return with_work(request.but(plain=request.plain or minutes > first), minutes)


def _advanced(last: Ride, request: RideRequest, dose: NextDose) -> tuple[Ride, NextDose]:
    """A second step is taken where there is one."""
    ride = compose(request.but(follows=last))
    if dose.steps == 1:
        return ride, dose
    with suppress(ImpossibleRideError):
        return compose(request.but(follows=ride)), dose
    return ride, replace(dose, steps=1, why="")


def why_reshape(ride: Ride, request: RideRequest) -> str | None:
    """Why these intervals cannot be ridden again as they are."""
    if request.spare_knees and loads_the_knee(ride):
        return "low cadence would load your knee"
    if ride.mode is not request.mode:
        return f"this one goes by {'power' if request.mode == 'power' else 'heart rate'}"
    if request.outdoor and not ride.kind and ride.recipe and ride.recipe.shape not in ROAD_SHAPES:
        return "this one is for the road"
    return None


def loads_the_knee(ride: Ride) -> bool:
    return any(step.cadence_rpm[0] < _LOW_CADENCE_RPM for step in ride.steps if step.cadence_rpm)


def easy_ride(request: RideRequest) -> Ride:
    """The intensity is a wish: a very short ride is mostly warmup, and may not reach it."""
    with suppress(ImpossibleRideError):
        return compose(request)
    return compose(request.but(intensity_factor=None))


def shortened(ride: Ride, request: RideRequest) -> Ride:
    """The same intervals in less time, or as many of them as fit."""
    if not why_reshape(ride, request):
        with suppress(ImpossibleRideError):
            return refit(ride, request)
    alike = request.but(kind=ride.kind, pace_pct=pace_of(ride) if ride.kind else None)
    return with_work(alike, work_seconds(ride) / 60)


def shortest(ride: Ride, request: RideRequest, at_least: int) -> Ride:
    """The same intervals in the shortest ride that suits them."""
    for minutes in range(at_least, ride.duration_s // 60, 5):
        shorter = request.but(minutes=minutes)
        if ride.kind or _range(shorter)[1] * 60 >= work_seconds(ride):
            with suppress(ImpossibleRideError):
                return refit(ride, shorter)
    return ride


def first_of_its_kind(request: RideRequest, most_minutes: float) -> Ride:
    """The dose that a rider of this level starts with, as far as the ride has room for it."""
    return with_at_most(request, min(work_seconds(compose(request)) / 60, most_minutes))


def first_dose_minutes(request: RideRequest, share: float) -> float:
    least, most = _range(request)
    return least + (most - least) * share


def with_work(request: RideRequest, work_minutes: float) -> Ride:
    """A dose below the range for this length is composed as a shorter ride, then refitted."""
    if request.kind:
        return compose(request.but(work_minutes=work_minutes))
    shorter = request
    for minutes in range(request.minutes or 0, _SHORTEST_KEY_MINUTES - 1, -5):
        shorter = request.but(minutes=minutes)
        if _range(shorter)[0] <= work_minutes:
            break
    least, most = _range(shorter)
    return refit(compose(shorter.but(work_minutes=min(max(work_minutes, least), most))), request)


def cut_down(full: Ride, request: RideRequest, share: float) -> Ride:
    """Less of the same work. A taper is no time to meet a new format, so the efforts are plain."""
    minutes = work_seconds(full) / 60 * share
    if request.kind:
        return with_at_most(request, minutes)
    return with_at_most(request.but(plain=True), minutes * _A_LITTLE_OVER, minutes)


def with_at_most(request: RideRequest, work_minutes: float, aim: float | None = None) -> Ride:
    """Doses come in steps, so the nearest may be too much. The smallest stands if all are."""
    for share in (1, 0.9, 0.8, 0.65, 0.5):
        ride = with_work(request, (aim or work_minutes) * share)
        if work_seconds(ride) <= 60 * work_minutes:
            break
    return ride


def _range(request: RideRequest) -> tuple[float, float]:
    minutes, full = request.minutes or 0, request.full_sections
    return work_range(request.zone, minutes, request.level, full_sections=full) or (0, 0)
