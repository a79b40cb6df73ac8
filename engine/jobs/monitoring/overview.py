"""What the Training page shows. Nothing here writes, or calls the calendar."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine.app.context import Context
from engine.athlete.profile import Athlete, Profile, Race
from engine.athlete.routine import Away
from engine.delivery.diff import Diff
from engine.jobs.athletes.files import is_in_project
from engine.jobs.athletes.roster import files_not_in_force
from engine.jobs.calendar.deliver import preview
from engine.jobs.monitoring.attention import Concern, concerns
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


@dataclass(frozen=True)
class SessionOverview:
    """A plan, a workout, or a plan with the workout that carried it out."""

    plan: Session | None
    done: Workout | None


@dataclass(frozen=True)
class DayOverview:
    date: dt.date
    sessions: tuple[SessionOverview, ...]
    entries: tuple[CalendarEntry, ...]
    """Time off, limits and targets."""
    race: Race | None
    fixed: tuple[FixedSession, ...] = ()
    away: Away | None = None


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


def athlete_overview(context: Context, athlete_id: str, day: dt.date | None = None) -> Overview:
    athlete = context.athlete(athlete_id)
    monday = monday_of(day) if day else _week_of_interest(context, [athlete])
    return _overview(context, athlete_id, monday, concerns(context, athlete), _CURVE_BEFORE)


def pending_diff(context: Context, overview: Overview) -> Diff:
    """What an upload of the week would change, against the calendar as it was last seen."""
    monday = overview.view.week_start
    return preview(context, overview.profile.id, monday, sunday_of(monday))


def roster_overview(context: Context, day: dt.date | None = None, page: int = 1) -> RosterOverview:
    athletes = athletes_in_training(context)
    monday = monday_of(day) if day else _week_of_interest(context, athletes)
    found = {athlete.id: concerns(context, athlete) for athlete in athletes}
    ranked = sorted(found, key=lambda id_: (-sum(c.urgent for c in found[id_]), -len(found[id_])))
    pages = max(1, math.ceil(len(ranked) / _ATHLETES_A_PAGE))
    page = min(max(page, 1), pages)
    shown = ranked[(page - 1) * _ATHLETES_A_PAGE : page * _ATHLETES_A_PAGE]
    return RosterOverview(
        week_start=monday,
        weeks=tuple(_overview(context, id_, monday, found[id_], WEEK) for id_ in shown),
        athletes=len(athletes),
        needing_attention=sum(map(bool, found.values())),
        unread_files=tuple(files_not_in_force(context, athletes)),
        page=page,
        pages=pages,
    )


def athletes_in_training(context: Context) -> list[Athlete]:
    """Not those whose profile file is gone, nor the example, unless nobody else is left."""
    stored = context.store.athletes()
    real = [athlete for athlete in stored if not athlete.example]
    return [athlete for athlete in real if is_in_project(context, athlete)] or real or stored


def _week_of_interest(context: Context, athletes: Sequence[Athlete]) -> dt.date:
    """This week; or the next, once it is planned and this one is ending or was never planned."""
    today = context.today(context.profile(athletes[0].id) if athletes else Profile())
    monday = monday_of(today)

    def is_planned(start: dt.date) -> bool:
        return any(context.store.find(Week, athlete.id, start, start) for athlete in athletes)

    look_ahead = today == sunday_of(today) or not is_planned(monday)
    return monday + WEEK if look_ahead and is_planned(monday + WEEK) else monday


def _overview(
    context: Context,
    athlete_id: str,
    monday: dt.date,
    found: Sequence[Concern],
    before: dt.timedelta,
) -> Overview:
    """The week, with a curve that starts `before` ahead of it."""
    first, sunday = monday - before, sunday_of(monday)
    situation = load_situation(context, athlete_id, since=first)
    view = stored_week(context, athlete_id, monday)
    fixed = fixed_days(situation, first, sunday)
    ride_tss = {date: float(sum(one.tss for one in day.sessions)) for date, day in fixed.items()}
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
        ride_tss_by_day=ride_tss,
        next_race=next((race for race in situation.races if race.date >= situation.today), None),
        concerns=tuple(found),
    )


def _day(situation: Situation, view: WeekView, day: dt.date, fixed: FixedDay) -> DayOverview:
    """A workout that was done early or late stays with its plan."""
    done = {plan.id: situation.workout_of.get(plan.id) for plan in view.plans}
    with_a_plan = {workout.id for workout in done.values() if workout}
    planned = [SessionOverview(plan, done[plan.id]) for plan in view.plans if plan.date == day]
    others = [
        SessionOverview(None, workout)
        for workout in situation.workouts
        if workout.date == day and workout.id not in with_a_plan
    ]
    return DayOverview(
        date=day,
        sessions=(*planned, *others),
        entries=tuple(
            entry
            for entry in situation.entries
            if entry.covers(day) and entry.kind not in (EntryKind.RACE, EntryKind.OWN_WORKOUT)
        ),
        race=next((race for race in situation.races if race.date == day), None),
        fixed=tuple(fixed_sessions(fixed.expected, fixed.missed)),
        away=next((trip for trip in situation.profile.away if trip.covers(day)), None),
    )
