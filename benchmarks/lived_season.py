"""Prints whole seasons as they would be lived, for a coach to read; or times the solver.

python -m benchmarks.lived_season [--start 2027-01-04] [--weeks N] [--text] PROFILE.yaml ...
"""

import argparse
import datetime as dt
import statistics
import time
from pathlib import Path

from engine.athlete.reading import read_profile
from engine.planning.curve import fitness_by_day
from engine.planning.forecast import WeekAhead, forecast
from engine.planning.season.events import hours_label
from engine.planning.season.outline import plan_season
from engine.planning.situation import Situation
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import DAY, WEEK

_WEEKS_WITH_NO_RACE = 16


def show(number: int, week: WeekAhead, *, text: bool) -> None:
    start, end = week.fitness[0], week.fitness[-1]
    print(
        f"\nWeek {number}, {week.week_start}, {week.phase}: {hours_label(week.ride_minutes)}, "
        f"{week.ride_tss} TSS, CTL {start.ctl:.0f} to {end.ctl:.0f}, "
        f"form {round(start.form):+d} to {round(end.form):+d}"
    )
    days = [(o.date, f"[{o.source}] {o.name}", o.minutes, o.tss, "") for o in week.fixed]
    for plan in week.sessions:
        legs = ", heavy legs" if plan.gym and plan.gym.heavy_legs else ""
        said = plan.description if text else " ".join(plan.reasons)
        days.append((plan.date, f"{plan.name} ({plan.role}{legs})", plan.minutes, plan.tss, said))
    for date, name, minutes, tss, said in sorted(days, key=lambda day: (day[0], "(lift" in day[1])):
        print(f"  {date:%a} {name}, {minutes} min, {tss} TSS")
        for line in said.splitlines():
            print(f"        {line}")
    for race in week.races:
        morning = week.fitness[race.date.weekday()]
        state = f"CTL {morning.ctl:.0f}, form {round(morning.form):+d}"
        print(f"  * {race.name} ({race.priority}): {state}")
    for note in week.notes:
        print(f"  > {note}")


def solving_ms(situation: Situation, weeks: int) -> float:
    start, times = fitness_by_day(situation, situation.today, situation.today)[situation.today], []
    for _ in range(9):
        began = time.process_time()
        plan_season(situation, start, weeks)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profiles", nargs="+", type=Path)
    parser.add_argument("--start", type=dt.date.fromisoformat, default=dt.date(2027, 1, 4))
    parser.add_argument("--weeks", type=int, help="default: to the week after the last race")
    parser.add_argument("--text", action="store_true", help="each session's whole text")
    parser.add_argument("--speed", action="store_true", help="time the solver instead")
    arguments = parser.parse_args()
    for path in arguments.profiles:
        profile = read_profile(path.read_bytes(), path.name, path.stem)
        situation = Situation(profile, arguments.start - DAY, built_in_catalogue())
        if arguments.speed:
            print(f"{profile.id}: {solving_ms(situation, arguments.weeks or 52):.0f} ms of CPU")
            continue
        to_races = ((race.date - arguments.start) // WEEK + 2 for race in situation.races)
        weeks = arguments.weeks or max(to_races, default=_WEEKS_WITH_NO_RACE)
        print(f"\n# {profile.id}")
        for number, week in enumerate(forecast(situation, arguments.start, weeks), 1):
            show(number, week, text=arguments.text)


if __name__ == "__main__":
    main()
