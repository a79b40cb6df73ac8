"""The week rules again, judged on the simulated calendar with none of the planner's code.

The rules bind only what Microcycle adds, so sessions that the athlete made or moved are context.
"""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.athlete.profile import Profile
from engine.athlete.routine import Away, WeeklySession
from engine.athlete.vocabulary import AwayKind, Exertion, Level, Priority
from engine.delivery.events import is_ours
from engine.intervals.wire import Event
from engine.planning.settings import PlannerSettings
from engine.simulation.service import GYM, SimulatedService
from engine.simulation.steps import is_hard, read_efforts
from engine.simulation.trainee import BREAKS
from engine.training.dates import DAY, WEEK, days_between, monday_of

_ROUNDING = 0.1  # the service's loads are whole numbers
_EASY_SPIN_TSS_PER_HOUR = 45
_EASY_SPIN_S = _BACKGROUND_S = _TAPER_KEY_S = 3600
_BACKGROUND_TSS_PER_HOUR = 64
_LONG_S, _VERY_LONG_S, _LONG_TEMPO_S = 9000, 14400, 2700
_TEMPO_FROM_PCT = {False: 76, True: 90}  # by whether it goes by heart rate
_MASTERS_AGE = 55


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
        checks = (self._day, self._spacing, self._legs, self._form) if ours else ()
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
        has_camp = any(map(self._is_camp, days))
        ramp = max(self.settings.max_ramp, self.settings.camp_ramp * has_camp)
        limit = start.ctl + ramp + _ROUNDING
        own_days = {e.day for e in self._taking(days[0], days[-1]) if e not in ours}
        own_days |= {day for day in days if self._is_race(day) or self._weekly(day)}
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
        covering, trip = self._covering(day), self._trip(day)
        breaks = [e for e in covering if e.category in BREAKS]
        off = [e for e in breaks if e.training_availability != "LIMITED"]
        if self._is_race(day) or any(not (trip and e.category == "HOLIDAY") for e in off):
            return 0
        usual = self.profile.availability.minutes_on(day)
        if trip and trip.minutes is not None:
            usual = trip.minutes
        elif breaks and breaks[0].category == "HOLIDAY" and breaks[0].max_training_time:
            usual = breaks[0].max_training_time // 60
        limits = [event.max_training_time // 60 for event in covering if event.max_training_time]
        return min([self.profile.availability_overrides.get(day, usual), *limits])

    def _day(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        lengths_s = [event.moving_time or 0 for event in self._taking(day, day)]
        lengths_s += [60 * one.minutes for one in self._weekly(day)]
        if not (minutes := self.minutes_on(day)):
            yield "blocked_day"
        elif sum(lengths_s) > 60 * minutes:
            yield "day_minutes"
        if len(lengths_s) > (2 if self.profile.two_a_day else 1):
            yield "one_session_a_day"
        trip = self._trip(day)
        lists = [e.can_train_sports for e in self._covering(day) if e.can_train_sports]
        allowed = [{"strength" if t == GYM else t.lower() for t in types} for types in lists]
        allowed += [set(trip.sports)] if trip and trip.sports is not None else []
        asked = {"strength" if event.type == GYM else "ride" for event in ours}
        if any(asked - sports for sports in allowed):
            yield "allowed_sport"

    def _spacing(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        # A session done a day late is the athlete's doing, as is one that they moved.
        yesterday = self._done_as_planned(day - DAY)
        heavy_yesterday = any(map(self.is_heavy_legs, yesterday))
        if any(map(_is_hard, ours)):
            cycling = self.profile.cycling
            most = 2 if cycling and cycling.level is Level.BEGINNER else 3
            earlier = days_between(monday_of(day), day - DAY)
            if self._has_hard_fixture(day - DAY) or any(map(_is_hard, yesterday)):
                yield "hard_days_apart"
            if sum(any(map(_is_hard, self._done_as_planned(one))) for one in earlier) >= most:
                yield "hard_rides_a_week"
        if heavy_yesterday and any(map(_needs_fresh_legs, ours)):
            yield "fresh_legs_for_hard_rides"
        if any(map(self.is_heavy_legs, ours)):
            if heavy_yesterday:
                yield "heavy_legs_apart"
            tomorrow = self._sessions(day + DAY, day + DAY)
            if self._has_hard_fixture(day + DAY) or any(map(_needs_fresh_legs, tomorrow)):
                yield "fresh_legs_for_hard_rides"

    def _legs(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        heavy, hard = any(map(self.is_heavy_legs, ours)), [e for e in ours if _is_hard(e)]
        for race in (race for race in self.profile.events if race.priority is not Priority.C):
            days = (race.date - day).days
            is_short = all((event.moving_time or 0) <= _TAPER_KEY_S for event in hard)
            tapered = race.priority is Priority.A and days == 3 and is_short
            if 0 < days <= 3 and (heavy or (hard and not tapered)):
                yield "fresh_for_races"
        if not any(map(self._is_demanding, ours)):
            return
        if not self._is_camp(day) and any(self._is_camp(day + n * DAY) for n in (-2, -1, 1)):
            yield "rest_around_camps"
        earlier = (self._done_as_planned(day - n * DAY) for n in (1, 2))
        is_third = all(any(map(self._is_demanding, done)) for done in earlier)
        if is_third and (self.profile.age_on(monday_of(day)) or 0) >= _MASTERS_AGE:
            yield "demanding_days_in_a_row"

    def _form(self, day: dt.date, ours: Sequence[Event]) -> Iterator[str]:
        """An athlete who would be under the floor anyway may be given only an easy spin."""
        if self.profile.strength and not self.profile.cycling:  # form cannot judge a pure lifter
            return
        sessions, before = self._sessions(day, day), self.service.curve(day - DAY)
        floor = self.settings.form_floor
        if any(self._is_camp(day - n * DAY) for n in range(3)):
            floor = min(floor, self.settings.camp_form_floor)
        under_anyway = before.after(e for e in sessions if e not in ours).form <= floor
        excused = under_anyway and all(map(_is_easy_spin, ours))
        if before.after(sessions).form < floor - _ROUNDING and not excused:
            yield "form_floor"

    def _done_as_planned(self, day: dt.date) -> list[Event]:
        return [event for event in self.trained.get(day, ()) if event.day == day]

    def _is_race(self, day: dt.date) -> bool:
        return any(race.date <= day <= (race.until or race.date) for race in self.profile.events)

    def _is_demanding(self, event: Event) -> bool:
        is_long = event.type != GYM and (event.moving_time or 0) >= _LONG_S
        return is_long or _needs_fresh_legs(event) or self.is_heavy_legs(event)

    def _trip(self, day: dt.date) -> Away | None:
        return next((trip for trip in self.profile.away if trip.covers(day)), None)

    def _is_camp(self, day: dt.date) -> bool:
        return (trip := self._trip(day)) is not None and trip.kind is AwayKind.CAMP

    def _covering(self, day: dt.date) -> list[Event]:
        return [e for e in self.service.events(day - 2 * WEEK, day) if day <= e.last_day]

    def _weekly(self, day: dt.date) -> list[WeeklySession]:
        """Those that take the day, unless it is cut short, spent away or next to a big race.

        The athlete is told to skip a hard one in the two days after a camp.
        """
        if not self.profile.weekly or self._trip(day):
            return []
        races = (race for race in self.profile.events if race.priority is not Priority.C)
        if any(race.date - 2 * DAY <= day <= (race.until or race.date) + 2 * DAY for race in races):
            return []
        if any(
            e.category in (*BREAKS, "WORKOUT", "NOTE") and not is_ours(e.external_id)
            for e in self._covering(day)
        ):
            return []
        is_after_camp = self._is_camp(day - DAY) or self._is_camp(day - 2 * DAY)
        return [
            one
            for one in self.profile.weekly
            if one.falls_on(day) and not (_is_gentle(one) and 60 * one.minutes <= _BACKGROUND_S)
            if not (is_after_camp and one.effort in (Exertion.HARD, Exertion.RACE))
        ]

    def _has_hard_fixture(self, day: dt.date) -> bool:
        efforts = {one.effort for one in self._weekly(day) if one.sport in ("ride", "run")}
        return self._is_race(day) or not efforts.isdisjoint({Exertion.HARD, Exertion.RACE})

    def _taking(self, first: dt.date, last: dt.date) -> list[Event]:
        """Every session but the athlete's own background."""
        sessions = self._sessions(first, last)
        return [e for e in sessions if is_ours(e.external_id) or not _is_background(e)]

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


def _needs_fresh_legs(event: Event) -> bool:
    steps = read_efforts(event.description)
    tempo_s = sum(
        step.seconds
        for step in steps
        if step.pct >= _TEMPO_FROM_PCT[step.by_heart_rate] and step.seconds > 240
    )
    return (
        is_hard(steps) or tempo_s > _LONG_TEMPO_S or sum(s.seconds for s in steps) >= _VERY_LONG_S
    )


def _is_gentle(weekly: WeeklySession) -> bool:
    is_slight = weekly.sport == "yoga" or (weekly.sport != "strength" and weekly.minutes <= 35)
    return weekly.effort is Exertion.EASY or (weekly.effort is Exertion.STEADY and is_slight)


def _is_background(event: Event) -> bool:
    seconds, load = event.moving_time or 0, event.icu_training_load or 0
    easy = load <= _BACKGROUND_TSS_PER_HOUR * seconds / 3600 and not _is_hard(event)
    return event.type != GYM and 0 < seconds <= _BACKGROUND_S and easy


def _is_easy_spin(event: Event) -> bool:
    seconds, load = event.moving_time or 0, event.icu_training_load or 0
    easy = load <= _EASY_SPIN_TSS_PER_HOUR * seconds / 3600
    return event.type != GYM and seconds <= _EASY_SPIN_S and easy
