"""What changing a stored week costs, and using a day of rest, in the points of `Weights`."""

from calendar import FRIDAY, MONDAY, SUNDAY

from engine.planning.search_weights import Weights
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import commutes_stand_in
from engine.training.session import Role


def change(week: Lineup, new: Option, weights: Weights) -> float:
    """The cost for change, as a reward for each thing that stays."""
    old = new.replaces
    if old is None:
        return -weights.same_as_last_week * ((new.date, new.role) in week.brief.last_week)
    if new.is_as_stored:
        return -weights.as_stored
    if old.date != new.date:
        lost_its_day = week.diary.day(old.date).free_minutes < old.minutes
        matters = (new.is_key and new.rank == 0) or new.role is Role.LONG
        return -(weights.moved_from_a_lost_day if lost_its_day and matters else weights.moved)
    is_alike = old.role is new.role and (not old.ride or old.ride.zone is new.zone)
    if old.id in week.brief.stale:
        return -weights.rewritten_in_place * is_alike
    return -(weights.same_day_and_role if is_alike else weights.same_day)


def eviction(week: Lineup, new: Option, weights: Weights) -> float:
    """For taking the day of a stored session of the other sport, which must then move or go."""
    if week.diary.situation.profile.two_a_day:
        return 0
    kept = (old for old in week.brief.stored if old.id not in week.brief.stale)
    return weights.evicting * any(o.date == new.date and bool(o.gym) is new.is_ride for o in kept)


def usual_rest_day(week: Lineup, new: Option, weights: Weights) -> float:
    """A rider rests after the weekend. A lifter's split starts on Monday, so Sunday is for rest."""
    if week.diary.situation.lifts_most_days and week.diary.days[MONDAY].stated.minutes:
        return weights.lifters_sunday * (new.date.weekday() == SUNDAY)
    if new.date.weekday() != MONDAY:
        return 0
    weekend = min(day.stated.minutes for day in week.diary.days[FRIDAY + 1 :])
    long_minutes = week.diary.situation.figures.hardness.long_minutes
    is_big = weekend >= long_minutes > 2 * week.diary.days[MONDAY].stated.minutes
    is_big &= not (new.spares_legs and week.diary.situation.profile.two_a_day)
    return weights.short_monday_after_two_long_days if is_big else weights.monday


def day_off(week: Lineup, new: Option, weights: Weights) -> float:
    """A commute does not spoil a rest day, but a short day without even that is better."""
    unfixed = [day for day in week.diary.days if not day.fixed]
    if [day.date for day in unfixed if not week.on[day.date]] != [new.date]:
        return 0
    roomy = week.diary.situation.figures.sizes.roomy_key_minutes
    easy = {new.date, *(one.date for one in week.ours if one.role is Role.ENDURANCE)}
    return weights.last_day_off * any(d.free_minutes < roomy for d in unfixed if d.date in easy)


def on_top_of_their_own(week: Lineup, new: Option, weights: Weights) -> float:
    """A run or a class takes none of its day's minutes, but a day that has room is better.

    In an easy week, the same goes for a commute and any ride.
    """
    day, is_restful = week.diary.day(new.date), new.is_ride and commutes_stand_in(week.brief)
    theirs = sum(o.minutes for o in day.fixed if o.background and (is_restful or not o.is_ride))
    is_overfull = theirs > 0 and theirs + new.minutes > day.stated.minutes
    if is_overfull and not new.is_ride and theirs >= day.stated.minutes:
        return weights.lift_on_a_full_day
    if is_overfull:
        return weights.key_on_an_overfull_day if new.is_key else weights.overfull_day
    return weights.second_outing * bool(theirs and is_restful and not new.is_key)


def masters_legs(week: Lineup, new: Option, weights: Weights) -> float:
    """A master's legs rest after the weekend, and are not lifted for beside key or long rides.

    A junior's are spared in the same way.
    """
    situation = week.diary.situation
    if not (situation.is_master(week.diary.monday) or situation.is_junior(week.diary.monday)):
        return 0
    is_after_the_weekend = new.date.weekday() == MONDAY and not week.diary.situation.lifts_most_days
    cost = weights.masters_legs_on_monday * (
        (new.heavy_legs or new.is_key) and is_after_the_weekend
    )
    for earlier, later in week.pairs(new):
        if earlier.heavy_legs and later.is_long(situation.figures.hardness):
            cost += weights.masters_long_after_heavy_legs
        elif earlier.is_key and later.heavy_legs:
            cost += weights.masters_legs_after_key
        elif earlier.is_key and later.is_long_with_work and week.diary.hard_of_their_own:
            cost += weights.masters_third_hard_day
    return cost
