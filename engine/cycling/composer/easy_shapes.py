"""Main sets for recovery and endurance rides, and openers. All can be followed on the road."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.shapes import STEADY, zone_title
from engine.cycling.composer.targets import Targets
from engine.cycling.prescription import usual_pct
from engine.cycling.workout import Block, Recipe, Step, seconds_of, singly
from engine.cycling.zones import Zone

_MainSet = Callable[[Targets, int, float], tuple[Block, ...]]
"""The whole main set, from its seconds and its mean intensity."""

_FUEL_EVERY_S = 45 * 60
_BEGINNERS_FASTEST_RPM = (90, 95)
_GENTLE_PCT = 92  # of FTP, in a finisher's openers: the foot of the threshold zone
_PICKUP_PACE_S = 30 * 60  # a pickup is no harder than a long interval in its zone
_RACE_PACE_S = 15 * 60  # a tapered rider races at the power of intervals this long


def _swing(targets: Targets) -> int:
    if targets.mode is Mode.HR:
        return 2 if targets.zone is Zone.RECOVERY else 1
    return 2 if targets.zone is Zone.RECOVERY else 3


def _cycle_s(seconds: int) -> int:
    """Longer rides change less often."""
    cycles_s = {9000: 1800, 5400: 1200, 3600: 900, 1500: 600, 0: 300}
    return next(cycle_s for start_s, cycle_s in cycles_s.items() if seconds >= start_s)


def _repeated(targets: Targets, seconds: int, pct: float, *cycle: Step) -> tuple[Block, ...]:
    times, left_s = divmod(seconds, seconds_of(cycle))
    return (Block(steps=cycle, times=times), *(singly(targets.step(left_s, pct)) if left_s else ()))


def _steady(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
    if seconds < 2 * _FUEL_EVERY_S:
        return singly(targets.step(seconds, pct))
    if targets.outdoor:
        return singly(targets.step(seconds, pct, cue="Steady, and keep eating"))
    fuel = targets.step(300, pct, cue="Eat and drink")
    return _repeated(targets, seconds, pct, targets.step(_FUEL_EVERY_S - 300, pct), fuel)


def _rolling(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
    half_s = {900: 600, 300: 180}.get(_cycle_s(seconds), _cycle_s(seconds) // 2)
    low = targets.step(half_s, pct - _swing(targets))
    high = targets.step(_cycle_s(seconds) - half_s, pct + _swing(targets))
    return _repeated(targets, seconds, pct, low, high)


def _stages(*swings: int) -> _MainSet:
    def main_set(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
        unit_s = 300 if seconds >= 900 * len(swings) else 60
        stage_s = seconds // len(swings) // unit_s * unit_s
        lengths_s = [seconds - stage_s * (len(swings) - 1)] + [stage_s] * (len(swings) - 1)
        pcts = (pct + swing * _swing(targets) for swing in swings)
        return singly(*map(targets.step, lengths_s, pcts))

    return main_set


def _drill(share: float, rpm: tuple[int, int], swings: int = 0) -> _MainSet:
    def main_set(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
        drill_s = max(1, int(min(_cycle_s(seconds), 1200) * share / 60)) * 60
        cadence = rpm
        if targets.level is Level.BEGINNER:
            drill_s, cadence = 60, min(rpm, _BEGINNERS_FASTEST_RPM)
        drill = targets.step(drill_s, pct + swings * _swing(targets), cadence)
        return _repeated(
            targets, seconds, pct, targets.step(_cycle_s(seconds) - drill_s, pct), drill
        )

    return main_set


def _easy_spells(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
    spell_s = _cycle_s(seconds) * 2 // 5
    steady = targets.step(_cycle_s(seconds) - spell_s, pct)
    return _repeated(targets, seconds, pct, steady, targets.rest(spell_s))


def _touches(zone: Zone, most: int, touch_s: int) -> _MainSet:
    """A few efforts spread through the ride, too little to make it a hard day."""

    def main_set(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
        times = max(1, min(most, seconds // max(4 * touch_s, 420)))
        cycle_s = min((seconds - 60) // times // 300 * 300, 1800)
        cue = "Sprint" if zone is Zone.NEUROMUSCULAR else ""
        touch_pct = usual_pct(zone, targets.mode, touch_s)
        touch = Targets(zone, targets.mode, targets.outdoor).step(touch_s, touch_pct, cue=cue)
        cycles = Block(steps=(targets.step(cycle_s - touch_s, pct), touch), times=times)
        return (cycles, *singly(targets.step(seconds - cycles.duration_s, pct)))

    return main_set


def _openers(
    targets: Targets, seconds: int, pct: float, *, gentle: bool = False
) -> tuple[Block, ...]:
    by_power = targets.mode is Mode.POWER
    effort = targets.step(60, 108) if by_power else targets.step(60, 100, cue="Hard, by feel")
    if gentle:
        by_pulse = usual_pct(Zone.THRESHOLD, Mode.HR, _PICKUP_PACE_S)
        effort = targets.step(60, _GENTLE_PCT if by_power else by_pulse, cue="Brisk and smooth")
    times = max(1, min(3, seconds // 300))
    blocks = [Block(steps=(effort, targets.step(180, pct)), times=times)]
    if by_power and seconds >= 1500 and not gentle:
        sprint = targets.step(10, 170, cue="Sprint")
        blocks.append(Block(steps=(sprint, targets.step(170, pct)), times=2))
    return _amid_easy_riding(blocks, targets, seconds, pct)


def _steady_openers(targets: Targets, seconds: int, pct: float) -> tuple[Block, ...]:
    race_pct = usual_pct(Zone.THRESHOLD, targets.mode, _RACE_PACE_S)
    effort = targets.step(120, race_pct, cue="Race effort, in position")
    block = Block(steps=(effort, targets.step(180, pct)), times=max(1, min(3, seconds // 450)))
    return _amid_easy_riding([block], targets, seconds, pct)


def _amid_easy_riding(
    blocks: list[Block], targets: Targets, seconds: int, pct: float
) -> tuple[Block, ...]:
    spare_s = seconds - seconds_of(blocks)
    before_s = min(spare_s // 120 * 60, 1200) if spare_s >= 360 else spare_s
    before, after = (
        singly(targets.step(s, pct)) if s else () for s in (before_s, spare_s - before_s)
    )
    return (*before, *blocks, *after)


@dataclass(frozen=True)
class EasyShape:
    label: str
    main_set: _MainSet
    shortest_s: int = 600
    for_recovery: bool = False
    on_request: bool = False
    """Never chosen for variety alone."""


def touch_shape(zone: Zone) -> str:
    """The shape of an endurance ride with a touch of this zone."""
    return f"{zone}_touches"


OPENERS = "openers"
PICKUPS = "pickups"
"""Openers that stop at threshold."""
STEADY_OPENERS = "steady_openers"
"""For a race that is one effort at threshold, and has no sprint."""
OPENING_SHAPES = (OPENERS, STEADY_OPENERS, PICKUPS)
EASY_SPELLS = "easy_spells"
"""Only for a load that the zone's lowest pace would overshoot."""

