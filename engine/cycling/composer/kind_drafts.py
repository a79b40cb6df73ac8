"""Drafts of a kind of ride: which dose, and where its work falls in the time."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from engine.athlete.vocabulary import Level, Mode
from engine.cycling.composer.drafts import around
from engine.cycling.composer.kind_sets import LADDERS, Gap, Part, Pen, Rung
from engine.cycling.composer.sections import cooldown_allowance, room_s, warmup_allowance
from engine.cycling.composer.solver import closest
from engine.cycling.composer.targets import Targets
from engine.cycling.difficulty import within_reach
from engine.cycling.efforts import hard_steps
from engine.cycling.findings import finding
from engine.cycling.kinds import (
    KINDS,
    LONG_AND_RACED,
    RACED_REHEARSALS,
    WITH_HILLS,
    RideKind,
    pace_for,
    work_from,
    zone_for,
)
from engine.cycling.load import ride_load
from engine.cycling.prescription import PRESCRIPTIONS, easy_pct
from engine.cycling.request import ImpossibleRideError, RideRequest, refusal
from engine.cycling.workout import Block, Recipe, Ride, Step, seconds_of, singly, unrolled
from engine.cycling.zones import Zone, band, zone_of

_IN_A_BUNCH = (*RACED_REHEARSALS, *LONG_AND_RACED)
_SHORTEST_GAP_S = 300
_LONGEST_REST_S = 10 * 60
_ALL_DAY_PCT, _ALL_DAY_MINUTES = 78, 240
"""Around efforts so gentle, even a short rehearsal is ridden as easily as this long a ride."""
_ENDURANCE_PCT = {Mode.POWER: range(56, 73), Mode.HR: range(81, 88)}


def settled_kind(kind: RideKind, request: RideRequest) -> RideRequest:
    """The request with the kind's pace, zone and length, or a refusal with the time it needs."""
    before = request.follows if request.follows and request.follows.kind is kind else None
    pace = pace_for(kind, request.pace_pct or (pace_of(before) if before else None))
    request = request.but(kind=kind, pace_pct=pace, zone=zone_for(kind, pace), follows=before)
    least = _needed_minutes(_rungs(kind, request)[0], request)
    usual = before.duration_s // 60 if before else KINDS[kind].usual_minutes
    if request.work_minutes:
        usual = max(usual, 5 * math.ceil(_needed_minutes(_wanted(kind, request)[0], request) / 5))
    minutes = request.minutes or min(max(usual, least), request.max_minutes or math.inf)
    if minutes < (least := _needed_minutes(_rungs(kind, request)[0], request, int(minutes))):
        message = "This kind of ride needs at least {needed_minutes} min, and has {minutes}."
        raise refusal("too_little_time", message, minutes=minutes, needed_minutes=least)
    request = request.but(minutes=minutes)
    return request.but(tss=request.target_tss)


def pace_of(ride: Ride) -> int | None:
    """The pace that a ride was built for, where that is known."""
    if ride.recipe:
        return round(ride.recipe.pct)
    steady = ride.kind and KINDS[ride.kind].zone is None and ride.mode is Mode.POWER
    return round(main_effort(ride).mid_pct) if steady and hard_steps(ride) else None


def main_effort(ride: Ride) -> Step:
    """The step in which most of the work is done."""
    steps = hard_steps(ride)
    return max(dict.fromkeys(steps), key=lambda step: step.duration_s * steps.count(step))


def most_work_minutes(kind: RideKind, request: RideRequest) -> float:
    """The top of the ladder for this level and pace, however long the ride."""
    return _dose_s(_suiting(kind, request)[-1], request) / 60


def kind_drafts(kind: RideKind, request: RideRequest) -> Iterator[Ride]:
    """For a settled request: the dose that suits first, then each smaller one that fits.

    More hills are never paid for with weaker attacks.
    """
    attack_pct = _attack_pct(kind, request) if kind in WITH_HILLS else None
    for rung in _wanted(kind, request):
        with suppress(ImpossibleRideError):
            yield _paced(kind, rung, request, attack_pct)


def _attack_pct(kind: RideKind, request: RideRequest) -> int | None:
    """Those of the ride before, or else what the rider can finish in the smallest dose."""
    ride = request.follows
    if not ride or pace_of(ride) != request.pace_pct:
        ride = _paced(kind, _rungs(kind, request)[0], request)
    attacks = (s.mid_pct for s in hard_steps(ride) if s.mid_pct >= KINDS[kind].least_pct)
    return round(min(attacks, default=0)) or None


