"""Logging what was done, and taking back what was logged by mistake."""

import datetime as dt
from collections.abc import Callable, Sequence
from functools import partial

from engine.app.context import Context
from engine.delivery.events import Delivery
from engine.errors import InputError
from engine.imports.exports.merging import retold_exercises
from engine.jobs.logbook import lookup
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.names import load_matcher
from engine.jobs.logbook.recording import linked, new_workout_id, record
from engine.jobs.logbook.reports import WorkoutReport
from engine.language.log.rides import RideReport, read_ride
from engine.logbook.reported import NamedLift, joined, logged_blocks, without
from engine.strength.exercise import Exercise
from engine.strength.exercises.matching import NameMatcher
from engine.strength.logged import LoggedBlock
from engine.training.session import Session, Sport, Status
from engine.training.workout import Workout
from engine.values import Value

_SAME_RIDE_SHARE = 0.7  # moving time and the time a rider remembers differ by the stops


class Removal(Value):
    removed_sets: int
    left: Workout | None
    """What remains: the other sets, or the activity that intervals.icu holds."""
    reopened: Session | None = None


def log_workout(
    context: Context,
    athlete_id: str,
    entries: Sequence[lookup.Entry],
    *,
    day: dt.date | None = None,
    name: str = "",
    note: str = "",
    minutes: int | None = None,
    separate: bool = False,
    keep_names: bool = False,
) -> WorkoutReport:
    """Log lifts, or one ride, and complete the plan that they fulfil. No plan is ever created.

    They join the workout that is already held for that day, unless `separate`. An unknown name
    is refused with suggestions, unless `keep_names`.
    """
    profile = context.profile(athlete_id)
    day = day or context.today(profile)
    lookup.check_not_future(day, context.today(profile))
    lookup.check_text(name, note)
    ride = read_ride(entries[0]) if len(entries) == 1 and isinstance(entries[0], str) else None
    lifts = [] if ride else lookup.read_entries(entries, profile.units)
    if not (ride or lifts):
        raise InputError("There is nothing to log. Give a line such as: squat 3x5 80kg @8.")
    catalogue = load_catalogue(context)
    with context.lease(athlete_id):
        plans = context.store.find(Session, athlete_id, day, day)
        find = partial(lookup.require_exercise, catalogue, plans=plans, lifter=profile.strength)
        matcher = load_matcher(context, athlete_id, catalogue)
        named = [(lift, _exercise(find, matcher, lift.exercise, keep_names)) for lift in lifts]
        blocks = logged_blocks(named)
        told = ride or RideReport()
        told = told.but(minutes=told.minutes or minutes)
        sport = Sport.RIDE if ride else Sport.STRENGTH
        held = workout_for(context, athlete_id, day, sport, told.minutes, separate=separate)
        if ride and not (told.minutes or held.duration_s or any(p.sport is sport for p in plans)):
            raise InputError("Say how long the ride was, as in: ride 90min 65tss @6.")
        blocks, known = _new_to_hevy(held, blocks)
        workout = reported(held, told, note).but(
            name=name or held.name, blocks=joined(held.blocks, blocks)
        )
        workout = workout.but(as_written=workout.as_written and not lifts)
        lookup.check_sets(len(workout.sets))
        ((workout, plan),) = record(context, athlete_id, [workout], catalogue)
    warnings = (*known, *_repeats(held, blocks), *_odd_weights(named))
    return WorkoutReport.of(workout, plan, catalogue).but(warnings=warnings)


def _new_to_hevy(
    held: Workout, blocks: tuple[LoggedBlock, ...]
) -> tuple[tuple[LoggedBlock, ...], list[str]]:
    """The blocks less those that retell what came from Hevy, and a word on each of those."""
    synced = [s for s in held.sets if s.source == "export" and held.hevy_id]
    retold = [block for block in blocks if retold_exercises(block.sets, synced)]
    return tuple(block for block in blocks if block not in retold), [
        f"{block.name} already came from Hevy, and counts once. To correct it, edit it there."
        for block in retold
    ]


def _exercise(
    find: Callable[[str], Exercise], matcher: NameMatcher, name: str, keep_names: bool
) -> Exercise | None:
    if mapped := matcher.mapped(name):
        return mapped.exercise
    try:
        return find(name)
    except lookup.UnknownExerciseError:
        if keep_names:
            return None
        raise


def _odd_weights(lifts: Sequence[NamedLift]) -> list[str]:
    """`push up 20x3` reads as a weight, and was more likely three sets of twenty."""
    return [
        f"{exercise.name} is logged with a weight. If you meant sets, `microcycle log --undo`, "
        "then put the sets first, as in 3x20."
        for lift, exercise in lifts
        if exercise and lift.weight_kg and lift.sets == 1
        if not (exercise.loadable or exercise.assisted or exercise.equipment)
    ]


def _repeats(held: Workout, blocks: Sequence[LoggedBlock]) -> tuple[str, ...]:
    """One set typed twice is training. Several are more likely a line that was sent twice."""

    def numbers(block: LoggedBlock) -> list[tuple[object, ...]]:
        own = [s for s in block.sets if s.source != "plan"]
        return [(s.exercise_key, s.reps, s.duration_s, s.weight_kg) for s in own]

    if held.sport == "ride" and held.duration_s:
        return (
            f"This was taken for the {round(held.duration_s / 60)}-minute ride that is already "
            "held for that day. For a second ride, add --separate.",
        )
    before = [numbers(block) for block in held.blocks]
    return tuple(
        f"The same sets of {block.name} were already logged that day, and now count twice. "
        "`microcycle log --undo` takes the last entry back."
        for block in blocks
        if len(block.sets) > 1 and numbers(block) in before
    )


