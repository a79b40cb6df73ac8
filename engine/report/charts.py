"""The geometry of the charts. Coordinates are percentages, with y downwards as in SVG."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Ride, Step
from engine.cycling.zones import Zone, zone_of
from engine.planning.fitness import Fitness
from engine.training.dates import DAY

# The same scale for most rides, so that an easy one looks easy beside a hard one.
_RIDE_SCALE_PCT = {Mode.POWER: (0, 125), Mode.HR: (40, 115)}
_SPRINTS_CUT_AT_PCT = 200
_LOAD_BARS_HEIGHT = 30
_MOST_DATE_LABELS = 5


@dataclass(frozen=True)
class Bar:
    points: str
    zone: Zone
    step: Step


@dataclass(frozen=True)
class RideChart:
    bars: list[Bar]
    threshold_y: float


@dataclass(frozen=True)
class Line:
    past: str
    projected: str


@dataclass(frozen=True)
class Column:
    x: float
    fitness: Fitness
    tss: float
    load_height: float


@dataclass(frozen=True)
class FitnessChart:
    ctl: Line
    atl: Line
    form: Line
    levels: list[tuple[float, int]]
    """Height and value of each grid line."""
    dates: list[tuple[float, dt.date]]
    columns: list[Column]
    column_width: float
    zero_y: float
    today_x: float | None


def ride_chart(ride: Ride) -> RideChart:
    floor, ceiling = _RIDE_SCALE_PCT[ride.mode]
    peak = max((max(step.start_pct, step.end_pct) for step in ride.steps), default=0)
    top = min(max(ceiling, peak), _SPRINTS_CUT_AT_PCT)

    def y(pct: float) -> float:
        return round(100 - 100 * (min(max(pct, floor), top) - floor) / (top - floor), 1)

    bars, left, total_s = [], 0.0, ride.duration_s or 1
    for step in ride.steps:
        right = left + 100 * step.duration_s / total_s
        corners = [(left, 100), (left, y(step.start_pct)), (right, y(step.end_pct)), (right, 100)]
        bars.append(Bar(svg_points(corners), zone_of(step.mid_pct, ride.mode), step))
        left = right
    return RideChart(bars, threshold_y=y(100))


def time_in_zones(rides: Iterable[Ride]) -> dict[Zone, int]:
    """Seconds in each zone that is ridden at all, easiest first."""
    seconds: Counter[Zone] = Counter()
    for ride in rides:
        for step in ride.steps:
            seconds[zone_of(step.mid_pct, ride.mode)] += step.duration_s
    return {zone: seconds[zone] for zone in Zone if seconds[zone]}


def fitness_chart(
    curve: Sequence[Fitness], tss_by_day: Mapping[dt.date, float], today: dt.date
) -> FitnessChart:
    levels = _levels([value for day in curve for value in (day.ctl, day.atl, day.form)])
    width = 100 / len(curve)
    heaviest = max(100, *(tss_by_day[day.date] for day in curve))

    def x(day: dt.date) -> float:
        return round(((day - curve[0].date).days + 0.5) * width, 2)

    def y(value: float) -> float:
        return round(100 * (levels[-1] - value) / (levels[-1] - levels[0]), 2)

    def line(measure: Callable[[Fitness], float]) -> Line:
        points = [(day.date, (x(day.date), y(measure(day)))) for day in curve]
        return Line(
            past=svg_points(point for day, point in points if day < today),
            projected=svg_points(point for day, point in points if day >= today - DAY),
        )

    def column(day: Fitness) -> Column:
        tss = tss_by_day[day.date]
        return Column(x(day.date), day, tss, round(_LOAD_BARS_HEIGHT * tss / heaviest, 1))

    return FitnessChart(
        ctl=line(lambda day: day.ctl),
        atl=line(lambda day: day.atl),
        form=line(lambda day: day.form),
        levels=[(y(level), level) for level in levels],
        dates=[(x(day), day) for day in _labelled_days([day.date for day in curve])],
        columns=[column(day) for day in curve],
        column_width=round(width, 3),
        zero_y=y(0),
        today_x=x(today) if curve[0].date <= today <= curve[-1].date else None,
    )


def _levels(values: Sequence[float]) -> range:
    """Round numbers that enclose the values and zero."""
    low, high = min(*values, -1), max(*values, 10)
    step = 10 * math.ceil((high - low) / 60)
    return range(step * math.floor(low / step), step * math.ceil(high / step) + 1, step)


def _labelled_days(days: Sequence[dt.date]) -> Sequence[dt.date]:
    if len(days) <= 14:
        return days[1::2]
    mondays = [day for day in days if day.weekday() == 0]
    return mondays[:: -math.ceil(len(mondays) / _MOST_DATE_LABELS)]


def svg_points(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.2f},{y:g}" for x, y in points)
