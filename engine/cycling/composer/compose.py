"""The offline designer: builds a ride from parameters, and returns only what validates."""

from collections.abc import Iterable, Iterator

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import around, draft
from engine.cycling.composer.feasibility import settle, settled_minutes
from engine.cycling.composer.landing import landed_rides
from engine.cycling.composer.next_step import CeilingError, easy_recipe, next_steps
from engine.cycling.composer.recipes import fitting_cuts, recipe_of, recipes
from engine.cycling.composer.shapes import STEADY
from engine.cycling.efforts import intervals_of
from engine.cycling.findings import finding
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride
from engine.cycling.zones import band

_DRAFTS_TO_COMPARE = 6


def compose(request: RideRequest) -> Ride:
    """A validated ride that fills the time to the second. The same request gives the same ride."""
    if request.follows and not request.openers:
        return _follow(request.follows, request)
    request = settle(request)
    minutes = settled_minutes(request)
    if request.tss is None:
        return _first_sound(_drafts(request, minutes), request)
    return _first_sound(landed_rides(request, minutes, request.tss), request)


def refit(ride: Ride, request: RideRequest) -> Ride:
    """The same intervals in a ride of another length. Only an easy ride takes a load target."""
    request = request.but(zone=ride.zone, mode=ride.mode, follows=None, work_minutes=None)
    request = settle(request if ride.zone.is_easy else request.but(tss=None, intensity_factor=None))
    minutes = settled_minutes(request)
    if ride.zone.is_easy:
        recipe = easy_recipe(ride, request, minutes)
        if request.tss is not None:
            return _first_sound(landed_rides(request, minutes, request.tss, recipe), request)
        plain = recipe.but(shape=STEADY)
        return _first_sound((draft(each, request, minutes) for each in (recipe, plain)), request)
    if ride.recipe:
        return _first_sound([draft(ride.recipe, request, minutes)], request)
    fitted = around(intervals_of(ride), ride.name, request, minutes)
    return _first_sound([fitted.but(designer=ride.designer)], request)


def _follow(before: Ride, request: RideRequest) -> Ride:
    if request.zone.is_easy and before.zone is request.zone and request.target_tss is not None:
        return refit(before, request)
    request = settle(request.but(tss=None, intensity_factor=None))
    minutes = settled_minutes(request)
    try:
        return _first_sound(next_steps(before, request, minutes), request)
    except ImpossibleRideError:
        message = (
            "In {minutes} min and at this level, no step is left after {work_minutes} min in the "
            "zone. Allow more time, hold this dose, or change zone."
        )
        work_minutes = work_seconds(before) / 60
        raise CeilingError(
            finding("ceiling_reached", message, minutes=minutes, work_minutes=work_minutes)
        ) from None


def _drafts(request: RideRequest, minutes: int) -> Iterator[Ride]:
    for recipe in recipes(request, minutes):
        yield draft(recipe, request, minutes)
    if not request.zone.is_easy:
        # For a rider whose W′ is too small for any usual set.
        gentlest_pct = band(request.zone, request.mode)[0] + 1
        for cut in reversed(fitting_cuts(STEADY, request, minutes, any_dose=False)):
            yield draft(recipe_of(STEADY, cut, request).but(pct=gentlest_pct), request, minutes)


def _first_sound(drafts: Iterable[Ride], request: RideRequest) -> Ride:
    """The first draft that validates, and if possible one that the rider's W′ can cover."""
    doubtful: list[Ride] = []
    error = finding("no_design", "No sound ride meets all of this. Loosen one of the targets.")
    for ride in drafts:
        verdict = validate(ride, request)
        if verdict.errors:
            error = verdict.errors[0]
            continue
        noted = ride.but(notes=tuple(note.message for note in verdict.notes))
        if all(note.rule != "w_prime_low" for note in verdict.notes):
            return noted
        doubtful.append(noted)
        if len(doubtful) == _DRAFTS_TO_COMPARE:
            break
    if not doubtful:
        raise ImpossibleRideError(error)
    return doubtful[0]
