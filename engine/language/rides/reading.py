"""What a sentence asks for, whichever parser read it."""

from enum import StrEnum, auto

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.values import Value


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"

    def pick(self, english: str, spanish: str) -> str:
        return spanish if self is Language.SPANISH else english


class Doubt(StrEnum):
    """Why a sentence gets a question instead of a ride."""

    OFF_TOPIC = auto()
    NO_ZONE = auto()
    SEVERAL_ZONES = auto()
    NO_LENGTH = auto()
    SEVERAL_LENGTHS = auto()


class Style(StrEnum):
    """The shapes of main set that riders ask for by name."""

    STEADY = auto()
    OVER_UNDERS = auto()
    MICRO_INTERVALS = auto()
    ON_30_OFF_30 = "30_30"
    ON_30_OFF_15 = "30_15"
    ON_40_OFF_20 = "40_20"
    ON_20_OFF_40 = "20_40"
    PYRAMID = auto()
    LADDER = auto()
    SURGES = auto()
    HARD_START = auto()
    LOW_CADENCE = auto()
    HIGH_CADENCE = auto()


class Detail(StrEnum):
    """Something that a sentence asks for and its ride may lack, which a note then says."""

    STYLE = auto()
    INTERVALS = auto()
    REST = auto()
    INTENSITY = auto()
    WATTS = auto()
    PULSE = auto()
    MAX_HR_SHARE = auto()
    DISTANCE = auto()
    CEILING = auto()
    TOUCH = auto()
    MAX_TSS = auto()


class MainSet(Value):
    """What a rider may spell out beyond a `RideRequest`, lengths apart."""

    repeats: int | None = None
    """The 4 of "4x8", whose 32 minutes are in `work_minutes`."""
    sets: int | None = None
    """The 3 of "3x4x1", whose 4 is in `repeats`."""
    pct: float | None = None
    low_pct: float | None = None
    """Of the unders in over-unders, or else of the rests."""
    cadence_rpm: int | None = None
    max_tss: float | None = None
    style: Style | None = None
    unwanted_style: Style | None = None
    touch: Zone | None = None
    """The sprints of "endurance with some sprints"."""


class Reading(MainSet):
    """Only what was said: a field that the sentence leaves open is None."""

    language: Language = Language.ENGLISH
    doubt: Doubt | None = None
    zone: Zone | None = None
    mode: Mode | None = None
    minutes: int | None = None
    max_minutes: int | None = None
    tss: float | None = None
    intensity_factor: float | None = None
    level: Level | None = None
    warmup_minutes: int | None = None
    cooldown_minutes: int | None = None
    work_minutes: float | None = None
    effort_minutes: float | None = None
    """The 3 of "3-minute efforts", where they are not counted."""
    rest_minutes: float | None = None
    set_rest_minutes: float | None = None
    every_minutes: float | None = None
    watts: float | None = None
    bpm: float | None = None
    spare_knees: bool = False
    unused: Detail | None = None
    """What was asked for that no other field can hold."""
    openers: bool = False
    progression: bool = False
    sessions: int | None = None

    def under(self, given: "Reading") -> "Reading":
        """This reading with what `given` sets, which may also settle its doubt."""
        zone_settled = given.zone and self.doubt in (Doubt.NO_ZONE, Doubt.SEVERAL_ZONES)
        length_settled = given.minutes and self.doubt is Doubt.SEVERAL_LENGTHS
        doubt = None if zone_settled or length_settled else self.doubt
        return self.but(**given.model_dump(exclude_defaults=True) | {"doubt": doubt})

    def open_question(self) -> Doubt | None:
        if self.doubt:
            return self.doubt
        if self.zone is None:
            return Doubt.NO_ZONE
        intervals = self.repeats and self.work_minutes
        tell_the_length = (self.minutes, self.max_minutes, self.tss, intervals)
        return Doubt.NO_LENGTH if all(value is None for value in tell_the_length) else None


class UnclearRequestError(InputError):
    """The message is the question whose answer would make the request clear."""
