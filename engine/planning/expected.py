"""The sessions that an athlete will do whatever we plan: weekly, on the calendar, and races."""

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from engine.athlete.profile import Race
from engine.athlete.routine import Away, WeeklySession
from engine.athlete.vocabulary import Discipline, Exertion, Priority
from engine.planning.figures import Hardness
from engine.planning.race_room import (
    days_off_after,
    empties_the_legs,
    is_short,
    is_very_long,
    room_for,
)
from engine.planning.season.events import event_of
from engine.planning.situation import Situation
from engine.planning.summary import (
    KnownFrom,
    SessionSummary,
    by_length,
    guessed_load,
    is_hard,
    load_at,
    their_session,
)
from engine.training.calendar import CalendarEntry, discipline_of
from engine.training.dates import DAY, WEEK, days_between, monday_of, sunday_of
from engine.training.workout import Workout, seconds_at_or_above

_HABIT_MEMORY = 10 * WEEK
_LEAST_TIMES_FOR_A_HABIT = 2
_DAYS_WITHOUT_RUNNING = 3  # ours
_CUT_TO_MINUTES = 120  # ours
_DAYS_FOR_THE_BIKE = 5  # before an A race, no hard day goes to another sport. Ours.
_EVE_MINUTES = {Priority.A: 0, Priority.B: 75}  # of a weekly ride on the day before. Ours.


def expected_on(situation: Situation, day: dt.date) -> list[SessionSummary]:
    """A session that both the calendar and the profile name is listed once."""
    weekly = [_weekly(situation, one, day) for one in _weekly_on(situation, day)]
    expected = [_race(situation, race) for race in situation.races if race.date == day]
    unlisted = list(weekly)
    for entry in situation.own_workouts:
        if entry.date == day:
            twin = next((one for one in weekly if _is_twin(situation, entry, one)), None)
            unlisted = [one for one in unlisted if one is not twin]
            expected.append(_own_workout(situation, entry, twin or _namesake(situation, entry)))
    return expected + [
        _cut_short(situation, one) if recovers_from(situation, one) else one
        for one in unlisted
        if not (_race_too_near(situation, one) or _camp_too_near(situation, one))
    ]


def recovers_from(situation: Situation, weekly: SessionSummary) -> Race | Away | None:
    """The camp or all-day A race of the last week, for which a hard weekly ride is cut short."""
    if not (weekly.source is KnownFrom.WEEKLY and weekly.is_ride and weekly.hard):
        return None
    if weekly.minutes < _CUT_TO_MINUTES:
        return None
    races = (r for r in situation.races if r.priority is Priority.A and is_very_long(situation, r))
    block_days = situation.figures.season.phases.block_camp_days
    camps = (c for c in situation.camps if (c.last_day - c.first_day).days + 1 >= block_days)
    ended = {race.date: race for race in races} | {camp.last_day: camp for camp in camps}
    return next((ended[day] for day in ended if weekly.date - WEEK < day < weekly.date), None)


def _cut_short(situation: Situation, weekly: SessionSummary) -> SessionSummary:
    tss = load_at(situation.figures.sizes.loading_if, _CUT_TO_MINUTES)
    return replace(weekly, minutes=_CUT_TO_MINUTES, tss=min(weekly.tss, tss))


def spared_tss(situation: Situation, day: dt.date, expected: list[SessionSummary]) -> float:
    """What they are told not to ride. The week leaves room for it, in case they do."""
    weekly = (_weekly(situation, one, day) for one in _weekly_on(situation, day))
    names = {one.name for one in expected if one.source is KnownFrom.WEEKLY}
    cut = (one for one in weekly if one.name in names and recovers_from(situation, one))
    less = sum(one.tss - _cut_short(situation, one).tss for one in cut)
    return less + spared_for_a_camp(situation, day)


def spared_for_a_camp(situation: Situation, day: dt.date) -> float:
    """The load of what is left out on its eve."""
    if all(camp.first_day != day + DAY for camp in situation.camps):
        return 0
    left_out = (one for one, _ in left_out_on(situation, day))
    return sum(_weekly(situation, one, day).tss for one in left_out)


def routine_tss(situation: Situation) -> float:
    """Of an ordinary week's `weekly` sessions."""
    monday = monday_of(situation.today)
    return sum(
        _weekly(situation, one, day).tss
        for day in days_between(monday, sunday_of(monday))
        for one in situation.profile.weekly
        if one.falls_on(day)
    )


def left_out_on(situation: Situation, day: dt.date) -> Iterator[tuple[WeeklySession, Race | Away]]:
    """Weekly sessions that give way to a race on another day, or to the rest around a camp."""
    listed = {one.name for one in expected_on(situation, day)}
    for session in _weekly_on(situation, day):
        weekly = _weekly(situation, session, day)
        race = _race_too_near(situation, weekly)
        occasion = race or _camp_too_near(situation, weekly)
        if occasion and not (race and race.date == day) and session.name not in listed:
            yield session, occasion


