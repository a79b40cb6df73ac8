"""Best efforts and laps cost requests of their own, so each file's are read once and then kept."""

from collections.abc import Iterable, Mapping, Sequence

from engine.logbook.index import Index
from engine.logbook.recordings import Parts, RecordedWorkout, Recording
from engine.training.workout import Lap, Measured, Workout


def with_earlier_details(
    recorded: Iterable[RecordedWorkout], stored: Iterable[Workout]
) -> list[RecordedWorkout]:
    """Each workout with what was read of its files before, however they were merged then."""
    earlier = Index(stored, lambda workout: workout.activity_ids)
    return [_carried(one, earlier.under(*one.workout.activity_ids)) for one in recorded]


def lacking_bests(measured: Measured, parts: Parts) -> list[Recording]:
    return [file for file in _unread(parts, measured.bests_of) if file.metered]


def lacking_laps(measured: Measured, parts: Parts) -> list[Recording]:
    return [file for file in _unread(parts, measured.laps_of) if file.measured]


def with_bests(measured: Measured, best_watts: Mapping[int, int], *file_ids: str) -> Measured:
    lengths = sorted({*measured.best_watts, *best_watts})
    return measured.but(
        best_watts={s: max(measured.best_watts.get(s, 0), best_watts.get(s, 0)) for s in lengths},
        bests_of=tuple(sorted({*measured.bests_of, *file_ids})),
    )


def with_laps(measured: Measured, parts: Parts, laps: Sequence[Lap], *file_ids: str) -> Measured:
    """In riding order, even if the first half of a ride was uploaded after the second."""
    order = [file.id for part in parts for file in part]
    known = measured.laps or ()
    first = min(map(order.index, file_ids)) < min(map(order.index, measured.laps_of), default=0)
    return measured.but(
        laps=(*laps, *known) if first else (*known, *laps),
        laps_of=tuple(sorted({*measured.laps_of, *file_ids})),
    )


def _unread(parts: Parts, read: Sequence[str]) -> list[Recording]:
    """The best file of each part, unless it or a copy has been read."""
    return [part[0] for part in parts if not any(file.id in read for file in part)]


def _carried(recorded: RecordedWorkout, earlier: Iterable[Workout]) -> RecordedWorkout:
    """What came from a file that is gone, or whose power is now disowned, is not carried."""
    measured, parts = recorded.workout.measured, recorded.parts
    if measured is None:
        return recorded
    as_good = {file.id for part in parts for file in part if file.metered == part[0].metered}
    metered = {file.id for part in parts for file in part if file.metered}
    for before in (workout.measured for workout in earlier if workout.measured):
        if before.bests_of and metered.issuperset(before.bests_of):
            measured = with_bests(measured, before.best_watts, *before.bests_of)
        fresh = any(file.id in before.laps_of for file in _files_without_laps(measured, parts))
        if fresh and as_good.issuperset(before.laps_of):
            laps = [lap if metered else lap.but(watts=None) for lap in before.laps or ()]
            measured = with_laps(measured, parts, laps, *before.laps_of)
    return recorded.but(workout=recorded.workout.but(measured=measured))


def _files_without_laps(measured: Measured, parts: Parts) -> list[Recording]:
    unread = _unread(parts, measured.laps_of)
    return [file for part in parts if part[0] in unread for file in part]
