"""The ways to arrange intervals. A shape holds no dose: a `Recipe` gives it its numbers."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.targets import Targets
from engine.cycling.prescription import usual_pct
from engine.cycling.workout import Block, Recipe, singly
from engine.cycling.zones import Zone, band

_Interval = Callable[[Targets, int, float], Block]
"""One interval, from its seconds and its mean intensity."""

_SUSTAINED = (Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD)
_AEROBIC = (*_SUSTAINED, Zone.VO2MAX)
_ALL = (*_AEROBIC, Zone.ANAEROBIC, Zone.NEUROMUSCULAR)
_WIDE_BY_HR = (Zone.THRESHOLD,)
_SEVERAL = range(2, 13)
_LEAD_OUT_S = 30


def _even(rpm: tuple[int, int] | None = None, cue: str = "") -> _Interval:
    def interval(targets: Targets, seconds: int, pct: float) -> Block:
        words = cue or ("Sprint" if targets.zone is Zone.NEUROMUSCULAR else "")
        if targets.mode is Mode.HR and targets.zone in (Zone.ANAEROBIC, Zone.NEUROMUSCULAR):
            words = f"{words or 'Very hard'} by feel"
        return Block(steps=(targets.step(seconds, pct, rpm, words),))

    return interval


_EVEN = _even()


def _over_under(under_s: int, over_s: int, under: float, over: float) -> _Interval:
    def interval(targets: Targets, seconds: int, pct: float) -> Block:
        steps = (
            targets.step(under_s, pct + under * targets.notch),
            targets.step(over_s, pct + over * targets.notch),
        )
        return Block(steps=steps, times=seconds // (under_s + over_s))

    return interval


def _surges(targets: Targets, seconds: int, pct: float) -> Block:
    surge = targets.step(15, 110 if targets.zone is Zone.TEMPO else 130, cue="Surge")
    return Block(steps=(targets.step(225, pct - 2), surge), times=seconds // 240)


def _hard_start(targets: Targets, seconds: int, pct: float) -> Block:
    start_s, start_pct = (30, 130) if targets.zone is Zone.VO2MAX else (60, pct + 16)
    return Block(steps=(targets.step(start_s, start_pct), targets.step(seconds - start_s, pct - 2)))


def _fast_finish(targets: Targets, seconds: int, pct: float) -> Block:
    finish_s = 30 if seconds < 300 else 60 if seconds < 720 else 120
    finish = targets.step(finish_s, pct + (3 if targets.mode is Mode.HR else 10))
    return Block(steps=(targets.step(seconds - finish_s, pct - targets.notch // 2), finish))


def _build(targets: Targets, seconds: int, pct: float) -> Block:
    rise = 2 if targets.mode is Mode.HR else 3
    return Block(steps=tuple(targets.step(seconds // 3, pct + n * rise) for n in (-1, 0, 1)))


def _cadence_changes(targets: Targets, seconds: int, pct: float) -> Block:
    steps = (targets.step(120, pct, (70, 80)), targets.step(120, pct, (95, 105)))
    return Block(steps=steps, times=seconds // 240)


def _lead_out(targets: Targets, seconds: int, pct: float) -> Block:
    sprint = targets.step(seconds, pct, cue="Sprint")
    return Block(steps=(targets.step(_LEAD_OUT_S, 95, cue="Wind up"), sprint))


def _rung_s(rep_s: int) -> int:
    """The difference between neighbours on a ladder."""
    rungs_s = {1200: 300, 900: 180, 360: 120, 180: 60, 90: 30, 45: 15, 30: 10, 0: 5}
    return next(rung_s for start_s, rung_s in rungs_s.items() if rep_s >= start_s)


def _equal(reps: int, rep_s: int) -> list[int]:
    return [rep_s] * reps


def _ladder(reps: int, rep_s: int) -> list[int]:
    return [rep_s + (n - reps // 2) * _rung_s(rep_s) for n in range(reps)]


def _descending(reps: int, rep_s: int) -> list[int]:
    return _ladder(reps, rep_s)[::-1]


def _long_then_short(reps: int, rep_s: int) -> list[int]:
    return [rep_s + _rung_s(rep_s), rep_s - _rung_s(rep_s)]


def _pyramid(reps: int, rep_s: int) -> list[int]:
    return [rep_s + (min(n, reps - 1 - n) - reps // 5) * _rung_s(rep_s) for n in range(reps)]


@dataclass(frozen=True)
class Shape:
    label: str
    """Ends the ride's name."""
    zones: tuple[Zone, ...]
    interval: _Interval = _EVEN
    lengths_s: Callable[[int, int], list[int]] = _equal
    by_hr: tuple[Zone, ...] = _ALL
    """Heart rate lags too much for quick changes, and most of its zones are too narrow for any."""
    for_beginners: bool = True
    reps: range = range(1, 13)
    cycle_s: int = 1
    """An interval is a whole number of these."""
    fewest_cycles: int = 2
    longest_s: int = 3600
    rising: bool = False
    """Each interval is a little harder than the one before."""
    lead_s: int = 0
    on_off_s: tuple[int, int] | None = None
    """An interval is a set of these short efforts and shorter recoveries."""
    in_reserve: bool = False
    """Never chosen afresh: it is kept for the rides that were planned with it."""

    def suits(self, zone: Zone, mode: Mode, level: Level) -> bool:
        allowed = self.for_beginners or level is not Level.BEGINNER
        return allowed and zone in self.zones and (mode is Mode.POWER or zone in self.by_hr)

    def effort_s(self, reps: int, rep_s: int) -> int:
        """The longest unbroken effort, which sets the intensity."""
        return self.on_off_s[0] if self.on_off_s else max(self.lengths_s(reps, rep_s))


