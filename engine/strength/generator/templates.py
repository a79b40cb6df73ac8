"""The outline of each kind of session: which movements it holds, most important first.

Large lifts go first (ACSM 2009). A push shares its superset with a pull, which keeps the two in
balance however much of the outline there is time for.
"""

from dataclasses import dataclass, replace
from itertools import cycle, islice

from engine.athlete.vocabulary import Muscle, WorkoutType
from engine.strength.exercise import LEG_MUSCLES, Pattern
from engine.strength.session import Focus
from engine.strength.structure import Rule

_PUSHERS = (Muscle.CHEST, Muscle.SHOULDERS, Muscle.TRICEPS)
_PULLERS = (Muscle.UPPER_BACK, Muscle.LATS, Muscle.BICEPS, Muscle.TRAPS)
TRUNK = (Muscle.ABS, Muscle.OBLIQUES, Muscle.LOWER_BACK)
WORTH_LOOSENING = tuple(sorted(set(Muscle) - {Muscle.NECK, Muscle.FOREARMS, Muscle.TRAPS}))


@dataclass(frozen=True)
class ExerciseSlot:
    """A place for one exercise."""

    patterns: tuple[Pattern, ...]
    """The one wanted, then those to fall back on."""
    muscles: tuple[Muscle, ...] = ()
    wider: tuple[Muscle, ...] = ()
    """The muscles to fall back on."""
    main: bool = False
    second_choice: bool = False
    """Another session of the rotation has the first choice of main lift."""


Outline = list[list[ExerciseSlot]]


def _main(place: ExerciseSlot, *, second_choice: bool = False) -> ExerciseSlot:
    return replace(place, main=True, second_choice=second_choice)


def _isolation(muscle: Muscle, wider: tuple[Muscle, ...]) -> ExerciseSlot:
    return ExerciseSlot((Pattern.ISOLATION,), (muscle,), wider)


_SQUAT = ExerciseSlot((Pattern.SQUAT, Pattern.LUNGE, Pattern.HINGE, Pattern.ISOLATION), LEG_MUSCLES)
_HINGE = ExerciseSlot(
    (Pattern.HINGE, Pattern.ISOLATION), (Muscle.HAMSTRINGS, Muscle.GLUTES), LEG_MUSCLES
)
_THRUST = ExerciseSlot((Pattern.HINGE, Pattern.ISOLATION), (Muscle.GLUTES,), LEG_MUSCLES)
_LUNGE = ExerciseSlot((Pattern.LUNGE, Pattern.SQUAT, Pattern.HINGE, Pattern.ISOLATION), LEG_MUSCLES)
_ONE_LEG = replace(_LUNGE, patterns=(Pattern.LUNGE,))
_PRESS = ExerciseSlot((Pattern.HORIZONTAL_PUSH, Pattern.VERTICAL_PUSH), _PUSHERS)
_OVERHEAD = ExerciseSlot((Pattern.VERTICAL_PUSH, Pattern.HORIZONTAL_PUSH), _PUSHERS)
_ROW = ExerciseSlot((Pattern.HORIZONTAL_PULL, Pattern.VERTICAL_PULL, Pattern.ISOLATION), _PULLERS)
_PULL_DOWN = ExerciseSlot(
    (Pattern.VERTICAL_PULL, Pattern.HORIZONTAL_PULL, Pattern.ISOLATION), _PULLERS
)
_ABS, _OBLIQUES, _BACK = (ExerciseSlot((Pattern.CORE,), (muscle,), TRUNK) for muscle in TRUNK)
_CARRY = ExerciseSlot((Pattern.CARRY, Pattern.CORE))
_POWER = ExerciseSlot((Pattern.PLYOMETRIC, Pattern.OLYMPIC), LEG_MUSCLES[:3])
_UPPER_POWER = ExerciseSlot((Pattern.PLYOMETRIC,), (Muscle.CHEST, Muscle.LATS, Muscle.OBLIQUES))
_PULSE = ExerciseSlot((Pattern.CONDITIONING, Pattern.CARRY))
_QUADS, _, _HAMSTRINGS, _CALVES, _ADDUCTORS, _HIPS, _ = (
    _isolation(muscle, LEG_MUSCLES) for muscle in LEG_MUSCLES
)
_CHEST, _SHOULDERS, _TRICEPS = (_isolation(muscle, _PUSHERS) for muscle in _PUSHERS)
_POSTURE, _LATS, _BICEPS, _ = (_isolation(muscle, _PULLERS) for muscle in _PULLERS)
MOBILITY = ExerciseSlot((Pattern.MOBILITY, Pattern.STRETCH), WORTH_LOOSENING)
_STRETCH = ExerciseSlot((Pattern.STRETCH, Pattern.MOBILITY))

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
        [_THRUST, _ABS],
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
        [_THRUST, _OBLIQUES],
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

