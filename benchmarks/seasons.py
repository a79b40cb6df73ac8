"""Varied athletes through simulated seasons: are the rules kept, and can the rides be finished?

Every case of every rule is counted, and so is every excuse. It does not show that anyone gets
faster.
"""

import argparse
import datetime as dt
import gc
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from engine.cli.simulate import show_season
from engine.simulation.coaching.record import Ruling
from engine.simulation.personas import Persona
from engine.simulation.population import varied_profile
from engine.simulation.results import Season
from engine.simulation.season import simulate

# 2026 has a week 53, and the year from here crosses both changes of the clocks.
START = dt.date(2026, 11, 2)
_CAST = (*Persona, Persona.COMPLIANT, Persona.ERRATIC, Persona.COMPLIANT)  # 9, against 8 events
_MOST_UNFINISHED = 0.05
_EXAMPLES = 4


def play(number: int, weeks: int, nightly: bool) -> tuple[Season, float]:
    """With the CPU seconds that it took."""
    # Nearly everything allocated here is freed by its reference count.
    gc.set_threshold(100_000)
    profile, persona = varied_profile(number, START, weeks), _persona(number, nightly)
    started = time.process_time()
    try:
        season = simulate(profile, persona, START, weeks, seed=number, nightly=nightly)
    except Exception as error:
        error.add_note(f"Repeat it with --show {number} --weeks {weeks}")
        raise
    return season, time.process_time() - started


def _persona(number: int, nightly: bool) -> Persona:
    """Only the nightly job can answer an athlete who departs from the plan."""
    return _CAST[number % len(_CAST)] if nightly else Persona.COMPLIANT


def _none(name: str, found: Sequence[str]) -> bool:
    print(f"{name}: {len(found)} (target 0) {'FAIL' if found else 'pass'}")
    for example in found[: 5 * _EXAMPLES]:
        print(f"    {example}")
    return not found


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


def _coaching(seasons: Sequence[Season]) -> bool:
    by_rule: defaultdict[str, list[tuple[Season, Ruling]]] = defaultdict(list)
    for season in seasons:
        for one in season.rulings:
            by_rule[one.rule].append((season, one))
    print(f"\n{'Coaching rule':<24} cases breaches excused")
    for rule, cases in sorted(by_rule.items()):
        breaches = [(season, one) for season, one in cases if one.is_breach]
        excuses = Counter(one.excuse for _, one in cases if one.excuse)
        whys = ", ".join(f"{why} {count}" for why, count in excuses.most_common())
        print(f"{rule:<24} {len(cases):>5} {len(breaches):>8} {excuses.total():>7}  {whys}")
        each = {season.athlete_id: (season, one) for season, one in reversed(breaches)}
        for season, one in list(each.values())[:_EXAMPLES]:
            print(f"    {_who(season)} {one.date} {one.detail}")
    rulings = [one for season in seasons for one in season.rulings]
    broken, excused = sum(r.is_breach for r in rulings), sum(bool(r.excuse) for r in rulings)
    verdict = "FAIL" if broken else "pass"
    print(f"Breaches: {broken} in {len(rulings)} cases, {excused} excused (target 0) {verdict}")
    return not broken


def _finishing(seasons: Sequence[Season]) -> bool:
    print("\nMedians       athletes  CTL: start  peak   end  changes a week  hard rides unfinished")
    for persona in Persona:
        if cast := [season for season in seasons if season.persona is persona]:
            start = statistics.median(season.starting_ctl for season in cast)
            peak = statistics.median(max(day.ctl for day in season.days) for season in cast)
            end = statistics.median(season.days[-1].ctl for season in cast)
            changes = statistics.mean(w.changed_sessions for season in cast for w in season.weeks)
            print(
                f"{persona:<13} {len(cast):>8} {start:>11.0f} {peak:>5.0f} {end:>5.0f} "
                f"{changes:>15.2f}  {'{} of {}'.format(*_unfinished(cast))}"
            )
    failed, ridden = _unfinished(seasons)
    share = failed / max(1, ridden)
    verdict = "pass" if share <= _MOST_UNFINISHED else "FAIL"
    print(f"Hard rides unfinished: {failed} of {ridden}, {share:.1%} (target 5%) {verdict}")
    worst = max(seasons, key=lambda season: _unfinished([season])[0])
    print("  Most for {}: {} of {}".format(_who(worst), *_unfinished([worst])))
    return share <= _MOST_UNFINISHED


def _unfinished(seasons: Sequence[Season]) -> tuple[int, int]:
    weeks = [week for season in seasons for week in season.weeks]
    return sum(week.hard_rides_failed for week in weeks), sum(week.hard_rides for week in weeks)


def _who(season: Season) -> str:
    return f"{season.athlete_id} ({season.persona})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--athletes", type=int, default=100)
    parser.add_argument("--first", type=int, default=0, metavar="N", help="start at athlete N")
    parser.add_argument("--weeks", type=int, default=52)
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--persona", type=Persona, help="only the athletes of this persona")
    parser.add_argument("--show", type=int, metavar="N", help="only athlete N, week by week")
    parser.add_argument(
        "--no-nights",
        dest="nightly",
        action="store_false",
        help="only the weekly job, and everyone complies",
    )
    options = parser.parse_args()
    cast = range(options.first, options.first + options.athletes)
    numbers = [
        number
        for number in (cast if options.show is None else [options.show])
        if options.persona in (None, _persona(number, options.nightly))
    ]
    if not numbers or options.weeks < 1:
        parser.error("there is nobody to play. Ask for more athletes or weeks.")
    with ProcessPoolExecutor(options.jobs) as pool:
        played = pool.map(partial(play, weeks=options.weeks, nightly=options.nightly), numbers)
        seasons, cpu_s = zip(*played, strict=True)
    print(f"{len(seasons)} athletes × {options.weeks} weeks in {sum(cpu_s):.0f} s of CPU")
    if options.show is not None:
        profile = varied_profile(options.show, START, options.weeks)
        print(profile.model_dump_json(exclude_none=True))
        show_season(seasons[0])
    return 0 if all([*_safety(seasons), _coaching(seasons), _finishing(seasons)]) else 1


if __name__ == "__main__":
    sys.exit(main())
