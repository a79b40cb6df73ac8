"""Warmups and cooldowns, each designed for the main set that it frames."""

from functools import lru_cache
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.cycling.composer.targets import Targets
from engine.cycling.request import RideRequest
from engine.cycling.workout import Block, Step, seconds_of, singly
from engine.cycling.zones import LOWEST_PCT, Zone

_START_PCT = {Mode.POWER: 50, Mode.HR: 68}
_PREPARATION_PCT = {Mode.POWER: 50, Mode.HR: 66}
_ROLL_OUT_PCT, _ROLL_OUT_GAP_PCT = 7, 20
"""Above the start: the one step that warms up for an easy road ride, and the hardest such ride."""
_BRIEFEST_WARMUP_MINUTES = {
    Zone.RECOVERY: 5, Zone.ENDURANCE: 5, Zone.TEMPO: 6, Zone.SWEET_SPOT: 7, Zone.THRESHOLD: 8,
}  # fmt: skip
_OPENER_PCT = {Zone.THRESHOLD: 105, Zone.VO2MAX: 115, Zone.ANAEROBIC: 125, Zone.NEUROMUSCULAR: 160}


class Allowance(NamedTuple):
    """Seconds for a section: the least when time is tight, what suits, and the most."""

    least_s: int
    usual_s: int
    most_s: int


