"""The rules for warmups and cooldowns. The limits are coaching conventions."""

from collections.abc import Iterator
from itertools import pairwise

from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import is_work
from engine.cycling.findings import Finding, finding
from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride, Step, seconds_of, unrolled
from engine.cycling.zones import Zone, band

_LONGEST_MINUTES = {"warmup": 25, "cooldown": 15}
_EASY_PCT = {Mode.POWER: 65, Mode.HR: 80}
_PREPARATION_PCT = {Mode.POWER: 60, Mode.HR: 75}
_PREPARATION_S = (30, 120)
_COOLDOWN_PCT = {Mode.POWER: 75, Mode.HR: 89}
_OPENER_PCT = {Mode.POWER: 200, Mode.HR: 106}
_OPENERS_S = 180


def section_length(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    for name, longest in _LONGEST_MINUTES.items():
        minutes, asked = seconds_of(getattr(ride, name)) / 60, getattr(request, f"{name}_minutes")
        if asked is not None and minutes != asked:
            message = f"The {name} lasts {{minutes}} min, and exactly {{asked}} were asked for."
            yield finding(f"{name}_length", message, minutes=minutes, asked=asked)
        elif asked is None and minutes > longest:
            message = f"The {name} lasts {{minutes}} min. Keep it within {{limit}}."
            yield finding(f"{name}_too_long", message, minutes=minutes, limit=longest)


def warmup_start(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    if (pct := ride.warmup[0].steps[0].start_pct) > _EASY_PCT[ride.mode]:
        message = "The warmup starts at {pct}%. Start at {limit}% or lower."
        yield finding("warmup_start", message, pct=pct, limit=_EASY_PCT[ride.mode])


def warmup_build(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    build = _build(ride)
    peak = max((max(step.start_pct, step.end_pct) for step in build), default=0)
    steps_down = any(after.mid_pct < before.mid_pct for before, after in pairwise(build))
    if build and (build[-1].end_pct < peak - 10 or (ride.mode is Mode.HR and steps_down)):
        message = (
            "The warmup reaches {peak}% and falls back. Make it one build; openers go in a repeat."
        )
        yield finding("warmup_build", message, peak=peak)


def warmup_openers(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    steps = unrolled(ride.warmup)
    hard_s = seconds_of(s for s in steps if s.mid_pct >= band(Zone.VO2MAX, ride.mode)[0])
    if hard_s > _OPENERS_S or any(s.to_pct > _OPENER_PCT[ride.mode] for s in steps):
        message = "The warmup is a workout. Keep openers within {limit}% and {seconds} s in all."
        yield finding("warmup_openers", message, limit=_OPENER_PCT[ride.mode], seconds=_OPENERS_S)


def preparation(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    alone = len(unrolled(ride.warmup)) == 1 and seconds_of(ride.warmup) >= _PREPARATION_S[1]
    if alone or not _ends_in_preparation(ride):
        message = (
            "After the build, end the warmup with one flat step of 30-120 s at {limit}% or less."
        )
        yield finding("preparation", message, limit=_PREPARATION_PCT[ride.mode])


def hand_over(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    """The build, or its openers, must arrive near the main set's first step or first effort."""
    main = unrolled(ride.main)
    effort = next((step for step in main if is_work(step, ride.zone, ride.mode)), main[0])
    arrivals = [step.end_pct for step in _build(ride)[-1:]]
    arrivals += [min(max(s.mid_pct for s in b.steps), 100) for b in ride.warmup if b.times > 1]
    lead_in = main[0].duration_s >= 300 or ride.zone.is_easy
    windows = [_window(step) for step in ([effort, main[0]] if lead_in else [effort])]
    if arrivals and not any(low <= pct <= high for pct in arrivals for low, high in windows):
        message = "The warmup builds to {pct}%. For this main set it must reach {low}-{high}%."
        yield finding("hand_over", message, pct=arrivals[0], low=windows[0][0], high=windows[0][1])


def cooldown_is_easy(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    steps, limit, end = unrolled(ride.cooldown), _COOLDOWN_PCT[ride.mode], _EASY_PCT[ride.mode]
    if any(step.start_pct > limit for step in steps) or steps[-1].end_pct > end:
        message = "The cooldown must stay at {limit}% or less, and end at {end}% or less."
        yield finding("cooldown_too_hard", message, limit=limit, end=end)


def cooldown_descends(ride: Ride, request: RideRequest) -> Iterator[Finding]:
    steps = unrolled(ride.cooldown)
    jumps = any(after.start_pct > before.end_pct + 3 for before, after in pairwise(steps))
    if jumps or any(step.end_pct > step.start_pct for step in steps):
        yield finding("cooldown_rises", "The cooldown rises. It may only hold or descend.")


def _window(first: Step) -> tuple[int, int]:
    return min(first.from_pct, 100) - 15, min(first.to_pct, 100) + 5


def _ends_in_preparation(ride: Ride) -> bool:
    last = ride.warmup[-1].steps[-1]
    brief = _PREPARATION_S[0] <= last.duration_s <= _PREPARATION_S[1]
    easy = not last.ramp and last.mid_pct <= _PREPARATION_PCT[ride.mode]
    return brief and easy and ride.warmup[-1].times == 1


def _build(ride: Ride) -> list[Step]:
    """The warmup without its repeats and its preparation."""
    steps = [step for block in ride.warmup if block.times == 1 for step in block.steps]
    return steps[:-1] if _ends_in_preparation(ride) else steps
