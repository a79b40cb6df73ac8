"""Training load, as intervals.icu computes it for a planned workout."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.efforts import rides_hard
from engine.cycling.text.steps import WrittenStep
from engine.cycling.text.syntax import parse
from engine.cycling.workout import Ride, Step
from engine.errors import InputError
from engine.values import Value

TYPICAL_FTP = 250
"""Stands in for an unknown FTP, which changes a load in percentages only through rounding."""

_WINDOW_S = 30
_TRIMP_EXPONENT = 1.92  # Banister's weighting
_UNTARGETED_PCT = 60
_POWER_UNITS = ("ftp", "w", None)


class Load(Value):
    tss: int
    intensity_factor: float
    approximate: bool = False
    """It rests on a typical heart, or on steps that have no exact target."""


class _Span(NamedTuple):
    """A step in watts or beats a minute."""

    duration_s: int
    start: float
    end: float
    ramp: bool


class _Heart(NamedTuple):
    resting: float
    threshold: float
    maximum: float
    guessed: bool


def ride_load(ride: Ride, thresholds: Thresholds) -> Load:
    """From normalised power, or by heart rate from HRSS."""
    if ride.mode is Mode.POWER:
        ftp = thresholds.ftp or TYPICAL_FTP
        spans = [
            _Span(s.duration_s, s.from_pct * ftp // 100, s.to_pct * ftp // 100, s.ramp)
            for s in ride.steps
        ]
        return _load(_power_tss(spans, ftp), ride.duration_s, approximate=False)
    heart = _heart(thresholds)
    beats = heart.threshold / 100
    spans = [_Span(s.duration_s, s.from_pct * beats, s.to_pct * beats, s.ramp) for s in ride.steps]
    return _load(_hrss(spans, heart), ride.duration_s, approximate=heart.guessed)


def text_load(text: str, thresholds: Thresholds) -> Load | None:
    """The load of any workout text. None without steps, or for watts without an FTP."""
    steps = _steps_in(text)
    if not steps or (thresholds.ftp is None and any(step.unit == "w" for step in steps)):
        return None
    ftp, heart = thresholds.ftp or TYPICAL_FTP, _heart(thresholds)
    power = [_in_watts(step, ftp) for step in steps if step.unit in _POWER_UNITS]
    pulse = [_in_beats(step, heart) for step in steps if step.unit not in _POWER_UNITS]
    guessed = bool(pulse and (power or heart.guessed)) or any(s.unit is None for s in steps)
    tss = _power_tss(power, ftp) + _hrss(pulse, heart)
    return _load(tss, sum(step.duration_s for step in steps), approximate=guessed)


def text_steps(text: str, thresholds: Thresholds, mode: Mode) -> tuple[Step, ...]:
    """The text's steps of one kind, in percent of FTP or of LTHR however they were written."""
    steps = [s for s in _steps_in(text) if (s.unit in _POWER_UNITS) == (mode is Mode.POWER)]
    ftp, heart = thresholds.ftp or TYPICAL_FTP, _heart(thresholds)
    spans = [_in_watts(s, ftp) if mode is Mode.POWER else _in_beats(s, heart) for s in steps]
    scale = 100 / (ftp if mode is Mode.POWER else heart.threshold)
    return tuple(
        Step(
            duration_s=seconds, from_pct=round(start * scale), to_pct=round(end * scale), ramp=ramp
        )
        for seconds, start, end, ramp in spans
    )


def text_rides_hard(text: str, thresholds: Thresholds) -> bool:
    """Whether any workout text, by power or heart rate, is a hard ride."""
    return any(rides_hard(text_steps(text, thresholds, mode), mode) for mode in Mode)


def _steps_in(text: str) -> tuple[WrittenStep, ...]:
    try:
        return parse(text).steps
    except InputError:
        return ()


def _load(tss: float, duration_s: int, *, approximate: bool) -> Load:
    intensity = math.sqrt(tss * 36 / duration_s) if duration_s else 0
    return Load(tss=_half_up(tss), intensity_factor=round(intensity, 3), approximate=approximate)


def _in_watts(step: WrittenStep, ftp: int) -> _Span:
    """The service truncates each end of a target to a whole watt."""
    ends = (step.start, step.end) if step.unit else (_UNTARGETED_PCT, _UNTARGETED_PCT)
    start, end = ends if step.unit == "w" else (pct * ftp // 100 for pct in ends)
    return _Span(step.duration_s, start, end, step.ramp)


def _in_beats(step: WrittenStep, heart: _Heart) -> _Span:
    scale = {"lthr": heart.threshold / 100, "hr": heart.maximum / 100}.get(step.unit or "", 1)
    return _Span(step.duration_s, step.start * scale, step.end * scale, step.ramp)


def _power_tss(spans: Sequence[_Span], ftp: int) -> float:
    """The first 29 s average only the samples so far, and NP is rounded to a whole watt."""
    if not spans:
        return 0
    total = np.cumsum(_samples(spans))
    rolling = total / np.minimum(np.arange(1, len(total) + 1), _WINDOW_S)
    rolling[_WINDOW_S:] -= total[:-_WINDOW_S] / _WINDOW_S
    squares = rolling * rolling
    normalised = _half_up(float(np.mean(squares * squares)) ** 0.25)
    return len(total) / 36 * (normalised / ftp) ** 2


def _hrss(spans: Sequence[_Span], heart: _Heart) -> float:
    """Banister's TRIMP, scaled so that an hour at LTHR scores 100."""
    if not spans:
        return 0
    fullest = 1.2 if heart.guessed else 1  # a guessed maximum must not flatten the top zones

    def trimp(beats: NDArray[np.float64]) -> float:
        reserve = np.clip((beats - heart.resting) / (heart.maximum - heart.resting), 0, fullest)
        return float(np.sum(reserve * np.exp(_TRIMP_EXPONENT * reserve)))

    return trimp(np.floor(_samples(spans) + 0.5)) / trimp(np.array([heart.threshold])) / 36


def _heart(thresholds: Thresholds) -> _Heart:
    lthr, maximum, resting = thresholds.lthr, thresholds.max_hr, thresholds.resting_hr or 60
    if lthr and maximum and resting < lthr < maximum:
        return _Heart(resting, lthr, maximum, guessed=False)
    lthr = lthr or (round(maximum / 1.09) if maximum else 160)
    return _Heart(round(0.37 * lthr), lthr, round(1.09 * lthr), guessed=True)


def _samples(spans: Sequence[_Span]) -> NDArray[np.float64]:
    """One sample a second: a band is its midpoint, and a ramp is linear."""
    middles = np.array([(span.start + span.end) / 2 for span in spans])
    samples = np.repeat(middles, [span.duration_s for span in spans])
    at = 0
    for seconds, start, end, ramp in spans:
        if ramp:
            samples[at : at + seconds] = (
                start + (end - start) * (np.arange(seconds) + 0.5) / seconds
            )
        at += seconds
    return samples


def _half_up(number: float) -> int:
    return math.floor(number + 0.5)
