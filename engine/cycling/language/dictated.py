"""A ride whose main set the rider spelt out: "2x20 at threshold", or "over-unders"."""

from engine.cycling.composer import compose
from engine.cycling.drafts import draft
from engine.cycling.feasibility import settle, settled_minutes
from engine.cycling.language.reading import Style
from engine.cycling.prescription import PRESCRIPTIONS, usual_pct
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.rules import validate
from engine.cycling.shapes import STEADY
from engine.cycling.solver import solve
from engine.cycling.workout import Recipe, Ride
from engine.values import Value

_SEEDS_TO_TRY = 32
_SHAPES = {
    Style.OVER_UNDERS: ("over_unders", "long_over_unders", "criss_cross"),
    Style.MICRO_INTERVALS: ("30_30", "30_15", "40_20", "20_40"),
    Style.HIGH_CADENCE: ("high_cadence", "leg_speed"),
}


class Layout(Value):
    repeats: int | None = None
    """This many equal intervals share the request's `work_minutes`."""
    style: Style | None = None

    def is_met_by(self, ride: Ride) -> bool:
        shape = ride.recipe and ride.recipe.shape
        return self.style is None or shape in _SHAPES.get(self.style, (self.style,))


def dictated(layout: Layout, request: RideRequest) -> Ride:
    """Where the zone, level or time has no room for the style, a ride without it."""
    if request.follows:
        return compose(request)
    if layout.repeats:
        return _in_equal_intervals(request, layout.repeats)
    seeds = range(request.seed, request.seed + _SEEDS_TO_TRY)
    rides = (compose(request.but(seed=seed, recent=())) for seed in seeds)
    return next(filter(layout.is_met_by, rides), None) or compose(request)


def _in_equal_intervals(request: RideRequest, repeats: int) -> Ride:
    """`work_minutes` in equal intervals, with the usual rests or, if time is short, the least."""
    request = settle(request)
    rep_s = max(1, round((request.work_minutes or 0) * 60 / repeats))
    usual_s, shortest_s = PRESCRIPTIONS[request.zone].rests_after(rep_s)
    pct = usual_pct(request.zone, request.mode, rep_s)
    recipe = Recipe(shape=STEADY, pct=pct, reps=repeats, rep_s=rep_s, rest_s=usual_s)
    try:
        ride = draft(recipe, request, settled_minutes(request))
    except ImpossibleRideError:
        ride = draft(recipe.but(rest_s=shortest_s), request, settled_minutes(request))
    ride = solve(ride, request)
    verdict = validate(ride, request)
    if verdict.errors:
        raise ImpossibleRideError(verdict.errors[0])
    return ride.but(notes=tuple(note.message for note in verdict.notes))
