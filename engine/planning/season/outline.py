"""The season, solved: each week's phase, load and long ride, from the fitness it starts with."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Discipline, Exertion, Priority, RidingGoal
from engine.planning.expected import routine_tss
from engine.planning.fitness import Fitness, weekly_tss
from engine.planning.race_room import is_short_b_race
from engine.planning.season.events import TargetEvent, event_of, long_ride_needed
from engine.planning.season.lifting import weeks_of_preparation
from engine.planning.season.loads import WeekLoad, WeekWish, has_little_to_shed, solve_loads
from engine.planning.season.long_length import (
    farthest_minutes,
    longest_recent_minutes,
    usual_long_minutes,
)
from engine.planning.season.outlook import (
    Outlook,
    b_race_of,
    follows_a_series,
    last_week_before,
    loading_weeks,
)
from engine.planning.season.restraint import has_a_leg_to_heal
from engine.planning.season.rests import Leeway, may_run_over
from engine.planning.season.rhythm import rhythm
from engine.planning.season.room import (
    WeekRoom,
    is_short_of_time,
    longest_day_minutes,
    room_of,
    usual_ride_minutes,
)
from engine.planning.situation import Situation
from engine.planning.summary import by_length
from engine.planning.week import Phase, Week
from engine.training.dates import WEEK, monday_of
from engine.training.session import Role, Sport

_NORMAL_WEEKS = 3
A_STEP_AT_A_TIME = "rides grow in length only a step at a time"
_FAR_ENOUGH = "a longer ride would cost more than it gives"
BEHIND_YOU = "your longest ride is done, and the last before the taper is shorter"


@dataclass(frozen=True, slots=True)
class SeasonWeek:
    view: Outlook
    room: WeekRoom
    load: WeekLoad
    longest_minutes: int
    """How far a ride may go, were there time and load for it."""
    why_no_longer: str
    sheds_hours: bool
    reached_minutes: float
    """The longest ride up to and in this week, the athlete's own and a camp's included."""


def plan_season(situation: Situation, start: Fitness, weeks: int | None = None) -> list[SeasonWeek]:
    """From the Sunday of `start`, by default to the next A race that is near enough to matter."""
    monday = monday_of(start.date + WEEK)
    last, first = last_week_before(situation, monday), monday
    if last:  # weeks between that are yet to be planned have their place in the rhythm too
        first = min(monday, max(last.date + WEEK, monday_of(situation.today)))
    skipped = (monday - first) // WEEK
    count = skipped + (weeks or _horizon(situation, monday))
    rooms = [room_of(situation, first + n * WEEK, start.ctl) for n in range(count)]
    form, leeway = 0 if skipped else start.form, _leeway(situation, start.ctl)
    first_weeks = max(leeway.first_weeks, weeks_of_preparation(situation, first))
    leeway = leeway._replace(first_weeks=first_weeks)
    views = rhythm(situation, rooms, form, leeway)[skipped:]
    rooms = rooms[skipped:]
    # A rider with little time is taken to be fresh, until the loads show that they are not.
    is_fresh = leeway.weeks or (_recovers_when_tired(situation) and has_little_time(situation))
    hopeful = [_if_fresh(view) if is_fresh or not view.after_weeks else view for view in views]
    hopeful[0] = _by_fatigue(situation, views[0], start)
    season = _solved(situation, hopeful, rooms, start)
    views = [_by_fatigue(situation, v, w.load.start) for v, w in zip(views, season, strict=True)]
    return season if views == hopeful else _solved(situation, views, rooms, start)


def has_little_time(situation: Situation) -> bool:
    """A little more is still little, but not with commutes or a very long day."""
    minutes, figures = usual_ride_minutes(situation), situation.figures
    least, most = figures.season.load.little_time_minutes
    if not least < minutes <= most:
        return minutes <= least
    rides = (one for one in situation.profile.weekly if one.sport is Discipline.RIDE)
    commutes = any(one.effort is Exertion.EASY for one in rides)
    return not commutes and longest_day_minutes(situation) < figures.hardness.very_long_minutes


def keeps_its_work_when_easier(situation: Situation) -> bool:
    """Few hours never tire a trained rider, but for a very long day or a call for regular rest."""
    is_hardy = _recovers_when_tired(situation) and not situation.is_beginner
    is_spread = longest_day_minutes(situation) < situation.figures.hardness.very_long_minutes
    return is_hardy and is_spread and has_little_time(situation)


def _keeps_its_hours_when_easier(situation: Situation, view: Outlook, room: WeekRoom) -> bool:
    """Others keep theirs only if they have no long day to shorten, or have lost hours already.

    A beginner does so in the build for a long event, which those hours are already short for.
    """
    event = event_of(situation, view.race) if view.race and view.phase is not Phase.BASE else None
    may_keep = not situation.is_beginner or is_long_event(situation, event)
    long_minutes = situation.figures.hardness.long_minutes
    has_none = has_little_time(situation) and longest_day_minutes(situation) < long_minutes
    is_short = is_short_of_time(situation, room)
    return is_short or (has_none and may_keep) or keeps_its_work_when_easier(situation)


def hours_only_hold_fitness(situation: Situation, ctl: float) -> bool:
    ramp = situation.figures.season.load.untiring_ramp_ctl
    return _recovers_when_tired(situation) and _hours_add_at_most(situation, ctl, ramp)


def is_long_event(situation: Situation, event: TargetEvent | None) -> bool:
    if event and event.is_ridden:
        return event.minutes >= situation.figures.season.events.long_minutes
    return (situation.profile.cycling or CyclingPreferences()).goal is RidingGoal.LONG_EVENTS


def _horizon(situation: Situation, monday: dt.date) -> int:
    lengths, race = situation.figures.season.phases, situation.next_race(monday, Priority.A)
    weeks = (race.date - monday) // WEEK + 1 if race else 0
    return max(weeks if weeks <= lengths.base_weeks + 2 else 0, lengths.least_horizon_weeks)


def _solved(
    situation: Situation, views: Sequence[Outlook], rooms: Sequence[WeekRoom], start: Fitness
) -> list[SeasonWeek]:
    easing = [later.is_easier for later in views[1:]] + [False]
    views = [replace(view, eases_next=eases) for view, eases in zip(views, easing, strict=True)]
    wishes = list(_wishes(situation, views, rooms, start))
    camp_share = situation.figures.sizes.camp_share_of_longest
    season, reached = [], longest_recent_minutes(situation, views[0].monday)
    for wish, load in zip(
        wishes,
        solve_loads(situation, wishes, start, usual_tss(situation, views[0].monday)),
        strict=True,
    ):
        in_camp = min(max(wish.room.camp_minutes), wish.longest_minutes * camp_share // 15 * 15)
        reached = max(reached, round(load.long_minutes / 5) * 5, in_camp, wish.room.own_longest)
        longest = wish.longest_minutes, wish.why_no_longer
        season.append(SeasonWeek(wish.view, wish.room, load, *longest, wish.sheds_hours, reached))
    return season


def _if_fresh(view: Outlook) -> Outlook:
    return replace(view, phase=view.if_fresh or view.phase)


def _recovers_when_tired(situation: Situation) -> bool:
    """Age, a lifter's gym and a stated rhythm ask for regular recovery whatever the hours."""
    profile, figures = situation.profile, situation.figures
    lifts = profile.strength.days_per_week if profile.strength else 0
    is_a_rider = profile.cycling is not None and lifts < figures.season.load.lifter_days
    return is_a_rider and may_run_over(situation)


