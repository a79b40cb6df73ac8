"""What makes a ride one of its kind, judged from its steps. The figures are our own."""

from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from engine.cycling.efforts import efforts, hard_steps, rides_hard
from engine.cycling.findings import Finding
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride, Step, seconds_of, unrolled
from engine.cycling.zones import Zone, band


class Hallmark(NamedTuple):
    """One thing that a kind of ride must have, in words that a designer can follow."""

    rule: str
    wanted: str
    met: Callable[[Ride], bool]


def _from(ride: Ride, zone: Zone, step: Step) -> bool:
    return step.mid_pct >= band(zone, ride.mode)[0]


def _bouts_s(ride: Ride, zone: Zone) -> list[int]:
    """The length of each unbroken run in the zone or above it."""
    runs = groupby(unrolled(ride.main), key=lambda step: _from(ride, zone, step))
    return [seconds_of(steps) for inside, steps in runs if inside]


def _late_s(ride: Ride, zone: Zone) -> float:
    """Time in the zone or above it, in the ride's last third."""
    steps, start_s = ride.steps, 2 * ride.duration_s / 3
    ends_s = accumulate(step.duration_s for step in steps)
    return sum(
        min(step.duration_s, end_s - start_s)
        for step, end_s in zip(steps, ends_s, strict=True)
        if end_s > start_s and _from(ride, zone, step)
    )


def _gaps_s(ride: Ride, zone: Zone) -> list[int]:
    """The time between each bout in the zone and the next."""
    runs = groupby(unrolled(ride.main), key=lambda step: _from(ride, zone, step))
    lengths = [(inside, seconds_of(steps)) for inside, steps in runs]
    return [seconds for inside, seconds in lengths[1:-1] if not inside]


def _total(zone: Zone, minutes: int) -> Hallmark:
    wanted = f"{minutes} min or more at {zone.label} or above"
    return Hallmark(
        "too_little_work", wanted, lambda ride: sum(_bouts_s(ride, zone)) >= minutes * 60
    )


def _unbroken(zone: Zone, minutes: int) -> Hallmark:
    return Hallmark(
        "no_long_effort",
        f"one unbroken effort of {minutes} min or more at {zone.label} or above",
        lambda ride: max(_bouts_s(ride, zone), default=0) >= minutes * 60,
    )


def _surges(count: int, zone: Zone, longest_s: int) -> Hallmark:
    return Hallmark(
        "too_few_surges",
        f"{count} or more efforts of up to {longest_s} s, {zone.label} or above",
        lambda ride: sum(seconds <= longest_s for seconds in _bouts_s(ride, zone)) >= count,
    )


def _mostly_sprints(ride: Ride) -> bool:
    bouts_s = _bouts_s(ride, Zone.NEUROMUSCULAR)
    return len(bouts_s) >= 3 and all(6 <= seconds <= 15 for seconds in bouts_s)


def _close_together(ride: Ride) -> bool:
    gaps_s = _gaps_s(ride, Zone.ANAEROBIC)
    return 2 * sum(seconds <= 60 for seconds in gaps_s) > len(gaps_s)


def _finishes_fast(ride: Ride) -> bool:
    return any(_from(ride, Zone.ANAEROBIC, effort[-1]) for effort in efforts(ride)[-1:])


def _two_kinds(ride: Ride) -> bool:
    sustained = [s for s in hard_steps(ride) if not _from(ride, Zone.VO2MAX, s)]
    return sum(_bouts_s(ride, Zone.VO2MAX)) >= 5 * 60 and seconds_of(sustained) >= 15 * 60


_LATE = Hallmark(
    "nothing_late",
    "5 min or more of the work in the ride's last third",
    lambda ride: _late_s(ride, Zone.TEMPO) >= 5 * 60,
)
_MOSTLY_ENDURANCE = Hallmark(
    "too_much_work",
    "easy riding for a third of its time or more",
    lambda ride: 3 * seconds_of(hard_steps(ride)) <= 2 * ride.duration_s,
)
_SURGING = (
    _surges(10, Zone.ANAEROBIC, 30),
    Hallmark("surges_too_far_apart", "60 s or less between most surges", _close_together),
)
_SPRINTING = (
    Hallmark("sprint_length", "3 or more sprints, each of 6 to 15 s", _mostly_sprints),
    Hallmark(
        "sprints_too_close",
        "2 min or more between sprints",
        lambda ride: min(_gaps_s(ride, Zone.NEUROMUSCULAR), default=120) >= 120,
    ),
)
_FINISH = Hallmark("no_finish", "a sprint at the end of its last effort", _finishes_fast)
_HILL = _unbroken(Zone.THRESHOLD, 3)

MARKS: dict[RideKind, tuple[Hallmark, ...]] = {
    RideKind.EVENT_PACE: (_total(Zone.TEMPO, 15), _LATE, _MOSTLY_ENDURANCE),
    RideKind.LONG_TEMPO: (_total(Zone.TEMPO, 15), _LATE, _MOSTLY_ENDURANCE),
    RideKind.LONG_SURGES: (_surges(10, Zone.ANAEROBIC, 30), _LATE, _MOSTLY_ENDURANCE, _FINISH),
    RideKind.LONG_HILLS: (_HILL, _surges(4, Zone.ANAEROBIC, 30), _LATE, _MOSTLY_ENDURANCE, _FINISH),
    RideKind.SPRINTS: _SPRINTING,
    RideKind.SPRINTS_MIXED: (*_SPRINTING, _total(Zone.SWEET_SPOT, 12)),
    RideKind.SURGES: _SURGING,
    RideKind.CYCLOCROSS: _SURGING,
    RideKind.MOUNTAIN_BIKE: _SURGING,
    RideKind.TIME_TRIAL: (_total(Zone.SWEET_SPOT, 40), _unbroken(Zone.SWEET_SPOT, 25)),
    RideKind.CRITERIUM: (_surges(15, Zone.ANAEROBIC, 20), _unbroken(Zone.TEMPO, 8), _FINISH),
    RideKind.ROAD_RACE: (_surges(4, Zone.ANAEROBIC, 30), _total(Zone.TEMPO, 25), _LATE, _FINISH),
    RideKind.OFF_ROAD_RACE: (*_SURGING, _total(Zone.TEMPO, 12), _FINISH),
    RideKind.HILL_CLIMB: (
        _unbroken(Zone.THRESHOLD, 2),
        Hallmark(
            "climbs_too_close",
            "8 min or more between climbs",
            lambda ride: min(_gaps_s(ride, Zone.THRESHOLD), default=480) >= 480,
        ),
    ),
    RideKind.CLIMBS: (_total(Zone.TEMPO, 20), _unbroken(Zone.TEMPO, 12)),
    RideKind.MIXED: (
        Hallmark(
            "one_kind_of_work", "5 min or more at VO2max, and 15 of sustained work", _two_kinds
        ),
    ),
    RideKind.TOUCH: (
        _surges(3, Zone.VO2MAX, 90),
        Hallmark(
            "more_than_a_touch",
            "under 5 min from VO2max up, under 2 anaerobic and under 45 s of sprints",
            lambda ride: not rides_hard(ride.steps, ride.mode),
        ),
    ),
}


def missing_marks(ride: Ride) -> Iterator[Finding]:
    for mark in MARKS[ride.kind] if ride.kind else ():
        if not mark.met(ride):
            yield Finding(rule=mark.rule, message=f"This kind of ride needs {mark.wanted}.")


def true_to_kind(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if request.kind and ride.kind is not request.kind:
        yield Finding(rule="wrong_kind", message=f"The ride must be of the kind {request.kind}.")
    yield from missing_marks(ride)
