"""What happens in an athlete's life whatever we plan: regular sessions, and time away."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Self

from engine.athlete import words
from engine.athlete.fields import Days, Kit, Name, ends_first, whole
from engine.athlete.schema import Also, Called, Keys, Typed
from engine.athlete.vocabulary import (
    AwayKind,
    Discipline,
    Exertion,
    Weekday,
)

_MOST_TSS_A_MINUTE = 4  # an intensity factor above 1.5


class WeeklySession(Keys):
    """A club ride, a commute or a run that comes round every week."""

    name: Name = "Regular session"
    days: Annotated[Days, Also("day, on")]
    sport: Discipline = Discipline.RIDE
    minutes: Annotated[int, Typed(words.read_minutes), Also("duration, time, length")] = 60
    effort: Annotated[Exertion, Also("intensity")] = Exertion.STEADY
    tss: Annotated[int | None, whole(1, 1000, "TSS"), Also("load")] = None
    first_day: Annotated[dt.date | None, Called("from"), Also("start")] = None
    until: Annotated[dt.date | None, Also("to, end")] = None

    def falls_on(self, day: dt.date) -> bool:
        in_season = (self.first_day or day) <= day <= (self.until or day)
        return in_season and Weekday.of(day) in self.days

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from ends_first(self.first_day, self.until)
        if not self.days:
            yield "days", "this names no day. Write some, like [tue, thu]."
        if not self.minutes:
            yield "minutes", "a session takes some time. Write it like 45 or 1h30."
        elif self.tss and self.tss > _MOST_TSS_A_MINUTE * self.minutes:
            yield "tss", f"nobody scores {self.tss} in {self.minutes} minutes. Correct one."


class Away(Keys):
    """A trip or a training camp, with both of its ends included."""

    name: Name = "Away"
    kind: Annotated[AwayKind, Also("type")] = AwayKind.TRAVEL
    first_day: Annotated[dt.date, Called("from"), Also("start, date")]
    until: Annotated[dt.date | None, Also("to, end")] = None
    minutes: Annotated[int | None, Typed(words.read_minutes), Also("time, duration")] = None
    """For each day. None keeps each weekday's usual time."""
    sports: Annotated[tuple[Discipline, ...] | None, Also("sport")] = None
    """None is any."""
    equipment: Kit | None = None
    """None is what the athlete has at home."""

    @property
    def last_day(self) -> dt.date:
        return self.until or self.first_day

    def covers(self, day: dt.date) -> bool:
        return self.first_day <= day <= self.last_day

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from ends_first(self.first_day, self.until)

    def clash_with(self, earlier: Self) -> str | None:
        if max(self.first_day, earlier.first_day) > min(self.last_day, earlier.last_day):
            return None
        other = "an earlier trip" if earlier.name == self.name else earlier.name
        return (
            f"{self.name} overlaps {other}, which runs from {earlier.first_day} to "
            f"{earlier.last_day}. Change the dates of one, so that no day is in both."
        )
