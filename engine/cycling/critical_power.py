"""Critical power and W′: fitting them from tests, and following W′ through a ride."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, linear_regression

from engine.athlete.profile import Thresholds
from engine.cycling.findings import Finding, finding
from engine.cycling.load import TYPICAL_FTP
from engine.cycling.workout import Step
from engine.errors import InputError
from engine.values import Value

_MODEL_HOLDS_S = (2 * 60, 35 * 60)
_USUAL_W_PRIME_J = (5_000, 40_000)
_TYPICAL_JOULES_PER_WATT = 80  # 20 kJ at 250 W
_MAX_WATTS = 3000
_TEST_S = 180
_RAMP_SLICE_S = 10


class CriticalPower(Value):
    cp: int
    """Watts."""
    w_prime: int
    """Joules."""
    findings: tuple[Finding, ...] = ()
    """Reasons to doubt the result."""


def fit_efforts(efforts: Sequence[tuple[int, float]]) -> CriticalPower:
    """Fit work = CP × time + W′ to maximal efforts, each given as seconds and mean watts."""
    if any(not 0 < seconds <= 86_400 or not 0 < watts <= _MAX_WATTS for seconds, watts in efforts):
        raise InputError(f"Each effort needs a length of up to a day, and 1 to {_MAX_WATTS} watts.")
    lengths = [seconds for seconds, _ in efforts]
    if len(set(lengths)) < 2:
        raise InputError("Give at least two efforts of different lengths, such as 3 and 12 min.")
    cp, w_prime = linear_regression(lengths, [seconds * watts for seconds, watts in efforts])
    if cp < 1 or w_prime < 1:
        raise InputError(
            "These efforts fit no critical power: a longer effort must have fewer watts and more "
            "total work than a shorter one. Check the numbers, or repeat the weaker effort."
        )
    doubts = []
    if min(lengths) < _MODEL_HOLDS_S[0] or max(lengths) > _MODEL_HOLDS_S[1]:
        doubts.append(finding("effort_length", "The model holds for efforts of 2 to 35 minutes."))
    if max(lengths) < 2 * min(lengths):
        message = "The efforts are too alike: make the longest at least twice the shortest."
        doubts.append(finding("similar_efforts", message))
    if any(abs(cp + w_prime / seconds - watts) > 0.05 * watts for seconds, watts in efforts):
        message = "An effort lies over 5% off the fitted curve, so one was probably not maximal."
        doubts.append(finding("poor_fit", message))
    return _result(cp, w_prime, doubts)


def fit_three_minute_test(watts: Sequence[float]) -> CriticalPower:
    """From one sample a second: CP is the mean of the last 30 s, and W′ the work above it."""
    if abs(len(watts) - _TEST_S) > 5 or not all(0 <= sample <= _MAX_WATTS for sample in watts):
        raise InputError(
            f"A 3-minute test is {_TEST_S} samples of 0 to {_MAX_WATTS} watts, one a second, and "
            f"this has {len(watts)}. Cut the recording to the test itself."
        )
    cp = fmean(watts[-30:])
    w_prime = sum(watts) - cp * len(watts)
    if cp < 1 or w_prime < 1:
        raise InputError("Power must start high and fall. Ride the test all out from the start.")
    doubts = []
    if fmean(watts[:30]) < 1.3 * cp:
        message = "Power hardly fell, so the test looks paced and CP is probably too high."
        doubts.append(finding("paced_test", message))
    if abs(fmean(watts[-60:-30]) - cp) > 0.05 * cp:
        doubts.append(finding("no_plateau", "Power had not levelled off in the last minute."))
    return _result(cp, w_prime, doubts)


def _result(cp: float, w_prime: float, doubts: list[Finding]) -> CriticalPower:
    if not _USUAL_W_PRIME_J[0] <= w_prime <= _USUAL_W_PRIME_J[1]:
        doubts.append(finding("unusual_w_prime", "W′ is usually between 5 and 40 kJ."))
    return CriticalPower(cp=round(cp), w_prime=round(w_prime), findings=tuple(doubts))


def lowest_balance(steps: Iterable[Step], thresholds: Thresholds) -> float:
    """The least of W′ left at any moment, as a fraction of it. Below zero the rider has stopped.

    Skiba's differential model (2015), solved exactly over each steady stretch.
    """
    ftp = thresholds.ftp or thresholds.cp or TYPICAL_FTP
    cp = thresholds.cp or ftp
    w_prime = thresholds.w_prime or _TYPICAL_JOULES_PER_WATT * cp
    spent = deepest = 0.0
    for seconds, pct in _stretches(steps):
        above = (pct * ftp / 100 - cp) * seconds
        spent = spent + above if above > 0 else spent * math.exp(above / w_prime)
        deepest = max(deepest, spent)
    return 1 - deepest / w_prime


def _stretches(steps: Iterable[Step]) -> Iterator[tuple[float, float]]:
    for step in steps:
        slices = math.ceil(step.duration_s / _RAMP_SLICE_S) if step.ramp else 1
        start, rise = step.start_pct, step.end_pct - step.start_pct
        for index in range(slices):
            yield step.duration_s / slices, start + rise * (index + 0.5) / slices
