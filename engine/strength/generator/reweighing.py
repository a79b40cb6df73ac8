"""New weights and reps for a session that is already written. Its exercises and sets stay."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from engine.strength.exercises.catalogue import Catalogue
from engine.strength.generator.dosed_lift import DosedLift
from engine.strength.generator.dosing import Doser
from engine.strength.generator.templates import is_circuit
from engine.strength.generator.wording import notes_for_new_weights
from engine.strength.history.evidence import Evidence
from engine.strength.history.learning import analyze_workouts
from engine.strength.request import GymRequest
from engine.strength.session import LIGHT_RPE, GymSession, PlannedBlock, PlannedSet, length_s
from engine.strength.structure import rule_for

_REST_STEP_S, _SHORTEST_REST_S = 15, 45


def reweigh(
    session: GymSession, request: GymRequest, catalogue: Catalogue, exercise_ids: Collection[str]
) -> GymSession:
    """Those exercises, dosed from the request's history. More reps come out of the rests."""
    kept = ("focus", "workout_type", "effort", "phase", "power")
    request = request.but(**{name: getattr(session, name) for name in kept}, holds_weights=True)
    evidence, habits = (
        Evidence(request.history, catalogue),
        analyze_workouts(request.history, catalogue),
    )
    rule = rule_for(request.workout_type, request.preferences, habits.rules)
    doser = Doser(request, rule, evidence, is_circuit(session.focus, session.workout_type))
    opening = next((b for b in session.blocks if any(one.main for one in b.sets)), None)
    blocks = []
    for block in session.blocks:
        sets, is_first = block.sets, block is opening
        work = {one.exercise_id: one for one in block.sets if one in session.lifting}
        for place, (id_, old) in enumerate(work.items()):
            if id_ in exercise_ids and (exercise := catalogue.get(id_)):
                is_easy = (old.rpe or 0) <= LIGHT_RPE and not session.focus.works_legs
                lift = replace(doser, request=request.but(spare_legs=is_easy)).lift(
                    exercise,
                    main=old.main,
                    timed=old.reps is None,
                    first=is_first,
                    leads=is_first and not place,
                )
                sets = tuple(_with(sets, lift))
        blocks.append(block.but(sets=sets))
    if tuple(blocks) == session.blocks:
        fitted = session
    else:
        within = _within(blocks, request.minutes * 60)
        fitted = session.but(blocks=within, duration_s=length_s(within))
    return fitted.but(notes=notes_for_new_weights(fitted, request, catalogue, evidence))


def _with(sets: Sequence[PlannedSet], lift: DosedLift) -> Iterator[PlannedSet]:
    """It gets no more ramp-up sets than it had time for, and at least one where it needs any."""
    id_, new, cue = lift.exercise.id, lift.round[0], lift.round[0].cue
    had = [n for n, one in enumerate(sets) if one.exercise_id == id_ and one.ramp_up]
    for number, one in enumerate(sets):
        if number == (had[0] if had else 0):
            yield from lift.ramp_up[-max(len(had), len(lift.round)) :]
        if one.exercise_id != id_:
            yield one
        elif not one.ramp_up:
            yield one.but(
                reps=new.reps, duration_s=new.duration_s, weight_kg=new.weight_kg, cue=cue
            )
            cue = ""


def _within(blocks: Sequence[PlannedBlock], most_s: int) -> tuple[PlannedBlock, ...]:
    """The longest rests give way first."""
    while length_s(blocks) > most_s:
        longest = max(one.rest_s for block in blocks for one in block.sets)
        if (shorter := longest - _REST_STEP_S) < _SHORTEST_REST_S:
            break
        blocks = [
            block.but(sets=tuple(one.but(rest_s=min(one.rest_s, shorter)) for one in block.sets))
            for block in blocks
        ]
    return tuple(blocks)
