"""What one rider can do, relative to their FTP: enough of a power curve to judge a ride."""

import math
from collections.abc import Mapping

from pydantic import Field

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Level
from engine.values import Value

FTP_HOLDS_S = 45 * 60

# All ours. W′ is guessed on the low side of the usual 50 to 100 J a watt, since a ride that
# is a little easy costs less than one that is abandoned.
_PRIOR_JOULES_PER_WATT = 60
_JOULES_PER_WATT = (45, 130)
_PRIOR_SPRINT_PCT = {
    Level.BEGINNER: 260, Level.INTERMEDIATE: 280, Level.ADVANCED: 290, Level.ELITE: 300,
}  # fmt: skip
_LEAST_SPRINT_PCT = 200
_PRIOR_FADE = {
    Level.BEGINNER: 0.14, Level.INTERMEDIATE: 0.12, Level.ADVANCED: 0.10, Level.ELITE: 0.09,
}  # fmt: skip
_LEAST_FADE = 0.06
_SPRINT_S, _W_PRIME_S, _LONG_S = (5, 15), (120, 600), 90 * 60


class Capacity(Value):
    cp_pct: float = Field(gt=0)
    """Critical power, in percent of FTP."""
    joules_per_watt: float = Field(gt=0)
    """W′ for each watt of FTP."""
    sprint_pct: float = Field(gt=0)
    """The best ten seconds, in percent of FTP."""
    fade: float = Field(ge=0, lt=1)
    """Riegel's exponent: past 45 minutes, power falls as time to the minus this."""


def capacity_of(
    thresholds: Thresholds, level: Level, curve: Mapping[int, float] | None = None
) -> Capacity:
    """From a stated CP and W′, else from `curve`, the best watts by seconds, else the prior.

    A best from ordinary riding may not have been all out, so it lowers a figure only so far.
    """
    ftp = thresholds.ftp or thresholds.cp
    bests = {s: 100 * watts / ftp for s, watts in (curve or {}).items() if watts > 0} if ftp else {}
    joules = thresholds.w_prime / ftp if ftp and thresholds.w_prime else _joules_per_watt(bests)
    cp_pct = 100 * thresholds.cp / ftp if ftp and thresholds.cp else None
    sprints = [pct for s, pct in bests.items() if _SPRINT_S[0] <= s <= _SPRINT_S[1]]
    fades = (
        math.log(100 / pct) / math.log(s / FTP_HOLDS_S) for s, pct in bests.items() if s >= _LONG_S
    )
    return Capacity(
        cp_pct=cp_pct or max(100 - 100 * joules / FTP_HOLDS_S, 90),
        joules_per_watt=joules,
        sprint_pct=max(sum(sprints) / len(sprints), _LEAST_SPRINT_PCT)
        if sprints
        else _PRIOR_SPRINT_PCT[level],
        fade=max(min([_PRIOR_FADE[level], *fades]), _LEAST_FADE),
    )


def _joules_per_watt(bests: Mapping[int, float]) -> float:
    """The largest W′ that a best of 2 to 10 minutes shows, on the hyperbola through the FTP."""
    shown = [
        (pct / 100 - 1) / (1 / seconds - 1 / FTP_HOLDS_S)
        for seconds, pct in bests.items()
        if _W_PRIME_S[0] <= seconds <= _W_PRIME_S[1]
    ]
    least, most = _JOULES_PER_WATT
    return min(max([*shown, least]), most) if shown else _PRIOR_JOULES_PER_WATT
