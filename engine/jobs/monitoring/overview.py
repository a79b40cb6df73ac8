"""What the Training page shows. Nothing here writes, or calls the calendar."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.app.context import Context
from engine.app.journal import Concern, Gate, LastRun, Standing, Topic
from engine.athlete.profile import Athlete, Profile, Race
from engine.athlete.routine import Away
from engine.athlete.vocabulary import Discipline
from engine.delivery.diff import Diff
from engine.jobs.athletes.files import is_in_project
from engine.jobs.athletes.roster import files_not_in_force
from engine.jobs.calendar.deliver import preview
from engine.jobs.monitoring.attention import concerns, concerns_in, first_concerns
from engine.jobs.monitoring.standing import (
    fitness_before,
    is_fitness_assumed,
    kept_standing,
    standing_of,
)
from engine.jobs.week.plan import WeekView, stored_week
from engine.jobs.week.situation import load_situation
from engine.planning.curve import fitness_by_day
from engine.planning.fitness import Fitness
from engine.planning.fixed import FixedDay, fixed_days, fixed_sessions
from engine.planning.situation import Situation
from engine.planning.week import FixedSession, Week
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY, WEEK, days_between, monday_of, sunday_of
from engine.training.session import Session
from engine.training.workout import Workout

_CURVE_BEFORE = 12 * WEEK
_ATHLETES_A_PAGE = 30
_WORKED_OUT_AT_ONCE = 3  # of a longer roster's missing standings, since each takes 30 ms


@dataclass(frozen=True)
class SessionOverview:
    """A plan, a workout, or a plan with the workout that carried it out."""

    plan: Session | None
    done: Workout | None
    own: FixedSession | None = None
    """The session of the athlete's own that the workout was."""

    @property
    def duration_s(self) -> int:
        """What it took, once that is known."""
        return (self.done and self.done.duration_s) or (self.plan.duration_s if self.plan else 0)


@dataclass(frozen=True)
class DayOverview:
    date: dt.date
    sessions: tuple[SessionOverview, ...]
    entries: tuple[CalendarEntry, ...]
    """Time off, limits and targets."""
    race: Race | None
    fixed: tuple[FixedSession, ...] = ()
    away: Away | None = None

    @property
    def unrecorded(self) -> list[FixedSession]:
        """The fixed sessions that no workout shows."""
        recorded = Counter(session.own for session in self.sessions if session.own)
        return list((Counter(self.fixed) - recorded).elements())


@dataclass(frozen=True)
class Overview:
    """One athlete's week."""

    profile: Profile
    today: dt.date
    view: WeekView
    days: tuple[DayOverview, ...]
    curve: tuple[Fitness, ...]
    """Day by day up to the week's Sunday, and projected from today on."""
    ride_tss_by_day: dict[dt.date, float]
    next_race: Race | None
    concerns: tuple[Concern, ...]
    gates: tuple[Gate, ...] = ()
    runs: tuple[LastRun, ...] = ()
    is_fitness_assumed: bool = False

    @property
    def own(self) -> list[FixedSession]:
        """The sessions on its days that are not ours, less those that were missed."""
        return [one for day in self.days for one in day.fixed if not one.missed]

    @property
    def own_ride_tss(self) -> int:
        return sum(one.tss for one in self.own if one.sport is Discipline.RIDE)

    @property
    def planned_tss(self) -> int:
        """Every ride on its days, whoever planned it, as `ridden_tss` counts every ride."""
        return self.view.ride_tss + self.own_ride_tss

    @property
    def workouts(self) -> list[Workout]:
        return [session.done for day in self.days for session in day.sessions if session.done]

    @property
    def ridden_tss(self) -> float | None:
        """None when Strava hides some of the week: not knowing is not resting."""
        if any(workout.sport == "unknown" for workout in self.workouts):
            return None
        return sum(workout.tss or 0 for workout in self.workouts if workout.sport == "ride")

    def fitness_on(self, day: dt.date) -> Fitness:
        """The nearest day of the curve, when `day` is outside it."""
        return min(self.curve, key=lambda fitness: abs(fitness.date - day))


