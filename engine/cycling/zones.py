"""Training zones."""

from enum import StrEnum, auto


class Zone(StrEnum):
    RECOVERY = auto()
    ENDURANCE = auto()
    TEMPO = auto()
    SWEET_SPOT = auto()
    THRESHOLD = auto()
    VO2MAX = auto()
    ANAEROBIC = auto()
    NEUROMUSCULAR = auto()

    @property
    def is_hard(self) -> bool:
        """Sweet spot and above."""
        return self not in (Zone.RECOVERY, Zone.ENDURANCE, Zone.TEMPO)

    @property
    def label(self) -> str:
        return "VO2max" if self is Zone.VO2MAX else self.replace("_", " ")
