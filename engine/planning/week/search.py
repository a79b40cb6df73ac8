"""Chooses a week's sessions and their lengths. It knows the constraints only as a list."""

import datetime as dt
import heapq
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.season.outline import is_long_event
from engine.planning.week.constraints import Objection, cost_of, objection
from engine.planning.week.lineup import Brief, Lineup, Option
from engine.planning.week.needs import Need
from engine.planning.week.options import options_for
from engine.planning.week.pace import at_loading_pace
from engine.planning.week.precedence import (
    leaves_one_ride,
    takes_a_day_at_home,
    trains_through_a_race,
)
from engine.planning.week.record import Phase
from engine.planning.week.spins import with_spins
from engine.training.session import Role

_BEAM = 24
_LEFT_OUT = -1
_LEAST_RIDES = 3  # that are left when the gym takes the day of another
_EARLY_DAYS = 4

_Beam = list[tuple[float, Lineup]]


@dataclass(frozen=True, slots=True)
class Sizing:
    week: Lineup
    stops: list[tuple[Option, Objection]]
    """Each ride that was sized, and the constraint that kept it from growing."""


def place(brief: Brief, needs: Sequence[Need]) -> Lineup:
    """The cheapest week that a beam search finds, with each new ride at its shortest.

    Needs are met one at a time, so the weeks that are compared have all had the same chances. A
    need that is left out forfeits its worth, which drops the least important work first.
    """
    week = _search(brief, needs)
    if key := _key_that_is_owed(week, needs):
        needs = [replace(need, is_owed=need is key) for need in needs]
        week = _search(brief, needs)
    return _with_the_gym(week, needs)


def _key_that_is_owed(week: Lineup, needs: Sequence[Need]) -> Need | None:
    """One that found no day takes the long ride's, unless the hours are what the rider needs."""
    brief, diary = week.brief, week.diary
    has_one = diary.own_hard_rides or any(one.is_key or one.hard for one in week.ours)
    is_open = brief.target.phase.is_loading and not (brief.mending or diary.lived or diary.has_race)
    if has_one or not is_open or is_long_event(diary.situation, brief.target.event):
        return None
    return next((need for need in needs if need.role is Role.KEY), None)


def _with_the_gym(week: Lineup, needs: Sequence[Need]) -> Lineup:
    """A building week that has none gives it a ride's day, if enough rides are left."""
    brief = week.brief
    lift = next((need for need in needs if need.role is Role.LIFT), None)
    is_building = brief.target.phase in (Phase.BASE, Phase.BUILD) and not brief.mending
    has_gym = any(one.sport is Discipline.STRENGTH for one in (*week.ours, *brief.diary.fixed))
    is_raced = any(one.race and one.race.priority is not Priority.C for one in brief.diary.fixed)
    if lift is None or has_gym or not is_building or is_raced or brief.diary.lived:
        return week
    other = _search(brief, [replace(lift, is_owed=True), *(n for n in needs if n is not lift)])
    rides = brief.fixed_rides + sum(one.is_ride for one in other.ours)
    has_gym = any(not one.is_ride for one in other.ours)
    return other if has_gym and rides >= _LEAST_RIDES else week


def _search(brief: Brief, needs: Sequence[Need]) -> Lineup:
    beam = [(0.0, brief.empty)]
    for need in needs:
        beam = _cheapest(beam, brief, need)
    return beam[0][1]


def size(week: Lineup) -> Sizing:
    """The rides at their full lengths, and earlier in the week if form runs out."""
    for ride in [one for one in week.ours if one.role is Role.ENDURANCE and not one.written][::-1]:
        # The key rides were only estimates when it was placed.
        others = week.without(ride)
        week = others if objection(others, ride) else week
    week = with_spins(week)
    sized = _grow(at_loading_pace(week))
    if any(stop.constraint == "form_floor" for _, stop in sized.stops):
        # Form is lowest after the weekend, so load that is ridden before it costs less.
        return _grow(week.brief.lineup(map(_favoured_if_early, week.ours)))
    return sized


def _worth(brief: Brief, need: Need, option: Option) -> float:
    weights = brief.diary.situation.figures.weights
    if option.role is Role.OPENERS:
        return weights.openers
    if need.is_owed and option.role is need.role:
        return weights.owed
    if need.date and option.role is need.role:
        return weights.camp_ride + weights.long_ride_work * option.long_tempo
    if option.role is Role.LIFT:
        is_crowding = leaves_one_ride(brief) or takes_a_day_at_home(brief, option.date)
        if is_crowding or _crowds_a_race_week(brief, need.rank):
            return weights.crowding_lift
        worth = weights.lifts[min(need.rank, len(weights.lifts) - 1)]
        return worth + weights.lift_for_muscle * brief.diary.situation.lifts_for_muscle
    if option.is_key:
        ranked = weights.keys
        is_lesser = option.role is Role.KEY and option.zone is not need.zone
        event, all_day = brief.target.event, brief.diary.situation.figures.season.events
        is_far = need.rank and event and event.minutes >= all_day.all_day_minutes
        worth = ranked[min(need.rank, len(ranked) - 1)] - weights.tempo_instead * is_lesser
        return worth - weights.second_key_for_distance * bool(is_far)
    if option.is_long_with_work:
        return weights.long_ride + weights.long_ride_work
    if need.is_scarce and option.role is Role.ENDURANCE:
        return weights.third_ride
    return {Role.LONG: weights.long_ride, Role.RECOVERY: weights.spin}.get(
        option.role or Role.ENDURANCE, weights.easy_ride
    )


