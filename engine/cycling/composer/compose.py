"""The offline designer: builds a ride from parameters, and returns only what validates."""

from collections.abc import Iterable, Iterator

from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.drafts import around, draft
from engine.cycling.composer.easing import eased
from engine.cycling.composer.feasibility import kind_asked, settle, settled_minutes
from engine.cycling.composer.kind_drafts import kind_drafts, pace_of, refitted
from engine.cycling.composer.landing import landed_rides
from engine.cycling.composer.next_step import CeilingError, easy_recipe, next_steps
from engine.cycling.composer.recipes import fitting_cuts, recipe_of, recipes
from engine.cycling.composer.shapes import STEADY
from engine.cycling.difficulty import difficulty
from engine.cycling.efforts import intervals_of
from engine.cycling.findings import finding
from engine.cycling.kinds import RideKind
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import Verdict, excesses, validate
from engine.cycling.workout import Ride
from engine.cycling.zones import band

_DRAFTS_TO_COMPARE = 6


def compose(request: RideRequest) -> Ride:
    """A validated ride that fills the time to the second. The same request gives the same ride.

    With `follows` it raises CeilingError when no harder step is left.
    """
    if kind := kind_asked(request):
        return _of_kind(kind, settle(request))
    if request.follows and not request.openers:
        return _follow(request.follows, request)
    request = settle(request)
    minutes = settled_minutes(request)
    if request.tss is None:
        return _first_sound((eased(ride, request) for ride in _drafts(request, minutes)), request)
    return _first_sound(landed_rides(request, minutes, request.tss), request)


def refit(ride: Ride, request: RideRequest, *, as_written: bool = False) -> Ride:
    """The same intervals in a ride of another length. Only an easy ride takes a load target.

    Unless kept `as_written`, they are lowered if they ask more of the rider than a coach would.
    """

    def sound(drafts: Iterable[Ride]) -> Ride:
        return _first_sound((d if as_written else eased(d, request) for d in drafts), request)

    request = request.but(
        zone=ride.zone, mode=ride.mode, kind=ride.kind, follows=None, work_minutes=None
    )
    request = request if ride.zone.is_easy else request.but(tss=None, intensity_factor=None)
    if ride.kind:
        request = settle(request.but(pace_pct=pace_of(ride))).but(zone=ride.zone)
        return sound([refitted(ride.kind, ride, request)])
    request = settle(request)
    minutes = settled_minutes(request)
    if ride.zone.is_easy:
        recipe = easy_recipe(ride, request, minutes)
        if request.tss is not None:
            return _first_sound(landed_rides(request, minutes, request.tss, recipe), request)
        return sound(draft(each, request, minutes) for each in (recipe, recipe.but(shape=STEADY)))
    if ride.recipe:
        fitted = draft(ride.recipe, request, minutes)
    else:
        fitted = around(intervals_of(ride), ride.name, request, minutes).but(designer=ride.designer)
    return sound([fitted])


def rated(ride: Ride, verdict: Verdict, request: RideRequest) -> Ride:
    """The ride with what is said of it to this rider: its difficulty, and the verdict's notes."""
    notes = tuple(found.message for found in (*verdict.excesses, *verdict.notes))
    return ride.but(notes=notes, difficulty=difficulty(ride, request.rider))


def _of_kind(kind: RideKind, request: RideRequest) -> Ride:
    drafts = kind_drafts(kind, request)
    return (
        _step_up(request.follows, drafts, request)
        if request.follows
        else _first_sound(drafts, request)
    )


def _follow(before: Ride, request: RideRequest) -> Ride:
    if request.zone.is_easy and before.zone is request.zone and request.target_tss is not None:
        return refit(before, request)
    request = settle(request.but(tss=None, intensity_factor=None))
    return _step_up(before, next_steps(before, request, settled_minutes(request)), request)


def _step_up(before: Ride, drafts: Iterable[Ride], request: RideRequest) -> Ride:
    try:
        return _first_sound((ride for ride in drafts if not excesses(ride, request)), request)
    except ImpossibleRideError:
        message = (
            "In {minutes} min and at this level, no step is left after {work_minutes} min in the "
            "zone. Allow more time, hold this dose, change zone, or retest your FTP."
        )
        numbers = {"minutes": settled_minutes(request), "work_minutes": work_seconds(before) / 60}
        raise CeilingError(finding("ceiling_reached", message, **numbers)) from None


def _drafts(request: RideRequest, minutes: int) -> Iterator[Ride]:
    for recipe in recipes(request, minutes):
        yield draft(recipe, request, minutes)
    if not request.zone.is_easy:
        # For a rider whose W′ is too small for any usual set.
        gentlest_pct = band(request.zone, request.mode)[0] + 1
        for cut in reversed(fitting_cuts(STEADY, request, minutes, any_dose=False)):
            yield draft(recipe_of(STEADY, cut, request).but(pct=gentlest_pct), request, minutes)


def _first_sound(drafts: Iterable[Ride], request: RideRequest) -> Ride:
    """The first draft that validates, and if possible one that the rider's W′ can cover.

    If every draft asks too much, as a load target can force, the easiest is given with a note.
    """
    doubtful: list[Ride] = []
    excessive: list[Ride] = []
    error = finding("no_design", "No sound ride meets all of this. Loosen one of the targets.")
    for ride in drafts:
        verdict = validate(ride, request)
        if verdict.errors:
            error = verdict.errors[0]
        elif verdict.excesses:
            excessive.append(rated(ride, verdict, request))
        elif any(note.rule == "w_prime_low" for note in verdict.notes):
            doubtful.append(rated(ride, verdict, request))
        else:
            return rated(ride, verdict, request)
        if len(doubtful) + (len(excessive) if request.tss else 0) == _DRAFTS_TO_COMPARE:
            break
    if not (doubtful or excessive):
        raise ImpossibleRideError(error)
    return doubtful[0] if doubtful else min(excessive, key=lambda ride: ride.difficulty or 0)
