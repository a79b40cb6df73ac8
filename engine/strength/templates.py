"""The outline of each kind of session: which movements it holds, most important first.

Large lifts go first (ACSM 2009). A push shares its superset with a pull, which keeps the two in
balance however much of the outline there is time for.
"""

from dataclasses import dataclass, replace
from itertools import cycle, islice

from engine.athlete.vocabulary import Muscle as M
from engine.athlete.vocabulary import WorkoutType
from engine.strength.exercise import Pattern as P
from engine.strength.session import Focus
from engine.strength.structure import Rule

LEG_MUSCLES = (M.QUADS, M.GLUTES, M.HAMSTRINGS, M.CALVES, M.ADDUCTORS, M.ABDUCTORS, M.HIP_FLEXORS)
_PUSHERS = (M.CHEST, M.SHOULDERS, M.TRICEPS)
_PULLERS = (M.UPPER_BACK, M.LATS, M.BICEPS, M.TRAPS)
_TRUNK = (M.ABS, M.OBLIQUES, M.LOWER_BACK)


@dataclass(frozen=True)
class Place:
    """A place for one exercise."""

    patterns: tuple[P, ...]
    """The one wanted, then those to fall back on."""
    muscles: tuple[M, ...] = ()
    wider: tuple[M, ...] = ()
    """The muscles to fall back on."""
    main: bool = False
    second_choice: bool = False
    """Another session of the rotation has the first choice of main lift."""


Outline = list[list[Place]]


def _main(place: Place, *, second_choice: bool = False) -> Place:
    return replace(place, main=True, second_choice=second_choice)


def _isolation(muscle: M, wider: tuple[M, ...]) -> Place:
    return Place((P.ISOLATION,), (muscle,), wider)


_SQUAT = Place((P.SQUAT, P.LUNGE, P.HINGE, P.ISOLATION), LEG_MUSCLES)
_HINGE = Place((P.HINGE, P.ISOLATION), (M.HAMSTRINGS, M.GLUTES), LEG_MUSCLES)
_LUNGE = Place((P.LUNGE, P.SQUAT, P.HINGE, P.ISOLATION), LEG_MUSCLES)
_PRESS = Place((P.HORIZONTAL_PUSH, P.VERTICAL_PUSH), _PUSHERS)
_OVERHEAD = Place((P.VERTICAL_PUSH, P.HORIZONTAL_PUSH), _PUSHERS)
_ROW = Place((P.HORIZONTAL_PULL, P.VERTICAL_PULL, P.ISOLATION), _PULLERS)
_PULL_DOWN = Place((P.VERTICAL_PULL, P.HORIZONTAL_PULL, P.ISOLATION), _PULLERS)
_ABS, _OBLIQUES, _BACK = (Place((P.CORE,), (muscle,), _TRUNK) for muscle in _TRUNK)
_CARRY = Place((P.CARRY, P.CORE))
_POWER = Place((P.PLYOMETRIC, P.OLYMPIC), LEG_MUSCLES[:3])
_UPPER_POWER = Place((P.PLYOMETRIC,), (M.CHEST, M.LATS, M.OBLIQUES))
_PULSE = Place((P.CONDITIONING, P.CARRY))
_QUADS, _GLUTES, _HAMSTRINGS, _CALVES, _ADDUCTORS, _HIPS, _ = (
    _isolation(muscle, LEG_MUSCLES) for muscle in LEG_MUSCLES
)
_CHEST, _SHOULDERS, _TRICEPS = (_isolation(muscle, _PUSHERS) for muscle in _PUSHERS)
_POSTURE, _LATS, _BICEPS, _TRAPS = (_isolation(muscle, _PULLERS) for muscle in _PULLERS)
MOBILITY = Place((P.MOBILITY, P.STRETCH))
_STRETCH = Place((P.STRETCH, P.MOBILITY))

_FULL_BODY: list[Outline] = [
    [
        [_main(_SQUAT)],
        [_main(_PRESS), _main(_ROW)],
        [_HINGE, _OBLIQUES],
        [_LUNGE, _ABS],
        [_OVERHEAD, _PULL_DOWN],
        [_CALVES, _POSTURE, _CARRY],
    ],
    [
        [_main(_HINGE)],
        [_main(_OVERHEAD), _main(_PULL_DOWN)],
        [_LUNGE, _ABS],
        [_PRESS, _ROW],
        [_HAMSTRINGS, _CALVES, _OBLIQUES],
        [_HIPS, _POSTURE, _CARRY],
    ],
    [
        [_main(_LUNGE)],
        [_main(_PRESS, second_choice=True), _main(_ROW, second_choice=True)],
        [_HINGE, _ABS],
        [_OVERHEAD, _PULL_DOWN],
        [_SQUAT, _OBLIQUES],
        [_ADDUCTORS, _POSTURE, _CARRY],
    ],
]
_UPPER: Outline = [
    [_main(_PRESS), _main(_ROW)],
    [_main(_OVERHEAD), _main(_PULL_DOWN)],
    [_POSTURE, _OBLIQUES],
    [_PRESS, _ROW],
    [_BICEPS, _TRICEPS, _ABS],
    [_SHOULDERS, _BACK, _CARRY],
]
_LEGS: list[Outline] = [
    [
        [_main(_SQUAT)],
        [_HINGE, _OBLIQUES],
        [_LUNGE, _ABS],
        [_HAMSTRINGS, _CALVES],
        [_QUADS, _HIPS],
        [_ADDUCTORS, _BACK, _CARRY],
    ],
    [
        [_main(_HINGE)],
        [_main(_LUNGE)],
        [_SQUAT, _ABS],
        [_HAMSTRINGS, _CALVES],
        [_GLUTES, _OBLIQUES],
        [_ADDUCTORS, _HIPS, _CARRY],
    ],
]
_PUSH: Outline = [
    [_main(_PRESS)],
    [_main(_OVERHEAD)],
    [_PRESS, _ABS],
    [_SHOULDERS, _TRICEPS],
    [_CHEST, _OBLIQUES],
    [_TRICEPS, _POSTURE, _BACK],
]
_PULL: Outline = [
    [_main(_PULL_DOWN)],
    [_main(_ROW)],
    [_ROW, _OBLIQUES],
    [_POSTURE, _BICEPS],
    [_LATS, _BACK],
    [_BICEPS, _ABS, _CARRY],
]
_RESERVE: Outline = [[_ABS, _OBLIQUES, _BACK], [_POSTURE, _HIPS, _CARRY]]
"""For when injuries or equipment leave holes in an outline."""

