"""Finds the workout that is already held for an exported one, so that nothing is doubled."""

import datetime as dt
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from engine.imports.exports.garbling import is_garbled
from engine.logbook.reported import without
from engine.strength.exercises.matching import name_key
from engine.strength.logged import LoggedSet
from engine.training.dates import DAY
from engine.training.workout import Workout

_SAME_SESSION_MINUTES = 120  # a watch and a phone are not started together
_SAME_STUB_MINUTES = 20  # a stub has no sport, so only its time says what it was
_FURTHEST_ZONE_MINUTES = 14 * 60
_REMEMBERED_WITHIN = 0.25


def find_held(exported: Sequence[Workout], held: Sequence[Workout]) -> dict[int, Workout]:
    """By position in `exported`. The surest evidence is used first, and none is used twice."""
    free: dict[dt.date, list[Workout]] = defaultdict(list)
    for workout in held:
        free[workout.date].append(workout)
    found: dict[int, Workout] = {}
    for is_same in _EVIDENCE:
        pairs = [
            (_minutes_apart(new, old) or 0, index, old)
            for index, new in enumerate(exported)
            if index not in found
            for day in (new.date, new.date - DAY, new.date + DAY)
            for old in free.get(day, ())
            if is_same(new, old)
        ]
        for _, index, old in sorted(pairs, key=lambda pair: pair[:2]):
            if index not in found and old in free[old.date]:
                found[index] = old
                free[old.date].remove(old)
    return found


def merge(held: Workout, exported: Workout) -> Workout:
    """The held workout with the export's sets, or `held` itself when they add nothing.

    They replace sets copied from a plan, typed sets that say much the same, and what the same
    app exported before. Another app's export, or one that says less, changes nothing.
    """
    if _exported_sets(held) and not _improves_on(exported, held):
        return held
    retold = retold_exercises(held.sets, exported.sets)
    replaced = [s for s in held.sets if s.source != "athlete" or s.exercise_key in retold]
    same_day = held.date == exported.date
    return held.but(
        sport=exported.sport,
        source=exported.source,
        name=exported.name or held.name,
        started_at=(exported.started_at if same_day else None) or held.started_at,
        duration_s=exported.duration_s or held.duration_s,
        blocks=(*exported.blocks, *without(held.blocks, replaced)),
        as_written=False,
        note=exported.note if is_garbled(held.note, exported.note) else held.note or exported.note,
    )


def retold_exercises(sets: Sequence[LoggedSet], exported: Sequence[LoggedSet]) -> set[str]:
    """The keys of the exercises whose typed sets say much the same as the app's."""
    typed = (logged for logged in sets if logged.source == "athlete")
    return {s.exercise_key for s in typed if any(_is_alike(s, new) for new in exported)}


def _improves_on(exported: Workout, held: Workout) -> bool:
    """Corrected numbers, more sets, names that are read differently now, or ungarbled text."""
    before = _exported_sets(held)
    lost_its_time = held.started_at and not exported.started_at and held.source != "fitnotes"
    if exported.source != held.source or lost_its_time or held.hevy_id:
        return False
    if has_same_sets(held, exported):
        return _garbles(held, exported) or (
            _is_named_better(exported.sets, before) and not _garbles(exported, held)
        )
    return len(exported.sets) >= len(before) and _holds_every_exercise(exported.sets, before)


def _garbles(workout: Workout, original: Workout) -> bool:
    misread, right = _texts(workout), _texts(original)
    return any(is_garbled(text, meant) for text in misread - right for meant in right - misread)


def _texts(workout: Workout) -> set[str]:
    return {workout.name, workout.note, *(t for s in workout.sets for t in (s.known_as, s.note))}


def _is_named_better(now: Sequence[LoggedSet], before: Sequence[LoggedSet]) -> bool:
    """Today's reading of a name always wins. Other names must not leave more sets unmatched."""

    def reading(s: LoggedSet) -> tuple[object, ...]:
        return s.logged_name, s.exercise_id, s.pair

    if set(map(reading, now)) == set(map(reading, before)):
        return False
    if {s.logged_name for s in before} <= {"", *(s.logged_name for s in now)}:
        return True
    return sum(bool(s.exercise_id) for s in now) >= sum(bool(s.exercise_id) for s in before)


def _holds_every_exercise(now: Sequence[LoggedSet], before: Sequence[LoggedSet]) -> bool:
    """A set that was stored without its logged name may be under a wrong one. Its reps tell."""
    names, held_names = _all_names(now), _all_names(before)
    unclaimed = {_amounts(s) for s in now if _names(s).isdisjoint(held_names)}
    return all(
        _names(s) & names
        or (not s.logged_name and _amounts(s) in unclaimed)
        or any(is_garbled(s.known_as, new.known_as) for new in now)
        for s in before
    )


