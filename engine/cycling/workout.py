"""A ride: warmup, main set and cooldown, in percent of threshold."""

from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone
from engine.values import Value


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


class Block(Value):
    """Steps that are ridden `times` times in a row."""

    steps: tuple[Step, ...]
    times: int = 1


class Ride(Value):
    name: str
    zone: Zone
    mode: Mode
    warmup: tuple[Block, ...]
    main: tuple[Block, ...]
    cooldown: tuple[Block, ...]
    designer: str = "composer"
    notes: tuple[str, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every step in riding order, with repeats unrolled."""
        blocks = self.warmup + self.main + self.cooldown
        return tuple(step for block in blocks for step in block.steps * block.times)

    @property
    def duration_s(self) -> int:
        return sum(step.duration_s for step in self.steps)
