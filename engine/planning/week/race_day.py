"""The riding around a short race that is trained through.

Nothing of ours goes on a race day, so the ride on its eve opens the legs and carries the advice.
"""

import datetime as dt

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Priority
from engine.cycling.zones import Zone
from engine.planning.diary import Diary, DiaryDay
from engine.planning.figures import RideSizes
from engine.planning.season.events import event_of
from engine.planning.season.long_work import last_was_plain
from engine.planning.season.outline import has_little_time, normal_tss
from engine.planning.summary import SessionSummary, load_at
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.record import FixedSession, Phase
from engine.training.dates import DAY, day_label
from engine.training.session import Role

_WARM_UP_MINUTES = RideSizes.race_warm_up_minutes
_MARGINS = 2  # above the form floor, since a race's load is only a guess
_FUELLED_MINUTES = 60  # after the race
_AFTER_MINUTES = range(180, 29, -15)


def opens_for(diary: Diary, option: Option) -> Race | None:
    """The C race for which this easy ride holds openers."""
    day = diary.day(option.date)
    if option.role is not Role.ENDURANCE or option.zone is not Zone.ENDURANCE or day.caution:
        return None
    morrow = (race for race in day.stated.races if race.date == option.date + DAY)
    ridden = (race for race in morrow if event_of(diary.situation, race).is_ridden)
    return next((race for race in ridden if race.priority is Priority.C), None)


def for_tomorrow(week: Lineup, eve: Option) -> list[str]:
    """`week` does not hold `eve`."""
    morrow = next((day for day in week.diary.days if day.date == eve.date + DAY), None)
    if morrow and (minutes := _minutes_after(week.plus(eve), morrow)):
        return [
            f"Tomorrow, warm up for {_WARM_UP_MINUTES} minutes, race, "
            f"and then ride easily for {minutes}."
        ]
    return []


def riding_after_a_race(week: Lineup) -> FixedSession | None:
    """For a week that is short of load: what the rest of the race's day should hold."""
    for day in week.diary.ahead if week.brief.target.phase.is_loading else ():
        if minutes := _minutes_after(week, day):
            race = next(one for one in day.fixed if one.race)
            return easy_riding_after(race, minutes, week.diary.situation.figures.sizes)
    return None


def easy_riding_after(session: SessionSummary, minutes: int, sizes: RideSizes) -> FixedSession:
    return FixedSession(
        date=session.date,
        name=f"Easy riding after {session.name}",
        sport=Discipline.RIDE,
        source=session.source.value,
        minutes=minutes,
        tss=round(load_at(sizes.easy_if, minutes)),
    )


def needless_tempo(week: Lineup) -> dt.date | None:
    """The day after a short race, unless the week's load or the build needs the tempo in it."""
    target, situation, monday = week.brief.target, week.diary.situation, week.diary.monday
    rides = (one for one in week.ours if one.role is Role.LONG and one.intervals)
    ride = next((one for one in rides if any(o.race for o in week.on[one.date - DAY])), None)
    is_owed = target.race and target.phase is not Phase.BASE and last_was_plain(week.diary)
    if ride is None or is_owed or has_little_time(situation):
        return None
    figures, normal = situation.figures, normal_tss(situation, monday, week.diary.start.ctl)
    tss = week.tss - ride.tss + load_at(figures.sizes.loading_if, ride.minutes)
    is_enough = tss + week.diary.fixed_tss >= figures.season.load.c_race_week_share * normal
    return ride.date if is_enough or not target.block_week else None


def advice_on(riding: FixedSession) -> str:
    fuel = " Take 60 to 70 g of carbohydrate and a bottle an hour."
    return (
        f"On {day_label(riding.date)}, warm up for {_WARM_UP_MINUTES} minutes, race, and ride "
        f"easily for {riding.minutes} after it.{fuel * (riding.minutes >= _FUELLED_MINUTES)}"
    )


def _minutes_after(week: Lineup, day: DiaryDay) -> int | None:
    """The easy riding after a short C race for which there is time, load and form."""
    brief, diary, settings = week.brief, week.diary, week.diary.situation.settings
    race = next((one for one in day.fixed if one.race and one.race.priority is Priority.C), None)
    if race is None or day.caution or race.is_long(diary.situation.figures.hardness):
        return None
    races_again = any(one.date == day.date + DAY for one in day.stated.races)
    if diary.situation.is_junior(diary.situation.today) or races_again or not race.is_ride:
        return None
    lacking_tss = brief.target.tss - week.tss - diary.fixed_tss
    intensity = diary.situation.figures.sizes.easy_if
    most_tss = min(
        lacking_tss + load_at(intensity, _AFTER_MINUTES[-1] / 2),
        week.tss_above_the_floor(day.date, _MARGINS * settings.form_margin),
    )
    room = min(_free_minutes(day), brief.target.longest_minutes - race.minutes) - _WARM_UP_MINUTES
    fitting = (n for n in _AFTER_MINUTES if n <= room and load_at(intensity, n) <= most_tss)
    return next(fitting, None)


def _free_minutes(day: DiaryDay) -> float:
    return day.stated.minutes - sum(one.minutes for one in day.fixed if not one.background)
