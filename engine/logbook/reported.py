"""Turns reported lifts into logged sets, and says which plan a workout fulfils."""

from collections.abc import Collection, Sequence
from itertools import groupby

from engine.language.log.sets import Lift
from engine.logbook.matching import COMPLETED_FROM
from engine.strength.exercise import Exercise
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.strength.session import GymSession, Section
from engine.training.session import Session, Status
from engine.training.workout import Workout

# Ours. A commute must not settle the day's planned ride, nor a few pull-ups tomorrow's gym.
_LEAST_SHARE_OF_PLAN = 0.5

NamedLift = tuple[Lift, Exercise | None]


def fitted(lift: Lift, exercise: Exercise | None) -> Lift:
    """`plank 3x45` means seconds, and the weight on an assisted pull-up is help."""
    if exercise and exercise.timed and lift.reps and not (lift.duration_s or lift.distance_m):
        lift = lift.but(reps=None, duration_s=lift.reps)
    if exercise and exercise.assisted and lift.weight_kg:
        lift = lift.but(weight_kg=-abs(lift.weight_kg))
    return lift


def logged_blocks(lifts: Sequence[NamedLift]) -> tuple[LoggedBlock, ...]:
    """A block for each run of one exercise."""
    sets = [
        LoggedSet(
            exercise_id=exercise.id if exercise else None,
            exercise_name=exercise.name if exercise else lift.exercise,
            logged_name=lift.exercise,
            note="" if number else lift.note,
            **fitted(lift, exercise).model_dump(exclude={"exercise", "sets", "note"}),
        )
        for lift, exercise in lifts
        for number in range(lift.sets)
    ]
    runs = groupby(sets, key=lambda logged: logged.exercise_name)
    return tuple(LoggedBlock(name=name, sets=tuple(run)) for name, run in runs)


def copied_blocks(session: GymSession) -> tuple[LoggedBlock, ...]:
    """The plan's sets as done. Its efforts are not copied, since nobody reported them."""
    copied = {"exercise_id", "exercise_name", "reps", "duration_s", "weight_kg", "side"}
    return tuple(
        LoggedBlock(
            name=block.name,
            section=block.section,
            sets=tuple(
                LoggedSet(
                    kind="warmup" if planned.ramp_up else "normal",
                    source="plan",
                    **planned.model_dump(include=copied),
                )
                for planned in block.sets
            ),
        )
        for block in session.blocks
    )


def without(blocks: Sequence[LoggedBlock], sets: Collection[LoggedSet]) -> tuple[LoggedBlock, ...]:
    """The blocks less those sets, and less any block that is left empty."""
    kept = (block.but(sets=tuple(s for s in block.sets if s not in sets)) for block in blocks)
    return tuple(block for block in kept if block.sets)


def joined(held: Sequence[LoggedBlock], new: Sequence[LoggedBlock]) -> tuple[LoggedBlock, ...]:
    """Reported sets take the place of copied sets of the same exercise, and add to the others."""
    reported = {s.exercise_key for block in new for s in block.sets if s.kind != "warmup"}
    copies = [
        logged
        for block in held
        for logged in block.sets
        if logged.source == "plan" and logged.exercise_key in reported
    ]
    blocks = (*without(held, copies), *new)
    return tuple(sorted(blocks, key=lambda block: block.section is Section.COOLDOWN))


def awaits_outcome(plan: Session) -> bool:
    """Still to do, or judged by reconciling without a workout to show for it."""
    guessed = plan.status is Status.SKIPPED and plan.settled_by == "reconcile"
    return plan.status.is_open or plan.status is Status.UNKNOWN or guessed


def _share_done(workout: Workout, plan: Session) -> float:
    """Of a gym plan's exercises, or of a ride's time. 1 where there is nothing to compare."""
    if plan.gym:
        work = [block for block in plan.gym.blocks if block.section is Section.WORK]
        wanted = {planned.exercise_id for block in work for planned in block.sets}
        return len(wanted & {logged.exercise_id for logged in workout.sets}) / max(len(wanted), 1)
    if workout.sport == "ride" and workout.duration_s and plan.duration_s:
        return workout.duration_s / plan.duration_s
    return 1


def pair_with_plans(workouts: Sequence[Workout], plans: Sequence[Session]) -> dict[str, Session]:
    """By workout id, one plan to one workout: the same day first, then the closest fit."""
    pairs = [
        (workout.date != plan.date, abs(1 - _share_done(workout, plan)), plan.date, workout, plan)
        for plan in plans
        if awaits_outcome(plan)
        for workout in workouts
        if workout.plan_id is None and _could_fulfil(workout, plan)
    ]
    found: dict[str, Session] = {}
    for *_, workout, plan in sorted(pairs, key=lambda pair: pair[:3]):
        if workout.id not in found and plan not in found.values():
            found[workout.id] = plan
    return found


def _could_fulfil(workout: Workout, plan: Session) -> bool:
    """Any lifting on the day; a day early or late, only lifting that is plainly that session."""
    days_apart = abs((workout.date - plan.date).days)
    if workout.sport != plan.sport or days_apart > (1 if plan.gym else 0):
        return False
    same_day_lifting = workout.sport == "strength" and not days_apart
    return same_day_lifting or _share_done(workout, plan) >= _LEAST_SHARE_OF_PLAN


def outcome_of(workout: Workout, plan: Session) -> Status:
    """Lifting is complete with its first line, as the rest is yet to be typed."""
    cut_short = workout.sport == "ride" and _share_done(workout, plan) < COMPLETED_FROM
    return Status.PARTIAL if cut_short else Status.COMPLETED
