"""The usual day. An easier one has less of it, and a new block changes a little of it."""

import math
from collections.abc import Sequence
from itertools import groupby

from engine.strength.session import Effort, Focus, GymPhase, GymSession

_SESSIONS_RECALLED = 7  # the longest rotation


def usual_lifts(planned: Sequence[GymSession], focus: Focus, first_lift: str) -> frozenset[str]:
    """Those of the last full day that began alike, or else of all the recent ones.

    Empty when even the first lift is new, as there is then no usual day to follow.
    """
    for session in reversed(_full_days(planned)):
        mains = (each.exercise_id for each in session.lifting if each.main)
        if session.focus is focus and next(mains, None) == first_lift:
            return frozenset(each.exercise_id for each in session.lifting)
    recent = recent_lifts(planned)
    return recent if first_lift in recent else frozenset()


def recent_lifts(planned: Sequence[GymSession]) -> frozenset[str]:
    return frozenset(each.exercise_id for day in _full_days(planned) for each in day.lifting)


def _full_days(planned: Sequence[GymSession]) -> list[GymSession]:
    return [each for each in planned if each.effort is Effort.BUILD][-_SESSIONS_RECALLED:]


def usual_sets(planned: Sequence[GymSession], focus: Focus) -> float:
    """Of the fullest recent day of that focus. Unlimited with none since preparation."""
    full = _full_days(planned)
    alike = (s for s in full if s.focus is focus and s.phase is not GymPhase.PREPARATION)
    return max((sum(e.side != "right" for e in s.lifting) for s in alike), default=math.inf)


def growth_accessories(
    planned: Sequence[GymSession], phase: GymPhase
) -> tuple[frozenset[str], frozenset[str]]:
    """Those of the phase before this one, and the stale ones, once a strength block has ended."""
    full = (each for each in planned if each.effort is Effort.BUILD)
    phases = [(its, list(sessions)) for its, sessions in groupby(full, lambda each: each.phase)]
    ended = phases[:-1] if phases and phases[-1][0] is phase else phases
    if not ended:
        return frozenset(), frozenset()
    before, sessions = ended[-1]
    last = frozenset(each.exercise_id for one in sessions for each in one.lifting if not each.main)
    cycle = (one for _, days in ended[-2:] for one in days if before is GymPhase.STRENGTH)
    return last, frozenset(each.exercise_id for one in cycle for each in one.lifting)
