"""How long the composer takes for a validated one-hour ride. Run: python -m benchmarks.rides"""

import statistics
import sys
import time
from itertools import product

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.compose import compose
from engine.cycling.composer.feasibility import tss_range
from engine.cycling.kinds import RideKind
from engine.cycling.request import RideRequest
from engine.cycling.zones import Zone

SEEDS = 20


def main() -> int:
    plain = [
        RideRequest(zone=zone, mode=mode, minutes=60, seed=seed)
        for zone, mode, seed in product(Zone, Mode, range(SEEDS))
    ]
    targeted = []
    for request in plain:
        least, most = tss_range(request)
        targeted.append(request.but(tss=least + (most - least) * (request.seed + 0.5) / SEEDS))
    kinds = [
        RideRequest(kind=kind, mode=mode, level=level, minutes=minutes)
        for kind, mode, level, minutes in product(RideKind, Mode, Level, (75, 120, 240))
    ]
    results = [
        _report("One-hour ride", plain, 10),
        _report("With a TSS target", targeted, 30),
        _report("A kind of ride", kinds, 30),
    ]
    return int(not all(results))


def _report(title: str, requests: list[RideRequest], target_ms: float) -> bool:
    times_ms = []
    for request in requests:
        start = time.process_time()
        compose(request)
        times_ms.append(1000 * (time.process_time() - start))
    slow_ms = statistics.quantiles(times_ms, n=20)[-1]
    print(
        f"{title}: median {statistics.median(times_ms):.1f} ms, 95th percentile {slow_ms:.1f} ms "
        f"over {len(requests)} requests; target {target_ms} ms: "
        f"{'pass' if slow_ms < target_ms else 'FAIL'}"
    )
    return slow_ms < target_ms


if __name__ == "__main__":
    sys.exit(main())
