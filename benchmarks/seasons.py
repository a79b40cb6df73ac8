"""Varied athletes through simulated seasons: do the rules hold, and does the training grow?

It shows that the rules hold, not that anyone gets faster.
"""

import argparse
import datetime as dt
import gc
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from engine.athlete.vocabulary import Priority
from engine.cli.simulate import show_season
from engine.simulation.personas import Persona, varied_profile
from engine.simulation.results import Growth, Season, SimulatedWeek
from engine.simulation.season import simulate

# 2026 has a week 53, and the year from here crosses both changes of the clocks.
_START = dt.date(2026, 11, 2)
_CAST = (*Persona, Persona.COMPLIANT, Persona.ERRATIC, Persona.COMPLIANT, Persona.COMPLIANT)
_RACE_FORM = (5, 25)
_NEAR_TARGET = 0.05
_LEAST_SHARE = 0.9
_EXAMPLES = 20
_PHASE_COLOURS = {
    "base": "tab:green",
    "build": "tab:orange",
    "peak": "tab:red",
    "taper": "tab:purple",
    "recovery": "silver",
    None: "black",
}


def play(number: int, weeks: int) -> Season:
    # Nearly everything allocated here is freed by its reference count.
    gc.set_threshold(100_000)
    profile, persona = varied_profile(number, _START, weeks), _CAST[number % len(_CAST)]
    try:
        return simulate(profile, persona, _START, weeks, seed=number)
    except Exception as error:
        error.add_note(f"Repeat it with --show {number} --weeks {weeks}")
        raise


def _none(name: str, found: Sequence[str]) -> bool:
    print(f"{name}: {len(found)} (target 0) {'FAIL' if found else 'pass'}")
    for example in found[:_EXAMPLES]:
        print(f"    {example}")
    return not found


def _share(name: str, total: int, misses: Sequence[str]) -> bool:
    if not total:
        print(f"{name}: no cases in this run")
        return True
    share = 1 - len(misses) / total
    verdict = "pass" if share >= _LEAST_SHARE else "FAIL"
    print(f"{name}: {total - len(misses)} of {total}, {share:.1%} (target 90%) {verdict}")
    for example in misses[:_EXAMPLES]:
        print(f"    {example}")
    return share >= _LEAST_SHARE


def _safety(seasons: Sequence[Season]) -> list[bool]:
    breaches = [(season, breach) for season in seasons for breach in season.violations]
    for (finder, rule), count in Counter((b.found_by, b.rule) for _, b in breaches).most_common():
        print(f"  {count} × {rule}, found by the {finder}")
    weeks = [(season, week) for season in seasons for week in season.weeks]
    return [
        _none("Rule violations", [f"{_who(s)} {b.date} {b.rule} {b.detail}" for s, b in breaches]),
        _none("Duplicates", [_who(s) for s in seasons for _ in range(s.duplicates)]),
        _none("Weeks left unplanned", [f"{_who(s)} {w.monday}" for s, w in weeks if w.unplanned]),
        _none("Failed jobs", [f"{_who(s)} {failure}" for s in seasons for failure in s.failures]),
    ]


def _race_form(seasons: Iterable[Season]) -> bool:
    """An athlete counts only if every one of their A races is in range."""
    forms = {
        _who(season): [race.form for race in season.races if race.priority is Priority.A]
        for season in seasons
        if season.persona is Persona.COMPLIANT
    }
    racers = {who: found for who, found in forms.items() if found}
    misses = [
        f"{who} {found}"
        for who, found in racers.items()
        if not all(_RACE_FORM[0] <= form <= _RACE_FORM[1] for form in found)
    ]
    return _share("Compliant athletes with form +5 to +25 on every A-race day", len(racers), misses)


def _loading(seasons: Iterable[Season]) -> bool:
    """Only a lack of time excuses a week. One held back by another limit still counts."""
    weeks = [(s, w) for s in seasons for w in s.weeks if w.loading and w.target_tss]
    limits = Counter(week.limited_by or "nothing" for _, week in weeks)
    timely = [(s, week) for s, week in weeks if week.limited_by not in ("time", "calendar")]
    misses = [
        f"{_who(s)} {w.monday} {w.planned_tss} of {w.target_tss}, limit {w.limited_by}"
        for s, w in timely
        if not _is_near_target(w)
    ]
    passed = _share("Loading weeks within 5% of target where time allows", len(timely), misses)
    free = [week for _, week in weeks if week.limited_by is None]
    print(f"  With no limit of any kind: {sum(map(_is_near_target, free))} of {len(free)}")
    print("  Loading weeks limited by " + ", ".join(f"{k}: {n}" for k, n in limits.most_common()))
    return passed


def _is_near_target(week: SimulatedWeek) -> bool:
    return abs(week.planned_tss - week.target_tss) <= _NEAR_TARGET * week.target_tss


