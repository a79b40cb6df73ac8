"""What athlete.yaml says about an athlete. Each field is a key, and says how it is typed."""

import datetime as dt
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from engine.athlete import words
from engine.athlete.fields import Days, Kit, Name, Watts, counted, ends_first, whole
from engine.athlete.method import Method
from engine.athlete.routine import Away, WeeklySession
from engine.athlete.schema import Also, Called, Keys, Measure, Typed
from engine.athlete.synonyms import read_choice, read_muscles
from engine.athlete.vocabulary import (
    Aim,
    BodyArea,
    DeliveryMode,
    EventType,
    FtpUpdates,
    Level,
    LiftingGoal,
    Mode,
    Muscle,
    Priority,
    RidingGoal,
    Units,
    Weekday,
    WorkoutType,
)
from engine.errors import InputError
from engine.values import Stored, Value

_MOST_EVENT_DAYS = 30


def _read_gym_minutes(text: str) -> int:
    if not 10 <= (minutes := words.read_minutes(text)) <= 180:
        raise InputError(f"{words.quoted(text)} is out of range. Write 10 to 180 minutes.")
    return minutes


def _read_second_goal(text: str) -> LiftingGoal | None:
    return None if words.means_no(text) else read_choice(LiftingGoal, text)


def _read_until(text: str) -> dt.date | None:
    return None if words.key_of(text) in ("ongoing", "unknown") else words.read_date(text)


class Thresholds(Keys):
    """Watts, beats a minute, and joules for W′."""

    ftp: Watts = None
    lthr: Annotated[int | None, whole(80, 220, "bpm"), Also("threshold_hr")] = None
    max_hr: Annotated[int | None, whole(100, 240, "bpm"), Also("hr_max, max_heart_rate")] = None
    resting_hr: Annotated[int | None, whole(25, 110, "bpm"), Also("rhr, resting_heart_rate")] = None
    cp: Annotated[Watts, Also("critical_power")] = None
    w_prime: Annotated[int | None, Typed(words.read_joules), Also("w', w′")] = None

    def conflicts(self) -> Iterator[tuple[str, str]]:
        rates = [(name, getattr(self, name)) for name in ("resting_hr", "lthr", "max_hr")]
        for (lower, low), (higher, high) in pairwise(rate for rate in rates if rate[1]):
            if low >= high:
                yield lower, f"{low} must be below {higher}, {high}. Correct one."

    def filled_from(self, other: "Thresholds") -> "Thresholds":
        return other.but(**self.model_dump(exclude_none=True))


class Availability(Value):
    """Minutes for all training together. A day that is left out has none."""

    mon: int = 0
    tue: int = 0
    wed: int = 0
    thu: int = 0
    fri: int = 0
    sat: int = 0
    sun: int = 0

    def minutes_on(self, day: dt.date) -> int:
        minutes: int = getattr(self, Weekday.of(day))
        return minutes


class CyclingPreferences(Keys):
    rides_per_week: Annotated[int, counted(0, 14), Also("days_per_week")] = 4
    mode: Mode = Mode.POWER
    level: Annotated[Level, Also("fitness_level")] = Level.INTERMEDIATE
    goal: RidingGoal = RidingGoal.GENERAL_FITNESS
    loading_weeks: Annotated[int | None, counted(2, 3)] = None
    """Weeks of loading before each recovery week: 2 or 3. By default 2 for a beginner."""
    indoor: bool | Days = True
    """Always, never, or on these days."""
    outdoor_mode: Mode | None = None
    ftp_updates: FtpUpdates = FtpUpdates.SUGGEST
    method: Method | None = None

    @property
    def indoor_days(self) -> tuple[Weekday, ...]:
        return tuple(Weekday) if self.indoor is True else self.indoor or ()

    def is_indoor(self, day: dt.date) -> bool:
        return Weekday.of(day) in self.indoor_days

    def mode_on(self, day: dt.date) -> Mode:
        return self.mode if self.is_indoor(day) else self.outdoor_mode or self.mode


