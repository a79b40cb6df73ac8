"""How to set up the exercises that can hurt someone who guesses. Keyed by id."""

from engine.athlete.vocabulary import BodyArea, Muscle
from engine.strength.exercise import Exercise, Pattern

HINGE_DRILL = "hip-hinge-drill"
SET_UP = {
    "nordic-hamstring-curl": (
        "Anchor your feet under something that cannot move, and pad your knees. Lower only as "
        "far as you can control, and catch yourself with your hands."
    ),
    "reverse-nordic-curl": "Pad your knees, and lean back only as far as you can control.",
    "sissy-squat": "Hold on to something fixed, and go only as low as your knees allow.",
    "negative-pull-up": "Step up from something stable, and take three seconds to lower.",
    "dumbbell-bulgarian-split-squat": "Rest your back foot on a bench, or a chair against a wall.",
    "weighted-deficit-push-up": (
        "Grip dumbbells that cannot roll, lower your chest below your hands, and carry the weight "
        "in a backpack."
    ),
    "table-row": "Use a sturdy table that cannot tip or slide, and test it first.",
}


def reminder(exercise: Exercise, *, is_preparing: bool) -> str | None:
    """For a beginner, in the two movements that most often go wrong."""
    if exercise.pattern is Pattern.LUNGE and exercise.loadable:
        return "Keep a support in reach." + " Keep the weight light for now." * is_preparing
    if bends_over(exercise):
        return "Push your hips back, and go only as low as your back stays flat."
    return None


def bends_over(exercise: Exercise) -> bool:
    """A hinge that is done standing, as a deadlift is and a bridge is not."""
    loads_the_back = BodyArea.LOWER_BACK in (exercise.joint_stress or ())
    is_a_hinge = exercise.pattern is Pattern.HINGE and Muscle.HAMSTRINGS in exercise.muscles
    return is_a_hinge and loads_the_back