def workout_for(
    context: Context,
    athlete_id: str,
    day: dt.date,
    sport: Sport,
    minutes: int | None,
    *,
    separate: bool = False,
) -> Workout:
    """The day's workout that a report on this sport is about, or else a new one."""
    held = context.store.find(Workout, athlete_id, day, day)
    plans = {plan.id: plan for plan in context.store.find(Session, athlete_id, day, day)}

    def is_meant(workout: Workout) -> bool:
        if workout.sport == "unknown":
            plan = plans.get(workout.plan_id or "")
            return plan.sport is sport if plan else sport is Sport.RIDE
        if workout.sport == sport == Sport.RIDE and minutes and workout.duration_s:
            shorter, longer = sorted((minutes * 60, workout.duration_s))
            return shorter >= _SAME_RIDE_SHARE * longer
        return workout.sport == sport

    def is_under_way(workout: Workout) -> bool:
        return any(logged.source == "athlete" for logged in workout.sets)

    if not separate and (meant := [workout for workout in held if is_meant(workout)]):
        best = max(meant, key=lambda w: (w.sport == sport, is_under_way(w), w.id))
        return best.but(sport=sport.value)
    workout_id = new_workout_id(day, sport, {workout.id for workout in held})
    return Workout(id=workout_id, date=day, sport=sport.value)


def reported(workout: Workout, told: RideReport, note: str) -> Workout:
    """With what the athlete says of it, and in the log's keeping. A recorded time stays."""
    measured = bool(workout.activity_ids)
    duration_s = told.minutes and told.minutes * 60
    return workout.but(
        source="manual" if workout.source == "intervals" else workout.source,
        duration_s=(measured and workout.duration_s) or duration_s or workout.duration_s,
        tss=told.tss or workout.tss,
        as_written=workout.as_written and not told.tss,
        rpe=told.rpe or workout.rpe,
        note="\n".join(dict.fromkeys(filter(None, (workout.note, note)))),
    )


def undo_last_entry(context: Context, athlete_id: str, day: dt.date | None = None) -> Removal:
    """Take back the sets that were typed last on that day, or else the ride that was."""
    day = day or context.today(context.profile(athlete_id))
    with context.lease(athlete_id):
        for workout in reversed(context.store.find(Workout, athlete_id, day, day)):
            for index, block in reversed(list(enumerate(workout.blocks))):
                if all(logged.source == "athlete" for logged in block.sets):
                    kept = workout.blocks[:index] + workout.blocks[index + 1 :]
                    return keep_only(context, athlete_id, workout, kept)
            if workout.sport == "ride" and workout.source == "manual":
                return keep_only(context, athlete_id, workout, ())
    raise InputError(f"Nothing was typed for {day}. `microcycle history` shows what is logged.")


def remove_workout(
    context: Context, athlete_id: str, workout_id: str, exercise: str | None = None
) -> Removal:
    """Remove a workout, or one exercise from it. A plan left with no workout is open again."""
    with context.lease(athlete_id):
        if not (workout := context.store.get(Workout, athlete_id, workout_id)):
            raise InputError(
                f"There is no workout {workout_id[:80]!r}. `microcycle history` shows the ids."
            )
        if workout.source == "intervals":
            raise InputError(
                f"{workout_id} came from intervals.icu. Delete the activity there, then reconcile."
            )
        if exercise is None:
            return keep_only(context, athlete_id, workout, ())
        if not (sets := lookup.sets_named(exercise, workout.sets, load_catalogue(context))):
            names = ", ".join(dict.fromkeys(s.exercise_name for s in workout.sets)) or "no sets"
            raise InputError(f"{workout_id} holds no {exercise!r}. It holds: {names}.")
        return keep_only(context, athlete_id, workout, without(workout.blocks, sets))


def keep_only(
    context: Context, athlete_id: str, workout: Workout, blocks: tuple[LoggedBlock, ...]
) -> Removal:
    """Leave the workout with just these blocks. The caller holds the lease."""
    plan = context.store.get(Session, athlete_id, workout.plan_id) if workout.plan_id else None
    left: Workout | None = None
    changed: Session | None = None
    if blocks:
        left = workout.but(blocks=blocks)
        left = left.but(as_written=all(logged.source == "plan" for logged in left.sets))
        left = linked(left, plan, load_catalogue(context)) if plan else left
    elif workout.activity_ids:  # it was done all the same, so reconciling has it back
        left = workout.but(blocks=(), as_written=False, source="intervals", note="")
        changed = plan and plan.but(settled_by="reconcile")
    elif plan:
        changed = reopened(context, athlete_id, plan)
    context.store.commit(
        athlete_id,
        save=[each for each in (changed, left) if each],
        delete=[] if left else [workout],
        expect={plan.id: plan.status} if plan else None,
    )
    removed = len(workout.sets) - sum(len(block.sets) for block in blocks)
    return Removal(removed_sets=removed, left=left, reopened=None if left else changed)


def reopened(context: Context, athlete_id: str, plan: Session) -> Session:
    """The plan with no outcome: confirmed if it is on the calendar, else a draft."""
    delivery = context.store.get(Delivery, athlete_id, plan.id)
    status = Status.CONFIRMED if delivery and delivery.on_calendar else Status.DRAFT
    return plan.but(status=status, settled_by=None, outcome_note="")