@dataclass(frozen=True)
class RosterOverview:
    week_start: dt.date
    weeks: tuple[Overview, ...]
    """One page of athletes, those who need attention first."""
    athletes: int
    needing_attention: int
    unread_files: tuple[str, ...]
    """Profiles that nobody is planned from: new, or never readable."""
    page: int
    pages: int
    today: dt.date
    inbox: dict[Topic, list[tuple[str, Concern]]]
    """The whole roster's concerns, each with its athlete's id."""
    unchecked: frozenset[str] = frozenset()
    """Those of whom only failures and approvals are known, until their standing is kept."""


def athlete_overview(context: Context, athlete_id: str, day: dt.date | None = None) -> Overview:
    athlete = context.athlete(athlete_id)
    monday = monday_of(day) if day else _week_of_interest(context, [athlete])
    return _overview(context, athlete_id, monday, concerns(context, athlete))


def pending_diff(context: Context, overview: Overview) -> Diff:
    """What an upload of the week would change, against the calendar as it was last seen."""
    monday = overview.view.week_start
    return preview(context, overview.profile.id, monday, sunday_of(monday))


def roster_overview(context: Context, day: dt.date | None = None, page: int = 1) -> RosterOverview:
    athletes = athletes_in_training(context)
    monday = monday_of(day) if day else _week_of_interest(context, athletes)
    standings = _standings(context, athletes)
    found = {
        one.id: concerns_in(standing, one, context.now)
        if (standing := standings[one.id])
        else first_concerns(context, one)
        for one in athletes
    }
    ranked = sorted(found, key=lambda id_: _need(found[id_]), reverse=True)
    pages = max(1, math.ceil(len(ranked) / _ATHLETES_A_PAGE))
    page = min(max(page, 1), pages)
    shown = ranked[(page - 1) * _ATHLETES_A_PAGE : page * _ATHLETES_A_PAGE]
    return RosterOverview(
        week_start=monday,
        weeks=tuple(_row(context, id_, monday, standings[id_], found[id_]) for id_ in shown),
        athletes=len(athletes),
        needing_attention=sum(map(bool, found.values())),
        unread_files=tuple(files_not_in_force(context, athletes)),
        page=page,
        pages=pages,
        today=_today(context, athletes),
        inbox={
            topic: [(id_, c) for id_ in ranked for c in found[id_] if c.topic is topic]
            for topic in Topic
            if topic is not Topic.OTHER
        },
        unchecked=frozenset(id_ for id_, standing in standings.items() if not standing),
    )


def _need(found: Sequence[Concern]) -> tuple[bool, int, int]:
    """A failure comes before the approvals that wait every week."""
    urgent = [concern.topic for concern in found if concern.urgent]
    return Topic.FAILED in urgent, len(urgent), len(found)


def _standings(context: Context, athletes: Sequence[Athlete]) -> dict[str, Standing | None]:
    with context.remembering():
        standings = {athlete.id: kept_standing(context, athlete) for athlete in athletes}
        missing = [athlete for athlete in athletes if not standings[athlete.id]]
        if len(athletes) <= _ATHLETES_A_PAGE or len(missing) <= _WORKED_OUT_AT_ONCE:
            standings |= {athlete.id: standing_of(context, athlete) for athlete in missing}
    return standings


def athletes_in_training(context: Context) -> list[Athlete]:
    """Not those whose profile file is gone, nor the example, unless nobody else is left."""
    stored = context.store.athletes()
    real = [athlete for athlete in stored if not athlete.example]
    return [athlete for athlete in real if is_in_project(context, athlete)] or real or stored


def _today(context: Context, athletes: Sequence[Athlete]) -> dt.date:
    return context.today(context.profile(athletes[0].id) if athletes else Profile())


def _week_of_interest(context: Context, athletes: Sequence[Athlete]) -> dt.date:
    """This week; or the next, once it is planned and this one is ending or was never planned."""
    today = _today(context, athletes)
    monday = monday_of(today)

    def is_planned(start: dt.date) -> bool:
        return any(context.store.find(Week, athlete.id, start, start) for athlete in athletes)

    look_ahead = today == sunday_of(today) or not is_planned(monday)
    return monday + WEEK if look_ahead and is_planned(monday + WEEK) else monday


