"""Variations on equal intervals that only a rider asks for: sets, and two given intensities."""

from engine.cycling.composer.targets import Targets
from engine.cycling.efforts import is_work
from engine.cycling.workout import Block, Step, singly, unrolled

SET_REST_S = 5 * 60
"""By convention, and never less than twice the rest within a set."""


def in_sets(
    intervals: tuple[Block, ...], sets: int, rest_s: int, targets: Targets
) -> tuple[Block, ...]:
    """The intervals `sets` times over. The rest between sets replaces a set's last recovery."""
    *earlier, last = intervals
    if not is_work(last.steps[-1], targets.zone, targets.mode):
        ending = (last.but(times=last.times - 1), Block(steps=last.steps[:-1]))
        intervals = (*earlier, *(block for block in ending if block.times))
    return ((*intervals, *singly(targets.rest(rest_s))) * sets)[:-1]


def with_rests_at(intervals: tuple[Block, ...], pct: float, targets: Targets) -> tuple[Block, ...]:
    rests = (s for s in unrolled(intervals) if not is_work(s, targets.zone, targets.mode))
    return _at(intervals, dict.fromkeys(rests, pct), targets)


def swinging(
    intervals: tuple[Block, ...], under_pct: float, over_pct: float, targets: Targets
) -> tuple[Block, ...]:
    """Over-unders between these two intensities."""
    work = [s for s in unrolled(intervals) if is_work(s, targets.zone, targets.mode)]
    lowest = min(step.mid_pct for step in work)
    return _at(intervals, {s: over_pct if s.mid_pct > lowest else under_pct for s in work}, targets)


def _at(blocks: tuple[Block, ...], pcts: dict[Step, float], targets: Targets) -> tuple[Block, ...]:
    new = {step: targets.step(step.duration_s, round(pct)) for step, pct in pcts.items()}
    return tuple(block.but(steps=tuple(new.get(s, s) for s in block.steps)) for block in blocks)
