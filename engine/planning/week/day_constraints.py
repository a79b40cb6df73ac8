"""Constraints on which day may hold a session, given that day and the days around it."""

from collections.abc import Iterator

from engine.athlete.vocabulary import Discipline, Level, Priority, Weekday
from engine.cycling.zones import Zone
from engine.planning.diary import Diary, DiaryDay
from engine.planning.expected import days_off_after, expected_on, room_for
from engine.planning.figures import Spacing
from engine.planning.lifts import rides_first
from engine.planning.method.zones import left_out
from engine.planning.summary import SessionSummary
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import commutes_stand_in
from engine.planning.week.own_long_ride import carries_efforts
from engine.planning.week.record import Phase
from engine.training.dates import DAY, day_label, days_between
from engine.training.session import Role


def open_day(week: Lineup, new: Option) -> str | None:
    day = week.diary.day(new.date)
    if day.stated.blocked:
        return f"{day.label} is {day.stated.blocked}"
    taken = week.on[new.date]
    if len(taken) > week.diary.situation.profile.two_a_day:
        return f"{day.label} already has its training"
    return None


def allowed_sport(week: Lineup, new: Option) -> str | None:
    return forbidden(week.diary, week.diary.day(new.date), new.sport)


def forbidden(diary: Diary, day: DiaryDay, sport: Discipline) -> str | None:
    """Names the trip or the calendar entry that rules the sport out."""
    if day.stated.sports is None or sport in day.stated.sports:
        return None
    limits = (day.stated.away, *diary.situation.marked_on(day.date))
    names = (
        one.name for one in limits if one and one.sports is not None and sport not in one.sports
    )
    what = next(filter(None, names), "your calendar")
    return f"{what} allows no {'riding' if sport is Discipline.RIDE else 'lifting'}"


def day_minutes(week: Lineup, new: Option) -> str | None:
    day = week.diary.day(new.date)
    left = day.stated.minutes - sum(one.minutes for one in week.on[new.date])
    return f"{day.label} has {max(0, left):.0f} minutes free" if new.minutes > left else None


def easy_when_unready(week: Lineup, new: Option) -> str | None:
    caution = week.diary.day(new.date).caution
    if caution is None:
        return None
    intense = new.hard or new.is_key or (new.zone and not new.zone.is_easy)
    return caution.reason if intense or new.heavy_legs or new.minutes > caution.minutes else None


def no_big_session_when_unready(week: Lineup, new: Option) -> str | None:
    caution, sizes = week.diary.day(new.date).caution, week.diary.situation.figures.sizes
    if caution is None:
        return None
    too_soon = not new.is_ride and caution.minutes < sizes.least_gym_minutes_when_unready
    return caution.reason if too_soon or new.role is Role.LONG else None


def fresh_for_races(week: Lineup, new: Option) -> str | None:
    legs = week.diary.situation.figures.legs
    for race in week.diary.day(new.date).stated.races if new.hard or new.heavy_legs else ():
        days = (race.date - new.date).days
        tapered = race.priority is Priority.A and new.hard and new.minutes <= legs.taper_key_minutes
        if race.priority is not Priority.C and 0 < days <= legs.race_days - tapered:
            return f"the 72 hours before {race.name} are for fresh legs"
    return None


def rest_after_a_very_long_race(week: Lineup, new: Option) -> str | None:
    for race in week.diary.day(new.date).stated.races:
        if 0 < (new.date - race.date).days <= days_off_after(week.diary.situation, race):
            return f"{day_label(new.date)} is for rest after {race.name}"
    return None


def rest_around_camps(week: Lineup, new: Option) -> str | None:
    figures = week.diary.situation.figures
    for camp in week.diary.day(new.date).stated.camps:
        after = 0 < (new.date - camp.last_day).days <= figures.legs.days_after_camp
        if (after or new.date + DAY == camp.first_day) and new.is_demanding(figures.hardness):
            return f"the days around {camp.name} are for rest"
    return None


