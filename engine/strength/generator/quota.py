"""One session's share of the weekly sets that muscle growth needs."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from engine.strength.generator.blocks import BlockDraft
from engine.strength.request import GymRequest
from engine.strength.session import Focus
from engine.strength.volume import GROWTH_SETS

# Ours: past twice the weekly aim, or 14 sets in a day, more sets are mostly fatigue.
_MOST_A_WEEK, _MOST_A_DAY = 2 * GROWTH_SETS, 14
_WORTH_OF_EXTRA = 0.1
_DAYS_OF_A_SPLIT = 3


@dataclass(frozen=True)
class SetQuota:
    """Sets for each muscle group."""

    least: float
    most: float

    @classmethod
    def of(cls, request: GymRequest) -> Self:
        """Push, pull and legs reach a muscle once in three days a week, and other splits twice."""
        days = max(request.preferences.days_per_week, 1)
        if days > _DAYS_OF_A_SPLIT or request.focus is Focus.UPPER:
            times = min(days, 2)
        else:
            times = days if request.focus is Focus.FULL_BODY else 1
        return cls(GROWTH_SETS / times, min(_MOST_A_WEEK / times, _MOST_A_DAY))

    def worth(self, groups: Iterable[BlockDraft]) -> float:
        """A set that is lacking counts in full, an extra one a little, and one too many against."""
        return sum(
            min(count, self.least) + _WORTH_OF_EXTRA * (self.most - abs(count - self.most))
            for count in _sets(groups)
        )

    def met(self, groups: Iterable[BlockDraft]) -> float:
        """The sets that growth needs, without the extra ones."""
        return sum(min(count, self.least) for count in _sets(groups))


def _sets(groups: Iterable[BlockDraft]) -> Iterable[float]:
    sets: dict[str, float] = defaultdict(float)
    for group in groups:
        for lift in group.lifts if group.rounds else ():
            for muscle, worth in lift.worth.items():
                sets[muscle] += group.rounds * worth
    return sets.values()
