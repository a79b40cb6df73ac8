"""A gym session as prescribed."""

import math
from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Literal

from engine.athlete.vocabulary import Equipment, WorkoutType
from engine.values import Value

SECONDS_PER_REP = 4
"""Our estimate of a controlled rep, with the set's share of getting into position."""
LIGHT_RPE = 6.0
"""Work at this effort or less neither tires the legs nor shows what the lifter can do."""


class Focus(StrEnum):
    FULL_BODY = auto()
    UPPER = auto()
    LOWER = auto()
    PUSH = auto()
    PULL = auto()
    LEGS = auto()
    CORE = auto()

    @property
    def works_legs(self) -> bool:
        return self in (Focus.FULL_BODY, Focus.LOWER, Focus.LEGS)


class Effort(StrEnum):
    BUILD = auto()
    MAINTAIN = auto()
    """Up to two short sets, which keep strength and leave no soreness."""
    TAPER = auto()
    """The main lifts alone, at the same weights, for up to two short sets."""
    LIGHT = auto()
    """A recovery week: fewer sets, well short of failure. Never heavy leg work."""
    RETURN = auto()
    """The way back from illness, injury or weeks away: two sets, lighter, and no jumps."""


class GymPhase(StrEnum):
    GENERAL = auto()
    """The reps that the lifter's goal and habits call for."""
    PREPARATION = auto()
    FOUNDATION = auto()
    STRENGTH = auto()
    HEAVY = auto()


class Section(StrEnum):
    WARMUP = auto()
    WORK = auto()
    COOLDOWN = auto()


class PlannedSet(Value):
    exercise_id: str
    exercise_name: str
    equipment: tuple[Equipment, ...] = ()
    reps: int | None = None
    duration_s: int | None = None
    weight_kg: float | None = None
    rpe: float | None = None
    side: Literal["left", "right"] | None = None
    rest_s: int = 0
    ramp_up: bool = False
    """A light set on the way to the working weight. It is no evidence of strength."""
    main: bool = False
    """A set of a main lift."""
    cue: str = ""
    """Why this weight or these reps, on an exercise's first working set."""

    @property
    def work_s(self) -> int:
        return self.duration_s or (self.reps or 0) * SECONDS_PER_REP


class PlannedBlock(Value):
    """Sets in the order they are done. A block of several exercises is a superset."""

    name: str
    section: Section = Section.WORK
    sets: tuple[PlannedSet, ...]


class GymSession(Value):
    name: str
    focus: Focus = Focus.FULL_BODY
    workout_type: WorkoutType = WorkoutType.TRADITIONAL_STRENGTH
    blocks: tuple[PlannedBlock, ...]
    duration_s: int
    heavy_legs: bool = False
    notes: tuple[str, ...] = ()
    effort: Effort = Effort.BUILD
    phase: GymPhase = GymPhase.GENERAL
    power: bool = False
    """It opens with jumps, for an event that needs them."""
    block_seed: int | None = None
    """The training block it was generated for."""

    @property
    def lifting(self) -> list[PlannedSet]:
        """The working sets, without ramp-ups and mobility."""
        work = (block for block in self.blocks if block.section is Section.WORK)
        return [each for block in work for each in block.sets if each.rpe and not each.ramp_up]


def length_s(blocks: Iterable[PlannedBlock]) -> int:
    """Every set and every rest, rounded up to a whole minute."""
    seconds = sum(each.work_s + each.rest_s for block in blocks for each in block.sets)
    return math.ceil(seconds / 60) * 60


# Ours. Coaches count lifting as anything from nothing to one TSS a minute, and no conversion has
# been validated.
_LOAD_PER_MINUTE = {"heavy legs": 0.8, "other lifting": 0.5, "light": 0.35, "flexibility": 0.15}


def gym_load(session: GymSession) -> int:
    """An estimate on the TSS scale. It counts toward fatigue, never toward cycling fitness."""
    if session.workout_type is WorkoutType.FLEXIBILITY:
        kind = "flexibility"
    elif session.effort is Effort.LIGHT:
        kind = "light"
    else:
        kind = "heavy legs" if session.heavy_legs else "other lifting"
    return round(session.duration_s / 60 * _LOAD_PER_MINUTE[kind])
