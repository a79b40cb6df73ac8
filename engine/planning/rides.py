"""Asks the cycling engine for the rides that a week needs."""

import datetime as dt
from collections.abc import Callable
from contextlib import suppress

from engine.athlete.vocabulary import BodyArea
from engine.cycling.composer.compose import compose, refit
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.composer.drafts import draft
from engine.cycling.composer.harder import mean_effort_s
from engine.cycling.composer.kind_drafts import pace_of
from engine.cycling.composer.recipes import ROAD_SHAPES, fitting_cuts, recipe_of
from engine.cycling.composer.shapes import SHAPES, STEADY
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Ride, unrolled
from engine.cycling.zones import Zone
from engine.planning.situation import Situation
from engine.training.dates import WEEK, monday_of
from engine.values import seed_from

Designer = Callable[[RideRequest], Ride]

_LOW_CADENCE_RPM = 75
_RECENT = 3 * WEEK
_BEFORE_LOW_CADENCE = 4 * WEEK  # from when a knee has healed. Ours.
_SHORTEST_KEY_MINUTES = 30
_STANDS_ALONE_S = 10 * 60  # one effort or set of this length makes a ride
_A_LITTLE_OVER = 1.15
_KEPT_SHARE = 0.7


def ride_request(situation: Situation, date: dt.date, zone: Zone, minutes: int) -> RideRequest:
    profile, (indoor, mode) = situation.profile, situation.venue_on(date)
    memory = _RECENT if zone.is_hard else WEEK  # easy rides have few shapes
    sore = situation.tender_areas(date) | profile.injured_areas(date - _BEFORE_LOW_CADENCE)
    request = RideRequest(
        zone=zone,
        mode=mode,
        outdoor=not indoor,
        same_rests=True,
        small_drills=True,
        full_sections=True,
        minutes=minutes,
        thresholds=profile.thresholds,
        spare_knees=BodyArea.KNEE in sore,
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


def in_shape(
    shape: str, request: RideRequest, work_minutes: float, reps: int | None = None
) -> Ride | None:
    minutes = request.minutes or 0
    cuts = fitting_cuts(shape, request, minutes, any_dose=False)
    fitting = (cut for cut in cuts if reps in (None, cut.reps))
    for cut in sorted(
        fitting, key=lambda cut: (abs(cut.work_s / 60 - work_minutes) // 1, cut.reps)
    )[:1]:
        with suppress(ImpossibleRideError):
            return refit(draft(recipe_of(shape, cut, request), request, minutes), request)
    return None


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
    """The intensity is a wish: a very short ride is mostly warmup, and may not reach it.

    Nor is a steady ride split into two paces to meet it exactly.
    """
    unaimed = request.but(intensity_factor=None)
    with suppress(ImpossibleRideError):
        ride = compose(request)
        is_steady = ride.recipe is not None and ride.recipe.shape == STEADY
        is_split = is_steady and len({step.mid_pct for step in unrolled(ride.main)}) > 1
        return refit(ride, unaimed) if is_split else ride
    return compose(unaimed)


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
        if ride.kind or work_minutes_range(shorter)[1] * 60 >= work_seconds(ride):
            with suppress(ImpossibleRideError):
                return refit(ride, shorter)
    return ride


def first_of_its_kind(request: RideRequest, most_minutes: float) -> Ride:
    """The dose that a rider of this level starts with, as far as the ride has room for it."""
    return with_at_most(request, min(work_seconds(compose(request)) / 60, most_minutes))


def first_dose_minutes(request: RideRequest, share: float) -> float:
    least, most = work_minutes_range(request)
    return least + (most - least) * share


def with_work(request: RideRequest, work_minutes: float) -> Ride:
    """A dose below the range for this length is composed as a shorter ride, then refitted."""
    if request.kind:
        return compose(request.but(work_minutes=work_minutes))
    shorter = request
    for minutes in range(request.minutes or 0, _SHORTEST_KEY_MINUTES - 1, -5):
        shorter = request.but(minutes=minutes)
        if work_minutes_range(shorter)[0] <= work_minutes:
            break
    least, most = work_minutes_range(shorter)
    return refit(compose(shorter.but(work_minutes=min(max(work_minutes, least), most))), request)


def cut_down(full: Ride, request: RideRequest, share: float) -> Ride:
    """Less of the same work. A taper is no time to meet a new format, so the efforts are plain."""
    minutes = work_seconds(full) / 60 * share
    if request.kind:
        return with_at_most(request, minutes)
    most = minutes * _A_LITTLE_OVER
    cut = fewer_efforts(full, request, most) or with_at_most(request.but(plain=True), most, minutes)
    if full.recipe and not full.kind and mean_effort_s(cut) > mean_effort_s(full):
        return in_shape(STEADY, request, minutes, reps=full.recipe.reps) or cut
    return cut


def in_short_efforts(ride: Ride, request: RideRequest) -> Ride:
    """About the same minutes of work, in three efforts."""
    return in_shape(STEADY, request, work_seconds(ride) / 60, reps=3) or ride


def fewer_efforts(full: Ride, request: RideRequest, most_minutes: float) -> Ride | None:
    """Fewer efforts of the same length and power, if they come near the minutes allowed."""
    recipe = full.recipe
    if full.kind or not recipe or full.mode is not request.mode:
        return None
    shape = recipe.shape if SHAPES[recipe.shape].on_off_s else STEADY
    for reps in range(recipe.reps - 1, 0 if recipe.rep_s >= _STANDS_ALONE_S else 1, -1):
        with suppress(ImpossibleRideError):
            ride = draft(recipe.but(shape=shape, reps=reps), request, request.minutes or 0)
            is_near = _KEPT_SHARE <= work_seconds(ride) / 60 / most_minutes <= 1
            if is_near and not why_reshape(ride, request):
                return refit(ride, request)
    return None


def with_at_most(request: RideRequest, work_minutes: float, aim: float | None = None) -> Ride:
    """Doses come in steps, so the nearest may be too much. The smallest stands if all are."""
    for share in (1, 0.9, 0.8, 0.65, 0.5):
        ride = with_work(request, (aim or work_minutes) * share)
        if work_seconds(ride) <= 60 * work_minutes:
            break
    return ride


def work_minutes_range(request: RideRequest) -> tuple[float, float]:
    minutes, full = request.minutes or 0, request.full_sections
    return work_range(request.zone, minutes, request.level, full_sections=full) or (0, 0)
