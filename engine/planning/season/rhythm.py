"""Which weeks load, rest and taper. Races and camps fix some, and the cheapest path the others."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from engine.athlete.profile import Profile, Race
from engine.athlete.routine import Away
from engine.athlete.vocabulary import Discipline, Exertion, LiftingGoal, Priority, Weekday
from engine.planning.season.events import event_of
from engine.planning.season.room import WeekRoom, usual_ride_minutes
from engine.planning.situation import Situation
from engine.planning.week import Phase, Week
from engine.training.dates import DAY, WEEK, days_between, monday_of

_ROLLING_BLOCKS = (Phase.BASE, Phase.BUILD, Phase.BUILD)
_LEAST_BUILDING_GYM_DAYS = 2  # Rønnestad 2010
_LEAST_BUILDING_RIDES = 4  # for someone who asks for more. Ours.


@dataclass(frozen=True, slots=True)
class Outlook:
    """A week's place in the season."""

    monday: dt.date
    phase: Phase
    block: int = 0
    block_week: int = 0
    race: Race | None = None
    """The A race being prepared for."""
    after_race: Race | None = None
    overreached: bool = False
    camp: Away | None = None
    """The camp that ends this block."""
    after_camp: Away | None = None
    if_fresh: Phase | None = None
    """For a rest between two blocks: its phase if the athlete is too fresh to need recovery."""
    after_weeks: int = 0
    """And the loading weeks before it. With none, it is an easy start to the season."""

    @property
    def is_easier(self) -> bool:
        """It ends a block with less intensity, and keeps its hours."""
        return self.phase is self.if_fresh

    @property
    def days_to_race(self) -> int:
        return (self.race.date - self.monday).days if self.race else 0

    @property
    def weeks_out(self) -> int | None:
        """Before race week."""
        return (race_week(self.race) - self.monday).days // 7 if self.race else None

    @property
    def block_weeks_out(self) -> int:
        """The same for its block's first week, since a block keeps to one purpose."""
        return (self.weeks_out or 0) + max(0, self.block_week - 1)


class Leeway(NamedTuple):
    """How far a block may run on, for a rider whose hours are the limit."""

    weeks: int = 0
    through_races: bool = False


def rhythm(
    situation: Situation, rooms: Sequence[WeekRoom], form: float, leeway: Leeway
) -> list[Outlook]:
    """It carries on from the weeks that were lived. `form` is what the first week starts with."""
    block, streak = _so_far(situation, rooms[0].monday)
    views = [_fixed(situation, room.monday) for room in rooms]
    if form <= situation.form_floor and _is_open(views[0]):
        views[0] = replace(views[0], phase=Phase.RECOVERY, overreached=True)
    rests = _rests(situation, rooms, views, streak or 0, leeway)
    for index, (room, view) in enumerate(zip(rooms, views, strict=True)):
        if view.phase.is_loading and not rests[index]:
            if streak == 0:
                block += 1
                if view.race is None and _starts_afresh(situation, view.monday):
                    block += -block % len(_ROLLING_BLOCKS)
            streak = (streak or 0) + 1
            view = replace(view, block_week=streak)
            view = replace(view, phase=_loading_phase(situation, view, block))
        elif rests[index]:
            if_fresh = _loading_phase(situation, replace(view, block_week=(streak or 0) + 1), block)
            view = replace(view, phase=Phase.RECOVERY, if_fresh=if_fresh, after_weeks=streak or 0)
        views[index] = replace(view, block=block)
        streak = 0 if _is_break(situation, room.days_off) else view.block_week
    return views


def race_week(race: Race) -> dt.date:
    """A race from Monday to Wednesday is prepared for in the week before it."""
    return monday_of(race.date - 3 * DAY)


def lesser_race(situation: Situation, monday: dt.date) -> Race | None:
    """The next B race, or else C race, that is near enough to train for."""
    until = monday + (situation.figures.season.phases.lesser_race_weeks + 1) * WEEK
    races = (situation.next_race(monday, priority) for priority in (Priority.B, Priority.C))
    return next((race for race in races if race and race.date < until), None)


def has_a_b_race(situation: Situation, monday: dt.date) -> bool:
    race = situation.next_race(monday, Priority.B)
    return race is not None and race.date < monday + WEEK


