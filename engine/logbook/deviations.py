"""How the sets that were done differ from the sets that were planned.

Deviations are computed, never asked for: logging stays one line.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Literal

from engine.strength.exercise import Exercise, Pattern
from engine.strength.logged import LoggedBlock, LoggedSet, SetRef
from engine.strength.session import GymSession, PlannedSet, Section
from engine.values import Value

SAME_WEIGHT_KG = 0.25  # a weight that went through pounds and back is the same weight
_RAMP_UP_SHARE = 0.9
_NOTABLE_RPE = 2  # a convention: lifters judge effort to about one rep either way

Lookup = Callable[[str], Exercise | None]
_Planned = tuple[SetRef, PlannedSet]
_Done = tuple[tuple[int, int], LoggedSet]


class Deviation(Value):
    """One set that was not done as planned."""

    kind: Literal["changed", "substituted", "not_logged", "added"]
    number: int
    """Its place among that exercise's sets, from 1."""
    planned: PlannedSet | None = None
    done: LoggedSet | None = None
    changes: tuple[Literal["reps", "duration", "weight", "effort"], ...] = ()


def find_deviations(
    session: GymSession, blocks: Sequence[LoggedBlock], lookup: Lookup
) -> list[Deviation]:
    """In the plan's order, then what was added. Warmups and cooldowns are not compared."""
    return [deviation for deviation, _, _ in _compare(session, blocks, lookup)]


def link_deviations(
    session: GymSession, blocks: Sequence[LoggedBlock], lookup: Lookup
) -> tuple[LoggedBlock, ...]:
    """The blocks, with each set that differs pointing at the planned set it stands for."""
    links = {place: ref for _, ref, place in _compare(session, blocks, lookup)}
    return tuple(
        block.but(
            sets=tuple(s.but(deviated_from=links.get((b, n))) for n, s in enumerate(block.sets))
        )
        for b, block in enumerate(blocks)
    )


def _compare(
    session: GymSession, blocks: Sequence[LoggedBlock], lookup: Lookup
) -> Iterator[tuple[Deviation, SetRef | None, tuple[int, int] | None]]:
    planned, done = _planned_work(session), _done_work(blocks)
    in_plan = {s.exercise_id for block in session.blocks for s in block.sets}
    extras = [key for key in done if key not in in_plan]
    pairings: list[tuple[list[_Planned], list[_Done]]] = []
    for exercise_id, sets in planned.items():
        stand_in = exercise_id if exercise_id in done else _stand_in(exercise_id, extras, lookup)
        extras = [key for key in extras if key != stand_in]
        pairings.append((sets, done[stand_in] if stand_in else []))
    pairings += [([], done[key]) for key in extras]
    for wanted, logged in pairings:
        for number, plan, actual in _pair_sets(wanted, _without_ramp_up(logged, len(wanted))):
            if deviation := _deviation(number, plan and plan[1], actual and actual[1]):
                yield deviation, plan and plan[0], actual and actual[0]


def _planned_work(session: GymSession) -> dict[str, list[_Planned]]:
    found = defaultdict(list)
    for b, block in enumerate(session.blocks):
        for n, planned in enumerate(block.sets if block.section is Section.WORK else ()):
            if not planned.ramp_up:
                found[planned.exercise_id].append((SetRef(block=b, set=n), planned))
    return found


def _done_work(blocks: Sequence[LoggedBlock]) -> dict[str, list[_Done]]:
    found = defaultdict(list)
    for b, block in enumerate(blocks):
        for n, logged in enumerate(block.sets if block.section is Section.WORK else ()):
            if logged.kind != "warmup":
                found[logged.exercise_key].append(((b, n), logged))
    return found


def _stand_in(exercise_id: str, extras: Sequence[str], lookup: Lookup) -> str | None:
    """An unplanned exercise that does the job of a planned one which was left out."""
    wanted = lookup(exercise_id)
    for key in extras:
        other = lookup(key)
        if wanted and other and wanted.pattern and wanted.pattern is other.pattern:
            shares_a_muscle = bool(set(wanted.muscles) & set(other.muscles))
            if shares_a_muscle or wanted.pattern is not Pattern.ISOLATION:
                return key
    return None


def _without_ramp_up(done: list[_Done], planned_sets: int) -> list[_Done]:
    """Few people mark their warm-up sets. They are the light ones before the sets asked for."""
    top_kg = max((logged.weight_kg or 0 for _, logged in done), default=0)
    while (
        0 < planned_sets < len(done) and 0 < (done[0][1].weight_kg or 0) < _RAMP_UP_SHARE * top_kg
    ):
        done = done[1:]
    return done


def _pair_sets(
    planned: list[_Planned], done: list[_Done]
) -> Iterator[tuple[int, _Planned | None, _Done | None]]:
    """In order. Unless both name sides, a set for the left and one for the right count as one."""
    if any(s.side for _, s in planned) and done and all(s.side for _, s in done):
        sides: list[str | None] = ["left", "right"]
    else:
        sides = [None]
        planned = [entry for entry in planned if entry[1].side != "right"]
        if any(s.side == "left" for _, s in done):
            done = [entry for entry in done if entry[1].side != "right"]
    for side in sides:
        pairs = zip_longest(
            [entry for entry in planned if side in (None, entry[1].side)],
            [entry for entry in done if side in (None, entry[1].side)],
        )
        for number, (plan, actual) in enumerate(pairs, start=1):
            yield number, plan, actual


def _deviation(number: int, planned: PlannedSet | None, done: LoggedSet | None) -> Deviation | None:
    if planned is None or done is None:
        return Deviation(
            kind="added" if done else "not_logged", number=number, planned=planned, done=done
        )
    if planned.exercise_id != done.exercise_id:
        return Deviation(kind="substituted", number=number, planned=planned, done=done)
    differs = {
        "reps": _differ(planned.reps, done.reps, by=1),
        "duration": _differ(planned.duration_s, done.duration_s, by=1),
        "weight": _differ(planned.weight_kg, done.weight_kg, by=SAME_WEIGHT_KG),
        "effort": _differ(planned.rpe, done.rpe, by=_NOTABLE_RPE),
    }
    changes = tuple(name for name, changed in differs.items() if changed)
    if not changes:
        return None
    return Deviation(kind="changed", number=number, planned=planned, done=done, changes=changes)


def _differ(planned: float | None, done: float | None, *, by: float) -> bool:
    """What was not prescribed, or not reported, cannot differ."""
    return planned is not None and done is not None and abs(planned - done) >= by
