"""What a lifter may be given: injuries, equipment, level and exclusions are never relaxed."""

from collections.abc import Mapping

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, Equipment, Level, Muscle
from engine.strength.exercise import EXPLOSIVE, Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.values import Value

LEVEL_RANK = {level: rank for rank, level in enumerate(Level)}

_MUSCLES_AT = {
    BodyArea.NECK: {Muscle.NECK, Muscle.TRAPS},
    BodyArea.SHOULDER: {Muscle.SHOULDERS, Muscle.CHEST},
    BodyArea.ELBOW: {Muscle.BICEPS, Muscle.TRICEPS},
    BodyArea.WRIST: {Muscle.FOREARMS},
    BodyArea.UPPER_BACK: {Muscle.UPPER_BACK, Muscle.TRAPS, Muscle.LATS},
    BodyArea.LOWER_BACK: {Muscle.LOWER_BACK},
    BodyArea.HIP: {Muscle.GLUTES, Muscle.HIP_FLEXORS, Muscle.ADDUCTORS, Muscle.ABDUCTORS},
    BodyArea.HAMSTRING: {Muscle.HAMSTRINGS},
    BodyArea.KNEE: {Muscle.QUADS},
    BodyArea.ANKLE: {Muscle.CALVES},
}
# Whatever is jumped or thrown, these take the landing or the brace.
_JARRED = frozenset({BodyArea.KNEE, BodyArea.ANKLE, BodyArea.LOWER_BACK, BodyArea.UPPER_BACK})
_SOUND_SHOULDER_SHARE = 0.8  # of its usual weight. Ours.


class Safety(Value):
    safe: bool
    reasons: tuple[str, ...]


def check_safety(exercise: Exercise, injuries: frozenset[BodyArea]) -> Safety:
    """Whether the exercise leaves every injured area alone, and why."""
    if not injuries:
        return Safety(safe=True, reasons=("No injury is in force.",))
    if exercise.joint_stress is None:
        reason = (
            f"Which joints {exercise.name} loads is not known, so it is not given when injured."
        )
        return Safety(safe=False, reasons=(reason,))
    if loaded := _loaded_areas(exercise, injuries):
        reasons = (f"{exercise.name} loads the injured {spoken(area)}." for area in sorted(loaded))
        return Safety(safe=False, reasons=tuple(reasons))
    areas = " or ".join(spoken(area) for area in sorted(injuries))
    return Safety(safe=True, reasons=(f"{exercise.name} is not listed as loading the {areas}.",))


def allowed(
    catalogue: Catalogue, preferences: StrengthPreferences, injuries: frozenset[BodyArea]
) -> list[Exercise]:
    """Every exercise that this lifter can do, may do, and has not ruled out."""
    excluded = {
        id_ for name in preferences.excluded_exercises for id_ in catalogue.covered_by(name)
    }
    equipment = equipment_at_hand(preferences)
    return [
        exercise
        for exercise in catalogue
        if not exercise.log_only
        and exercise.id not in excluded
        and equipment.issuperset(exercise.equipment)
        and _suits(exercise, preferences.fitness_level)
        and not (injuries and _loaded_areas(exercise, injuries))
    ]


def equipment_at_hand(preferences: StrengthPreferences) -> set[Equipment]:
    """`other` could be anything from a sled to a partner, so "everything" does not include it."""
    listed = preferences.available_equipment
    if listed is None or set(listed) == set(Equipment):
        return set(Equipment) - {Equipment.OTHER}
    return set(listed)


def substitutes(
    exercise: Exercise,
    catalogue: Catalogue,
    preferences: StrengthPreferences,
    injuries: frozenset[BodyArea],
) -> list[Exercise]:
    """Allowed exercises of the same pattern that share a main muscle, the most alike first."""
    muscles = set(exercise.muscles)

    def unlikeness(other: Exercise) -> tuple[bool, int, bool, bool]:
        differing = len(muscles.symmetric_difference(other.muscles))
        return other.loadable != exercise.loadable, differing, not other.main, other.easy

    alike = (
        other
        for other in allowed(catalogue, preferences, injuries)
        if other.id != exercise.id
        and other.pattern is exercise.pattern
        and not muscles.isdisjoint(other.muscles)
    )
    return sorted(alike, key=unlikeness)


def return_share(exercise: Exercise, returning: Mapping[BodyArea, float]) -> float:
    """The share of its usual weight that suits every recovering area that it loads."""
    loaded = _loaded_areas(exercise, frozenset(returning)) if returning else ()
    return min((returning[area] for area in loaded), default=1)


def has_a_weak_shoulder(returning: Mapping[BodyArea, float]) -> bool:
    """So early on its way back that it bears neither overhead work nor two days running."""
    return returning.get(BodyArea.SHOULDER, 1) < _SOUND_SHOULDER_SHARE


def spoken(term: str) -> str:
    """`lower_back` as it is said."""
    return term.replace("_", " ")


def _suits(exercise: Exercise, level: Level) -> bool:
    if level is Level.BEGINNER and exercise.pattern in EXPLOSIVE:
        return False
    return LEVEL_RANK[exercise.level] <= LEVEL_RANK[level]


def _loaded_areas(exercise: Exercise, injuries: frozenset[BodyArea]) -> frozenset[BodyArea]:
    """The injured areas it stresses, or whose muscles it works or stretches."""
    if exercise.joint_stress is None:
        return injuries
    # A torn muscle, unlike a sore joint, minds even a supporting part.
    assisting = {Muscle.HAMSTRINGS}.intersection(exercise.secondary_muscles)
    worked = {*exercise.muscles, *assisting}
    stressed = {*exercise.joint_stress, *(_JARRED if exercise.pattern in EXPLOSIVE else ())}
    return frozenset(
        area for area in injuries if area in stressed or not _MUSCLES_AT[area].isdisjoint(worked)
    )
