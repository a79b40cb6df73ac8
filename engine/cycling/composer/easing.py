"""Lowers a set's intensity until a coach would prescribe it to this rider."""

from engine.cycling.composer.drafts import draft
from engine.cycling.composer.solver import moved
from engine.cycling.efforts import work_of
from engine.cycling.prescription import notch_pct
from engine.cycling.request import RideRequest
from engine.cycling.validator.rules import excesses, leaves_zone
from engine.cycling.workout import Ride
from engine.cycling.zones import band


def eased(ride: Ride, request: RideRequest) -> Ride:
    """The ride as it is, or as little lower as will do. It stops at the bottom of its zone."""
    while excesses(ride, request) and (lower := _lowered(ride, request)):
        if any(leaves_zone(lower, request)) and not any(leaves_zone(ride, request)):
            break
        ride = lower
    return ride


def _lowered(ride: Ride, request: RideRequest) -> Ride | None:
    low, by_pct = band(ride.zone, ride.mode)[0] + 1, max(1, notch_pct(ride.zone, ride.mode) // 2)
    if ride.recipe and not ride.kind:
        recipe = ride.recipe.but(pct=ride.recipe.pct - by_pct)
        return draft(recipe, request, ride.duration_s // 60) if recipe.pct >= low else None
    work = set(work_of(ride).in_zone)
    lower = {step: moved(step, -by_pct, ride) for step in work if step.mid_pct - by_pct >= low}
    main = (b.but(steps=tuple(lower.get(step, step) for step in b.steps)) for b in ride.main)
    return ride.but(main=tuple(main)) if lower else None
