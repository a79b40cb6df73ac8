"""Turns a dose into a ride: the first of its zone, the next step, the same again or a step back."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.feasibility import settle
from engine.cycling.composer.harder import changes, falls_back
from engine.cycling.composer.kind_drafts import kind_drafts, most_work_minutes
from engine.cycling.composer.next_step import consolidations, harder_shapes, next_steps, plain_steps
from engine.cycling.composer.shapes import SHAPES, STEADY
from engine.cycling.efforts import hard_steps, mean_pct
from engine.cycling.kinds import RideKind
from engine.cycling.prescription import PRESCRIPTIONS
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import excesses
from engine.cycling.workout import BY_HAND, Ride
from engine.cycling.zones import Zone
from engine.planning.doses import Move, NextDose
from engine.planning.rides import (
    fewer_efforts,
    first_dose_minutes,
    in_shape,
    shortened,
    why_reshape,
    with_at_most,
    with_work,
    work_minutes_range,
)
from engine.planning.season.demands import Cap

_SUSTAINED = (Zone.TEMPO, Zone.SWEET_SPOT)
_SHORT_EFFORTS = "30_15"
_OTHER_FORM_MINUTES = {_SHORT_EFFORTS: 19.5, STEADY: 16}  # 3×13 (Rønnestad 2015), and 4×4
_NEW_FORM_SHARE = 0.8  # of the old one's work, so that it has room to grow. Ours.
_NEARLY_AS_MUCH = 0.75
_AT_THE_TOP = "you are near the most that suits your level"
_NEAR_THE_TOP = 0.9
_OUT_OF_REACH = "more of the same would be too hard to finish"
_OUT_OF_TIME = "more of the same would not fit in the time that the day has"
_OVER_THE_LEVEL = "the last one had as much of those efforts as suits your level"
_AMPLE_MINUTES = 45
_JUST_TESTED = "your FTP test may change the watts already"
_CREDITED_SHARE = 0.6  # how far up a zone's range unplanned rides may start its progression
_EARNED_SHARE = 0.7  # and like work of ours may
_FIRST_SHARES = {
    Level.INTERMEDIATE: {Zone.VO2MAX: 0.5},
    Level.ADVANCED: {Zone.VO2MAX: 0.35, Zone.ANAEROBIC: 0.2},
    Level.ELITE: {Zone.VO2MAX: 0.5, Zone.ANAEROBIC: 0.5},
}
_REHEARSED_SHARE = 0.8  # of the most for the level, for a rider who is used to a race's jumps
_ENOUGH_FOR_NOW = "that is enough work in one ride for now"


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
    return ride, changed


def _raises_tempo_too_soon(dose: NextDose, last: Ride, ride: Ride) -> bool:
    if not dose.follows_a_test or ride.zone is not Zone.TEMPO or ride.kind:
        return False
    return is_more_power(last, ride)


def is_more_power(last: Ride, ride: Ride) -> bool:
    return round(mean_pct(hard_steps(ride))) > round(mean_pct(hard_steps(last)))


def _why_no_more(ride: Ride, request: RideRequest) -> str:
    most = (
        most_work_minutes(request.kind, request) if request.kind else work_minutes_range(request)[1]
    )
    if work_seconds(ride) >= _NEAR_THE_TOP * 60 * most:
        has_time = request.kind or most >= PRESCRIPTIONS[ride.zone].dose(request.level).most_minutes
        return _AT_THE_TOP if has_time else f"{_AT_THE_TOP} and the time you have"
    return _why_no_step(ride, request)


def _why_no_step(ride: Ride, request: RideRequest) -> str:
    """What keeps these efforts from growing: the rider's W′, the time, or else the level."""

    def can_grow(minutes: int) -> bool:
        longer = request.but(minutes=minutes, follows=ride)
        with suppress(ImpossibleRideError):
            if request.kind:
                return any(kind_drafts(request.kind, settle(longer)))
            steps = (step for step in _steps(ride, longer) if not falls_back(ride, step))
            return any(work_seconds(step) > work_seconds(ride) for step in steps)
        return False

    if can_grow(minutes := request.minutes or 0):
        return (
            f"{_OUT_OF_REACH} late in a ride of this length"
            if ride.kind and ride.kind.ends_late
            else _OUT_OF_REACH
        )
    return _OUT_OF_TIME if can_grow(minutes + _AMPLE_MINUTES) else _OVER_THE_LEVEL


