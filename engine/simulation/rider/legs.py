"""What a rider can do on one day, and what happens when a ride asks for more."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

FTP_HELD_S = 45 * 60
"""True FTP is what fresh legs hold for this long."""

_SLICE_S = 120
_WEAR_SCALE_S = 1800
_SPINNING = 0.45  # of critical power, after giving an effort up
_RIDE_HOME_S = 600
_FAILURES_BORNE = 2


class Pedalling(NamedTuple):
    seconds: int
    watts: float


@dataclass(frozen=True)
class Legs:
    """A reserve is spent above critical power, and that power itself sinks as a ride wears on."""

    critical_watts: float
    reserve_j: float
    fade: float
    """How much hard riding lowers critical power."""
    loss_an_hour: float
    """How much any riding lowers it: the opposite of durability."""

    def with_ftp(self, watts: float) -> "Legs":
        def holds(critical_watts: float) -> bool:
            return replace(self, critical_watts=critical_watts).finish(
                [Pedalling(FTP_HELD_S, watts)]
            )

        return replace(self, critical_watts=_edge(holds, 1.5 * watts, 0.6 * watts))

    def finish(self, ride: Sequence[Pedalling]) -> bool:
        tank = _Tank(self, self.reserve_j)
        return all(tank.pedal(part) == part.seconds for part in ride)

    def most_watts(self, seconds: int, after: Sequence[Pedalling] = ()) -> float:
        def holds(watts: float) -> bool:
            return self.finish([*after, Pedalling(seconds, watts)])

        return _edge(holds, 0.3 * self.critical_watts, 4 * self.critical_watts)

    def strain(self, ride: Sequence[Pedalling]) -> float:
        """1 when no more could have been done, and 0.8 when a quarter more watts could."""

        def holds(share: float) -> bool:
            return self.finish([Pedalling(seconds, watts / share) for seconds, watts in ride])

        return _edge(holds, 1, 0.35, halvings=6)

    def attempt(self, ride: Sequence[Pedalling]) -> tuple[list[Pedalling], int]:
        """What is really ridden, and the efforts given up. After the second, they go home."""
        tank, ridden, failures = _Tank(self, self.reserve_j), list[Pedalling](), 0
        for part in ride:
            held_s = tank.pedal(part)
            ridden += [part._replace(seconds=held_s)] * bool(held_s)
            if held_s == part.seconds:
                continue
            failures += 1
            left_s = _RIDE_HOME_S if failures == _FAILURES_BORNE else part.seconds - held_s
            ridden.append(Pedalling(left_s, _SPINNING * self.critical_watts))
            if failures == _FAILURES_BORNE:
                break
            tank.pedal(ridden[-1])
        return ridden, failures


@dataclass
class _Tank:
    legs: Legs
    left_j: float
    wear_s: float = 0
    hours: float = 0

    def pedal(self, part: Pedalling) -> int:
        """The seconds for which the watts were held."""
        legs, held_s = self.legs, 0
        share = part.watts / legs.critical_watts
        for seconds in _slices(part.seconds):
            self.wear_s += seconds * min(share, 1.2) ** 6
            self.hours += seconds * share / 3600
            lost = (
                legs.fade * math.log1p(self.wear_s / _WEAR_SCALE_S) + legs.loss_an_hour * self.hours
            )
            over = part.watts - legs.critical_watts * (1 - lost)
            if over * seconds > self.left_j:
                held_s += int(self.left_j / over)
                self.left_j = 0
                break
            if over > 0:
                self.left_j -= over * seconds
            else:
                spent_j = legs.reserve_j - self.left_j
                self.left_j += spent_j * -math.expm1(over * seconds / legs.reserve_j)
            held_s += seconds
        return held_s


def _slices(seconds: int) -> Iterator[int]:
    return (min(_SLICE_S, seconds - start) for start in range(0, seconds, _SLICE_S))


def _edge(holds: Callable[[float], bool], good: float, bad: float, halvings: int = 11) -> float:
    """The last value, going from `good` toward `bad`, that holds."""
    for _ in range(halvings):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if holds(middle) else (good, middle)
    return good