def _leeway(situation: Situation, ctl: float) -> Leeway:
    figures = situation.figures.season
    if situation.is_beginner and has_little_time(situation) and _recovers_when_tired(situation):
        return Leeway(figures.phases.untiring_weeks, True)
    if not hours_only_hold_fitness(situation, ctl):
        rides_hold = _riding_tss(situation, ctl) <= weekly_tss(ctl, figures.load.untiring_ramp_ctl)
        starts_long = rides_hold and keeps_its_work_when_easier(situation)
        is_limited = _hours_add_at_most(situation, ctl, situation.settings.loading_ramp)
        is_limited &= _recovers_when_tired(situation)
        return Leeway(0, is_limited, first_weeks=int(starts_long))
    lengths = figures.phases
    is_short = has_little_time(situation) and loading_weeks(situation) == lengths.loading_weeks
    is_short &= not situation.profile.strength or situation.profile.strength.days_per_week == 1
    return Leeway(lengths.little_time_weeks if is_short else lengths.untiring_weeks, True)


def _hours_add_at_most(situation: Situation, ctl: float, ramp: float) -> bool:
    """Whether the usual hours, with the gym, tire the rider no more than this ramp would."""
    most_tss = _riding_tss(situation, ctl) + _gym_tss(situation) + _routine_on_top(situation)
    return most_tss <= weekly_tss(ctl, ramp)


def _riding_only_holds(situation: Situation, ctl: float) -> bool:
    """For a rider, as against someone whose recovery weeks are for the gym."""
    profile, figures = situation.profile, situation.figures.season.load
    lifts = profile.strength.days_per_week if profile.strength else 0
    most_tss = _riding_tss(situation, ctl) + _routine_on_top(situation)
    return lifts < figures.lifter_days and most_tss <= weekly_tss(ctl, figures.untiring_ramp_ctl)