def _crowds_a_race_week(brief: Brief, rank: int) -> bool:
    """A C race has cost the riding a day already, so a rider's second gym session gives way.

    So does the third of someone who lifts more than they ride, unless it is for muscle.
    """
    target, days = brief.target, sum(day.stated.minutes > 0 for day in brief.diary.days)
    is_short = brief.spare_day_minutes is not None and days < target.rides + target.lifts
    for_muscle = brief.diary.situation.lifts_for_muscle
    is_spare = rank >= 1 if target.lifts <= target.rides else rank >= 2 and not for_muscle
    is_spare &= not brief.diary.situation.profile.two_a_day
    return is_short and is_spare and not brief.mending and trains_through_a_race(brief)


def _is_unused(week: Lineup, option: Option) -> bool:
    """A stored session is kept, or moved, only once."""
    return not (
        option.written and any(o.written and o.replaces is option.replaces for o in week.ours)
    )


def _cheapest(beam: _Beam, brief: Brief, need: Need) -> _Beam:
    """The best weeks once one more need is met or left out.

    An option costs least in an empty week, so it is judged against a real one only when that price
    could still make the beam. Weeks with the same sessions, reached in another order, count once.
    """
    options = [one for one in options_for(brief, need) if not objection(brief.empty, one)]
    worths = [_worth(brief, need, one) for one in options]
    hopes = [cost_of(brief.empty, one) - worth for one, worth in zip(options, worths, strict=True)]
    queue = [(cost, w, _LEFT_OUT, True) for w, (cost, _) in enumerate(beam)]
    queue += [
        (c + hope, w, o, False) for w, (c, _) in enumerate(beam) for o, hope in enumerate(hopes)
    ]
    heapq.heapify(queue)
    best: dict[frozenset[object], tuple[float, Lineup]] = {}
    while queue and len(best) < _BEAM:
        cost, w, o, is_judged = heapq.heappop(queue)
        cost_so_far, week = beam[w]
        if is_judged:
            week = week if o == _LEFT_OUT else week.plus(options[o])
            key = frozenset((s.date, s.role, s.zone, s.heavy_legs, s.minutes) for s in week.ours)
            best.setdefault(key, (cost, week))
        elif _is_unused(week, options[o]) and not objection(week, options[o]):
            cost = cost_so_far + cost_of(week, options[o]) - worths[o]
            heapq.heappush(queue, (round(cost, 6), w, o, True))
    return sorted(best.values(), key=lambda each: each[0])


def _grow(week: Lineup) -> Sizing:
    """Each step goes to the ride that is furthest from its ideal, until a constraint objects."""
    growing = [one for one in week.ours if one.is_ride and not one.written]
    stops, first_minutes = [], week.brief.target.long_minutes

    def turn(one: Option) -> tuple[bool, float, dt.date]:
        is_first = one.role is Role.LONG and one.minutes < first_minutes
        waits = not (is_first or week.diary.day(one.date).is_camp)
        return waits, one.minutes / one.ideal_minutes, one.date

    while growing:
        ride = min(growing, key=turn)
        growing = [one for one in growing if one is not ride]
        others, longer = week.without(ride), _longer(week, ride)
        if stop := objection(others, longer):
            stops.append((ride, stop))
        else:
            week = others.plus(longer)
            growing.append(longer)
    return Sizing(week, stops)


def _longer(week: Lineup, ride: Option) -> Option:
    """By five minutes, or from two hours on by quarter hours, or to the end of its day."""
    step = 15 if ride.minutes >= 120 else 5
    minutes = (int(ride.minutes) // step + 1) * step
    if ride.minutes < (free := week.diary.day(ride.date).free_minutes // 5 * 5) < minutes:
        minutes = free
    tss = ride.tss + (minutes - ride.minutes) * ride.tss_per_minute
    return replace(ride, minutes=minutes, tss=tss, is_shortest=False)


def _favoured_if_early(option: Option) -> Option:
    is_early = option.date.weekday() < _EARLY_DAYS
    return replace(option, ideal_minutes=option.ideal_minutes * (1 + is_early))
