"""Everything that the model may know."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from engine.athlete.profile import Profile, Thresholds
from engine.model.grades import MARKS, Marks
from engine.model.readiness import MORNING_RULES, MorningRules
from engine.strength.exercises.catalogue import Catalogue
from engine.training.calendar import CalendarEntry, EntryKind, Wellness
from engine.training.dates import DAY
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Record

_R = TypeVar("_R", bound=Record)


@dataclass(frozen=True)
class History:
    """Records may come in any order and reach back any distance."""

    today: dt.date
    profile: Profile
    """As the athlete wrote it, not filled from their account: its thresholds count as stated."""
    account: Thresholds | None = None
    workouts: Sequence[Workout] = ()
    sessions: Sequence[Session] = ()
    wellness: Sequence[Wellness] = ()
    entries: Sequence[CalendarEntry] = ()
    catalogue: Catalogue | None = None
    """By default the built-in exercises, without those that users added."""
    mornings: MorningRules = MORNING_RULES
    marks: Marks = MARKS

    @cached_property
    def thresholds(self) -> Thresholds:
        """Those in use."""
        return self.profile.thresholds.filled_from(self.account or Thresholds())

    @cached_property
    def weight_kg(self) -> float | None:
        weighed = [row for row in self.wellness if row.weight_kg]
        latest = max(weighed, key=lambda row: row.date).weight_kg if weighed else None
        return self.profile.weight_kg or latest

    def since(self, first: dt.date) -> "History":
        """What happened from `first` to today, in order. Calendar entries are all kept."""
        return replace(
            self,
            workouts=_between(self.workouts, first, self.today),
            sessions=_between(self.sessions, first, self.today),
            wellness=_between(self.wellness, first, self.today),
        )

    def session_behind(self, workout: Workout) -> Session | None:
        return self._sessions_by_id.get(workout.plan_id or "")

    def was_unwell(self, day: dt.date, within_days: int) -> CalendarEntry | None:
        """The illness or injury that covers the day, or that ended so few days before it."""
        spells = [
            entry
            for entry in self.entries
            if entry.kind in (EntryKind.SICK, EntryKind.INJURED)
            and entry.date <= day
            and entry.last_day >= day - within_days * DAY
        ]
        return max(spells, key=lambda entry: entry.last_day, default=None)

    @cached_property
    def _sessions_by_id(self) -> dict[str, Session]:
        return {session.id: session for session in self.sessions}


def _between(records: Sequence[_R], first: dt.date, last: dt.date) -> list[_R]:
    kept = [record for record in records if first <= record.date <= last]
    return sorted(kept, key=lambda record: (record.date, record.id))
