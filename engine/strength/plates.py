"""The weights that equipment really comes in, in kilograms or pounds."""

import math
from dataclasses import dataclass

from engine.athlete.measures import KG_PER_LB
from engine.athlete.vocabulary import Equipment, Units
from engine.strength.exercise import Exercise

SAME_WEIGHT_KG = 0.1
"""Weights this close differ only by rounding between units."""

# In kilograms and in pounds: a pair of the smallest usual plates, or the next on the rack.
_PLATES = (2.5, 5.0)
_STEPS = {
    Equipment.DUMBBELL: (2.0, 5.0),
    Equipment.KETTLEBELL: (4.0, 5.0),
    Equipment.MACHINE: (5.0, 10.0),
}
_SMALL_DUMBBELL_KG = 10
_EMPTY_BAR = (20.0, 45.0)
_SLACK = 1e-3


def weight_text(weight_kg: float, units: Units) -> str:
    """`82.5 kg` or `185 lb`."""
    if units is Units.IMPERIAL:
        return f"{round(weight_kg / KG_PER_LB, 1):g} lb"
    return f"{round(weight_kg, 2):g} kg"


@dataclass(frozen=True)
class Plates:
    """Weights for one exercise. Steps count from a weight that was lifted, and so exists."""

    exercise: Exercise
    units: Units

    def step_kg(self, weight_kg: float) -> float:
        kg, lb = next((_STEPS[e] for e in self.exercise.equipment if e in _STEPS), _PLATES)
        if self.units is Units.IMPERIAL:
            return lb * KG_PER_LB
        if Equipment.DUMBBELL in self.exercise.equipment:
            if _is_multiple(weight_kg, 2.5) and not _is_multiple(weight_kg, 2) and weight_kg != 5:
                return 2.5  # this lifter's rack goes up in 2.5s
            if weight_kg < _SMALL_DUMBBELL_KG:
                return 1.0
        return kg

    def loadable(self, weight_kg: float) -> float:
        """The weight itself, or the nearest that exists when it was logged in the other unit."""
        if _is_multiple(weight_kg / self._unit_kg, 0.25):
            return weight_kg
        step = self.step_kg(weight_kg)
        return round(weight_kg / step) * step or weight_kg

    def heavier(self, weight_kg: float, up_to_kg: float) -> float:
        """As many steps up as `up_to_kg` allows, and at least one."""
        step = self.step_kg(weight_kg)
        steps = max(1, math.floor((up_to_kg - weight_kg) / step + _SLACK))
        return self._on_plates(weight_kg + step * steps)

    def lighter(self, weight_kg: float, share: float) -> float:
        """About that share of the weight: at least a step less, unless there is nothing lighter."""
        step = self.step_kg(weight_kg)
        if weight_kg < 0:
            return weight_kg - step
        empty_bar = _EMPTY_BAR[self.units is Units.IMPERIAL] * self._unit_kg
        lightest = empty_bar if self.exercise.uses_bar else step / 2
        room = max(0, math.floor((weight_kg - lightest) / step + _SLACK))
        steps = min(room, max(1, round(weight_kg * (1 - share) / step)))
        return self._on_plates(weight_kg - step * steps) if steps else weight_kg

    def _on_plates(self, weight_kg: float) -> float:
        """A bar's load, rounded down to what the usual plates make. Racks and stacks vary."""
        if not self.exercise.uses_bar:
            return weight_kg
        step = self.step_kg(weight_kg)
        return math.floor((weight_kg + SAME_WEIGHT_KG) / step) * step

    @property
    def _unit_kg(self) -> float:
        return KG_PER_LB if self.units is Units.IMPERIAL else 1.0


def _is_multiple(number: float, of: float) -> bool:
    return abs(number - round(number / of) * of) < 0.015
