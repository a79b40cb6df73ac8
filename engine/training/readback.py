"""Checks that the service understood an upload. It answers 200 even to text it misreads."""

from collections.abc import Iterator

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Ride
from engine.training.dates import day_label
from engine.training.delivery import Sighting
from engine.training.plan import Plan, Sport

_LOAD_TOLERANCE = 2
"""In TSS. Whole watts round differently when the account's FTP is not the profile's."""
_HEART_LOAD_TOLERANCE = 0.25
"""As a share. The service's formula for heart-rate load is only roughly known."""


def disagreements(plan: Plan, sighting: Sighting) -> list[str]:
    """Each way in which the event, as read back, is not the plan."""
    faults = [*_step_faults(plan, sighting), *_size_faults(plan, sighting), *sighting.push_errors]
    if sighting.copied:
        faults.append("it is on the calendar twice; delete one of them")
    return [f"{plan.name} on {day_label(plan.date)}: {fault}." for fault in faults]


def _step_faults(plan: Plan, sighting: Sighting) -> Iterator[str]:
    if plan.sport is Sport.STRENGTH and sighting.steps:
        yield "intervals.icu read workout steps in the text of a gym session"
    if plan.ride is None:
        return
    if len(sighting.steps) != len(plan.ride.steps):
        yield f"intervals.icu read {len(sighting.steps)} steps, not {len(plan.ride.steps)}"
    elif number := _first_different_step(plan.ride, sighting):
        yield f"intervals.icu read step {number} with another length or target"


def _first_different_step(ride: Ride, sighting: Sighting) -> int | None:
    pairs = enumerate(zip(ride.steps, sighting.steps, strict=True), start=1)
    return next((n for n, (ours, read) in pairs if (ours.duration_s, ours.mid_pct) != read), None)


def _size_faults(plan: Plan, sighting: Sighting) -> Iterator[str]:
    if sighting.duration_s != plan.duration_s:
        shown = _clock(sighting.duration_s or 0)
        yield f"intervals.icu gives it {shown}, not {_clock(plan.duration_s)}"
    by_heart = plan.ride is not None and plan.ride.mode is Mode.HR
    tolerance = max(_LOAD_TOLERANCE, _HEART_LOAD_TOLERANCE * plan.tss * by_heart)
    if abs((sighting.tss or 0) - plan.tss) > tolerance:
        yield f"intervals.icu gives it a load of {sighting.tss or 0}, not {plan.tss}"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
