"""Finds the best-scoring arrangement of a week's sessions, by exact search.

A day's score depends only on the day before it and on how much has been placed, so dynamic
programming covers every arrangement. Sessions that do not fit forfeit their worth, which drops
the least important work first.
"""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.athlete.vocabulary import Weekday
from engine.cycling.zones import Zone
from engine.planning.frame import Frame
from engine.planning.openings import SHORTEST_MINUTES, Opening
from engine.planning.wishes import Wishes
from engine.training.dates import DAY
from engine.training.session import Role, Sport

# A week's score is the sum of these, so their sizes weigh one wish against another. They are ours.
_WORTH = {Role.OPENERS: 150, Role.KEY: 100, Role.LONG: 85, Role.ENDURANCE: 50, Role.RECOVERY: 35}
_FIRST_LIFT, _LATER_LIFT = 122, 62
_KEY_RANK, _MAIN_KEY_NOT_FIRST = (20, -20, -50), 5
_FIRST_RIDES, _FIRST_RIDES_BONUS = 3, 10
_PER_MINUTE = {Role.KEY: 0.15, Role.LONG: 0.3, Role.ENDURANCE: 0.12}
_KEY_PER_MINUTE, _CRAMPED_KEY = 0.3, 15
_USEFUL_KEY_MINUTES, LONGEST_KEY_MINUTES = 75, 180
_PREFERRED_DAY, _LONGEST_DAY = 22, 24
_SHORT_LIFT_PER_MINUTE = 0.6
_SPARED_LEGS, _ONLY_SPARED_LEGS = 12, 30
_KEY_AFTER_LONG, _KEY_AFTER_RIDE, _LONG_AFTER_KEY = 22, 3, 16
_LONG_AFTER_HEAVY_LEGS, _LIFT_AFTER_LIFT, _LIFT_AFTER_LONG = 6, 12, 14
_SHARED_DAY, _SHARED_EASY_DAY = 10, 4
_RIDE_AFTER_RIDE, _TEMPO_AFTER_HEAVY_LEGS = 1, 4
_MONDAY = 3  # the customary rest day, after the weekend
_LATE_KEY, _FRIDAY = 12, 4  # the long rides will tire the end of the week enough
_TAPER_KEY_PER_DAY = 2
_SAME_AS_BEFORE = 3
_SHORTEST_KEY, _SHORTEST_LONG, _SHORTEST_SHARED_RIDE = 30, 75, 30


@dataclass(frozen=True, slots=True)
class Slot:
    date: dt.date
    role: Role
    minutes: int
    """The most it may take."""
    spare_legs: bool = False
    zone: Zone | None = None
    """A key ride's."""


class _Eve(NamedTuple):
    """What a day leaves in the legs."""

    hard: bool = False
    long: bool = False
    rode: bool = False
    heavy: bool = False
    lifted: bool = False


class _Placed(NamedTuple):
    rides: int = 0
    keys: frozenset[Zone] = frozenset()
    long: bool = False
    lifts: int = 0
    heavy: bool = False
    rested: bool = False


_Pair = tuple[Slot | None, Slot | None]


class _Choice(NamedTuple):
    """One way to spend a day, with all that does not depend on the other days."""

    ride: Slot | None
    lift: Slot | None
    worth: float
    leaves: _Eve


def place(
    frame: Frame,
    openings: Sequence[Opening],
    wishes: Wishes,
    leg_days: Sequence[bool],
    habit: Mapping[tuple[int, Role], float],
) -> list[Slot]:
    """The best arrangement.

    `leg_days` says which of the coming lifts would be heavy on the legs. `habit` weighs the roles
    that each weekday held before, to keep one week like the next.
    """
    search = _Search(frame, wishes, leg_days, habit, max(one.minutes for one in openings))
    fixed = [_fixed_eve(frame, frame.monday + offset * DAY) for offset in range(-1, 8)]
    choices = [search.choices(one, fixed[n + 1], fixed[n + 2]) for n, one in enumerate(openings)]

    @cache
    def best(index: int, placed: _Placed, eve: _Eve) -> tuple[float, tuple[Slot, ...]]:
        if index == len(openings):
            return search.closing_score(placed), ()
        found: tuple[float, tuple[Slot, ...]] = (float("-inf"), ())
        for ride, lift, worth, leaves in choices[index]:
            if ride and not search.allows_ride(ride, placed, eve):
                continue
            if lift and not search.allows_lift(lift, placed, eve):
                continue
            is_free = not (ride or lift or openings[index].day.fixed)
            score, slots = best(index + 1, _count(placed, ride, lift, is_free), leaves)
            score += worth + (search.ride_score(ride, placed, eve) if ride else 0)
            score += search.lift_score(lift, placed, eve) if lift else 0
            if score > found[0]:
                found = score, (*filter(None, (ride, lift)), *slots)
        return found

    all_taken = all(opening.day.fixed for opening in openings)
    return list(best(0, _Placed(rested=all_taken), fixed[0])[1])


