"""What a week has room for, and what it holds whatever we plan. No session is composed."""

import datetime as dt
from calendar import FRIDAY, MONDAY, SATURDAY, SUNDAY, THURSDAY, TUESDAY, WEDNESDAY
from dataclasses import dataclass

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Priority
from engine.planning.expected import expected_on, spared_tss
from engine.planning.race_room import room_for
from engine.planning.season.events import event_of
from engine.planning.season.outlook import is_mostly_lost
from engine.planning.situation import Situation
from engine.planning.summary import SessionSummary
from engine.training.dates import days_between, sunday_of
from engine.training.session import Role

_AS_RIDES_SPREAD = (SATURDAY, TUESDAY, THURSDAY, SUNDAY, WEDNESDAY, FRIDAY, MONDAY)
"""Among days with equal time, so that the solver does not stack a week's load on its first days."""


@dataclass(frozen=True, slots=True, kw_only=True)
class WeekRoom:
    """Each tuple of numbers runs from Monday to Sunday."""

    monday: dt.date
    minutes: tuple[int, ...]
    """On the days that our rides would take, camp days apart."""
    camp_minutes: tuple[int, ...]
    own_tss: tuple[float, ...]
    """Of the athlete's own sessions, races apart."""
    spared_tss: float
    """The part of that which they are told to skip."""
    own_minutes: float
    own_longest: float
    own_hard_days: int
    has_own_long_ride: bool
    race_tss: tuple[float, ...]
    races: tuple[Race, ...]
    days_off: int
    is_mostly_lost: bool
    gym_days: int
    """The most that the rides leave."""

    @property
    def ride_minutes(self) -> float:
        return sum(self.minutes) + sum(self.camp_minutes) + self.own_minutes

    def has_race(self, priority: Priority) -> bool:
        return any(race.priority is priority for race in self.races)


def room_of(situation: Situation, monday: dt.date, ctl: float) -> WeekRoom:
    days, hardness = days_between(monday, sunday_of(monday)), situation.figures.hardness
    expected = [expected_on(situation, day) for day in days]
    spared = [spared_tss(situation, *each) for each in zip(days, expected, strict=True)]
    near = [race for race in situation.races if -7 <= (race.date - monday).days < 14]
    free = [_free_minutes(situation, *each, near, ctl) for each in zip(days, expected, strict=True)]
    in_camp = [any(camp.covers(day) for camp in situation.camps) for day in days]
    theirs = [one for day in expected for one in day if one.is_ride and not one.background]
    rides = len({one.date for one in theirs if not one.race}) + any(one.race for one in theirs)
    for one in (one for one in theirs if one.hard and one.is_long(hardness) and not one.race):
        for beside in {one.date.weekday() - 1, one.date.weekday() + 1} & set(range(7)):
            is_before = beside < one.date.weekday()
            most = situation.figures.legs.minutes_beside(one.tss, ctl, is_before=is_before)
            free[beside] = min(free[beside], most)
    longest, most_beside = free.index(max(free)), beside_the_long_ride(situation, monday, ctl)
    own_long = [one for one in theirs if one.is_long(hardness) and not one.race]
    if _trains_for_distance(situation, monday):  # so ours outgrows a steady ride of theirs
        own_long = [one for one in own_long if not one.can_be_outridden(max(free), hardness)]
    for day in [one.date.weekday() for one in own_long if not one.hard] if own_long else [longest]:
        for beside in {day - 1, day + 1} & {n for n in range(7) if not in_camp[n]}:
            free[beside] = min(free[beside], most_beside or free[beside])
    at_home = [0 if camp else minutes for camp, minutes in zip(in_camp, free, strict=True)]
    ridden = _on_ride_days(situation, at_home, rides, 7 - sum(in_camp))
    unridden = sum(map(bool, at_home)) - sum(map(bool, ridden))
    return WeekRoom(
        monday=monday,
        minutes=tuple(
            minutes or _after_a_race(situation, day, theirs)
            for day, minutes in zip(days, ridden, strict=True)
        ),
        gym_days=7 if situation.profile.two_a_day else unridden,
        camp_minutes=tuple(all_ - home for all_, home in zip(free, at_home, strict=True)),
        own_tss=tuple(
            spare + sum(one.tss for one in day if not one.race)
            for spare, day in zip(spared, expected, strict=True)
        ),
        spared_tss=sum(spared),
        own_minutes=sum(one.minutes for one in theirs),
        own_longest=max((one.minutes for one in theirs if not one.race), default=0),
        own_hard_days=len({one.date for one in theirs if one.hard and not one.race}),
        has_own_long_ride=any(o in own_long or (o.race and o.is_long(hardness)) for o in theirs),
        race_tss=tuple(sum(one.tss for one in day if one.race) for day in expected),
        races=tuple(one.race for day in expected for one in day if one.race),
        is_mostly_lost=is_mostly_lost(situation, monday),
        days_off=sum(bool(situation.day_off(day)) for day in days),
    )