class StrengthPreferences(Keys):
    days_per_week: Annotated[int, counted(0, 7)] = 2
    fitness_level: Annotated[Level, Also("level")] = Level.INTERMEDIATE
    primary_goal: Annotated[LiftingGoal, Also("goal")] = LiftingGoal.STRENGTH
    secondary_goal: Annotated[LiftingGoal | None, Typed(_read_second_goal)] = None
    preferred_workout_duration: Annotated[int, Typed(_read_gym_minutes)] = 45
    preferred_days: Days = ()
    preferred_workout_types: tuple[WorkoutType, ...] = ()
    target_muscle_groups: tuple[Annotated[Muscle, Typed(read_muscles)], ...] = ()
    available_equipment: Annotated[Kit | None, Also("equipment")] = None
    """None is everything; an empty tuple is bodyweight only."""
    excluded_exercises: tuple[Name, ...] = ()


class Injury(Keys):
    shorthand = "area"
    area: BodyArea
    until: Annotated[dt.date | None, Typed(_read_until)] = None
    """The last day on which it applies."""

    def applies_on(self, day: dt.date) -> bool:
        return self.until is None or day <= self.until


class Race(Keys):
    name: Name = "Race"
    date: dt.date
    priority: Priority = Priority.A
    minutes: Annotated[int | None, Typed(words.read_minutes, most=48 * 60), Also("duration")] = None
    until: dt.date | None = None
    """The last day of an event that has several."""
    type: Annotated[EventType | None, Also("kind")] = None
    distance_km: Annotated[float | None, Called("distance"), Measure(0.2, 5000, "km", "mi")] = None
    climbing_m: Annotated[
        float | None, Called("climbing"), Measure(0, 60_000, "m", "ft"), Also("elevation")
    ] = None
    aim: Annotated[Aim | None, Also("goal")] = None

    def conflicts(self) -> Iterator[tuple[str, str]]:
        yield from ends_first(self.date, self.until)
        if self.until and (self.until - self.date).days > _MOST_EVENT_DAYS:
            yield "until", f"an event lasts {_MOST_EVENT_DAYS} days at most. Check the dates."


class IntervalsAccount(Keys):
    athlete_id: Annotated[str, Typed(words.read_intervals_id)] = "0"
    """`0` is the owner of the key."""
    delivery: DeliveryMode = DeliveryMode.DRY_RUN


class Profile(Keys):
    """A sport that is None is not planned."""

    id: Annotated[str, Typed(words.read_id)] = "me"
    timezone: Annotated[str | None, Typed(words.read_timezone)] = None
    units: Units = Units.METRIC
    birth_year: Annotated[int | None, whole(1910, 2100), Also("born, year of birth")] = None
    age: Annotated[int | None, whole(10, 110, "years")] = None
    weight_kg: Annotated[float | None, Called("weight"), Measure(25, 250, "kg", "lb")] = None
    thresholds: Thresholds = Thresholds()
    starting_ctl: Annotated[float | None, Typed(words.read_amount, least=0, most=200)] = None
    availability: Availability = Availability(tue=60, wed=60, thu=60, fri=60, sat=120, sun=90)
    availability_overrides: dict[dt.date, int] = {}
    """Minutes on single dates, in place of that weekday's."""
    two_a_day: bool = False
    weekly: tuple[WeeklySession, ...] = ()
    away: tuple[Away, ...] = ()
    cycling: CyclingPreferences | None = None
    strength: Annotated[StrengthPreferences | None, Also("lifting")] = None
    injuries: tuple[Injury, ...] = ()
    events: Annotated[tuple[Race, ...], Also("races")] = ()
    intervals: Annotated[IntervalsAccount, Also("intervals.icu")] = IntervalsAccount()

    def conflicts(self) -> Iterator[tuple[str, str]]:
        if self.model_fields_set & {"cycling", "strength"} == {"cycling"} and not self.cycling:
            yield "cycling", "without rides there is nothing to plan. Add a strength section."

    def age_on(self, day: dt.date) -> int | None:
        """The age reached in that year, as racing counts it."""
        return day.year - self.birth_year if self.birth_year else self.age

    def injured_areas(self, day: dt.date) -> frozenset[BodyArea]:
        return frozenset(injury.area for injury in self.injuries if injury.applies_on(day))


class Athlete(Stored):
    """A profile as the store keeps it."""

    stored_as = "Athlete"
    profile: Profile
    source: str = ""
    """The file it was last read from."""
    example: bool = False
    """The example athlete is planned, and never uploaded."""
    problem: str | None = None
    """Why that file can no longer be read. The last good profile stays in force."""

    @property
    def id(self) -> str:
        return self.profile.id
