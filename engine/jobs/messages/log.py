"""Puts the sets in a message into the training log, and takes them out again."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence

from engine.app.context import Context
from engine.athlete.measures import KG_PER_LB
from engine.athlete.vocabulary import Units
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.lookup import UnknownExerciseError, check_sets, require_exercise
from engine.jobs.logbook.names import load_matcher
from engine.jobs.logbook.recording import record
from engine.jobs.logbook.workouts import remove_workout, reported, workout_for
from engine.jobs.messages.sessions import DeclinedError
from engine.language.log.rides import RideReport
from engine.language.messages.answers import Remark
from engine.language.messages.requests import Ask, Request
from engine.logbook.reported import copied_blocks, joined, logged_blocks, without
from engine.planning.messages import LogEntry
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.history.evidence import Evidence
from engine.strength.logged import LiftingDay, LoggedBlock, LoggedSet
from engine.strength.session import Section
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout


def exercise_finder(
    context: Context, athlete_id: str, day: dt.date
) -> Callable[[str], Exercise | None]:
    """Names as `log` reads them. Nothing is loaded until one is looked up."""

    def find(name: str) -> Exercise | None:
        catalogue = load_catalogue(context)
        if mapped := load_matcher(context, athlete_id, catalogue).mapped(name):
            return mapped.exercise
        plans = context.store.find(Session, athlete_id, day, day)
        try:
            return require_exercise(catalogue, name, plans, context.profile(athlete_id).strength)
        except UnknownExerciseError:
            return None

    return find


def sport_meant(context: Context, athlete_id: str, request: Request) -> Sport:
    """The sport that was done that day, or else for "as planned" the one that was planned."""
    day, store = request.first, context.store
    sports: set[str] = {w.sport for w in store.find(Workout, athlete_id, day, day) if not w.commute}
    sports &= {request.sport} if request.sport else set(Sport)
    if not sports and request.kind is Ask.AS_PLANNED:
        sports = {plan.sport for plan in _planned(context, athlete_id, day, request.sport)}
    if len(sports) != 1:
        is_verdict = request.kind is not Ask.AS_PLANNED
        raise DeclinedError(Remark.WHICH_SESSION if is_verdict else Remark.NO_SESSION, day)
    return Sport(sports.pop())


def log_entry(
    context: Context, athlete_id: str, request: Request
) -> tuple[Workout, LogEntry] | None:
    """The workout as the request leaves it, and what that adds. Nothing is saved.

    The latest word on an exercise replaces the typed sets before it. A lifting app's are kept.
    """
    day = request.first
    sport = Sport.STRENGTH if request.lifts else sport_meant(context, athlete_id, request)
    held = workout_for(context, athlete_id, day, sport, None)
    if any(logged.source == "export" for logged in held.sets):
        raise DeclinedError(Remark.ALREADY_LOGGED, day)
    if request.lifts:
        find = exercise_finder(context, athlete_id, day)
        added = logged_blocks([(lift, find(lift.exercise)) for lift in request.lifts])
    elif sport is Sport.RIDE and held.duration_s:
        return None
    else:
        plan = _plan_of(context, athlete_id, held, sport)
        added = _as_planned(plan, held)
        held = held.but(plan_id=plan.id, duration_s=held.duration_s or plan.duration_s)
    keys = {logged.exercise_key for block in added for logged in block.sets}
    kept = without(held.blocks, [one for one in held.sets if one.exercise_key in keys])
    replaced = without(held.blocks, [one for one in held.sets if one.exercise_key not in keys])
    workout = reported(held, RideReport(), "").but(blocks=joined(kept, added), as_written=False)
    check_sets(len(workout.sets))
    return workout, LogEntry(workout_id=workout.id, added=added, replaced=replaced)


def unlog(context: Context, athlete_id: str, entry: LogEntry) -> None:
    """Sets that an app or a later message has replaced since are left as they are."""
    workout = context.store.get(Workout, athlete_id, entry.workout_id)
    if workout is None or workout.source != "manual":
        return
    typed = {_figures(logged) for block in entry.added for logged in block.sets}
    ours = [one for one in workout.sets if one.source == "athlete" and _figures(one) in typed]
    if typed and not ours:
        return
    if blocks := joined(without(workout.blocks, ours), entry.replaced):
        record(context, athlete_id, [workout.but(blocks=blocks)], load_catalogue(context))
    else:
        remove_workout(context, athlete_id, workout.id)


def in_words(blocks: Sequence[LoggedBlock], units: Units) -> str:
    """Enough to see that the right lift and the right weight were understood."""

    def weight(block: LoggedBlock) -> str:
        kg = max(logged.weight_kg or 0 for logged in block.sets)
        amount = f"{kg / KG_PER_LB:.0f} lb" if units is Units.IMPERIAL else f"{kg:g} kg"
        return f" @ {amount}" if kg else ""

    def amounts(block: LoggedBlock) -> str:
        return "/".join(f"{one.reps or one.duration_s or one.distance_m}" for one in block.sets)

    return "; ".join(f"{block.name} {amounts(block)}{weight(block)}" for block in blocks)


def doubts(
    added: Sequence[LoggedBlock],
    history: Sequence[LiftingDay],
    day: dt.date,
    catalogue: Catalogue,
    units: Units,
) -> Iterator[str]:
    """Each weight that was logged that day, and that later sessions will not go by."""
    evidence = Evidence([one for one in history if one.date <= day], catalogue)
    ids = dict.fromkeys(one.exercise_id or "" for block in added for one in block.sets)
    for exercise in filter(None, map(catalogue.get, ids)):
        if doubt := evidence.doubt(exercise):
            yield f"{exercise.name}: {doubt.text(units)}"


def _figures(logged: LoggedSet) -> tuple[object, ...]:
    return logged.exercise_key, logged.reps, logged.duration_s, logged.weight_kg


def _planned(context: Context, athlete_id: str, day: dt.date, sport: Sport | None) -> list[Session]:
    plans = context.store.find(Session, athlete_id, day, day)
    return [p for p in plans if p.status is not Status.CANCELLED and sport in (None, p.sport)]


def _plan_of(context: Context, athlete_id: str, held: Workout, sport: Sport) -> Session:
    linked = held.plan_id and context.store.get(Session, athlete_id, held.plan_id)
    plans = [linked] if linked else _planned(context, athlete_id, held.date, sport)
    if len(plans) != 1 or (sport is Sport.STRENGTH and not plans[0].gym):
        raise DeclinedError(Remark.NO_SESSION, held.date)
    return plans[0]


def _as_planned(plan: Session, held: Workout) -> tuple[LoggedBlock, ...]:
    """The athlete says that they made every rep, which a watch's "done" does not."""
    told = {logged.exercise_key for logged in held.sets if logged.source == "athlete"}
    work = [b for b in copied_blocks(plan.gym) if b.section is Section.WORK] if plan.gym else []
    blocks = without(
        work, [one for block in work for one in block.sets if one.exercise_key in told]
    )
    if plan.gym and not blocks:
        raise DeclinedError(Remark.NO_CHANGE)
    return tuple(b.but(sets=tuple(one.but(source="athlete") for one in b.sets)) for b in blocks)
