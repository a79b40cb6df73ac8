"""Real ride histories, lived by an athlete who ignores the plan: rules, failures and churn.

Usage: python -m benchmarks.replay RIDES_CSV [WEEKS]
The file has a row for each ride: athlete, day (counted from their first), minutes and tss.
"""

import csv
import datetime as dt
import sys
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.app.context import Context
from engine.app.environment import Environment
from engine.app.settings import Settings
from engine.athlete.profile import Athlete, Availability, Profile, Thresholds
from engine.errors import MicrocycleError
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.week.plan import check_stored_week
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.simulation.memory import MemoryStore
from engine.simulation.service import SimulatedService, midnight
from engine.training.dates import DAY, WEEK, days_between, monday_of

_START = dt.date(2027, 1, 4)
_HISTORY_WEEKS = 12
_TSS_PER_MINUTE = 0.75  # for a ride whose load was not recorded
_PROFILE = Profile(
    timezone="UTC",
    thresholds=Thresholds(ftp=250),
    availability=Availability(tue=75, wed=60, thu=75, fri=60, sat=180, sun=120),
    cycling={"rides_per_week": 4},
    strength={"days_per_week": 2},
)

_Rides = dict[int, list[tuple[float, float]]]
"""Minutes and TSS, by day."""


@dataclass
class _Outcome:
    breaches: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    changed: int = 0
    """Sessions rewritten, moved or removed once their week had begun."""


def _read(path: Path) -> dict[str, _Rides]:
    riders: dict[str, _Rides] = defaultdict(lambda: defaultdict(list))
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            minutes = float(row["minutes"] or 0)
            tss = float(row["tss"] or minutes * _TSS_PER_MINUTE)
            riders[row["athlete"]][int(row["day"])].append((minutes, tss))
    return riders


def _last_weeks(rides: _Rides, weeks: int) -> dict[dt.date, list[tuple[float, float]]]:
    last = _START + weeks * WEEK - DAY
    return {last - (max(rides) - day) * DAY: those for day, those in rides.items()}


def _replay(rides: _Rides, weeks: int) -> _Outcome:
    by_date, first, outcome = _last_weeks(rides, weeks), _START - _HISTORY_WEEKS * WEEK, _Outcome()
    service = SimulatedService(_PROFILE.thresholds, first, 0)
    with TemporaryDirectory() as home, closing(MemoryStore(Athlete(profile=_PROFILE))) as store:
        environment = Environment(home=Path(home), project=Path(home))
        context = Context(
            store, Settings(), environment, dt.datetime.now(dt.UTC), lambda _: service
        )
        for day in days_between(first, _START + weeks * WEEK - DAY):
            service.today = day
            if day >= _START:
                _run(context, day, dt.time(4, 30), outcome)
            for number, (minutes, tss) in enumerate(by_date.get(day, ())):
                start = midnight(day) + dt.timedelta(hours=min(6 + 5 * number, 23))
                figures = {"moving_time": round(minutes * 60), "icu_training_load": round(tss)}
                service.upload(start, type="Ride", **figures)
            if day >= _START - DAY and day.weekday() == 6:
                _run(context, day, dt.time(18), outcome)
    begun = (e for day, e, _ in service.overwritten if monday_of(day) == monday_of(e.day))
    outcome.changed = len({event.id for event in begun})
    return outcome


def _run(context: Context, day: dt.date, time: dt.time, outcome: _Outcome) -> None:
    """The nightly job in the morning, and the weekly one in the evening."""
    context = replace(context, now=dt.datetime.combine(day, time, dt.UTC))
    try:
        job = refresh_week if time.hour < 12 else prepare_week
        diff = job(context, _PROFILE.id).diff
        if diff.writes:
            outcome.failures += apply_diff(context, _PROFILE.id, diff.id).problems
        week = day if job is refresh_week else day + DAY
        outcome.breaches += map(str, check_stored_week(context, _PROFILE.id, week))
    except MicrocycleError as error:
        outcome.failures.append(f"{day}: {error}")


def main(path: str, weeks: str = "52") -> int:
    outcomes = {name: _replay(rides, int(weeks)) for name, rides in _read(Path(path)).items()}
    for name, one in outcomes.items():
        print(f"{name}: {one.changed / int(weeks):.2f} sessions changed a week")
        for fault in (*one.breaches, *one.failures):
            print(f"  {fault}")
    breaches = sum(len(one.breaches) for one in outcomes.values())
    failures = sum(len(one.failures) for one in outcomes.values())
    changed = sum(one.changed for one in outcomes.values()) / len(outcomes) / int(weeks)
    print(f"{breaches} breaches, {failures} failed jobs, {changed:.2f} sessions changed a week")
    return int(bool(breaches or failures))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
