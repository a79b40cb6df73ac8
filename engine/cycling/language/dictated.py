"""A ride whose intervals the rider spelt out, such as "2x20 at threshold"."""

from engine.cycling.drafts import draft
from engine.cycling.feasibility import settle, settled_minutes
from engine.cycling.prescription import PRESCRIPTIONS, usual_pct
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.rules import validate
from engine.cycling.shapes import STEADY
from engine.cycling.solver import solve
from engine.cycling.workout import Recipe, Ride


def dictated(request: RideRequest, repeats: int) -> Ride:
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
