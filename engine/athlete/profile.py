"""What athlete.yaml says about an athlete."""

import datetime as dt

from engine.athlete.vocabulary import (
    BodyArea,
    DeliveryMode,
    Equipment,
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
from engine.values import Stored, Value


class Thresholds(Value):
    """Watts, beats a minute, and joules for W′."""

    ftp: int | None = None
    lthr: int | None = None
    max_hr: int | None = None
    resting_hr: int | None = None
    cp: int | None = None
    w_prime: int | None = None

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


class CyclingPreferences(Value):
    rides_per_week: int = 4
    mode: Mode = Mode.POWER
    level: Level = Level.INTERMEDIATE
    goal: RidingGoal = RidingGoal.GENERAL_FITNESS
    loading_weeks: int | None = None
    """Weeks of loading before each recovery week: 2 or 3. By default 2 for a beginner."""
    indoor: bool = True


class StrengthPreferences(Value):
    days_per_week: int = 2
    fitness_level: Level = Level.INTERMEDIATE
    primary_goal: LiftingGoal = LiftingGoal.STRENGTH
    secondary_goal: LiftingGoal | None = None
    preferred_workout_duration: int = 45
    preferred_days: tuple[Weekday, ...] = ()
    preferred_workout_types: tuple[WorkoutType, ...] = ()
    target_muscle_groups: tuple[Muscle, ...] = ()
    available_equipment: tuple[Equipment, ...] | None = None
    """None is everything; an empty tuple is bodyweight only."""
    excluded_exercises: tuple[str, ...] = ()


class Injury(Value):
    area: BodyArea
    until: dt.date | None = None
    """The last day on which it applies."""

    def applies_on(self, day: dt.date) -> bool:
        return self.until is None or day <= self.until


class Race(Value):
    name: str = "Race"
    date: dt.date
    priority: Priority = Priority.A
    minutes: int | None = None


class IntervalsAccount(Value):
    athlete_id: str = "0"
    """`0` is the owner of the key."""
    delivery: DeliveryMode = DeliveryMode.DRY_RUN


class Profile(Value):
    """A sport that is None is not planned."""

    id: str = "me"
    timezone: str | None = None
    units: Units = Units.METRIC
    thresholds: Thresholds = Thresholds()
    starting_ctl: float | None = None
    availability: Availability = Availability(tue=60, wed=60, thu=60, fri=60, sat=120, sun=90)
    availability_overrides: dict[dt.date, int] = {}
    """Minutes on single dates, in place of that weekday's."""
    two_a_day: bool = False
    cycling: CyclingPreferences | None = None
    strength: StrengthPreferences | None = None
    injuries: tuple[Injury, ...] = ()
    events: tuple[Race, ...] = ()
    intervals: IntervalsAccount = IntervalsAccount()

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