def day_off_before_a_camp(week: Lineup, new: Option) -> str | None:
    situation = week.diary.situation
    for camp in week.diary.day(new.date).stated.camps:
        if 0 < (camp.first_day - new.date).days <= situation.figures.legs.days_before_camp:
            between = days_between(new.date + DAY, camp.first_day - DAY)
            theirs = (expected_on(situation, day) for day in between)
            # They are advised to rest in place of a hard session.
            if all(day and not any(one.hard for one in day) for day in theirs):
                return f"{day_label(new.date)} is the last day off before {camp.name}"
    return None


def room_for_races_and_camps(week: Lineup, new: Option) -> str | None:
    role = Role.KEY if new.is_key else new.role
    for name, days, spacing in _occasions(week, new):
        gaps = spacing.before if days > 0 else spacing.after
        commute = sum(o.minutes for o in week.diary.day(new.date).fixed if o.background)
        most = spacing.longest_minutes(days, 0 if commute else week.diary.start.ctl)
        if most and days == 1:  # on a race's eve the commute is part of the riding
            most = max(week.diary.situation.figures.sizes.openers_minutes, most - int(commute))
        too_long = new.is_ride and most and new.minutes > most
        if role is Role.KEY and not too_long and abs(days) < gaps.get(role, 0):
            return f"a key ride would come too {'soon before' if days > 0 else 'soon after'} {name}"
        if too_long and days > 0:
            return f"a ride so soon before {name} stops at {most} minutes"
        if too_long or (role and abs(days) < gaps.get(role, 0)):
            return f"the days {'before' if days > 0 else 'after'} {name} are kept easy"
    return None


def lifting_stops(week: Lineup, new: Option) -> str | None:
    if new.is_ride:
        return None
    day, last_days = week.diary.day(new.date), week.diary.situation.settings.last_lift_days
    if day.is_camp and day.stated.away and day.stated.sports is None:
        return f"{day.stated.away.name} is for riding"
    race = week.diary.situation.next_race(new.date, Priority.A)
    if race and (race.date - new.date).days <= last_days:
        return f"lifting stops for the last {last_days} days before {race.name}"
    return None


def shared_day(week: Lineup, new: Option) -> str | None:
    day, hardness = week.diary.day(new.date), week.diary.situation.figures.hardness
    for other in week.on[new.date]:
        is_full = other.sport is new.sport or Role.LONG in (other.role, new.role)
        is_full |= other.hard and other.is_long(hardness)
        if is_full or day.caution or Role.OPENERS in (other.role, new.role):
            return f"{day.label} already has its training"
    return None


def commute_is_the_spin(week: Lineup, new: Option) -> str | None:
    if new.role is not Role.RECOVERY or new.replaces:
        return None
    day = week.diary.day(new.date)
    easy = next((one for one in day.fixed if one.background and one.is_ride), None)
    return f"{easy.name} is the easy ride of {day.label}" if easy else None


def one_outing_in_an_easy_week(week: Lineup, new: Option) -> str | None:
    """A commute or a run takes none of its day's minutes, but an easy week need not overfill it."""
    day = week.diary.day(new.date)
    if week.brief.target.block_week or new.role not in (Role.ENDURANCE, Role.RECOVERY):
        return None
    sports = (Discipline.RUN, *[Discipline.RIDE] * commutes_stand_in(week.brief))
    theirs = next((one for one in day.fixed if one.background and one.sport in sports), None)
    is_overfull = theirs and theirs.minutes + new.minutes > day.stated.minutes
    return f"{theirs.name} is enough for {day.label}" if theirs and is_overfull else None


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
    return None


