"""From activity files to workouts: one ride may be two files, or come from two devices."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from engine.cycling.zones import Zone
from engine.training.workout import Workout
from engine.values import Value

# All three are our own conventions.
LONGEST_STOP = dt.timedelta(minutes=60)
"""A file that starts this soon after another ends continues it: a café stop, or a crashed app."""
SAME_START = dt.timedelta(minutes=10)
"""Two devices are started within this of each other."""
SAME_LENGTH = 0.75
"""A typed-in activity copies a recorded one when the shorter is this share of the other."""


class Recording(Value):
    """One activity on the service. `start` is wall-clock time where the athlete was."""

    id: str
    start: dt.datetime
    sport: Literal["ride", "strength", "other", "unknown"]
    name: str = ""
    duration_s: int | None = None
    elapsed_s: int | None = None
    tss: float | None = None
    rpe: float | None = None
    feel: int | None = None
    zone_s: dict[Zone, int] = {}
    typed_in: bool = False
    """Made by hand or by marking an event done, so its time of day means little."""
    paired_plan_id: str | None = None
    """The plan whose event the service paired it with."""
    paired_elsewhere: bool = False
    """The service paired it with a race, or with a workout of the athlete's own."""

    @property
    def end(self) -> dt.datetime:
        return self.start + dt.timedelta(seconds=self.elapsed_s or self.duration_s or 0)


class RecordedWorkout(Value):
    """A workout that the service knows of, and how the service paired it."""

    workout: Workout
    paired_plan_id: str | None = None
    paired_elsewhere: bool = False


def merge_recordings(recordings: Iterable[Recording]) -> list[RecordedWorkout]:
    """One workout for each real session: copies count once, and parts are added up."""
    best_first = sorted({one.id: one for one in recordings}.values(), key=_quality)
    copies = _grouped(best_first, lambda group, other: _is_copy(group[0], other))
    copies_of = {group[0].id: group for group in copies}
    originals = sorted((group[0] for group in copies), key=lambda one: (one.start, one.id))
    return [
        _recorded(parts, [copy for part in parts for copy in copies_of[part.id]])
        for parts in _grouped(originals, _continues)
    ]


def _quality(recording: Recording) -> tuple[bool, bool, bool, bool, int, str]:
    return (
        recording.sport == "unknown",
        recording.typed_in,
        not recording.zone_s,
        recording.tss is None,
        -(recording.duration_s or 0),
        recording.id,
    )


def _grouped(
    recordings: Sequence[Recording], belongs: Callable[[list[Recording], Recording], bool]
) -> list[list[Recording]]:
    groups: list[list[Recording]] = []
    for recording in recordings:
        if group := next((group for group in groups if belongs(group, recording)), None):
            group.append(recording)
        else:
            groups.append([recording])
    return groups


def _is_copy(best: Recording, other: Recording) -> bool:
    if other.sport == "unknown":
        return abs(other.start - best.start) <= SAME_START or best.start < other.start < best.end
    if other.sport != best.sport or _paired_apart([best], other):
        return False
    if other.typed_in:
        shorter, longer = sorted((best.duration_s or 0, other.duration_s or 0))
        alike = shorter >= SAME_LENGTH * longer or other.paired_plan_id is not None
        return alike and not best.typed_in and best.start.date() == other.start.date()
    overlap = min(best.end, other.end) - max(best.start, other.start)
    return overlap >= min(best.end - best.start, other.end - other.start) / 2


def _continues(parts: list[Recording], other: Recording) -> bool:
    last = parts[-1]
    return (
        other.start - last.end <= LONGEST_STOP
        and other.sport == last.sport
        and other.sport in ("ride", "strength")
        and not (other.typed_in or last.typed_in or _paired_apart(parts, other))
    )


def _paired_apart(parts: Sequence[Recording], other: Recording) -> bool:
    pairings = {one.paired_plan_id or one.paired_elsewhere for one in (*parts, other)}
    return len(pairings - {False}) > 1


def _recorded(parts: Sequence[Recording], files: Sequence[Recording]) -> RecordedWorkout:
    first = parts[0]
    longest_first = sorted(files, key=lambda one: (one not in parts, -(one.duration_s or 0)))
    loads = [part.tss for part in parts if part.tss is not None]
    workout = Workout(
        id=f"activity-{first.id}",
        date=first.start.date(),
        started_at=first.start.time(),
        source="intervals",
        sport=first.sport,
        name=longest_first[0].name,
        duration_s=sum(part.duration_s or 0 for part in parts) or None,
        tss=sum(loads) if loads else None,
        rpe=next((one.rpe for one in longest_first if one.rpe), None),
        feel=next((one.feel for one in longest_first if one.feel), None),
        zone_s=dict(sum((Counter(part.zone_s) for part in parts), Counter())),
        activity_ids=tuple(sorted(one.id for one in files)),
    )
    return RecordedWorkout(
        workout=workout,
        paired_plan_id=next((one.paired_plan_id for one in files if one.paired_plan_id), None),
        paired_elsewhere=any(one.paired_elsewhere for one in files),
    )