def _steps(last: Ride, request: RideRequest) -> Iterator[Ride]:
    """More work, longer efforts and a harder shape come before more power. Less rest is last."""
    minutes = request.minutes or 0
    steps = next_steps(last, request, minutes)
    yield from (step for step in steps if changes(last, step)[0][0].rule != "intensity")
    yield from plain_steps(last, request)
    yield from consolidations(last, request)
    yield from harder_shapes(last, request)
    yield from next_steps(last, request.but(same_rests=not last.zone.is_hard), minutes)[::-1]


def _next(last: Ride, request: RideRequest, most_minutes: float = math.inf) -> Ride | None:
    """A harder ride, and never one with clearly shorter efforts or less power.

    Hard work that is held to `most_minutes` is not made harder by its power or rests either.
    """
    if last.kind:
        with suppress(ImpossibleRideError):
            step = compose(request.but(follows=last))
            if work_seconds(step) <= 60 * most_minutes and not falls_back(last, step):
                return step
        return None
    for step in _steps(last, request):
        is_allowed = work_seconds(step) <= 60 * most_minutes and not falls_back(last, step)
        keeps_its_pace = request.gentle or request.mode is Mode.HR  # a beat more cannot be ridden
        keeps_its_pace |= most_minutes < math.inf and last.zone is not Zone.TEMPO
        is_allowed &= not (keeps_its_pace and is_more_power(last, step))
        is_allowed &= not (most_minutes < math.inf and has_less_rest(last, step))
        if is_allowed and not excesses(step, request):
            with suppress(ImpossibleRideError):
                return refit(step, request)
    return None


def has_less_rest(last: Ride, step: Ride) -> bool:
    """Between hard efforts."""
    old, new = last.recipe, step.recipe
    return bool(old and new and last.zone.is_hard and new.rest_s < old.rest_s)


def _capped(request: RideRequest, dose: NextDose, cap: Cap) -> tuple[Ride, NextDose]:
    """A step that adds less time or none; else the last again; else as much as the cap allows."""
    last = dose.last
    if last and work_seconds(last) <= 60 * cap.minutes and not why_reshape(last, request):
        if dose.move is Move.ADVANCE and (step := _next(last, request, cap.minutes)):
            return step, replace(dose, steps=1, why="")
        with suppress(ImpossibleRideError):
            return refit(last, request), replace(dose, move=Move.HOLD, why=cap.why)
    ride = last and fewer_efforts(last, request, cap.minutes)
    ride = ride or with_at_most(request.but(plain=True), cap.minutes)
    return ride, replace(dose, move=Move.VARY if last else Move.START, why=cap.why)


