"""A series of rides in one zone, each one variable harder than the last."""

from collections.abc import Callable
from contextlib import suppress

from engine.cycling.composer import compose
from engine.cycling.dose import work_range, work_seconds
from engine.cycling.feasibility import settle, settled_minutes
from engine.cycling.findings import Finding, finding
from engine.cycling.harder import changes, step_faults
from engine.cycling.next_step import CeilingError, most_work_minutes
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.rules import validate
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.values import Value

__all__ = ["CeilingError", "Progression", "build_progression", "step_faults"]

MOST_SESSIONS = 24
_LONGEST_MINUTES = {Zone.RECOVERY: 60, Zone.ENDURANCE: 360}
_LONGEST_INTERVAL_RIDE_MINUTES = 150
_USUAL_STEP = 1.15
_REDESIGNS = 2

Design = Callable[[RideRequest], Ride]


class Progression(Value):
    rides: tuple[Ride, ...]
    changes: tuple[Finding, ...]
    """What is harder in each ride after the first."""
    ceiling: Finding
    """Where the series tops out. Its rule is `ceiling_reached` when that ended it early."""


def build_progression(request: RideRequest, sessions: int, design: Design = compose) -> Progression:
    """`minutes` and any load target are the first ride's. Later rides grow up to `max_minutes`."""
    if not 1 <= sessions <= MOST_SESSIONS:
        message = "A progression has from {least} to {most} sessions."
        raise ImpossibleRideError(
            finding("sessions_out_of_range", message, least=1, most=MOST_SESSIONS)
        )
    first = _first_request(request, sessions)
    rides = [design(first)]
    minutes = settled_minutes(first)
    usual_longest = _LONGEST_MINUTES.get(request.zone, _LONGEST_INTERVAL_RIDE_MINUTES)
    longest = min(request.max_minutes or max(usual_longest, minutes), 720)
    later = first.but(tss=None, intensity_factor=None, work_minutes=None)
    with suppress(CeilingError):
        while len(rides) < sessions:
            later = _next_request(later.but(follows=rides[-1], seed=later.seed + 1), longest)
            rides.append(_member(rides[-1], later, design))
    steps = tuple(changes(a, b)[0][0] for a, b in zip(rides, rides[1:], strict=False))
    return Progression(
        rides=tuple(rides), changes=steps, ceiling=_ceiling(rides, sessions, later, longest)
    )


def _first_request(request: RideRequest, sessions: int) -> RideRequest:
    """Start low enough to leave room for the steps."""
    request = settle(request)
    doses = work_range(request.zone, settled_minutes(request), request.level)
    if request.zone.is_easy or request.tss or request.work_minutes or not doses or sessions == 1:
        return request
    start = request.but(work_minutes=max(doses[0], doses[1] / _USUAL_STEP ** (sessions - 1)))
    with suppress(ImpossibleRideError):
        return settle(start)
    return request


def _next_request(request: RideRequest, longest: int) -> RideRequest:
    """The ride grows only when that makes room for more work."""
    minutes, before = settled_minutes(request), request.follows
    if request.zone.is_easy:
        lengths = [min(minutes + max(5, round(minutes * (_USUAL_STEP - 1) / 5) * 5), longest)]
    else:
        lengths = sorted({min(minutes + more, longest) for more in (0, 5, 10, 15, 20)})
    for length in lengths:
        with suppress(CeilingError):
            ride = compose(request.but(minutes=length))
            if before and changes(before, ride)[0][0].rule == "time_in_zone":
                return request.but(minutes=length)
    compose(request)
    return request


def _member(before: Ride, request: RideRequest, design: Design) -> Ride:
    """A bad member is redesigned alone, and composed if the designer keeps missing."""
    for attempt in range(_REDESIGNS):
        ride = design(request.but(seed=request.seed + attempt * MOST_SESSIONS))
        if not validate(ride, request).errors and not step_faults(before, ride):
            return ride
    return compose(request)


def _ceiling(rides: list[Ride], sessions: int, request: RideRequest, longest: int) -> Finding:
    if len(rides) < sessions:
        message = (
            "The progression tops out after {sessions} of {asked} sessions, at {work_minutes} min "
            "in the zone. Then ride an easy week, and retest or move to another zone."
        )
        work = work_seconds(rides[-1]) / 60
        return finding(
            "ceiling_reached", message, sessions=len(rides), asked=sessions, work_minutes=work
        )
    doses = work_range(request.zone, longest, request.level) or (0, most_work_minutes(request))
    most = max(doses[1], work_seconds(rides[-1]) / 60)
    message = "The ceiling is {work_minutes} min in the zone, in rides of up to {minutes} min."
    limit = longest if request.max_minutes or request.zone.is_easy else None
    if limit is None:
        return finding(
            "ceiling",
            "The ceiling at this level is {work_minutes} min in the zone.",
            work_minutes=most,
        )
    return finding("ceiling", message, work_minutes=most, minutes=limit)
