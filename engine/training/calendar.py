"""What the athlete's calendar and account say, apart from our own events."""

import datetime as dt
from enum import StrEnum, auto
from typing import Literal

from engine.athlete.profile import Profile, Thresholds
from engine.athlete.vocabulary import Aim, Discipline, EventType, Priority
from engine.cycling.workout import Ride
from engine.values import Record, Value


class EntryKind(StrEnum):
    RACE = auto()
    HOLIDAY = auto()
    SICK = auto()
    INJURED = auto()
    OWN_WORKOUT = auto()
    LIMITED = auto()
    """A note that limits the time for training, or its sports."""
    TARGET = auto()
    """The load or the time that the athlete wants of a week's riding."""
    EASY = auto()
    """This and the two below are what a message asked of some days. They are never stored."""
    INDOORS = auto()
    OUTDOORS = auto()


_DISCIPLINES = {
    **dict.fromkeys(("Run", "TrailRun", "VirtualRun"), Discipline.RUN),
    **dict.fromkeys(("Swim", "OpenWaterSwim"), Discipline.SWIM),
    **dict.fromkeys(("Walk", "Hike"), Discipline.WALK),
    **dict.fromkeys(("Yoga", "Pilates"), Discipline.YOGA),
}


def discipline_of(sport: str | None, activity_type: str) -> Discipline:
    """The service's own word tells one `other` sport from another."""
    if sport in (Discipline.RIDE, Discipline.STRENGTH):
        return Discipline(sport)
    return _DISCIPLINES.get(activity_type, Discipline.OTHER)


class CalendarEntry(Record):
    """An event that someone else put on the calendar. It runs from `date` to `last_day`."""

    stored_as = "CalendarEntry"
    kind: EntryKind
    last_day: dt.date
    name: str = ""
    priority: Priority | None = None
    sport: Literal["ride", "strength", "other"] | None = None
    duration_s: int | None = None
    tss: float | None = None
    hard: bool = False
    """An own ride at sweet spot or above."""
    has_steps: bool = False
    """Then they decided `hard`, and its load has no say."""
    ride: Ride | None = None
    """Its steps, when they train a zone, so that the zone's progression can follow from them."""
    activity_type: str = ""
    available_minutes: int | None = None
    sports: tuple[Discipline, ...] | None = None
    """The only ones that can be trained. None is any."""
    event_type: EventType | None = None
    distance_km: float | None = None
    climbing_m: float | None = None
    aim: Aim | None = None
    """These four are a race's."""

    @property
    def discipline(self) -> Discipline:
        return discipline_of(self.sport, self.activity_type)

    @property
    def limits_training(self) -> bool:
        """Whether it leaves some training possible, and says how much or which."""
        return bool(self.available_minutes or self.sports) and self.available_minutes != 0

    def covers(self, day: dt.date) -> bool:
        return self.date <= day <= self.last_day


class Wellness(Record):
    """One day's row. `ctl` and `atl` are kept only for days that were over when it was read."""

    stored_as = "Wellness"
    ctl: float | None = None
    atl: float | None = None
    hrv_rmssd_ms: float | None = None
    hrv_sdnn_ms: float | None = None
    resting_hr: int | None = None
    eftp: float | None = None
    """The service's own estimate of FTP, and below the W′ that it measures above that."""
    w_prime_j: float | None = None
    weight_kg: float | None = None
    sleep_s: int | None = None
    sleep_quality: int | None = None
    """This and the ratings below run from 1, the best, to 4."""
    soreness: int | None = None
    fatigue: int | None = None
    injury: int | None = None


class Spell(Value):
    """Days on which the account was dormant, and so took in no activities."""

    first: dt.date
    last: dt.date | None = None
    """None while it lasts."""


class ThresholdKey(StrEnum):
    """A setting for rides on the account, by the service's name for it."""

    FTP = auto()
    INDOOR_FTP = auto()
    LTHR = auto()

    @property
    def label(self) -> str:
        return "indoor FTP" if self is ThresholdKey.INDOOR_FTP else self.upper()

    @property
    def unit(self) -> str:
        return "bpm" if self is ThresholdKey.LTHR else "W"


class ThresholdMove(Value):
    """A change of one of those settings, dated when it was first read."""

    key: ThresholdKey
    date: dt.date
    before: int
    after: int
    by_hand: bool


class Account(Record):
    """What intervals.icu knows of the athlete. `date` is the day it was last reconciled."""

    stored_as = "Account"
    id: str = "account"
    timezone: str | None = None
    thresholds: Thresholds = Thresholds()
    """Its FTP is the one in use: the indoor one for an indoor rider, if there is one."""
    outdoor_ftp: int | None = None
    indoor_ftp: int | None = None
    calendar_empty_since: dt.date | None = None
    """When the calendar first came back empty although races or other entries were known."""
    detailed_on: dt.date | None = None
    """When best efforts and ratings were last read in full. Until then, history is backfilled."""
    dormant_on: dt.date | None = None
    """When a free account goes dormant, unless its owner logs in."""
    spells: tuple[Spell, ...] = ()
    moves: tuple[ThresholdMove, ...] = ()
    """The latest of each setting."""
    sending: dict[ThresholdKey, int] = {}
    """What we set out to write and have not seen yet, so that it is not taken for their hand."""

    def figure(self, key: ThresholdKey) -> int | None:
        return {
            ThresholdKey.FTP: self.outdoor_ftp,
            ThresholdKey.INDOOR_FTP: self.indoor_ftp,
            ThresholdKey.LTHR: self.thresholds.lthr,
        }[key]

    def uses_indoor_ftp(self, profile: Profile) -> bool:
        indoors = profile.cycling and profile.cycling.indoor and self.indoor_ftp
        return bool(indoors) and self.thresholds.ftp == self.indoor_ftp

    @property
    def is_dormant(self) -> bool:
        return any(spell.last is None for spell in self.spells)

    def was_dormant_on(self, day: dt.date) -> bool:
        return any(spell.first <= day <= (spell.last or day) for spell in self.spells)