def _uncapped(
    request: RideRequest, dose: NextDose, first_share: float, step_back_share: float
) -> tuple[Ride, NextDose]:
    if (last := dose.last) is None:
        return _first(request, dose, first_share), dose
    last_minutes = work_seconds(last) / 60
    less = dose.work_minutes or last_minutes * step_back_share
    if dose.is_only_stale and not request.kind and less < first_dose_minutes(request, first_share):
        dose = replace(dose, move=Move.HOLD)
    if dose.move is Move.STEP_BACK:
        fewer = fewer_efforts(last, request, less) if last.zone is Zone.VO2MAX else None
        return fewer or with_work(request.but(plain=True), less), dose
    if why := why_reshape(last, request):
        return with_work(request, last_minutes), replace(dose, move=Move.VARY, why=why)
    if dose.move is Move.ADVANCE:
        if advanced := _advanced(last, request, dose):
            return advanced
        is_enough = request.kind and request.gentle
        why = _ENOUGH_FOR_NOW if is_enough else _why_no_more(last, request)
        if not (last.recipe or last.kind):  # written by hand, and not ours to hand back
            why = f"it follows {last.name}"
            return with_work(request, last_minutes), replace(dose, move=Move.VARY, why=why)
        if dose.was_repeated and (other := _in_the_other_form(last, request)):
            return other, replace(dose, move=Move.VARY, why=f"{last.name} cannot grow any further")
        dose = replace(dose, move=Move.HOLD, why=why)
    elif not (last.recipe or last.kind) and last.designer == BY_HAND:
        return with_work(request, last_minutes), replace(dose, move=Move.VARY)
    with suppress(ImpossibleRideError):
        return refit(last, request), dose
    if request.kind:
        return shortened(last, request), replace(dose, move=Move.HOLD, why=_OUT_OF_TIME)
    return _as_much_as_fits(last, request), replace(dose, move=Move.VARY, why=_OUT_OF_TIME)


def _as_much_as_fits(last: Ride, request: RideRequest) -> Ride:
    """Fewer of the same efforts, unless others keep more sweet spot, or far more other work."""
    minutes = work_seconds(last) / 60
    fewer = fewer_efforts(last, request, minutes)
    other = with_at_most(request.but(plain=True), minutes)
    share = _NEARLY_AS_MUCH if last.zone is not Zone.SWEET_SPOT else 1
    return fewer if fewer and work_seconds(fewer) >= share * work_seconds(other) else other


def _first(request: RideRequest, dose: NextDose, first_share: float) -> Ride:
    if request.kind and dose.is_earned:
        share = _EARNED_SHARE if request.kind is RideKind.SURGES else _REHEARSED_SHARE
        return with_at_most(request, share * most_work_minutes(request.kind, request))
    if request.kind:
        return compose(request)
    if not dose.cap:  # under one, a progression needs the room to grow
        first_share = _FIRST_SHARES.get(request.level, {}).get(request.zone, first_share)
    top_share = _EARNED_SHARE if dose.is_earned else _CREDITED_SHARE
    first, most = (first_dose_minutes(request, share) for share in (first_share, top_share))
    minutes = max(first, min(dose.work_minutes or 0, most))
    if dose.cap:
        earned = min(dose.work_minutes or 0, dose.cap.minutes) * dose.is_earned
        minutes = min(minutes, max(dose.cap.first_minutes, earned))
    if request.level is Level.BEGINNER and request.zone in _SUSTAINED and not dose.work_minutes:
        # A beginner's first sustained work comes in three short efforts.
        return in_shape(STEADY, request, minutes, reps=3) or with_work(request, minutes)
    is_plain = request.plain or minutes > first or request.level is Level.BEGINNER
    return with_work(request.but(plain=is_plain), minutes)


def _in_the_other_form(last: Ride, request: RideRequest) -> Ride | None:
    """VO2max goes on from long efforts to short ones with little rest, and back again."""
    is_free = not (last.kind or request.outdoor or request.least_effort_minutes)
    if not (last.recipe and is_free and last.zone is Zone.VO2MAX):
        return None
    shape = STEADY if SHAPES[last.recipe.shape].on_off_s else _SHORT_EFFORTS
    suits = SHAPES[shape].suits(last.zone, request.mode, request.level)
    minutes = min(_NEW_FORM_SHARE * work_seconds(last) / 60, _OTHER_FORM_MINUTES[shape])
    return in_shape(shape, request, minutes) if suits else None


def _advanced(last: Ride, request: RideRequest, dose: NextDose) -> tuple[Ride, NextDose] | None:
    """A second step is taken where there is one."""
    if not (ride := _next(last, request)):
        return None
    if dose.steps == 1:
        return ride, dose
    further = _next(ride, request)
    return (further, dose) if further else (ride, replace(dose, steps=1, why=""))
