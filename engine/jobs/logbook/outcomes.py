"""Saying how a planned session went."""

import datetime as dt
from collections.abc import Sequence

from engine.app.context import Context
from engine.athlete.profile import StrengthPreferences
from engine.errors import InputError
from engine.jobs.logbook import lookup
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.recording import linked
from engine.jobs.logbook.reports import PlanReport, WorkoutReport
from engine.jobs.logbook.workouts import reopened, reported, workout_for
from engine.language.log.rides import RideReport
from engine.language.log.sets import Lift
from engine.logbook.deviations import find_deviations
from engine.logbook.reported import copied_blocks, joined, logged_blocks, outcome_of, without
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.logged import LoggedBlock
from engine.strength.session import Section
from engine.training.dates import WEEK
from engine.training.session import IllegalStatusChangeError, Session, Sport, Status
from engine.training.workout import Workout


def complete_as_written(
    context: Context,
    athlete_id: str,
    plan_id: str,
    *,
    day: dt.date | None = None,
    told: RideReport | None = None,
    note: str = "",
) -> WorkoutReport:
    """The plan becomes a workout: on its own day, or today when it was done early."""
    return complete_with_deviations(context, athlete_id, plan_id, (), day=day, told=told, note=note)


def complete_with_deviations(
    context: Context,
    athlete_id: str,
    plan_id: str,
    lifts: Sequence[lookup.Entry],
    skipped: Sequence[str] = (),
    day: dt.date | None = None,
    *,
    told: RideReport | None = None,
    note: str = "",
    partial: bool = False,
) -> WorkoutReport:
    """`lifts` replace the plan's sets of those exercises, or of those they stand in for.

    The exercises in `skipped` were left out, and the rest was done as written. `told` gives the
    session's time, load and effort.
    """
    lookup.check_text(note)
    profile, catalogue = context.profile(athlete_id), load_catalogue(context)
    told = told or RideReport()
    with context.lease(athlete_id):
        plan = lookup.require_plan(context, athlete_id, plan_id)
        if plan.sport is Sport.RIDE and (lifts or skipped):
            raise InputError(f"{plan.name} is a ride. Give its minutes, load or effort, not sets.")
        day = _day_done(plan, day, context.today(profile))
        workout = reported(_held_workout(context, athlete_id, plan, day, told), told, note)
        read = lookup.read_entries(lifts, profile.units)
        blocks = _blocks_done(plan, workout.blocks, read, skipped, catalogue, profile.strength)
        workout = workout.but(blocks=blocks, duration_s=workout.duration_s or plan.duration_s)
        on_word = plan.sport is Sport.STRENGTH and all(s.source == "plan" for s in workout.sets)
        workout = linked(workout.but(as_written=on_word), plan, catalogue)
        status = Status.PARTIAL if partial else outcome_of(workout, plan)
        settled = plan.changed_by_athlete(status, note)
        context.store.commit(athlete_id, save=[settled, workout], expect={plan.id: plan.status})
    return WorkoutReport.of(workout, settled, catalogue)


def _day_done(plan: Session, day: dt.date | None, today: dt.date) -> dt.date:
    day = day or min(plan.date, today)
    lookup.check_not_future(day, today)
    if abs(day - plan.date) > WEEK:
        raise InputError(
            f"{plan.name} is planned for {plan.date}, more than a week from {day}. "
            "Check which session you mean, or log it as a workout of its own."
        )
    return day


def _held_workout(
    context: Context, athlete_id: str, plan: Session, day: dt.date, told: RideReport
) -> Workout:
    """What is already held of this session, so that reporting on it never doubles it."""
    if found := lookup.workouts_of(context, athlete_id, plan):
        return found[0].but(sport=plan.sport.value)
    workout = workout_for(context, athlete_id, day, plan.sport, told.minutes or plan.minutes)
    if workout.plan_id:
        return workout_for(context, athlete_id, day, plan.sport, None, separate=True)
    return workout


def _blocks_done(
    plan: Session,
    held: Sequence[LoggedBlock],
    lifts: Sequence[Lift],
    skipped: Sequence[str],
    catalogue: Catalogue,
    lifter: StrengthPreferences | None,
) -> tuple[LoggedBlock, ...]:
    def find(name: str) -> Exercise:
        return lookup.require_exercise(catalogue, name, [plan], lifter)

    own = joined(held, logged_blocks([(lift, find(lift.exercise)) for lift in lifts]))
    if plan.gym is None:
        return own
    copied = copied_blocks(plan.gym)
    work = [s for block in copied if block.section is Section.WORK for s in block.sets]
    left_out = {_planned_id(plan, copied, find(name)) for name in skipped}
    replaced = {
        deviation.planned.exercise_id
        for deviation in find_deviations(plan.gym, own, catalogue.get)
        if deviation.planned and deviation.kind == "substituted"
    }
    dropped = [s for block in copied for s in block.sets if s.exercise_id in left_out | replaced]
    if not own and work and all(logged in dropped for logged in work):
        raise InputError(f"That leaves nothing of {plan.name}. Skip the session instead.")
    return joined(without(copied, dropped), own)


def _planned_id(plan: Session, copied: Sequence[LoggedBlock], exercise: Exercise) -> str:
    names = {s.exercise_id: s.exercise_name for block in copied for s in block.sets}
    if exercise.id not in names:
        raise InputError(
            f"{plan.name} holds no {exercise.name}. It holds: {', '.join(names.values())}."
        )
    return exercise.id


def skip_workout(context: Context, athlete_id: str, plan_id: str, reason: str = "") -> PlanReport:
    """An activity that reconciling took for this session stays, as an unplanned workout."""
    lookup.check_text(reason)
    with context.lease(athlete_id):
        plan = lookup.require_plan(context, athlete_id, plan_id)
        skipped = plan.changed_by_athlete(Status.SKIPPED, reason)
        freed = [w.but(plan_id=None) for w in lookup.workouts_of(context, athlete_id, plan)]
        context.store.commit(athlete_id, save=[skipped, *freed], expect={plan.id: plan.status})
    return PlanReport(plan=skipped)


def reopen_plan(context: Context, athlete_id: str, plan_id: str) -> PlanReport:
    """Take back a skip."""
    with context.lease(athlete_id):
        plan = lookup.require_plan(context, athlete_id, plan_id)
        if plan.status is not Status.SKIPPED:
            fix = " Remove its workout instead." if plan.status.is_done else ""
            raise IllegalStatusChangeError(
                f"{plan.name} on {plan.date} is {plan.status}, and only a skip is taken back.{fix}"
            )
        opened = reopened(context, athlete_id, plan)
        context.store.commit(athlete_id, save=[opened], expect={plan.id: plan.status})
    return PlanReport(plan=opened)