def _race_too_near(situation: Situation, weekly: SessionSummary) -> Race | None:
    """Nobody rides the club run on race day, or should on the eve of a race that matters.

    Even an easy run leaves a rider's legs sore, so none comes just before such a race. The day
    after a very long one has not even a commute, and runs wait longer.
    """
    figures = situation.figures
    for race in (one for one in situation.races if abs(one.date - weekly.date) < WEEK):
        days, skip_days = (race.date - weekly.date).days, room_for(situation, race).skip_days
        if weekly.sport is Discipline.RUN and 0 < days <= skip_days:
            return race
        is_for_the_bike = race.priority is Priority.A and event_of(situation, race).is_ridden
        is_other_sport = weekly.hard and not weekly.is_ride
        if is_for_the_bike and is_other_sport and 0 < days <= _DAYS_FOR_THE_BIKE:
            return race
        is_over = days < 0 and is_short(situation, race)
        is_too_much = weekly.hard if is_over else weekly.is_demanding(figures.hardness)
        if not weekly.background and abs(days) <= skip_days * is_too_much:
            return race
        is_too_long = weekly.minutes > _EVE_MINUTES.get(race.priority, math.inf)
        if weekly.is_ride and not weekly.background and days == 1 and is_too_long:
            return race  # its day is for openers
        is_beside = days == 0 or (days == -1 and weekly.sport is Discipline.RUN)
        if is_beside and race.priority is not Priority.C:
            return race
        sore_days = weekly.background * days_off_after(situation, race)
        sore_days = _DAYS_WITHOUT_RUNNING if weekly.sport is Discipline.RUN else sore_days
        is_its_goal = race.priority is Priority.A and is_very_long(situation, race)
        if 0 < -days <= sore_days and (is_its_goal or empties_the_legs(situation, race)):
            return race
    return None


def _camp_too_near(situation: Situation, weekly: SessionSummary) -> Away | None:
    """Its eve and the days of rest after it hold nothing big, and the first not even a commute."""
    figures = situation.figures
    is_big = weekly.hard or weekly.is_long(figures.hardness)
    rest_days = figures.legs.days_after_camp if is_big else weekly.background
    for camp in situation.camps:
        is_eve = weekly.hard and weekly.date + DAY == camp.first_day
        if is_eve or 0 < (weekly.date - camp.last_day).days <= rest_days:
            return camp
    return None


def recorded_hard(workout: Workout, hardness: Hardness) -> bool:
    """From time in zone, or else from load and length."""
    minutes, zone_s = (workout.duration_s or 0) / 60, workout.zone_s
    if not zone_s:
        return is_hard(minutes, workout.tss or 0, hardness)
    return any(seconds_at_or_above(zone_s, zone) >= least for zone, least in hardness.seconds_from)


def are_alike(minutes: float, other_minutes: float, hardness: Hardness) -> bool:
    return max(minutes, other_minutes) <= hardness.twin_share * min(minutes, other_minutes)


def _weekly_on(situation: Situation, day: dt.date) -> list[WeeklySession]:
    """The routine stops for trips and days off, and on a day whose time was cut below it."""
    falling = [one for one in situation.profile.weekly if one.falls_on(day)]
    if not falling or situation.day_off(day) or situation.away_on(day):
        return []
    minutes, sports = situation.minutes_on(day), situation.sports_on(day)
    was_cut = minutes < situation.profile.availability.minutes_on(day)
    return [
        one
        for one in falling
        if not (was_cut and one.minutes > minutes)
        and (sports is None or one.sport in sports)
        and not _was_moved(situation, one, day)
    ]


def _was_moved(situation: Situation, session: WeeklySession, day: dt.date) -> bool:
    """Whether the calendar has this once-a-week session, by name, on another day of its week."""
    days = {
        entry.date
        for entry in situation.own_workouts
        if monday_of(entry.date) == monday_of(day) and _same_name(entry.name, session.name)
    }
    return len(session.days) == 1 and bool(days) and day not in days


def _weekly(situation: Situation, session: WeeklySession, day: dt.date) -> SessionSummary:
    hardness, effort = situation.figures.hardness, session.effort
    intensity = min(hardness.if_by_effort[effort], _race_if(session.minutes, hardness))
    hard = True if effort in (Exertion.HARD, Exertion.RACE) else None
    load = session.tss or guessed_load(session.sport, session.minutes, intensity, hardness)
    is_slight = load <= hardness.slight_tss and session.sport is not Discipline.STRENGTH
    is_gentle = is_slight or session.sport is Discipline.YOGA
    return their_session(
        day,
        session.sport,
        KnownFrom.WEEKLY,
        session.name,
        minutes=session.minutes,
        load=load,
        hardness=hardness,
        hard=False if effort is Exertion.EASY else hard,
        easy=effort is Exertion.EASY or (is_gentle and not hard),
    )


