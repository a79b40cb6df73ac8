"""The week rules. They know nothing of how a week was planned, and bind only what we add."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.athlete.vocabulary import Level, Priority
from engine.errors import MicrocycleError
from engine.planning.diary import Diary
from engine.planning.fitness import ctl_left
from engine.planning.summary import SessionSummary, summary_of
from engine.training.dates import DAY, day_label
from engine.training.session import Role, Session

_Added = Sequence[SessionSummary]
Faults = Iterator[tuple[SessionSummary, str]]


@dataclass(frozen=True, slots=True)
class Violation:
    rule: str
    plan_id: str
    """The session that has to give way."""
    message: str

    def __str__(self) -> str:
        return f"{self.message} (rule: {self.rule})"


class WeekRefusedError(MicrocycleError):
    def __init__(self, monday: dt.date, violations: Sequence[Violation]) -> None:
        lines = "".join(f"\n  {violation}" for violation in violations)
        super().__init__(
            f"The week of {day_label(monday)} was refused, and nothing was stored. "
            f"This is a fault in the planner; please report it.{lines}"
        )


def check_week(diary: Diary, plans: Sequence[Session]) -> list[Violation]:
    """Every breach that `plans` cause in the diary's week."""
    plans = sorted(plans, key=lambda plan: (plan.date, plan.sport))
    added = [summary_of(plan, diary.situation.figures.hardness) for plan in plans]
    plan_ids = {id(summary): plan.id for summary, plan in zip(added, plans, strict=True)}
    return [
        Violation(rule.__name__, plan_ids[id(blamed)], message)
        for rule in _RULES
        for blamed, message in rule(diary, added)
    ]


def blocked_day(diary: Diary, added: _Added) -> Faults:
    for one in added:
        if why := diary.day(one.date).stated.blocked:
            yield one, f"{day_label(one.date)} is {why}"


def allowed_sport(diary: Diary, added: _Added) -> Faults:
    for one in added:
        sports = diary.day(one.date).stated.sports
        if sports is not None and one.sport not in sports:
            yield one, f"{day_label(one.date)} allows only: {', '.join(sports) or 'rest'}"


def one_session_a_day(diary: Diary, added: _Added) -> Faults:
    most = 2 if diary.situation.profile.two_a_day else 1
    for index, one in enumerate(added):
        if len(_on(diary, added[: index + 1], one.date)) > most:
            yield one, f"{day_label(one.date)} already has its training"


def day_minutes(diary: Diary, added: _Added) -> Faults:
    for index, one in enumerate(added):
        minutes = sum(other.minutes for other in _on(diary, added[: index + 1], one.date))
        allowed = diary.day(one.date).stated.minutes
        if minutes > allowed + 1e-9:
            yield one, f"{day_label(one.date)} has {allowed} minutes, and needs {minutes:.0f}"


def rest_day(diary: Diary, added: _Added) -> Faults:
    alone = [one for one in added if not diary.taking[one.date]]
    if alone and all(_on(diary, added, day.date) for day in diary.days):
        least = min(alone, key=lambda one: (one.is_key or one.role is Role.LONG, one.minutes))
        yield least, "the week has no rest day"


def easy_when_unready(diary: Diary, added: _Added) -> Faults:
    for one in added:
        caution = diary.day(one.date).caution
        intense = one.hard or (one.zone and not one.zone.is_easy)
        if caution and (intense or one.heavy_legs or one.minutes > caution.minutes):
            yield one, caution.reason


def hard_days_apart(diary: Diary, added: _Added) -> Faults:
    """Races and hard runs count, which also keeps the day after a race easy."""
    for index, one in enumerate(added):
        other = next((each for each in _near(diary, added[:index], one.date) if each.hard), None)
        if other and one.hard:
            what = "the race" if other.race else "the hard session"
            yield one, f"it is a hard ride next to {what} on {day_label(other.date)}"


def hard_rides_a_week(diary: Diary, added: _Added) -> Faults:
    cycling, legs = diary.situation.profile.cycling, diary.situation.figures.legs
    most = legs.most_hard_rides(cycling.level if cycling else Level.INTERMEDIATE)
    room = max(0, most - len({one.date for one in diary.fixed if one.hard}))
    for one in [one for one in added if one.hard][room:]:
        yield one, f"the week already has {most} hard days"


def fresh_legs_for_hard_rides(diary: Diary, added: _Added) -> Faults:
    """Long tempo and a very long ride need them too."""
    hardness = diary.situation.figures.hardness
    for one in added:
        morrow = _on(diary, added, one.date + DAY)
        if one.heavy_legs and any(other.needs_fresh_legs(hardness) for other in morrow):
            yield one, "it is heavy leg work on the day before a session that needs fresh legs"
        eve = diary.taking[one.date - DAY]
        if one.needs_fresh_legs(hardness) and any(other.heavy_legs for other in eve):
            yield one, "it needs fresh legs, and the day before is heavy on them"


