"""An exercise in the catalogue."""

from enum import StrEnum, auto

from engine.athlete.vocabulary import BodyArea, Equipment, Level, Muscle
from engine.values import Stored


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


PUSHES = frozenset({Pattern.HORIZONTAL_PUSH, Pattern.VERTICAL_PUSH})
PULLS = frozenset({Pattern.HORIZONTAL_PULL, Pattern.VERTICAL_PULL})
LEG_LIFTS = frozenset({Pattern.SQUAT, Pattern.HINGE, Pattern.LUNGE})
EXPLOSIVE = frozenset({Pattern.PLYOMETRIC, Pattern.OLYMPIC})
GENTLE = frozenset({Pattern.MOBILITY, Pattern.STRETCH})
BIG_LIFTS = LEG_LIFTS | PUSHES | PULLS

LEG_MUSCLES = (
    Muscle.QUADS,
    Muscle.GLUTES,
    Muscle.HAMSTRINGS,
    Muscle.CALVES,
    Muscle.ADDUCTORS,
    Muscle.ABDUCTORS,
    Muscle.HIP_FLEXORS,
)
_PEDALLING_MUSCLES = frozenset({Muscle.QUADS, Muscle.HAMSTRINGS, Muscle.GLUTES})
_BARS = frozenset({Equipment.BARBELL, Equipment.TRAP_BAR})
_HOLDS_THE_BODY = frozenset({Equipment.PULL_UP_BAR, Equipment.DIP_BARS})


class Exercise(Stored):
    stored_as = "Exercise"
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
    short_names: tuple[str, ...] = ()
    """They mean it when typed. In an export they could be other equipment, and match nothing."""
    log_only: bool = False
    """It has a history of its own, and is never prescribed or suggested."""
    main: bool = False
    """Worth keeping as a main lift for a whole block."""
    low_reps: bool = False
    """Too hard or too technical for long sets."""
    easy: bool = False
    """For beginners and warm-ups, and for others only when nothing else is left."""
    assisted: bool = False
    """Its weight is help, and is recorded as negative."""
    harder: str | None = None
    """The id of the variation to move on to, when there is no weight to add."""

    @property
    def tires_legs(self) -> bool:
        """Whether hard sets of it are felt on the bike the next day."""
        if self.pattern in GENTLE or self.pattern is Pattern.CORE:
            return False
        jumps = self.pattern is Pattern.PLYOMETRIC and Muscle.CALVES in self.muscles
        return self.pattern in LEG_LIFTS or jumps or not _PEDALLING_MUSCLES.isdisjoint(self.muscles)

    @property
    def suits_fresh_legs(self) -> bool:
        """Whether it can be done the day before a hard ride: a bridge can, if it is kept easy."""
        bridge = self.muscles == (Muscle.GLUTES,) and self.level is Level.BEGINNER
        if self.pattern is Pattern.ISOLATION and Muscle.CALVES in self.muscles:
            return False
        return not self.tires_legs or (bridge and not self.equipment)

    @property
    def leaves_sore(self) -> bool:
        """Nordic curls and their like."""
        return self.low_reps and self.pattern is Pattern.ISOLATION

    @property
    def is_pulled_up(self) -> bool:
        """Pull-ups and their like, which a band eases and a belt makes harder."""
        return self.low_reps and Equipment.PULL_UP_BAR in self.equipment

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.aliases, *self.short_names

    @property
    def weight_is_whole_load(self) -> bool:
        """False for help, and for a weight that is added to the body's."""
        lifts_the_body = "push-up" in self.id or not _HOLDS_THE_BODY.isdisjoint(self.equipment)
        return self.loadable and not (self.assisted or lifts_the_body)

    @property
    def can_take_more(self) -> bool:
        """With no weight of its own, it still has a stronger band or a belt to go on to."""
        return self.is_pulled_up or Equipment.BAND in self.equipment

    @property
    def is_goblet(self) -> bool:
        """The weight is held at the chest."""
        return "goblet" in self.id

    @property
    def uses_bar(self) -> bool:
        return not _BARS.isdisjoint(self.equipment)
