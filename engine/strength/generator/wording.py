"""What a generated session is called, and what it says about itself."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from engine.athlete.vocabulary import Equipment, Level, Units, WorkoutType
from engine.strength.exercise import BIG_LIFTS, GENTLE, Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.safety import return_share, spoken
from engine.strength.generator.fitting import FULL_ENOUGH
from engine.strength.generator.templates import is_circuit, letter
from engine.strength.history.evidence import Evidence
from engine.strength.history.weights import WORKING_RPE
from engine.strength.request import GymRequest
from engine.strength.session import Effort, Focus, GymPhase, GymSession, Section

_NOT_USED, _RPE = "so it was not used.", "means stopping with"
_FOCUSES = {
    Focus.FULL_BODY: "Full body",
    Focus.UPPER: "Upper body",
    Focus.LOWER: "Lower body",
    Focus.PUSH: "Push",
    Focus.PULL: "Pull",
    Focus.LEGS: "Leg",
    Focus.CORE: "Core",
}
_TYPES = {
    WorkoutType.TRADITIONAL_STRENGTH: "strength",
    WorkoutType.FUNCTIONAL_STRENGTH: "functional strength",
    WorkoutType.CROSS_TRAINING: "cross-training",
    WorkoutType.HIIT: "HIIT",
    WorkoutType.CORE: "circuits",
}
_JUMPS = "Jumps: start low, land softly, step down from a box, and end the set when they slow."
_HELD_BACK_RPE = 5
_ON_A_LIGHT_DAY = 0.9  # the tenth that comes off every lift
_EFFORTS = {
    Effort.MAINTAIN: "A few short sets. Keep each weight unless told otherwise.",
    Effort.TAPER: "Taper: a few crisp sets, with no weight heavier than you are used to.",
    Effort.LIGHT: "A light day: every set ends well short of failure. Leave feeling fresh.",
    Effort.RETURN: "On the way back: two sets of each, a tenth lighter than before the break.",
}


def session_name(session: GymSession, variant: int) -> str:
    if session.workout_type is WorkoutType.FLEXIBILITY:
        return "Mobility and stretching"
    which = (
        "" if is_circuit(session.focus, session.workout_type) else letter(session.focus, variant)
    )
    name = f"{_FOCUSES[session.focus]} {_TYPES[session.workout_type]} {which}".strip()
    return f"{name} (light)" if session.effort is Effort.LIGHT else name


def session_notes(
    session: GymSession, request: GymRequest, catalogue: Catalogue, evidence: Evidence
) -> tuple[str, ...]:
    exercises = _exercises(session, catalogue)
    return (
        *_changes(session, request),
        *_returns(exercises, request),
        *_doubts(exercises, evidence, request.units),
        *_how_to_load(session, request, catalogue),
    )


def notes_for_new_weights(
    session: GymSession, request: GymRequest, catalogue: Catalogue, evidence: Evidence
) -> tuple[str, ...]:
    """What it says of its weights comes last, and is written again."""
    kept = takewhile(lambda note: _NOT_USED not in note and _RPE not in note, session.notes)
    doubts = _doubts(_exercises(session, catalogue), evidence, request.units)
    return (*kept, *doubts, *_how_to_load(session, request, catalogue))


def _exercises(session: GymSession, catalogue: Catalogue) -> list[Exercise]:
    work = [s for block in session.blocks if block.section is Section.WORK for s in block.sets]
    return list(filter(None, map(catalogue.get, dict.fromkeys(s.exercise_id for s in work))))


def _returns(exercises: Sequence[Exercise], request: GymRequest) -> Iterator[str]:
    lifts = [each for each in exercises if each.pattern not in GENTLE]
    for area, share in sorted(request.returning.items()):
        if any(return_share(each, {area: share}) < 1 for each in lifts):
            on_the_day = share * (_ON_A_LIGHT_DAY if request.effort is Effort.LIGHT else 1)
            about = min(0.95, round(on_the_day * 20) / 20)
            yield (
                f"Your {spoken(area)} is on its way back, so lifts that load it go by their RPE, "
                f"up to {about:.0%} of your usual weight, where you have one. Stop anything that "
                "hurts."
            )


def _doubts(exercises: Sequence[Exercise], evidence: Evidence, units: Units) -> Iterator[str]:
    doubts = [(each, doubt) for each in exercises if (doubt := evidence.doubt(each))]
    for exercise, doubt in doubts:
        yield f"{exercise.name}: the logged {doubt.text(units)}, {_NOT_USED}"
    if doubts:
        yield (
            "If that was another lift, or a pair of dumbbells, import your log again and see "
            "`microcycle exercises map`."
        )


def _changes(session: GymSession, request: GymRequest) -> Iterator[str]:
    """Where the session is not simply what was asked for, and why."""
    if session.workout_type is not WorkoutType.FLEXIBILITY:
        if request.spare_legs and request.focus.works_legs:
            yield "No heavy leg work today, to keep your legs fresh."
        elif session.focus is not request.focus and session.workout_type is not WorkoutType.CORE:
            yield f"No {_FOCUSES[request.focus].lower()} lift is open to you, so the focus changed."
        if session.phase is GymPhase.PREPARATION and session.effort is not Effort.LIGHT:
            is_new = request.preferences.fitness_level is Level.BEGINNER
            aim = "learn the lifts" if is_new else "find your weights"
            yield f"Preparation: easy sets, to {aim} without getting sore."
        elif session.effort in _EFFORTS:
            yield _EFFORTS[session.effort]
    if session.power:
        yield _JUMPS
    if request.injuries:
        areas = " and ".join(spoken(area) for area in sorted(request.injuries))
        yield f"Chosen to spare your {areas}. Stop anything that hurts."
    if session.duration_s < FULL_ENOUGH * request.minutes * 60 and not request.may_end_early:
        yield f"Shorter than the {request.minutes} minutes allowed: {_why_short(request)}."


def _why_short(request: GymRequest) -> str:
    if request.effort is Effort.TAPER:
        return "the taper needs no more"
    if request.preferences.fitness_level is Level.BEGINNER:
        return "a beginner does at most three blocks of three exercises"
    if request.injuries or request.preferences.excluded_exercises:
        return "few exercises are open to you"
    return "more would add fatigue, not strength"


def _how_to_load(session: GymSession, request: GymRequest, catalogue: Catalogue) -> Iterator[str]:
    work = (block for block in session.blocks if block.section is Section.WORK)
    sets = [each for block in work for each in block.sets if each.rpe and not each.ramp_up]
    if not sets:
        return
    with_kit = [each for each in sets if each.equipment] or sets
    is_held_back = max(each.rpe or 0 for each in with_kit) <= _HELD_BACK_RPE
    hardest = max(each.rpe or 0 for each in (with_kit if is_held_back else sets))
    rpe = min(hardest, WORKING_RPE)
    yield f"RPE {rpe:g} {_RPE} about {10 - rpe:g} good reps left, even short of the reps given."
    if hardest > rpe:
        yield f"A light week is next, so at RPE {hardest:g} go on until only one good rep is left."
    leads_heavy = request.leads_heavy and session.effort is Effort.BUILD and sets[0].main
    if leads_heavy and Equipment.DUMBBELL in sets[0].equipment:
        yield "Dumbbells too light for a heavy five? Lower for three seconds, and pause there."
    ids = dict.fromkeys(each.exercise_id for each in sets if each.weight_kg is None)
    unweighted = list(filter(None, map(catalogue.get, ids)))
    if not any(each.loadable for each in unweighted):
        yield "Do more or fewer reps if that effort calls for it, and log them."
        return
    yield "Where no weight is given, choose one by that effort, and log it."
    is_stepped = request.planned is not None and not is_circuit(session.focus, session.workout_type)
    if is_stepped and session.effort is Effort.LIGHT:
        yield from _lighter([each for each in unweighted if each.loadable], request)
    if is_stepped and session.effort is Effort.BUILD:
        yield (
            "Keep each weight until told. Go heavier only if you made every rep, and by one small "
            "step where no figure is given. If you fell short, go by the RPE."
        )
    if any(each.is_pulled_up and not each.easy for each in unweighted):
        yield "On the pull-up bar, use a band or add weight to meet that effort."
    is_trained = request.preferences.fitness_level is not Level.BEGINNER
    if is_trained and session.effort is Effort.BUILD and any(map(_takes_a_backpack, unweighted)):
        yield "Where a bodyweight lift is too easy for that effort, add reps or a loaded backpack."


def _takes_a_backpack(lift: Exercise) -> bool:
    is_bare = not (lift.loadable or lift.can_take_more)
    return is_bare and lift.compound and lift.pattern in BIG_LIFTS and not lift.leaves_sore


def _lighter(lifts: Sequence[Exercise], request: GymRequest) -> Iterator[str]:
    """A new lift, as on a trip, has no usual weight."""
    full = (each for each in request.planned or () if each.effort is not Effort.LIGHT)
    done = {each.exercise_id for session in full for each in session.lifting}
    sound = [each for each in lifts if return_share(each, request.returning) == 1]
    known = [each.id in done for each in sound]
    if any(known) and sound != list(lifts):
        yield "On the other lifts, take about a tenth off, for today only."
    elif known and all(known):
        yield "Take about a tenth off your last weights for these reps, for today only."
    elif any(known):
        yield "On lifts that you have done before, take about a tenth off, for today only."
