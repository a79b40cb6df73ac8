"""The optional reads of a reconcile. A failure costs only its feature."""

from collections.abc import Collection, Iterable, Sequence

from engine.errors import MicrocycleError
from engine.intervals.calendar import Calendar
from engine.intervals.errors import NotFoundError, RefusedError
from engine.intervals.sensors import BEST_LENGTHS_S, bests_by_activity, laps_of
from engine.jobs.calendar.reconciling import Reconciling
from engine.logbook.details import lacking_bests, lacking_laps, with_bests, with_laps
from engine.logbook.recordings import RecordedWorkout, Recording
from engine.training.dates import WEEK
from engine.training.session import Session
from engine.training.workout import Lap

_LAP_READS = 3
"""With these a weekly run, its upload included, stays within 12 requests."""
_LAPS_READ_FOR = 3 * WEEK
_GRADED_ROLES = ("key", "test")


def read_bests(
    run: Reconciling, calendar: Calendar, history: Sequence[RecordedWorkout]
) -> tuple[list[RecordedWorkout], bool]:
    """One request, for the days of the rides that lack them. Also says whether none failed."""
    lacking = {
        one.workout.id: lacking_bests(one.workout.measured, one.parts)
        for one in history
        if one.workout.measured
    }
    days = [file.start.date() for files in lacking.values() for file in files]
    try:
        curves = calendar.power_curves(min(days), max(days), BEST_LENGTHS_S) if days else None
    except MicrocycleError as error:
        _warn(run, "Best efforts", error)
        return list(history), False
    bests = bests_by_activity(curves) if curves else {}
    filled = []
    for one in history:
        measured = one.workout.measured
        for file in lacking.get(one.workout.id, ()):
            if measured and file.id in bests:
                measured = with_bests(measured, bests[file.id], file.id)
        filled.append(one.with_workout(measured=measured))
    return filled, True


def read_laps(
    run: Reconciling,
    calendar: Calendar,
    history: Sequence[RecordedWorkout],
    plans: Iterable[Session],
) -> list[RecordedWorkout]:
    """A request each, for the latest few rides that carried out a key ride or a test."""
    graded = {plan.id for plan in plans if plan.role in _GRADED_ROLES}
    wanted = [(one, file) for one in history for file in _wanted(run, one, graded)]
    latest = sorted(wanted, key=lambda pair: pair[1].start)[-_LAP_READS:]
    by_id = {one.workout.id: one for one in history}
    for ride, file in reversed(latest):
        try:
            laps = _laps(run, calendar, file)
        except MicrocycleError as error:
            _warn(run, "Laps", error)
            break
        one = by_id[ride.workout.id]
        if laps is not None and one.workout.measured:
            measured = with_laps(one.workout.measured, one.parts, laps, file.id)
            by_id[one.workout.id] = one.with_workout(measured=measured)
    return list(by_id.values())


def _wanted(run: Reconciling, ride: RecordedWorkout, graded: Collection[str]) -> list[Recording]:
    workout = ride.workout
    if (
        workout.plan_id in graded
        and workout.measured
        and run.today - workout.date <= _LAPS_READ_FOR
    ):
        return lacking_laps(workout.measured, ride.parts)
    return []


def _laps(run: Reconciling, calendar: Calendar, file: Recording) -> tuple[Lap, ...] | None:
    """A refusal is about this ride, and is final. None while the service is still analysing."""
    try:
        return laps_of(calendar.intervals(file.id), metered=file.metered)
    except (NotFoundError, RefusedError):
        run.warnings.append(
            f"intervals.icu gives no laps for the ride of {file.start.date()}, so only its totals "
            "are known."
        )
        return ()


def _warn(run: Reconciling, what: str, error: MicrocycleError) -> None:
    # The message of a 404 blames the athlete's id, which has just worked.
    cause = "intervals.icu does not offer them." if isinstance(error, NotFoundError) else error
    run.warnings.append(f"{what} were not read, and the next run asks again. {cause}")