def _row(
    context: Context,
    athlete_id: str,
    monday: dt.date,
    standing: Standing | None,
    found: Sequence[Concern],
) -> Overview:
    """Only the week's sessions, and yesterday's fitness, whichever week is in view."""
    view, sunday = stored_week(context, athlete_id, monday), sunday_of(monday)
    workouts = context.store.find(Workout, athlete_id, monday - WEEK, sunday + WEEK)
    profile = context.profile(athlete_id)
    today = context.today(profile)
    races = {race.date: race for race in (standing.races if standing else ())}
    routine = {one.name for one in profile.weekly}
    own = [one for one in view.fixed if one.source != "weekly" or one.name in routine]
    return Overview(
        profile=profile,
        today=today,
        view=view,
        days=tuple(
            DayOverview(
                day,
                _sessions(view, workouts, day),
                (),
                races.get(day),
                tuple(one for one in own if one.date == day),
            )
            for day in days_between(monday, sunday)
        ),
        curve=(fitness_before(standing, today),) if standing else (),
        ride_tss_by_day={},
        next_race=next((race for day, race in races.items() if day >= today), None),
        concerns=tuple(found),
        is_fitness_assumed=bool(standing and standing.is_assumed),
    )


def _overview(
    context: Context, athlete_id: str, monday: dt.date, found: Sequence[Concern]
) -> Overview:
    first, sunday = monday - _CURVE_BEFORE, sunday_of(monday)
    situation = load_situation(context, athlete_id, since=first)
    view = stored_week(context, athlete_id, monday)
    fixed = fixed_days(situation, first, sunday)
    curve = fitness_by_day(situation, first, sunday)
    # Before the first thing on record the curve is only an assumption.
    known = [*situation.wellness[:1], *situation.workouts[:1], *situation.plans[:1]]
    begins = min([monday, situation.today, *(record.date for record in known)]) - DAY
    return Overview(
        profile=situation.profile,
        today=situation.today,
        view=view,
        days=tuple(_day(situation, view, day, fixed[day]) for day in days_between(monday, sunday)),
        curve=tuple(fitness for day, fitness in curve.items() if day >= begins),
        ride_tss_by_day=_ride_load(situation, fixed),
        next_race=next((race for race in situation.races if race.date >= situation.today), None),
        concerns=tuple(found),
        gates=tuple(context.store.find(Gate, athlete_id)),
        runs=tuple(sorted(context.store.find(LastRun, athlete_id), key=lambda run: run.at)[::-1]),
        is_fitness_assumed=is_fitness_assumed(situation),
    )


def _ride_load(situation: Situation, fixed: dict[dt.date, FixedDay]) -> dict[dt.date, float]:
    """What was recorded on a bike; from today on, also what is still to be ridden."""
    load = {
        date: float(sum(one.tss for one in day.sessions if one.is_ride and date >= situation.today))
        for date, day in fixed.items()
    }
    for workout in situation.workouts:
        if workout.sport == "ride" and workout.date < situation.today and workout.date in load:
            load[workout.date] += workout.tss or 0
    return load


def _sessions(
    view: WeekView, workouts: Sequence[Workout], day: dt.date
) -> tuple[SessionOverview, ...]:
    """A workout that was done early or late stays with its plan."""
    done = {workout.plan_id: workout for workout in workouts}
    with_a_plan = {done[plan.id].id for plan in view.plans if plan.id in done}
    return (
        *(SessionOverview(plan, done.get(plan.id)) for plan in view.plans if plan.date == day),
        *(SessionOverview(None, w) for w in workouts if w.date == day and w.id not in with_a_plan),
    )


def _day(situation: Situation, view: WeekView, day: dt.date, fixed: FixedDay) -> DayOverview:
    own = {id_: fixed_sessions([one], ())[0] for id_, one in fixed.recorded.items()}
    return DayOverview(
        date=day,
        sessions=tuple(
            replace(session, own=own.get(session.done.id)) if session.done else session
            for session in _sessions(view, situation.workouts, day)
        ),
        entries=tuple(
            entry
            for entry in situation.entries
            if entry.covers(day) and entry.kind not in (EntryKind.RACE, EntryKind.OWN_WORKOUT)
        ),
        race=next((race for race in situation.races if race.date == day), None),
        fixed=tuple(fixed_sessions(fixed.expected, fixed.missed)),
        away=next((trip for trip in situation.profile.away if trip.covers(day)), None),
    )
