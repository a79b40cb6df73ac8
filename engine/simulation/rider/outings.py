"""A workout or a free ride as one body really rides it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from engine.simulation.rider.body import Body
from engine.simulation.rider.legs import Pedalling
from engine.simulation.steps import RiddenStep

_SHORTEST_OPEN_EFFORT_S = 180
_RPE_ALL_OUT = 9
_CRUISING = 0.66  # of true FTP
_SURGE_EVERY_S = 480


@dataclass(frozen=True)
class Outing:
    parts: tuple[Pedalling, ...]
    heart_rates: tuple[float, ...]
    """Each part's mean."""
    rpe: int
    feel: int
    efforts_given_up: int

    @property
    def seconds(self) -> int:
        return sum(part.seconds for part in self.parts)


def follow(
    body: Body, rng: Random, steps: Sequence[RiddenStep], device_ftp: float, *, indoor: bool
) -> Outing:
    """Targets come from the FTP on the device. A trainer holds them, and the road nearly does."""
    wanted: list[Pedalling] = []
    open_s, open_watts = sum(step.seconds for step in steps if _is_open(step)), 0.0
    for step in steps:
        if _is_open(step):
            open_watts = open_watts or body.legs.most_watts(open_s, wanted) * rng.uniform(0.96, 1)
            watts = open_watts
        elif step.by_heart_rate:
            # Heart rate cannot be pushed past what the legs give, so its targets ease themselves.
            watts = body.watts_at_pulse(step.pct / 100) * min(1, 0.98 - 0.04 * body.tiredness)
        else:
            watts = device_ftp * step.pct / 100 * (1 if indoor else rng.gauss(1, 0.015))
        wanted.append(Pedalling(step.seconds, watts))
    return _ridden(body, wanted, least_rpe=_RPE_ALL_OUT if open_s else 1)


def roam(body: Body, rng: Random, seconds: int, strain: float) -> Outing:
    """Cruising with climbs and surges, that come to this share of what the legs could do."""
    wanted: list[Pedalling] = []
    left_s, liveliness = seconds, max(0, strain - 0.7) / 0.3
    while left_s > 0:
        effort_s = rng.choice((20, 45, 90, 180, 300, 600))
        harder = 1 + liveliness * (0.3 + 5 / effort_s**0.5) * rng.uniform(0.6, 1)
        for length_s, share in ((_SURGE_EVERY_S, 1), (effort_s, harder)):
            watts = body.ftp * _CRUISING * share * rng.gauss(1, 0.04)
            wanted += [Pedalling(min(length_s, left_s), watts)] * (left_s > 0)
            left_s -= length_s
    scale = strain / body.legs.strain(wanted)
    return _ridden(body, [Pedalling(length_s, watts * scale) for length_s, watts in wanted])


def _is_open(step: RiddenStep) -> bool:
    return "all out" in step.cue.lower() and step.seconds >= _SHORTEST_OPEN_EFFORT_S


def _ridden(body: Body, wanted: Sequence[Pedalling], least_rpe: int = 1) -> Outing:
    parts, given_up = body.legs.attempt(wanted)
    ends_s = accumulate(part.seconds for part in parts)
    outing = Outing(
        parts=tuple(parts),
        heart_rates=tuple(
            body.heart_rate(part.watts, (end_s - part.seconds / 2) / 3600)
            for part, end_s in zip(parts, ends_s, strict=True)
        ),
        rpe=max(least_rpe, body.rate(parts, gave_up=given_up > 0)),
        feel=body.feel(),
        efforts_given_up=given_up,
    )
    body.absorb(parts)
    return outing
