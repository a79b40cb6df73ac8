"""Compliant racers up to their first A race, against two yardsticks that know nothing of the plan.

Fitness on the eve is set against the most that a linear programme finds, and the hidden rider's
race against their own after a fixed 3:1 template of equal hours. Nobody is left out. The riders
are made up, so this does not show that anyone gets faster.
"""

import argparse
import datetime as dt
import gc
import statistics
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from engine.athlete.vocabulary import Priority
from engine.planning.settings import PlannerSettings
from engine.simulation.life import Life
from engine.simulation.personas import Persona
from engine.simulation.population import varied_profile
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.season import simulate
from engine.simulation.yardsticks.ceiling import RACE_FORM, Ceiling
from engine.simulation.yardsticks.template import follow_template
from engine.training.dates import DAY, WEEK

_START, _WEEKS = dt.date(2026, 11, 2), 52
_NEAR_CEILING, _SHARE_NEAR, _SHARE_BETTER = 0.95, 0.9, 0.85


class Racer(NamedTuple):
    number: int
    event: str
    response: ResponseKind
    form: float
    ctl: float
    most_ctl: float
    """At the steepest ramp that the rules allow."""
    loose_ctl: float
    """The same, if the gym, own rides and races left the days around them free."""
    aimed_ctl: float
    """At the ramp that the settings aim for."""
    template_ctl: float
    gain: float
    """In the race's watts, over the template."""
    hours: float
    template_hours: float

    @property
    def is_fresh(self) -> bool:
        return RACE_FORM[0] <= self.form <= RACE_FORM[1]


def race(number: int, nightly: bool) -> Racer:
    gc.set_threshold(100_000)
    profile, settings = varied_profile(number, _START, _WEEKS), PlannerSettings()
    event = next(one for one in profile.events if one.priority is Priority.A)
    response = tuple(ResponseKind)[number % len(ResponseKind)]
    weeks = (event.date - _START) // WEEK + 1
    season = simulate(
        profile, Persona.COMPLIANT, _START, weeks, seed=number, response=response, nightly=nightly
    )
    morning = next(one for one in season.races if one.date == event.date)
    days = [day for day in season.days if day.date < event.date]
    twin = Life(profile, Persona.COMPLIANT, _START, number, response=response)
    ceiling = Ceiling(profile, settings, *twin.service.curve(_START - DAY), days, settings.max_ramp)
    aimed = replace(ceiling, ramp=settings.loading_ramp, ramp_share=settings.ramp_share)
    watts, hours = follow_template(twin, event, days)
    return Racer(
        number=number,
        event=f"{event.type} of {event.minutes} min",
        response=response,
        form=morning.form,
        ctl=morning.ctl,
        most_ctl=ceiling.most_ctl(),
        loose_ctl=replace(ceiling, keeps_days=False).most_ctl(),
        aimed_ctl=aimed.most_ctl(),
        template_ctl=twin.service.curve(event.date - DAY).ctl,
        gain=morning.watts / watts - 1,
        hours=sum(day.ride_minutes for day in days) / 60,
        template_hours=hours,
    )


def _share(name: str, results: Sequence[bool], target: float) -> bool:
    share = statistics.mean(results)
    verdict = "pass" if share >= target else "FAIL"
    print(f"{name}: {sum(results)} of {len(results)}, {share:.0%} (target {target:.0%}) {verdict}")
    return share >= target


def _fitness(racers: Sequence[Racer]) -> bool:
    print(f"\nForm +5 to +25 on the morning: {sum(r.is_fresh for r in racers)} of {len(racers)}")
    for name, shares in {
        "The plan, of the most at the ramp limit": [r.ctl / r.most_ctl for r in racers],
        "The template, of the same": [r.template_ctl / r.most_ctl for r in racers],
        "The plan, of the most with no days kept": [r.ctl / r.loose_ctl for r in racers],
        "The plan, of the most at the aimed ramp": [r.ctl / r.aimed_ctl for r in racers],
    }.items():
        near, middle = sum(share >= _NEAR_CEILING for share in shares), statistics.median(shares)
        print(f"{name}: median {middle:.0%}, least {min(shares):.0%}, {near} at 95%")
    reached = [r.is_fresh and r.ctl >= _NEAR_CEILING * r.most_ctl for r in racers]
    return _share("95% of the most, with form in range", reached, _SHARE_NEAR)


def _performance(racers: Sequence[Racer]) -> list[bool]:
    passed = []
    for response in ResponseKind:
        if gains := [racer.gain for racer in racers if racer.response is response]:
            name = f"Better than the template, {response}"
            passed.append(_share(name, [gain > 0 for gain in gains], _SHARE_BETTER))
            print(
                f"  median {statistics.median(gains):+.1%}, {min(gains):+.1%} to {max(gains):+.1%}"
            )
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=90, choices=range(1, 1001), metavar="N")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument(
        "--no-nights", dest="nightly", action="store_false", help="only the weekly job"
    )
    options = parser.parse_args()
    entered = (number for number in count() if varied_profile(number, _START, _WEEKS).events)
    print("Athlete  form   CTL  most aimed template   gain  hours template")
    racers = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for one in pool.map(
            partial(race, nightly=options.nightly), islice(entered, options.racers)
        ):
            racers.append(one)
            print(
                f"{one.number:>7} {one.form:>+5.0f} {one.ctl:>5.1f} {one.most_ctl:>5.1f} "
                f"{one.aimed_ctl:>5.1f} {one.template_ctl:>8.1f} {one.gain:>+6.1%} "
                f"{one.hours:>6.0f} {one.template_hours:>8.0f}  {one.event}, {one.response}",
                flush=True,
            )
    return 0 if all([_fitness(racers), *_performance(racers)]) else 1


if __name__ == "__main__":
    sys.exit(main())