def _gym_tss(situation: Situation) -> float:
    """Of a usual week."""
    strength = situation.profile.strength
    minutes = strength.days_per_week * strength.preferred_workout_duration if strength else 0
    return minutes * situation.figures.season.load.gym_load_per_minute


def _riding_tss(situation: Situation, ctl: float) -> float:
    """What the usual hours hold."""
    figures = situation.figures.season
    keys_tss = (1 + (ctl >= figures.emphasis.second_key_ctl)) * figures.load.key_extra_tss
    return usual_ride_minutes(situation) * figures.load.easy_tss_per_minute + keys_tss


def _routine_on_top(situation: Situation) -> float:
    """The load of their weekly sessions, less that of the riding which those stand in for."""
    rides = (one for one in situation.profile.weekly if one.sport is Discipline.RIDE)
    minutes = sum(one.minutes * len(one.days) for one in rides if one.effort is not Exertion.EASY)
    return routine_tss(situation) - minutes * situation.figures.season.load.easy_tss_per_minute


def _by_fatigue(situation: Situation, view: Outlook, start: Fitness) -> Outlook:
    if view.if_fresh is None:
        return view
    figures, is_short = situation.figures.season.load, has_little_time(situation)
    is_held = _hours_add_at_most(situation, start.ctl, figures.untiring_ramp_ctl)
    tired_from = figures.usual_easier_form if is_held else figures.least_tired_form
    race = b_race_of(situation, view.monday)  # a long one eases its week already
    is_raced = race is not None and not is_short_b_race(situation, race)
    if _recovers_when_tired(situation) and (is_short or not is_raced):
        tired_from = min(tired_from, max(figures.tired_form, -figures.tired_ctl_share * start.ctl))
        if view.after_weeks < loading_weeks(situation) and not is_raced:
            tired_from *= figures.short_block_form_factor
    if _riding_only_holds(situation, start.ctl) and not is_raced:
        tired_from -= figures.accustomed_gym_share * _gym_tss(situation) / 7
    if follows_a_series(situation, view.monday) and not is_short:
        tired_from = figures.fresh_form
    is_fresh = situation.profile.cycling and start.form > tired_from
    if is_fresh or not view.after_weeks:
        return _if_fresh(view)
    is_spent = start.form <= situation.figures.steps.spent_form
    return replace(view, starts_tired=True) if is_spent else view


def _wishes(
    situation: Situation, views: Sequence[Outlook], rooms: Sequence[WeekRoom], start: Fitness
) -> Iterator[WeekWish]:
    """The long ride may go a step past the longest so far, or to what the fitness suggests."""
    figures, step = situation.figures.season.load, situation.settings.long_ride_step_minutes
    usual = usual_long_minutes(situation, start.ctl)
    recent = longest_recent_minutes(situation, views[0].monday)
    only_holds = _riding_only_holds(situation, start.ctl) and start.form > figures.tired_form
    events = {race: event_of(situation, race) for race in {v.race for v in views} if race}
    for view, room in zip(views, rooms, strict=True):
        event = events[view.race] if view.race else None
        is_long = is_long_event(situation, event)
        most = farthest_minutes(situation, event, is_long=is_long)
        if event and not is_long and (view.weeks_out or 0) <= figures.short_event_weeks:
            by_fitness = situation.figures.sizes.taper_long_minutes_per_ctl * start.ctl
            most = min(most, max(figures.short_event_minutes, by_fitness))
        more = step * (1 + _takes_two_steps(situation, view, event if is_long else None, recent))
        if event and is_long and max(room.minutes) > longest_day_minutes(situation):
            more = max(more, round(recent * figures.freed_day_step_share))
        is_held = recent and has_a_leg_to_heal(situation, view.monday)
        minutes = min(recent if is_held else max(recent + more, usual), most)
        limit = _FAR_ENOUGH if minutes == most else A_STEP_AT_A_TIME
        is_done = recent >= max(most - step, figures.very_long_minutes)
        if event and is_long and view.weeks_out == 2 and is_done:
            minutes, limit = recent * figures.last_long_ride_share, BEHIND_YOU
        may_shed = view.is_easier and not room.races
        sheds_hours = may_shed and not _keeps_its_hours_when_easier(situation, view, room)
        is_taper = view.phase is Phase.TAPER
        share = (
            _taper_share(situation, view, room, start)
            if is_taper
            else _easier_share(situation, view, room, start)
        )
        if view.block_week:
            recent = max(recent, min(minutes, max(room.minutes)))
        elif view.is_easier and not sheds_hours:
            minutes = min(minutes, recent or usual)
        else:
            kept = max(figures.easy_week_long_ride_share, share * (sheds_hours or is_taper))
            minutes = min(minutes, recent or usual) * kept
            if view.phase is not Phase.RECOVERY:
                minutes = max(minutes, situation.figures.sizes.least_minutes[Role.LONG])
            else:
                minutes = min(minutes, figures.recovery_week_minutes[bool(view.after_race)])
        minutes = max(figures.long_ride_minutes, round(minutes / 15) * 15)
        yield WeekWish(view, room, minutes, is_long, sheds_hours, share, limit, only_holds)