def warmup_allowance(request: RideRequest, minutes: int) -> Allowance:
    """From an hour up, work is trimmed before it falls under 12 minutes, or 10 for tempo."""
    if request.zone.is_easy:
        usual = 3 if minutes < 20 else 5 if minutes <= 45 or request.zone is Zone.RECOVERY else 10
        return _allowance(request.warmup_minutes, usual, usual, 25)
    extra = {Zone.TEMPO: 0, Zone.SWEET_SPOT: 0, Zone.THRESHOLD: 2}.get(request.zone, 4)
    least = 5 if minutes < 30 else 6 + extra // 2 if minutes < 45 else 8 + extra
    usual = least + 2
    in_an_hour = 12 if request.zone.is_hard else 10
    least = max(least, in_an_hour + min(minutes - 60, 0) // 4)
    if _keeps_full_sections(request, minutes):
        # At sweet spot the warmup gives way to the cooldown, so that an hour holds 2×20.
        least = (
            min(max(minutes - 50, 10), 12) if request.zone is Zone.SWEET_SPOT else max(least, 10)
        )
    usual = max(usual, least) if minutes < 60 else 12 if minutes < 90 and not extra else 15
    return _allowance(request.warmup_minutes, least, usual, 25)


def cooldown_allowance(request: RideRequest, minutes: int) -> Allowance:
    least = 2 if minutes < 20 else 3 if minutes < 60 else 5
    if minutes >= 60 and request.zone in (Zone.SWEET_SPOT, Zone.THRESHOLD):
        least = min(minutes - 57, 5)  # so that an hour holds 2×20 and a full warmup
    if _keeps_full_sections(request, minutes):
        least = 5
    if request.zone.is_easy:
        return _allowance(request.cooldown_minutes, least, least, 15)
    return _allowance(request.cooldown_minutes, least, 5 if minutes < 75 else 8, 15)


def _keeps_full_sections(request: RideRequest, minutes: int) -> bool:
    return request.full_sections and request.zone.is_hard and minutes >= 45


def _allowance(asked_minutes: int | None, *minutes: int) -> Allowance:
    return Allowance(*((asked_minutes or length) * 60 for length in minutes))


def with_brief_sections(request: RideRequest, minutes: int) -> RideRequest:
    """The request with the shortest sound warmup and cooldown, for a load that needs the time."""
    briefest = _BRIEFEST_WARMUP_MINUTES.get(request.zone, 10)
    warmup_s, cooldown_s = (
        f(request, minutes).least_s for f in (warmup_allowance, cooldown_allowance)
    )
    return request.but(
        warmup_minutes=request.warmup_minutes or min(warmup_s // 60, briefest),
        cooldown_minutes=request.cooldown_minutes or min(cooldown_s // 60, 3),
    )


def room_s(request: RideRequest, minutes: int) -> int:
    """The most time that the main set can have."""
    sections = warmup_allowance(request, minutes), cooldown_allowance(request, minutes)
    return minutes * 60 - sum(section.least_s for section in sections)


@lru_cache(maxsize=256)
def warmup(seconds: int, first: Step, targets: Targets, seed: int) -> tuple[Block, ...]:
    """One build that arrives at the `first` step of the main set, then a pause to drink."""
    hard = first.mid_pct >= 90 and targets.zone.is_hard
    pause_s = 30 if seconds <= 180 else 120 if hard and seconds >= 720 else 60
    pause = targets.step(pause_s, _PREPARATION_PCT[targets.mode])
    openers = _openers(targets, seconds, seed) if hard else ()
    build_s = seconds - pause_s - seconds_of(openers)
    start, arrival = _START_PCT[targets.mode], _arrival_pct(first, targets)
    if targets.outdoor and first.mid_pct <= start + _ROLL_OUT_GAP_PCT:
        build = [targets.step(build_s, min(start + _ROLL_OUT_PCT, arrival))]
    elif targets.mode is Mode.HR or targets.outdoor:
        build = _staircase(build_s, min(start, arrival - 4), arrival, targets)
    elif seed % 3 == 0 and arrival - start >= 20:
        build = _staircase(build_s, start, arrival, targets)
    elif arrival > 85 and build_s >= 360:
        steps = [targets.step(120, (70 + arrival) // 2), targets.step(60, arrival)]
        build = [_ramp(build_s - 180, start, 70), *steps]
    else:
        build = [_ramp(build_s, LOWEST_PCT[Mode.POWER] if arrival < 65 else start, arrival)]
    return (*singly(*build), *openers, *singly(pause))


def cooldown(seconds: int, last: Step, targets: Targets) -> tuple[Block, ...]:
    """Only ever descends from the `last` step of the main set."""
    if targets.outdoor:
        return singly(targets.step(seconds, _PREPARATION_PCT[targets.mode]))
    if targets.mode is Mode.POWER:
        return singly(_ramp(seconds, max(50, min(round(last.mid_pct), 60)), LOWEST_PCT[Mode.POWER]))
    if seconds < 240 or last.mid_pct < 76:
        return singly(targets.step(seconds, 66))
    end_s = seconds // 120 * 60
    return singly(targets.step(seconds - end_s, 75), targets.step(end_s, 66))


def _arrival_pct(first: Step, targets: Targets) -> int:
    """Just under the first step, and never above threshold."""
    if targets.mode is Mode.HR:
        return max(min(first.from_pct - 2, 96), 68)
    return max(min(first.from_pct if first.mid_pct >= 75 else round(first.mid_pct), 95), 48)


def _openers(targets: Targets, seconds: int, seed: int) -> tuple[Block, ...]:
    if targets.mode is Mode.HR or targets.zone not in _OPENER_PCT or seconds < 720:
        return ()
    on_s = {Zone.NEUROMUSCULAR: 10, Zone.ANAEROBIC: 20}.get(targets.zone, 30)
    steps = (targets.rest(60 - on_s), targets.step(on_s, _OPENER_PCT[targets.zone], (100, 110)))
    return (Block(steps=steps, times=3 if seconds >= 900 and seed % 2 else 2),)


def _staircase(seconds: int, start: int, arrival: int, targets: Targets) -> list[Step]:
    """Most of the time goes to the easiest step, and the least to a hard top one."""
    count = 2 if seconds < 240 or arrival - start < 10 else 3 if seconds < 480 else 4
    if targets.outdoor:
        count = min(count, 3 if arrival > 85 else 2)
    unit_s = 60 if seconds >= 120 else 30
    step_s = min(seconds // count // unit_s * unit_s, 240)
    top_s = min(step_s, 60 if targets.mode is Mode.POWER else 120) if arrival > 85 else step_s
    lengths_s = [seconds - step_s * (count - 2) - top_s, *[step_s] * (count - 2), top_s]
    pcts = (round(start + (arrival - start) * n / (count - 1)) for n in range(count))
    return list(map(targets.step, lengths_s, pcts))


def _ramp(seconds: int, from_pct: int, to_pct: int) -> Step:
    return Step(duration_s=seconds, from_pct=from_pct, to_pct=to_pct, ramp=True)
