"""The CPU time of a gym session from a large catalogue: `python -m benchmarks.strength`."""

import datetime as dt
import time
from itertools import cycle, islice, product
from statistics import median, quantiles

from engine.athlete.vocabulary import Level
from engine.strength.exercises.built_in import built_in_exercises
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.generator.generate import generate
from engine.strength.session import Focus
from tests.strength.lifters import request_for, season

EXERCISES = 1200
TARGET_MS = 20


def main() -> None:
    """The built-in exercises are copied under new names, so that every pool really is larger."""
    built_in = [each for each in built_in_exercises() if not each.log_only]
    copies = (
        each.but(id=f"{each.id}-{n}", name=f"{each.name} {n}")
        for n, each in enumerate(islice(cycle(built_in), EXERCISES - len(built_in)))
    )
    catalogue = Catalogue([*built_in_exercises(), *copies])
    history = season(26)
    times_ms = []
    for seed, (level, focus, minutes) in enumerate(product(Level, Focus, (20, 45, 60, 90))):
        request = request_for(
            date=history[-1].date + dt.timedelta(days=3),
            history=history,
            fitness_level=level,
            focus=focus,
            minutes=minutes,
            excluded_exercises=["Burpee"],
            seed=seed,
            block_seed=99,
        )
        started = time.process_time()
        generate(request, catalogue)
        times_ms.append((time.process_time() - started) * 1000)
    slow = quantiles(times_ms, n=20)[-1]
    print(f"{len(times_ms)} sessions, {len(catalogue):,} exercises, {len(history)} logged workouts")
    print(f"first, which indexes the names: {times_ms[0]:.1f} ms")
    print(f"median: {median(times_ms):.1f} ms")
    verdict = "pass" if slow < TARGET_MS else "fail"
    print(f"95th percentile: {slow:.1f} ms, target under {TARGET_MS} ms: {verdict}")


if __name__ == "__main__":
    main()
