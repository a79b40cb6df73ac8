"""What an injury on the calendar spares, and the way back from it."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from engine.athlete.profile import Profile
from engine.athlete.vocabulary import BodyArea
from engine.language.body import areas_named
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY


class Comeback(NamedTuple):
    """The way back takes as long as the time out, within limits. A folk rule; figures ours."""

    least_days: int = 3
    most_days: int = 21
    first_share: float = 0.5
    """Of the usual load, on the first day back."""
    long_days: int = 14
    first_share_after_long: float = 0.3


COMEBACK = Comeback()
_AFTER_UNTIL = Comeback(least_days=21, first_share=0.6)
"""For an injury in the profile, which says when it ends but not when it began."""


class InjuryDay(NamedTuple):
    areas: frozenset[BodyArea]
    """To be spared. Empty when the entry names none, which is to be said and not guessed."""
    load_share: float
    """Of the usual load: 0 while the entry lasts, then rising day by day, and always under 1."""
    name: str

    @property
    def is_returning(self) -> bool:
        return self.load_share > 0

    @property
    def spared(self) -> frozenset[BodyArea]:
        """The areas that take no load at all."""
        return frozenset() if self.is_returning else self.areas

    @property
    def returning(self) -> dict[BodyArea, float]:
        """The areas that take a share of their usual load."""
        return dict.fromkeys(sorted(self.areas - self.spared), self.load_share)


def injury_on(
    entries: Iterable[CalendarEntry], day: dt.date, comeback: Comeback = COMEBACK
) -> InjuryDay | None:
    """None on a day that no injury touches. Of several, every area and the lowest share hold."""
    injuries = sorted(
        (entry for entry in entries if entry.kind is EntryKind.INJURED and entry.date <= day),
        key=lambda entry: (entry.date, entry.id),
    )
    touching = []
    first = last = dt.date.min
    for entry in injuries:
        # Entries that follow on from each other are one time out.
        first = first if entry.date - DAY <= last else entry.date
        last = max(last, entry.last_day)
        out_days, back_days = (entry.last_day - first).days + 1, (day - entry.last_day).days
        if (share := _share(out_days, back_days, comeback)) < 1:
            touching.append((share, entry.name))
    if not touching:
        return None
    return InjuryDay(
        frozenset().union(*(areas_named(name) for _, name in touching)), *min(touching)
    )


def returning_areas(
    profile: Profile, entries: Iterable[CalendarEntry], day: dt.date
) -> dict[BodyArea, float]:
    """Each area on its way back, by the profile or the calendar, with its share of the load."""
    injury = injury_on(entries, day)
    shares = injury.returning if injury else {}
    for each in profile.injuries:
        if each.until and 0 < (share := _share(1, (day - each.until).days, _AFTER_UNTIL)) < 1:
            shares[each.area] = min(share, shares.get(each.area, 1))
    return shares


def _share(out_days: int, back_days: int, comeback: Comeback) -> float:
    if back_days <= 0:
        return 0
    length = min(max(out_days, comeback.least_days), comeback.most_days)
    long = out_days >= comeback.long_days
    start = comeback.first_share_after_long if long else comeback.first_share
    return round(start + (1 - start) * (back_days - 1) / length, 2)
