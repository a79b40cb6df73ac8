"""A simulated athlete, who sees only their calendar and trains as their habits allow."""

import datetime as dt
from random import Random

from engine.athlete.profile import Profile, Race
from engine.delivery.events import is_ours
from engine.intervals import wire
from engine.simulation.personas import Behaviour
from engine.simulation.service import GYM, SimulatedService, midnight
from engine.simulation.steps import RiddenStep, is_hard, power_zone_seconds, read_efforts
from engine.training.dates import DAY, WEEK, days_between

BREAKS = ("SICK", "HOLIDAY")
_RIDE_AT, _LIFT_AT = dt.timedelta(hours=7), dt.timedelta(hours=15)
_RACE_MINUTES, _RACE_TSS_PER_HOUR = 120, 64
_EASY_TSS_PER_HOUR = 45
_FTP_TESTED_EVERY = 12 * WEEK
_CLUB_RIDE = "- 15m 60%\n- 30m 92%\n- 15m 55%"


def race_tss(race: Race) -> int:
    return round((race.minutes or _RACE_MINUTES) / 60 * _RACE_TSS_PER_HOUR)


class Trainee:
    def __init__(
        self,
        profile: Profile,
        habits: Behaviour,
        service: SimulatedService,
        start: dt.date,
        seed: int,
    ) -> None:
        self.trained: dict[dt.date, list[wire.Event]] = {}
        """The planned sessions that were really done on each day, in whole or in part."""
        self._profile, self._habits, self._service, self._start = profile, habits, service, start
        self._rng = Random(seed)
        self._put_off: list[wire.Event] = []
        self._falls_ill_on = start + self._rng.randint(8, 20) * DAY
        self._ill_until = dt.date.min

    def ride_before_the_season(self, first: dt.date, ctl: float) -> None:
        """Easy rides that hold `ctl`, on the days with the most time."""
        for day in days_between(first, self._start - DAY):
            week = days_between(day - day.weekday() * DAY, day + (6 - day.weekday()) * DAY)
            minutes = {one: self._profile.availability.minutes_on(one) for one in week}
            riding = sorted(week, key=lambda one: -minutes[one])[:4]
            self._service.today = day
            self.wake(day)
            if ctl and day in riding and minutes[day]:
                load = 7 * ctl * minutes[day] / sum(minutes[one] for one in riding)
                self._ride_freely(day, min(minutes[day], load / _EASY_TSS_PER_HOUR * 60), load)

    def wake(self, day: dt.date) -> None:
        """HRV and resting heart rate wobble a little, and suffer with illness and deep fatigue."""
        strain = max(0, -25 - self._service.curve(day - DAY).form) / 10
        strain += 2 * (day <= self._ill_until)
        wobble = (0, 3, -2, 1, -3, 2, -1)[day.toordinal() % 7]
        resting_hr = (self._service.thresholds.resting_hr or 55) - wobble // 3 + round(4 * strain)
        self._service.readings[day] = (max(20, 65 + wobble - 8 * strain), resting_hr)

    def train(self, day: dt.date) -> list[wire.Event]:
        """Live the day. Gives the gym sessions that were done, which are still to be logged."""
        late, self._put_off = self._put_off, []
        events = self._service.events(day, day)
        if self._is_on_a_break(day):
            return []
        if race := next((race for race in self._profile.events if race.date == day), None):
            self._ride_freely(day, race.minutes or _RACE_MINUTES, race_tss(race), pct=96)
            return []
        sessions = [event for event in events if event.category == "WORKOUT"]
        done = [event for event in sessions if self._attempt(event, day)]
        if late and not sessions:
            done = late
            for event in late:
                self._record(event, day, share=1)
        elif not sessions and self._chance(self._habits.extra_rides):
            load = self._rng.uniform(1.5, 2.5) * max(30, self._service.curve(day - DAY).ctl)
            self._ride_freely(day, load / 55 * 60, load)
        self.trained[day] = done
        return [event for event in done if event.type == GYM and is_ours(event.external_id)]

    def arrange_week(self, monday: dt.date) -> None:
        """What the athlete puts on the calendar before the week is planned."""
        service, habits = self._service, self._habits
        races = {race.date for race in self._profile.events}
        day = self._rng.choice(
            [d for d in days_between(monday, monday + 6 * DAY) if d not in races]
        )
        if self._chance(habits.holidays):
            service.add_event(day, "HOLIDAY", days=self._rng.randint(3, 10), name="Away")
        elif self._chance(habits.own_workouts):
            service.add_event(day, "WORKOUT", type="Ride", name="Club", description=_CLUB_RIDE)
        elif self._chance(habits.short_days):
            service.add_event(day, "NOTE", training_availability="LIMITED", max_training_time=1800)
        ftp = service.thresholds.ftp
        if ftp and monday > self._start and not (monday - self._start) % _FTP_TESTED_EVERY:
            service.thresholds = service.thresholds.but(ftp=round(ftp * 1.015))

    def go_to_bed(self, day: dt.date) -> None:
        """The evening is when an athlete calls in sick, or drags a session to another day."""
        if self._habits.falls_ill and day + DAY == self._falls_ill_on:
            days = self._rng.randint(2, 9)
            self._service.add_event(day + DAY, "SICK", days=days, name="Ill")
            self._ill_until = day + days * DAY
            self._falls_ill_on += self._rng.randint(70, 150) * DAY
        if day.weekday() == 0 and self._chance(self._habits.rearranges):
            self._rearrange(days_between(day + DAY, day + 6 * DAY))

    def _rearrange(self, days: list[dt.date]) -> None:
        events = self._service.events(days[0], days[-1])
        ours = [event for event in events if is_ours(event.external_id)]
        taken = {event.day for event in events} | {race.date for race in self._profile.events}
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
        efforts = read_efforts(event.description)
        tired = self._service.curve(day - DAY).form < -30
        self._service.upload(
            midnight(day) + (_LIFT_AT if event.type == GYM else _RIDE_AT),
            type=event.type,
            name=event.name,
            moving_time=round((event.moving_time or 0) * share),
            icu_training_load=round((event.icu_training_load or 0) * share),
            paired_event_id=event.id if event.day == day and share > 0.7 else None,
            icu_rpe=(7 if is_hard(efforts) else 3) + 2 * tired if efforts else None,
            icu_zone_times=_zone_times(efforts, min(share, 1)),
        )

    def _ride_freely(self, day: dt.date, minutes: float, load: float, pct: int = 68) -> None:
        seconds = round(minutes * 60)
        efforts = [
            RiddenStep(seconds // 3, pct, False),
            RiddenStep(seconds - seconds // 3, 68, False),
        ]
        self._service.upload(
            midnight(day) + _RIDE_AT,
            type="Ride",
            moving_time=seconds,
            icu_training_load=round(load),
            icu_zone_times=_zone_times(efforts, 1),
        )

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability


def _zone_times(efforts: list[RiddenStep], share: float) -> list[wire.ZoneTime]:
    seconds = power_zone_seconds(efforts, share)
    return [wire.ZoneTime(id=zone, secs=secs) for zone, secs in seconds.items()]
