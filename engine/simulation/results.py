"""What a simulated season comes to."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from engine.athlete.vocabulary import Priority
from engine.cycling.composer.dose import work_seconds
from engine.cycling.zones import Zone
from engine.planning.week import Limit, Phase
from engine.simulation.coaching.record import Ruling
from engine.simulation.personas import Persona
from engine.simulation.rider.responses import ResponseKind
from engine.training.session import Role, Session
from engine.training.workout import Workout
from engine.values import Value

_SESSIONS_TO_SHOW_GROWTH = 3


class Breach(Value):
    date: dt.date
    rule: str
    found_by: Literal["planner", "simulation"]
    detail: str = ""


class RiddenDose(Value):
    name: str
    zone: Zone
    minutes: float
    """Time in the zone."""


class SimulatedWeek(Value):
    """`planned_tss` and the Week's own figures are those of Monday morning."""

    monday: dt.date
    phase: Phase | None = None
    loading: bool = False
    target_tss: int = 0
    limited_by: Limit | None = None
    planned_tss: int
    """Rides on the calendar, races and the athlete's own included."""
    unplanned: bool = False
    """The athlete had time, and got no session."""
    done_tss: int = 0
    done_hours: float = 0
    ctl: float = 0
    lowest_form: float = 0
    key_rides: tuple[RiddenDose, ...] = ()
    hard_rides: int = 0
    hard_rides_failed: int = 0
    """Those in which the rider gave an effort up."""
    true_ftp: int = 0
    ftp: int | None = None
    """The account's, on Sunday night."""
    lifts: int = 0
    outcomes: dict[str, int] = {}
    changed_sessions: int = 0
    """Sessions rewritten or removed after the week had begun."""


class SimulatedDay(Value):
    date: dt.date
    ctl: float
    atl: float
    free_minutes: int = 0
    ride_minutes: int = 0
    """Of our rides, as they were ridden."""
    around_a_race: tuple[int, int] = (0, 0)
    """The minutes before and after it that the notes asked for. They are part of `own_tss`."""
    left_out: tuple[str, ...] = ()
    """The weekly sessions that gave way to the plan."""
    gym_minutes: int = 0
    gym_tss: float = 0
    own_tss: float = 0
    """Races, and whatever else the athlete did of their own."""


class RaceDay(Value):
    date: dt.date
    name: str
    priority: Priority
    form: float
    """That morning's."""
    ctl: float = 0
    watts: float = 0
    """The most that the hidden rider could have averaged in it."""


class Growth(Value):
    """Minutes in a zone, or a lift's estimated one-rep maximum in kilograms."""

    name: str
    first: float
    best: float
    last: float
    sessions: int


class Season(Value):
    athlete_id: str
    persona: Persona
    response: ResponseKind
    starting_ctl: float
    weeks: tuple[SimulatedWeek, ...]
    days: tuple[SimulatedDay, ...]
    races: tuple[RaceDay, ...]
    violations: tuple[Breach, ...]
    rulings: tuple[Ruling, ...]
    """Every case of every coaching rule."""
    duplicates: int
    failures: tuple[str, ...]
    """Jobs that raised, and uploads that did not read back as sent."""
    doses: tuple[Growth, ...]
    lifts: tuple[Growth, ...]

    @property
    def unplanned_weeks(self) -> int:
        return sum(week.unplanned for week in self.weeks)


def key_rides(plans: Iterable[Session]) -> list[RiddenDose]:
    return [
        RiddenDose(
            name=plan.name, zone=plan.ride.zone, minutes=round(work_seconds(plan.ride) / 60, 1)
        )
        for plan in plans
        if plan.ride and plan.role is Role.KEY
    ]


def dose_growth(plans: Sequence[Session]) -> tuple[Growth, ...]:
    """The time in zone that key rides prescribed, and the length of the long ride."""
    minutes: defaultdict[str, list[float]] = defaultdict(list)
    for dose in key_rides(plans):
        minutes[dose.zone.label].append(dose.minutes)
    minutes["long ride"] = [plan.minutes for plan in plans if plan.role is Role.LONG]
    return _growth(minutes)


def lift_growth(workouts: Iterable[Workout]) -> tuple[Growth, ...]:
    """Each day's best set, by Epley's formula. The most practised lift comes first."""
    maxima: defaultdict[str, list[float]] = defaultdict(list)
    for workout in workouts:
        best: dict[str, float] = {}
        for one in workout.sets:
            if one.weight_kg and one.reps:
                estimate = one.weight_kg * (1 + one.reps / 30)
                best[one.exercise_name] = max(estimate, best.get(one.exercise_name, 0))
        for name, estimate in best.items():
            maxima[name].append(estimate)
    return _growth(maxima)


def _growth(series: dict[str, list[float]]) -> tuple[Growth, ...]:
    return tuple(
        Growth(
            name=name,
            first=round(values[0], 1),
            best=round(max(values), 1),
            last=round(values[-1], 1),
            sessions=len(values),
        )
        for name, values in sorted(series.items(), key=lambda item: -len(item[1]))
        if len(values) >= _SESSIONS_TO_SHOW_GROWTH
    )
