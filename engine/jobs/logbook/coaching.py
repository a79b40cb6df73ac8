"""What a coach, or an assistant acting as one, needs to know before deciding anything."""

import datetime as dt

from engine.app.context import Context
from engine.athlete.profile import CyclingPreferences, Injury, Race, StrengthPreferences, Thresholds
from engine.athlete.vocabulary import Units
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.history import get_recent_workouts
from engine.jobs.logbook.plans import get_plan_for_date, get_upcoming_plans
from engine.jobs.logbook.reports import PlanSummary, WorkoutSummary
from engine.jobs.week.season import fitness_curve
from engine.jobs.week.situation import load_situation
from engine.planning.week import Phase, Week
from engine.strength.exercises.safety import check_safety
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY, WEEK, monday_of
from engine.training.session import Session, Status
from engine.values import Value

RECENT_DAYS = 14

_TIME_OFF = (EntryKind.HOLIDAY, EntryKind.SICK, EntryKind.INJURED)


class Constraints(Value):
    date: dt.date
    injuries: tuple[Injury, ...]
    unsafe_exercises: tuple[str, ...]
    """The ids that those injuries rule out."""
    excluded_exercises: tuple[str, ...]
    time_off: tuple[CalendarEntry, ...]
    """Holidays, sickness and injury on the calendar that cover the day."""


class TrainingContext(Value):
    athlete_id: str
    today: dt.date
    units: Units
    thresholds: Thresholds
    cycling: CyclingPreferences | None
    strength: StrengthPreferences | None
    """Its goals and equipment. No list of equipment means a full gym."""
    injuries: tuple[Injury, ...]
    races: tuple[Race, ...]
    recent_workouts: tuple[WorkoutSummary, ...]


class Briefing(TrainingContext):
    phase: Phase | None
    """Of this week, if it is planned."""
    ctl: float
    atl: float
    form: float
    """These three are as yesterday ended."""
    upcoming_plans: tuple[PlanSummary, ...]
    awaiting_outcome: tuple[PlanSummary, ...]
    """Last week's sessions of which nothing is known."""
    time_off: tuple[CalendarEntry, ...]
    warnings: tuple[str, ...]


def get_active_constraints(
    context: Context, athlete_id: str, day: dt.date | None = None
) -> Constraints:
    profile = context.profile(athlete_id)
    day = day or context.today(profile)
    areas = profile.injured_areas(day)
    return Constraints(
        date=day,
        injuries=[injury for injury in profile.injuries if injury.applies_on(day)],
        unsafe_exercises=[e.id for e in load_catalogue(context) if not check_safety(e, areas).safe],
        excluded_exercises=profile.strength.excluded_exercises if profile.strength else (),
        time_off=_time_off(context, athlete_id, day, day),
    )


def get_training_context(context: Context, athlete_id: str) -> TrainingContext:
    profile = context.profile(athlete_id)
    today = context.today(profile)
    return TrainingContext(
        athlete_id=athlete_id,
        today=today,
        units=profile.units,
        thresholds=profile.thresholds,
        cycling=profile.cycling,
        strength=profile.strength,
        injuries=[injury for injury in profile.injuries if injury.applies_on(today)],
        races=[race for race in load_situation(context, athlete_id).races if race.date >= today],
        recent_workouts=get_recent_workouts(context, athlete_id, RECENT_DAYS).workouts,
    )


def get_coach_briefing(context: Context, athlete_id: str) -> Briefing:
    """The training context, with fitness, the coming week and what needs attention."""
    training = get_training_context(context, athlete_id)
    today = training.today
    (fitness,) = fitness_curve(context, athlete_id, today - DAY, today - DAY)
    weeks = context.store.find(Week, athlete_id, monday_of(today), monday_of(today))
    upcoming = get_upcoming_plans(context, athlete_id).plans
    warnings = [
        f"{report.plan.name} on {day}: {warning}"
        for day in sorted({plan.date for plan in upcoming})
        for report in get_plan_for_date(context, athlete_id, day).plans
        for warning in report.warnings
    ]
    return Briefing(
        **dict(training),
        phase=weeks[0].phase if weeks else None,
        ctl=round(fitness.ctl, 1),
        atl=round(fitness.atl, 1),
        form=round(fitness.form, 1),
        upcoming_plans=upcoming,
        awaiting_outcome=[
            PlanSummary.of(plan)
            for plan in context.store.find(Session, athlete_id, today - WEEK, today - DAY)
            if plan.status.is_open or plan.status is Status.UNKNOWN
        ],
        time_off=_time_off(context, athlete_id, today, today + WEEK),
        warnings=filter(None, [context.athlete(athlete_id).problem, *warnings]),
    )


def _time_off(
    context: Context, athlete_id: str, first: dt.date, last: dt.date
) -> list[CalendarEntry]:
    entries = context.store.find(CalendarEntry, athlete_id, last=last)
    return [entry for entry in entries if entry.kind in _TIME_OFF and entry.last_day >= first]