# For muscle growth, the time goes to the muscles that the main lifts leave short of sets.
_STIFF_LEGGED = replace(_HINGE, muscles=(Muscle.HAMSTRINGS,))
_FLY = ExerciseSlot((Pattern.ISOLATION, Pattern.HORIZONTAL_PUSH), (Muscle.CHEST,))
_ARMS = [_BICEPS, _TRICEPS]
_MORE_QUADS = ExerciseSlot((Pattern.ISOLATION, Pattern.SQUAT), (Muscle.QUADS,))
_LEG_CURL = replace(_HAMSTRINGS, wider=())
_FULL_BODY_GROWTH: list[Outline] = [
    [[_STIFF_LEGGED, _BICEPS], [_LUNGE, _TRICEPS], [_FLY, _SHOULDERS], [_HAMSTRINGS, _PULL_DOWN]],
    [[_SQUAT, _BICEPS], [_PRESS, _TRICEPS], [_HAMSTRINGS, _ROW], [_FLY, _CALVES]],
    [[_STIFF_LEGGED, _BICEPS], [_SHOULDERS, _TRICEPS], [_FLY, _QUADS], [_HAMSTRINGS, _PULL_DOWN]],
]
_GROWTH: dict[Focus, Outline] = {
    Focus.UPPER: [[_SHOULDERS, *_ARMS], [_FLY, _POSTURE], [_PRESS, _ROW]],
    Focus.PUSH: [[_PRESS, _SHOULDERS], [_FLY, _TRICEPS], [_TRICEPS, _ABS]],
    Focus.PULL: [[_ROW, _BICEPS], [_POSTURE, _BICEPS], [_LATS, _OBLIQUES]],
}
_LEGS_GROWTH: list[Outline] = [
    [[_STIFF_LEGGED, _CALVES], [_LUNGE, _LEG_CURL], [_MORE_QUADS, _LEG_CURL], [_THRUST, _ABS]],
    [[_SQUAT, _LEG_CURL], [_CALVES, _OBLIQUES]],
]
JUMPS = replace(_POWER, patterns=(Pattern.PLYOMETRIC,))
"""Power for an event. An Olympic lift takes longer to learn than the phase lasts."""
_RESERVE: Outline = [[_ABS, _OBLIQUES, _BACK], [_POSTURE, _HIPS, _CARRY]]
"""For when injuries or equipment leave holes in an outline."""
_HIPS_AND_TRUNK = (_THRUST, _HIPS, _OBLIQUES)
"""What is left of a leg day when a hard ride follows it."""

_CIRCUITS = {
    Focus.FULL_BODY: (_SQUAT, _PRESS, _ROW, _HINGE, _OVERHEAD, _PULL_DOWN, _LUNGE, _ABS, _OBLIQUES),
    Focus.UPPER: (_PRESS, _ROW, _ABS, _OVERHEAD, _PULL_DOWN, _OBLIQUES),
    Focus.PUSH: (_PRESS, _ABS, _OVERHEAD, _OBLIQUES, _TRICEPS, _CHEST),
    Focus.PULL: (_ROW, _ABS, _PULL_DOWN, _OBLIQUES, _BICEPS, _POSTURE),
    Focus.LEGS: (_SQUAT, _ABS, _HINGE, _LUNGE, _OBLIQUES, _CALVES),
    Focus.CORE: (_ABS, _OBLIQUES, _BACK, _ABS, _CARRY, _HIPS, _OBLIQUES, _ABS, _POSTURE),
}

_FILLERS = (_POSTURE, _ABS, _CALVES, _HIPS, _BACK, _POSTURE, _CALVES)
_GROWTH_FILLERS = {
    Focus.FULL_BODY: (_FLY, _TRICEPS, _POSTURE),
    Focus.UPPER: (_TRICEPS, _FLY, _SHOULDERS),
    Focus.PUSH: (_SHOULDERS, _FLY, _SHOULDERS),
    Focus.PULL: (_BICEPS, _POSTURE),
}


