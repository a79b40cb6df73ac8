"""How much work fits a ride, and the ways to cut it into intervals."""

from functools import cache
from typing import NamedTuple

from engine.athlete.vocabulary import Level
from engine.cycling.composer.sections import room_s
from engine.cycling.composer.shapes import FAST_LEG_SHAPES, SHAPES, STEADY, Shape
from engine.cycling.efforts import hard_steps, work_of
from engine.cycling.prescription import PRESCRIPTIONS, STRONG, shortest_ride_minutes
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride, seconds_of
from engine.cycling.zones import Zone

_EFFORTS_IN_A_SET = {Zone.VO2MAX: range(6, 14), Zone.ANAEROBIC: range(4, 9)}
# With rests shorter than the efforts, a longer set would have to be too gentle for a strong rider.
_MOST_IN_A_STRONG_SET_S = 240
# The lengths a coach reaches for first. Those between them serve progressions.
_ROUND_S = {10, 15, 20, 30, 40, 45, 60, 90, 150} | {
    60 * minutes for minutes in (2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 25, 30, 40, 45, 60)
}
_MOST_DRILL_SHARE = 0.75  # of the most work for the level. Ours.
MOST_EFFORT_GROWTH = 1.5  # from one ride to the next. Ours.
_RESTS_BETWEEN_SETS_S = {Zone.VO2MAX: (300, 180), Zone.ANAEROBIC: (360, 300)}


class Cut(NamedTuple):
    """One way to divide work into intervals."""

    work_s: int
    misfit: float
    """How far its intervals and rests are from what suits the level. Zero is ideal."""
    reps: int
    rep_s: int
    rest_s: int
    span_s: int


def work_seconds(ride: Ride) -> int:
    """Time in the ride's own zone, judged from the intensities of its main set.

    For a kind of ride it is all the time from tempo upward.
    """
    return seconds_of(hard_steps(ride) if ride.kind else work_of(ride).in_zone)


def work_range(
    zone: Zone, minutes: int, level: Level, *, full_sections: bool = False
) -> tuple[float, float] | None:
    """The least and most sensible minutes in the zone, or None when the ride is too short."""
    if minutes < shortest_ride_minutes(zone):
        return None
    room = room_s(RideRequest(zone=zone, level=level, full_sections=full_sections), minutes)
    if zone.is_easy:
        return room / 60, room / 60
    doses_s = _sensible_doses_s(zone, level, room)
    least_s = min(PRESCRIPTIONS[zone].dose(level).least_minutes * 60, 0.7 * doses_s[-1])
    return next(s for s in doses_s if s >= least_s) / 60, doses_s[-1] / 60


def usual_work_s(request: RideRequest, minutes: int) -> float:
    """What suits the level, more in a long ride, and a little under all that would fit."""
    dose = PRESCRIPTIONS[request.zone].dose(request.level)
    usual = dose.usual_minutes if minutes < 120 else (dose.usual_minutes + dose.most_minutes) / 2
    most_s = _sensible_doses_s(request.zone, request.level, room_s(request, minutes))[-1]
    if request.level is Level.BEGINNER and minutes < 60:
        return min(usual * 60, 0.85 * most_s)
    return min(usual * 60, (0.95 if request.zone.is_hard else 1) * most_s)


def _sensible_doses_s(zone: Zone, level: Level, room: int) -> list[int]:
    most_s = PRESCRIPTIONS[zone].dose(level).most_minutes * 60
    return [c.work_s for c in cuts(STEADY, zone, level) if c.span_s <= room and c.work_s <= most_s]


@cache
def cuts(shape_name: str, zone: Zone, level: Level) -> tuple[Cut, ...]:
    """Every sound cut of a shape for this level, from the least work to the most."""
    shape = SHAPES[shape_name]
    longest_s = PRESCRIPTIONS[zone].dose(level).longest_rep_s
    found = (
        cut_of(shape_name, zone, level, reps, rep_s, rest_s)
        for rep_s in rep_lengths_s(shape, zone)
        for reps in shape.reps
        if shape.effort_s(reps, rep_s) <= longest_s
        for rest_s in set(_rests_s(shape, zone, shape.effort_s(reps, rep_s)))
    )
    return tuple(sorted(cut for cut in found if cut))


def overdoes_a_drill(shape_name: str, cut: Cut, request: RideRequest) -> bool:
    most_s = 60 * PRESCRIPTIONS[request.zone].dose(request.level).most_minutes
    is_big = cut.work_s > _MOST_DRILL_SHARE * most_s
    return request.small_drills and shape_name in FAST_LEG_SHAPES and is_big


def rep_lengths_s(shape: Shape, zone: Zone) -> list[int]:
    if shape.on_off_s:
        return [count * shape.cycle_s for count in _EFFORTS_IN_A_SET[zone]]
    whole_cycles = range(shape.fewest_cycles * shape.cycle_s, shape.longest_s + 1, shape.cycle_s)
    return [seconds for seconds in PRESCRIPTIONS[zone].rep_lengths_s if seconds in whole_cycles]


def cut_of(
    shape_name: str, zone: Zone, level: Level, reps: int, rep_s: int, rest_s: int
) -> Cut | None:
    """These numbers as a cut, or None when no coach would write them."""
    shape, prescription = SHAPES[shape_name], PRESCRIPTIONS[zone]
    if reps not in shape.reps or not (shape.on_off_s or reps in prescription.reps):
        return None
    lengths_s = shape.lengths_s(reps, rep_s)
    usual_rest_s, shortest_rest_s = _rests_s(shape, zone, max(lengths_s))
    work_s, dose = sum(lengths_s), prescription.dose(level)
    if shape.on_off_s:
        work_s = work_s * shape.on_off_s[0] // shape.cycle_s
        misfit, (on_s, off_s) = 0.1 * (reps == 1), shape.on_off_s
        if level in STRONG and on_s > off_s and work_s > reps * _MOST_IN_A_STRONG_SET_S:
            return None
    else:
        shortfall = max(0, 1 - work_s / reps / dose.shortest_rep_s)
        misfit = 0.5 * shortfall + 0.05 * (reps == 1 and zone.is_hard)
        misfit += 0.06 * (not _ROUND_S.issuperset(lengths_s))
        if not set(lengths_s) <= set(prescription.rep_lengths_s):
            return None
    if rest_s < usual_rest_s and reps > 1:
        misfit += 0.1 if level is Level.BEGINNER else 0.02
    least, most = prescription.limit_minutes
    if (reps > 1 and rest_s < shortest_rest_s) or not least * 60 <= work_s <= most * 60:
        return None
    span_s = sum(lengths_s) + reps * shape.lead_s + (reps - 1) * rest_s
    return Cut(work_s, misfit, reps, rep_s, rest_s, span_s)


def _rests_s(shape: Shape, zone: Zone, rep_s: int) -> tuple[int, int]:
    return _RESTS_BETWEEN_SETS_S[zone] if shape.on_off_s else PRESCRIPTIONS[zone].rests_after(rep_s)
