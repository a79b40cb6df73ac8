"""Tells work from recovery by intensity alone, whatever a designer called the steps."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.cycling.kinds import FLOATED, work_from
from engine.cycling.workout import Block, Ride, Step, seconds_of, unrolled
from engine.cycling.zones import Zone, band, starts_at

# A ride is hard with this many seconds at or above a zone. Threshold to anaerobic are a coaching
# convention; sweet spot and sprints are our own.
_HARD_FROM_S = {
    Zone.SWEET_SPOT: 15 * 60,
    Zone.THRESHOLD: 10 * 60,
    Zone.VO2MAX: 5 * 60,
    Zone.ANAEROBIC: 2 * 60,
    Zone.NEUROMUSCULAR: 45,
}
_LONGEST_SWING_S = 4 * 60
_LONGEST_LEAD_OUT_S = 60
_LONGEST_BRISK_REST_S = 10 * 60  # ours: any longer at endurance pace is riding, not resting


class Work(NamedTuple):
    """The working steps of a main set: those that train the ride's zone, and the others."""

    in_zone: list[Step]
    elsewhere: list[Step]


def is_work(step: Step, zone: Zone, mode: Mode) -> bool:
    """Between intervals, endurance pace is recovery. In an easy ride it is the work."""
    return step.mid_pct >= band(zone if zone.is_easy else Zone.TEMPO, mode)[0]


def efforts(ride: Ride) -> list[list[Step]]:
    """The main set's unbroken runs of work."""
    return [steps for working, steps in _runs(ride) if working]


def hard_steps(ride: Ride) -> list[Step]:
    """The main set's steps from tempo upward, whatever the ride's zone, but for a float."""
    least_pct = band(work_from(ride.kind), ride.mode)[0]
    return [step for step in unrolled(ride.main) if step.mid_pct >= least_pct]


def rests_s(ride: Ride) -> list[int]:
    """The length of each recovery between two efforts."""
    return [seconds_of(steps) for working, steps in _runs(ride)[1:-1] if not working]


def rest_marks(ride: Ride) -> list[list[bool]]:
    """For each step of each block of the main set, whether it is a rest.

    Recovery pace is one wherever it is not the work. Endurance pace is one only between efforts.
    """
    steps = [(block, step) for block in ride.main for step in block.steps]
    working = [n for n, (_, step) in enumerate(steps) if is_work(step, ride.zone, ride.mode)]

    def is_rest(n: int, block: Block, step: Step) -> bool:
        if not working or is_work(step, ride.zone, ride.mode):
            return False
        in_set = block.times > 1 and any(is_work(s, ride.zone, ride.mode) for s in block.steps)
        between = in_set or working[0] < n < working[-1]
        gentle = step.mid_pct < starts_at(Zone.ENDURANCE, ride.mode)
        return gentle or (between and step.duration_s <= _LONGEST_BRISK_REST_S)

    marks = (is_rest(n, *placed) for n, placed in enumerate(steps))
    return [list(islice(marks, len(block.steps))) for block in ride.main]


def _runs(ride: Ride) -> list[tuple[bool, list[Step]]]:
    runs = groupby(unrolled(ride.main), key=lambda step: is_work(step, ride.zone, ride.mode))
    return [(working, list(steps)) for working, steps in runs]


def work_of(ride: Ride) -> Work:
    """Short swings around a hard zone count as that zone, and a lead-out or float is left out."""
    low, high = band(ride.zone, ride.mode)
    work, least_pct = Work([], []), band(work_from(ride.kind), ride.mode)[0]
    for effort in efforts(ride):
        swings = ride.zone.is_hard and low <= mean_pct(effort) < high
        sprint = ride.zone in (Zone.ANAEROBIC, Zone.NEUROMUSCULAR) and effort[-1].mid_pct >= low
        for step in effort:
            is_inside = low <= step.mid_pct < band(ride.zone, ride.mode, step.duration_s)[1]
            if is_inside or (swings and step.duration_s <= _LONGEST_SWING_S):
                work.in_zone.append(step)
            elif ride.kind in FLOATED and step.mid_pct < least_pct:
                continue
            elif not (sprint and step.mid_pct < low and step.duration_s <= _LONGEST_LEAD_OUT_S):
                work.elsewhere.append(step)
    return work


def intervals_of(ride: Ride) -> tuple[Block, ...]:
    """The main set without the easy riding before and after its intervals."""
    blocks = [
        piece
        for block in ride.main
        for piece in ([block] if block.times > 1 else [Block(steps=(s,)) for s in block.steps])
    ]
    working = [
        index
        for index, block in enumerate(blocks)
        if any(is_work(step, ride.zone, ride.mode) for step in block.steps)
    ]
    return tuple(blocks[working[0] : working[-1] + 1]) if working else ()


def mean_pct(steps: Sequence[Step]) -> float:
    return sum(step.mid_pct * step.duration_s for step in steps) / (seconds_of(steps) or 1)


def rides_hard(steps: Iterable[Step], mode: Mode) -> bool:
    """Whether these steps cost as much recovery as a sweet-spot ride or a harder one."""
    steps = tuple(steps)
    return any(
        seconds_of(step for step in steps if step.mid_pct >= starts_at(zone, mode)) >= seconds
        for zone, seconds in _HARD_FROM_S.items()
    )
