"""A coach's workouts as rides, kept step for step as they were written."""

from itertools import islice, takewhile

from engine.athlete.profile import Thresholds
from engine.cycling.efforts import is_work
from engine.cycling.text.steps import WrittenStep
from engine.cycling.text.syntax import parse
from engine.cycling.workout import Block, Ride, Step
from engine.delivery.recognition import recognise_ride
from engine.errors import InputError
from engine.values import Record, Value

COACH = "coach"
"""The `designer` of such a ride."""
_MOST_NAME_LENGTH = 80


class CoachWorkout(Value):
    name: str
    text: str
    source: str
    """Its file, or its place in the library."""


class LibraryCopy(Record):
    """A folder of the coach's library as it was last read, so that planning needs no request."""

    stored_as = "LibraryCopy"
    folder: str
    workouts: tuple[CoachWorkout, ...] = ()
    problem: str | None = None


def coach_ride(workout: CoachWorkout, thresholds: Thresholds) -> Ride:
    """Raises InputError where the ride would not be what the coach meant."""
    script = parse(workout.text)
    if fault := next((each for each in script.findings if each.rule != "zone_target"), None):
        raise InputError(fault.message)
    name = " ".join("".join(c if c.isprintable() else " " for c in workout.name).split())
    ride = recognise_ride(name[:_MOST_NAME_LENGTH], workout.text, thresholds)
    if ride is None:
        raise InputError("It holds no steps. Write each like `- 10m 90%`.")
    if len(ride.steps) != len(script.steps):
        raise InputError("It mixes power and heart-rate targets. Keep to one.")
    steps = map(_with_words, ride.steps, script.steps)
    blocks = []
    for written in script.blocks:
        count = len(written.steps)
        whole = tuple(islice(steps, count * written.times))
        blocks.append(Block(steps=whole[:count], times=written.times))
    start = _blocks_in(blocks, len(ride.warmup)) or _easy_blocks(blocks, ride)
    end = _blocks_in(blocks[::-1], len(ride.cooldown)) or _easy_blocks(blocks[::-1], ride)
    end = max(start + 1, len(blocks) - end)
    return ride.but(
        warmup=tuple(blocks[:start]),
        main=tuple(blocks[start:end]),
        cooldown=tuple(blocks[end:]),
        designer=COACH,
        kind=None,
    )


def _with_words(step: Step, written: WrittenStep) -> Step:
    cue = written.cue.partition("(RPE")[0].strip()
    return step.but(cadence_rpm=written.cadence_rpm, cue=cue)


def _blocks_in(blocks: list[Block], steps: int) -> int:
    """How many of the first blocks lie within so many steps."""
    count = 0
    for block in blocks:
        steps -= len(block.steps) * block.times
        count += steps >= 0
    return count


def _easy_blocks(blocks: list[Block], ride: Ride) -> int:
    """Where no heading says so, the riding before the first work is the warm-up."""

    def is_easy(block: Block) -> bool:
        return not any(is_work(step, ride.zone, ride.mode) for step in block.steps)

    count = len(list(takewhile(is_easy, blocks)))
    return count if count < len(blocks) else 0
