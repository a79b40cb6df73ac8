"""Which outline a session takes, given its length, its goal and who it is for."""

from dataclasses import dataclass

from engine.athlete.vocabulary import Level, LiftingGoal
from engine.strength.generator import templates
from engine.strength.generator.dosing import SHORT_SESSION_MINUTES
from engine.strength.request import GymRequest
from engine.strength.session import Effort, Focus, GymPhase
from engine.strength.structure import Rule

ROOMY_MINUTES = 55
_MINUTES_IN_PAIRS = range(30, 45)  # for a beginner, whose light sets need no long rests
_SPLIT_DAYS = 4


@dataclass(frozen=True)
class GymLayout:
    request: GymRequest
    rule: Rule
    for_leg_day: bool
    """An upper-body session that stands in for one with legs."""

    @property
    def circuit(self) -> bool:
        return templates.is_circuit(self.request.focus, self.request.workout_type)

    @property
    def for_growth(self) -> bool:
        return self.request.is_for_growth and not self.circuit

    @property
    def is_brief(self) -> bool:
        return self.request.minutes < SHORT_SESSION_MINUTES and not self.circuit

    def outline(self, *, outgrows_its_squat: bool) -> templates.Outline:
        request = self.request
        outline = templates.outline(
            request.focus,
            self.rule,
            request.variant,
            with_power=self.may_jump and request.minutes >= SHORT_SESSION_MINUTES,
            for_growth=self.for_growth,
        )
        if outgrows_its_squat:
            outline = templates.on_one_leg(outline)
        if self.for_leg_day:
            outline = templates.for_leg_day(outline, for_growth=self.for_growth)
            if request.rides_first and not (self.for_growth or self.circuit):
                outline = templates.with_one_press(outline)
        if request.rides_first and request.focus.works_legs and not self.for_growth:
            outline = outline if self.circuit else templates.for_a_rider(outline)
        if self.is_in_pairs:
            outline = templates.in_two_pairs(outline)
        if self.for_growth and request.focus is Focus.UPPER and request.minutes < ROOMY_MINUTES:
            outline = templates.with_more_chest(outline)
        if self._lifts_for_strength and not self.for_leg_day:
            outline = templates.for_a_lifter(outline)
        if not self.for_growth:  # which needs the sets
            outline = templates.without(outline, request.next_door)
        return outline

    @property
    def _lifts_for_strength(self) -> bool:
        """A trained lifter on a split, for whom the gym comes first."""
        request, asked = self.request, self.request.preferences
        is_split = (
            request.focus in (Focus.UPPER, Focus.LOWER) and asked.days_per_week >= _SPLIT_DAYS
        )
        is_trained = asked.fitness_level is not Level.BEGINNER
        is_for_strength = asked.primary_goal is LiftingGoal.STRENGTH and not self.circuit
        return is_split and is_trained and is_for_strength and not request.rides_first

    @property
    def is_in_pairs(self) -> bool:
        """A rider's or a beginner's short full-body day, unless it is for muscles they named."""
        request, asked = self.request, self.request.preferences
        is_free = not (self.for_growth or self.circuit or asked.target_muscle_groups)
        is_new = asked.fitness_level is Level.BEGINNER and request.minutes in _MINUTES_IN_PAIRS
        is_short = (self.is_brief and request.rides_first) or is_new
        return is_short and is_free and request.focus is Focus.FULL_BODY

    @property
    def may_jump(self) -> bool:
        request = self.request
        return (
            request.preferences.fitness_level is not Level.BEGINNER
            and request.effort not in (Effort.LIGHT, Effort.RETURN)
            and request.phase is not GymPhase.PREPARATION
            and not request.is_second_leg_day
        )
