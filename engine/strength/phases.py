"""What each phase of the gym's season asks of the main lifts, and which phase follows which.

Riders went from about 10 RM to 4-6 RM over twelve weeks, and kept that strength on one session a
week (Rønnestad 2010). The preparatory weeks and the lengths are conventions.
"""

from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Level, LiftingGoal
from engine.strength.session import GymPhase

MAIN_REPS = {
    GymPhase.PREPARATION: (10, 12),
    GymPhase.FOUNDATION: (8, 10),
    GymPhase.STRENGTH: (6, 8),
    GymPhase.HEAVY: (4, 6),
}
LONG_SET_PHASES = (GymPhase.PREPARATION, GymPhase.FOUNDATION)
GROWTH_BLOCKS = (GymPhase.GENERAL, GymPhase.STRENGTH)
HEAVY_LEAD_REPS = (5, 6)
"""Of the day's first lift, in the strength block of someone who lifts for muscle."""
_LADDER = (GymPhase.FOUNDATION, GymPhase.STRENGTH, GymPhase.HEAVY)
_WEEKS_A_PHASE = 3
_PREPARATORY_WEEKS, _BEGINNERS_PREPARATORY_WEEKS = 2, 3


def phases_for(preferences: StrengthPreferences) -> tuple[GymPhase, ...]:
    """Those after preparation. A strength goal climbs, and a beginner stops a rung short."""
    is_beginner = preferences.fitness_level is Level.BEGINNER
    if preferences.primary_goal is LiftingGoal.HYPERTROPHY and not is_beginner:
        return GROWTH_BLOCKS
    if preferences.primary_goal is not LiftingGoal.STRENGTH:
        return (GymPhase.GENERAL,)
    return _LADDER[:-1] if is_beginner else _LADDER


def weeks_of(phase: GymPhase, preferences: StrengthPreferences) -> int:
    """The building weeks that it lasts."""
    if phase is GymPhase.GENERAL and preferences.secondary_goal is not LiftingGoal.STRENGTH:
        return 2 * _WEEKS_A_PHASE
    if phase is not GymPhase.PREPARATION:
        return _WEEKS_A_PHASE
    is_beginner = preferences.fitness_level is Level.BEGINNER
    return _BEGINNERS_PREPARATORY_WEEKS if is_beginner else _PREPARATORY_WEEKS


def next_phase(
    phase: GymPhase, weeks_done: int, preferences: StrengthPreferences, *, race_is_near: bool
) -> GymPhase:
    """The top rung is held for a race. With none near, the ladder starts again."""
    ladder = phases_for(preferences)
    if phase is GymPhase.PREPARATION:
        return phase if weeks_done < weeks_of(phase, preferences) else ladder[0]
    if phase not in ladder:  # a lifter in training, whose goal or level has changed
        return ladder[0 if ladder == GROWTH_BLOCKS else len(ladder) // 2]
    is_held = race_is_near and phase is ladder[-1] and ladder != GROWTH_BLOCKS
    if weeks_done < weeks_of(phase, preferences) or is_held:
        return phase
    return ladder[(ladder.index(phase) + 1) % len(ladder)]
