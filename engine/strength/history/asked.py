"""What the plan has asked of each lift so far."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from engine.strength.session import Effort, GymPhase, GymSession, PlannedSet

_SHORT_UPKEEP_WEEKS, _KNOWN_WEEKS = 2, 6  # ours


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
    sets: int
    session: int
    """Its place among the sessions."""


class LiftsAsked:
    """Light weeks and tapers are passed over. After time off, every lift starts afresh."""

    def __init__(self, before: Sequence[GymSession], this_week: Sequence[GymSession]) -> None:
        self._lifts: dict[str, list[PlannedLift]] = defaultdict(list)
        self.times_built: Counter[str] = Counter()
        self._sessions = len(before) + len(this_week)
        for number, session in enumerate((*before, *this_week)):
            if session.effort is Effort.RETURN:
                self._lifts.clear()
            elif session.effort in (Effort.BUILD, Effort.MAINTAIN):
                self._add(session, number, this_week=number >= len(before))

    def of(self, exercise_id: str) -> Sequence[PlannedLift]:
        """Oldest first."""
        return self._lifts.get(exercise_id, ())

    def is_forgotten(self, exercise_id: str, days_per_week: int) -> bool:
        """After so long without the lift, its old weight is no guide."""
        lifts = self.of(exercise_id)
        return bool(lifts) and self._sessions - lifts[-1].session > _KNOWN_WEEKS * days_per_week

    def last_week(self, exercise_id: str, days_per_week: int, *, builds: bool) -> list[PlannedLift]:
        """Its days in the latest week that held it, before this one.

        A day that `builds` carries on from before a short spell of upkeep.
        """
        before = [each for each in self.of(exercise_id) if not each.this_week]
        built = [each for each in before if each.builds]
        if (
            builds
            and built
            and before[-1].session - built[-1].session <= _SHORT_UPKEEP_WEEKS * days_per_week
        ):
            before = built
        return [each for each in before if before[-1].session - each.session < days_per_week]

    def _add(self, session: GymSession, number: int, *, this_week: bool) -> None:
        counts = Counter(each.exercise_id for each in session.lifting if each.side != "right")
        sets: dict[str, PlannedSet] = {}
        for each in session.lifting:
            sets.setdefault(each.exercise_id, each)  # the first has the cue
        lead = next((id_ for id_, each in sets.items() if each.main), None)
        builds = session.effort is Effort.BUILD
        for id_, each in sets.items():
            self.times_built[id_] += builds
            times = self.times_built[id_]
            self._lifts[id_].append(
                PlannedLift(
                    each, session.phase, builds, id_ == lead, times, this_week, counts[id_], number
                )
            )
