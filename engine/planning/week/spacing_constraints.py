"""Constraints on which sessions may follow one another, and how many a week holds."""

from calendar import FRIDAY

from engine.athlete.vocabulary import Level, Weekday
from engine.cycling.zones import Zone
from engine.planning.lifts import rides_first
from engine.planning.summary import SessionSummary
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.own_long_ride import carries_efforts
from engine.planning.week.precedence import trains_through_a_race
from engine.planning.week.record import Phase
from engine.training.dates import DAY, day_label
from engine.training.session import Role


def hard_days_apart(week: Lineup, new: Option) -> str | None:
    if other := new.hard and next((one for one in _near(week, new) if one.hard), None):
        return f"a hard ride would fall next to {_named(other)}"
    return None


def key_days_apart(week: Lineup, new: Option) -> str | None:
    """Tempo is not hard, but it is no recovery either, and two days of it make one long one."""
    is_tempo = new.zone is Zone.TEMPO
    near = (o for o in _near(week, new) if o.hard or o.is_key or (is_tempo and o.is_long_with_work))
    if other := new.is_key and next(near, None):
        return f"a key ride would fall next to {_named(other)}"
    tempo = (one for one in _near(week, new) if one.is_key and one.zone is Zone.TEMPO)
    if other := new.is_long_with_work and next(tempo, None):
        return f"more steady work would fall next to {_named(other)}"
    return None


def hard_rides_a_week(week: Lineup, new: Option) -> str | None:
    if not new.hard:
        return None
    situation = week.diary.situation
    cycling = situation.profile.cycling
    most = situation.figures.legs.most_hard_rides(cycling.level if cycling else Level.INTERMEDIATE)
    days = {one.date for one in (*week.diary.fixed, *week.ours) if one.hard}
    return f"the week already has {most} hard days" if len(days) >= most else None


def fresh_legs(week: Lineup, new: Option) -> str | None:
    hardness = week.diary.situation.figures.hardness
    for earlier, later in week.pairs(new):
        if earlier.heavy_legs and later.needs_fresh_legs(hardness):
            if earlier is new:
                return f"{_named(later)} needs fresh legs"
            return f"{_named(earlier)} is heavy on the legs"
    return None


def fresh_legs_to_come(week: Lineup, new: Option) -> str | None:
    """A long ride is placed at its shortest, and must be left room to grow very long."""
    hardness = week.diary.situation.figures.hardness
    for earlier, later in week.pairs(new):
        if earlier is new and new.heavy_legs and isinstance(later, Option):
            if later.role is Role.LONG and later.most_minutes >= hardness.very_long_minutes:
                return f"{_named(later)} needs fresh legs"
        elif earlier is new and new.heavy_legs and carries_efforts(week, later):
            return f"{_named(later)} needs fresh legs"
        elif later.role is Role.TEST and earlier.is_demanding(hardness):
            return "a test needs fresh legs"
    return None


def heavy_legs_apart(week: Lineup, new: Option) -> str | None:
    if other := new.heavy_legs and next((o for o in _near(week, new) if o.heavy_legs), None):
        return f"{_named(other)} is already heavy on the legs"
    return None


def heavy_legs_a_week(week: Lineup, new: Option) -> str | None:
    situation = week.diary.situation
    if not (new.heavy_legs and new.role is Role.LIFT and rides_first(situation.profile)):
        return None
    most, days = situation.figures.legs.riders_leg_days, sum(one.heavy_legs for one in week.ours)
    is_raced = week.diary.has_race
    if days and (is_raced or week.brief.target.phase is Phase.PEAK):
        return "one leg day keeps your strength while you race, or are about to"
    return f"{most} heavy leg days are enough beside your riding" if days >= most else None


def gym_days_apart(week: Lineup, new: Option) -> str | None:
    """Full-body sessions train the same muscles, which need a day off in any three."""
    situation, strength = week.diary.situation, week.diary.situation.profile.strength
    if new.role is not Role.LIFT or strength is None or situation.lifts_a_split:
        return None
    days = {new.date, *(one.date for one in week.ours if one.role is Role.LIFT)}
    is_a_run = any({day + DAY, day + 2 * DAY} <= days for day in days)
    is_asked_for = all(Weekday.of(day) in strength.preferred_days for day in days)
    return "three gym days would come in a row" if is_a_run and not is_asked_for else None


