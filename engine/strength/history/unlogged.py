"""Progression for a lifter who logs nothing: each week steps on from what the plan last asked.

Ours: two weeks of one more rep at the same weight, then the first reps again with more weight.
Cues speak of the week, because a lift can come twice in one, or follow a light one.
"""

from collections.abc import Iterable
from dataclasses import replace

from engine.strength.exercise import Exercise, Pattern
from engine.strength.history.weights import LiftTarget, Span, way_to_harden
from engine.strength.phases import GROWTH_BLOCKS
from engine.strength.session import LIGHT_RPE, Effort, GymPhase, GymSession, PlannedSet

_STEPS, _STEPS_OF_A_SMALL_LIFT = 2, 4
_EPLEY_REPS = 30
_GROWTH = set(GROWTH_BLOCKS)  # only the first lift's reps differ between them


def stepped(exercise: Exercise, span: Span, *, has_time: bool) -> Span:
    """What is climbed before a lift gets harder. The next dumbbell is a leap for a small lift."""
    is_small = not exercise.loadable or exercise.pattern in (Pattern.ISOLATION, Pattern.CORE)
    steps = _STEPS_OF_A_SMALL_LIFT if is_small and has_time else _STEPS
    return replace(span, high=min(span.high, span.low + steps * span.step))


def _for_fewer_reps(asked: int, span: Span) -> str | None:
    """More than the usual fall in reps needs more than the smallest step (Epley's formula)."""
    if asked <= span.high + span.step:
        return None
    pct = 100 * (asked - span.low) / (_EPLEY_REPS + span.low)
    return f"Heavier this week by about {max(5, round(pct / 5) * 5)}%, for shorter sets."


class LastAsked:
    """Light weeks and tapers are passed over. After time off, every lift starts afresh."""

    def __init__(self, sessions: Iterable[GymSession], phase: GymPhase) -> None:
        self._sets: dict[tuple[str, bool, bool], tuple[PlannedSet | None, bool]] = {}
        for session in sessions:
            if session.effort is Effort.RETURN:
                self._sets.clear()
            elif session.effort not in (Effort.LIGHT, Effort.TAPER):
                is_new_phase = session.phase is not phase and {session.phase, phase} != _GROWTH
                for each in session.lifting:
                    is_easy = (each.rpe or 0) <= LIGHT_RPE
                    self._sets[each.exercise_id, each.main, False] = None, False
                    self._sets[each.exercise_id, each.main, is_easy] = each, is_new_phase

    def target(
        self, exercise: Exercise, span: Span, effort: Effort, *, main: bool, easy: bool
    ) -> LiftTarget:
        last, is_new_phase = self._sets.get((exercise.id, main, easy), (None, False))
        asked = last and (last.duration_s if span.timed else last.reps)
        top = span.high
        if not asked or top == span.low or effort not in (Effort.BUILD, Effort.MAINTAIN):
            return LiftTarget(span.low)
        if effort is Effort.MAINTAIN:
            return LiftTarget(min(max(asked, span.low), top))
        as_main = None if main else self._sets.get((exercise.id, True, easy), (None, False))[0]
        if as_main and as_main.reps and as_main.reps < span.low and asked >= top:
            return LiftTarget(top)  # its heavy day leads, and may be told to go lighter
        if asked >= (span.low if is_new_phase and exercise.loadable and not easy else top):
            harder = f"Harder this week: {way_to_harden(exercise, timed=span.timed)}."
            more = "Less help" if exercise.assisted else "Heavier"
            cue = f"{more} this week." if exercise.loadable else harder
            if exercise.loadable and not exercise.assisted and not span.timed:
                cue = _for_fewer_reps(asked, span) or cue
            return LiftTarget(span.low, None, cue)
        if asked < span.low - span.step:
            cue = "Lighter this week, for longer sets."
            return LiftTarget(span.low, None, cue * exercise.loadable)
        cue = "Your usual weight, for one rep more this week."
        return LiftTarget(asked + span.step, None, cue * (main and exercise.loadable))
