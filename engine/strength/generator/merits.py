"""What speaks for or against an exercise, whatever the session."""

from engine.athlete.vocabulary import BodyArea, Equipment, Level, Muscle
from engine.strength.exercise import (
    PULLS,
    Exercise,
    Pattern,
)
from engine.strength.exercises.safety import LEVEL_RANK

LONGER_RANGE = {
    "dumbbell-split-squat": "dumbbell-bulgarian-split-squat",
    "dumbbell-floor-press": "weighted-deficit-push-up",
}
"""What takes a main lift's place in a new block for muscle growth."""


def standing_of(exercise: Exercise, level: Level, *, awkward: bool = False) -> tuple[int, int]:
    """How good a main lift it makes. Lower is better."""
    beginner = level is Level.BEGINNER
    awkward = awkward or (beginner and exercise.uses_bar)
    if exercise.easy and not beginner:
        return 6, not exercise.main
    if not exercise.main:
        return (3 if exercise.loadable and not exercise.low_reps else 5), awkward
    if not (beginner or awkward) and (exercise.uses_bar or hangs(exercise)):
        return 0, 0
    if exercise.loadable:
        return 1 + awkward, 0
    if LEVEL_RANK[level] >= LEVEL_RANK[Level.ADVANCED]:
        return 4, -LEVEL_RANK[exercise.level]
    return 4, 0 if exercise.equipment else 2 - exercise.easy


def loads_back(exercise: Exercise) -> bool:
    return BodyArea.LOWER_BACK in (exercise.joint_stress or ())


def is_bent_over(exercise: Exercise) -> bool:
    """A row with no support, which the lower back holds up."""
    return exercise.pattern in PULLS and Muscle.LOWER_BACK in exercise.secondary_muscles


def goes_sideways(exercise: Exercise) -> bool:
    """Such a lunge takes far less weight than one that goes forward or back."""
    return exercise.pattern is Pattern.LUNGE and exercise.muscles != (Muscle.QUADS, Muscle.GLUTES)


def comes_later(exercise: Exercise) -> bool:
    return exercise.id in LONGER_RANGE.values()


def hangs(exercise: Exercise) -> bool:
    return Equipment.PULL_UP_BAR in exercise.equipment


def needs_nothing(exercise: Exercise) -> bool:
    return not exercise.equipment and not exercise.easy
