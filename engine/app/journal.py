"""What runs leave on record for the Training page, so that it never has to guess."""

import datetime as dt
from enum import StrEnum, auto
from typing import Any

from engine.athlete.profile import Race
from engine.planning.week import Week
from engine.training.calendar import Account
from engine.training.session import Session
from engine.values import Record, Value


class LastRun(Record):
    """How a job last ended for an athlete. Its id is the job's."""

    stored_as = "LastRun"
    at: dt.datetime
    run_id: str
    said: str
    """What it did; or why it failed, and the fix."""
    failed: bool = False
    is_final: bool = True
    """False while an upload or a request for approval is still to come."""
    week: dt.date | None = None
    """The Monday of the week that it was about, if it was about one."""
    order: dict[str, Any] = {}
    """The form of an order or a message that failed, by which it is repeated."""
    answer: str = ""
    """A message, and what was said to it."""


class GateState(StrEnum):
    WAITING = auto()
    APPROVED = auto()
    REJECTED = auto()
    UNANSWERED = auto()


class Gate(Record):
    """One request for approval, and its answer."""

    stored_as = "Gate"
    job: str
    run_id: str
    map_index: int
    until: dt.datetime
    state: GateState = GateState.WAITING
    answered_by: str = ""
    diff_id: str
    summary: str
    lines: tuple[str, ...] = ()
    """The diff, as the request shows it."""
    writes: tuple[str, ...] = ()
    """A digest of each change to a session, by which the answer is found again."""
    week: dt.date | None = None
    ordered: str = ""
    """The id of a session that was added or dropped by hand. A no undoes that."""
    displaced: tuple[Session, ...] = ()
    """The sessions that made room for it, as they were."""
    displaced_week: Week | None = None
    """Their week's record, as it was."""

    def state_at(self, now: dt.datetime) -> GateState:
        """A request whose run was stopped is never answered, so its time counts too."""
        is_open = self.state in (GateState.WAITING, GateState.APPROVED)
        return GateState.UNANSWERED if is_open and now > self.until else self.state


class Topic(StrEnum):
    """The inbox's headings, in order."""

    FAILED = auto()
    APPROVAL = auto()
    STUCK = auto()
    MESSAGE = auto()
    THRESHOLD = auto()
    EVENT = auto()
    OTHER = auto()


class Remedy(Value):
    """The run that clears a concern."""

    label: str
    job: str
    week: dt.date | None = None
    repeats: str = ""
    """The id of the failed run whose order it gives again."""


class Concern(Value):
    what: str
    detail: str = ""
    urgent: bool = False
    """Training stops reaching the athlete until someone acts."""
    topic: Topic = Topic.OTHER
    remedy: Remedy | None = None
    week: dt.date | None = None
    gate_id: str = ""
    since: dt.datetime | None = None
    until: dt.datetime | None = None
    """When time alone begins or ends it."""

    def holds_at(self, now: dt.datetime) -> bool:
        return (self.since is None or self.since <= now) and (not self.until or now < self.until)


class EventOutlook(Record):
    """The events that an athlete will not be ready for, as foreseen on `date`."""

    stored_as = "EventOutlook"
    id: str = "outlook"
    basis: str
    """A digest of the profile and the races."""
    concerns: tuple[Concern, ...] = ()


class Standing(Record):
    """What the store said of an athlete on `date`, in brief. The roster reads nothing else.

    Any job that may change the athlete deletes it, so it is true for as long as it is there.
    It holds facts, not verdicts, so that midnight or a deadline does not outdate it.
    """

    stored_as = "Standing"
    id: str = "standing"
    basis: str
    """A digest of the profile and the settings."""
    timezone: str = "UTC"
    since: dt.datetime
    until: dt.datetime
    """It looks ahead this far."""
    ctl: float
    atl: float
    """At the end of the day before `date`."""
    later: tuple[tuple[float, float], ...] = ()
    """The same for each day from `date` on, if nothing more is heard."""
    is_assumed: bool = False
    """No ride has been read and no fitness stated, so those figures are only a guess."""
    races: tuple[Race, ...] = ()
    planned: tuple[dt.date, ...] = ()
    """The Mondays of the weeks that are planned."""
    failures: tuple[LastRun, ...] = ()
    gates: tuple[Gate, ...] = ()
    is_connected: bool = False
    account: Account | None = None
    unsent: dict[str, dt.date] = {}
    """The day of each change that is not on the calendar, by its digest."""
    concerns: tuple[Concern, ...] = ()
    """All that the fields above do not give."""
