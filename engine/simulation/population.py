"""Who the simulated athletes are. Every figure here is made up."""

import datetime as dt
from collections.abc import Iterator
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
from engine.athlete.routine import Away, WeeklySession
from engine.athlete.vocabulary import (
    Aim,
    AwayKind,
    BodyArea,
    Discipline,
    Equipment,
    EventType,
    Exertion,
    Level,
    LiftingGoal,
    Mode,
    Priority,
    RidingGoal,
    Units,
    Weekday,
)
from engine.training.dates import DAY, WEEK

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
_EVENT_MINUTES = {
    EventType.CRITERIUM: (45, 60),
    EventType.ROAD_RACE: (120, 180, 240),
    EventType.TIME_TRIAL: (30, 58),
    EventType.GRAN_FONDO: (180, 300, 480),
    EventType.GRAVEL: (210, 360, 540),
    EventType.MOUNTAIN_BIKE: (90, 240),
    EventType.CYCLOCROSS: (45, 60),
    EventType.HILL_CLIMB: (5, 12, 25),
}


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
    # Types go round, so that any eight athletes in a row have them all.
    type_ = tuple(EventType)[seed % len(EventType)]
    races = tuple(_races(rng, type_, start, weeks)) if rides and rng.random() < 0.9 else ()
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
        events=races,
        birth_year=start.year - rng.randint(19, 70) if rng.random() < 0.8 else None,
        weekly=tuple(_weekly(rng, minutes)) if rides else (),
        away=tuple(_away(rng, races, start, weeks)) if rides else (),
    )


def _cycling(rng: Random, level: Level) -> CyclingPreferences:
    return CyclingPreferences(
        rides_per_week=rng.randint(2, 4) + tuple(Level).index(level) * 2 // 3 + rng.randint(0, 1),
        mode=Mode.HR if rng.random() < 0.15 else Mode.POWER,
        level=level,
        goal=rng.choice(tuple(RidingGoal)),
        loading_weeks=rng.choice((None, None, 2, 3)),
        indoor=rng.choice((True, True, False, (Weekday.TUE, Weekday.THU))),
    )


def _strength(rng: Random) -> StrengthPreferences:
    return StrengthPreferences(
        days_per_week=rng.choice((1, 2, 2, 3, 4)),
        fitness_level=rng.choice(tuple(Level)[:3]),
        primary_goal=rng.choice((LiftingGoal.STRENGTH, *LiftingGoal)),
        preferred_workout_duration=rng.choice((30, 45, 45, 60)),
        preferred_days=tuple(rng.sample(tuple(Weekday)[:5], rng.choice((0, 2)))),
        available_equipment=rng.choice(_GYMS),
    )


def _races(rng: Random, type_: EventType, start: dt.date, weeks: int) -> Iterator[Race]:
    """An A race every four to six months. Most follow a B race, and some a weekly series."""

    def race(week: int, priority: Priority, type_: EventType, day: int) -> Race:
        # The calendar knows a race's type only by its name.
        name, date = type_.replace("_", " ").capitalize(), start + week * WEEK + day * DAY
        has_stages = type_ is EventType.ROAD_RACE and priority is Priority.A and rng.random() < 0.4
        return Race(
            name=f"{name} {priority}",
            date=date,
            until=date + DAY if has_stages else None,
            priority=priority,
            type=type_,
            minutes=rng.choice(_EVENT_MINUTES[type_][: None if priority is Priority.A else 1]),
            aim=rng.choice((None, *Aim)),
        )

    for week in range(min(rng.randint(14, 22), weeks - 1), weeks, rng.randint(16, 26)):
        if week > 12 and rng.random() < 0.25:
            day = rng.choice((2, 5))
            yield from (
                race(week - n, Priority.C, EventType.CRITERIUM, day) for n in range(12, 7, -1)
            )
        if week > 8 and rng.random() < 0.7:
            yield race(week - rng.randint(3, 7), Priority.B, type_, rng.choice((5, 6)))
        yield race(week, Priority.A, type_, rng.choice((5, 6, 6)))
        type_ = rng.choice((type_, rng.choice(tuple(EventType))))


def _weekly(rng: Random, minutes: tuple[int, ...]) -> Iterator[WeeklySession]:
    if rng.random() < 0.3:
        longest = max(minutes)
        yield WeeklySession(
            name="Club ride",
            days=(tuple(Weekday)[minutes.index(longest)],),
            minutes=min(longest, 180),
            effort=rng.choice((Exertion.STEADY, Exertion.HARD)),
        )
    if rng.random() < 0.25:
        days = tuple(rng.sample(tuple(Weekday)[:5], rng.randint(2, 4)))
        yield WeeklySession(name="Commute", days=days, minutes=40, effort=Exertion.EASY)
    if rng.random() < 0.12:
        yield WeeklySession(name="Run", days=(Weekday.MON,), sport=Discipline.RUN, minutes=40)


def _away(rng: Random, races: tuple[Race, ...], start: dt.date, weeks: int) -> Iterator[Away]:
    """In weeks of their own, clear of the races."""
    raced = {(race.date - start) // WEEK + near for race in races for near in (-1, 0, 1)}
    free = [week for week in range(3, weeks, 2) if week not in raced]
    rng.shuffle(free)
    if free and rng.random() < 0.3:
        first = start + free.pop() * WEEK + 2 * DAY
        yield Away(
            name="Camp", kind=AwayKind.CAMP, first_day=first, until=first + 4 * DAY, minutes=300
        )
    if free and rng.random() < 0.4:
        first, sports = start + free.pop() * WEEK, rng.choice((None, (Discipline.STRENGTH,)))
        kit = (Equipment.DUMBBELL,)
        yield Away(
            name="Work",
            first_day=first,
            until=first + 3 * DAY,
            minutes=45,
            sports=sports,
            equipment=kit,
        )
