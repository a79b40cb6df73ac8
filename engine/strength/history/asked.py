"""What the plan has asked of each lift so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.strength.session import Effort, GymPhase, GymSession, PlannedSet


@dataclass(frozen=True)
class PlannedLift:
    """One exercise on one day."""

    one_set: PlannedSet
    phase: GymPhase
    builds: bool
    leads: bool
    times_built: int
    """The building sessions that have held it, with this one."""
    this_week: bool


class LiftsAsked:
    """Light weeks and tapers are passed over. After time off, every lift starts afresh."""

    def __init__(self, before: Sequence[GymSession], this_week: Sequence[GymSession]) -> None:
        self._lifts: dict[str, list[PlannedLift]] = defaultdict(list)
        self.times_built: Counter[str] = Counter()
        for number, session in enumerate((*before, *this_week)):
            if session.effort is Effort.RETURN:
                self._lifts.clear()
            elif session.effort in (Effort.BUILD, Effort.MAINTAIN):
                self._add(session, this_week=number >= len(before))

    def of(self, exercise_id: str) -> Sequence[PlannedLift]:
        """Oldest first."""
        return self._lifts.get(exercise_id, ())

    def _add(self, session: GymSession, *, this_week: bool) -> None:
        sets = {each.exercise_id: each for each in session.lifting}
        lead = next((id_ for id_, each in sets.items() if each.main), None)
        builds = session.effort is Effort.BUILD
        for id_, each in sets.items():
            self.times_built[id_] += builds
            times = self.times_built[id_]
            self._lifts[id_].append(
                PlannedLift(each, session.phase, builds, id_ == lead, times, this_week)
            )