def refitted(kind: RideKind, ride: Ride, request: RideRequest) -> Ride:
    """The same work in the request's length: only the endurance around it changes."""
    named = (rung for rung in _rungs(kind, request) if kind.label + rung.numbers == ride.name)
    same = [rung for rung in named if _dose_s(rung, request) == _done_s(ride)]
    if ride.recipe and same:
        return _paced(kind, same[0], request)
    return _ride(kind, ride.name, _parts_of(ride), request).but(designer=ride.designer)


def _rungs(kind: RideKind, request: RideRequest, pct: int | None = None) -> list[Rung]:
    return list(LADDERS[kind].rungs(Pen(request), pct or pace_for(kind, request.pace_pct)))


def _suiting(kind: RideKind, request: RideRequest) -> list[Rung]:
    ladder, rungs = LADDERS[kind], _rungs(kind, request)
    most = ladder.most_minutes[list(Level).index(request.level)]
    if request.zone is Zone.THRESHOLD:
        most = min(most, ladder.most_at_threshold_minutes)
    elif request.zone.is_hard and not KINDS[kind].zone:
        most = min(most, PRESCRIPTIONS[request.zone].dose(request.level).most_minutes)
    return [rung for rung in rungs if _dose_s(rung, request) <= 60 * most] or rungs[:1]


def _wanted(kind: RideKind, request: RideRequest) -> list[Rung]:
    """Only an explicit wish takes the dose past the level's most."""
    if request.follows:
        done_s = _done_s(request.follows)
        bigger = [r for r in _suiting(kind, request) if _dose_s(r, request) > 1.02 * done_s]
        return bigger[: 2 if kind in WITH_HILLS else 1]  # one more hill, if longer ones won't do
    if request.work_minutes:
        rungs, aim_s = _rungs(kind, request), round(60 * request.work_minutes)
        top_s = next((s for rung in rungs if (s := _dose_s(rung, request)) >= aim_s), math.inf)
        return _from_the_top(rungs, top_s, request)
    rungs = _suiting(kind, request)
    aim_s = round(LADDERS[kind].first_share * _dose_s(rungs[-1], request))
    if kind is RideKind.TOUCH:  # it has no progression, so it varies
        ridden = {ride.name for ride in request.recent}
        fresh = [r for r in rungs[1:] if kind.label + r.numbers not in ridden] or rungs
        aim_s = _dose_s(fresh[request.seed % len(fresh)], request)
    return _from_the_top(rungs, aim_s, request) or rungs[:1]


def _from_the_top(rungs: list[Rung], most_s: float, request: RideRequest) -> list[Rung]:
    fitting = (rung for rung in rungs if _dose_s(rung, request) <= most_s)
    return sorted(fitting, key=lambda rung: -_dose_s(rung, request))


def _done_s(ride: Ride) -> int:
    return seconds_of(hard_steps(ride))


def _dose_s(rung: Rung, request: RideRequest) -> int:
    steps = unrolled(part for part in rung.parts if isinstance(part, Block))
    least_pct = band(work_from(request.kind), request.mode)[0]
    return seconds_of(step for step in steps if step.mid_pct >= least_pct)


def _span_s(parts: Sequence[Part]) -> int:
    return sum(part.least_s if isinstance(part, Gap) else part.duration_s for part in parts)


