"""What a message can ask for, whoever read it."""

import datetime as dt
from enum import StrEnum, auto

from engine.athlete.vocabulary import BodyArea, Equipment
from engine.language.log.sets import Lift
from engine.language.rides.reading import Language
from engine.training.session import Sport
from engine.values import Value


class Ask(StrEnum):
    TIME = auto()
    TIRED = auto()
    ILL = auto()
    SORE = auto()
    WELL = auto()
    TOO_EASY = auto()
    TOO_HARD = auto()
    MOVE = auto()
    SWAP = auto()
    SKIP = auto()
    INDOORS = auto()
    OUTDOORS = auto()
    RIDE = auto()
    AWAY = auto()
    SETS = auto()
    AS_PLANNED = auto()
    WHY = auto()
    UNDO = auto()

    @property
    def eases(self) -> bool:
        return self in (Ask.TIME, Ask.TIRED, Ask.ILL, Ask.SORE, Ask.SKIP, Ask.AWAY)

    @property
    def looks_back(self) -> bool:
        """It is about a session that was done."""
        return self in (Ask.TOO_EASY, Ask.TOO_HARD, Ask.SETS, Ask.AS_PLANNED)


class Request(Value):
    """One thing that was asked or told, about the days from `first` to `last`."""

    kind: Ask
    first: dt.date
    last: dt.date
    minutes: int | None = None
    """For each day."""
    at_most: bool = False
    """Those minutes can only take time away."""
    extra: bool = False
    """They are added to the day's, or taken from them when negative."""
    sport: Sport | None = None
    to: dt.date | None = None
    """The other day of a move or a swap."""
    areas: tuple[BodyArea, ...] = ()
    equipment: tuple[Equipment, ...] | None = None
    """What there is to lift with on a trip. None is no lifting."""
    bike: bool = False
    """Whether there is one on that trip."""
    text: str = ""
    """The words for a ride, or for the session that is meant."""
    lifts: tuple[Lift, ...] = ()

    def covers(self, day: dt.date) -> bool:
        return self.first <= day <= self.last


class Understanding(Value):
    language: Language = Language.ENGLISH
    addressed: bool = False
    """It was written to us, and so is owed an answer."""
    requests: tuple[Request, ...] = ()
    unread: tuple[str, ...] = ()
    """Parts that look like instructions or sets, and were not used."""
