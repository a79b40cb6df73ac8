"""Turns a recipe, or anyone's intervals, into a whole ride that fills the time to the second."""

from engine.cycling.composer.easy_shapes import EASY_SHAPES, easy_name
from engine.cycling.composer.sections import (
    cooldown,
    cooldown_allowance,
    room_s,
    warmup,
    warmup_allowance,
)
from engine.cycling.composer.shapes import interval_blocks, recipe_name
from engine.cycling.composer.targets import Targets
from engine.cycling.efforts import is_work
from engine.cycling.findings import finding
from engine.cycling.prescription import SPARE_TIME_PCT
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Block, Recipe, Ride, seconds_of, singly
from engine.cycling.zones import Zone

_SHORTEST_ENDURANCE_S = 5 * 60


def draft(recipe: Recipe, request: RideRequest, minutes: int) -> Ride:
    """The recipe's ride, not yet validated."""
    targets = _targets(request)
    if request.zone.is_easy:
        main = EASY_SHAPES[recipe.shape].main_set(targets, room_s(request, minutes), recipe.pct)
        name = easy_name(recipe, request.zone, minutes)
        ride = _framed(name, main, warmup_allowance(request, minutes).least_s, request, minutes)
    else:
        intervals, name = interval_blocks(recipe, targets), recipe_name(recipe, request.zone)
        ride = around(intervals, name, request, minutes, recipe.spare_pct)
    return ride.but(recipe=recipe)


def around(
    intervals: tuple[Block, ...],
    name: str,
    request: RideRequest,
    minutes: int,
    spare_pct: float | None = None,
) -> Ride:
    """A ride of these intervals. Spare time goes to the warmup and cooldown, then to endurance."""
    targets, room = _targets(request), room_s(request, minutes)
    if seconds_of(intervals) > room:
        intervals = _without_last_rest(intervals, targets)
    if (spare_s := room - seconds_of(intervals)) < 0:
        raise _no_room(intervals, request, minutes)
    warmup_s, endurance_s = _share_out(spare_s, request, minutes)
    pct = spare_pct or SPARE_TIME_PCT[request.mode]
    main = _with_endurance(intervals, endurance_s, pct, targets)
    return _framed(name, main, warmup_s, request, minutes)


def _targets(request: RideRequest) -> Targets:
    return Targets(request.zone, request.mode, request.outdoor, request.level)


def _no_room(intervals: tuple[Block, ...], request: RideRequest, minutes: int) -> Exception:
    needed = minutes
    while room_s(request, needed) < seconds_of(intervals):
        needed += 1
    message = "These intervals need {needed_minutes} min with warmup and cooldown, not {minutes}."
    return ImpossibleRideError(
        finding("intervals_do_not_fit", message, minutes=minutes, needed_minutes=needed)
    )


def _share_out(spare_s: int, request: RideRequest, minutes: int) -> tuple[int, int]:
    """Seconds of warmup and of endurance. The cooldown has the rest, odd seconds included."""
    before, after = warmup_allowance(request, minutes), cooldown_allowance(request, minutes)
    odd_s = min(spare_s % 60, after.most_s - after.least_s)
    owed_s = min(max(0, min(after.usual_s, 300) - after.least_s), spare_s // 120 * 60)
    longer_warmup_s = min((spare_s - owed_s) // 60 * 60, before.usual_s - before.least_s)
    spare_s -= odd_s + longer_warmup_s
    endurance_s = max(0, spare_s - (after.usual_s - after.least_s))
    if endurance_s < _SHORTEST_ENDURANCE_S and after.most_s > after.least_s:
        extra_s = min(endurance_s // 120 * 60, before.most_s - before.usual_s)
        return before.least_s + longer_warmup_s + extra_s, 0
    return before.least_s + longer_warmup_s, endurance_s


def _with_endurance(
    intervals: tuple[Block, ...], seconds: int, pct: float, targets: Targets
) -> tuple[Block, ...]:
    """Hard intervals come first, on fresh legs. Tempo and sweet spot sit inside a long ride."""
    if not seconds:
        return intervals
    before: tuple[Block, ...] = ()
    if targets.zone in (Zone.TEMPO, Zone.SWEET_SPOT) and seconds >= 40 * 60:
        before = singly(targets.step(min(seconds // 900 * 300, 3600), pct))
    if is_work(intervals[-1].steps[-1], targets.zone, targets.mode) and targets.zone.is_hard:
        rest_s = seconds if seconds < _SHORTEST_ENDURANCE_S else 120 if seconds < 600 else 240
        intervals, seconds = intervals + singly(targets.rest(rest_s)), seconds - rest_s
    seconds -= seconds_of(before)
    cue = "Steady, and keep eating" if seconds >= 45 * 60 else ""
    return before + intervals + (singly(targets.step(seconds, pct, cue=cue)) if seconds else ())


def _without_last_rest(intervals: tuple[Block, ...], targets: Targets) -> tuple[Block, ...]:
    """The cooldown can serve as the last recovery."""
    *earlier, last = intervals
    if is_work(last.steps[-1], targets.zone, targets.mode) or last.steps[-1].duration_s < 60:
        return intervals
    return (*earlier, last.but(times=last.times - 1), Block(steps=last.steps[:-1]))


def _framed(
    name: str, main: tuple[Block, ...], warmup_s: int, request: RideRequest, minutes: int
) -> Ride:
    targets = _targets(request)
    return Ride(
        name=name,
        zone=request.zone,
        mode=request.mode,
        warmup=warmup(warmup_s, main[0].steps[0], targets, request.seed),
        main=main,
        cooldown=cooldown(minutes * 60 - warmup_s - seconds_of(main), main[-1].steps[-1], targets),
    )
