"""How long a week takes to plan: in process, with more history, and as a whole command."""

import datetime as dt
import os
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.app.context import Context
from engine.app.environment import read_environment
from engine.app.wiring import open_context
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.week.plan import plan_week
from engine.planning.week import Week
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.calendar import Wellness
from engine.training.dates import DAY, WEEK
from engine.training.session import Session, Status
from engine.training.workout import Workout
from engine.values import Record

_NOW = "2027-01-03T17:00:00+00:00"
_RUNS = 15


def _workout(plan: Session) -> Workout:
    blocks = [
        LoggedBlock(
            section=block.section,
            sets=tuple(
                LoggedSet(
                    exercise_id=one.exercise_id,
                    exercise_name=one.exercise_name,
                    reps=one.reps,
                    weight_kg=40,
                )
                for one in block.sets
            ),
        )
        for block in (plan.gym.blocks if plan.gym else ())
    ]
    done = plan.model_dump(include={"id", "date", "sport", "duration_s", "tss"})
    return Workout(**done, plan_id=plan.id, blocks=tuple(blocks))


def _add_history(context: Context, athlete_id: str, years: int) -> None:
    """The example's week, done every week, with every set logged and a wellness row each day."""
    view = plan_week(context, athlete_id)
    records: list[Record] = []
    for weeks_ago in range(1, years * 52 + 1):
        for plan in view.plans:
            date = plan.date - weeks_ago * WEEK
            done = plan.but(id=f"{date}-{plan.sport}", date=date, status=Status.COMPLETED)
            records += [done, _workout(done)]
    for days_ago in range(1, years * 365):
        date = view.week_start - days_ago * DAY
        records.append(Wellness(id=str(date), date=date, ctl=50, atl=52, hrv_rmssd_ms=60))
    context.store.commit(athlete_id, save=records)


def _in_process_ms(years: int) -> float:
    with TemporaryDirectory() as folder:
        environment = read_environment({"MICROCYCLE_PROJECT": folder, "MICROCYCLE_NOW": _NOW})
        with open_context(environment) as context:
            athlete_id = resolve_athlete(context, None)
            _add_history(context, athlete_id, years)
            times = []
            for run in range(_RUNS):
                view = plan_week(context, athlete_id)
                planned: list[Record] = [*view.plans, *context.store.find(Week, athlete_id)]
                context.store.commit(athlete_id, delete=planned)
                later = replace(context, now=context.now + dt.timedelta(minutes=run))
                started = time.perf_counter()
                plan_week(later, athlete_id)
                times.append(time.perf_counter() - started)
    return statistics.median(times) * 1000


def _process_s(*command: str) -> float:
    """Each run has an empty home, so it creates the store and plans from nothing."""
    times = []
    for _ in range(_RUNS):
        with TemporaryDirectory() as folder:
            variables = {"PATH": os.environ["PATH"], "MICROCYCLE_NOW": _NOW}
            started = time.perf_counter()
            subprocess.run(command, cwd=folder, env=variables, check=True, capture_output=True)
            times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> int:
    imports_s = _process_s(sys.executable, "-c", "import numpy, pydantic, yaml, requests")
    command_s = _process_s(str(Path(sys.executable).with_name("microcycle")), "plan")
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    one_year, ten_years = _in_process_ms(1), _in_process_ms(10)
    figures = [
        (
            f"microcycle plan ({command_s:.2f} s) / imports ({imports_s:.2f} s)",
            command_s / imports_s,
            3,
        ),
        ("microcycle plan, peak MB", peak_mb, 150),
        ("A week loaded, planned, checked and stored, ms", one_year, 150),
        (f"Ten years of history ({ten_years:.0f} ms) / one", ten_years / one_year, 1.5),
    ]
    for name, figure, target in figures:
        print(f"{name}: {figure:.2f} (target {target}) {'pass' if figure <= target else 'FAIL'}")
    return int(any(figure > target for _, figure, target in figures))


if __name__ == "__main__":
    sys.exit(main())
