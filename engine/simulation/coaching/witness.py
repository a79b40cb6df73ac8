"""Keeps what was on the calendar, and what was lived, while a season is played."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from engine.athlete.vocabulary import Discipline, Exertion
from engine.delivery.events import is_ours
from engine.simulation.audit import Audit
from engine.simulation.coaching.reading import Page, read_page
from engine.simulation.coaching.record import OwnRide, ShownSeason, ShownWeek
from engine.simulation.service import GYM, Work
from engine.simulation.trainee import AROUND_A_RACE, BREAKS
from engine.strength.exercises.catalogue import Catalogue
from engine.training.dates import DAY, WEEK, days_between

_FOLLOWED_SHARE = 0.85


class Witness:
    def __init__(self, audit: Audit, catalogue: Catalogue) -> None:
        self._audit, self._catalogue = audit, catalogue
        self._profile, self._service = audit.profile, audit.service
        self._weeks: list[ShownWeek] = []
        self._mornings: dict[dt.date, list[Page]] = {}

    def see_eve(self, monday: dt.date, phase: str, notes: Sequence[str]) -> None:
        days = days_between(monday, monday + 6 * DAY)
        week = ShownWeek(
            monday=monday,
            phase=phase,
            notes=tuple(notes),
            pages=tuple(page for day in days for page in self._pages(day)),
            free_minutes=tuple(map(self._audit.minutes_on, days)),
            ftp=self._service.thresholds.ftp,
        )
        self._weeks.append(week)

    def see_morning(self, day: dt.date) -> None:
        self._mornings[day] = self._pages(day)

    def season(self) -> ShownSeason:
        return ShownSeason(self._profile, [self._lived(w) for w in self._weeks], self._mornings)

    def _pages(self, day: dt.date) -> list[Page]:
        return [
            read_page(event, self._catalogue)
            for event in self._service.events(day, day)
            if is_ours(event.external_id) and event.id not in self._service.touched_by_hand
        ]

    def _lived(self, week: ShownWeek) -> ShownWeek:
        first, last, service = week.monday, week.days[-1], self._service
        weekly = {one.name: one for one in self._profile.weekly if one.sport is Discipline.RIDE}
        added = [e for e in service.events(first, last) if not is_ours(e.external_id)]
        own = [_own(e.day, e, True) for e in added if e.category == "WORKOUT"]
        background = 0.0
        for done in service.done(first, last):
            regular = weekly.get(done.name or "")
            is_commute = regular and regular.effort is Exertion.EASY and regular.minutes <= 60
            if is_commute or done.name == AROUND_A_RACE:
                background += done.icu_training_load or 0
            elif regular or done.race:
                is_hard = not regular or regular.effort in (Exertion.HARD, Exertion.RACE)
                own.append(_own(done.day, done, is_hard))
        trained = [e for day in week.days for e in self._audit.trained.get(day, ()) if e.day == day]
        asked = [page for day in week.days for page in self._mornings[day]]
        ridden = sum(a.icu_training_load or 0 for a in service.done(first, last) if a.type != GYM)
        planned = sum(page.load for page in asked if not page.is_gym)
        return replace(
            week,
            own=tuple(own),
            background_load=background,
            has_own_training=any(e.category == "WORKOUT" for e in added)
            or any(one.falls_on(day) for one in self._profile.weekly for day in week.days),
            ctl=service.curve(first - DAY).ctl,
            form=service.curve(first - DAY).form,
            end_ctl=service.curve(last).ctl,
            upset=self._upset(first - WEEK, last),
            was_followed=len(trained) >= len(asked) and ridden >= _FOLLOWED_SHARE * planned,
        )

    def _upset(self, first: dt.date, last: dt.date) -> str:
        breaks = (e for e in self._service.events(first - 2 * WEEK, last) if e.category in BREAKS)
        if any(event.last_day >= first for event in breaks):
            return "illness or a holiday"
        trips = (trip for trip in self._profile.away if trip.first_day <= last)
        # A trip upsets its own week, and a camp the next one too.
        since = {"camp": first, "travel": first + WEEK}
        return "a camp or a trip" * any(trip.last_day >= since[trip.kind] for trip in trips)


def _own(day: dt.date, work: Work, is_hard: bool) -> OwnRide:
    return OwnRide(day, (work.moving_time or 0) / 60, work.icu_training_load or 0, is_hard)
