"""How simulated athletes behave, and who they are. Every figure here is made up."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum, auto
from random import Random

from engine.athlete.profile import (
    Availability,
    CyclingPreferences,
    Injury,
    Profile,
    Race,
    StrengthPreferences,
    Thresholds,
)
from engine.athlete.vocabulary import (
    BodyArea,
    Equipment,
    Level,
    LiftingGoal,
    Mode,
    Priority,
    RidingGoal,
    Units,
    Weekday,
)
from engine.training.dates import DAY, WEEK


class Persona(StrEnum):
    COMPLIANT = auto()
    ERRATIC = auto()
    OVERREACHING = auto()
    ILL = auto()
    TIME_STARVED = auto()
    STRAVA_ONLY = auto()


@dataclass(frozen=True)
class Behaviour:
    """The defaults do exactly what is planned."""

    skips: float = 0
    """This and the next two are chances for each session."""
    cuts_short: float = 0
    a_day_late: float = 0
    rides_over: float = 1
    """The most load ridden, as a share of the plan's."""
    extra_rides: float = 0
    """The chance of a big ride on a free day."""
    rearranges: float = 0
    """This and the next three are chances for each week."""
    own_workouts: float = 0
    short_days: float = 0
    holidays: float = 0
    falls_ill: bool = False


HABITS = {
    Persona.COMPLIANT: Behaviour(),
    Persona.ERRATIC: Behaviour(
        skips=0.18,
        cuts_short=0.12,
        a_day_late=0.1,
        extra_rides=0.05,
        rearranges=0.3,
        own_workouts=0.15,
        holidays=0.04,
    ),
    Persona.OVERREACHING: Behaviour(rides_over=1.4, extra_rides=0.25),
    Persona.ILL: Behaviour(falls_ill=True),
    Persona.TIME_STARVED: Behaviour(short_days=0.5),
    Persona.STRAVA_ONLY: Behaviour(),
}

_TIME_STARVED_MINUTES = (45, 45, 45, 45, 45, 90, 60)
_WEEKS_OF_TIME = (
    (0, 75, 60, 75, 60, 180, 120),
    (0, 60, 60, 60, 45, 120, 90),
    (60, 90, 60, 90, 60, 240, 180),
    (45, 60, 0, 60, 45, 90, 150),
    (60, 120, 90, 120, 60, 300, 210),
    (90, 0, 180, 60, 75, 60, 0),
    (0, 90, 0, 90, 0, 210, 150),
)
_AMPLE_TIME = (
    (90, 150, 120, 150, 90, 300, 240),
    (0, 180, 120, 180, 120, 360, 240),
    (120, 120, 180, 120, 120, 240, 300),
)
_GYMS = (
    None,
    (Equipment.DUMBBELL, Equipment.BENCH),
    (Equipment.BARBELL, Equipment.RACK, Equipment.BENCH, Equipment.PULL_UP_BAR),
    (Equipment.KETTLEBELL, Equipment.BAND),
    (),
)
_ZONES = ("Europe/Madrid", "America/Los_Angeles", "Pacific/Auckland", "Asia/Kolkata", "UTC")
_STARTING_CTL = {Level.BEGINNER: 22, Level.INTERMEDIATE: 42, Level.ADVANCED: 60, Level.ELITE: 80}


def as_lived_by(persona: Persona, profile: Profile) -> Profile:
    """A time-starved athlete has at most 45 minutes on a weekday, and 90 at the weekend."""
    if persona is not Persona.TIME_STARVED:
        return profile
    caps = zip(Weekday, _TIME_STARVED_MINUTES, strict=True)
    minutes = {day.value: min(cap, getattr(profile.availability, day)) for day, cap in caps}
    return profile.but(availability=Availability(**minutes))


def varied_profile(seed: int, start: dt.date, weeks: int) -> Profile:
    """One of many athletes, with races in the `weeks` from the Monday `start`."""
    rng = Random(seed)
    level = rng.choices(tuple(Level), weights=(3, 5, 3, 1))[0]
    minutes = rng.choice(_AMPLE_TIME if rng.random() < 0.4 else _WEEKS_OF_TIME)
    lifts = rng.random() < 0.8
    rides = not lifts or rng.random() < 0.95
    # Nobody starts fitter than their hours can keep them.
    ctl = min(_STARTING_CTL[level] * rng.uniform(0.8, 1.2), sum(minutes) / 60 * 42 / 7)
    injury = Injury(area=rng.choice(tuple(BodyArea)), until=start + rng.randint(3, 12) * WEEK)
    return Profile(
        id=f"athlete-{seed}",
        timezone=rng.choice(_ZONES),
        units=rng.choice((Units.METRIC, Units.METRIC, Units.IMPERIAL)),
        thresholds=Thresholds(
            ftp=round(130 + 2.5 * ctl + rng.uniform(0, 40)),
            lthr=(lthr := rng.randint(150, 175)),
            max_hr=lthr + rng.randint(15, 22),
            resting_hr=rng.randint(44, 62),
        ),
        starting_ctl=round(ctl) if rides and rng.random() < 0.9 else None,
        availability=Availability(**dict(zip(Weekday, minutes, strict=True))),
        two_a_day=rng.random() < 0.2,
        cycling=_cycling(rng, level) if rides else None,
        strength=_strength(rng) if lifts else None,
        injuries=(injury,) if rng.random() < 0.15 else (),
        events=_races(rng, start, weeks) if rides and rng.random() < 0.85 else (),
    )


def _cycling(rng: Random, level: Level) -> CyclingPreferences:
    return CyclingPreferences(
        rides_per_week=rng.randint(2, 4) + tuple(Level).index(level) * 2 // 3 + rng.randint(0, 1),
        mode=Mode.HR if rng.random() < 0.15 else Mode.POWER,
        level=level,
        goal=rng.choice(tuple(RidingGoal)),
        loading_weeks=rng.choice((None, None, 2, 3)),
        indoor=rng.random() < 0.6,
    )


def _strength(rng: Random) -> StrengthPreferences:
    return StrengthPreferences(
        days_per_week=rng.choice((1, 2, 2, 3)),
        fitness_level=rng.choice(tuple(Level)[:3]),
        primary_goal=rng.choice((LiftingGoal.STRENGTH, *LiftingGoal)),
        preferred_workout_duration=rng.choice((30, 45, 45, 60)),
        preferred_days=tuple(rng.sample(tuple(Weekday)[:5], rng.choice((0, 2)))),
        available_equipment=rng.choice(_GYMS),
    )


def _races(rng: Random, start: dt.date, weeks: int) -> tuple[Race, ...]:
    """An A race every five or six months, most with a B race some weeks before."""

    def race(week: int, priority: Priority) -> Race:
        day = start + week * WEEK + rng.choice((5, 6, 6)) * DAY
        minutes = rng.choice((60, 120, 180, 240))
        return Race(name=f"{priority} race", date=day, priority=priority, minutes=minutes)

    races = []
    for week in range(min(rng.randint(14, 26), weeks - 1), weeks, rng.randint(20, 26)):
        if week > 8 and rng.random() < 0.7:
            races.append(race(week - rng.randint(3, 7), Priority.B))
        races.append(race(week, Priority.A))
    return tuple(races)