def _race(situation: Situation, race: Race) -> SessionSummary:
    event, hardness = event_of(situation, race), situation.figures.hardness
    is_lifted = event.sport is Discipline.STRENGTH
    gym_load = guessed_load(event.sport, event.minutes, hardness.unstated_if, hardness)
    return SessionSummary(
        date=race.date,
        sport=event.sport,
        source=KnownFrom.RACE,
        name=race.name,
        minutes=event.minutes,
        tss=0 if is_lifted else event.tss,
        gym_load=gym_load * is_lifted,
        hard=True,
        race=race,
    )


def _race_if(minutes: float, hardness: Hardness) -> float:
    return by_length(minutes, hardness.race_if_by_minutes)


def _is_twin(situation: Situation, entry: CalendarEntry, weekly: SessionSummary) -> bool:
    if entry.discipline is not weekly.sport:
        return False
    if _same_name(entry.name, weekly.name):
        return True
    if weekly.background and entry.hard:
        return False
    minutes = (entry.duration_s or 0) / 60
    if not minutes:
        return not weekly.background
    return are_alike(minutes, weekly.minutes, situation.figures.hardness)


def _namesake(situation: Situation, entry: CalendarEntry) -> SessionSummary | None:
    """The weekly session that it is, although not on its usual day."""
    for one in situation.profile.weekly:
        if one.sport is entry.discipline and _same_name(entry.name, one.name):
            return _weekly(situation, one, entry.date)
    return None


def _own_workout(
    situation: Situation, entry: CalendarEntry, twin: SessionSummary | None
) -> SessionSummary:
    """Its steps say how hard it is; else its load and length; else how it usually goes."""
    hardness, sport = situation.figures.hardness, entry.discipline
    usual = twin or (None if entry.tss and entry.duration_s else _as_it_goes(situation, entry))
    minutes = (entry.duration_s or 0) / 60 or (usual.minutes if usual else 0)
    length = minutes or hardness.unstated_minutes
    load, hard, easy = entry.tss, entry.hard if entry.has_steps else entry.hard or None, None
    if usual and not load:
        load = (usual.tss + usual.gym_load) * length / usual.minutes
        hard, easy = entry.hard or usual.hard, usual.background
    elif twin and twin.hard and load and not entry.has_steps:
        is_as_usual = load * hardness.as_expected_share >= twin.tss * length / twin.minutes
        hard = is_as_usual or hard
    is_slight = sport is Discipline.YOGA or 0 < (entry.tss or 0) <= hardness.slight_tss
    return their_session(
        entry.date,
        sport,
        KnownFrom.CALENDAR,
        entry.name or (twin.name if twin else "Own workout"),
        minutes=length,
        load=load or guessed_load(sport, length, hardness.unstated_if, hardness),
        hardness=hardness,
        hard=hard,
        easy=easy if minutes or is_slight else False,
    )


def _as_it_goes(situation: Situation, entry: CalendarEntry) -> SessionSummary | None:
    """The middle one of the recordings with its name, or else of those on its weekday."""
    hardness, monday = situation.figures.hardness, monday_of(entry.date)
    earlier = [
        one
        for one in situation.workouts
        if monday - _HABIT_MEMORY <= one.date < monday and not one.plan_id and one.tss
        if one.duration_s and discipline_of(one.sport, one.activity_type) is entry.discipline
    ]
    named_days = {e.date for e in situation.own_workouts if _same_name(e.name, entry.name)}
    stated_s = entry.duration_s

    def could_be_it(one: Workout) -> bool:
        if stated_s:
            return are_alike(one.duration_s or 0, stated_s, hardness)
        return (one.tss or 0) > hardness.slight_tss

    same = [one for one in earlier if _same_name(one.name, entry.name)]
    same = same or [one for one in earlier if one.date in named_days and could_be_it(one)]
    if not same:
        same = [w for w in earlier if w.date.weekday() == entry.date.weekday() and could_be_it(w)]
        if len(same) < _LEAST_TIMES_FOR_A_HABIT:
            return None
    usual = their_session(
        entry.date,
        entry.discipline,
        KnownFrom.CALENDAR,
        entry.name,
        minutes=median(one.duration_s or 0 for one in same) / 60,
        load=median(one.tss or 0 for one in same),
        hardness=hardness,
        hard=2 * sum(recorded_hard(one, hardness) for one in same) >= len(same),
    )
    return replace(usual, minutes=max(1, round(usual.minutes)))


def _same_name(name: str, other: str) -> bool:
    return bool(name) and name.casefold().split() == other.casefold().split()
