"""The week rules again, judged on the simulated calendar with none of the planner's code.

The rules bind only what Microcycle adds, so sessions that the athlete made or moved are context.
"""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.athlete.profile import Profile
from engine.athlete.vocabulary import Level
from engine.delivery.events import is_ours
from engine.intervals.wire import Event
from engine.planning.settings import PlannerSettings
from engine.simulation.service import GYM, SimulatedService
from engine.simulation.steps import is_hard, read_efforts
from engine.simulation.trainee import BREAKS
from engine.training.dates import DAY, WEEK, days_between, monday_of

_ROUNDING = 0.1  # the service's loads are whole numbers
_EASY_SPIN_TSS_PER_HOUR = 45
_EASY_SPIN_S = 3600


@dataclass(frozen=True)
class Audit:
    profile: Profile
    settings: PlannerSettings
    service: SimulatedService
    trained: Mapping[dt.date, Sequence[Event]]
    is_heavy_legs: Callable[[Event], bool]

    def morning(self, day: dt.date) -> list[str]:
        """The rules broken by what the athlete is asked to do today, given what they did."""
        ours = self._ours(day, day)
        checks = (self._day, self._spacing, self._form) if ours else ()
        return [rule for check in checks for rule in check(day, ours)]

    def week_ahead(self, monday: dt.date) -> list[str]:
        """The rules broken by a whole week, as it stands before its first session."""
        days = days_between(monday, monday + 6 * DAY)
        ours = self._ours(days[0], days[-1])
        start = with_ours = without = self.service.curve(monday - DAY)
        for day in days:
            sessions = self._sessions(day, day)
            with_ours = with_ours.after(sessions)
            without = without.after(event for event in sessions if event not in ours)
        limit = start.ctl + self.settings.max_ramp + _ROUNDING
        own_days = {e.day for e in self._sessions(days[0], days[-1]) if e not in ours}
        own_days |= {day for day in days if self._is_race(day)}
        broken = {
            "ramp_limit": with_ours.ctl > limit >= without.ctl,
            "rest_day": len(own_days) < len(own_days | {event.day for event in ours}) == 7,
        }
        return [rule for rule, is_broken in broken.items() if is_broken]

    def forbidden_writes(self) -> list[tuple[dt.date, str]]:
        """Changes to a past day, or to an event that the athlete made or moved."""
        return [
            (day, "past_untouched" if event.day < day else "athletes_hand_wins")
            for day, event, was_the_athletes in self.service.overwritten
            if event.day < day or was_the_athletes
        ]

    def duplicates(self, first: dt.date, last: dt.date) -> int:
        """Events of ours beyond one ride and one gym session on a day."""
        counts = Counter((event.day, event.type == GYM) for event in self._ours(first, last))
        return sum(counts.values()) - len(counts)

    def minutes_on(self, day: dt.date) -> int:
        """The time for sessions of ours, which is none on a race day or during a break."""
        recent = self.service.events(day - 2 * WEEK, day)
        covering = [event for event in recent if day <= event.last_day]
        if self._is_race(day) or any(event.category in BREAKS for event in covering):
            return 0
        usual = self.profile.availability.minutes_on(day)
        limits = [event.max_training_time // 60 for event in covering if event.max_training_time]
        return min([self.profile.availability_overrides.get(day, usual), *limits])

    def _day(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        sessions = self._sessions(day, day)
        if not (minutes := self.minutes_on(day)):
            yield "blocked_day"
        elif sum(event.moving_time or 0 for event in sessions) > 60 * minutes:
            yield "day_minutes"
        if len(sessions) > (2 if self.profile.two_a_day else 1):
            yield "one_session_a_day"

    def _spacing(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        # A session done a day late is the athlete's doing, as is one that they moved.
        yesterday = self._done_as_planned(day - DAY)
        heavy_yesterday = any(map(self.is_heavy_legs, yesterday))
        if any(map(_is_hard, ours)):
            cycling = self.profile.cycling
            most = 2 if cycling and cycling.level is Level.BEGINNER else 3
            earlier = days_between(monday_of(day), day - DAY)
            if self._is_race(day - DAY) or any(map(_is_hard, yesterday)):
                yield "hard_days_apart"
            if sum(any(map(_is_hard, self._done_as_planned(one))) for one in earlier) >= most:
                yield "hard_rides_a_week"
            if heavy_yesterday:
                yield "fresh_legs_for_hard_rides"
        if any(map(self.is_heavy_legs, ours)):
            if heavy_yesterday:
                yield "heavy_legs_apart"
            tomorrow = self._sessions(day + DAY, day + DAY)
            if self._is_race(day + DAY) or any(map(_is_hard, tomorrow)):
                yield "fresh_legs_for_hard_rides"

    def _form(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        """An athlete who would be under the floor anyway may be given only an easy spin."""
        sessions, before = self._sessions(day, day), self.service.curve(day - DAY)
        floor = self.settings.form_floor
        under_anyway = before.after(e for e in sessions if e not in ours).form <= floor
        excused = under_anyway and all(map(_is_easy_spin, ours))
        if before.after(sessions).form < floor - _ROUNDING and not excused:
            yield "form_floor"

    def _done_as_planned(self, day: dt.date) -> list[Event]:
        return [event for event in self.trained.get(day, ()) if event.day == day]

    def _is_race(self, day: dt.date) -> bool:
        return any(race.date == day for race in self.profile.events)

    def _sessions(self, first: dt.date, last: dt.date) -> list[Event]:
        return [event for event in self.service.events(first, last) if event.category == "WORKOUT"]

    def _ours(self, first: dt.date, last: dt.date) -> list[Event]:
        return [
            event
            for event in self._sessions(first, last)
            if is_ours(event.external_id) and event.id not in self.service.touched_by_hand
        ]


def _is_hard(event: Event) -> bool:
    return is_hard(read_efforts(event.description))


def _is_easy_spin(event: Event) -> bool:
    seconds, load = event.moving_time or 0, event.icu_training_load or 0
    easy = load <= _EASY_SPIN_TSS_PER_HOUR * seconds / 3600
    return event.type != GYM and seconds <= _EASY_SPIN_S and easy
