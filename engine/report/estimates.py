"""The geometry of the charts of estimates. Coordinates are percentages, with y downwards."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.model.estimates import Estimate
from engine.model.power.curve import CurvePoint
from engine.report.charts import svg_points
from engine.training.dates import WEEK, day_label

_LABELLED_S = (5, 15, 60, 300, 1200, 3600)
_STEPS_W = (5, 10, 20, 50, 100, 200, 250, 500)
_MOST_LEVELS = 5
_MARGIN = 3
_SHORTEST_SPAN = 8 * WEEK


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    title: str


@dataclass(frozen=True)
class RangeChart:
    """Watts: a line of estimates inside the band of their ranges."""

    line: str
    band: str
    marks: list[Mark]
    levels: list[tuple[float, int]]
    labels: list[tuple[float, str]]
    rule_y: float | None = None


def length_label(seconds: int) -> str:
    if seconds % 3600 == 0:
        return f"{seconds // 3600} h"
    return f"{seconds} s" if seconds < 60 else f"{seconds // 60} min"


def curve_chart(curve: Sequence[CurvePoint]) -> RangeChart:
    """Time runs on a log scale. The marks are what was really ridden."""
    first, last = curve[0].seconds, curve[-1].seconds
    xs = {p.seconds: _x(math.log(p.seconds / first) / math.log(last / first)) for p in curve}
    levels = _levels([0, *(point.estimate.high for point in curve)])
    marks = [
        Mark(xs[p.seconds], _y(p.seen, levels), f"{length_label(p.seconds)}: {p.seen} W")
        for p in curve
        if p.seen
    ]
    labels = [(x, length_label(seconds)) for seconds, x in xs.items() if seconds in _LABELLED_S]
    return _chart([(xs[p.seconds], p.estimate) for p in curve], levels, marks, labels)


def ftp_chart(
    series: Sequence[tuple[dt.date, Estimate]], in_use: int | None, today: dt.date
) -> RangeChart:
    """The rule is the FTP in use."""
    span = max(today - series[0][0], _SHORTEST_SPAN)
    ends = [end for _, ftp in series for end in (ftp.low, ftp.high)]
    levels = _levels([*ends, in_use or ends[0]])
    points = [(_x(1 - (today - day) / span), ftp) for day, ftp in series]
    marks = [
        Mark(
            x,
            _y(ftp.value, levels),
            f"{day_label(day)}: {ftp.value:.0f} W ({ftp.low:.0f} to {ftp.high:.0f})",
        )
        for (x, ftp), (day, _) in zip(points, series, strict=True)
    ]
    days = [(share, today - span * (1 - share)) for share in (0, 1 / 3, 2 / 3)]
    labels = [*((_x(share), f"{day.day} {day:%b}") for share, day in days), (_x(1), "Today")]
    if len(points) == 1:  # a band needs some width
        points = [(points[0][0] + side * _MARGIN, points[0][1]) for side in (-1, 1)]
    return _chart(points, levels, marks, labels, _y(in_use, levels) if in_use else None)


def _chart(
    points: Sequence[tuple[float, Estimate]],
    levels: range,
    marks: list[Mark],
    labels: list[tuple[float, str]],
    rule_y: float | None = None,
) -> RangeChart:
    upper = [(x, _y(figure.high, levels)) for x, figure in points]
    lower = [(x, _y(figure.low, levels)) for x, figure in reversed(points)]
    return RangeChart(
        line=svg_points((x, _y(figure.value, levels)) for x, figure in points),
        band=svg_points([*upper, *lower]),
        marks=marks,
        levels=[(_y(level, levels), level) for level in levels],
        labels=labels,
        rule_y=rule_y,
    )


def _levels(watts: Sequence[float]) -> range:
    """Round numbers that enclose the watts."""
    low, high = min(watts), max(watts) + 1
    step = next((s for s in _STEPS_W if high - low <= s * _MOST_LEVELS), _STEPS_W[-1])
    return range(step * math.floor(low / step), step * math.ceil(high / step) + 1, step)


def _x(share: float) -> float:
    return round(_MARGIN + share * (100 - 2 * _MARGIN), 2)


def _y(watts: float, levels: range) -> float:
    return round(100 * (levels[-1] - watts) / (levels[-1] - levels[0]), 2)