def coach_method(week: Lineup, new: Option) -> str | None:
    method = week.diary.situation.method
    if (new.is_key or new.hard) and Weekday.of(new.date) not in (method.hard_days or Weekday):
        days = ", ".join(day.capitalize() for day in method.hard_days or ())
        return f"your method keeps hard rides to {days}"
    if new.role is Role.KEY and new.zone and new.zone in left_out(method):
        return f"your method leaves out {new.zone.label}"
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
    is_raced = any(day.has_race for day in week.diary.days)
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
        return f"{most + 1} demanding days would come in a row, with too little time to recover"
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
    for pair in week.pairs(new):
        for easy, long_ride in (pair, pair[::-1]):
            is_theirs = long_ride.is_long(hardness) and not (long_ride.role or long_ride.hard)
            is_long = long_ride.role is Role.LONG or (is_theirs and long_ride.is_ride)
            if is_long and easy.role is Role.ENDURANCE and easy.minutes > most:
                return f"the day beside the long ride is kept to {most} minutes, for recovery"
    return None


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


def long_ride_is_long(week: Lineup, new: Option) -> str | None:
    day = week.diary.day(new.date)
    if new.role is not Role.LONG or day.is_camp or new.is_as_stored:
        return None
    usable = min(week.brief.longest_day, week.brief.target.longest_minutes)
    if day.free_minutes >= usable * week.diary.situation.figures.sizes.long_ride_day_share:
        return None
    return f"{day.label} has too little time for a long ride"


def lifts_in_turn(week: Lineup, new: Option) -> str | None:
    """In a split, a session's place in the week decides what it trains."""
    if new.is_ride or new.written or not week.diary.situation.lifts_a_split:
        return None
    for other in week.ours:
        in_turn = (other.rank < new.rank) == (other.date < new.date)
        if not (other.is_ride or other.written or in_turn):
            return "the gym sessions come in turn"
    return None


def rest_day(week: Lineup, new: Option) -> str | None:
    if week.on[new.date]:
        return None
    for day in week.diary.days:
        if not week.on[day.date] and day.date != new.date:
            return None
    return f"{week.diary.day(new.date).label} is the week's only rest day"


def rest_is_due(week: Lineup, new: Option) -> str | None:
    """A rest day in each week could still leave twelve days between two of them."""
    if week.on[new.date] or new.replaces or week.diary.camp_days:
        return None
    run = 1
    for step in (-DAY, DAY):
        date = new.date + step
        while date >= week.diary.monday and week.on.get(date):
            run, date = run + 1, date + step
        run += week.diary.days_since_rest * (date < week.diary.monday)
    most = week.diary.situation.figures.legs.days_without_rest
    label = week.diary.day(new.date).label
    return f"{label} is a rest day, or you would train {run} days running" if run > most else None


def day_off_to_recover(week: Lineup, new: Option) -> str | None:
    """In a recovery week, not even a commute falls on the last free day."""
    if week.brief.target.phase is not Phase.RECOVERY or new.replaces:
        return None
    free = [day for day in week.diary.days if not (day.fixed or week.on[day.date])]
    is_last = [day.date for day in free] == [new.date]
    return f"{free[0].label} is the week's only day without any training" if is_last else None


def _occasions(week: Lineup, new: Option) -> Iterator[tuple[str, int, Spacing]]:
    """Each nearby race and camp, with the days to go. Days after it are negative."""
    day, figures = week.diary.day(new.date), week.diary.situation.figures
    for race in day.stated.races:
        yield race.name, (race.date - new.date).days, room_for(week.diary.situation, race)
    for camp in () if day.is_camp else day.stated.camps:
        nearest = camp.first_day if new.date < camp.first_day else camp.last_day
        yield camp.name, (nearest - new.date).days, figures.camps


def _near(week: Lineup, new: Option) -> tuple[SessionSummary, ...]:
    return (*week.on[new.date - DAY], *week.on[new.date], *week.on[new.date + DAY])


def _named(session: SessionSummary) -> str:
    what = {Role.KEY: "the key ride", Role.LONG: "the long ride", Role.LIFT: "the gym session"}
    name = what.get(session.role or Role.TEST) or session.name or "the session"
    return f"{name} on {day_label(session.date)}"
