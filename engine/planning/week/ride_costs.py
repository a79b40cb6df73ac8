"""What makes one day better than another for a ride: its room, and the legs that it finds."""

import datetime as dt
from calendar import FRIDAY

from engine.athlete.vocabulary import Mode
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.search_weights import Weights
from engine.planning.season.events import long_ride_needed
from engine.planning.season.outline import has_little_time, is_long_event
from engine.planning.summary import SessionSummary
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.record import Phase
from engine.training.dates import DAY
from engine.training.session import Role

_NEED_AN_HOUR = (RideKind.TIME_TRIAL, RideKind.ROAD_RACE)


def room_to_ride(week: Lineup, new: Option, weights: Weights) -> float:
    """The long ride wants the longest day, and the main key ride room for its dose to grow."""
    if not new.is_ride or new.role is None:
        return 0
    free = week.diary.day(new.date).free_minutes
    room = weights.room_per_minute.get(new.role, 0) * min(free, new.most_minutes)
    if new.role is Role.LONG:
        return -room - weights.longest_day * (free >= week.brief.longest_day)
    return key_in(week, new, free, weights) if new.is_key else -room


def key_in(week: Lineup, key: Option, minutes: float, weights: Weights) -> float:
    """For a key ride that has only these minutes."""
    sizes = week.diary.situation.figures.sizes
    needs_less = week.diary.situation.lifts_most_days or week.brief.target.cuts_doses
    least = sizes.stub_key_minutes[needs_less]
    stub = weights.stub_key_per_minute * max(0, least - minutes)
    if week.brief.target.cuts_doses:
        return stub - weights.key_room_per_minute * min(minutes, sizes.key_minutes)
    kind = key.stimulus.kind if key.stimulus else None
    room = weights.room_per_minute[Role.KEY] * min(minutes, key.most_minutes)
    room *= weights.late_work_room_factor if kind and kind.ends_late else 1
    room += weights.key_room_per_minute * min(minutes, sizes.roomy_key_minutes)
    if key.zone not in Zone.VO2MAX.and_above:  # short efforts lose less to a short day
        room += weights.steady_room_per_minute * min(0, minutes - sizes.key_minutes)
    is_cramped = key.rank == 0 and minutes < sizes.roomy_key_minutes
    is_lost = kind in _NEED_AN_HOUR and minutes < sizes.key_minutes
    return stub + weights.cramped_main_key * is_cramped + weights.lost_rehearsal * is_lost - room


def room_to_grow(week: Lineup, new: Option, weights: Weights) -> float:
    """Before a long event, a long ride that fills its day never grows into a longer one."""
    brief, figures = week.brief, week.diary.situation.figures.season.events
    event, free = brief.target.event, week.diary.day(new.date).free_minutes
    if new.role is not Role.LONG or event is None or free > brief.target.longest_minutes:
        return 0
    if week.diary.camp_days or not is_long_event(week.diary.situation, event):
        return 0
    wanted = min(brief.longest_day, long_ride_needed(event, figures))
    return weights.stunted_long_ride_per_minute * max(0, wanted - free)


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
        if long_ride.role is Role.LONG and ride.role in rivals and _could_be_long(week, ride):
            works = long_ride.long_tempo and _is_ample(week, minutes(long_ride))
            if minutes(ride) > minutes(long_ride) and not works:
                return weights.outridden_long_ride
    return 0


def _could_be_long(week: Lineup, ride: Option) -> bool:
    """Not on the eve of a race, nor with work in it after heavy legs of their own."""
    is_sore = any(one.heavy_legs for one in week.diary.taking[ride.date - DAY])
    is_an_eve = any(one.race for one in week.on[ride.date + DAY])
    return not (is_an_eve or (is_sore and week.brief.target.long_work))


def _is_ample(week: Lineup, minutes: float) -> bool:
    """Twice the event holds its work, where hours are too few to give up a day for the order."""
    event, is_short_of_time = week.brief.target.event, week.brief.spare_day_minutes is not None
    return is_short_of_time and event is not None and minutes >= 2 * event.minutes


