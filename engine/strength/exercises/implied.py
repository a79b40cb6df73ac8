"""Words that a name may add without naming another lift: `Standing` Dumbbell `Biceps` Curl."""

from functools import lru_cache

from engine.athlete.vocabulary import Equipment, Muscle
from engine.strength.exercise import LEG_LIFTS, PULLS, Exercise, Pattern
from engine.strength.exercises.names import IMPLEMENTS, Words, words

_BARS = frozenset({Equipment.BARBELL, Equipment.PULL_UP_BAR, Equipment.DIP_BARS})
_OFF_THE_FEET = (
    "seated lying floor prone kneeling supported incline decline skull concentration preacher "
    "wrist z french"
)
_OTHER_GRIPS = "underhand reverse neutral chin hammer rope v curl"
_MUSCLE_WORDS = {
    Muscle.ABS: "ab abdominal core",
    Muscle.OBLIQUES: "oblique core",
    Muscle.CALVES: "calf",
    Muscle.UPPER_BACK: "",
    Muscle.LOWER_BACK: "",
    Muscle.HIP_FLEXORS: "",
    Muscle.TRAPS: "",  # `trap bar` is equipment
}


@lru_cache(maxsize=4096)
def implied_words(exercise: Exercise) -> Words:
    named = words(exercise.name)
    # Its first muscle only: a squat works the glutes, but a `glute squat` is something else.
    muscles = (_MUSCLE_WORDS.get(muscle, muscle) for muscle in exercise.muscles[:1])
    said = (
        *muscles,
        _equipment(exercise, named),
        _posture(exercise, named),
        _hold(exercise, named),
    )
    load = "weighted" * (not exercise.weight_is_whole_load), "bodyweight" * (not exercise.loadable)
    return words(" ".join((*said, *load)))


def _equipment(exercise: Exercise, named: Words) -> str:
    """Apps add the implement to every name: `Leg Press (Machine)`."""
    said = [each.value for each in exercise.equipment if each in IMPLEMENTS | {"bench"}]
    said += ["bar"] * (not _BARS.isdisjoint(exercise.equipment))
    said += ["barbell"] * ("smith" in named)
    if Equipment.CABLE in exercise.equipment:
        said += ["rope"] * ("face" in named or "crunch" in named)
        said += ["straight bar"] * (named.isdisjoint({"rope", "v", "row"}))
    return " ".join(said)


def _posture(exercise: Exercise, named: Words) -> str:
    if not exercise.loadable or not named.isdisjoint(words(_OFF_THE_FEET) | {"standing"}):
        return ""
    if Equipment.BENCH in exercise.equipment:
        return "flat" * (exercise.muscles[:1] == (Muscle.CHEST,))
    if Equipment.MACHINE in exercise.equipment:
        # These come both ways, and the two take different weights.
        both_ways = {Muscle.HAMSTRINGS, Muscle.CALVES}.intersection(exercise.muscles[:1])
        return "" if both_ways or exercise.pattern in LEG_LIFTS else "seated"
    if exercise.pattern is Pattern.VERTICAL_PULL:
        return "seated" * (Equipment.CABLE in exercise.equipment)
    return "standing" * (exercise.pattern in (Pattern.ISOLATION, Pattern.VERTICAL_PUSH))


def _hold(exercise: Exercise, named: Words) -> str:
    said = ["hold"] * exercise.timed
    gripped = exercise.pattern in PULLS or "push" in named
    said += ["overhand"] * (gripped and named.isdisjoint(words(_OTHER_GRIPS)))
    in_each_hand = Equipment.DUMBBELL in exercise.equipment
    said += ["alternate"] * (exercise.per_side or (in_each_hand and "curl" in named))
    said += ["double two"] * (in_each_hand and not exercise.per_side and "curl" in named)
    # On a bar or a machine, `each side` counts half the plates, so it is not the same weight.
    said += ["each side"] * (exercise.per_side or in_each_hand)
    return " ".join(said)