def is_short_of_time(situation: Situation, room: WeekRoom) -> bool:
    """Because its days have less than usual. A race or a club ride does not make it so."""
    days = days_between(room.monday, sunday_of(room.monday))
    free = [0 if situation.cannot_ride(day) else situation.minutes_on(day) for day in days]
    minutes = max(room.ride_minutes, sum(_on_ride_days(situation, free, 0, 7)))
    share = situation.figures.season.rhythm.short_of_time_share
    return minutes < share * usual_ride_minutes(situation) and not room.races


def _trains_for_distance(situation: Situation, monday: dt.date) -> bool:
    race = situation.next_race(monday, Priority.A)
    all_day_minutes = situation.figures.season.events.all_day_minutes
    return race is not None and event_of(situation, race).minutes >= all_day_minutes


def beside_the_long_ride(situation: Situation, monday: dt.date, ctl: float) -> int | None:
    """The most minutes on the day before or after it. An event of several days sets no limit."""
    figures, race = situation.figures, situation.next_race(monday, Priority.A)
    event = event_of(situation, race) if race else None
    if event and event.days > 1:
        return None
    least, per_ctl = figures.sizes.beside_long_minutes
    is_far = event is not None and event.minutes >= figures.season.events.long_minutes
    return (
        max(least, int(per_ctl * ctl // 15 * 15)) + figures.sizes.beside_long_far_minutes * is_far
    )


def longest_day_minutes(situation: Situation) -> int:
    """Of an ordinary week."""
    minutes: int = max(situation.profile.availability.model_dump().values())
    return minutes


def usual_ride_minutes(situation: Situation) -> float:
    """What an ordinary week holds, by the weekdays' time and the number of rides."""
    profile = situation.profile
    minutes = list(profile.availability.model_dump().values())
    return sum(_on_ride_days(situation, minutes, 0, 7))


def _free_minutes(
    situation: Situation,
    day: dt.date,
    expected: list[SessionSummary],
    races: list[Race],
    ctl: float,
) -> int:
    sports, sizes = situation.sports_on(day), situation.figures.sizes
    is_taken = any(not one.background for one in expected)
    if is_taken or situation.day_off(day) or not (sports is None or Discipline.RIDE in sports):
        return 0
    minutes = situation.minutes_on(day)
    for race in races:
        spacing, to_go = room_for(situation, race), (race.date - day).days
        gaps = spacing.before if to_go > 0 else spacing.after
        is_spin = abs(to_go) < gaps.get(Role.ENDURANCE, 0)
        most = (
            sizes.least_minutes[Role.RECOVERY] if is_spin else spacing.longest_minutes(to_go, ctl)
        )
        minutes = min(minutes, most or minutes)
    return minutes if minutes >= sizes.shortest_minutes else 0


def _after_a_race(situation: Situation, day: dt.date, theirs: list[SessionSummary]) -> int:
    """The easy riding that the day of a short C race is expected to hold."""
    sizes, hardness = situation.figures.sizes, situation.figures.hardness
    for one in theirs:
        if one.date == day and one.race and one.race.priority is Priority.C:
            left = situation.minutes_on(day) - one.minutes - sizes.race_warm_up_minutes
            is_worth_it = left >= sizes.least_minutes[Role.ENDURANCE] and not one.is_long(hardness)
            return int(min(left, sizes.usual_after_a_race_minutes)) * is_worth_it
    return 0


def _on_ride_days(
    situation: Situation, minutes: list[int], ridden: int, days_at_home: int
) -> tuple[int, ...]:
    """The roomiest days, less those that the gym and a rest day need.

    Two key rides and the long one come before a second gym session.
    """
    profile = situation.profile
    rides = profile.cycling.rides_per_week if profile.cycling else 0
    lifts = profile.strength.days_per_week if profile.strength and not profile.two_a_day else 0
    open_days = min(sum(map(bool, minutes)), 6 - ridden)
    kept = max(min(2, open_days), min(3 - ridden, open_days - 1))
    count = min(round(rides * days_at_home / 7) - ridden, max(open_days - lifts, kept))
    chosen = sorted(_AS_RIDES_SPREAD, key=lambda day: -minutes[day])[: max(0, count)]
    return tuple(minutes[day] if day in chosen else 0 for day in range(7))
