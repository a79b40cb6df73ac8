"""What is kept about a planned week, beside its sessions."""

import datetime as dt
from enum import StrEnum, auto
from typing import Literal

from engine.athlete.vocabulary import Discipline
from engine.training.session import Session
from engine.values import Record, Value

Limit = Literal["time", "form", "ramp", "long_ride", "calendar"]


class Phase(StrEnum):
    BASE = auto()
    BUILD = auto()
    PEAK = auto()
    TAPER = auto()
    RECOVERY = auto()

    @property
    def is_loading(self) -> bool:
        return self not in (Phase.TAPER, Phase.RECOVERY)


class Inputs(Value):
    """What a week was planned from. It is planned again only when these change."""

    setup: str
    """A digest of the profile, the settings and the calendar."""
    minutes: tuple[int, ...]
    """The time free on each day, Monday first."""
    own_tss: int = 0
    """The load of the sessions that are not ours."""
    ctl: float
    atl: float
    ftp: int | None = None
    doses: str = ""
    """A digest of the verdicts on earlier key rides."""
    lifts: str = ""
    """A digest of the lifting history."""
    aim: str = ""
    """A digest of the week's target, apart from its load."""
    days: tuple[str, ...] = ()
    """Digests of what is stated about each day. The first release kept none."""
    rides: tuple[str, ...] = ()
    gym: tuple[str, ...] = ()
    """Digests of what each day would ask of the ride and strength engines."""
    missed: int = 0
    """How many of the athlete's own sessions did not happen."""


class FixedSession(Value):
    """A session that is not ours, as it was expected."""

    date: dt.date
    name: str
    sport: Discipline
    source: Literal["weekly", "calendar", "race"]
    minutes: int
    tss: int
    """For lifting, an estimate that is never added to ride TSS."""
    hard: bool = False
    background: bool = False
    missed: bool = False


class TakenDay(Value):
    date: dt.date
    what: str


class Week(Record):
    """`date` is its Monday."""

    stored_as = "Week"
    phase: Phase
    loading: bool
    """Whether it sets out to raise fitness."""
    block: int = 0
    """Counts up after each recovery week or break."""
    block_week: int = 0
    """Its place among the block's loading weeks, from 1; 0 when it is not one."""
    rotation: int = 0
    """Where the lifting rotation stands on its Monday."""
    target_tss: int
    limited_by: Limit | None = None
    """What kept it under the target."""
    notes: tuple[str, ...] = ()
    taken: tuple[TakenDay, ...] = ()
    fixed: tuple[FixedSession, ...] = ()
    advised: FixedSession | None = None
    """Riding after a race or their long ride. It is on no calendar, and counts until its day."""
    held_back: tuple[Session, ...] = ()
    """Key rides that poor readings eased, as they were planned."""
    inputs: Inputs
    profile: str = ""
    """A digest of the profile and the method as they stood when it was last reviewed."""
    reviewed_on: dt.date
    """The last day on which it was compared with the athlete's history."""
    days_missed: int = 0
    """The days that were over when it was first planned."""
    surprises: dict[str, str] | None = None
    """By exercise, a digest of the unforeseen sets that its weights have taken in."""


class Revision(Record):
    """One change to the week whose Monday is `date`."""

    stored_as = "Revision"
    made_at: dt.datetime
    why: str
    changes: tuple[str, ...]
    inputs: Inputs
