"""A ride: warmup, main set and cooldown, in percent of threshold."""

from collections.abc import Iterable
from enum import StrEnum, auto

from engine.athlete.vocabulary import Mode
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.values import Value


class StepType(StrEnum):
    """What a head unit calls a step that is not an ordinary interval."""

    WARMUP = auto()
    REST = auto()
    COOLDOWN = auto()

    @classmethod
    def named(cls, word: str) -> "StepType | None":
        """The type behind the word in `intensity=rest`. None for `active` and the like."""
        word = word.lower()
        return cls.REST if word == "recovery" else next((t for t in cls if t == word), None)


class Step(Value):
    """A steady band from `from_pct` to `to_pct`, or a ramp between them."""

    duration_s: int
    from_pct: int
    to_pct: int
    ramp: bool = False
    cadence_rpm: tuple[int, int] | None = None
    cue: str = ""

    @property
    def mid_pct(self) -> float:
        return (self.from_pct + self.to_pct) / 2

    @property
    def is_all_out(self) -> bool:
        """Ridden as hard as it can be, as in a test. Its target is only a guide."""
        return self.cue.startswith("All out")

    @property
    def start_pct(self) -> float:
        return self.from_pct if self.ramp else self.mid_pct

    @property
    def end_pct(self) -> float:
        return self.to_pct if self.ramp else self.mid_pct


class Block(Value):
    """Steps that are ridden `times` times in a row."""

    steps: tuple[Step, ...]
    times: int = 1

    @property
    def duration_s(self) -> int:
        return self.times * sum(step.duration_s for step in self.steps)


def unrolled(blocks: Iterable[Block]) -> tuple[Step, ...]:
    """Every step in riding order."""
    return tuple(step for block in blocks for step in block.steps * block.times)


def seconds_of(parts: Iterable[Step | Block]) -> int:
    return sum(part.duration_s for part in parts)


def singly(*steps: Step) -> tuple[Block, ...]:
    """Steps that are each ridden once."""
    return tuple(Block(steps=(step,)) for step in steps)


class Recipe(Value):
    """What the composer built a main set from, kept so that it can build the next step."""

    shape: str
    pct: float
    reps: int = 1
    rep_s: int = 0
    rest_s: int = 0
    spare_pct: float | None = None
    """The pace of the time left over after the intervals, when it is not the usual one."""


BY_HAND = "calendar"
"""The designer of a ride that was read from the athlete's calendar."""


class Ride(Value):
    name: str
    zone: Zone
    mode: Mode
    warmup: tuple[Block, ...]
    main: tuple[Block, ...]
    cooldown: tuple[Block, ...]
    designer: str = "composer"
    notes: tuple[str, ...] = ()
    recipe: Recipe | None = None
    kind: RideKind | None = None
    difficulty: float | None = None
    """From 1 to 10, for the rider that it was designed for."""

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.warmup + self.main + self.cooldown

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every step in riding order, with repeats unrolled."""
        return unrolled(self.blocks)

    @property
    def duration_s(self) -> int:
        return seconds_of(self.blocks)
