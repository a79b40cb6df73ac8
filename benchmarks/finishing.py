"""How many key rides a realistic rider cannot finish. Run: python -m benchmarks.finishing

The riders are written here, apart from the composer's own model, and the composer is told only
their level. FTP is their 45-minute power. A simulation says nothing certain about real legs.
"""

import math
import random
import sys
from contextlib import suppress
from itertools import product

from engine.athlete.vocabulary import Level
from engine.cycling.composer.compose import compose
from engine.cycling.kinds import RideKind
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone

RIDERS_A_RIDE = 20
MOST_FAILED = 0.05


def main() -> int:
    rng, shares = random.Random(0), []
    zones: list[dict[str, object]] = [{"zone": zone} for zone in Zone if zone.is_hard]
    kinds: list[dict[str, object]] = [{"kind": kind, "work_minutes": 0.1} for kind in RideKind]
    for title, wishes, seeds in (("zones", zones, 6), ("kinds", kinds, 1)):
        series = [
            _series(RideRequest.model_validate(wish | {"level": level, "minutes": m, "seed": seed}))
            for wish, level, m, seed in product(wishes, Level, (60, 90, 150), range(seeds))
        ]
        every = [ride for rides in series for ride in rides]
        tops = [rides[-1] for rides in series if rides]
        for which, rides in (("every step", every), ("the ceiling", tops)):
            tries = [_fails(ride, rng) for ride in rides for _ in range(RIDERS_A_RIDE)]
            shares.append(sum(tries) / len(tries))
            print(f"Unfinished, {title}, {which}: {shares[-1]:.1%} of {len(rides)} rides")
    return int(max(shares) > MOST_FAILED)


def _series(request: RideRequest) -> list[Ride]:
    """A first ride, and every step after it up to the ceiling."""
    rides: list[Ride] = []
    with suppress(ImpossibleRideError):
        rides.append(compose(request))
        while True:
            rides.append(compose(request.but(follows=rides[-1], work_minutes=None)))
    return rides


def _fails(ride: Ride, rng: random.Random) -> bool:
    """W′ of 50 to 100 J a watt, 1.5% of noise, up to 3% of fatigue, and 1.5% lost each hour."""
    joules = rng.uniform(50, 100)
    day = rng.gauss(1, 0.015) * rng.uniform(0.97, 1)
    cp, w_prime = (1 - joules / 2700) * day, joules * day
    spent = hours = 0.0
    for step in ride.steps:
        hours += step.duration_s / 3600
        above = (step.mid_pct / 100 - cp * (1 - 0.015 * max(0, hours - 1))) * step.duration_s
        spent = spent + above if above > 0 else spent * math.exp(above / w_prime)
        if spent > w_prime:
            return True
    return False


if __name__ == "__main__":
    sys.exit(main())