def fillers(focus: Focus, *, for_growth: bool) -> tuple[ExerciseSlot, ...]:
    """Small things that can share a block, when there is time but no room for another."""
    return _GROWTH_FILLERS.get(focus, (_HAMSTRINGS, _QUADS)) if for_growth else _FILLERS


def is_circuit(focus: Focus, workout_type: WorkoutType) -> bool:
    """Whether a session is rounds of light work, rather than main lifts and accessories."""
    lifts = workout_type in (WorkoutType.TRADITIONAL_STRENGTH, WorkoutType.FUNCTIONAL_STRENGTH)
    return focus is Focus.CORE or not lifts


def letter(focus: Focus, variant: int) -> str:
    """What tells the sessions of one focus apart."""
    return "ABC"[variant % len(_FULL_BODY)] if focus is Focus.FULL_BODY else ""


def outline(
    focus: Focus, rule: Rule, variant: int, *, with_power: bool, for_growth: bool
) -> Outline:
    if is_circuit(focus, rule.workout_type):
        return _circuits(Focus.LEGS if focus is Focus.LOWER else focus, rule, variant)
    blocks = [*_lifts(focus, variant), *_RESERVE]
    if for_growth:
        mains = [block for block in blocks if block[0].main]
        mains = _one_main_pair(mains) if focus is Focus.UPPER else mains
        trunk = [_ABS] if focus in (Focus.LOWER, Focus.LEGS) else _RESERVE[0]  # its lifts brace it
        blocks = [*mains, *_growth(focus, variant), trunk]
        blocks += [[_CALVES, _HIPS]] if focus.works_legs else []
    if rule.workout_type is WorkoutType.FUNCTIONAL_STRENGTH:
        blocks[2] = [*blocks[2], _CARRY]
        if with_power:
            blocks.insert(2, [_POWER if focus.works_legs else _UPPER_POWER])
    return [list(block) for block in blocks]


def main_patterns(focus: Focus, variant: int) -> list[Pattern]:
    """Of a lifting day, in the order that they are done."""
    blocks = [] if focus is Focus.CORE else _lifts(focus, variant)
    return [place.patterns[0] for block in blocks for place in block if place.main]


def without(blocks: Outline, patterns: frozenset[Pattern]) -> Outline:
    """Less its accessories of those patterns."""
    kept = ([p for p in block if p.main or p.patterns[0] not in patterns] for block in blocks)
    return [block for block in kept if block]


def for_a_rider(outline: Outline) -> Outline:
    """The main press and pull are all that the upper body needs.

    After a squat comes a hinge, then a single-leg lift: pedalling is done a leg at a time.
    """
    spare = (_PRESS, _OVERHEAD, _ROW, _PULL_DOWN)
    kept = [places for places in outline if not all(place in spare for place in places)]
    if kept[0][0] != _main(_SQUAT):
        return kept
    pairs: dict[tuple[ExerciseSlot, ...], list[ExerciseSlot]] = {
        (_HINGE, _OBLIQUES): [_HINGE, _ONE_LEG],
        (_LUNGE, _ABS): [_ABS],
    }
    return [[*pairs.get(tuple(block[:2]), block[:2]), *block[2:]] for block in kept]


def for_a_lifter(outline: Outline) -> Outline:
    """The deadlift's day has a second heavy squat, and arms take the place of more trunk work."""
    if outline[0] == [_main(_HINGE)]:
        swaps = {_main(_LUNGE): _main(_SQUAT, second_choice=True), _SQUAT: _LUNGE}
    else:
        has_arms = any(_BICEPS in block for block in outline)
        swaps = {_OBLIQUES: _TRICEPS, _POSTURE: _BICEPS, _BICEPS: _POSTURE, _TRICEPS: _OBLIQUES}
        swaps = swaps if has_arms else {}
    return [[swaps.get(place, place) for place in block] for block in outline]


def with_more_chest(upper: Outline) -> Outline:
    """With no time for flies, a second press is for the chest: raises have the shoulders."""
    return [[_PRESS if place == _OVERHEAD else place for place in block] for block in upper]


