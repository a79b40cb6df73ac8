"""Checks that the service understood an upload. It answers 200 even to text it misreads."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.athlete.vocabulary import Mode
from engine.cycling.text.syntax import parse
from engine.cycling.workout import Ride, StepType
from engine.delivery.events import SeenEvent, tidy
from engine.training.dates import day_label
from engine.training.session import Session, Sport


class ReadStep(NamedTuple):
    """A step as the service read it, and as it passes it on to a head unit."""

    duration_s: int
    pct: float | None
    type: StepType | None
    cue: str


ReadSteps = tuple[ReadStep, ...]

# Whole watts round differently when the account's FTP is not the profile's, and the service's
# formula for heart-rate load is only roughly known.
_TOLERANCE_TSS = 2
_TOLERANCE_SHARE = {Mode.POWER: 0.03, Mode.HR: 0.25}


def disagreements(plan: Session, sighting: SeenEvent, steps: ReadSteps) -> list[str]:
    """Each way in which the event, as read back, is not the plan."""
    faults = [*_step_faults(plan, steps), *_size_faults(plan, sighting), *sighting.push_errors]
    if sighting.copied:
        faults.append("it is on the calendar twice; delete one of them")
    return [f"{plan.name} on {day_label(plan.date)}: {fault}." for fault in faults]


def _step_faults(plan: Session, steps: ReadSteps) -> Iterator[str]:
    if plan.sport is Sport.STRENGTH and steps:
        yield "intervals.icu read workout steps in the text of a gym session"
    if plan.ride is None:
        return
    if len(steps) != len(plan.ride.steps):
        yield f"intervals.icu read {len(steps)} steps, not {len(plan.ride.steps)}"
    elif number := _first_different_step(plan.ride, steps):
        yield f"intervals.icu read step {number} with another length or target"
    else:
        yield from _guidance_faults(plan.description, steps)


def _first_different_step(ride: Ride, steps: ReadSteps) -> int | None:
    pairs = enumerate(zip(ride.steps, steps, strict=True), start=1)
    for number, (ours, read) in pairs:
        if (ours.duration_s, ours.mid_pct) != (read.duration_s, read.pct):
            return number
    return None


def _guidance_faults(text: str, steps: ReadSteps) -> Iterator[str]:
    """Only what the text asks for is expected: a ride stored earlier may name no step types."""
    pairs = list(enumerate(zip(parse(text).steps, steps, strict=False), start=1))
    for number, (ours, read) in pairs:
        if ours.type and ours.type is not read.type:
            yield f"intervals.icu did not mark step {number} as a {ours.type} for your head unit"
            break
    for number, (ours, read) in pairs:
        if tidy(ours.cue) not in tidy(read.cue):
            yield f"intervals.icu dropped the words “{ours.cue}” from step {number}"
            break


def _size_faults(plan: Session, sighting: SeenEvent) -> Iterator[str]:
    if sighting.duration_s != plan.duration_s:
        shown = _clock(sighting.duration_s or 0)
        yield f"intervals.icu gives it {shown}, not {_clock(plan.duration_s)}"
    share = _TOLERANCE_SHARE[plan.ride.mode] if plan.ride else 0
    tolerance = max(_TOLERANCE_TSS, share * plan.tss)
    if sighting.tss is None:
        yield f"intervals.icu gives it no load, where {plan.tss} was expected"
    elif abs(sighting.tss - plan.tss) > tolerance:
        yield f"intervals.icu gives it a load of {sighting.tss}, not {plan.tss}"


def _clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
