"""A delivered session as a coach reads it: from its text alone."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from engine.athlete.vocabulary import Muscle
from engine.intervals.wire import Event
from engine.simulation.service import GYM
from engine.simulation.steps import RiddenStep, is_hard, read_efforts
from engine.strength.exercise import Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue

_SURGE_S, _SURGES_IN_A_SET = 30, 4
_EASY_RPE = 6
_BLOCK = re.compile(r"[A-Z]\. ")
_LIFT = re.compile(r"• (.+?): (?:(\d+) × )?(\d+)(.*)")
_RPE = re.compile(r"RPE (\d+(?:\.\d)?)")
_THIGHS = {Muscle.QUADS, Muscle.HAMSTRINGS, Muscle.GLUTES}
_NOT_LIFTING = (Pattern.MOBILITY, Pattern.STRETCH, Pattern.CORE)


class Pace(Enum):
    """From this percent of FTP, or this one of LTHR."""

    TEMPO = 76, 90
    SWEET_SPOT = 84, 92
    THRESHOLD = 90, 94
    HIGH = 105, 103
    SURGE = 121, 106
    SPRINT = 150, 106

    def is_reached_by(self, step: RiddenStep) -> bool:
        least: int = self.value[step.by_heart_rate]
        return step.pct >= least


class WrittenLift(NamedTuple):
    exercise: Exercise
    sets: int
    reps: int
    rpe: float | None
    is_main: bool

    @property
    def works_legs(self) -> bool:
        is_lifting = self.exercise.pattern not in _NOT_LIFTING
        return is_lifting and not _THIGHS.isdisjoint(self.exercise.muscles)

    @property
    def is_explosive(self) -> bool:
        return self.exercise.pattern in (Pattern.PLYOMETRIC, Pattern.OLYMPIC)


@dataclass(frozen=True)
class Page:
    """One event's text. A ride has steps, and a gym session has lifts."""

    day: dt.date
    name: str
    text: str
    load: float = 0
    is_gym: bool = False
    lifts: tuple[WrittenLift, ...] = ()

    @cached_property
    def steps(self) -> list[RiddenStep]:
        return [] if self.is_gym else read_efforts(self.text)

    @cached_property
    def main_set(self) -> list[RiddenStep]:
        return [step for step in self.steps if step.intensity not in ("warmup", "cooldown")]

    @cached_property
    def minutes(self) -> float:
        return sum(step.seconds for step in self.steps) / 60

    @property
    def is_hard(self) -> bool:
        return is_hard(self.steps)

    @property
    def is_test(self) -> bool:
        return any("all out" in step.cue.lower() and step.seconds >= 180 for step in self.steps)

    @property
    def has_heavy_legs(self) -> bool:
        """A set with no stated effort is taken to be hard."""
        return any(lift.works_legs and (lift.rpe or 10) > _EASY_RPE for lift in self.lifts)

    def minutes_from(self, pace: Pace) -> float:
        return sum(step.seconds for step in self.main_set if pace.is_reached_by(step)) / 60

    def late_minutes_from(self, pace: Pace) -> float:
        """In the ride's last third."""
        ends_s, late_s = accumulate(step.seconds for step in self.steps), self.minutes * 40
        return sum(
            min(step.seconds, max(0, end_s - late_s)) / 60
            for step, end_s in zip(self.steps, ends_s, strict=True)
            if pace.is_reached_by(step)
        )

    def efforts_from(self, pace: Pace) -> list[list[RiddenStep]]:
        """The unbroken runs of steps."""
        return [list(run) for works, run in groupby(self.main_set, pace.is_reached_by) if works]

    def longest_minutes_from(self, pace: Pace) -> float:
        lengths_s = (sum(step.seconds for step in run) for run in self.efforts_from(pace))
        return max(lengths_s, default=0) / 60

    def mean_pct_from(self, pace: Pace) -> float:
        work = [step for step in self.main_set if pace.is_reached_by(step)]
        return sum(s.pct * s.seconds for s in work) / max(1, sum(s.seconds for s in work))

    def has_surges(self, pace: Pace) -> bool:
        surges = (s.seconds <= _SURGE_S and pace.is_reached_by(s) for s in self.main_set)
        return sum(surges) >= _SURGES_IN_A_SET


def read_page(event: Event, catalogue: Catalogue) -> Page:
    """The catalogue says only which muscles a named lift works."""
    is_gym = event.type == GYM
    lifts = tuple(_lifts(event.description, catalogue)) if is_gym else ()
    load = event.icu_training_load or 0
    return Page(event.day, event.name or "", event.description, load, is_gym, lifts)


def _lifts(text: str, catalogue: Catalogue) -> Iterator[WrittenLift]:
    for block in filter(_BLOCK.match, text.split("\n\n")):
        for name, sets, reps, rest in _LIFT.findall(block):
            if exercise := catalogue.find(name):
                rpe = float(effort[1]) if (effort := _RPE.search(rest)) else None
                is_main = block[3:].startswith("Main")
                yield WrittenLift(exercise, int(sets or 1), int(reps), rpe, is_main)