EASY_SHAPES = {
    STEADY: EasyShape("steady", _steady, shortest_s=0, for_recovery=True),
    "rolling": EasyShape("rolling", _rolling, for_recovery=True),
    "spin_ups": EasyShape("with spin-ups", _drill(0.1, (100, 110)), for_recovery=True),
    "progressive": EasyShape("progressive", _stages(-1, 0, 1), shortest_s=900),
    "low_cadence": EasyShape("with low cadence", _drill(0.3, (65, 75), swings=1), shortest_s=1500),
    "pyramid": EasyShape("pyramid", _stages(-1, 0, 1, 0, -1), shortest_s=1500),
    "high_cadence": EasyShape("with high cadence", _drill(0.3, (95, 105))),
    PICKUPS: EasyShape("", partial(_openers, gentle=True), shortest_s=360, on_request=True),
    EASY_SPELLS: EasyShape("with easy spells", _easy_spells, shortest_s=300, on_request=True),
    OPENERS: EasyShape("", _openers, shortest_s=360, on_request=True),
    STEADY_OPENERS: EasyShape("", _steady_openers, shortest_s=360, on_request=True),
} | {
    touch_shape(zone): EasyShape(label, _touches(zone, most, touch_s), 2100, on_request=True)
    for zone, label, most, touch_s in (
        (Zone.TEMPO, "with tempo", 3, 480),
        (Zone.SWEET_SPOT, "with sweet spot", 2, 360),
        (Zone.THRESHOLD, "with threshold", 3, 180),
        (Zone.VO2MAX, "with VO2max", 4, 60),
        (Zone.ANAEROBIC, "with attacks", 3, 30),
        (Zone.NEUROMUSCULAR, "with sprints", 4, 10),
    )
}


def easy_name(recipe: Recipe, zone: Zone, minutes: int) -> str:
    """Such as `Endurance 2h30 rolling`."""
    length = f"{minutes} min" if minutes < 60 else f"{minutes // 60}h{minutes % 60:02}"
    title = "Openers" if recipe.shape in OPENING_SHAPES else zone_title(zone)
    return f"{title} {length.replace('h00', 'h')} {EASY_SHAPES[recipe.shape].label}".strip()
