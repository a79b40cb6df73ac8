"""What an easier day may draw on: it is the usual day with less, and holds no new lift."""

from collections.abc import Sequence

from engine.strength.session import Effort, Focus, GymSession

_SESSIONS_RECALLED = 7  # the longest rotation


def usual_lifts(planned: Sequence[GymSession], focus: Focus, first_lift: str) -> frozenset[str]:
    """Those of the last full day that began alike, or else of all the recent ones.

    Empty when even the first lift is new, as there is then no usual day to follow.
    """
    full = [each for each in planned if each.effort is Effort.BUILD][-_SESSIONS_RECALLED:]
    for session in reversed(full):
        mains = (each.exercise_id for each in session.lifting if each.main)
        if session.focus is focus and next(mains, None) == first_lift:
            return frozenset(each.exercise_id for each in session.lifting)
    recent = frozenset(each.exercise_id for session in full for each in session.lifting)
    return recent if first_lift in recent else frozenset()
