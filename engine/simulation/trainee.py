"""A simulated athlete, who sees only their calendar and notes, and trains as their habits allow."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from random import Random
from typing import Any

from engine.athlete.profile import Profile, Race
from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import Discipline, Exertion, Priority
from engine.delivery.events import is_ours
from engine.intervals import wire
from engine.simulation.cyclist import RIDE_AT, Cyclist
from engine.simulation.personas import Behaviour
from engine.simulation.service import GYM, SimulatedService, midnight
from engine.training.dates import DAY, WEEK, day_label, days_between

BREAKS = ("SICK", "HOLIDAY")
_LIFT_AT, _REGULAR_AT = dt.timedelta(hours=15), dt.timedelta(hours=12)
_MINUTE = dt.timedelta(minutes=1)
_RACE_MINUTES, _RACE_KMH, _RACE_TSS_PER_HOUR = 120, 27, 64
AROUND_A_RACE = "Around the race"
_RACE_DAY_ADVICE = re.compile(r"warm up for (\d+) minutes, race, and ride easily for (\d+)")
_EASY_TSS_PER_HOUR = 45
_STRAIN = {Exertion.EASY: 0.62, Exertion.STEADY: 0.76, Exertion.HARD: 0.9, Exertion.RACE: 0.97}
_LOAD_AN_HOUR = {Exertion.EASY: 35, Exertion.STEADY: 55, Exertion.HARD: 75, Exertion.RACE: 90}
_TYPES = {Discipline.STRENGTH: GYM, Discipline.OTHER: "Soccer"}
_CLUB_RIDE = "- 15m 60%\n- 30m 92%\n- 15m 55%"


def minutes_of(race: Race) -> int:
    """On each of its days."""
    by_distance = race.distance_km and round(race.distance_km / _RACE_KMH * 60)
    return race.minutes or int(by_distance or _RACE_MINUTES)


def race_days(race: Race) -> list[dt.date]:
    return days_between(race.date, race.until or race.date)


def race_tss(race: Race) -> int:
    return round(minutes_of(race) / 60 * _RACE_TSS_PER_HOUR)


def first_ctl(profile: Profile) -> float:
    """Someone who states none has still been doing their weekly sessions."""
    if profile.starting_ctl is not None:
        return profile.starting_ctl
    return sum(
        len(one.days) * (one.tss or _LOAD_AN_HOUR[one.effort] * one.minutes / 60) / 7
        for one in profile.weekly
        if one.sport is not Discipline.STRENGTH
    )


class Trainee:
    def __init__(
        self,
        profile: Profile,
        habits: Behaviour,
        service: SimulatedService,
        cyclist: Cyclist,
        start: dt.date,
        seed: int,
    ) -> None:
        self.trained: dict[dt.date, list[wire.Event]] = {}
        """The planned sessions that were really done on each day, in whole or in part."""
        self.around_races: dict[dt.date, tuple[int, int]] = {}
        """The easy minutes that a week's notes ask for before and after its C race."""
        self.left_out: defaultdict[dt.date, set[str]] = defaultdict(set)
        """The weekly sessions that the plan told them to skip, by name."""
        self._profile, self._habits, self._service, self._start = profile, habits, service, start
        self._cyclist, self._rng = cyclist, Random(seed)
        self._races = {day: race for race in profile.events for day in race_days(race)}
        self._put_off: list[wire.Event] = []
        self._falls_ill_on = start + self._rng.randint(8, 20) * DAY
        self._ill_until = dt.date.min

    def ride_before_the_season(self, first: dt.date, ctl: float) -> None:
        """Rides that hold `ctl`, a few of them lively, on the days with the most time."""
        for day in days_between(first, self._start - DAY):
            week = days_between(day - day.weekday() * DAY, day + (6 - day.weekday()) * DAY)
            minutes = {one: self._profile.availability.minutes_on(one) for one in week}
            riding = sorted(week, key=lambda one: -minutes[one])[:4]
            self._service.today = day
            self.wake(day)
            if ctl and day in riding and minutes[day]:
                load = 7 * ctl * minutes[day] / sum(minutes[one] for one in riding)
                length = max(10, min(minutes[day], load / _EASY_TSS_PER_HOUR * 60))
                strain = self._rng.uniform(0.85, 0.95) if self._chance(0.15) else 0.72
                self._cyclist.ride_freely(midnight(day) + RIDE_AT, length, strain, load)

    def wake(self, day: dt.date) -> None:
        self._cyclist.wake(day, is_ill=day <= self._ill_until)

    def train(self, day: dt.date) -> list[wire.Event]:
        """Live the day. Gives the gym sessions that were done, which are still to be logged."""
        late, self._put_off = self._put_off, []
        events = self._service.events(day, day)
        if self._is_on_a_break(day):
            return []
        if race := self._races.get(day):
            self._race(race, day)
            return []
        if not any(trip.covers(day) for trip in self._profile.away):
            for regular in (one for one in self._profile.weekly if one.falls_on(day)):
                if any(f"in place of {regular.name}" in e.description for e in events):
                    self.left_out[day].add(regular.name)
                if regular.name not in self.left_out[day]:
                    self._keep_habit(regular, day)
        sessions = [event for event in events if event.category == "WORKOUT"]
        done = [event for event in sessions if self._attempt(event, day)]
        if late and not sessions:
            done = late
            for event in late:
                self._record(event, day, share=1)
        elif not sessions and self._chance(self._habits.extra_rides):
            load = self._rng.uniform(1.5, 2.5) * max(30, self._service.curve(day - DAY).ctl)
            self._cyclist.ride_freely(midnight(day) + RIDE_AT, load / 55 * 60, 0.8)
        self.trained[day] = done
        return [event for event in done if event.type == GYM and is_ours(event.external_id)]

    def arrange_week(self, monday: dt.date) -> None:
        """What the athlete puts on the calendar before the week is planned."""
        service, habits = self._service, self._habits
        days = days_between(monday, monday + 6 * DAY)
        day = self._rng.choice([day for day in days if day not in self._races] or days)
        if self._chance(habits.holidays):
            service.add_event(day, "HOLIDAY", days=self._rng.randint(3, 10), name="Away")
        elif self._chance(habits.own_workouts):
            service.add_event(day, "WORKOUT", type="Ride", name="Club", description=_CLUB_RIDE)
        elif self._chance(habits.short_days):
            service.add_event(day, "NOTE", training_availability="LIMITED", max_training_time=1800)

    def read(self, monday: dt.date, notes: Iterable[str]) -> None:
        days, said = days_between(monday, monday + 6 * DAY), " ".join(notes)
        for day, regular in product(days, self._profile.weekly):
            if f"Skip {regular.name} on {day_label(day)}:" in said:
                self.left_out[day].add(regular.name)
        races = map(self._races.get, days)
        race = next((race for race in races if race and race.priority is Priority.C), None)
        if race and (advice := _RACE_DAY_ADVICE.search(said)):
            self.around_races[race.date] = int(advice[1]), int(advice[2])

    def go_to_bed(self, day: dt.date) -> None:
        """The evening is when an athlete calls in sick, or drags a session to another day."""
        if self._habits.falls_ill and day + DAY == self._falls_ill_on:
            days = self._rng.randint(2, 9)
            self._service.add_event(day + DAY, "SICK", days=days, name="Ill")
            self._ill_until = day + days * DAY
            self._falls_ill_on += self._rng.randint(70, 150) * DAY
        if day.weekday() == 0 and self._chance(self._habits.rearranges):
            self._rearrange(days_between(day + DAY, day + 6 * DAY))

    def _race(self, race: Race, day: dt.date) -> None:
        start, minutes, ride = midnight(day) + RIDE_AT, minutes_of(race), self._cyclist.ride_freely
        before, after = self.around_races.get(day, (0, 0))
        if before:
            ride(start - before * _MINUTE, before, _STRAIN[Exertion.EASY], name=AROUND_A_RACE)
        ride(start, minutes, _STRAIN[Exertion.RACE], race=True)
        if after:
            ride(start + minutes * _MINUTE, after, _STRAIN[Exertion.EASY], name=AROUND_A_RACE)

    def _rearrange(self, days: list[dt.date]) -> None:
        events = self._service.events(days[0], days[-1])
        ours = [event for event in events if is_ours(event.external_id)]
        taken = {event.day for event in events} | self._races.keys()
        free = [day for day in days if day not in taken]
        if ours and free:
            self._service.move_event(self._rng.choice(ours), self._rng.choice(free))
        elif ours:
            self._service.remove_event(self._rng.choice(ours))

    def _is_on_a_break(self, day: dt.date) -> bool:
        recent = self._service.events(day - 2 * WEEK, day)
        return any(event.category in BREAKS and day <= event.last_day for event in recent)

    def _attempt(self, event: wire.Event, day: dt.date) -> bool:
        if self._chance(self._habits.skips):
            return False
        if self._chance(self._habits.a_day_late):
            self._put_off.append(event)
            return False
        short = self._chance(self._habits.cuts_short)
        over = 1 if event.type == GYM else self._rng.uniform(1, self._habits.rides_over)
        self._record(event, day, self._rng.uniform(0.4, 0.7) if short else over)
        return True

    def _record(self, event: wire.Event, day: dt.date, share: float) -> None:
        paired = event.id if event.day == day and share > 0.7 else None
        if event.type != GYM:
            self._cyclist.ride_workout(event, day, share, paired_event_id=paired)
            return
        seconds, load = (event.moving_time or 0) * share, (event.icu_training_load or 0) * share
        fields = {"type": GYM, "name": event.name, "paired_event_id": paired}
        self._other_sport(midnight(day) + _LIFT_AT, seconds, load, **fields)

    def _keep_habit(self, regular: WeeklySession, day: dt.date) -> None:
        at, name = midnight(day) + _REGULAR_AT, regular.name
        minutes = regular.minutes * self._rng.uniform(0.93, 1.07)
        load = regular.tss and regular.tss * minutes / regular.minutes
        if regular.sport is Discipline.RIDE:
            self._cyclist.ride_freely(at, minutes, _STRAIN[regular.effort], load, name=name)
            return
        load = load or _LOAD_AN_HOUR[regular.effort] * minutes / 60
        type_ = _TYPES.get(regular.sport, regular.sport.title())
        self._other_sport(at, minutes * 60, load, type=type_, name=name)

    def _other_sport(self, at: dt.datetime, seconds: float, load: float, **fields: Any) -> None:
        self._cyclist.body.tire(seconds / 3600)
        self._service.upload(
            at, None, moving_time=round(seconds), icu_training_load=round(load), **fields
        )

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability
