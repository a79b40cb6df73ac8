"""The exercises that are open to a lifter, sorted once for all the sessions that draw on them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, Equipment, Muscle
from engine.strength.exercise import EXPLOSIVE, Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.names import IMPLEMENTS, Words, words
from engine.strength.exercises.safety import allowed, check_safety
from engine.strength.generator.merits import hangs

_SAME_MOVEMENT = IMPLEMENTS | {"one", "arm", "seated", "standing", "bodyweight", "weighted"}
_UNSCALED = EXPLOSIVE | {Pattern.CONDITIONING, Pattern.MOBILITY}


class ExercisePool:
    def __init__(self, exercises: Iterable[Exercise]) -> None:
        self._by_pattern: dict[Pattern | None, list[Exercise]] = defaultdict(list)
        self._found: dict[tuple[Pattern, frozenset[Muscle]], list[tuple[Exercise, Words]]] = {}
        self.ids: set[str] = set()
        for exercise in exercises:
            self.ids.add(exercise.id)
            self._by_pattern[exercise.pattern].append(exercise)

    def working(self, pattern: Pattern, muscles: frozenset[Muscle]) -> list[tuple[Exercise, Words]]:
        """Those of a pattern for any of these muscles, or for any at all, with their movements."""
        if (pattern, muscles) not in self._found:
            self._found[pattern, muscles] = [
                (each, movement(each))
                for each in self._by_pattern[pattern]
                if not muscles or not muscles.isdisjoint(each.muscles)
            ]
        return self._found[pattern, muscles]


@lru_cache(maxsize=16)
def pool_for(
    catalogue: Catalogue,
    preferences: StrengthPreferences,
    injuries: frozenset[BodyArea],
    recovering: frozenset[BodyArea],
    spare_legs: bool,
    *,
    stays_low: bool = False,
) -> ExercisePool:
    """A jump or a drill has no lighter form, so it waits for an area that is still `recovering`.

    With `stays_low`, nothing is done overhead, hanging or propped on the arms.
    """
    return ExercisePool(
        each
        for each in allowed(catalogue, preferences, injuries)
        if each.pattern not in _UNSCALED or check_safety(each, recovering).safe
        if not spare_legs or each.suits_fresh_legs
        if not (stays_low and _tests_a_shoulder(each))
    )


def _tests_a_shoulder(exercise: Exercise) -> bool:
    """The body's own weight cannot be cut to a share, as a dumbbell's can."""
    is_overhead = exercise.pattern in (Pattern.VERTICAL_PUSH, Pattern.VERTICAL_PULL)
    is_scalable = exercise.weight_is_whole_load or Equipment.BAND in exercise.equipment
    is_propped = BodyArea.SHOULDER in (exercise.joint_stress or ()) and (
        exercise.pattern is Pattern.CORE or not is_scalable
    )
    return is_overhead or is_propped or hangs(exercise)


def movement(exercise: Exercise) -> Words:
    """The same for a barbell curl and a band curl."""
    return words(exercise.name) - _SAME_MOVEMENT