def demanding_days_in_a_row(week: Lineup, new: Option) -> str | None:
    situation = week.diary.situation
    most = situation.figures.legs.masters_days_in_a_row
    if situation.is_master(week.diary.monday) and week.demanding_run(new) > most:
        return f"over {most} demanding days in a row would leave too little time to recover"
    return None


def easy_around_a_big_day(week: Lineup, new: Option) -> str | None:
    """One that the athlete has fixed, and that is both hard and long."""
    figures = week.diary.situation.figures
    for side, date in (
        (("after", new.date - DAY), ("before", new.date + DAY)) if new.is_ride else ()
    ):
        for other in week.diary.taking[date]:
            if not (other.hard and other.is_long(figures.hardness)):
                continue
            ctl = week.diary.start.ctl
            most = figures.legs.minutes_beside(other.tss, ctl, is_before=side == "before")
            most += _minutes_owed_to_a_race(week) * (side == "after")
            if new.minutes > most or new.role is Role.LONG:
                return f"the day {side} {_named(other)} is kept to {most} easy minutes"
    return None


def short_key_before_the_long_ride(week: Lineup, new: Option) -> str | None:
    most = _most_minutes_on_an_eve(week)
    for earlier, later in week.pairs(new):
        if earlier.is_key and earlier.minutes > most and later.role is Role.LONG:
            return f"a key ride on the day before the long ride is kept to {most} minutes"
    return None


def one_long_day(week: Lineup, new: Option) -> str | None:
    """Two in a row are for a camp, or for an event of several days."""
    hardness, target = week.diary.situation.figures.hardness, week.brief.target
    if week.diary.camp_days or (most := target.beside_the_long_ride_minutes) is None:
        return None
    most += _minutes_owed_to_a_race(week)
    for pair in week.pairs(new):
        for easy, long_ride in (pair, pair[::-1]):
            is_theirs = long_ride.is_long(hardness) and not (long_ride.role or long_ride.hard)
            is_long = long_ride.role is Role.LONG or (is_theirs and long_ride.is_ride)
            if is_long and easy.role is Role.ENDURANCE and easy.minutes > most:
                return f"the day beside the long ride is kept to {most} minutes, for recovery"
    return None


def _minutes_owed_to_a_race(week: Lineup) -> int:
    """A short midweek race keeps longer days from use, and the weekend gives some back."""
    situation = week.diary.situation
    raced = [one.date for one in week.diary.fixed if one.race]
    is_owed = trains_through_a_race(week.brief) and max(raced).weekday() < FRIDAY
    if not is_owed or situation.needs_care(week.diary.monday):
        return 0
    weekdays = (situation.minutes_on(day.date) for day in week.diary.days[:FRIDAY])
    lost = sum(max(0, minutes - situation.minutes_on(raced[0])) for minutes in weekdays)
    least, most = situation.figures.sizes.owed_to_a_race_minutes
    return min(most, max(least, lost))


def short_ride_before_a_key(week: Lineup, new: Option) -> str | None:
    most = _most_minutes_on_an_eve(week)
    for earlier, later in week.pairs(new):
        is_too_long = earlier.role is Role.ENDURANCE and earlier.minutes > most
        if is_too_long and later.is_key and later.hard:
            return f"a key ride needs fresh legs, so the ride before it stops at {most} minutes"
    return None


def _most_minutes_on_an_eve(week: Lineup) -> int:
    sizes = week.diary.situation.figures.sizes
    by_fitness = int(sizes.key_before_long_minutes_per_ctl * week.diary.start.ctl // 15 * 15)
    return max(sizes.key_before_long_minutes, by_fitness)


def _near(week: Lineup, new: Option) -> tuple[SessionSummary, ...]:
    return (*week.on[new.date - DAY], *week.on[new.date], *week.on[new.date + DAY])


def _named(session: SessionSummary) -> str:
    what = {Role.KEY: "the key ride", Role.LONG: "the long ride", Role.LIFT: "the gym session"}
    name = what.get(session.role or Role.TEST) or session.name or "the session"
    return f"{name} on {day_label(session.date)}"
