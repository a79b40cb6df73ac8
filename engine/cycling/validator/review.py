"""Reviews a workout text from anywhere. It is measured, and not held to our own style."""

from collections import Counter
from collections.abc import Iterator

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.critical_power import lowest_balance
from engine.cycling.findings import Finding, finding
from engine.cycling.load import Load, text_load, text_steps
from engine.cycling.text.syntax import parse
from engine.cycling.workout import Step
from engine.cycling.zones import HIGHEST_PCT, Zone, zone_of
from engine.errors import InputError
from engine.values import Value

_MOST_FINDINGS = 50
_LOWEST_LIKELY_PCT = 10


class TextReview(Value):
    seconds: int
    steps: int
    tss: int | None
    """None for steps in watts when the FTP is not known, and when every step is a distance."""
    intensity_factor: float | None
    approximate: bool
    zone_seconds: dict[Zone, int]
    findings: tuple[Finding, ...]


def review(text: str, thresholds: Thresholds) -> TextReview:
    script = parse(text)
    if not script.blocks and all(each.rule != "distance_step" for each in script.findings):
        reasons = "".join(f" {each.message}" for each in script.findings[:3])
        raise InputError(f"The text holds no step. Write each like `- 10m 60%`.{reasons}")
    load = text_load(text, thresholds)
    steps = {mode: text_steps(text, thresholds, mode) if load else () for mode in Mode}
    seconds: Counter[Zone] = Counter()
    for mode in Mode:
        for step in steps[mode]:
            seconds[zone_of(step.mid_pct, mode)] += step.duration_s
    return TextReview(
        seconds=script.duration_s,
        steps=len(script.steps),
        tss=load.tss if load else None,
        intensity_factor=load.intensity_factor if load else None,
        approximate=bool(load and load.approximate),
        zone_seconds={zone: seconds[zone] for zone in Zone if seconds[zone]},
        findings=(
            *script.findings[:_MOST_FINDINGS],
            *_remarks(load, steps, thresholds, bool(script.blocks)),
        ),
    )


def _remarks(
    load: Load | None, steps: dict[Mode, tuple[Step, ...]], thresholds: Thresholds, timed: bool
) -> Iterator[Finding]:
    if load is None and timed:
        yield finding("needs_ftp", "Steps in watts have no load without an FTP. Give --ftp.")
    elif all(steps.values()):
        message = "Not every step has a heart-rate target, so the load is a sum of two estimates."
        yield finding("mixed_modes", message)
    elif load and load.approximate and steps[Mode.HR]:
        message = "The load assumes a typical heart. Give --lthr and, above it, --max-hr."
        yield finding("needs_heart_rates", message)
    for mode, limit in HIGHEST_PCT.items():
        if any(step.mid_pct > limit for step in steps[mode]):
            message = "A target is above {limit}% of threshold. Check its unit."
            yield finding("intensity", message, limit=limit)
    if any(0 < step.mid_pct < _LOWEST_LIKELY_PCT for mode in Mode for step in steps[mode]):
        message = "A target is under {limit}% of threshold. Write decimals with a point."
        yield finding("low_intensity", message, limit=_LOWEST_LIKELY_PCT)
    if (balance := lowest_balance(steps[Mode.POWER], thresholds)) < 0:
        message = "The workout needs {percent}% of W′, so it may not be finished."
        yield finding("w_prime_low", message, percent=round(100 * (1 - balance)))
