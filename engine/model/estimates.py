"""A figure about the athlete, with how well it is known."""

import datetime as dt
from enum import StrEnum, auto

from engine.values import Value


class Source(StrEnum):
    """What is stated beats what is inferred, which beats the prior."""

    STATED = auto()
    """The athlete wrote it in their profile."""
    TEST = auto()
    HISTORY = auto()
    """Inferred from ordinary training."""
    EFTP = auto()
    """The estimate that intervals.icu makes, with nothing to check it against."""
    ACCOUNT = auto()
    """A setting on intervals.icu, which may be years old."""
    PRIOR = auto()
    """What is usual, for want of anything about this athlete."""

    @property
    def is_inferred(self) -> bool:
        return self in (Source.TEST, Source.HISTORY, Source.EFTP)

    @property
    def phrase(self) -> str:
        return {
            Source.STATED: "from your profile",
            Source.TEST: "from a test",
            Source.HISTORY: "from your training",
            Source.EFTP: "from intervals.icu's estimate",
            Source.ACCOUNT: "as set on intervals.icu",
            Source.PRIOR: "only what is typical",
        }[self]


class Estimate(Value):
    """`low` to `high` should hold the truth four times in five."""

    value: float
    low: float
    high: float
    source: Source
    date: dt.date | None = None
    """The day of the latest evidence. A prior has none."""

    @property
    def spread(self) -> float:
        """Half the range, as a share of the value."""
        return (self.high - self.low) / 2 / self.value if self.value else 0