def in_two_pairs(outline: Outline) -> Outline:
    """For a brief full-body day: each leg lift shares its rests with the press or the pull."""
    (legs,), (press, pull), (more_legs, *_), *rest = outline
    return [[legs, press], [more_legs, pull], *rest]


def with_one_press(upper: Outline) -> Outline:
    """For a rider: the main press and pull, and then posture, trunk and hips."""
    return [upper[0], [_POSTURE, _OBLIQUES], [_THRUST, _HIPS], [_CARRY, _BACK]]


def on_one_leg(blocks: Outline) -> Outline:
    """On a day that a squat leads, it changes places with the lunge."""
    if blocks[0][0] != _main(_SQUAT):
        return blocks
    swaps = {_main(_SQUAT): _main(_LUNGE), _LUNGE: _SQUAT}
    return [[swaps.get(place, place) for place in block] for block in blocks]


def for_leg_day(upper: Outline, *, for_growth: bool) -> Outline:
    """An upper-body outline in place of one with legs. It comes on top of the week's own."""
    blocks = _one_main_pair(upper)
    blocks.insert(4 if for_growth else 2, list(_HIPS_AND_TRUNK))
    return blocks


def _one_main_pair(blocks: Outline) -> Outline:
    """A second heavy pair, with its ramp-ups and long rests, would take the others' time."""
    return [blocks[0], *([replace(place, main=False) for place in each] for each in blocks[1:])]


def place_for(muscle: Muscle, workout_type: WorkoutType) -> ExerciseSlot:
    """A place for a muscle that the lifter asked to train."""
    if workout_type is WorkoutType.FLEXIBILITY:
        return replace(_STRETCH, muscles=(muscle,))
    compounds = (*_SQUAT.patterns[:3], *_PRESS.patterns, *_ROW.patterns[:2])
    return ExerciseSlot((Pattern.ISOLATION, Pattern.CORE, *compounds, Pattern.CARRY), (muscle,))


def _lifts(focus: Focus, variant: int) -> Outline:
    if focus is Focus.FULL_BODY:
        return _FULL_BODY[variant % len(_FULL_BODY)]
    again = _comes_again(focus, variant)
    if focus.works_legs:
        return _LEGS[again]
    first, second, *rest = {Focus.UPPER: _UPPER, Focus.PUSH: _PUSH, Focus.PULL: _PULL}[focus]
    return [second, first, *rest] if again else [first, second, *rest]


def _growth(focus: Focus, variant: int) -> Outline:
    """What follows the main lifts."""
    if focus is Focus.FULL_BODY:
        return _FULL_BODY_GROWTH[variant % len(_FULL_BODY_GROWTH)]
    return _LEGS_GROWTH[_comes_again(focus, variant)] if focus.works_legs else _GROWTH[focus]


def _comes_again(focus: Focus, variant: int) -> int:
    """A focus that comes round a second time in the rotation leads differently."""
    return variant >= 2 if focus in (Focus.UPPER, Focus.LOWER) else variant // 3 % 2


def _circuits(focus: Focus, rule: Rule, variant: int) -> Outline:
    size = min(rule.superset_size, 4)
    if rule.workout_type is WorkoutType.FLEXIBILITY:
        # What hours on a bike shorten comes first.
        tight = cycle(
            (
                Muscle.HIP_FLEXORS,
                Muscle.HAMSTRINGS,
                Muscle.UPPER_BACK,
                Muscle.GLUTES,
                Muscle.CHEST,
                Muscle.QUADS,
            )
        )
        return [
            [
                replace(place, muscles=(muscle,), wider=tuple(Muscle))
                for muscle in islice(tight, size)
            ]
            for place in islice(cycle((MOBILITY, _STRETCH)), rule.supersets + 2)
        ]
    places = cycle(_CIRCUITS[focus])
    pulse = [_PULSE] if rule.workout_type in (WorkoutType.HIIT, WorkoutType.CROSS_TRAINING) else []
    stations = 3 if focus is Focus.FULL_BODY else size - len(pulse)
    blocks = [[*islice(places, stations), *pulse][:size] for _ in range(rule.supersets + 2)]
    if rule.workout_type is WorkoutType.CROSS_TRAINING and focus is not Focus.CORE:
        blocks.insert(0, list(_lifts(focus, variant)[0]))
    return blocks
