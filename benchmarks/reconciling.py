"""The CPU time of reconciling one year of history, and ten."""

import datetime as dt
import gc
import statistics
import tempfile
import time
from pathlib import Path

from engine.app.settings import ReconcileSettings, Settings
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.training.dates import DAY
from engine.training.session import Status
from engine.training.workout import Workout
from tests.fakes.intervals import FakeIntervals
from tests.jobs.calendar.rig import Rig, gym, ride

_MOST_GROWTH = 10
_REPEATS = 3


def _live(rig: Rig, days: int) -> None:
    """Each week has five rides, one in two files and one on two devices, and two logged lifts."""
    account = rig.calendar
    records = []
    for day in (rig.today - ago * DAY for ago in range(1, days + 1)):
        account.set_wellness(day, hrv=60, restingHR=48, soreness=1)
        if day.weekday() in (0, 4):
            account.add_activity(day, type="WeightTraining", minutes=45, load=25)
            records += [gym(day), Workout(id=f"log-{day}", date=day, sport="strength")]
            continue
        records.append(ride(day))
        starts = {1: ("07:00", "07:01"), 5: ("07:00", "08:20")}.get(day.weekday(), ("07:00",))
        for start in starts:
            zones = [{"id": "Z2", "secs": 3600}]
            account.add_activity(f"{day}T{start}:00", bests={5: 700, 60: 400}, icu_zone_times=zones)
    rig.plan(*records)


def _cpu_s(years: int) -> tuple[float, float]:
    """The first reconcile, and reading it all again. The fake's own threads are not counted."""
    days = 365 * years
    with FakeIntervals() as service, tempfile.TemporaryDirectory() as folder:
        rig = Rig(service, Path(folder))
        rig.settings = Settings(reconcile=ReconcileSettings(backfill_days=days))
        _live(rig, days)

        def once(since: dt.date | None) -> float:
            gc.collect()
            started = time.thread_time()
            reconcile_athlete(rig.context, rig.athlete, since=since)
            return time.thread_time() - started

        spent = once(None), once(rig.today - days * DAY)
        assert sum(plan.status is Status.COMPLETED for plan in rig.plans()) == days
        rig.store.close()
    return spent


def main() -> None:
    _cpu_s(1)  # so that building the models does not flatter the ratio
    runs = [(_cpu_s(1), _cpu_s(10)) for _ in range(_REPEATS)]
    for number, name in enumerate(("First reconcile", "Reading it all again")):
        one, ten = (statistics.median(run[length][number] for run in runs) for length in (0, 1))
        verdict = "pass" if ten <= _MOST_GROWTH * one else "FAIL"
        print(
            f"{name}: one year {one:.2f} s of CPU, ten years {ten:.2f} s, {ten / one:.1f} times, "
            f"target at most {_MOST_GROWTH}: {verdict}"
        )


if __name__ == "__main__":
    main()