def _names(logged: LoggedSet) -> set[str]:
    """Two sets are of one exercise if they were matched alike, or written alike."""
    return {logged.exercise_key, name_key(logged.known_as)}


def _all_names(sets: Sequence[LoggedSet]) -> set[str]:
    return {name for logged in sets for name in _names(logged)}


def _amounts(logged: LoggedSet) -> tuple[object, ...]:
    return logged.kind, logged.reps, logged.duration_s, logged.distance_m


def _keys(sets: Sequence[LoggedSet]) -> set[str]:
    return {logged.exercise_key for logged in sets}


def has_same_sets(held: Workout, exported: Workout, *, efforts: bool = True) -> bool:
    """In any order, since a spreadsheet may have sorted them. Hevy's text may omit `efforts`."""

    def numbers(s: LoggedSet) -> tuple[object, ...]:
        return *_amounts(s), round(abs(s.logged_kg or 0), 1), efforts and s.rpe

    return Counter(map(numbers, _exported_sets(held))) == Counter(map(numbers, exported.sets))


def _is_alike(typed: LoggedSet, exported: LoggedSet) -> bool:
    """Near enough to be one set, typed from memory."""
    sizes = [(s.weight_kg or 0, s.reps or 0, s.duration_s or 0) for s in (typed, exported)]
    return bool(_names(typed) & _names(exported)) and all(
        math.isclose(one, other, rel_tol=_REMEMBERED_WITHIN)
        for one, other in zip(*sizes, strict=True)
    )


def _exported_sets(workout: Workout) -> list[LoggedSet]:
    return [logged for logged in workout.sets if logged.source == "export"]


def _minutes_apart(one: Workout, other: Workout) -> int | None:
    """Without seconds, which a spreadsheet drops. None when either has no time."""
    if one.started_at is None or other.started_at is None:
        return None
    return abs(
        (one.date - other.date).days * 24 * 60
        + (one.started_at.hour - other.started_at.hour) * 60
        + (one.started_at.minute - other.started_at.minute)
    )


def _has_same_start_and_name(new: Workout, old: Workout) -> bool:
    return _minutes_apart(new, old) == 0 and new.name == old.name and bool(_exported_sets(old))


def _is_one_day_of_fitnotes(new: Workout, old: Workout) -> bool:
    """It keeps no times or titles, and one workout a day."""
    return new.source == old.source == "fitnotes" and new.date == old.date


def _was_renamed(new: Workout, old: Workout) -> bool:
    if _minutes_apart(new, old) != 0:
        return False
    shares_an_exercise = bool(_keys(new.sets) & _keys(_exported_sets(old)))
    return shares_an_exercise or has_same_sets(old, new) or _garbles(old, new) or _garbles(new, old)


def _is_from_another_time_zone(new: Workout, old: Workout) -> bool:
    """Exports carry local times, so after a journey the same workouts have other hours."""
    apart = _minutes_apart(new, old)
    shifted = apart is not None and apart <= _FURTHEST_ZONE_MINUTES and apart % 30 == 0
    return shifted and new.name == old.name and has_same_sets(old, new)


def _is_close(new: Workout, old: Workout) -> bool:
    apart = _minutes_apart(new, old)
    return new.date == old.date and (apart is None or apart <= _SAME_SESSION_MINUTES)


def _has_same_exercises(new: Workout, old: Workout) -> bool:
    """Typed by hand, shared as text, or logged in another app as well."""
    if not _is_close(new, old) or (old.source == new.source and _minutes_apart(new, old)):
        return False
    names = _all_names(new.sets)
    shared = _keys([logged for logged in old.sets if _names(logged) & names])
    if not _exported_sets(old):
        return bool(shared)
    fewest = min(len(_keys(old.sets)), len(_keys(new.sets)))
    return 2 * len(shared) >= fewest or has_same_sets(old, new)


def _has_no_sets_of_its_own(new: Workout, old: Workout) -> bool:
    """An activity from intervals.icu, or a plan that was completed as written."""
    if old.sport == "unknown":
        apart = _minutes_apart(new, old)
        return new.date == old.date and apart is not None and apart <= _SAME_STUB_MINUTES
    is_empty = all(logged.source == "plan" for logged in old.sets)
    return is_empty and old.sport == new.sport == "strength" and _is_close(new, old)


_EVIDENCE: tuple[Callable[[Workout, Workout], bool], ...] = (
    _has_same_start_and_name,
    _is_one_day_of_fitnotes,
    _was_renamed,
    _is_from_another_time_zone,
    _has_same_exercises,
    _has_no_sets_of_its_own,
)
