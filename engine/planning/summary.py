"""One summary for any session: planned, fixed or done, in any sport."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline
from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.planning.figures import Hardness
from engine.training.session import Role, Session, Sport

_ON_FOOT = (Discipline.RUN, Discipline.WALK)
_GENTLE = (Discipline.YOGA, Discipline.WALK)
_NEVER_HARD = (Discipline.STRENGTH, *_GENTLE)


class KnownFrom(StrEnum):
    OURS = auto()
    WEEKLY = auto()
    CALENDAR = auto()
    RACE = auto()
    UNPLANNED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class SessionSummary:
    """A session, reduced to what planning a week needs."""

    date: dt.date
    sport: Discipline
    source: KnownFrom
    name: str = ""
    minutes: float = 0
    tss: float = 0
    gym_load: float = 0
    role: Role | None = None
    zone: Zone | None = None
    hard: bool = False
    heavy_legs: bool = False
    """Heavy lifting, or a run that costs the legs as much."""
    long_tempo: bool = False
    """A long dose of tempo, or a long ride with work in it."""
    background: bool = False
    """Its load counts, but it takes neither the day nor its minutes."""
    indoor: bool | None = None
    race: Race | None = None
    extra_tss: float = 0
    """What a recording holds beyond what was expected of it."""

    @property
    def is_ride(self) -> bool:
        return self.sport is Discipline.RIDE

    @property
    def is_key(self) -> bool:
        return self.role is Role.KEY or self.role is Role.TEST

    @property
    def is_long_with_work(self) -> bool:
        return self.role is Role.LONG and self.long_tempo

    @property
    def is_spin(self) -> bool:
        return self.role is Role.OPENERS or self.zone is Zone.RECOVERY

    def is_long(self, hardness: Hardness) -> bool:
        return self.role is Role.LONG or (self.is_ride and self.minutes >= hardness.long_minutes)

    def is_tiring(self, hardness: Hardness) -> bool:
        return self.is_long(hardness) or (self.is_ride and self.minutes >= hardness.tiring_minutes)

    def is_gentle(self, hardness: Hardness) -> bool:
        return self.tss <= load_at(hardness.gentle_if, self.minutes)

    def can_be_outridden(self, minutes: float, hardness: Hardness) -> bool:
        """A steady weekly ride by a clearly longer one, an easy one by one about as long."""
        needed = self.minutes + hardness.clearly_longer_minutes
        if self.is_gentle(hardness):
            needed = self.minutes * hardness.about_as_long_share
        return self.source is KnownFrom.WEEKLY and not self.hard and needed <= minutes

    def is_demanding(self, hardness: Hardness) -> bool:
        return self.hard or self.heavy_legs or self.is_key or self.is_long(hardness)

    def needs_fresh_legs(self, hardness: Hardness) -> bool:
        very_long = self.is_ride and self.minutes >= hardness.very_long_minutes
        is_long_key_ride = self.is_key and self.is_long(hardness)
        return self.hard or self.long_tempo or very_long or is_long_key_ride


def summary_of(plan: Session, hardness: Hardness) -> SessionSummary:
    lifting, ride, minutes = plan.sport is Sport.STRENGTH, plan.ride, plan.duration_s / 60
    hard = ride.zone.is_hard if ride else not lifting and is_hard(minutes, plan.tss, hardness)
    tempo_s = work_seconds(ride) if ride and ride.zone is Zone.TEMPO else 0
    is_long_with_work = ride is not None and plan.role is Role.LONG and not ride.zone.is_easy
    return SessionSummary(
        date=plan.date,
        sport=Discipline(plan.sport),
        source=KnownFrom.OURS,
        name=plan.name,
        minutes=minutes,
        tss=0 if lifting else plan.tss,
        gym_load=plan.tss if lifting else 0,
        role=plan.role,
        zone=ride.zone if ride else None,
        hard=hard or plan.role is Role.TEST,
        heavy_legs=bool(plan.gym and plan.gym.heavy_legs),
        long_tempo=is_long_with_work or tempo_s >= hardness.long_tempo_minutes * 60,
        indoor=plan.indoor,
    )


def their_session(
    date: dt.date,
    sport: Discipline,
    source: KnownFrom,
    name: str,
    *,
    minutes: float,
    load: float,
    hardness: Hardness,
    hard: bool | None = None,
    easy: bool | None = None,
) -> SessionSummary:
    """A session that is not ours. Where `hard` or `easy` is not known, load and length decide.

    Lifting whose content is unknown is given the room that heavy leg work needs.
    """
    lifting = sport is Discipline.STRENGTH
    if hard is None:
        hard = is_hard(minutes, load, hardness)
    if easy is None and lifting:
        easy = minutes <= hardness.slight_gym_minutes
    elif easy is None:
        easy = load <= max(hardness.slight_tss, load_at(hardness.background_if, minutes))
    hard = hard and sport not in _NEVER_HARD
    pounding = sport in _ON_FOOT and (hard or load >= hardness.tiring_run_tss)
    is_stroll = sport in _GENTLE and load <= hardness.slight_tss
    is_brief = minutes <= hardness.background_minutes or is_stroll
    return SessionSummary(
        date=date,
        sport=sport,
        source=source,
        name=name,
        minutes=minutes,
        tss=0 if lifting else load,
        gym_load=load if lifting else 0,
        hard=hard,
        heavy_legs=pounding or (lifting and not easy),
        background=easy and not (hard or pounding) and is_brief,
    )


def is_hard(minutes: float, tss: float, hardness: Hardness) -> bool:
    """By load and length, for a session whose steps and zones are not known."""
    least = load_at(by_length(minutes, hardness.hard_if_by_minutes), minutes)
    return minutes > 0 and tss >= max(least, hardness.least_hard_tss)


def load_at(intensity_factor: float, minutes: float) -> float:
    return intensity_factor**2 * 100 * minutes / 60


def guessed_load(sport: Discipline, minutes: float, intensity: float, hardness: Hardness) -> float:
    if sport is Discipline.STRENGTH:
        return minutes / 60 * hardness.gym_load_per_hour
    share = hardness.off_bike_share if sport in _GENTLE else 1
    return load_at(intensity, minutes) * share


def by_length(minutes: float, table: Sequence[tuple[int, float]]) -> float:
    """The table's figure for this length, in proportion between its rows."""
    lengths, figures = zip(*table, strict=True)
    return float(np.interp(minutes, lengths, figures))