_CIRCUITS = {
    Focus.FULL_BODY: (_SQUAT, _PRESS, _ROW, _HINGE, _OVERHEAD, _PULL_DOWN, _LUNGE, _ABS, _OBLIQUES),
    Focus.UPPER: (_PRESS, _ROW, _ABS, _OVERHEAD, _PULL_DOWN, _OBLIQUES),
    Focus.PUSH: (_PRESS, _ABS, _OVERHEAD, _OBLIQUES, _TRICEPS, _CHEST),
    Focus.PULL: (_ROW, _ABS, _PULL_DOWN, _OBLIQUES, _BICEPS, _POSTURE),
    Focus.LEGS: (_SQUAT, _ABS, _HINGE, _LUNGE, _OBLIQUES, _CALVES),
    Focus.CORE: (_ABS, _OBLIQUES, _BACK, _ABS, _CARRY, _HIPS, _OBLIQUES, _ABS, _POSTURE),
}

FILLERS = (_POSTURE, _ABS, _OBLIQUES, _BACK, _CALVES, _HIPS, _ABS)
"""Small things that can share a block with anything, when there is time but no room for another."""


def is_circuit(focus: Focus, workout_type: WorkoutType) -> bool:
    """Whether a session is rounds of light work, rather than main lifts and accessories."""
    lifts = workout_type in (WorkoutType.TRADITIONAL_STRENGTH, WorkoutType.FUNCTIONAL_STRENGTH)
    return focus is Focus.CORE or not lifts


def letter(focus: Focus, variant: int) -> str:
    """What tells the sessions of one focus apart."""
    return "ABC"[variant % len(_FULL_BODY)] if focus is Focus.FULL_BODY else ""


def outline(focus: Focus, rule: Rule, variant: int, *, with_power: bool) -> Outline:
    if is_circuit(focus, rule.workout_type):
        return _circuits(Focus.LEGS if focus is Focus.LOWER else focus, rule, variant)
    blocks = [*_lifts(focus, variant), *_RESERVE]
    if rule.workout_type is WorkoutType.FUNCTIONAL_STRENGTH:
        blocks[2] = [*blocks[2], _CARRY]
        if with_power:
            blocks.insert(2, [_POWER if focus.works_legs else _UPPER_POWER])
    return [list(block) for block in blocks]


def place_for(muscle: M, workout_type: WorkoutType) -> Place:
    """A place for a muscle that the lifter asked to train."""
    if workout_type is WorkoutType.FLEXIBILITY:
        return replace(_STRETCH, muscles=(muscle,))
    compounds = (*_SQUAT.patterns[:3], *_PRESS.patterns, *_ROW.patterns[:2])
    return Place((P.ISOLATION, P.CORE, *compounds, P.CARRY), (muscle,))


def _lifts(focus: Focus, variant: int) -> Outline:
    if focus is Focus.FULL_BODY:
        return _FULL_BODY[variant % len(_FULL_BODY)]
    # A focus comes round again after two or three other sessions, and then leads differently.
    again = variant // 3 % 2
    if focus.works_legs:
        return _LEGS[again]
    first, second, *rest = {Focus.UPPER: _UPPER, Focus.PUSH: _PUSH, Focus.PULL: _PULL}[focus]
    return [second, first, *rest] if again else [first, second, *rest]


def _circuits(focus: Focus, rule: Rule, variant: int) -> Outline:
    size = min(rule.superset_size, 4)
    if rule.workout_type is WorkoutType.FLEXIBILITY:
        # What hours on a bike shorten comes first.
        tight = cycle((M.HIP_FLEXORS, M.HAMSTRINGS, M.UPPER_BACK, M.GLUTES, M.CHEST, M.QUADS))
        return [
            [replace(place, muscles=(muscle,), wider=tuple(M)) for muscle in islice(tight, size)]
            for place in islice(cycle((MOBILITY, _STRETCH)), rule.supersets + 2)
        ]
    places = cycle(_CIRCUITS[focus])
    pulse = [_PULSE] if rule.workout_type in (WorkoutType.HIIT, WorkoutType.CROSS_TRAINING) else []
    stations = 3 if focus is Focus.FULL_BODY else size - len(pulse)
    blocks = [[*islice(places, stations), *pulse][:size] for _ in range(rule.supersets + 2)]
    if rule.workout_type is WorkoutType.CROSS_TRAINING and focus is not Focus.CORE:
        blocks.insert(0, list(_lifts(focus, variant)[0]))
    return blocks
