"""A made-up body in the gym: it has a true maximum for each lift, which the planner never sees."""

from engine.athlete.vocabulary import Equipment
from engine.language.log.sets import Lift
from engine.strength.exercise import Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.session import GymSession, PlannedSet, Section

_BARBELL_MAXIMUM_KG = {
    Pattern.SQUAT: 95,
    Pattern.HINGE: 115,
    Pattern.LUNGE: 65,
    Pattern.HORIZONTAL_PUSH: 75,
    Pattern.VERTICAL_PUSH: 48,
    Pattern.HORIZONTAL_PULL: 70,
    Pattern.VERTICAL_PULL: 70,
}
_OTHER_MAXIMUM_KG = 40
_IN_ONE_HAND = 0.36
_MOST_GAIN = 0.35
_GAIN_PER_SESSION = 0.03  # of what is left to gain


class Lifter:
    def __init__(self, catalogue: Catalogue, strength: float) -> None:
        self._catalogue, self._strength = catalogue, strength
        self._sessions: dict[str, int] = {}

    def lift(self, session: GymSession) -> list[Lift]:
        """The loaded working sets as they went. Everything else is done as written."""
        work = (s for block in session.blocks if block.section is Section.WORK for s in block.sets)
        lifts = [
            self._one_set(planned, exercise)
            for planned in work
            if (exercise := self._catalogue.get(planned.exercise_id))
            and planned.reps
            and not planned.ramp_up
            and (planned.weight_kg or (exercise.loadable and _is_weighted(exercise)))
        ]
        for name in {lift.exercise for lift in lifts}:
            self._sessions[name] = self._sessions.get(name, 0) + 1
        return lifts

    def _one_set(self, planned: PlannedSet, exercise: Exercise) -> Lift:
        """By Epley's formula. With no weight given, the lifter finds one that suits the effort."""
        maximum, wanted = self._maximum_kg(exercise), planned.reps or 1
        in_reserve = 10 - (planned.rpe or 7)
        weight = planned.weight_kg or max(
            2, 2 * int(maximum / (1 + (wanted + in_reserve) / 30) / 2)
        )
        possible = max(1, 30 * (maximum / weight - 1))
        reps = min(wanted, int(possible))
        rpe = max(5, round(2 * (10 - (possible - reps))) / 2)
        return Lift(exercise=exercise.id, reps=reps, weight_kg=weight, rpe=rpe, side=planned.side)

    def _maximum_kg(self, exercise: Exercise) -> float:
        maximum = _BARBELL_MAXIMUM_KG.get(exercise.pattern or Pattern.CORE, _OTHER_MAXIMUM_KG)
        in_hand = {Equipment.DUMBBELL, Equipment.KETTLEBELL} & set(exercise.equipment)
        trained = 1 - (1 - _GAIN_PER_SESSION) ** self._sessions.get(exercise.id, 0)
        untrained = maximum * self._strength * (_IN_ONE_HAND if in_hand else 1)
        return untrained * (1 + _MOST_GAIN * trained)


def _is_weighted(exercise: Exercise) -> bool:
    unweighted = {Equipment.BENCH, Equipment.BOX, Equipment.PULL_UP_BAR, Equipment.DIP_BARS}
    return bool(set(exercise.equipment) - unweighted - {Equipment.BAND})
