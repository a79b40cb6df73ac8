"""What is kept of a message: its requests, how to take them back, and its answer."""

import datetime as dt
from enum import StrEnum, auto

from engine.language.messages.requests import Request
from engine.planning.week import Week
from engine.strength.logged import LoggedBlock
from engine.training.session import Session, Sport
from engine.values import Record, Value


class Channel(StrEnum):
    NOTE = auto()
    WELLNESS = auto()
    SCORES = auto()
    DESCRIPTION = auto()
    COMMENT = auto()
    TOLD = auto()


class Rewind(Value):
    """The coming days as a message found them, for as long as nothing else changes them."""

    before: tuple[Session, ...] = ()
    """The sessions that it changed or dropped."""
    touched: tuple[str, ...] = ()
    """Their ids, and the ids of those that it added."""
    weeks: tuple[Week, ...] = ()
    after: str = ""
    """A digest of the coming sessions as it left them."""


class LogEntry(Value):
    """What a message put in the training log."""

    workout_id: str
    added: tuple[LoggedBlock, ...] = ()
    replaced: tuple[LoggedBlock, ...] = ()


class Message(Record):
    """`date` is the day that it was written on or for. Notes that ask nothing are not kept."""

    stored_as = "Message"
    until: dt.date
    """The last day of a note that has several."""
    channel: Channel
    text: str
    heard_at: dt.datetime
    serial: int
    """Of two that disagree, the higher wins."""
    requests: tuple[Request, ...] = ()
    """As they were read."""
    inputs: tuple[Request, ...] = ()
    """What they come to for the planner. Empty once it is undone."""
    undone: bool = False
    pinned: tuple[str, ...] = ()
    """The sessions that it placed, by id."""
    rewind: Rewind | None = None
    logged: tuple[LogEntry, ...] = ()
    answer: str | None = None
    """None until it has been acted on, and empty when there is nothing to say."""
    activity_id: str | None = None
    comment_id: int | None = None
    answer_on: dt.date | None = None
    """The day of the note that answers it. None when its thread does, or the terminal."""
    note_id: str | None = None
    posting: bool = False
    """We set out to post its reply, so the thread may hold it."""
    reply_id: int | None = None

    @property
    def last_day(self) -> dt.date:
        """The last that it has a bearing on."""
        return max([self.date, *(one.to or one.last for one in (*self.requests, *self.inputs))])


class Outbox(Record):
    """Messages changed the plan up to `date`, and the calendar may not have that yet."""

    stored_as = "Outbox"
    id: str = "outbox"
    reviewed: bool = False
    """The planner has seen all that they changed."""
    shown: bool = False
    """A run has put its diff to the gate."""


class OpenThread(Value):
    date: dt.date
    sport: Sport | None = None


class Listener(Record):
    """Where the scheduled polls stand."""

    stored_as = "Listener"
    id: str = "listener"
    address: str = ""
    """Of the calendar that was last found to be the athlete's."""
    polled_at: dt.datetime | None = None
    queue: tuple[str, ...] = ()
    """The places to read, the longest unread first."""
    threads: dict[str, OpenThread] = {}
    """The recent activities that have comments, by id."""
