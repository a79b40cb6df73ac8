"""Constraints on which day may hold a session, given its time, what it holds and the rest due."""

from engine.athlete.vocabulary import Discipline, Weekday
from engine.planning.diary import Diary, DiaryDay
from engine.planning.method.zones import left_out
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.needs import commutes_stand_in
from engine.planning.week.record import Phase
from engine.training.dates import DAY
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


def shared_day(week: Lineup, new: Option) -> str | None:
    day, hardness = week.diary.day(new.date), week.diary.situation.figures.hardness
    for other in week.on[new.date]:
        is_full = other.sport is new.sport or Role.LONG in (other.role, new.role)
        is_full |= other.is_long(hardness) and (other.hard or other.role is None)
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
    """A commute or a class takes none of its day's minutes, but an easy week leaves it the day."""
    day = week.diary.day(new.date)
    if week.brief.target.block_week or new.role not in (Role.ENDURANCE, Role.RECOVERY):
        return None
    easy = (one for one in day.fixed if one.background)
    theirs = next((one for one in easy if not one.is_ride or commutes_stand_in(week.brief)), None)
    is_overfull = theirs and theirs.minutes + new.minutes > day.stated.minutes
    return f"{theirs.name} is enough for {day.label}" if theirs and is_overfull else None


def coach_method(week: Lineup, new: Option) -> str | None:
    method = week.diary.situation.method
    if (new.is_key or new.hard) and Weekday.of(new.date) not in (method.hard_days or Weekday):
        days = ", ".join(day.capitalize() for day in method.hard_days or ())
        return f"your method keeps hard rides to {days}"
    if new.role is Role.KEY and new.zone and new.zone in left_out(method):
        return f"your method leaves out {new.zone.label}"
    return None


def long_ride_is_long(week: Lineup, new: Option) -> str | None:
    day = week.diary.day(new.date)
    if new.role is not Role.LONG or day.is_camp or new.is_as_stored:
        return None
    share = week.diary.situation.figures.sizes.long_ride_day_share
    if day.free_minutes >= week.brief.longest_ride * share:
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
