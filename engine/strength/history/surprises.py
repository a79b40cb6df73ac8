"""Where the log says something that the plan did not already assume."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Sequence

from engine.strength.history.learning import working_sets
from engine.strength.history.outings import planned_sets
from engine.strength.logged import LiftingDay, LoggedSet
from engine.strength.plates import SAME_WEIGHT_KG
from engine.strength.session import PlannedSet
from engine.values import digest

_OUTINGS_WATCHED = 3
_SAME_RPE = 1


def surprises(
    history: Sequence[LiftingDay], exercise_ids: Collection[str], monday: dt.date
) -> dict[str, str]:
    """For each exercise of a week, a digest of its latest outings that the plan did not foresee.

    A weight that was left to the lifter, and how a set felt, are news only from before that week.
    """
    found: defaultdict[str, list[object]] = defaultdict(list)
    watched = set(exercise_ids)
    for day in reversed(history):
        logged = [one for one in working_sets(day) if one.source != "plan"]
        for id_ in {one.exercise_id for one in logged if one.exercise_id} & watched:
            sets = [one for one in logged if one.exercise_id == id_]
            asked = [one for one in planned_sets(day) if one.exercise_id == id_]
            agrees = _adds_nothing if day.date < monday else _is_as_asked
            if not all(any(agrees(one, each) for each in asked) for one in sets):
                figures = [(one.reps, one.duration_s, one.weight_kg, one.rpe) for one in sets]
                found[id_].insert(0, (day.date, figures))
            if len(found.get(id_, ())) == _OUTINGS_WATCHED:
                watched.remove(id_)
    return {id_: digest(found[id_]) for id_ in sorted(found)}


def _is_as_asked(done: LoggedSet, asked: PlannedSet) -> bool:
    off_kg = abs(abs(done.weight_kg or 0) - abs(asked.weight_kg or 0))
    is_its_weight = asked.weight_kg is None or off_kg <= SAME_WEIGHT_KG
    return is_its_weight and (done.reps, done.duration_s) == (asked.reps, asked.duration_s)


def _adds_nothing(done: LoggedSet, asked: PlannedSet) -> bool:
    was_chosen = done.weight_kg and asked.weight_kg is None
    felt_otherwise = done.rpe and asked.rpe and abs(done.rpe - asked.rpe) > _SAME_RPE
    return _is_as_asked(done, asked) and not (was_chosen or felt_otherwise)
