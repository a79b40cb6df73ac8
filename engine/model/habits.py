"""The week that an athlete really lives, as first guesses for their profile. Figures ours."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median
from typing import Generic, TypeVar

import numpy as np

from engine.athlete.profile import Availability, CyclingPreferences, Profile
from engine.athlete.routine import WeeklySession
from engine.athlete.vocabulary import Discipline, Exertion, Level, Mode, Weekday
from engine.model.estimates import Source
from engine.model.history import History
from engine.model.power.rides import has_watts
from engine.model.regulars import regular_sessions
from engine.training.dates import WEEK
from engine.training.workout import Workout

_T = TypeVar("_T")
_WEEKS, _LEAST_WEEKS = 26, 4
_USUAL_DAY = 0.3  # of the weeks with any training
_MOSTLY = 2 / 3
_MINUTES = (30, 360)
_BEGINNER_HOURS, _ADVANCED_HOURS = 3, 9
_TOO_LITTLE = f"The usual, as fewer than {_LEAST_WEEKS} of the last {_WEEKS} weeks show any"


@dataclass(frozen=True)
class Guess(Generic[_T]):
    value: _T
    source: Source
    why: str
    """A sentence on what it rests on, with the range where there is one."""
    date: dt.date | None = None


@dataclass(frozen=True)
class Habits:
    availability: Guess[Availability]
    rides_per_week: Guess[int]
    """Days with a ride, the regular ones included and commutes left out."""
    level: Guess[Level]
    indoor_days: Guess[tuple[Weekday, ...]]
    mode: Guess[Mode]
    gym_days_per_week: Guess[int]
    gym_days: Guess[tuple[Weekday, ...]]
    weekly: tuple[Guess[WeeklySession], ...]

    @property
    def leave_no_ride_to_plan(self) -> bool:
        regular = (one.value for one in self.weekly if not _is_background(one.value))
        days = {day for one in regular if one.sport is Discipline.RIDE for day in one.days}
        return len(days) >= self.rides_per_week.value


def habits_of(history: History) -> Habits:
    """Weeks without any training are left out, so that a holiday does not shrink the others."""
    today = history.today
    recent = [w for w in history.workouts if today - _WEEKS * WEEK <= w.date < today]
    regulars = regular_sessions(recent, today)
    background = {w.id for r in regulars if _is_background(r.session) for w in r.workouts}
    training = [w for w in recent if w.id not in background and not _is_short_commute(w)]
    rides = [w for w in training if w.sport == "ride"]
    stubs = [w for w in training if w.sport == "unknown"]
    # Where Strava hides most of what was done, its stubs are the best sign of riding days.
    rides_per_week = _rides_per_week(rides + stubs if len(stubs) > len(rides) else rides, today)
    lifts = [w for w in training if w.sport == "strength"]
    gym_days_per_week, gym_days = _gym(lifts, len(_by_week(training, today)), today)
    regular = {w.id for r in regulars for w in r.workouts}
    timed = [w for w in training if w.duration_s and (w.sport != "other" or w.id in regular)]
    least_days = rides_per_week.value + gym_days_per_week.value
    return Habits(
        availability=_availability(timed, today, least_days, [r.session for r in regulars]),
        rides_per_week=rides_per_week,
        level=_level([w for w in recent if w.sport == "ride" and w.duration_s], today),
        indoor_days=_indoor_days(rides, today),
        mode=_mode(rides, today),
        gym_days_per_week=gym_days_per_week,
        gym_days=gym_days,
        weekly=tuple(_seen(r.session, r.why, list(r.workouts)) for r in regulars),
    )


def _is_background(session: WeeklySession) -> bool:
    return session.effort is Exertion.EASY and session.minutes <= 60


def _is_short_commute(workout: Workout) -> bool:
    return workout.commute and (workout.duration_s or 0) <= 3600


def _by_week(workouts: list[Workout], today: dt.date) -> list[list[Workout]]:
    weeks = defaultdict(list)
    for workout in workouts:
        weeks[((today - workout.date).days - 1) // 7].append(workout)
    return list(weeks.values())


def _days(workouts: list[Workout]) -> set[dt.date]:
    return {workout.date for workout in workouts}


def _seen(value: _T, why: str, workouts: list[Workout]) -> Guess[_T]:
    return Guess(value, Source.HISTORY, why, max(_days(workouts), default=None))


def _availability(
    workouts: list[Workout], today: dt.date, least_days: int, weekly: list[WeeklySession]
) -> Guess[Availability]:
    """The upper quartile of each usual day: what there is time for, not what is always done."""
    weeks = len(_by_week(workouts, today))
    if weeks < _LEAST_WEEKS:
        return Guess(Profile().availability, Source.PRIOR, f"{_TOO_LITTLE} training times.")
    totals: Counter[dt.date] = Counter()
    for workout in workouts:
        totals[workout.date] += workout.duration_s or 0
    by_day = defaultdict(list)
    for date, seconds in sorted(totals.items(), key=lambda total: total[0].weekday()):
        by_day[Weekday.of(date)].append(seconds / 60)
    minutes = {
        day.value: int(np.clip(15 * round(np.quantile(by_day[day], 0.75) / 15), *_MINUTES))
        for rank, day in enumerate(sorted(by_day, key=lambda day: -len(by_day[day])))
        if rank < least_days or len(by_day[day]) >= _USUAL_DAY * weeks
    }
    for session in weekly:
        for day in () if _is_background(session) else session.days:
            minutes[day.value] = max(minutes.get(day.value, 0), session.minutes)
    counts = ", ".join(f"{day.capitalize()} {len(each)}" for day, each in by_day.items())
    why = f"Your longer sessions on the days you use most. Of {weeks} weeks you trained: {counts}."
    return _seen(Availability(**minutes), why, workouts)


def _rides_per_week(rides: list[Workout], today: dt.date) -> Guess[int]:
    counts = [len(_days(week)) for week in _by_week(rides, today)]
    if len(counts) < _LEAST_WEEKS:
        return Guess(CyclingPreferences().rides_per_week, Source.PRIOR, f"{_TOO_LITTLE} riding.")
    low, middle, high = (int(each + 0.5) for each in np.quantile(counts, (0.1, 0.5, 0.9)))
    days = f"{low} to {high} days" if low < high else f"{low} day{'s' * (low > 1)}"
    why = f"You rode on {days} in most of the {len(counts)} recent weeks with a ride."
    if any(ride.sport == "unknown" for ride in rides):
        why += " Activities that Strava hides were taken for rides."
    return _seen(min(middle, 6), why, rides)


def _level(rides: list[Workout], today: dt.date) -> Guess[Level]:
    hours = [sum(w.duration_s or 0 for w in week) / 3600 for week in _by_week(rides, today)]
    if len(hours) < _LEAST_WEEKS:
        return Guess(CyclingPreferences().level, Source.PRIOR, f"{_TOO_LITTLE} riding times.")
    usual = median(hours)
    if usual >= _ADVANCED_HOURS and len(hours) >= _MOSTLY * _WEEKS:
        level = Level.ADVANCED
    else:
        level = Level.BEGINNER if usual < _BEGINNER_HOURS else Level.INTERMEDIATE
    why = f"You rode in {len(hours)} of the last {_WEEKS} weeks, for about {usual:.1f} hours each."
    return _seen(level, why, rides)


def _indoor_days(rides: list[Workout], today: dt.date) -> Guess[tuple[Weekday, ...]]:
    """From eight weeks only, as it turns with the seasons."""
    lately = [ride for ride in rides if ride.date >= today - 8 * WEEK]
    if len(lately) < _LEAST_WEEKS:
        why = "The usual, as the last 8 weeks show too few rides."
        return Guess(CyclingPreferences().indoor_days, Source.PRIOR, why)
    inside = sum(ride.indoor for ride in lately)
    days = []
    for day in Weekday:
        on_day = [ride.indoor for ride in lately if Weekday.of(ride.date) is day]
        # A day that is seldom ridden goes the way of all rides.
        share = sum(on_day) / len(on_day) if len(on_day) >= 3 else inside / len(lately)
        if share >= _MOSTLY:
            days.append(day)
    why = f"{inside} of your {len(lately)} rides in the last 8 weeks were indoors"
    why += ", as were most on these days." if 0 < len(days) < 7 else "."
    return _seen(tuple(days), why, lately)


def _mode(rides: list[Workout], today: dt.date) -> Guess[Mode]:
    lately = [ride for ride in rides if ride.date >= today - 8 * WEEK]
    sensors = [ride.measured for ride in lately if ride.measured]
    # Only a ride with a meter carries its FTP.
    watts = sum(has_watts(each) or bool(each.ftp) for each in sensors)
    beats = sum(bool(each.average_hr) for each in sensors)
    if max(watts, beats) < _LEAST_WEEKS:
        why = "The usual, as too few recent rides show power or heart rate. Without a meter: hr."
        return Guess(CyclingPreferences().mode, Source.PRIOR, why)
    why = f"Of {len(lately)} rides in the last 8 weeks, {watts} had power and {beats} heart rate."
    return _seen(Mode.POWER if watts >= _USUAL_DAY * beats else Mode.HR, why, lately)


def _gym(
    lifts: list[Workout], weeks: int, today: dt.date
) -> tuple[Guess[int], Guess[tuple[Weekday, ...]]]:
    counts = [len(_days(week)) for week in _by_week(lifts, today)]
    if len(counts) < max(_LEAST_WEEKS, _USUAL_DAY * weeks) or max(_days(lifts)) < today - 8 * WEEK:
        why = "No regular lifting shows lately, though it may be logged elsewhere."
        return Guess(0, Source.PRIOR, why), Guess((), Source.PRIOR, why)
    a_week = int(median(counts) + 0.5)
    on = Counter(Weekday.of(day) for day in _days(lifts))
    usual = {day for day, count in on.most_common(a_week) if count >= _MOSTLY * len(counts)}
    days = tuple(day for day in Weekday if day in usual)
    listed = " and ".join(f"{on[day]} on {day.capitalize()}" for day in days)
    why = f"You lifted on {on.total()} days in {len(counts)} recent weeks"
    which = f"{why}: {listed}." if days else f"{why}, on no fixed weekday."
    return _seen(a_week, f"{why}.", lifts), _seen(days, which, lifts)