def _micro(on_s: int, off_s: int, zone: Zone, *, for_beginners: bool = False) -> Shape:
    def interval(targets: Targets, seconds: int, pct: float) -> Block:
        steps = (targets.step(on_s, pct), targets.rest(off_s))
        return Block(steps=steps, times=seconds // (on_s + off_s))

    return Shape(
        "", (zone,), interval, by_hr=(), for_beginners=for_beginners, cycle_s=on_s + off_s,
        reps=range(1, 5 if zone is Zone.VO2MAX else 4), on_off_s=(on_s, off_s),
    )  # fmt: skip


STEADY = "steady"
BIG_GEAR_SHAPES = ("low_cadence", "cadence_changes", "standing_starts")
FAST_LEG_SHAPES = ("high_cadence", "cadence_changes")
SHAPES = {
    STEADY: Shape("", _ALL),
    "over_unders": Shape(
        "over-unders", _SUSTAINED[1:], _over_under(120, 60, -2, 4), by_hr=(), cycle_s=180,
        fewest_cycles=3,
    ),
    "ladder": Shape("ladder", _ALL, lengths_s=_ladder, reps=range(3, 6)),
    "30_30": _micro(30, 30, Zone.VO2MAX, for_beginners=True),
    "surges": Shape(
        "with surges", _SUSTAINED, _surges, by_hr=(), for_beginners=False, cycle_s=240
    ),
    "build": Shape("builds", _AEROBIC, _build, by_hr=_WIDE_BY_HR, reps=_SEVERAL, cycle_s=90),
    "low_cadence": Shape(
        "low cadence", _SUSTAINED[:2], _even((60, 70)), for_beginners=False, longest_s=1200
    ),
    "pyramid": Shape("pyramid", _ALL, lengths_s=_pyramid, reps=range(3, 8)),
    "30_15": _micro(30, 15, Zone.VO2MAX),
    "hard_start": Shape(
        "hard starts", _AEROBIC[1:], _hard_start, by_hr=(), reps=_SEVERAL, for_beginners=False
    ),
    "cadence_changes": Shape(
        "cadence changes", _SUSTAINED, _cadence_changes, for_beginners=False, cycle_s=240
    ),
    "descending": Shape("descending", _ALL, lengths_s=_descending, reps=range(3, 6)),
    "40_20": _micro(40, 20, Zone.VO2MAX),
    "20_40": _micro(20, 40, Zone.ANAEROBIC),
    "criss_cross": Shape(
        "criss-cross", _SUSTAINED[1:], _over_under(120, 120, -2, 2), by_hr=(), cycle_s=240
    ),
    "long_over_unders": Shape(
        "over-unders", (Zone.THRESHOLD,), _over_under(180, 120, -2, 2), by_hr=_WIDE_BY_HR,
        cycle_s=300,
    ),
    "rising": Shape("rising", _ALL[:5], by_hr=_WIDE_BY_HR, reps=range(2, 5), rising=True),
    "fast_finish": Shape(
        "fast finishes", _AEROBIC[1:], _fast_finish, by_hr=_SUSTAINED, reps=_SEVERAL
    ),
    "high_cadence": Shape(
        "high cadence", _ALL[2:5], _even((100, 110)), for_beginners=False, longest_s=900
    ),
    "standing_starts": Shape(
        "standing starts", (Zone.NEUROMUSCULAR,), _even(cue="Big gear from a near stop"),
        for_beginners=False,
    ),
    "leg_speed": Shape("leg speed", (Zone.NEUROMUSCULAR,), _even((115, 130), "Seated sprint")),
    "lead_outs": Shape(
        "with lead-outs", (Zone.NEUROMUSCULAR,), _lead_out, by_hr=(), lead_s=_LEAD_OUT_S
    ),
    "long_then_short": Shape(
        "", _SUSTAINED, lengths_s=_long_then_short, reps=range(2, 3), in_reserve=True
    ),
}  # fmt: skip


def interval_blocks(recipe: Recipe, targets: Targets) -> tuple[Block, ...]:
    """The intervals with their rests, as one repeat where the syntax allows it."""
    shape = SHAPES[recipe.shape]
    rise = max(1, targets.notch // (1 + (recipe.reps > 3))) if shape.rising else 0
    lengths_s = shape.lengths_s(recipe.reps, recipe.rep_s)
    pcts = (
        recipe.pct + (n - recipe.reps // 2) * rise + _brevity_pct(seconds, max(lengths_s), targets)
        for n, seconds in enumerate(lengths_s)
    )
    intervals = [
        shape.interval(
            targets, seconds, _in_the_zone(pct, (shape.on_off_s or [seconds])[0], targets)
        )
        for seconds, pct in zip(lengths_s, pcts, strict=True)
    ]
    first, rest = intervals[0], targets.rest(recipe.rest_s)
    if recipe.reps > 1 and first.times == 1 and all(other == first for other in intervals):
        return (Block(steps=(*first.steps, rest), times=recipe.reps),)
    return tuple(block for interval in intervals for block in (interval, *singly(rest)))[:-1]


def _in_the_zone(pct: float, effort_s: int, targets: Targets) -> float:
    low, high = band(targets.zone, targets.mode, effort_s)
    return min(max(pct, low + 1), high - 1)


def _brevity_pct(seconds: int, longest_s: int, targets: Targets) -> int:
    """Above threshold, the short rungs of a ladder are ridden harder than the long ones."""
    if seconds == longest_s or targets.zone in _SUSTAINED:
        return 0
    zone, mode, level = targets.zone, targets.mode, targets.level
    return usual_pct(zone, mode, seconds, level) - usual_pct(zone, mode, longest_s, level)


def recipe_name(recipe: Recipe, zone: Zone) -> str:
    """Such as `Threshold 3×12 over-unders` or `VO2max 2×10×30/15`."""
    shape = SHAPES[recipe.shape]
    if shape.on_off_s:
        sets = f"{recipe.reps}×" if recipe.reps > 1 else ""
        efforts = "{}×{}/{}".format(recipe.rep_s // shape.cycle_s, *shape.on_off_s)
        return f"{zone_title(zone)} {sets}{efforts}"
    return f"{set_name(zone, shape.lengths_s(recipe.reps, recipe.rep_s))} {shape.label}".strip()


def set_name(zone: Zone, lengths_s: list[int]) -> str:
    """Such as `Tempo 2×20`, `Threshold 8-10-12` or `Sprints 6×15s`."""
    brief = max(lengths_s) < 120
    words = [str(s) if brief else f"{s // 60}:{s % 60:02}".removesuffix(":00") for s in lengths_s]
    lengths = f"{len(words)}×{words[0]}" if len(set(words)) == 1 else "-".join(words)
    return f"{zone_title(zone)} {lengths}{'s' if brief else ''}"


def zone_title(zone: Zone) -> str:
    return "Sprints" if zone is Zone.NEUROMUSCULAR else zone.label[0].upper() + zone.label[1:]
