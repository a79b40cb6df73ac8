"""What a job works with: the store, the settings, the clock and the athletes' calendars."""

import datetime as dt
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar, cast
from zoneinfo import ZoneInfo

from engine.app.environment import Environment
from engine.app.lease import hold_lease, hold_leases
from engine.app.lifting import HEVY_KEY, hevy_key_variable
from engine.app.settings import Settings
from engine.athlete.profile import Athlete, Profile
from engine.errors import InputError
from engine.store.protocol import Store
from engine.training.calendar import Account

if TYPE_CHECKING:
    from engine.intervals.calendar import Calendar

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    environment: Environment
    now: dt.datetime
    connect: Callable[[Profile], "Calendar | None"]
    """Opens an athlete's calendar, or gives None when there is no key."""
    unanswered: set[str] = field(default_factory=set, init=False)
    """The athletes for whom Hevy has just failed, so that a job does not wait for it twice."""
    _leased: set[str] = field(default_factory=set, init=False)
    _memories: list[dict[object, Any]] = field(default_factory=list, init=False)

    def athlete(self, athlete_id: str) -> Athlete:
        if athlete := self.store.athlete(athlete_id):
            return athlete
        known = ", ".join(athlete.id for athlete in self.store.athletes()) or "nobody yet"
        raise InputError(f"There is no athlete {athlete_id!r}. The store knows: {known}.")

    def profile(self, athlete_id: str) -> Profile:
        """The stored profile, with its gaps filled from intervals.icu and the settings."""
        profile = self.athlete(athlete_id).profile
        account = self.store.get(Account, athlete_id, "account") or Account(date=self.now.date())
        return profile.but(
            timezone=profile.timezone or account.timezone or self.settings.timezone,
            thresholds=profile.thresholds.filled_from(account.thresholds),
        )

    def local_now(self, profile: Profile) -> dt.datetime:
        return self.now.astimezone(ZoneInfo(profile.timezone or self.settings.timezone))

    def today(self, profile: Profile) -> dt.date:
        return self.local_now(profile).date()

    def calendar(self, athlete_id: str) -> "Calendar | None":
        """None without a key, and always for the example athlete."""
        athlete = self.athlete(athlete_id)
        return None if athlete.example else self.connect(athlete.profile)

    def uses_hevy(self, athlete_id: str) -> bool:
        """Whether a key is set that may be theirs. Until one is, nothing of Hevy's is imported."""
        return any(map(self.environment.get, (HEVY_KEY, hevy_key_variable(athlete_id))))

    @contextmanager
    def lease(self, athlete_id: str) -> Iterator[None]:
        """Keep other jobs from changing this athlete. A job may call another that also asks."""
        if athlete_id in self._leased:
            yield
            return
        minutes = self.settings.runs.lease_minutes
        with hold_lease(self.store, self.environment.home, athlete_id, minutes):
            self._leased.add(athlete_id)
            try:
                yield
            finally:
                self._leased.discard(athlete_id)

    @contextmanager
    def leases(self, athlete_ids: Collection[str]) -> Iterator[None]:
        """The same for any number of athletes at once."""
        wanted, minutes = set(athlete_ids) - self._leased, self.settings.runs.lease_minutes
        with hold_leases(self.store, self.environment.home, sorted(wanted), minutes):
            self._leased.update(wanted)
            try:
                yield
            finally:
                self._leased.difference_update(wanted)

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """Within this block, each survey of the whole roster is made only once."""
        self._memories.append(self._memories[-1] if self._memories else {})
        try:
            yield
        finally:
            self._memories.pop()

    def remembered(self, survey: Callable[["Context"], T]) -> T:
        memory = self._memories[-1] if self._memories else {}
        if survey not in memory:
            memory[survey] = survey(self)
        return cast(T, memory[survey])
