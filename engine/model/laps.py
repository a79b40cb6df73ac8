"""Finds a ride's planned efforts among its laps, which carry no word of what they were."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import efforts, is_work, mean_pct
from engine.cycling.workout import Ride, seconds_of, unrolled
from engine.training.workout import Lap

# A lap under this share of an effort's easiest step was not a try at it. Ours.
_A_TRY = {Mode.POWER: 0.78, Mode.HR: 0.8}
_A_REST = {Mode.POWER: 0.9, Mode.HR: 1.1}  # of the efforts around it. A heart is slow to fall
_OPENER_WORTH = 0.9  # so that a lap which could be either is given to the main set


class Attempt(NamedTuple):
    """One planned effort, and what was ridden for it, in percent of FTP or of LTHR."""

    planned_s: int
    target_pct: float
    ridden_s: int = 0
    ridden_pct: float = 0
    laps: range = range(0)

    @property
    def is_whole(self) -> bool:
        """Of the planned length, give or take a late press of the lap button."""
        return abs(self.ridden_s - self.planned_s) <= 0.1 * self.planned_s + 3


_Path = tuple[float, tuple[Attempt, ...]]
"""The attempts so far, after the sum of their likeness to the plan."""
_Tries = dict[int, list[tuple[int, float, Attempt]]]
"""Runs of laps that could be an effort, by where they end: their start, likeness and figures."""


def align(ride: Ride, laps: Sequence[Lap], threshold: float) -> tuple[Attempt, ...]:
    """One attempt for each effort of the main set, matched by order, length and intensity.

    An effort may span several laps, and any lap may be left over. The warm-up's openers are
    matched too, so that they cannot stand in for an effort that was left out. Empty when the laps
    show no rest between two efforts: they were cut by distance or time, and blur them.
    """
    levels = [lap.watts if ride.mode is Mode.POWER else lap.heart_rate for lap in laps]
    ridden = [
        (lap.duration_s, 100 * (level or 0) / threshold)
        for lap, level in zip(laps, levels, strict=True)
        if lap.duration_s > 0
    ]
    runs = groupby(unrolled(ride.warmup), key=lambda step: is_work(step, ride.zone, ride.mode))
    openers = [list(steps) for working, steps in runs if working]
    best: list[_Path] = [(0, ())] * (len(ridden) + 1)
    tries: dict[tuple[Attempt, float], _Tries] = {}  # the reps of a set share theirs
    for index, effort in enumerate([*openers, *efforts(ride)]):
        missed = Attempt(seconds_of(effort), mean_pct(effort))
        key = missed, _A_TRY[ride.mode] * min(step.mid_pct for step in effort)
        if key not in tries:
            tries[key] = _tries(ridden, *key)
        best = _extended(best, missed, tries[key], _OPENER_WORTH if index < len(openers) else 1)
    attempts = best[-1][1][len(openers) :]
    for one, next_one in pairwise(attempt for attempt in attempts if attempt.laps):
        rest_pct = _A_REST[ride.mode] * min(one.ridden_pct, next_one.ridden_pct)
        if all(pct > rest_pct for _, pct in ridden[one.laps.stop : next_one.laps.start]):
            return ()
    return attempts


def _extended(before: list[_Path], missed: Attempt, tries: _Tries, worth: float) -> list[_Path]:
    """The best path through the first n laps, for each n, with one more effort in it."""
    after = []
    best: _Path = (-1, ())
    for end, (likeness, attempts) in enumerate(before):
        if likeness > best[0]:
            best = likeness, (*attempts, missed)
        for start, gain, attempt in tries.get(end, ()):
            if (total := before[start][0] + worth * gain) > best[0]:
                best = total, (*before[start][1], attempt)
        after.append(best)
    return after


def _tries(ridden: list[tuple[int, float]], missed: Attempt, least_pct: float) -> _Tries:
    tries: _Tries = {}
    for start in range(len(ridden)):
        total_s, work = 0, 0.0
        for end, (seconds, pct) in enumerate(ridden[start:], start + 1):
            if pct < least_pct or total_s >= missed.planned_s:
                break
            total_s, work = total_s + seconds, work + seconds * pct
            attempt = Attempt(*missed[:2], total_s, work / total_s, range(start, end))
            tries.setdefault(end, []).append((start, _likeness(attempt), attempt))
    return tries


def _likeness(attempt: Attempt) -> float:
    shorter, longer = sorted((attempt.planned_s, attempt.ridden_s))
    return shorter / longer * min(1, attempt.ridden_pct / attempt.target_pct) ** 4
