"""What a lifter, or the planner, asks of a gym session."""

import datetime as dt
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import BodyArea, LiftingGoal, Units, WorkoutType
from engine.strength.exercise import Pattern
from engine.strength.logged import LiftingDay
from engine.strength.session import Effort, Focus, GymPhase, GymSession
from engine.values import Value

__all__ = ["Effort", "GymRequest"]


class GymRequest(Value):
    date: dt.date
    minutes: int
    preferences: StrengthPreferences = StrengthPreferences()
    focus: Focus = Focus.FULL_BODY
    workout_type: WorkoutType = WorkoutType.TRADITIONAL_STRENGTH
    effort: Effort = Effort.BUILD
    phase: GymPhase = GymPhase.GENERAL
    power: bool = False
    """Jumps first and fast leg lifts, as far as they are safe, for an event that needs them."""
    spare_legs: bool = False
    """A hard ride follows, so the session must hold no heavy leg work."""
    holds_weights: bool = False
    """A tired week or a race week: no more weight for the legs, nor for upkeep's shorter sets."""
    ends_block: bool = False
    """A light week follows this one."""
    injuries: frozenset[BodyArea] = frozenset()
    away_days: frozenset[dt.date] = frozenset()
    """Those of `history` with a trip's equipment. Their lifts stood in, and are not kept to."""
    returning: Mapping[BodyArea, Annotated[float, Field(gt=0, le=1)]] = {}
    """Areas that were hurt lately, each with the share of the usual weight that it may take."""
    units: Units = Units.METRIC
    history: tuple[LiftingDay, ...] = ()
    """Oldest first."""
    planned: tuple[GymSession, ...] | None = None
    """The plan's sessions of earlier weeks, oldest first. None for a session outside any plan."""
    this_week: tuple[GymSession, ...] = ()
    """Those of the week's earlier days."""
    rusty: frozenset[str] = frozenset()
    """Ids of the lifts whose last hard session is so long ago that they do not step on."""
    rides_first: bool = False
    """The lifting serves the riding, so the legs get few sets, and short ones."""
    next_door: frozenset[Pattern] = frozenset()
    """The main movements of the day before and the day after, which accessories leave alone."""
    favoured: frozenset[str] = frozenset()
    """Ids of the exercises that the lifter's app has. They win among equally good ones."""
    variant: int = 0
    """Its place in the rotation, so that two sessions of one focus differ."""
    block_seed: int = 0
    """Picks the main lifts, which stay through a block."""
    seed: int = 0
    """Picks the accessories."""

    @property
    def is_for_growth(self) -> bool:
        return self.preferences.primary_goal is LiftingGoal.HYPERTROPHY

    @property
    def may_end_early(self) -> bool:
        """A plan's lifting stops when the useful work is done, and nothing fills the time left."""
        is_easy = self.effort in (Effort.LIGHT, Effort.TAPER) or self.phase is GymPhase.PREPARATION
        is_lifting = self.workout_type is not WorkoutType.FLEXIBILITY
        return (is_easy or is_lifting) and self.planned is not None

    @property
    def is_second_leg_day(self) -> bool:
        """Of a rider's week."""
        return self.rides_first and any(each.heavy_legs for each in self.this_week)

    @property
    def leads_heavy(self) -> bool:
        """A strength block within muscle growth, which changes only the day's first lift."""
        return self.is_for_growth and self.phase is GymPhase.STRENGTH
