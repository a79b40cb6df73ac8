"""One rider's hidden FTP, W′, durability and recovery, which answer to what they really ride."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np

from engine.simulation.rider.legs import Legs, Pedalling
from engine.simulation.rider.responses import RESPONSES, ResponseKind, Workload

_RPE_BY_STRAIN = ((0.5, 0.66, 0.8, 0.87, 0.95, 1), (1, 2.5, 4.5, 6, 8.3, 10))
_LOST_WHEN_OVERREACHED, _LOST_WHEN_ILL = 0.05, 0.08
_DAY_TO_DAY = 0.015
_LONG_RIDE_HOURS = 2


class Body:
    def __init__(
        self, rng: Random, ftp: float, lthr: int, usual_effort: float, kind: ResponseKind
    ) -> None:
        self.kind, self.lthr, self.is_ill = kind, lthr, False
        self._rng, self._first_ftp = rng, ftp
        self._response = RESPONSES[kind](rng, usual_effort)
        self._recovery_days = rng.uniform(4, 9.5)
        self._rpe_bias = rng.gauss(0, 0.5)
        self._untrained = Legs(
            critical_watts=ftp,
            reserve_j=ftp * rng.uniform(50, 100),
            fade=rng.uniform(0.04, 0.09),
            loss_an_hour=rng.uniform(0.03, 0.07),
        ).with_ftp(ftp)
        self._surge_kj = self._long_hours = self._hours = 0.0
        self._today = Workload()
        self.legs = self.legs_without_luck = self._untrained
        """As they are today, and as they would be on a day neither good nor bad."""

    @property
    def ftp(self) -> float:
        return self._first_ftp * self._response.ftp_share

    @property
    def tiredness(self) -> float:
        return self._response.tiredness

    def sleep(self) -> None:
        """End the day: adapt to it, and wake with new legs."""
        day, self._today = self._today, Workload()
        self._surge_kj += (day.surge_kj - self._surge_kj) / 25
        self._long_hours += (max(0, day.hours - _LONG_RIDE_HOURS) - self._long_hours) / 50
        self._hours += (day.hours - self._hours) / 70
        self._response.live(day, self._recovery_days * (1.1 - 0.25 * math.tanh(self._hours)))
        lost = _LOST_WHEN_OVERREACHED * max(0, self.tiredness) ** 1.5 + _LOST_WHEN_ILL * self.is_ill
        form = self._response.ftp_share * (1 - min(lost, 0.2))
        born = self._untrained
        self.legs_without_luck = usual = replace(
            born,
            critical_watts=born.critical_watts * form,
            reserve_j=born.reserve_j * (1 + 0.15 * math.tanh(self._surge_kj / 8)),
            loss_an_hour=born.loss_an_hour * (1 - 0.4 * math.tanh(self._long_hours / 0.3)),
        )
        luck = self._rng.gauss(1, _DAY_TO_DAY)
        self.legs = replace(usual, critical_watts=usual.critical_watts * luck)

    def absorb(self, ride: Sequence[Pedalling]) -> None:
        for seconds, watts in ride:
            share, hours = watts / self.ftp, seconds / 3600
            effort = hours * share * math.exp(1.6 * (min(share, 1.4) - 1))
            surge_kj = seconds * max(0, watts - 1.08 * self.ftp) / 1000
            self._add(Workload(effort, hours, hours * (share >= 0.9), surge_kj))

    def tire(self, hours: float) -> None:
        """By another sport, which counts as half as much easy riding."""
        self._add(Workload(effort=0.2 * hours))

    def rate(self, ride: Sequence[Pedalling], *, gave_up: bool) -> int:
        """RPE, from how near the ride came to what today's legs could have done."""
        felt = float(np.interp(1 if gave_up else self.legs.strain(ride), *_RPE_BY_STRAIN))
        return min(10, max(1, round(felt + self._rpe_bias + self._rng.gauss(0, 0.6))))

    def feel(self) -> int:
        """From 1, strong, to 5."""
        return min(5, max(1, round(self._rng.gauss(2.6 + self.tiredness + self.is_ill, 0.6))))

    def heart_rate(self, watts: float, hours_in: float) -> float:
        """It drifts up in a long ride."""
        drift = self.legs.loss_an_hour * hours_in * 0.35
        return self.lthr * min(1.1, 0.5 + 0.5 * watts / self.ftp + drift)

    def watts_at_pulse(self, share: float) -> float:
        return max(0.3, 2 * share - 1) * self.ftp

    def _add(self, more: Workload) -> None:
        self._today = Workload(*(a + b for a, b in zip(self._today, more, strict=True)))