def _growth(seasons: Sequence[Season]) -> None:
    print("\nMedians       athletes  CTL: start  peak   end  lifts: best/first  changes a week")
    for persona in Persona:
        if cast := [season for season in seasons if season.persona is persona]:
            start = statistics.median(season.starting_ctl for season in cast)
            peak = statistics.median(max(day.ctl for day in season.days) for season in cast)
            end = statistics.median(season.days[-1].ctl for season in cast)
            gains = [lift.best / lift.first - 1 for season in cast for lift in season.lifts[:4]]
            gain = f"{statistics.median(gains):+.0%}" if gains else "none loaded"
            changes = statistics.mean(w.changed_sessions for season in cast for w in season.weeks)
            print(
                f"{persona:<13} {len(cast):>8} {start:>11.0f} {peak:>5.0f} {end:>5.0f} "
                f"{gain:>18} {changes:>15.2f}"
            )
    doses: defaultdict[str, list[Growth]] = defaultdict(list)
    for season in seasons:
        for dose in season.doses if season.persona is Persona.COMPLIANT else ():
            doses[dose.name].append(dose)
    print("\nMedian minutes for compliant athletes, first → most")
    for name, found in sorted(doses.items()):
        first, best = (statistics.median(getattr(d, f) for d in found) for f in ("first", "best"))
        print(f"  {name}: {first:.0f} → {best:.0f} ({len(found)} athletes)")


def _who(season: Season) -> str:
    return f"{season.athlete_id} ({season.persona})"


def plot(season: Season, folder: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch

    figure = Figure(figsize=(13, 9), layout="constrained")
    fitness, load, doses = figure.subplots(3, sharex=True)
    days = [day.date for day in season.days]
    fitness.plot(days, [day.ctl for day in season.days], label="CTL", linewidth=2)
    fitness.plot(days, [day.ctl - day.atl for day in season.days], label="form", linewidth=1)
    fitness.axhline(-30, color="red", linestyle=":", label="form floor")
    for race in season.races:
        fitness.axvline(race.date, color="black", linewidth=0.7)
        fitness.annotate(f" {race.priority}: {race.form:+.0f}", (race.date, race.form))
    middles = [week.monday + dt.timedelta(days=3) for week in season.weeks]
    colours = [_PHASE_COLOURS[week.phase] for week in season.weeks]
    load.bar(middles, [week.planned_tss for week in season.weeks], width=6, color=colours)
    target = load.plot(middles, [week.target_tss for week in season.weeks], "k_", label="target")
    done = load.plot(middles, [week.done_tss for week in season.weeks], "k.", label="done")
    rides = [(day, d) for day, w in zip(middles, season.weeks, strict=True) for d in w.key_rides]
    for zone in sorted({dose.zone for _, dose in rides}):
        points = [(day, dose.minutes) for day, dose in rides if dose.zone is zone]
        doses.plot(*zip(*points, strict=True), "o", label=zone.label)
    phases = [Patch(color=colour, label=name) for name, colour in _PHASE_COLOURS.items() if name]
    beside = {"loc": "upper left", "bbox_to_anchor": (1, 1)}
    fitness.legend(**beside)
    load.legend(handles=[*phases, *target, *done], **beside)
    if rides:
        doses.legend(**beside)
    fitness.set_title(_who(season))
    load.set_ylabel("Ride TSS a week")
    doses.set_ylabel("Key rides: minutes in zone")
    folder.mkdir(parents=True, exist_ok=True)
    figure.savefig(folder / f"{season.athlete_id}-{season.persona}.png", dpi=90)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--athletes", type=int, default=100)
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--persona", type=Persona, help="only the athletes of this persona")
    parser.add_argument("--show", type=int, metavar="N", help="only athlete N, week by week")
    parser.add_argument("--plot", type=Path, metavar="DIR", help="draw the first six seasons")
    options = parser.parse_args()
    numbers = [
        number
        for number in (range(options.athletes) if options.show is None else [options.show])
        if options.persona in (None, _CAST[number % len(_CAST)])
    ]
    started = time.monotonic()
    with ProcessPoolExecutor(options.jobs) as pool:
        seasons = list(pool.map(partial(play, weeks=options.weeks), numbers))
    print(f"{len(seasons)} athletes × {options.weeks} weeks in {time.monotonic() - started:.0f} s")
    if options.show is not None:
        profile = varied_profile(options.show, _START, options.weeks)
        print(profile.model_dump_json(exclude_none=True))
        show_season(seasons[0])
    passed = [*_safety(seasons), _race_form(seasons), _loading(seasons)]
    _growth(seasons)
    for season in seasons[: len(Persona)] if options.plot else ():
        plot(season, options.plot)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
