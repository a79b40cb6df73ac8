"""The range of reps or seconds that an exercise climbs through."""

from dataclasses import dataclass

from engine.athlete.vocabulary import Level
from engine.strength.exercise import EXPLOSIVE, LEG_LIFTS, Exercise, Pattern
from engine.strength.generator.templates import is_circuit
from engine.strength.history.weights import Span
from engine.strength.phases import HEAVY_LEAD_REPS, LONG_SET_PHASES, MAIN_REPS
from engine.strength.request import GymRequest
from engine.strength.session import GymPhase
from engine.strength.structure import Rule

_MOST_REPS = 20
_SHORTEST_WITHOUT_A_BAR = (6, 8)
_UPKEEP_REPS = {"barbell": 5, "preparing": 6, "other": 8}
_HASTY_MINUTES, _MOST_REPS_IN_HASTE = 30, (10, 12)
_SORE_REPS = (4, 6)
_SESSIONS_TO_LEARN = 2  # ours


@dataclass(frozen=True)
class Ranges:
    request: GymRequest
    rule: Rule

    def span(
        self, exercise: Exercise, phase: GymPhase, *, main: bool, leads: bool, times_built: int
    ) -> Span:
        """In reps. A beginner learns a lift on the long sets of preparation, in any phase."""
        request = self.request
        is_new = request.planned is not None and times_built <= _SESSIONS_TO_LEARN
        if is_new and not self._is_trained and phase in MAIN_REPS:
            phase = GymPhase.PREPARATION
        if exercise.pattern in EXPLOSIVE:
            return Span(3, 3) if exercise.loadable else Span(5, 5)
        leads_heavy = request.is_for_growth and phase is GymPhase.STRENGTH
        if leads_heavy and leads and main and exercise.loadable:
            return Span(*HEAVY_LEAD_REPS)
        # In preparation a big lift has one weight, whatever its place in the day.
        is_found = phase is GymPhase.PREPARATION and exercise.compound and exercise.loadable
        is_eased_in = phase is GymPhase.FOUNDATION and self._tires_a_rider(exercise, phase)
        is_phased = (main or is_found or is_eased_in) and phase in MAIN_REPS and not leads_heavy
        return self._usual(exercise, phase, main, is_phased)

    def for_upkeep(
        self, exercise: Exercise, span: Span, phase: GymPhase, *, main: bool, is_new: bool
    ) -> Span:
        """Short sets of a big lift keep strength, where long ones would leave soreness.

        In preparation, a lift that `is_new` has yet to find its weight, and so is not made heavy.
        """
        if not (exercise.compound and exercise.loadable):
            return span
        if phase is GymPhase.PREPARATION:
            kind = "preparing" if exercise.tires_legs and not is_new else "other"
        else:
            kind = "barbell" if main and exercise.uses_bar and not exercise.per_side else "other"
        most = _UPKEEP_REPS[kind if self._is_trained else "other"]
        return Span(min(span.low, most), min(span.high, most))

    def _usual(self, exercise: Exercise, phase: GymPhase, main: bool, is_phased: bool) -> Span:
        """The rule's range suits a barbell. Smaller and lighter exercises need longer sets."""
        low, high = MAIN_REPS[phase] if is_phased else self.rule.reps
        if exercise.compound and self._is_pressed_for_time:
            low, high = min(low, _MOST_REPS_IN_HASTE[0]), min(high, _MOST_REPS_IN_HASTE[1])
        if exercise.leaves_sore:
            return Span(*_SORE_REPS)
        if exercise.low_reps:
            fewest = 6 if phase in LONG_SET_PHASES else 5
            return Span(min(low, fewest), min(high, 8)) if exercise.loadable else Span(4, 8)
        if main and exercise.uses_bar and not exercise.per_side:
            least = (low, high)
        elif not exercise.loadable:
            # With no weight to add, a season's main lift keeps the long sets that it began with.
            is_kept_long = main and self.request.planned is not None
            least = (10 if is_kept_long or exercise.pattern is Pattern.ISOLATION else 8, 15)
        elif exercise.compound and (is_phased or self._tires_a_rider(exercise, phase)):
            least = _SHORTEST_WITHOUT_A_BAR
        elif exercise.compound and not main and self._finishes_off(exercise):
            least = (12, 15)
        elif exercise.compound:
            least = (6, 10) if main and not self.request.is_for_growth else (8, 12)
        else:
            least = (8, 12) if exercise.pattern is Pattern.CORE else (10, 15)
        return Span(min(max(low, least[0]), 15), min(max(high, least[1]), _MOST_REPS))

    @property
    def _is_pressed_for_time(self) -> bool:
        """In a season's half-hour sessions, longer sets would cost a main lift its second one."""
        request = self.request
        is_lifted = request.planned is not None and not is_circuit(
            request.focus, request.workout_type
        )
        return is_lifted and request.preferences.preferred_workout_duration <= _HASTY_MINUTES

    @property
    def _is_trained(self) -> bool:
        return self.request.preferences.fitness_level is not Level.BEGINNER

    def _tires_a_rider(self, exercise: Exercise, phase: GymPhase) -> bool:
        """Long, hard sets for the legs cost the next ride more than short ones do."""
        is_strength = phase in MAIN_REPS and phase is not GymPhase.PREPARATION
        is_rider = self.request.rides_first and self._is_trained
        return is_rider and is_strength and exercise.pattern in LEG_LIFTS

    def _finishes_off(self, exercise: Exercise) -> bool:
        """A trained lifter cannot hold enough at the chest to make a short set hard."""
        return self._is_trained and self.request.is_for_growth and exercise.is_goblet