def same_as_before(
    roles: Sequence[tuple[dt.date, Role]], weight: float
) -> dict[tuple[int, Role], float]:
    return {(date.weekday(), role): _SAME_AS_BEFORE * weight for date, role in roles}


@dataclass(frozen=True)
class _Search:
    frame: Frame
    wishes: Wishes
    leg_days: Sequence[bool]
    habit: Mapping[tuple[int, Role], float]
    longest_day: int

    def choices(self, opening: Opening, today: _Eve, morrow: _Eve) -> list[_Choice]:
        """`today` and `morrow` describe what is fixed on this day and the next."""
        return [
            _Choice(ride, lift, self._worth(ride, lift), _leaves(ride, lift, today))
            for ride, lift in self._pairs(opening)
            if not (ride and ride.zone and (today.hard or morrow.hard))
            and not (lift and not lift.spare_legs and (morrow.heavy or morrow.hard))
        ]

    def _pairs(self, opening: Opening) -> Iterator[_Pair]:
        yield None, None
        for ride in self._rides(opening, opening.minutes):
            yield ride, None
        strength = self.frame.situation.profile.strength
        if not (strength and self.wishes.lifts and Role.LIFT in opening.roles):
            return
        wanted = max(SHORTEST_MINUTES, strength.preferred_workout_duration)
        shared = min(wanted, opening.minutes - _SHORTEST_SHARED_RIDE)
        can_share = self.frame.situation.profile.two_a_day and not opening.day.fixed
        for spared in (True,) if opening.day.caution else (False, True):
            yield None, Slot(opening.date, Role.LIFT, min(wanted, opening.minutes), spared)
            if can_share and shared >= SHORTEST_MINUTES and not opening.day.caution:
                for ride in self._rides(opening, opening.minutes - shared):
                    if ride.role is not Role.LONG:
                        yield ride, Slot(opening.date, Role.LIFT, shared, spared)

    def _rides(self, opening: Opening, minutes: int) -> Iterator[Slot]:
        roles = opening.roles if self.frame.situation.profile.cycling else frozenset()
        if Role.OPENERS in roles and self.wishes.rides:
            yield Slot(opening.date, Role.OPENERS, minutes)
        if Role.KEY in roles and minutes >= _SHORTEST_KEY:
            yield from (
                Slot(opening.date, Role.KEY, minutes, zone=z) for z in self.wishes.key_zones
            )
        longest = min(minutes, self.wishes.longest_minutes)
        if Role.LONG in roles and self.wishes.long_ride and longest >= _SHORTEST_LONG:
            yield Slot(opening.date, Role.LONG, minutes)
        easy = next((role for role in (Role.ENDURANCE, Role.RECOVERY) if role in roles), None)
        if easy:
            yield Slot(opening.date, easy, minutes)

    def allows_ride(self, ride: Slot, placed: _Placed, eve: _Eve) -> bool:
        if placed.rides >= self.wishes.rides or (ride.role is Role.LONG and placed.long):
            return False
        zone = ride.zone
        return not (zone and (zone in placed.keys or eve.hard or (eve.heavy and zone.is_hard)))

    def allows_lift(self, lift: Slot, placed: _Placed, eve: _Eve) -> bool:
        if placed.lifts >= self.wishes.lifts:
            return False
        return lift.spare_legs or (self.leg_days[placed.lifts] and not eve.heavy)

    def ride_score(self, ride: Slot, placed: _Placed, eve: _Eve) -> float:
        score = _FIRST_RIDES_BONUS * (placed.rides < _FIRST_RIDES)
        if ride.zone:
            score -= _MAIN_KEY_NOT_FIRST * bool(
                placed.keys and ride.zone is self.wishes.key_zones[0]
            )
            score -= _TEMPO_AFTER_HEAVY_LEGS * eve.heavy
            return score - (_KEY_AFTER_LONG if eve.long else _KEY_AFTER_RIDE * eve.rode)
        if ride.role is Role.LONG:
            return score - _LONG_AFTER_HEAVY_LEGS * eve.heavy - _LONG_AFTER_KEY * eve.hard
        return score - _RIDE_AFTER_RIDE * eve.rode

    def lift_score(self, lift: Slot, placed: _Placed, eve: _Eve) -> float:
        score = _LATER_LIFT if placed.lifts else _FIRST_LIFT
        score -= _SPARED_LEGS * (lift.spare_legs and self.leg_days[placed.lifts])
        return score - _LIFT_AFTER_LIFT * eve.lifted - _LIFT_AFTER_LONG * eve.long

    def closing_score(self, placed: _Placed) -> float:
        if not placed.rested:
            return float("-inf")
        legs_went_untrained = any(self.leg_days[: placed.lifts]) and not placed.heavy
        return -_ONLY_SPARED_LEGS if legs_went_untrained else 0

    def _worth(self, ride: Slot | None, lift: Slot | None) -> float:
        slots = [slot for slot in (ride, lift) if slot]
        worth = sum(self.habit.get((slot.date.weekday(), slot.role), 0) for slot in slots)
        worth -= _MONDAY * any(slot.date == self.frame.monday for slot in slots)
        if ride:
            worth += self._ride_worth(ride)
        if lift and (strength := self.frame.situation.profile.strength):
            worth += _PREFERRED_DAY * (Weekday.of(lift.date) in strength.preferred_days)
            worth -= _SHORT_LIFT_PER_MINUTE * max(
                0, strength.preferred_workout_duration - lift.minutes
            )
        if ride and lift:  # on a shared day, keep the hard days hard
            worth -= _SHARED_DAY + (0 if ride.role is Role.KEY else _SHARED_EASY_DAY)
        return worth

    def _ride_worth(self, ride: Slot) -> float:
        if ride.zone:
            return self._key_worth(ride, self.wishes.key_zones.index(ride.zone))
        useful = min(ride.minutes, self.wishes.longest_minutes)
        worth = _WORTH[ride.role] + _PER_MINUTE.get(ride.role, 0) * useful
        return worth + _LONGEST_DAY * (ride.role is Role.LONG and ride.minutes >= self.longest_day)

    def _key_worth(self, ride: Slot, rank: int) -> float:
        """The main key ride's dose needs room to grow. A taper's are short, and best done early."""
        worth, weekday = _WORTH[Role.KEY] + _KEY_RANK[rank], ride.date.weekday()
        if self.wishes.taper:
            return worth + _KEY_PER_MINUTE * min(ride.minutes, 60) - _TAPER_KEY_PER_DAY * weekday
        useful = min(ride.minutes, self.wishes.longest_minutes, LONGEST_KEY_MINUTES)
        is_cramped = rank == 0 and ride.minutes < _USEFUL_KEY_MINUTES
        return (
            worth
            + _PER_MINUTE[Role.KEY] * useful
            + _KEY_PER_MINUTE * min(ride.minutes, _USEFUL_KEY_MINUTES)
            - _CRAMPED_KEY * is_cramped
            - _LATE_KEY * (weekday >= _FRIDAY)
        )


