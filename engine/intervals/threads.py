"""The comments on an activity."""

from typing import Protocol, runtime_checkable

from pydantic import AwareDatetime

from engine.intervals.lenient import EventId, Reply, TextId


class Comment(Reply):
    id: EventId
    athlete_id: TextId | None = None
    created: AwareDatetime | None = None
    content: str = ""
    deleted: str | bool | None = None
    """When it was, if it was."""


class Posted(Reply):
    id: EventId


@runtime_checkable
class Threads(Protocol):
    """A calendar whose activities can be commented on. Each method is one request."""

    def comments(self, activity_id: str) -> list[Comment]:
        """Refused for a Strava stub."""

    def comment(self, activity_id: str, text: str) -> int:
        """The new comment's id. After an error, it may have been posted."""
