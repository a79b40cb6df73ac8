"""A season as it was delivered and lived, and what a rule makes of one case in it."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from engine.athlete.profile import Profile, Race
from engine.athlete.vocabulary import BodyArea, Level, Priority
from engine.simulation.coaching.reading import Page
from engine.training.dates import DAY, WEEK, days_between
from engine.values import Value

_LEGS = {BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}
_NOVICE_CTL = 25
_LONG_MINUTES = 120


class Ruling(Value):
    """One case of one rule."""

    rule: str
    date: dt.date
    kept: bool
    detail: str = ""
    excuse: str = ""
    """Why no coach could have kept it, or would have. It is counted, and shown."""

    @property
    def is_breach(self) -> bool:
        return not (self.kept or self.excuse)


def ruling(rule: str, date: dt.date, kept: bool, detail: str = "", excuse: str = "") -> Ruling:
    if kept:
        return Ruling(rule=rule, date=date, kept=True)
    return Ruling(rule=rule, date=date, kept=False, detail=detail, excuse=excuse)


class OwnRide(NamedTuple):
    """A race, or a weekly ride that is more than a commute."""

    day: dt.date
    minutes: float
    load: float
    is_hard: bool


@dataclass(frozen=True, kw_only=True)
class ShownWeek:
    """As it was delivered on its eve. The phase and the notes are the plan's own claims."""

    monday: dt.date
    phase: str
    notes: tuple[str, ...] = ()
    pages: tuple[Page, ...] = ()
    own: tuple[OwnRide, ...] = ()
    background_load: float = 0
    has_own_training: bool = False
    """Anything of the athlete's own that is not a race."""
    free_minutes: tuple[int, ...] = (0,) * 7
    ctl: float = 0
    form: float = 0
    """Both as the week began."""
    end_ctl: float = 0
    ftp: int | None = None
    upset: str = ""
    """Illness, a holiday, a trip or a camp, in it or in the days before."""
    was_followed: bool = True

    @property
    def days(self) -> list[dt.date]:
        return days_between(self.monday, self.monday + 6 * DAY)

    @property
    def is_loading(self) -> bool:
        return self.phase in ("base", "build", "peak")

    @property
    def rides(self) -> list[Page]:
        return [page for page in self.pages if not page.is_gym]

    @property
    def gym(self) -> list[Page]:
        return [page for page in self.pages if page.is_gym]

    @property
    def ride_minutes(self) -> float:
        return sum(page.minutes for page in self.rides) + sum(one.minutes for one in self.own)

    @property
    def ride_load(self) -> float:
        ours = sum(page.load for page in self.rides)
        return ours + sum(one.load for one in self.own) + self.background_load

    @property
    def ride_days(self) -> int:
        return len({page.day for page in self.rides} | {one.day for one in self.own})

    @property
    def longest_rides(self) -> list[Page]:
        """Ours, unless one of the athlete's own is as long."""
        most = max((page.minutes for page in self.rides), default=0)
        if any(one.minutes >= 0.9 * most for one in self.own):
            return []
        return [page for page in self.rides if page.minutes == most]

    @property
    def long_rides(self) -> list[Page]:
        return [page for page in self.longest_rides if page.minutes >= _LONG_MINUTES]

    def says(self, words: str) -> bool:
        return any(words in note.lower() for note in self.notes)


@dataclass(frozen=True)
class ShownSeason:
    profile: Profile
    weeks: Sequence[ShownWeek]
    mornings: Mapping[dt.date, Sequence[Page]] = field(default_factory=dict)
    """Our sessions as they stood on their own day, but for those that the athlete moved."""

    @property
    def a_races(self) -> list[Race]:
        """Those that it reaches."""
        return [r for r in self.profile.events if r.priority is Priority.A and self.week_of(r.date)]

    def week_of(self, day: dt.date) -> ShownWeek | None:
        index = (day - self.weeks[0].monday) // WEEK
        return self.weeks[index] if 0 <= index < len(self.weeks) else None

    def races_in(self, first: dt.date, last: dt.date, *priorities: Priority) -> list[Race]:
        return [
            race
            for race in self.profile.events
            if race.date <= last and first <= (race.until or race.date)
            if race.priority in (priorities or Priority)
        ]

    def run_up(self, race: Race) -> list[ShownWeek]:
        """The weeks since the A race before it, without its own."""
        earlier = (one.date for one in self.a_races if one.date < race.date)
        since = max(earlier, default=dt.date.min)
        return [week for week in self.weeks if since < week.monday <= race.date - WEEK]

    def usual_before(self, monday: dt.date) -> list[ShownWeek]:
        """The last three loading weeks that no race and no upset touched."""
        earlier = (week for week in self.weeks if week.monday < monday and week.is_loading)
        return [w for w in earlier if not (w.upset or self.races_in(w.monday, w.days[-1]))][-3:]

    def blocks(self) -> Iterator[list[ShownWeek]]:
        return (list(run) for loads, run in groupby(self.weeks, lambda w: w.is_loading) if loads)

    def has_hurt_legs(self, week: ShownWeek) -> bool:
        return not _LEGS.isdisjoint(self.profile.injured_areas(week.monday))

    def why_gently(self, *weeks: ShownWeek) -> str:
        """Why a coach might hold hard riding back in these weeks."""
        cycling = self.profile.cycling
        if upset := next((week.upset for week in weeks if week.upset), ""):
            return upset
        if any(map(self.has_hurt_legs, weeks)):
            return "a hurt leg"
        is_beginner = cycling is not None and cycling.level is Level.BEGINNER
        return "a novice" * (is_beginner or any(week.ctl < _NOVICE_CTL for week in weeks))
