"""Writing, confirming and reading plans."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from engine.app.context import Context
from engine.athlete.profile import Profile
from engine.delivery.events import Delivery
from engine.errors import InputError
from engine.jobs.logbook import lookup
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.reports import PlanReport, PlanSummary, WorkoutReport, WorkoutSummary
from engine.jobs.week.situation import load_situation
from engine.logbook.written_session import check_plan_date, written_block, written_session
from engine.planning.checker import check_week
from engine.planning.diary import diary_of
from engine.planning.expected import expected_on
from engine.planning.situation import Situation
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.safety import check_safety
from engine.strength.session import GymSession, Section
from engine.training.calendar import CalendarEntry
from engine.training.dates import DAY, days_between, monday_of
from engine.training.describing import planned_gym
from engine.training.session import Origin, Session, Sport, Status, new_plan_id
from engine.values import Value

_LONGEST_NAME = 100


class BlockOrder(Value):
    """One exercise, or several that take turns as a superset."""

    lifts: tuple[lookup.Entry, ...] = Field(min_length=1)
    name: str = Field("", max_length=_LONGEST_NAME)
    section: Section = Section.WORK
    rest_s: int | None = Field(None, ge=0, le=1800, description="After each set.")


class DayStatus(Value):
    date: dt.date
    state: Literal["done", "planned", "race", "blocked", "rest", "free"]
    """`rest` has no time for training; `free` has time and no session."""
    available_minutes: int
    plans: tuple[PlanSummary, ...]
    workouts: tuple[WorkoutSummary, ...]
    calendar: tuple[CalendarEntry, ...]


class PlanningStatus(Value):
    days: tuple[DayStatus, ...]


class UpcomingPlans(Value):
    plans: tuple[PlanSummary, ...]


class DayPlans(Value):
    date: dt.date
    plans: tuple[PlanReport, ...]


def create_workout_plan(
    context: Context, athlete_id: str, day: dt.date, blocks: Sequence[BlockOrder], name: str = ""
) -> PlanReport:
    """A draft gym session that the planner leaves alone. Asking twice gives the same plan."""
    profile, catalogue = context.profile(athlete_id), load_catalogue(context)
    warnings = check_plan_date(day, context.today(profile))
    session = _session(name, blocks, profile, catalogue)
    with context.lease(athlete_id):
        others = context.store.find(Session, athlete_id, day, day)
        plan = next((p for p in others if p.gym == session and p.status.is_open), None)
        if plan is None:
            plan_id = _unused_id(context, athlete_id, day)
            plan = planned_gym(plan_id, day, session, profile.units, origin=Origin.REQUEST)
            context.store.commit(athlete_id, save=[plan], expect={plan.id: None})
    warnings += _week_warnings(context, athlete_id, plan)
    warnings += _safety_warnings(plan, profile, catalogue)
    return PlanReport(plan=plan, warnings=warnings)


def _session(
    name: str, orders: Sequence[BlockOrder], profile: Profile, catalogue: Catalogue
) -> GymSession:
    if not orders:
        raise InputError("A plan needs at least one exercise, such as: squat 3x5 80kg.")
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A plan's name may hold {_LONGEST_NAME} characters. Shorten it.")
    blocks = []
    for order in orders:
        lifts = lookup.read_entries(order.lifts, profile.units)
        known = [(lift, lookup.require_exercise(catalogue, lift.exercise)) for lift in lifts]
        blocks.append(written_block(order.name, order.section, known, order.rest_s))
        lookup.check_sets(sum(len(block.sets) for block in blocks))
    return written_session(" ".join(name.split()) or "Strength", blocks, catalogue)


def _unused_id(context: Context, athlete_id: str, day: dt.date) -> str:
    """A plan keeps its id when it moves, and its calendar event outlives it."""
    taken: set[str] = set()
    while True:
        plan_id = new_plan_id(athlete_id, day, Sport.STRENGTH, taken)
        if not any(context.store.get(kind, athlete_id, plan_id) for kind in (Session, Delivery)):
            return plan_id
        taken.add(plan_id)


def _week_warnings(context: Context, athlete_id: str, plan: Session) -> list[str]:
    """The week rules bind the planner. A person who breaks one is told, and has their way."""
    situation = load_situation(context, athlete_id)
    if plan.date < situation.today:
        return []
    diary = diary_of(situation, monday_of(plan.date), open_ids={plan.id})
    return [str(violation) for violation in check_week(diary, [plan])]


def _safety_warnings(plan: Session, profile: Profile, catalogue: Catalogue) -> list[str]:
    """An injury may be newer than the plan, so this is checked whenever a plan is read."""
    if not (plan.gym and plan.status.is_open):
        return []
    ids = dict.fromkeys(each.exercise_id for block in plan.gym.blocks for each in block.sets)
    injuries = profile.injured_areas(plan.date)
    checks = [
        check_safety(exercise, injuries) for exercise in filter(None, map(catalogue.get, ids))
    ]
    return [reason for check in checks if not check.safe for reason in check.reasons]


def confirm_plan(context: Context, athlete_id: str, plan_id: str) -> PlanReport:
    """Mark a draft as ready to be done."""
    return _change(context, athlete_id, plan_id, Status.CONFIRMED)


def cancel_plan(context: Context, athlete_id: str, plan_id: str) -> PlanReport:
    """Call a session off for good. Unlike a skip, it is not counted as missed."""
    return _change(context, athlete_id, plan_id, Status.CANCELLED)


def _change(context: Context, athlete_id: str, plan_id: str, status: Status) -> PlanReport:
    with context.lease(athlete_id):
        plan = lookup.require_plan(context, athlete_id, plan_id)
        changed = plan.changed_by_athlete(status)
        context.store.commit(athlete_id, save=[changed], expect={plan.id: plan.status})
    return _report(context, athlete_id, changed)


def get_planned_workout(context: Context, athlete_id: str, plan_id: str) -> PlanReport:
    return _report(context, athlete_id, lookup.require_plan(context, athlete_id, plan_id))


def get_plan_for_date(context: Context, athlete_id: str, day: dt.date | None = None) -> DayPlans:
    """Every plan on that day, by default today. There can be none, or two."""
    day = day or context.today(context.profile(athlete_id))
    plans = context.store.find(Session, athlete_id, day, day)
    return DayPlans(date=day, plans=[_report(context, athlete_id, plan) for plan in plans])


def _report(context: Context, athlete_id: str, plan: Session) -> PlanReport:
    catalogue = load_catalogue(context)
    workouts = lookup.workouts_of(context, athlete_id, plan)
    return PlanReport(
        plan=plan,
        done=WorkoutReport.of(workouts[0], plan, catalogue) if workouts else None,
        warnings=_safety_warnings(plan, context.profile(athlete_id), catalogue),
    )


def get_upcoming_plans(context: Context, athlete_id: str, days: int = 7) -> UpcomingPlans:
    """What is still to be done today and in the next `days` days."""
    lookup.check_days(days)
    today = context.today(context.profile(athlete_id))
    plans = context.store.find(Session, athlete_id, today, today + days * DAY)
    return UpcomingPlans(plans=[PlanSummary.of(plan) for plan in plans if plan.status.is_open])


def get_planning_status(context: Context, athlete_id: str, days: int = 7) -> PlanningStatus:
    """One row for each of `days` days, from today."""
    lookup.check_days(days)
    situation = load_situation(context, athlete_id)
    span = days_between(situation.today, situation.today + (days - 1) * DAY)
    return PlanningStatus(days=[_day_status(situation, day) for day in span])


def _day_status(situation: Situation, day: dt.date) -> DayStatus:
    plans = [plan for plan in situation.plans if plan.date == day]
    workouts = [workout for workout in situation.workouts if workout.date == day]
    entries = [entry for entry in situation.entries if entry.covers(day)]
    states = {
        "planned": any(plan.status.is_open for plan in plans),
        "done": bool(workouts),
        "race": any(race.date == day for race in situation.races),
        "blocked": bool(situation.day_off(day))
        or any(not one.background for one in expected_on(situation, day)),
        "rest": not situation.minutes_on(day),
    }
    return DayStatus(
        date=day,
        state=next((state for state, holds in states.items() if holds), "free"),
        available_minutes=situation.minutes_on(day),
        plans=[PlanSummary.of(plan) for plan in plans],
        workouts=[WorkoutSummary.of(workout) for workout in workouts],
        calendar=entries,
    )
