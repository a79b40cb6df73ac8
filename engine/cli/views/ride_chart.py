"""Draws a ride's profile with block characters, in zone colours."""

import math
from bisect import bisect_right
from itertools import accumulate

from rich.text import Text

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone, zone_of

_ROWS = 8
_BLOCKS = " ▁▂▃▄▅▆▇█"
_ASCII = " ...::###"
_MARGIN = len("100% ")
_WIDEST = 120
_SPRINTS_CUT_AT_PCT = 200
_COLOURS = {
    Zone.RECOVERY: "grey58",
    Zone.ENDURANCE: "dodger_blue2",
    Zone.TEMPO: "green3",
    Zone.SWEET_SPOT: "yellow3",
    Zone.THRESHOLD: "orange1",
    Zone.VO2MAX: "orange_red1",
    Zone.ANAEROBIC: "red3",
    Zone.NEUROMUSCULAR: "magenta3",
}


def chart(ride: Ride, width: int, *, ascii_only: bool = False) -> Text:
    """Each row is labelled with the percentage at its top."""
    columns = _columns(ride, max(min(width - _MARGIN, _WIDEST), 10))
    # Heart rate spans a narrow range, which would look flat if drawn from zero.
    floor = 0 if ride.mode is Mode.POWER else 40
    peak = min(max(*columns, 100), _SPRINTS_CUT_AT_PCT)
    row_pct = 5 * math.ceil((peak - floor) / _ROWS / 5)
    blocks = _ASCII if ascii_only else _BLOCKS
    text = Text(no_wrap=True)
    for row in reversed(range(math.ceil((min(max(columns), peak) - floor) / row_pct))):
        bottom = floor + row * row_pct
        text.append(f"{bottom + row_pct:>3}% ", "dim")
        for pct in columns:
            eighths = min(max(round(8 * (pct - bottom) / row_pct), 0), 8)
            text.append(blocks[eighths], _COLOURS[zone_of(pct, ride.mode)])
        text.append("\n")
    return text.append(" " * _MARGIN + _axis(ride.duration_s / 60, len(columns)), "dim")


def _columns(ride: Ride, count: int) -> list[float]:
    """What is ridden in the middle of each column, unless that would hide a short effort."""
    steps = ride.steps
    starts = [0, *accumulate(step.duration_s for step in steps)]
    column_s = ride.duration_s / count
    columns = []
    for column in range(count):
        second = (column + 0.5) * column_s
        index = bisect_right(starts, second) - 1
        step, done = steps[index], (second - starts[index]) / steps[index].duration_s
        columns.append(step.start_pct + (step.end_pct - step.start_pct) * done)
    for step, start in zip(steps, starts, strict=False):
        if step.duration_s < column_s:
            column = int((start + step.duration_s / 2) / column_s)
            columns[column] = max(columns[column], step.mid_pct)
    return columns


def _axis(minutes: float, width: int) -> str:
    every = next((n for n in (5, 10, 15, 30, 60, 120) if n / minutes * width >= 8), 360)
    end = f"{minutes:.0f} min"
    axis = ""
    for minute in range(0, math.ceil(minutes), every):
        at = round(minute / minutes * width)
        if at + len(str(minute)) < width - len(end):
            axis = axis.ljust(at) + str(minute)
    return axis.ljust(width - len(end)) + end
