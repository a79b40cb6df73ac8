"""What makes one day better than another for the gym, and what it takes from the riding."""

from calendar import FRIDAY

from engine.athlete.profile import Race
from engine.athlete.vocabulary import BodyArea, Priority, Weekday
from engine.planning.gym_season import mainly_lifts
from engine.planning.lifts import rides_first
from engine.planning.search_weights import Weights
from engine.planning.season.lifting import competes_on_the_bike
from engine.planning.summary import KnownFrom, SessionSummary
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.record import Phase
from engine.planning.week.ride_costs import key_in
from engine.training.dates import WEEK

_LONG_DAYS = 2
_AMPLE_MINUTES = 120  # for a ride that shares its day


def gym_days(week: Lineup, new: Option, weights: Weights) -> float:
    """On the preferred days, at their full length, and evenly spread from week to week."""
    strength = week.diary.situation.profile.strength
    if new.is_ride or strength is None:
        return 0
    others = (one for one in (*week.ours, *week.diary.fixed) if one.sport is new.sport)
    if week.diary.situation.lifts_most_days:  # the next session of a split trains other muscles
        others = (o for o in others if not isinstance(o, Option) or abs(o.rank - new.rank) != 1)
    gaps = [abs((one.date - new.date).days) for one in others]
    cost = sum(weights.lifts_on_neighbouring_days / max(1, min(gap, 7 - gap)) ** 2 for gap in gaps)
    cost += weights.two_lifts_running * (1 in gaps and week.brief.target.lifts == 2)
    if not new.written:
        short = max(0, strength.preferred_workout_duration - new.minutes)
        cost += weights.short_lift_per_minute * short
    return cost - weights.preferred_gym_day * (Weekday.of(new.date) in strength.preferred_days)


def legs_are_trained(week: Lineup, new: Option, weights: Weights) -> float:
    if not new.spares_legs:
        return 0
    situation = week.diary.situation
    trained = sum(one.heavy_legs and not one.tss for one in (*week.ours, *week.diary.fixed))
    has_had_a_turn = new.rank and not situation.lifts_most_days
    races = any(one.race and one.race.priority is not Priority.C for one in week.diary.fixed)
    is_for_muscle = situation.lifts_most_days and situation.lifts_for_muscle
    has_nothing_else = BodyArea.SHOULDER in situation.injured_areas(new.date)
    is_wasted = (
        has_nothing_else and trained == 1 and mainly_lifts(situation, week.brief.target.race)
    )
    if trained and (is_for_muscle or is_wasted) and not races:
        return weights.untrained_legs if is_wasted else weights.spared_legs_for_muscle
    if trained and _takes_a_racers_day(week):
        return weights.racers_spared_legs
    if trained or has_had_a_turn or races:
        return weights.spared_legs
    if _can_miss_a_week(week):
        return weights.untrained_legs_at_upkeep
    is_every_week = any(o.hard and o.source is KnownFrom.WEEKLY for o in week.diary.fixed)
    is_dear = is_every_week or situation.lifts_for_muscle
    return weights.legs_never_trained if is_dear else weights.untrained_legs


def _takes_a_racers_day(week: Lineup) -> bool:
    situation, race = week.diary.situation, week.brief.target.race
    return bool(race and competes_on_the_bike(situation, race) and not situation.profile.two_a_day)


def _can_miss_a_week(week: Lineup) -> bool:
    """A rider at upkeep can do with light legs for a week, but not for two running."""
    situation = week.diary.situation
    before = situation.week_of(week.diary.monday - WEEK)
    if before is None or week.brief.target.phase not in (Phase.PEAK, Phase.TAPER):
        return False
    was_trained = any(plan.gym and plan.gym.heavy_legs for plan in situation.plans_in(before.date))
    return (was_trained or not before.block_week) and rides_first(situation.profile)


def legs_before_a_race(week: Lineup, new: Option, weights: Weights) -> float:
    """Even a race that is trained through is not ridden on sore legs."""
    if new.is_key and new.hard and race_while_sore(week, new):
        return weights.key_before_a_race
    return weights.race_on_sore_legs * bool(new.heavy_legs and race_while_sore(week, new))


def race_while_sore(week: Lineup, lift: Option) -> Race | None:
    """One that heavy leg work on this day would still be felt in."""
    sore_days = week.diary.situation.figures.legs.sore_days
    races = week.diary.day(lift.date).stated.races
    return next((race for race in races if 0 < (race.date - lift.date).days <= sore_days), None)


def riding_time_lost(week: Lineup, new: Option, weights: Weights) -> float:
    """Where hours are the limit, the gym takes a short day, unless the athlete chose another."""
    profile, spare = week.diary.situation.profile, week.brief.spare_day_minutes
    if new.is_ride or spare is None or profile.two_a_day or profile.strength is None:
        return 0
    if Weekday.of(new.date) in profile.strength.preferred_days:
        return 0
    usable = min(week.diary.day(new.date).free_minutes, week.brief.target.longest_minutes)
    return min(weights.most_for_lost_riding, weights.lost_riding_minute * max(0, usable - spare))


def long_days_are_ridden(week: Lineup, new: Option, weights: Weights) -> float:
    """Even in an easy week, and on a day that they prefer, the gym costs a long day's riding."""
    profile, figures = week.diary.situation.profile, week.diary.situation.figures
    free = week.diary.day(new.date).free_minutes
    is_raced = week.diary.has_race  # which has cost a day already
    least = figures.sizes.key_before_long_minutes if is_raced else figures.hardness.long_minutes
    if new.is_ride or profile.two_a_day or free < least:
        return 0
    as_long = sum(day.free_minutes >= free for day in week.diary.days)
    is_wanted = as_long <= min(_LONG_DAYS, week.brief.target.rides - 1)
    return weights.long_day_per_minute * min(free, figures.hardness.very_long_minutes) * is_wanted


def two_in_a_day(week: Lineup, new: Option, weights: Weights) -> float:
    """On a shared day, keep the hard days hard, and leave the ride its time."""
    cost = 0.0
    for other in week.on[new.date]:
        ride, lift = (new, other) if new.is_ride else (other, new)
        cost += weights.shared_day + weights.shared_easy_day * (not ride.is_key)
        cost += weights.shared_weekend_day * (new.date.weekday() > FRIDAY)
        cost += _crowding(week, ride, lift.minutes, weights)
    return cost


def _crowding(week: Lineup, ride: SessionSummary, lift_minutes: float, weights: Weights) -> float:
    if not isinstance(ride, Option):
        return 0
    minutes = week.diary.day(ride.date).stated.minutes
    wanted = min(ride.most_minutes, minutes, _AMPLE_MINUTES)
    left = min(wanted, minutes - lift_minutes)
    if ride.is_key and not ride.written:
        lost = key_in(week, ride, left, weights) - key_in(week, ride, wanted, weights)
        return weights.key_crowding_factor * lost
    return weights.crowding_per_minute * (wanted - left)
