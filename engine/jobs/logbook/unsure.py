"""What an import could not be sure of, for the athlete to settle."""

from collections import Counter
from collections.abc import Sequence

from engine.athlete.vocabulary import Units
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import NameMatcher
from engine.strength.history.evidence import Evidence
from engine.strength.logged import LiftingDay
from engine.training.workout import Workout
from engine.values import Value

_SUGGESTED_FOR = 100


class UnmatchedName(Value):
    name: str
    sets: int
    could_be: tuple[str, ...] = ()


class UnsureName(Value):
    name: str
    sets: int
    taken_as: str
    why: str


def unmatched_names(
    workouts: Sequence[Workout], matcher: NameMatcher, catalogue: Catalogue
) -> list[UnmatchedName]:
    """Most sets first. A name that the athlete chose to keep apart is settled."""
    sets = [s for w in workouts for s in w.sets if not (s.exercise_id or s.mapped)]
    examples = {logged.known_as: logged for logged in sets}
    found = []
    for rank, (name, count) in enumerate(Counter(s.known_as for s in sets).most_common()):
        rivals = [each.name for each in matcher.match_set(examples[name]).rivals]
        near = rivals or (catalogue.suggest(name) if rank < _SUGGESTED_FOR else ())
        found.append(UnmatchedName(name=name, sets=count, could_be=near))
    return found


def unsure_names(
    workouts: Sequence[Workout], matcher: NameMatcher, catalogue: Catalogue, units: Units
) -> list[UnsureName]:
    """Those whose latest weight is in doubt, then those whose equipment was assumed."""
    by_date = sorted(workouts, key=lambda workout: workout.date)
    evidence = Evidence([LiftingDay(date=w.date, blocks=w.blocks) for w in by_date], catalogue)
    sets = [s for w in by_date for s in w.sets if s.exercise_id]
    examples = {logged.known_as: logged for logged in sets}
    latest = {logged.exercise_id: logged.known_as for logged in sets}
    doubted, assumed = [], []
    for name, count in Counter(s.known_as for s in sets).most_common():
        match = matcher.match_set(examples[name])
        if match.exercise is None:
            continue
        unsure = UnsureName(name=name, sets=count, taken_as=match.exercise.name, why="")
        if latest[match.exercise.id] == name and (doubt := evidence.doubt(match.exercise)):
            doubted.append(unsure.but(why=f"{doubt.text(units)}, so it will not be prescribed"))
        elif match.rivals:
            assumed.append(unsure.but(why="it names no equipment"))
    return [*doubted, *assumed]
