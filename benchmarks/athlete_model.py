"""Times the athlete model in CPU time: `python -m benchmarks.athlete_model`."""

import random
import time
from statistics import median

from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone
from engine.training.dates import DAY, WEEK
from tests.model.riders import TODAY, Rider, model_of, morning

TARGET_MS = 100


def for_the_planner(model, sessions) -> None:
    _ = model.readiness, model.injury_on(TODAY), model.credit(Zone.THRESHOLD, TODAY - WEEK, TODAY)
    _ = model.ftp_verdict(), model.retest(Mode.POWER), [model.grade(s) for s in sessions[-3:]]


def every_part(model, sessions) -> None:
    for_the_planner(model, sessions)
    _ = model.curve, model.w_prime, model.lthr, model.habits, model.unknowns
    _ = model.ftp_over_time(), model.expected_best()


def main() -> None:
    rng = random.Random(1)
    rider = Rider(rng, ftp=260, in_use=250)
    rider.train(TODAY - 520 * WEEK, 520)
    wellness = [
        morning(day, ctl=50, eftp=255, hrv_rmssd_ms=rng.gauss(60, 6), resting_hr=50, sleep_s=27_000)
        for day in (TODAY - ago * DAY for ago in reversed(range(3640)))
    ]
    for weeks, use in ((52, for_the_planner), (520, for_the_planner), (520, every_part)):
        workouts, sessions, rows = (
            [record for record in records if record.date > TODAY - weeks * WEEK]
            for records in (rider.workouts, rider.sessions, wellness)
        )
        times_ms = []
        for _ in range(9):
            started = time.process_time()
            use(model_of(workouts, ftp=rider.in_use, sessions=sessions, wellness=rows), sessions)
            times_ms.append(1000 * (time.process_time() - started))
        print(f"{use.__name__}, {weeks} weeks: {median(times_ms):.1f} ms (target: {TARGET_MS})")


if __name__ == "__main__":
    main()
