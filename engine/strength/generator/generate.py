"""Builds a gym session, in the focus asked for or the nearest that is open to the lifter."""

from collections.abc import Iterable

from engine.athlete.vocabulary import WorkoutType
from engine.errors import InputError
from engine.strength.exercise import EXPLOSIVE
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.generator.builder import SessionBuilder
from engine.strength.generator.wording import session_name, session_notes
from engine.strength.history.evidence import Evidence
from engine.strength.history.unlogged import SAME_WEIGHT
from engine.strength.request import GymRequest
from engine.strength.session import (
    LIGHT_RPE,
    Effort,
    Focus,
    GymSession,
    PlannedBlock,
    Section,
    length_s,
)

SHORTEST_MINUTES, LONGEST_MINUTES = 15, 180


class ImpossibleSessionError(InputError):
    """No sensible session fits the request."""


def generate(request: GymRequest, catalogue: Catalogue) -> GymSession:
    """The same request always gives the same session."""
    if not SHORTEST_MINUTES <= request.minutes <= LONGEST_MINUTES:
        raise ImpossibleSessionError(
            f"A gym session takes {SHORTEST_MINUTES} to {LONGEST_MINUTES} minutes, "
            f"not {request.minutes}. Ask for a length in that range."
        )
    evidence = Evidence(request.history, catalogue)
    for focus in _focuses(request):
        if blocks := SessionBuilder(request, focus, catalogue, evidence).blocks():
            session = GymSession(
                name="",
                focus=focus,
                workout_type=request.workout_type,
                blocks=blocks,
                duration_s=length_s(blocks),
                heavy_legs=has_heavy_legs(blocks, catalogue),
                effort=request.effort,
                phase=request.phase,
                power=request.power and _has_jumps(blocks, catalogue),
                block_seed=request.block_seed,
            )
            return session.but(
                name=session_name(session, request.variant),
                notes=session_notes(session, request, catalogue, evidence),
            )
    raise ImpossibleSessionError(
        "The injuries, equipment and excluded exercises leave nothing safe to train. Rest, or "
        "check those three in the profile."
    )


def has_heavy_legs(blocks: Iterable[PlannedBlock], catalogue: Catalogue) -> bool:
    """Whether any working set tires the legs.

    A set with no stated effort is taken to be hard, and so is a main lift at its hard sets' weight.
    """
    hard = (
        catalogue.get(each.exercise_id)
        for block in blocks
        if block.section is Section.WORK
        for each in block.sets
        if (not each.ramp_up and (each.rpe is None or each.rpe > LIGHT_RPE))
        or (each.main and each.cue.startswith(SAME_WEIGHT))
    )
    return any(exercise and exercise.tires_legs for exercise in hard)


def _has_jumps(blocks: Iterable[PlannedBlock], catalogue: Catalogue) -> bool:
    firsts = (catalogue.get(b.sets[0].exercise_id) for b in blocks if b.section is Section.WORK)
    return any(each and each.pattern in EXPLOSIVE and each.tires_legs for each in firsts)


def _focuses(request: GymRequest) -> list[Focus]:
    """The focus asked for, and then those to try when none of its lifts is allowed."""
    if request.workout_type in (WorkoutType.CORE, WorkoutType.FLEXIBILITY):
        return [Focus.CORE]
    focuses = dict.fromkeys((request.focus, Focus.UPPER, Focus.LOWER, Focus.CORE))
    # A day that injury closes is no cause for more leg work than the week was to have.
    is_light = request.effort is Effort.LIGHT
    has_legs = is_light or any(session.focus.works_legs for session in request.this_week)
    has_legs &= not request.focus.works_legs
    return [
        focus for focus in focuses if not ((request.spare_legs or has_legs) and focus.works_legs)
    ]
