"""From activity files to workouts: one ride may be two files, or come from two devices."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any, Literal

from engine.cycling.zones import Zone
from engine.training.dates import days_between
from engine.training.workout import GENERIC_TYPE, Measured, Workout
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
    activity_type: str = ""
    name: str = ""
    duration_s: int | None = None
    elapsed_s: int | None = None
    tss: float | None = None
    rpe: float | None = None
    feel: int | None = None
    zone_s: dict[Zone, int] = {}
    measured: Measured | None = None
    metered: bool = False
    """Its watts come from a power meter."""
    indoor: bool = False
    commute: bool = False
    race: bool = False
    typed_in: bool = False
    """Made by hand or by marking an event done, so its time of day means little."""
    paired_plan_id: str | None = None
    """The plan whose event the service paired it with."""
    paired_elsewhere: bool = False
    """The service paired it with a race, or with a workout of the athlete's own."""

    @property
    def end(self) -> dt.datetime:
        return self.start + dt.timedelta(seconds=self.elapsed_s or self.duration_s or 0)


Parts = tuple[tuple[Recording, ...], ...]
"""A workout's parts in order, each as its best file and then the copies of that."""


class RecordedWorkout(Value):
    """A workout that the service knows of, and how the service paired it."""

    workout: Workout
    paired_plan_id: str | None = None
    paired_elsewhere: bool = False
    parts: Parts = ()

    def with_workout(self, **changes: Any) -> "RecordedWorkout":
        return self.but(workout=self.workout.but(**changes))


def merge_recordings(recordings: Iterable[Recording]) -> list[RecordedWorkout]:
    """One workout for each real session: copies count once, and parts are added up."""
    best_first = sorted({one.id: one for one in recordings}.values(), key=_quality)
    copies = _grouped(best_first, lambda group, other: _is_copy(group[0], other))
    copies_of = {group[0].id: group for group in copies}
    originals = sorted((group[0] for group in copies), key=lambda one: (one.start, one.id))
    return [
        _recorded(tuple(tuple(copies_of[part.id]) for part in parts))
        for parts in _grouped(originals, _continues)
    ]


def _quality(recording: Recording) -> tuple[bool | int | str, ...]:
    return (
        recording.sport == "unknown",
        recording.typed_in,
        recording.activity_type == GENERIC_TYPE,
        not recording.metered,
        not recording.zone_s,
        recording.tss is None,
        -(recording.duration_s or 0),
        recording.id,
    )


def _grouped(
    recordings: Sequence[Recording], belongs: Callable[[list[Recording], Recording], bool]
) -> list[list[Recording]]:
    """Each joins the first group to which it belongs, of those that come near its days."""
    groups: list[list[Recording]] = []
    near: defaultdict[dt.date, set[int]] = defaultdict(set)
    for one in recordings:
        days = days_between((one.start - LONGEST_STOP).date(), (one.end + LONGEST_STOP).date())
        nearby = sorted({number for day in days for number in near[day]})
        number = next((number for number in nearby if belongs(groups[number], one)), len(groups))
        if number == len(groups):
            groups.append([])
        groups[number].append(one)
        for day in days:
            near[day].add(number)
    return groups


def _is_copy(best: Recording, other: Recording) -> bool:
    if other.sport == "unknown":
        return abs(other.start - best.start) <= SAME_START or best.start < other.start < best.end
    unnamed_lifting = best.sport == "strength" and other.activity_type == GENERIC_TYPE
    if (other.sport != best.sport and not unnamed_lifting) or _paired_apart([best], other):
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


def _recorded(copies: Parts) -> RecordedWorkout:
    parts, files = [part[0] for part in copies], [file for part in copies for file in part]
    first = parts[0]
    longest_first = sorted(files, key=lambda one: (one not in parts, -(one.duration_s or 0)))
    loads = [part.tss for part in parts if part.tss is not None]
    workout = Workout(
        id=f"activity-{first.id}",
        date=first.start.date(),
        started_at=first.start.time(),
        source="intervals",
        sport=first.sport,
        activity_type=first.activity_type,
        name=longest_first[0].name,
        duration_s=sum(part.duration_s or 0 for part in parts) or None,
        tss=sum(loads) if loads else None,
        rpe=next((one.rpe for one in longest_first if one.rpe), None),
        feel=next((one.feel for one in longest_first if one.feel), None),
        zone_s=dict(sum((Counter(part.zone_s) for part in parts), Counter())),
        measured=_measured(parts),
        indoor=all(any(file.indoor for file in part) for part in copies),
        commute=all(any(file.commute for file in part) for part in copies),
        race=any(file.race for file in files),
        activity_ids=tuple(sorted(one.id for one in files)),
    )
    return RecordedWorkout(
        workout=workout,
        paired_plan_id=next((one.paired_plan_id for one in files if one.paired_plan_id), None),
        paired_elsewhere=any(one.paired_elsewhere for one in files),
        parts=copies,
    )


def _measured(parts: Sequence[Recording]) -> Measured | None:
    """Decoupling compares the halves of one file, so it cannot be added up."""
    known = [part.measured for part in parts if part.measured]
    if len(parts) == 1 or not known:
        return next(iter(known), None)
    seconds = [part.duration_s or 0 for part in parts]
    return Measured(
        ftp=next((one.ftp for one in known if one.ftp), None),
        average_watts=_mean([one.average_watts for one in known], seconds),
        normalised_watts=_mean([one.normalised_watts for one in known], seconds, power=4),
        average_hr=_mean([one.average_hr for one in known], seconds),
    )


def _mean(figures: Sequence[int | None], seconds: Sequence[int], power: int = 1) -> int | None:
    """Weighted by time. None unless every part has the figure."""
    raised = [figure**power for figure in figures if figure]
    if len(raised) < len(seconds) or not any(seconds):
        return None
    return round(math.pow(fmean(raised, seconds), 1 / power))
