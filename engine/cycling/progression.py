"""A series of rides in one zone, each one variable harder than the last."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, product

from engine.cycling.composer.compose import compose
from engine.cycling.composer.dose import work_range, work_seconds
from engine.cycling.composer.feasibility import settle, settled_minutes
from engine.cycling.composer.harder import changes, step_faults
from engine.cycling.composer.kind_drafts import most_work_minutes
from engine.cycling.composer.next_step import CeilingError
from engine.cycling.findings import Finding, finding
from engine.cycling.prescription import LONGEST_RIDE_MINUTES
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.validator.rules import validate
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.values import Value

_MOST_SESSIONS = 24
_LONGEST_MINUTES = {Zone.RECOVERY: 60, Zone.ENDURANCE: 360}
_LONGEST_INTERVAL_RIDE_MINUTES = 150
_USUAL_STEP = 1.15
_LEAST_WORK_MINUTES = 0.1
_REDESIGNS = 2
_REHEARSALS = 5

Design = Callable[[RideRequest], Ride]


class Progression(Value):
    rides: tuple[Ride, ...]
    changes: tuple[Finding, ...]
    """What is harder in each ride after the first."""
    ceiling: Finding
    """Where the series tops out. Its rule is `ceiling_reached` when that ended it early."""


def build_progression(request: RideRequest, sessions: int, design: Design = compose) -> Progression:
    """`minutes` and any load target are the first ride's. Later rides grow up to `max_minutes`."""
    if not 1 <= sessions <= _MOST_SESSIONS:
        message = "A progression has from {least} to {most} sessions."
        raise ImpossibleRideError(
            finding("sessions_out_of_range", message, least=1, most=_MOST_SESSIONS)
        )
    request = settle(request)
    usual_longest = _LONGEST_MINUTES.get(request.zone, _LONGEST_INTERVAL_RIDE_MINUTES)
    longest = request.max_minutes or max(usual_longest, settled_minutes(request))
    longest = min(longest, LONGEST_RIDE_MINUTES)
    rides = _series(_first_request(request, sessions, longest), sessions, longest, design)
    return Progression(
        rides=tuple(rides),
        changes=tuple(changes(before, after)[0][0] for before, after in pairwise(rides)),
        ceiling=_ceiling(rides, sessions, request, longest),
    )


def _series(first: RideRequest, sessions: int, longest: int, design: Design) -> list[Ride]:
    rides = [design(first)]
    later = first.but(tss=None, intensity_factor=None, work_minutes=None)
    with suppress(CeilingError):
        while len(rides) < sessions:
            later = _next_request(later.but(follows=rides[-1], seed=later.seed + 1), longest)
            rides.append(_member(rides[-1], later, design))
    return rides


def _first_request(request: RideRequest, sessions: int, longest: int) -> RideRequest:
    """A start that leaves room for every step, found by rehearsing the series offline."""
    if request.kind:
        return (
            request.but(work_minutes=request.work_minutes or _LEAST_WORK_MINUTES)
            if sessions > 1
            else request
        )
    doses = work_range(request.zone, settled_minutes(request), request.level)
    if request.zone.is_easy or request.tss or request.work_minutes or not doses or sessions == 1:
        return request
    least, most = doses
    if request.max_minutes is None:
        most *= _USUAL_STEP**2  # later rides may be longer
    usual = min(max(least, most / _USUAL_STEP ** (sessions - 1)), doses[1])
    reached: dict[int, RideRequest] = {}
    for minutes, seed in product((usual, 0.75 * least), range(_REHEARSALS)):
        start = request.but(work_minutes=minutes, seed=request.seed + seed)
        with suppress(ImpossibleRideError):
            reached.setdefault(len(_series(start, sessions, longest, compose)), start)
        if sessions in reached:
            break
    return reached[max(reached)] if reached else request


def _next_request(request: RideRequest, longest: int) -> RideRequest:
    """The ride grows only when that makes room for more work."""
    minutes, before = settled_minutes(request), request.follows
    if request.zone.is_easy and not request.kind:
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
        ride = design(request.but(seed=request.seed + attempt * _MOST_SESSIONS))
        verdict = validate(ride, request)
        if not (verdict.errors or verdict.excesses or step_faults(before, ride)):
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
    _, most = work_range(request.zone, longest, request.level) or (0, 0)
    most = most_work_minutes(request.kind, request) if request.kind else most
    message = "At this level the ceiling is {work_minutes} min in the zone."
    return finding("ceiling", message, work_minutes=max(most, work_seconds(rides[-1]) / 60))
