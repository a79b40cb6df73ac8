"""How fast a lifter gains, from reps made and missed, since real logs hardly ever hold an RPE."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine.strength.history.outings import LiftOuting, one_rep_max_kg
from engine.strength.plates import SAME_WEIGHT_KG

REP_WORTH = 1 / 38
"""One more rep after eight, as a share of the estimated maximum, by Epley's formula."""

# Ours. benchmarks/lifting.py scores them.
_LARGEST_GAIN = 2 * REP_WORTH  # more is a change of rep range or a bad day before, not strength
_PRIOR_TRIES = 3
_MOST_SESSIONS_PER_REP = 3
_TWO_REPS_FROM = 1.5 * REP_WORTH


@dataclass(frozen=True)
class LiftStep:
    """What a session adds to the estimated maximum, as a share of it. The prior is a rep."""

    gain: float = REP_WORTH
    tries: int = 0
    """The lifter's own, of this lift and others, that it rests on."""

    @property
    def sessions_per_rep(self) -> int:
        return max(1, round(REP_WORTH / max(self.gain, REP_WORTH / _MOST_SESSIONS_PER_REP)))

    @property
    def is_fast(self) -> bool:
        return self.gain >= _TWO_REPS_FROM

    def after(self, gains: Sequence[float]) -> "LiftStep":
        """Moved toward these tries, the further the more there are."""
        gain = (self.gain * _PRIOR_TRIES + sum(gains)) / (_PRIOR_TRIES + len(gains))
        return LiftStep(max(gain, 0), self.tries + len(gains))


def gains_of(outings: Iterable[LiftOuting]) -> list[float]:
    """One for each try at a lift, oldest first. A main lift is not compared with an accessory."""
    hard = [
        each for each in outings if each.logged and not each.light and (each.weight_kg or 0) > 0
    ]
    roles = ([each for each in hard if (each.main is False) == aside] for aside in (False, True))
    gains = (_gain(role[:n], role[n]) for role in roles for n in range(len(role)))
    return [gain for gain in gains if gain is not None]


def sessions_at_level(outings: Sequence[LiftOuting]) -> int:
    """How many in a row, newest first, matched or beat the newest."""
    return len(list(takewhile(lambda each: _matches(each, outings[0]), outings)))


def _matches(one: LiftOuting, other: LiftOuting) -> bool:
    as_heavy = (one.weight_kg or 0) >= (other.weight_kg or 0) - SAME_WEIGHT_KG
    return as_heavy and _held_kg(one) >= _held_kg(other) - SAME_WEIGHT_KG


def _gain(earlier: Sequence[LiftOuting], now: LiftOuting) -> float | None:
    """None when we asked for nothing new, or holding someone back would slow them for good."""
    if now.asked and now.least < now.asked:
        return 0
    if not earlier or (now.asked and any(_matches(each, now) for each in earlier)):
        return None
    change = _held_kg(now) / _held_kg(earlier[-1]) - 1
    return min(max(change, REP_WORTH if now.asked else -_LARGEST_GAIN), _LARGEST_GAIN)


def _held_kg(outing: LiftOuting) -> float:
    """The estimated maximum by the worst set, as that decides the next session."""
    return one_rep_max_kg(outing.weight_kg or 0, outing.least)