def _needed_minutes(rung: Rung, request: RideRequest, at_least: int = 0) -> int:
    """A ride that is a minute longer may have a longer warmup, and so less room."""
    span_s, warming = _span_s(rung.parts), _warming(rung.parts, request)
    lengths = count(max(span_s // 60, at_least))
    return next(minutes for minutes in lengths if room_s(warming, minutes) >= span_s)


def _paced(kind: RideKind, rung: Rung, request: RideRequest, fixed_pct: int | None = None) -> Ride:
    """Unless it is fixed: the pace asked for, or the nearest below that the rider can finish."""
    asked = pace_for(kind, request.pace_pct)
    least = max(KINDS[kind].least_pct - 2, 1 + band(zone_of(asked, Mode.POWER), Mode.POWER)[0])
    if kind in _IN_A_BUNCH:
        least = KINDS[kind].least_pct
    index, name = _rungs(kind, request).index(rung), kind.label + rung.numbers
    lower = range(asked - 1, least - 1, -1 if asked < 140 else -3)
    for pct in (fixed_pct,) if fixed_pct else (asked, *lower):
        ride = _ride(kind, name, _rungs(kind, request, pct)[index].parts, request)
        if within_reach(ride, request.rider):
            break
    return ride.but(recipe=Recipe(shape=kind, pct=asked))


def _ride(kind: RideKind, name: str, parts: Sequence[Part], request: RideRequest) -> Ride:
    """A load target is met by the pace of the endurance riding, as far as that goes."""
    minutes, warming = request.minutes or 0, _warming(parts, request)
    if room_s(warming, minutes) < _span_s(parts):
        message = "This work needs {needed_minutes} min with warmup and cooldown, not {minutes}."
        needed = _needed_minutes(Rung(name, tuple(parts)), request, minutes)
        raise ImpossibleRideError(
            finding("intervals_do_not_fit", message, minutes=minutes, needed_minutes=needed)
        )
    sections_s = sum(f(warming, minutes).usual_s for f in (warmup_allowance, cooldown_allowance))
    gaps_s = _shared(parts, 60 * minutes - sections_s - _span_s(parts))
    targets = Targets(Zone.ENDURANCE, request.mode, request.outdoor)

    def at(pct: int) -> Ride:
        main = tuple(
            part if isinstance(part, Block) else Block(steps=(targets.step(seconds, pct),))
            for part, seconds in zip(parts, gaps_s, strict=True)
            if isinstance(part, Block) or seconds
        )
        return around(main, name, warming, minutes, pct).but(zone=request.zone, kind=kind)

    if (tss := request.tss) is None:
        is_all_day = kind is RideKind.EVENT_PACE and (request.pace_pct or 100) <= _ALL_DAY_PCT
        paced_as = max(minutes, _ALL_DAY_MINUTES * is_all_day)
        return at(easy_pct(Zone.ENDURANCE, request.mode, request.level, paced_as))
    pcts = _ENDURANCE_PCT[request.mode]
    return at(closest(pcts, lambda pct: ride_load(at(pct), request.thresholds).tss - tss))


def _warming(parts: Sequence[Part], request: RideRequest) -> RideRequest:
    """The request as the warmup sees it: in the zone of the first thing that is ridden."""
    if isinstance(parts[0], Gap) or request.zone.is_easy:
        return request.but(zone=Zone.ENDURANCE)
    first = zone_of(parts[0].steps[0].mid_pct, request.mode)
    return request.but(zone=max(first, request.zone, key=list(Zone).index))


def _shared(parts: Sequence[Part], spare_s: int) -> list[int]:
    """Each part's seconds of endurance, in fives of minutes. The largest gap has the odd ones."""
    shares = [part.share if isinstance(part, Gap) else 0 for part in parts]
    lengths_s = [part.least_s if isinstance(part, Gap) else 0 for part in parts]
    widest = max(reversed(range(len(parts))), key=shares.__getitem__)
    spare_s = max(0, spare_s) // 60 * 60
    if spare_s + lengths_s[widest] < _SHORTEST_GAP_S:
        return lengths_s
    more_s = [int(spare_s * share / sum(shares)) // 300 * 300 for share in shares]
    more_s[widest] += spare_s - sum(more_s)
    return [least + more for least, more in zip(lengths_s, more_s, strict=True)]


def _parts_of(ride: Ride) -> list[Part]:
    """Another designer's main set, with its long easy stretches as gaps."""
    blocks = [
        b for block in ride.main for b in ([block] if block.times > 1 else singly(*block.steps))
    ]
    parts: list[Part] = []
    for index, block in enumerate(blocks):
        easy = block.times == 1 and zone_of(block.steps[0].mid_pct, ride.mode).is_easy
        if easy and block.duration_s > _LONGEST_REST_S:
            parts.append(Gap(block.duration_s, _SHORTEST_GAP_S if index < len(blocks) - 1 else 0))
        else:
            parts.append(block)
    if any(isinstance(part, Gap) for part in parts):
        return parts
    return [Gap(1), *parts] if ride.kind and ride.kind.ends_late else [*parts, Gap(1)]
