"""The labels and relationship types of the graph."""

from typing import NamedTuple


class Link(NamedTuple):
    relationship: str
    label: str
    from_root: bool = False
    """It starts at the document's root, whichever of its parts holds the field."""


_ROOT_LABELS = {"Athlete": "Person", "Plan": "PlannedWorkout"}
_OWNERSHIP = {"Plan": "HAS_PLANNED_WORKOUT", "Workout": "PERFORMED"}
_OWNS_OTHER = "HAS_RECORD"

PARTS = {
    ("Person", "profile"): Link("HAS_PROFILE", "Profile"),
    ("Profile", "injuries"): Link("HAS_INJURY", "Injury", from_root=True),
    ("Profile", "events"): Link("AIMS_FOR", "Race", from_root=True),
    ("Profile", "cycling"): Link("PREFERS", "CyclingPreferences"),
    ("Profile", "strength"): Link("PREFERS", "StrengthPreferences"),
    ("PlannedWorkout", "gym"): Link("HAS_GYM_SESSION", "GymSession"),
    ("GymSession", "blocks"): Link("HAS_PLANNED_BLOCK", "PlannedBlock", from_root=True),
    ("PlannedBlock", "sets"): Link("CONTAINS_PLANNED", "PlannedSet"),
    ("Workout", "blocks"): Link("HAS_BLOCK", "WorkoutBlock"),
    ("WorkoutBlock", "sets"): Link("CONTAINS", "Set"),
    ("Set", "deviated_from"): Link("HAS_SET_REF", "SetRef"),
    ("PlannedWorkout", "ride"): Link("HAS_RIDE", "Ride"),
    ("Ride", "warmup"): Link("HAS_WARMUP", "RideBlock"),
    ("Ride", "main"): Link("HAS_MAIN_SET", "RideBlock"),
    ("Ride", "cooldown"): Link("HAS_COOLDOWN", "RideBlock"),
    ("RideBlock", "steps"): Link("HAS_STEP", "RideStep"),
}
"""Fields whose objects are nodes of their own."""

REFERENCES = {
    ("PlannedSet", "exercise_id"): Link("PRESCRIBES", "Exercise"),
    ("Set", "exercise_id"): Link("OF_EXERCISE", "Exercise"),
    ("Exercise", "pattern"): Link("INVOLVES", "MovementPattern"),
    ("Exercise", "muscles"): Link("TARGETS", "Muscle"),
    ("Exercise", "secondary_muscles"): Link("ALSO_WORKS", "Muscle"),
    ("Exercise", "equipment"): Link("REQUIRES", "Equipment"),
    ("Exercise", "joint_stress"): Link("STRESSES", "BodyArea"),
    ("Injury", "area"): Link("AFFECTS", "BodyArea"),
    ("StrengthPreferences", "available_equipment"): Link("HAS_ACCESS_TO", "Equipment", True),
    ("StrengthPreferences", "target_muscle_groups"): Link("FOCUSES_ON", "Muscle", True),
}
"""Fields whose values name nodes that all athletes share."""

OWNERSHIP_TYPES = (*_OWNERSHIP.values(), _OWNS_OTHER)


def root_label(kind: str) -> str:
    return _ROOT_LABELS.get(kind, kind)


def ownership(kind: str) -> str:
    return _OWNERSHIP.get(kind, _OWNS_OTHER)