def heavy_legs_apart(diary: Diary, added: _Added) -> Faults:
    for index, one in enumerate(added):
        if one.heavy_legs and any(o.heavy_legs for o in _near(diary, added[:index], one.date)):
            yield one, "heavy leg work would fall on consecutive days"


def demanding_days_in_a_row(diary: Diary, added: _Added) -> Faults:
    figures = diary.situation.figures
    if not figures.legs.is_master(diary.situation.profile.age_on(diary.monday)):
        return

    def is_demanding(date: dt.date) -> bool:
        return any(one.is_demanding(figures.hardness) for one in _on(diary, added, date))

    most = figures.legs.masters_days_in_a_row
    for demanding, days in groupby(sorted(diary.taking), is_demanding):
        run = list(days)
        ours = [one for one in added if one.date in run and one.is_demanding(figures.hardness)]
        if demanding and len(run) > most and ours:
            yield ours[-1], f"it makes {len(run)} demanding days in a row, and the limit is {most}"


def fresh_for_races(diary: Diary, added: _Added) -> Faults:
    """Only an A race's taper may hold a key ride, a short one, as the 72 hours begin."""
    legs = diary.situation.figures.legs
    for one in added:
        for race in diary.situation.races:
            days = (race.date - one.date).days
            if race.priority is Priority.C or not 0 < days <= legs.race_days:
                continue
            tapered = race.priority is Priority.A and one.minutes <= legs.taper_key_minutes
            if one.heavy_legs or (one.hard and not (tapered and days == legs.race_days)):
                yield one, f"it is demanding, and within 72 hours of {race.name}"


def rest_around_camps(diary: Diary, added: _Added) -> Faults:
    figures = diary.situation.figures
    for one in added:
        for camp in diary.situation.camps:
            after = 0 < (one.date - camp.last_day).days <= figures.legs.days_after_camp
            is_near = after or one.date + DAY == camp.first_day
            if is_near and not camp.covers(one.date) and one.is_demanding(figures.hardness):
                yield one, f"the days around {camp.name} are for rest"


def ramp_limit(diary: Diary, added: _Added) -> Faults:
    """Races do not count. Once the athlete's own training is past it, only spins may be added."""
    raced = sum(ctl_left(one.tss, 6 - one.date.weekday()) for one in diary.fixed if one.race)
    ramp = diary.project(added)[-1].ctl - diary.start.ctl - raced
    rides = [one for one in added if one.is_ride]
    if diary.project(())[-1].ctl - diary.start.ctl - raced > diary.max_ramp:
        rides = [one for one in rides if not one.is_spin]
    if ramp > diary.max_ramp and rides:
        blamed = max(rides, key=lambda one: (not one.is_key, one.tss))
        yield blamed, f"CTL would rise {ramp:.1f} this week, and the limit is {diary.max_ramp:g}"


def form_floor(diary: Diary, added: _Added) -> Faults:
    """A race may take form below the floor. Our sessions may not, nor add to such a day."""
    raced, tiring_days = dt.date.min, diary.situation.figures.legs.tiring_days
    for day, ours, theirs in zip(diary.days, diary.project(added), diary.project(()), strict=True):
        if day.has_race:
            raced = day.date
        if ours.form > (floor := day.form_floor):
            continue
        blamed = [one for one in added if raced < one.date <= day.date]
        if theirs.form <= floor:
            recent = [one for one in blamed if (day.date - one.date).days < tiring_days]
            blamed = [one for one in recent if not one.is_spin]
        if blamed:
            message = f"form would be {ours.form:.0f} on {day.label}, and the floor is {floor:g}"
            yield blamed[-1], message


def _on(diary: Diary, added: _Added, date: dt.date) -> list[SessionSummary]:
    """The day's sessions. Background takes no part in any rule but those on load."""
    return [*diary.taking[date], *(one for one in added if one.date == date)]


def _near(diary: Diary, added: _Added, date: dt.date) -> list[SessionSummary]:
    return [one for day in (date - DAY, date, date + DAY) for one in _on(diary, added, day)]


_RULES = (
    blocked_day,
    allowed_sport,
    one_session_a_day,
    day_minutes,
    rest_day,
    easy_when_unready,
    hard_days_apart,
    hard_rides_a_week,
    fresh_legs_for_hard_rides,
    heavy_legs_apart,
    demanding_days_in_a_row,
    fresh_for_races,
    rest_around_camps,
    ramp_limit,
    form_floor,
)
