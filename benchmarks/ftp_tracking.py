"""How near the account's FTP is to a simulated rider's true one, eight weeks after a bad start.

Each rider starts 10% off, half of them too high, on one of the hidden response models, and does as
planned. The baseline is the same rider with `ftp_updates: off`.

    python -m benchmarks.ftp_tracking [RIDERS]
"""

import datetime as dt
import sys
from random import Random
from statistics import median

from engine.athlete.profile import Profile
from engine.athlete.vocabulary import FtpUpdates, Level
from engine.simulation.personas import Persona
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.season import simulate

START, WEEKS, NEAR, OFF_BY = dt.date(2027, 1, 4), 8, 0.03, 0.1


def rider(seed: int, updates: FtpUpdates) -> Profile:
    rng = Random(seed)
    weekday, weekend = rng.choice((60, 75, 90)), rng.choice((90, 150, 240))
    days = {"tue": weekday, "wed": weekday, "thu": weekday, "sat": weekend, "sun": weekend}
    cycling = {"level": rng.choice(tuple(Level)), "rides_per_week": rng.randint(3, 5)}
    return Profile.model_validate(
        {
            "id": f"rider-{seed}",
            "availability": days,
            "thresholds": {"ftp": rng.randint(170, 330)},
            "starting_ctl": rng.randint(25, 45) + weekend // 20,
            "cycling": cycling | {"ftp_updates": updates},
        }
    )


def error_after(seed: int, updates: FtpUpdates) -> float:
    responses = tuple(ResponseKind)
    season = simulate(
        rider(seed, updates),
        Persona.COMPLIANT,
        START,
        WEEKS,
        seed=seed,
        response=responses[seed // 2 % len(responses)],
        ftp_error=OFF_BY if seed % 2 else -OFF_BY,
    )
    last = season.weeks[-1]
    assert not season.failures, season.failures
    return (last.ftp or 0) / (last.true_ftp or 1) - 1


def main(riders: int = 60) -> None:
    for updates in (FtpUpdates.AUTO, FtpUpdates.OFF):
        errors = [error_after(seed, updates) for seed in range(riders)]
        for start, some in (("either way", errors), ("low", errors[::2]), ("high", errors[1::2])):
            near = sum(abs(error) <= NEAR for error in some)
            print(
                f"{updates}, starting {start}: {near} of {len(some)} within {NEAR:.0%}, "
                f"median error {median(map(abs, some)):.1%}, worst {max(some, key=abs):+.1%}"
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
