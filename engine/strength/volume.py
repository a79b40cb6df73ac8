"""Hard sets a muscle a week, which is what muscle growth follows.

Ten or more gave the most growth (Schoenfeld 2017). A set counts in full for the muscles that it
is for, and as half for those that assist, by convention.
"""

from collections.abc import Iterable

from engine.athlete.vocabulary import Muscle
from engine.strength.exercise import BIG_LIFTS, Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.session import LIGHT_RPE, GymSession, Section

GROWTH_SETS = 10
MUSCLE_GROUPS = {
    "chest": {Muscle.CHEST},
    "back": {Muscle.LATS, Muscle.UPPER_BACK},
    "shoulders": {Muscle.SHOULDERS},
    "biceps": {Muscle.BICEPS},
    "triceps": {Muscle.TRICEPS},
    "quads": {Muscle.QUADS},
    "hamstrings": {Muscle.HAMSTRINGS},
    "glutes": {Muscle.GLUTES},
}
LEG_GROUPS = frozenset({"quads", "hamstrings", "glutes"})
_ASSISTING_SHARE = 0.5


def worth_of_a_set(exercise: Exercise) -> dict[str, float]:
    """To each muscle group that it builds. Jumps, carries and drills build none."""
    if exercise.pattern not in BIG_LIFTS and exercise.pattern is not Pattern.ISOLATION:
        return {}
    return {
        group: _ASSISTING_SHARE if muscles.isdisjoint(exercise.muscles) else 1
        for group, muscles in MUSCLE_GROUPS.items()
        if not muscles.isdisjoint((*exercise.muscles, *exercise.secondary_muscles))
    }


def hard_sets(sessions: Iterable[GymSession], catalogue: Catalogue) -> dict[str, float]:
    """By muscle group. A left and a right are one set."""
    counts = dict.fromkeys(MUSCLE_GROUPS, 0.0)
    blocks = (b for session in sessions for b in session.blocks if b.section is Section.WORK)
    for each in (each for block in blocks for each in block.sets):
        is_hard = not each.ramp_up and (each.rpe is None or each.rpe > LIGHT_RPE)
        if is_hard and each.side != "right" and (exercise := catalogue.get(each.exercise_id)):
            for group, worth in worth_of_a_set(exercise).items():
                counts[group] += worth
    return counts
