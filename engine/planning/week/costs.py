"""What makes one place for a session better than another, in the points of `Weights`."""

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Mode, Priority, Weekday
from engine.planning.figures import Weights
from engine.planning.summary import SessionSummary
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import commutes_stand_in
from engine.planning.week.record import Phase
from engine.training.dates import DAY
from engine.training.session import Role

_MONDAY, _FRIDAY, _SUNDAY = 0, 4, 6
_LONG_DAYS = 2
_AMPLE_MINUTES = 120  # for a ride that shares its day
_DAYS_OF_A_LIFTER = 4  # from here on, gym days cannot all be a day apart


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
    if _is_a_lifter(week) and week.diary.days[_MONDAY].stated.minutes:
        return weights.lifters_sunday * (new.date.weekday() == _SUNDAY)
    if new.date.weekday() != _MONDAY:
        return 0
    weekend = min(day.stated.minutes for day in week.diary.days[_FRIDAY + 1 :])
    long_minutes = week.diary.situation.figures.hardness.long_minutes
    is_big = weekend >= long_minutes > 2 * week.diary.days[_MONDAY].stated.minutes
    return weights.short_monday_after_two_long_days if is_big else weights.monday


def day_off(week: Lineup, new: Option, weights: Weights) -> float:
    """A commute does not spoil a rest day, but a short day without even that is better."""
    if (
        week.diary.day(new.date).free_minutes
        >= week.diary.situation.figures.sizes.roomy_key_minutes
    ):
        return 0
    free = (day.date for day in week.diary.days if not (day.fixed or week.on[day.date]))
    return weights.last_day_off * (list(free) == [new.date])


def on_top_of_their_own(week: Lineup, new: Option, weights: Weights) -> float:
    """A run or a class takes none of its day's minutes, but a day that has room is better.

    In an easy week, the same goes for a commute and a key ride.
    """
    day, is_restful = week.diary.day(new.date), new.is_key and commutes_stand_in(week.brief)
    theirs = sum(o.minutes for o in day.fixed if o.background and (is_restful or not o.is_ride))
    is_overfull = theirs > 0 and theirs + new.minutes > day.stated.minutes
    return is_overfull * (weights.key_on_an_overfull_day if new.is_key else weights.overfull_day)


def masters_legs(week: Lineup, new: Option, weights: Weights) -> float:
    """A master's legs rest after the weekend, and are not lifted for beside key or long rides."""
    situation = week.diary.situation
    if not situation.is_master(week.diary.monday):
        return 0
    is_after_the_weekend = new.date.weekday() == _MONDAY and not _is_a_lifter(week)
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


def room_to_ride(week: Lineup, new: Option, weights: Weights) -> float:
    """The long ride wants the longest day, and the main key ride room for its dose to grow."""
    if not new.is_ride or new.role is None:
        return 0
    free = week.diary.day(new.date).free_minutes
    room = weights.room_per_minute.get(new.role, 0) * min(free, new.most_minutes)
    if new.role is Role.LONG:
        return -room - weights.longest_day * (free >= week.brief.longest_day)
    return _key_in(week, new, free, weights) if new.is_key else -room


def _key_in(week: Lineup, key: Option, minutes: float, weights: Weights) -> float:
    """For a key ride that has only these minutes."""
    sizes = week.diary.situation.figures.sizes
    least = sizes.stub_key_minutes[_is_a_lifter(week) or week.brief.target.cuts_doses]
    stub = weights.stub_key_per_minute * max(0, least - minutes)
    if week.brief.target.cuts_doses:
        return stub - weights.key_room_per_minute * min(minutes, sizes.key_minutes)
    room = weights.room_per_minute[Role.KEY] * min(minutes, key.most_minutes)
    room += weights.key_room_per_minute * min(minutes, sizes.roomy_key_minutes)
    is_cramped = key.rank == 0 and minutes < sizes.roomy_key_minutes
    return stub + weights.cramped_main_key * is_cramped - room