def _fixed_eve(frame: Frame, date: dt.date) -> _Eve:
    fixed = frame.fixed_on(date)
    return _Eve(
        hard=any(one.hard for one in fixed),
        long=any(one.role is Role.LONG for one in fixed),
        rode=any(one.sport == Sport.RIDE for one in fixed),
        heavy=any(one.heavy_legs for one in fixed),
        lifted=any(one.sport == Sport.STRENGTH for one in fixed),
    )


def _leaves(ride: Slot | None, lift: Slot | None, fixed: _Eve) -> _Eve:
    role = ride.role if ride else None
    return _Eve(
        fixed.hard or role is Role.KEY,
        fixed.long or role is Role.LONG,
        fixed.rode or bool(ride),
        fixed.heavy or bool(lift and not lift.spare_legs),
        fixed.lifted or bool(lift),
    )


def _count(placed: _Placed, ride: Slot | None, lift: Slot | None, is_free: bool) -> _Placed:
    role = ride.role if ride else None
    return _Placed(
        placed.rides + bool(ride),
        placed.keys | {ride.zone} if ride and ride.zone else placed.keys,
        placed.long or role is Role.LONG,
        placed.lifts + bool(lift),
        placed.heavy or bool(lift and not lift.spare_legs),
        placed.rested or is_free,
    )
