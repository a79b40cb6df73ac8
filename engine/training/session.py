"""A planned session, and the statuses it may pass through."""

import datetime as dt
from collections.abc import Collection
from enum import StrEnum, auto
from itertools import count
from typing import Literal

from engine.cycling.workout import Ride
from engine.errors import InputError
from engine.strength.session import GymSession
from engine.values import Record


class Sport(StrEnum):
    RIDE = auto()
    STRENGTH = auto()


class Status(StrEnum):
    DRAFT = auto()
    CONFIRMED = auto()
    COMPLETED = auto()
    PARTIAL = auto()
    SKIPPED = auto()
    UNKNOWN = auto()
    CANCELLED = auto()

    @property
    def is_open(self) -> bool:
        """Still to be done."""
        return self in (Status.DRAFT, Status.CONFIRMED)

    @property
    def is_done(self) -> bool:
        return self in (Status.COMPLETED, Status.PARTIAL)

    @property
    def is_called_off(self) -> bool:
        """Known not to take place, which an unknown outcome is not."""
        return self in (Status.SKIPPED, Status.CANCELLED)


class Origin(StrEnum):
    PLANNER = auto()
    REQUEST = auto()
    """Asked for by hand: on demand, or through the training log."""
    MESSAGE = auto()
    """Placed where a message asked, until a later one or an undo hands it back."""
    ADOPTED = auto()
    """Our event, found on the calendar by a store that did not know it."""


class Role(StrEnum):
    """What a session is for in its week."""

    KEY = auto()
    LONG = auto()
    ENDURANCE = auto()
    RECOVERY = auto()
    OPENERS = auto()
    LIFT = auto()
    TEST = auto()
    """Measures the rider. It stands in for the main key ride, and needs fresh legs."""

    @property
    def is_key(self) -> bool:
        return self in (Role.KEY, Role.TEST)


class IllegalStatusChangeError(InputError):
    """The plan's status does not allow what was asked."""


_OUTCOMES = {Status.COMPLETED, Status.PARTIAL, Status.SKIPPED, Status.UNKNOWN}
_BY_HAND = {
    Status.DRAFT: {Status.CONFIRMED, Status.CANCELLED} | _OUTCOMES - {Status.UNKNOWN},
    Status.CONFIRMED: {Status.CANCELLED} | _OUTCOMES - {Status.UNKNOWN},
    Status.UNKNOWN: _OUTCOMES - {Status.UNKNOWN},
}


class Session(Record):
    """One session as intended. Its id never changes, even when it moves to another day."""

    stored_as = "Plan"
    sport: Sport
    name: str
    status: Status = Status.DRAFT
    duration_s: int
    tss: int
    """Ride TSS, or for lifting an estimate that is never added to it."""
    description: str
    """The text that is uploaded."""
    reasons: tuple[str, ...] = ()
    origin: Origin = Origin.PLANNER
    role: Role | None = None
    ride: Ride | None = None
    gym: GymSession | None = None
    indoor: bool | None = None
    """Where a ride is meant for. None leaves that to the profile."""
    hand_edited: bool = False
    """The athlete moved or edited its event."""
    settled_by: Literal["athlete", "reconcile"] | None = None
    """Who decided the outcome. Reconciling corrects its own verdicts, never the athlete's."""
    outcome_note: str = ""

    @property
    def minutes(self) -> int:
        return round(self.duration_s / 60)

    def is_ours_to_change(self, today: dt.date) -> bool:
        """Whether the planner may still replace, move or drop it."""
        untouched = self.origin is Origin.PLANNER and not self.hand_edited
        return untouched and self.status.is_open and self.date >= today

    def changed_by_athlete(self, status: Status, note: str = "") -> "Session":
        """The plan after the athlete confirms, cancels or reports on it."""
        inferred = self.settled_by == "reconcile" and self.status in _OUTCOMES
        if status not in _BY_HAND.get(Status.UNKNOWN if inferred else self.status, ()):
            raise IllegalStatusChangeError(
                f"{self.name} on {self.date} is {self.status}, so it cannot become {status}. "
                "Log a new workout or create a new plan instead."
            )
        settled_by = None if status.is_open else "athlete"
        return self.but(status=status, settled_by=settled_by, outcome_note=note)


def new_plan_id(athlete_id: str, day: dt.date, sport: Sport, taken: Collection[str] = ()) -> str:
    """Derived, never random, so that planning again finds the same calendar event."""
    base = f"{athlete_id}-{day}-{sport}"
    return next(id_ for n in count(1) if (id_ := base if n == 1 else f"{base}-{n}") not in taken)
