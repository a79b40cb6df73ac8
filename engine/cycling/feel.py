"""How hard a step should feel, from its target, its length and its place in the ride."""

from engine.athlete.vocabulary import Mode
from engine.cycling.workout import Step
from engine.cycling.zones import rpe

LATE_EFFORT = "Late effort"

# All ours.
_ALL_OUT_RPE, _JUMP_RPE, _LEAST_LATE_RPE = (9, 10), (7, 8), (6, 7)
_LONGEST_JUMP_S = 15


def step_rpe(step: Step, mode: Mode) -> tuple[int, int]:
    """A jump that is no sprint is over before it hurts, and tired legs make any effort harder."""
    if step.is_all_out or step.cue.startswith("Sprint"):
        return _ALL_OUT_RPE
    feel = rpe(step.from_pct, step.to_pct, mode, step.ramp)
    if step.duration_s <= _LONGEST_JUMP_S and mode is Mode.POWER and feel != _ALL_OUT_RPE:
        return min(feel, _JUMP_RPE)
    return max(feel, _LEAST_LATE_RPE) if step.cue.startswith(LATE_EFFORT) else feel