def long_ride_is_longest(week: Lineup, new: Option, weights: Weights) -> float:
    """An easy or a key ride on a roomier day would be the week's real long ride."""
    if new.role not in (Role.LONG, Role.ENDURANCE, Role.KEY) or week.diary.camp_days:
        return 0

    def minutes(ride: Option) -> float:
        most = ride.most_minutes if ride.is_key else week.brief.target.longest_minutes
        return min(most, week.diary.day(ride.date).free_minutes)

    rivals = (Role.ENDURANCE, *[Role.KEY] * (not week.diary.situation.method.hard_days))
    for other in week.ours:
        long_ride, ride = (new, other) if new.role is Role.LONG else (other, new)
        if long_ride.role is Role.LONG and ride.role in rivals:
            works = long_ride.long_tempo and _is_ample(week, minutes(long_ride))
            if minutes(ride) > minutes(long_ride) and not works:
                return weights.outridden_long_ride
    return 0


def _is_ample(week: Lineup, minutes: float) -> bool:
    """Twice the event holds its work, where hours are too few to give up a day for the order."""
    event, is_short_of_time = week.brief.target.event, week.brief.spare_day_minutes is not None
    return is_short_of_time and event is not None and minutes >= 2 * event.minutes


def squeezed_key(week: Lineup, new: Option, weights: Weights) -> float:
    """One key ride with room is worth more than two, of which one is both late and cramped."""
    cramped = {date for date in week.brief.cramped_days if date.weekday() >= _FRIDAY}
    method = week.diary.situation.method
    if not (new.is_key and cramped) or method.hard_days or method.key_rides:
        return 0
    others = (one for one in week.ours if one.is_key)
    return weights.squeezed_key * any({new.date, one.date} & cramped for one in others)


def key_rides_early(week: Lineup, new: Option, weights: Weights) -> float:
    """The main one first, and all before the long rides tire the end of the week."""
    if not new.is_key:
        return 0
    keys = (one for one in week.ours if one.is_key)
    out_of_turn = any((one.rank < new.rank) != (one.date < new.date) for one in keys)
    race, sizes = week.brief.target.race, week.diary.situation.figures.sizes
    if week.brief.target.phase is Phase.TAPER:
        to_go = (race.date - new.date).days if race else 0
        off = abs(to_go - sizes.taper_key_days) if 0 < to_go < 7 else new.date.weekday()
        late = weights.taper_key_per_day * off
    else:
        late = weights.late_key * (new.date.weekday() >= _FRIDAY)
    return late + weights.main_key_second * out_of_turn


def key_ride_setting(week: Lineup, new: Option, weights: Weights) -> float:
    """Intervals go best by power, and on a day with no other riding."""
    if not new.is_key:
        return 0
    by_feel = week.diary.situation.venue_on(new.date)[1] is Mode.HR
    has_commute = any(one.background and one.is_ride for one in week.diary.day(new.date).fixed)
    return (
        weights.key_by_heart_rate * by_feel * week.brief.has_power
        + weights.key_beside_a_commute * has_commute
    )


def tired_legs(week: Lineup, new: Option, weights: Weights) -> float:
    """What each day leaves in the legs for the next."""
    hardness, cost = week.diary.situation.figures.hardness, 0.0
    for earlier, later in week.pairs(new):
        was_long, was_hard_key = earlier.is_long(hardness), earlier.is_key and earlier.hard
        cost += weights.long_work_after_hard * (was_hard_key and later.is_long_with_work)
        if later.is_key:
            cost += weights.key_after_ride * earlier.is_ride
            cost += weights.key_after_long * earlier.is_tiring(hardness)
            cost += weights.hard_after_long * (was_long and later.hard)
            cost += weights.key_after_long_work * earlier.is_long_with_work
            cost += weights.key_after_heavy_legs * earlier.heavy_legs
        elif later.is_tiring(hardness):
            is_long = later.is_long(hardness)
            cost += weights.long_after_hard * (is_long and (earlier.hard or earlier.is_key))
            cost += weights.long_after_heavy_legs * earlier.heavy_legs
        elif later.is_ride:
            cost += weights.ride_after_ride * earlier.is_ride
        elif later.role is Role.LIFT:
            cost += weights.lift_after_long * was_long
            was_big = earlier.race is not None or (was_long and earlier.hard)
            was_big |= earlier.is_long_with_work and _may_be_very_long(week)
            cost += weights.legs_after_a_big_day * (later.heavy_legs and was_big)
    return cost