def long_days_running(week: Lineup, new: Option, weights: Weights) -> float:
    """Before an event of several days, as much as the shorter of two days in a row has room for."""
    event = week.brief.target.event
    is_due = event and event.days > 1 and week.brief.target.block_week
    if not (is_due and new.role in (Role.LONG, Role.ENDURANCE)):
        return 0

    def minutes(ride: SessionSummary) -> float:
        if not isinstance(ride, Option):
            return ride.minutes
        return min(ride.most_minutes, week.diary.day(ride.date).free_minutes)

    rides = (pair for pair in week.pairs(new) if all(o.is_ride and not o.is_key for o in pair))
    return -weights.second_day_per_minute * max((min(map(minutes, p)) for p in rides), default=0)


def squeezed_key(week: Lineup, new: Option, weights: Weights) -> float:
    """One key ride with room is worth more than two, of which one is both late and cramped."""
    cramped = {date for date in week.brief.cramped_days if date.weekday() >= FRIDAY}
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
        late += weights.late_key * (0 < to_go < sizes.taper_key_days)
    else:
        late = weights.late_key * (new.date.weekday() >= FRIDAY)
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
        is_gentle = earlier.role is None and earlier.is_gentle(hardness)
        cost += weights.long_work_after_hard * (was_hard_key and later.is_long_with_work)
        if later.is_key:
            cost += weights.key_after_ride * earlier.is_ride
            cost += weights.key_after_long * earlier.is_tiring(hardness)
            cost += weights.hard_after_long * (was_long and later.hard and not is_gentle)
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
            was_big |= earlier.minutes >= hardness.very_long_minutes
            was_big |= earlier.is_long_with_work and week.brief.longest_ride > hardness.long_minutes
            cost += weights.legs_after_a_big_day * (later.heavy_legs and was_big)
    return cost


def lost_to_a_spin(week: Lineup, new: Option, weights: Weights) -> float:
    """Enough for an endurance ride to take another day, where one is as good."""
    return weights.lost_to_a_spin * (new.role is Role.ENDURANCE and is_a_spin_day(week, new.date))


def is_a_spin_day(week: Lineup, date: dt.date) -> bool:
    """A short one between a key ride and a long one. Fresh legs on few hours need no spin."""
    situation, figures = week.diary.situation, week.diary.situation.figures
    is_between = week.diary.day(date).free_minutes <= figures.sizes.spin_day_minutes and any(
        (before.is_key and after.role is Role.LONG)
        or (before.is_long(figures.hardness) and after.is_key)
        for before in week.on[date - DAY]
        for after in week.on[date + DAY]
    )
    is_fresh = week.diary.start.form >= figures.steps.fresh_form
    return is_between and not (
        is_fresh and week.brief.target.phase.is_loading and has_little_time(situation)
    )


def rest_after_a_big_weekend(week: Lineup, new: Option, weights: Weights) -> float:
    """Four hours or a hard long ride, and a ride after it, are still felt on the third day."""
    hardness = week.diary.situation.figures.hardness
    if not (new.is_key and any(one.is_ride for one in week.on[new.date - DAY])):
        return 0
    return weights.key_after_long * any(
        one.minutes >= hardness.very_long_minutes or (one.hard and one.is_long(hardness))
        for one in week.on[new.date - 2 * DAY]
    )


def hard_days_spread(week: Lineup, new: Option, weights: Weights) -> float:
    before = new.is_key and any(o.hard and o.role is Role.LONG for o in week.on[new.date + 2 * DAY])
    after = (
        new.hard and new.role is Role.LONG and any(o.is_key for o in week.on[new.date - 2 * DAY])
    )
    return weights.hard_days_close * (before or after)


def demanding_days_together(week: Lineup, new: Option, weights: Weights) -> float:
    most = week.diary.situation.figures.legs.days_in_a_row
    return weights.too_many_demanding_days * max(0, week.demanding_run(new) - most)
