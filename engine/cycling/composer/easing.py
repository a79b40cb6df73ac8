"""Lowers a set's intensity until a coach would prescribe it to this rider."""

from engine.cycling.composer.drafts import draft
from engine.cycling.composer.shapes import STEADY
from engine.cycling.composer.solver import moved
from engine.cycling.efforts import work_of
from engine.cycling.prescription import notch_pct
from engine.cycling.request import RideRequest
from engine.cycling.validator.rules import excesses
from engine.cycling.workout import Ride
from engine.cycling.zones import band

_SWING_PCT = 2
"""How far under its usual intensity a shaped interval may dip."""


def eased(ride: Ride, request: RideRequest) -> Ride:
    """The ride as it is, or as little lower as will do. It stops at the bottom of its zone."""
    low, by_pct = band(ride.zone, ride.mode)[0] + 1, max(1, notch_pct(ride.zone, ride.mode) // 2)
    while excesses(ride, request):
        if ride.recipe and not ride.kind:
            swing_pct = 0 if ride.recipe.shape == STEADY else _SWING_PCT
            if (pct := ride.recipe.pct - by_pct) < low + swing_pct:
                break
            ride = draft(ride.recipe.but(pct=pct), request, ride.duration_s // 60)
            continue
        work = set(work_of(ride).in_zone)
        if max((step.mid_pct for step in work), default=0) - by_pct < low:
            break
        lower = {step: moved(step, -by_pct, ride) for step in work}
        main = (b.but(steps=tuple(lower.get(step, step) for step in b.steps)) for b in ride.main)
        ride = ride.but(main=tuple(main))
    return ride