def follows_a_series(situation: Situation, monday: dt.date) -> bool:
    """Whether a series of C races ended last week."""
    races = (race for race in situation.races if race.priority is Priority.C)
    ago = [(monday - monday_of(race.date)) // WEEK for race in races]
    least = situation.figures.season.phases.tiring_series_races
    return 1 in ago and 0 not in ago and -1 not in ago and sum(0 < n <= 6 for n in ago) >= least


def loading_weeks(situation: Situation) -> int:
    """Three loading weeks to one easy, or two to one. Convention."""
    profile, lengths = situation.profile, situation.figures.season.phases
    if profile.cycling and profile.cycling.loading_weeks:
        return profile.cycling.loading_weeks
    is_short = situation.needs_care(situation.today)
    return lengths.short_loading_weeks if is_short else lengths.loading_weeks


def gym_days(situation: Situation, view: Outlook) -> int:
    """Once a week keeps strength while racing nears (Rønnestad 2010)."""
    strength = situation.profile.strength
    if strength is None:
        return 0
    is_raced = has_a_b_race(situation, view.monday) and not situation.lifts_for_muscle
    if view.phase in (Phase.PEAK, Phase.TAPER) or view.after_race or is_raced:
        return min(strength.days_per_week, max(1, strength.days_per_week // 2))
    if not view.block_week or (view.race and view.phase is Phase.BUILD):
        spare, cycling = _days_beside_the_rides(situation.profile), situation.profile.cycling
        rides = cycling.rides_per_week if cycling else 0
        if view.phase is Phase.RECOVERY and situation.is_master(view.monday):
            spare -= 1  # for a second day off
        left = rides + spare - _LEAST_BUILDING_GYM_DAYS
        is_crowded = left < _LEAST_BUILDING_RIDES < rides
        least = _LEAST_BUILDING_GYM_DAYS if view.block_week and not is_crowded else 1
        return min(strength.days_per_week, max(least, spare))
    return strength.days_per_week


def _days_beside_the_rides(profile: Profile) -> int:
    """In a rider's easy week or build, when the days cannot hold both, unless it is for muscle."""
    strength, rides = profile.strength, profile.cycling.rides_per_week if profile.cycling else 0
    is_a_rider = strength and rides >= strength.days_per_week and not profile.two_a_day
    if not (strength and is_a_rider) or strength.primary_goal is LiftingGoal.HYPERTROPHY:
        return 7
    theirs = (one for one in profile.weekly if one.sport is not Discipline.RIDE)
    taken = {day for one in theirs if one.effort is not Exertion.EASY for day in one.days}
    minutes = profile.availability.model_dump()
    return min(6 - len(taken), sum(bool(minutes[d]) for d in Weekday if d not in taken)) - rides


def _fixed(situation: Situation, monday: dt.date) -> Outlook:
    """What races and camps make of a week. One that they leave open comes back as base."""
    lengths = situation.figures.season.phases
    view = Outlook(monday, Phase.BASE, race=situation.next_race(monday, Priority.A))
    if (view.weeks_out or 0) > lengths.base_weeks:
        view = replace(view, race=None)
    raced = _follows_a_race(situation, monday)
    weeks_out = lengths.base_weeks if view.weeks_out is None else view.weeks_out
    if weeks_out < 0:  # a race early in the week: the rest of the week recovers from it
        return replace(view, phase=Phase.RECOVERY, after_race=view.race)
    if weeks_out == 0 or (weeks_out <= lengths.taper_weeks and not raced):
        return replace(view, phase=Phase.TAPER, after_race=raced)
    if raced:
        return replace(view, phase=Phase.RECOVERY, after_race=raced)
    camps = [
        c for c in situation.camps if (c.last_day - c.first_day).days + 1 >= lengths.block_camp_days
    ]
    for camp in camps:
        if camp.first_day < monday + 5 * DAY and _camp_week(camp) >= monday:
            return replace(view, camp=camp)
    camped = next((camp for camp in camps if _camp_week(camp) + WEEK == monday), None)
    return replace(view, phase=Phase.RECOVERY, after_camp=camped) if camped else view


def _rests(
    situation: Situation,
    rooms: Sequence[WeekRoom],
    views: Sequence[Outlook],
    streak: int,
    leeway: Leeway,
) -> tuple[bool, ...]:
    """Full blocks, the last of which runs into the taper, with rests where they cost least."""
    costs, most = situation.figures.season.rhythm, loading_weeks(situation)
    lengths = situation.figures.season.phases
    little_minutes = usual_ride_minutes(situation) * costs.short_of_time_share
    began = situation.weeks[0].date if situation.weeks else views[0].monday
    raced = {monday_of(race.date) for race in situation.races if race.priority is Priority.C}

    b_races = (race for race in situation.races if race.priority is Priority.B)
    eased = {
        monday_of(race.date)
        for race in b_races
        if event_of(situation, race).minutes < situation.figures.hardness.long_minutes
    }

    def longest(monday: dt.date, streak: int) -> int:
        races = sum(monday - n * WEEK in raced for n in range(streak + 1)) * leeway.through_races
        return max(most + leeway.weeks, min(most + races, lengths.longest_raced_weeks))

    def cut_short(streak: int) -> float:
        return costs.block_of_weeks[streak] if streak < most else 0

    @cache
    def cheapest(index: int, streak: int) -> tuple[float, tuple[bool, ...]]:
        if index == len(views):
            return 0, ()
        room, view = rooms[index], views[index]
        if view.camp:
            choices = [(costs.block_of_weeks[0] * (streak >= most), streak + 1, False)]
        elif not _is_open(view):
            is_last = view.phase is Phase.TAPER and (
                index == 0 or views[index - 1].phase.is_loading
            )
            b_race = situation.next_race(view.monday - 2 * WEEK, Priority.B)
            has_raced = streak == 1 and b_race and b_race.date < view.monday - WEEK
            is_short = is_last and streak < most and not has_raced
            choices = [(costs.last_block_of_weeks[streak] if is_short else 0, 0, False)]
        elif _is_break(situation, room.days_off):
            choices = [(0, 0, streak >= most)]
        else:
            is_first_block = view.monday - streak * WEEK == began
            resting = cut_short(streak) * (costs.first_block_factor if is_first_block else 1)
            resting += costs.c_race * room.has_race(Priority.C)
            resting += costs.after_a_series * follows_a_series(situation, view.monday)
            resting += costs.b_race * room.has_race(Priority.B)
            beside = {view.monday - WEEK, view.monday + WEEK}
            resting += costs.beside_a_b_race * bool(eased & beside)
            resting += costs.short_of_time * (room.ride_minutes < little_minutes and not room.races)
            is_early = view.weeks_out is None or view.weeks_out > lengths.peak_weeks
            resting += costs.needless_rest * max(0, most + leeway.weeks - max(streak, most))
            runs_on = is_early and streak < longest(view.monday, streak)
            choices = [(0.0, streak + 1, False)] * (streak < most or runs_on)
            if is_early and streak == most and not choices and _may_run_over(situation):
                choices.append((costs.long_block, streak + 1, False))
            if streak:
                choices.append((resting, 0, True))
            elif view.monday == began or _follows_a_race(situation, view.monday - WEEK):
                choices.append((costs.easy_start, 0, True))
        paths, stored = [], situation.week_of(view.monday)
        for cost, after, rests in choices:
            cost += costs.changed_week * bool(stored and rests == bool(stored.block_week))
            later_cost, later = cheapest(index + 1, after)
            paths.append((cost + later_cost * (1 + costs.per_week_ahead), (rests, *later)))
        return min(paths)

    return cheapest(0, streak)[1]


def _may_run_over(situation: Situation) -> bool:
    """A beginner's short blocks are a caution, where a master's or a stated rhythm is a need."""
    cycling = situation.profile.cycling
    is_stated = cycling is not None and cycling.loading_weeks is not None
    return situation.is_beginner and not (is_stated or situation.is_master(situation.today))


def _follows_a_race(situation: Situation, monday: dt.date) -> Race | None:
    """The A race that this week recovers from."""
    raced = situation.next_race(monday - 4 * DAY, Priority.A)
    return raced if raced and raced.date < monday else None


def _is_open(view: Outlook) -> bool:
    return view.phase.is_loading and not view.camp


def _is_break(situation: Situation, days_off: int) -> bool:
    return days_off >= situation.figures.season.phases.break_days_off


def _camp_week(camp: Away) -> dt.date:
    """A camp that ends by Wednesday belongs to the week before, and its own week recovers."""
    return monday_of(camp.last_day - 3 * DAY)


def _loading_phase(situation: Situation, view: Outlook, block: int) -> Phase:
    lengths = situation.figures.season.phases
    if view.weeks_out is None:
        near = (abs(race.date - view.monday) // WEEK for race in situation.races)
        in_series = (
            sum(weeks <= lengths.lesser_race_weeks for weeks in near) >= lengths.series_races
        )
        is_racing = in_series and lesser_race(situation, view.monday)
        return Phase.BUILD if is_racing else _ROLLING_BLOCKS[block % len(_ROLLING_BLOCKS)]
    if view.weeks_out <= lengths.peak_weeks:
        return Phase.PEAK
    return Phase.BUILD if view.block_weeks_out <= lengths.build_weeks else Phase.BASE


def _starts_afresh(situation: Situation, monday: dt.date) -> bool:
    """After an A race or a break, rolling blocks begin again with base (Friel)."""
    since = monday - 2 * WEEK
    race = situation.next_race(since, Priority.A)
    if race and race.date < monday:
        return True
    return bool(situation.profile.cycling) and situation.had_a_break(since, monday - DAY)


def last_week_before(situation: Situation, monday: dt.date) -> Week | None:
    earlier = (week for week in reversed(situation.weeks) if week.date < monday)
    return next((week for week in earlier if not situation.is_lead_in(week.date)), None)


def _so_far(situation: Situation, monday: dt.date) -> tuple[int, int | None]:
    """The block, and its loading weeks. A week mostly missed was a rest, whatever was planned."""
    if (week := last_week_before(situation, monday)) is None:
        return 0, None
    days_off = sum(bool(situation.day_off(d)) for d in days_between(week.date, week.date + 6 * DAY))
    plans = situation.plans_in(week.date)
    missed = sum(plan.status.is_called_off for plan in plans)
    extra = sum(not w.plan_id and monday_of(w.date) == week.date for w in situation.workouts)
    rested = _is_break(situation, days_off) or missed - extra > len(plans) * 2 / 3
    return week.block, 0 if rested or week.date + WEEK < monday else week.block_week
