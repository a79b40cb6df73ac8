"""Next-session targets against what lifters did: `python -m benchmarks.lifting LIFTING.csv`.

The file has the columns lifter, day, exercise, weight, unit, reps and rpe. Each target is made from
the 26 weeks before its session, in a range around the reps that the lifter has been using. The
release's rule is today's with the step held at its prior. These people never saw a target, so this
shows how realistic one is, not that it makes anyone stronger.
"""

import argparse
import csv
import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, quantiles

from engine.athlete.measures import KG_PER_LB
from engine.athlete.vocabulary import Units
from engine.model.lifts import MAXIMUM_SPREAD
from engine.strength.exercise import Exercise
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.exercises.matching import NameMatcher, relabelled
from engine.strength.history.evidence import Evidence
from engine.strength.history.outings import LiftOuting, one_rep_max_kg, read_outing
from engine.strength.history.steps import LiftStep
from engine.strength.history.weights import DaySpan, LiftProgress
from engine.strength.logged import LiftingDay, LoggedBlock, LoggedSet
from engine.strength.session import Effort

CATALOGUE = built_in_catalogue()
FIRST_MONDAY = dt.date(2001, 1, 1)
MEMORY = dt.timedelta(weeks=26)
RULES = ("repeat the last", "the release's rule", "the slowest step for all", "the learned step")
_SAME = 1.001


class FixedStepEvidence(Evidence):
    def __init__(self, history: Sequence[LiftingDay], step: LiftStep) -> None:
        super().__init__(history, CATALOGUE)
        self._step = step

    def step(self, exercise: Exercise) -> LiftStep:
        return self._step


@dataclass(frozen=True)
class LiftTrial:
    """Weights and reps are compared by their estimated maximum."""

    last: LiftOuting
    done: LiftOuting
    targets: dict[str, tuple[float, int]]

    def is_more(self, weight_kg: float, reps: int) -> bool:
        last_kg = self.last.weight_kg or 0
        return weight_kg > last_kg * _SAME or (
            weight_kg * _SAME > last_kg and reps > self.last.least
        )

    def excess(self, rule: str) -> float:
        done_kg = one_rep_max_kg(self.done.weight_kg or 0, self.done.least)
        return one_rep_max_kg(*self.targets[rule]) / done_kg - 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lifting", type=Path)
    by_lifter = {}
    for lifter, (days, units) in _read(parser.parse_args().lifting).items():
        found = list(_trials(days, units))
        by_lifter[lifter] = trials = [each for each in found if each]
        asked = ", ".join(f"{_asks(trials, rule):.0%}" for rule in RULES[1:])
        print(
            f"{lifter}: {len(trials)} top sets, and {len(found) - len(trials)} after a doubted "
            f"weight. Did more in {_did_more(trials):.0%}; asked for more in {asked}"
        )
    trials = [each for found in by_lifter.values() for each in found]
    print(f"all: {len(trials):,} top sets. Did more in {_did_more(trials):.0%}")
    for rule in RULES:
        excess = [each.excess(rule) for each in trials]
        print(
            f"{rule}: asks for more in {_asks(trials, rule):.0%}, "
            f"reached in {fmean(each < _SAME - 1 for each in excess):.0%}, "
            f"off by {fmean(map(abs, excess)):.1%}, too high by {fmean(excess):+.1%}"
        )
    changes = [abs(each.done.maximum_kg / each.last.maximum_kg - 1) for each in trials]
    print(
        f"next maximum: off by {fmean(changes):.1%}, four in five within "
        f"{quantiles(changes, n=5)[-1]:.1%}, {fmean(c <= MAXIMUM_SPREAD for c in changes):.0%} "
        f"inside the range of {MAXIMUM_SPREAD:.0%}"
    )


def _asks(trials: Sequence[LiftTrial], rule: str) -> float:
    return fmean(each.is_more(*each.targets[rule]) for each in trials)


def _did_more(trials: Sequence[LiftTrial]) -> float:
    return fmean(each.is_more(each.done.weight_kg or 0, each.done.least) for each in trials)


def _trials(days: Sequence[LiftingDay], units: Units) -> Iterator[LiftTrial | None]:
    """None where the weight before was in doubt."""
    for index, day in enumerate(days):
        history = [each for each in days[:index] if day.date - each.date <= MEMORY]
        learned = Evidence(history, CATALOGUE)
        fixed = [FixedStepEvidence(history, step) for step in (LiftStep(), LiftStep(gain=0))]
        for exercise in learned.big_lifts:
            sets = [each for each in day.blocks[0].sets if each.exercise_id == exercise.id]
            if not (done := read_outing(exercise, day, sets, timed=False)):
                continue
            if learned.doubt(exercise):
                yield None
                continue
            last = learned.recent(exercise, timed=False)[0]
            span = DaySpan(max(1, last.least - 1), last.least + 2)
            targets = {RULES[0]: (last.weight_kg or 0, last.least)}
            for rule, evidence in zip(RULES[1:], (*fixed, learned), strict=True):
                progress = LiftProgress(exercise, span, evidence, units)
                target = progress.target(day.date, Effort.BUILD, main=True)
                targets[rule] = (target.weight_kg or 0, target.amount)
            yield LiftTrial(last, done, targets)


def _read(path: Path) -> dict[str, tuple[list[LiftingDay], Units]]:
    """An unknown unit is taken for pounds, the lighter reading."""
    matcher, units = NameMatcher(CATALOGUE), {}
    sets: dict[str, dict[int, list[LoggedSet]]] = defaultdict(lambda: defaultdict(list))
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            weight, reps = float(row["weight"] or 0), int(float(row["reps"] or 0))
            if weight <= 0 or reps <= 0:
                continue
            units[row["lifter"]] = Units.METRIC if row["unit"] == "kg" else Units.IMPERIAL
            logged = LoggedSet(
                exercise_id=None,
                exercise_name=row["exercise"],
                weight_kg=weight * (1 if row["unit"] == "kg" else KG_PER_LB),
                reps=reps,
                rpe=float(row["rpe"] or 0) or None,
                source="export",
            )
            sets[row["lifter"]][int(row["day"])].append(
                relabelled(logged, matcher.match_set(logged))
            )
    return {lifter: (_days(by_day), units[lifter]) for lifter, by_day in sets.items()}


def _days(sets: dict[int, list[LoggedSet]]) -> list[LiftingDay]:
    return [
        LiftingDay(date=FIRST_MONDAY + dt.timedelta(days=day), blocks=[LoggedBlock(sets=sets[day])])
        for day in sorted(sets)
    ]


if __name__ == "__main__":
    main()
