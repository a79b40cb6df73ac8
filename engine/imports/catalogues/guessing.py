"""What a name says about an exercise, where a list does not. Joint stress is never guessed."""

import re
from collections.abc import Collection

from engine.athlete.vocabulary import Equipment, Muscle
from engine.strength.exercise import Pattern

_BY_CATEGORY = {
    "stretching": Pattern.STRETCH,
    "plyometrics": Pattern.PLYOMETRIC,
    "olympic weightlifting": Pattern.OLYMPIC,
    "cardio": Pattern.CONDITIONING,
}
_LEGS = {Muscle.QUADS, Muscle.GLUTES, Muscle.HAMSTRINGS}
_BACK = {Muscle.UPPER_BACK, Muscle.LATS}
_TRUNK = {Muscle.ABS, Muscle.OBLIQUES}
# The first that fits both the name and a main muscle wins.
_BY_NAME = (
    (r"stretch", set(Muscle), Pattern.STRETCH),
    (r"\b(clean|snatch|jerk)", set(Muscle), Pattern.OLYMPIC),
    (r"\b(jump|hop|bound|plyo)", set(Muscle), Pattern.PLYOMETRIC),
    (r"carry|farmer", set(Muscle), Pattern.CARRY),
    (r"lunge|split squat|step.?up", _LEGS, Pattern.LUNGE),
    (r"squat|leg press", _LEGS, Pattern.SQUAT),
    (r"dead ?lift|good morning|thrust|bridge|swing", _LEGS | {Muscle.LOWER_BACK}, Pattern.HINGE),
    (r"pull.?up|\bchin|pull.?down", _BACK, Pattern.VERTICAL_PULL),
    (r"\brow", _BACK, Pattern.HORIZONTAL_PULL),
    (r"press|handstand", {Muscle.SHOULDERS}, Pattern.VERTICAL_PUSH),
    (r"press|push.?up|\bdip", {Muscle.CHEST}, Pattern.HORIZONTAL_PUSH),
    (r"", _TRUNK, Pattern.CORE),
    (r"curl|extension|raise|\bfly|shrug|pushdown|kickback", set(Muscle), Pattern.ISOLATION),
)
_NAMED = {
    Equipment.BARBELL: r"barbell",
    Equipment.DUMBBELL: r"dumbbell",
    Equipment.KETTLEBELL: r"kettlebell",
    Equipment.BAND: r"\bbands?\b",
    Equipment.CABLE: r"cable",
    Equipment.MACHINE: r"machine",
}
_FURNITURE = {
    Equipment.BENCH: r"\bbench",
    Equipment.RACK: r"\brack\b",
    Equipment.BOX: r"\bbox\b|platform",
    Equipment.PULL_UP_BAR: r"pull.?up|\bchin.?up|hanging",
    Equipment.DIP_BARS: r"parallel bars|\bdips?\b",
    Equipment.STABILITY_BALL: r"(exercise|stability) ball",
    Equipment.OTHER: r"partner|\bchains?\b|\bsled",
}


def guess_pattern(name: str, muscles: Collection[Muscle], category: str = "") -> Pattern | None:
    fits = (
        pattern
        for said, worked, pattern in _BY_NAME
        if re.search(said, name, re.IGNORECASE) and not worked.isdisjoint(muscles)
    )
    return _BY_CATEGORY.get(category.casefold()) or next(fits, None)


def guess_equipment(name: str, instructions: str = "") -> list[Equipment]:
    """What the name mentions, and the furniture that the name or the instructions do."""
    named = [item for item, said in _NAMED.items() if re.search(said, name, re.IGNORECASE)]
    text = f"{name} {instructions}"
    return named + [
        item for item, said in _FURNITURE.items() if re.search(said, text, re.IGNORECASE)
    ]


def is_one_sided(name: str) -> bool:
    return (
        re.search(r"(one|single)[- ](arm|leg)|lunge|split squat", name, re.IGNORECASE) is not None
    )
