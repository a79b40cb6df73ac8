"""Logged weights that cannot be what they seem: a machine's, two dumbbells', or a slip.

All figures are ours. They err toward doubt, which only costs a lift that is dosed by effort.
"""

import math
from collections.abc import Sequence
from statistics import median_low

from engine.athlete.vocabulary import Equipment, Muscle
from engine.strength.exercise import BIG_LIFTS, EXPLOSIVE, Exercise, Pattern

# What one lifter manages, as a share of their bench press: on a bar, and with one dumbbell.
_SHARES_BY_PATTERN = {
    Pattern.SQUAT: (1.3, 0.5),
    Pattern.HINGE: (1.6, 0.55),
    Pattern.LUNGE: (0.9, 0.38),
    Pattern.HORIZONTAL_PUSH: (1.0, 0.38),
    Pattern.VERTICAL_PUSH: (0.7, 0.29),
    Pattern.HORIZONTAL_PULL: (0.9, 0.45),
    Pattern.VERTICAL_PULL: (0.5, 0.38),
}
_SHARES_BY_MUSCLE = {
    Muscle.CHEST: (0.5, 0.26),
    Muscle.SHOULDERS: (0.5, 0.18),
    Muscle.UPPER_BACK: (0.5, 0.18),
    Muscle.BICEPS: (0.5, 0.24),
    Muscle.TRICEPS: (0.5, 0.3),
    Muscle.FOREARMS: (0.5, 0.24),
}
_OTHER_SHARES = (1.3, 0.5)

# The heaviest weight believed is that share of these. Bars go further, as they take more plates.
_STRONGEST_KG = {"bar": 250, "dumbbell": 160}
_MOST_KG = {"kettlebell": 68, "cable": 200, "machine": 300, "leg machine": 600}
_MOST_ADDED_KG = {"made for it": 100, "bodyweight lift": 40}

# How many times stronger a weight may make the lifter look than the rest of their log does.
_BESIDE_THE_SAME_LIFT_ON_A_BAR, _BESIDE_OTHER_LIFTS, _BAR_BESIDE_BARS = 1.55, 2.1, 2.5
_JUMP, _JUMP_KG, _OUTINGS_COMPARED = 1.6, 10, 4

_LIGHTEST_BAR_KG = 6.5  # a training bar is 15 lb
_IN_HAND = frozenset({Equipment.DUMBBELL, Equipment.KETTLEBELL})


def beyond_equipment(exercise: Exercise, weight_kg: float) -> str | None:
    """Why hardly anyone lifts that weight in this exercise, if that is so."""
    if exercise.main and exercise.uses_bar and 0 < weight_kg < _LIGHTEST_BAR_KG:
        return "lighter than a bar"
    if weight_kg <= _most_kg(exercise):
        return None
    held = next((each for each in exercise.equipment if each in _IN_HAND), None)
    return f"too heavy for one {held} in this lift" if held else "too heavy for this lift"


def strength_kg(exercise: Exercise, maximum_kg: float) -> float | None:
    """The bench press that usually goes with it. Machines differ too much to say."""
    share = _share(exercise)
    return maximum_kg / share if share else None


def most_strength_kg(exercise: Exercise, lifts: Sequence[tuple[Exercise, float]]) -> float:
    """The most that is believed of it, given the `strength_kg` of each of the lifter's lifts."""
    others = [(each, kg) for each, kg in lifts if each.id != exercise.id]
    big = [(each, kg) for each, kg in others if each.pattern in BIG_LIFTS]
    # Bars come first, since someone who logs one pair of dumbbells logs them all so.
    bars = [(each, kg) for each, kg in big if _IN_HAND.isdisjoint(each.equipment)]
    alike = [(each, kg) for each, kg in bars if each.pattern is exercise.pattern and each.main]
    if _IN_HAND.isdisjoint(exercise.equipment):
        peers, limit = bars if len(bars) > 1 else [], _BAR_BESIDE_BARS
    elif alike:
        peers, limit = alike, _BESIDE_THE_SAME_LIFT_ON_A_BAR
    else:
        peers = bars or (big if exercise.pattern in BIG_LIFTS else others)
        limit = _BESIDE_OTHER_LIFTS
    return limit * max((kg for _, kg in peers), default=math.inf)


def beyond_other_lifts(exercise: Exercise, maximum_kg: float, most_kg: float) -> str | None:
    """`most_kg` is its `most_strength_kg`."""
    if (strength_kg(exercise, maximum_kg) or 0) <= most_kg:
        return None
    pair = " (or is two dumbbells)" * (Equipment.DUMBBELL in exercise.equipment)
    return f"far beyond your other lifts{pair}"


def beyond_itself(exercise: Exercise, maximum_kg: float, earlier_kg: Sequence[float]) -> str | None:
    """A sudden jump in the estimated maximum. It is believed once it has lasted."""
    if not (earlier_kg and exercise.weight_is_whole_load):
        return None
    usual_kg = median_low(earlier_kg[-_OUTINGS_COMPARED:])
    jumped = maximum_kg > max(_JUMP * usual_kg, usual_kg + _JUMP_KG)
    return "far above what you lifted before" if jumped else None


def _share(exercise: Exercise) -> float | None:
    """None unless it is a free weight."""
    in_hand = not _IN_HAND.isdisjoint(exercise.equipment)
    on_bar = exercise.uses_bar or Equipment.EZ_BAR in exercise.equipment
    if not (exercise.loadable and exercise.pattern and (in_hand or on_bar)):
        return None
    if exercise.pattern is Pattern.ISOLATION and exercise.muscles:
        return _SHARES_BY_MUSCLE.get(exercise.muscles[0], _OTHER_SHARES)[in_hand]
    pattern = Pattern.HORIZONTAL_PUSH if exercise.pattern in EXPLOSIVE else exercise.pattern
    return _SHARES_BY_PATTERN.get(pattern, _OTHER_SHARES)[in_hand]


def _most_kg(exercise: Exercise) -> float:
    if not exercise.weight_is_whole_load:
        return _MOST_ADDED_KG["made for it" if exercise.loadable else "bodyweight lift"]
    if share := _share(exercise):
        if _IN_HAND.isdisjoint(exercise.equipment):
            return share * _STRONGEST_KG["bar"]
        most_kg = share * _STRONGEST_KG["dumbbell"]
        kettlebell = Equipment.KETTLEBELL in exercise.equipment
        return min(most_kg, _MOST_KG["kettlebell"]) if kettlebell else most_kg
    if Equipment.CABLE in exercise.equipment:
        return _MOST_KG["cable"]
    legs = exercise.tires_legs or Muscle.CALVES in exercise.muscles
    return _MOST_KG["leg machine" if legs else "machine"]