def _takes_two_steps(
    situation: Situation, view: Outlook, long_event: TargetEvent | None, recent_minutes: float
) -> bool:
    """On a longer day than usual, and where single steps would end far short of the event."""
    figures = situation.figures.season
    if recent_minutes >= max(figures.load.double_step_minutes, longest_day_minutes(situation)):
        return True
    if long_event is None or recent_minutes < figures.load.hurried_step_minutes:
        return False
    loading = loading_weeks(situation)
    steps = ((view.weeks_out or 0) - figures.phases.taper_weeks) * loading / (loading + 1)
    reached = recent_minutes + steps * situation.settings.long_ride_step_minutes
    return reached < figures.events.near_share * long_ride_needed(long_event, figures.events)


def _easier_share(situation: Situation, view: Outlook, room: WeekRoom, start: Fitness) -> float:
    """Few hours are all kept: their week is easier by its intervals alone."""
    figures = situation.figures.season.load
    if room.races:
        is_trained_through = room.has_race(Priority.C)
        return (
            figures.easier_c_race_week_share if is_trained_through else figures.raced_easier_share
        )
    if _keeps_its_hours_when_easier(situation, view, room):
        return 1
    form = start.form if view.monday - start.date < WEEK else figures.usual_easier_form
    return by_length(form, figures.easier_share_by_form)


def _taper_share(situation: Situation, view: Outlook, room: WeekRoom, start: Fitness) -> float:
    """One that is still weeks away, or has a big day of their own, is taken to start tired."""
    figures = situation.figures.season.load
    if view.race and view.weeks_out and has_little_to_shed(situation, view.race, start.ctl):
        is_far = is_long_event(situation, event_of(situation, view.race))
        return 1 if is_far else figures.small_base_taper_share
    is_known = view.monday - start.date < WEEK and not room.has_own_long_ride
    form = start.form if is_known else situation.settings.form_floor
    form *= min(1, figures.taper_form_ctl / max(start.ctl, 1)) if is_known else 1
    short_minutes = situation.figures.season.events.short_minutes
    is_short = view.race and event_of(situation, view.race).minutes <= short_minutes
    by_form = figures.short_first_taper_by_form if is_short else figures.first_taper_by_form
    factors = figures.race_week_taper, by_length(form, by_form)
    factor = by_length(view.days_to_race, list(zip(figures.taper_days, factors, strict=True)))
    return min(1, situation.settings.taper_share * factor)


def normal_tss(situation: Situation, monday: dt.date, ctl: float) -> float:
    """What a C race's week is held against: a loading week from before the races began."""
    raced = {monday_of(race.date) for race in situation.races}
    since = monday - situation.figures.season.load.series_memory_weeks * WEEK
    weeks = [w for w in situation.weeks if since <= w.date < monday and w.date not in raced]
    loads = _undisturbed_loads(situation, weeks)[-_NORMAL_WEEKS:]
    return fmean(loads) if loads else weekly_tss(ctl, 0)


def usual_tss(situation: Situation, monday: dt.date) -> float:
    """Of the heaviest recent loading week that nothing disturbed, as it was planned."""
    since = monday - situation.figures.season.load.usual_memory_weeks * WEEK
    weeks = [week for week in situation.weeks if since <= week.date < monday]
    return max(_undisturbed_loads(situation, weeks), default=0)


def _undisturbed_loads(situation: Situation, weeks: Sequence[Week]) -> list[int]:
    return [
        sum(plan.tss for plan in situation.plans_in(week.date) if plan.sport is Sport.RIDE)
        + sum(one.tss for one in week.fixed if one.sport is not Discipline.STRENGTH)
        for week in weeks
        if week.loading and week.limited_by != "calendar"
        if not any(
            c.first_day < week.date + WEEK and c.last_day >= week.date for c in situation.camps
        )
    ]
