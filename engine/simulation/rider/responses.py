"""Three unlike accounts of how training changes FTP. Nobody knows which is true of a real rider."""

import math
from abc import ABC, abstractmethod
from enum import StrEnum, auto
from random import Random
from typing import NamedTuple


class Workload(NamedTuple):
    """One day's training, measured against the rider's true FTP."""

    effort: float = 0
    """An hour at FTP is 1, and an easy hour about 0.4."""
    hours: float = 0
    hard_hours: float = 0
    """At nine tenths of FTP or more."""
    surge_kj: float = 0
    """Work done well above FTP."""


class Response(ABC):
    """`usual` is the daily effort that the rider is used to, and that keeps them as they are."""

    def __init__(self, rng: Random, usual: float) -> None:
        self.usual, self.trainability = usual, rng.uniform(0.6, 1.4)
        self.fatigue = usual

    @abstractmethod
    def live(self, day: Workload, recovery_days: float) -> None: ...

    @property
    @abstractmethod
    def ftp_share(self) -> float:
        """Of what it was at the start."""

    @property
    @abstractmethod
    def tiredness(self) -> float:
        """0 at the load that the rider is used to, and about 1 when they are overreached."""


class FitnessAndFatigue(Response):
    """After Banister: two fading sums of effort, with diminishing returns on the slow one."""

    def __init__(self, rng: Random, usual: float) -> None:
        super().__init__(rng, usual)
        self._fitness, self._days = usual, rng.uniform(30, 58)

    def live(self, day: Workload, recovery_days: float) -> None:
        self._fitness += (day.effort - self._fitness) / self._days
        self.fatigue += (day.effort - self.fatigue) / recovery_days

    @property
    def ftp_share(self) -> float:
        return 1 + 0.2 * self.trainability * math.log((self._fitness + 0.3) / (self.usual + 0.3))

    @property
    def tiredness(self) -> float:
        return (self.fatigue - self._fitness) / (0.25 + 0.5 * self._fitness)


class VariableCost(Response):
    """After Busso: effort costs more, and builds less, on the heels of other effort."""

    def __init__(self, rng: Random, usual: float) -> None:
        super().__init__(rng, usual)
        self._lately = self._capacity = usual
        self._days, self._touchiness = rng.uniform(24, 38), rng.uniform(0.2, 0.5)

    def live(self, day: Workload, recovery_days: float) -> None:
        cost = 1 + self._touchiness * max(0, self._lately / (self._capacity + 0.15) - 1)
        self.fatigue += (day.effort * cost - self.fatigue) / recovery_days
        self._capacity += (day.effort / cost - self._capacity) / self._days
        self._lately += (day.effort - self._lately) / 2.3

    @property
    def ftp_share(self) -> float:
        def built(capacity: float) -> float:
            return capacity / (capacity + 0.5)

        return 1 + 0.45 * self.trainability * (built(self._capacity) - built(self.usual))

    @property
    def tiredness(self) -> float:
        return (self.fatigue - self._capacity) / (0.3 + 0.5 * self._capacity)


class TwoSystems(Response):
    """Hours build a slow base and intervals a quick edge, and the tired absorb less of both."""

    def __init__(self, rng: Random, usual: float) -> None:
        super().__init__(rng, usual)
        self._base = self._first_base = usual / 0.4
        self._edge = self._first_edge = 0.04 * usual
        self._base_days, self._edge_days = rng.uniform(55, 90), rng.uniform(16, 28)

    def live(self, day: Workload, recovery_days: float) -> None:
        absorbed = 1 / (1 + max(0, self.tiredness) ** 2)
        self._base += (absorbed * day.hours - self._base) / self._base_days
        self._edge += (absorbed * day.hard_hours - self._edge) / self._edge_days
        self.fatigue += (day.effort - self.fatigue) / recovery_days

    @property
    def ftp_share(self) -> float:
        base = math.tanh(self._base / 2) - math.tanh(self._first_base / 2)
        edge = math.tanh(self._edge / 0.12) - math.tanh(self._first_edge / 0.12)
        return 1 + self.trainability * (0.2 * base + 0.06 * edge)

    @property
    def tiredness(self) -> float:
        return (self.fatigue - 0.45 * self._base) / (0.3 + 0.2 * self._base)


class ResponseKind(StrEnum):
    FITNESS_AND_FATIGUE = auto()
    VARIABLE_COST = auto()
    TWO_SYSTEMS = auto()


RESPONSES: dict[ResponseKind, type[Response]] = {
    ResponseKind.FITNESS_AND_FATIGUE: FitnessAndFatigue,
    ResponseKind.VARIABLE_COST: VariableCost,
    ResponseKind.TWO_SYSTEMS: TwoSystems,
}
