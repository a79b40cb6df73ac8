"""Brings what the service recorded into the training log. What the athlete logged wins."""

import datetime as dt
from collections.abc import Collection, Iterable, Sequence

from engine.logbook.index import Index, around
from engine.logbook.recordings import RecordedWorkout
from engine.training.session import Session
from engine.training.workout import GENERIC_TYPE, Workout

# All are our own conventions.
SAME_SESSION = dt.timedelta(minutes=90)
"""A stub that starts this near a logged workout is that workout."""
SAME_RIDE = 0.5
"""A logged ride and a recorded one are the same when the shorter is this share of the other."""
_USUAL_LIFTING_S = 45 * 60


def is_logged(workout: Workout) -> bool:
    """Typed or imported by the athlete, rather than read from the service."""
    return workout.source != "intervals"


def activity_ids_of(workouts: Iterable[Workout]) -> set[str]:
    return {id_ for workout in workouts for id_ in workout.activity_ids}


def absent_from(activity_ids: Collection[str], workouts: Iterable[Workout]) -> list[Workout]:
    """The recorded workouts that have none of these activities."""
    return [
        workout
        for workout in workouts
        if workout.activity_ids and not any(id_ in activity_ids for id_ in workout.activity_ids)
    ]


def updated_history(
    stored: Sequence[Workout], recorded: Sequence[RecordedWorkout], plans: Iterable[Session]
) -> list[RecordedWorkout]:
    """Every workout that should replace `stored`, now that the service lists `recorded`."""
    logged = [workout for workout in stored if is_logged(workout)]
    # While a plan of that day is not logged, a stub may be the plan rather than a logged workout.
    logged_plans = {workout.plan_id for workout in logged}
    open_days = {p.date for p in plans if p.id not in logged_plans and p.settled_by != "athlete"}
    joined = _joined(logged, recorded, open_days)
    history = [
        joined[workout.id].but(workout=_with_recording(workout, joined[workout.id].workout))
        if workout.id in joined
        else RecordedWorkout(workout=workout.but(activity_ids=(), measured=None))
        for workout in logged
    ]
    absorbed = {one.workout.id for one in joined.values()}
    taken = {workout.id for workout in logged}
    for one in recorded:
        if one.workout.id not in absorbed:
            # The log keeps the id of a workout that it takes over.
            id_ = one.workout.id + "-recorded" * (one.workout.id in taken)
            history.append(one.with_workout(id=id_))
    return history


def _joined(
    logged: Sequence[Workout], recorded: Sequence[RecordedWorkout], open_days: Collection[dt.date]
) -> dict[str, RecordedWorkout]:
    """The recording of each logged workout that has one, by the logged workout's id."""
    near = Index(recorded, lambda one: (one.workout.date, *one.workout.activity_ids))
    pairs = [
        (rank, workout.id, one.workout.id, one)
        for workout in logged
        for one in near.under(*around(workout.date), *workout.activity_ids)
        if (rank := _likeness(workout, one, open_days)) is not None
    ]
    joined: dict[str, RecordedWorkout] = {}
    taken: set[str] = set()
    for _, logged_id, recorded_id, one in sorted(pairs, key=lambda pair: pair[:3]):
        if logged_id not in joined and recorded_id not in taken:
            joined[logged_id] = one
            taken.add(recorded_id)
    return joined


def _likeness(
    logged: Workout, recorded: RecordedWorkout, open_days: Collection[dt.date]
) -> tuple[int, float] | None:
    """Lower is likelier. None when they cannot be one session."""
    other = recorded.workout
    if any(id_ in other.activity_ids for id_ in logged.activity_ids):
        return 0, 0
    days_apart = abs((logged.date - other.date).days)
    if logged.plan_id and logged.plan_id == recorded.paired_plan_id and days_apart <= 1:
        return 1, 0
    apart = _starts_apart(logged, other)
    if not days_apart and logged.sport == "strength" and other.activity_type == GENERIC_TYPE:
        return (3, 0) if _may_be_that_lifting(logged, other, apart) else None
    if days_apart or other.sport not in (logged.sport, "unknown"):
        return None
    if other.sport == "unknown":
        near = other.date not in open_days if apart is None else apart <= SAME_SESSION
        return (3, apart.total_seconds() if apart else 0) if near else None
    shorter, longer = sorted((logged.duration_s or 0, other.duration_s or 0))
    if other.sport != "strength" and shorter and shorter < SAME_RIDE * longer:
        return None
    return 2, longer - shorter if apart is None else apart.total_seconds()


def _may_be_that_lifting(logged: Workout, unnamed: Workout, apart: dt.timedelta | None) -> bool:
    if apart is not None:
        return apart <= SAME_SESSION
    return (unnamed.duration_s or 0) >= SAME_RIDE * (logged.duration_s or _USUAL_LIFTING_S)


def _starts_apart(one: Workout, other: Workout) -> dt.timedelta | None:
    if one.started_at is None or other.started_at is None:
        return None
    starts = [dt.datetime.combine(one.date, at) for at in (one.started_at, other.started_at)]
    return abs(starts[0] - starts[1])


def _with_recording(logged: Workout, recorded: Workout) -> Workout:
    """The recording fills gaps, and replaces a ride's figures that were copied from its plan."""
    copied = logged.as_written and logged.sport == "ride"
    first, second = (recorded, logged) if copied else (logged, recorded)
    return logged.but(
        activity_ids=recorded.activity_ids,
        duration_s=first.duration_s or second.duration_s,
        tss=second.tss if first.tss is None else first.tss,
        zone_s=recorded.zone_s or logged.zone_s,
        activity_type=logged.activity_type
        if logged.sport == "strength"
        else recorded.activity_type,
        measured=recorded.measured,
        indoor=recorded.indoor,
        commute=recorded.commute,
        race=recorded.race,
        rpe=logged.rpe or recorded.rpe,
        feel=logged.feel or recorded.feel,
    )