def _may_be_very_long(week: Lineup) -> bool:
    minutes = min(week.brief.longest_day, week.brief.target.longest_minutes)
    return minutes >= week.diary.situation.figures.hardness.very_long_minutes


def rest_after_a_big_weekend(week: Lineup, new: Option, weights: Weights) -> float:
    """Four hours, and a ride on the day after, are still in the legs on the third day."""
    hours = week.diary.situation.figures.hardness.very_long_minutes
    if not (new.is_key and any(one.is_ride for one in week.on[new.date - DAY])):
        return 0
    return weights.key_after_long * any(o.minutes >= hours for o in week.on[new.date - 2 * DAY])


def hard_days_spread(week: Lineup, new: Option, weights: Weights) -> float:
    before = new.is_key and any(o.hard and o.role is Role.LONG for o in week.on[new.date + 2 * DAY])
    after = (
        new.hard and new.role is Role.LONG and any(o.is_key for o in week.on[new.date - 2 * DAY])
    )
    return weights.hard_days_close * (before or after)


def demanding_days_together(week: Lineup, new: Option, weights: Weights) -> float:
    most = week.diary.situation.figures.legs.days_in_a_row
    return weights.too_many_demanding_days * max(0, week.demanding_run(new) - most)


def gym_days(week: Lineup, new: Option, weights: Weights) -> float:
    """On the preferred days, at their full length, and evenly spread from week to week."""
    strength = week.diary.situation.profile.strength
    if new.is_ride or strength is None:
        return 0
    others = (one for one in (*week.ours, *week.diary.fixed) if one.sport is new.sport)
    if _is_a_lifter(week):  # the next session of a split trains other muscles
        others = (o for o in others if not isinstance(o, Option) or abs(o.rank - new.rank) != 1)
    gaps = (abs((one.date - new.date).days) for one in others)
    cost = sum(weights.lifts_on_neighbouring_days / max(1, min(gap, 7 - gap)) ** 2 for gap in gaps)
    if not new.written:
        short = max(0, strength.preferred_workout_duration - new.minutes)
        cost += weights.short_lift_per_minute * short
    return cost - weights.preferred_gym_day * (Weekday.of(new.date) in strength.preferred_days)


def legs_are_trained(week: Lineup, new: Option, weights: Weights) -> float:
    if not new.spares_legs:
        return 0
    trained = any(one.heavy_legs and not one.tss for one in (*week.ours, *week.diary.fixed))
    has_had_a_turn = new.rank and not _is_a_lifter(week)
    races = any(one.race and one.race.priority is not Priority.C for one in week.diary.fixed)
    return weights.spared_legs if trained or has_had_a_turn or races else weights.untrained_legs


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
    is_raced = any(day.has_race for day in week.diary.days)  # which has cost a day already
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
        cost += weights.shared_weekend_day * (new.date.weekday() > _FRIDAY)
        cost += _crowding(week, ride, lift.minutes, weights)
    return cost


def _crowding(week: Lineup, ride: SessionSummary, lift_minutes: float, weights: Weights) -> float:
    if not isinstance(ride, Option):
        return 0
    minutes = week.diary.day(ride.date).stated.minutes
    wanted = min(ride.most_minutes, minutes, _AMPLE_MINUTES)
    left = min(wanted, minutes - lift_minutes)
    if ride.is_key and not ride.written:
        lost = _key_in(week, ride, left, weights) - _key_in(week, ride, wanted, weights)
        return weights.key_crowding_factor * lost
    return weights.crowding_per_minute * (wanted - left)


def _is_a_lifter(week: Lineup) -> bool:
    strength = week.diary.situation.profile.strength
    return strength is not None and strength.days_per_week >= _DAYS_OF_A_LIFTER
