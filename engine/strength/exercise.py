"""An exercise in the catalogue."""

from enum import StrEnum, auto

from engine.athlete.vocabulary import BodyArea, Equipment, Level, Muscle
from engine.values import Value


class Pattern(StrEnum):
    SQUAT = auto()
    HINGE = auto()
    LUNGE = auto()
    HORIZONTAL_PUSH = auto()
    VERTICAL_PUSH = auto()
    HORIZONTAL_PULL = auto()
    VERTICAL_PULL = auto()
    CORE = auto()
    CARRY = auto()
    ISOLATION = auto()
    PLYOMETRIC = auto()
    OLYMPIC = auto()
    CONDITIONING = auto()
    MOBILITY = auto()
    STRETCH = auto()


class Exercise(Value):
    id: str
    name: str
    pattern: Pattern | None = None
    """None for an imported exercise whose pattern is not known."""
    muscles: tuple[Muscle, ...] = ()
    secondary_muscles: tuple[Muscle, ...] = ()
    equipment: tuple[Equipment, ...] = ()
    """All of it is needed. Empty is bodyweight."""
    compound: bool = False
    timed: bool = False
    loadable: bool = False
    per_side: bool = False
    level: Level = Level.BEGINNER
    joint_stress: tuple[BodyArea, ...] | None = None
    """None is unknown, which is never safe for an injured athlete."""
    aliases: tuple[str, ...] = ()
