"""A gym session as a Hevy routine.

A routine has no date and no id of ours, so its last note ends in a seal: a digest of the session's
id and one of the content. Any store can tell from it whose a routine is, and whether it was edited.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.athlete.vocabulary import Units
from engine.delivery.routines import Routine, RoutineExercise, RoutineSet, Template
from engine.hevy.templates import SECTION_TEMPLATES, TemplateIndex, stand_in, takes_weight
from engine.strength.exercise import GENTLE, Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.plates import weight_text
from engine.strength.session import GymSession, PlannedBlock, PlannedSet, Section
from engine.training.dates import day_label
from engine.training.gym_text import doses_text
from engine.training.session import Session
from engine.values import digest

_SEAL = re.compile(r"\s*Microcycle ([0-9a-f]{6})-([0-9a-f]{6})")


class Wanted(NamedTuple):
    routine: Routine
    lacking: tuple[Exercise, ...]
    """The account has no template for these yet, so the routine cannot be sent as it is."""


def title_of(session: Session) -> str:
    return " ".join(f"{day_label(session.date)}: {session.name}".split())


def tag_of(session_id: str) -> str:
    return digest(session_id)[:6]


def tag_in(routine: Routine) -> str | None:
    return seal[1] if (seal := _seal_in(routine)) else None


def is_intact(routine: Routine) -> bool:
    seal = _seal_in(routine)
    return seal is not None and seal[2] == fingerprint(routine)


def fingerprint(routine: Routine) -> str:
    """The same however Hevy numbers the supersets, spaces the notes or writes a missing number."""
    supersets = [each.superset_id for each in routine.exercises]
    places = [None if id_ is None else supersets.index(id_) for id_ in supersets]
    return digest(*_parts(routine), places)[:6]


def facts_of(routine: Routine) -> set[str]:
    """Its title, and each note, rest and set, in no order."""
    return {digest(part)[:8] for part in _parts(routine)}


def spare(session_id: str, index: TemplateIndex, old: Routine) -> Routine:
    """What a routine holds between uses. Hevy wants at least one exercise."""
    id_ = SECTION_TEMPLATES[Section.WARMUP]
    only = RoutineExercise(
        exercise_template_id=id_ if id_ in index.ids else old.exercises[0].exercise_template_id,
        notes="Nothing is planned here. This routine will be used again.",
        sets=[RoutineSet()],
    )
    return _sealed(Routine(title="Spare", exercises=[only]), f"after {session_id}")


class RoutineWriter:
    def __init__(self, index: TemplateIndex, catalogue: Catalogue, units: Units) -> None:
        self.index, self._catalogue, self._units = index, catalogue, units

    def write(self, session: Session, gym: GymSession) -> Wanted:
        lacking: dict[str, Exercise] = {}
        exercises = [
            exercise
            for number, block in enumerate(gym.blocks)
            for exercise in self._block(block, number, lacking)
        ]
        if exercises:
            exercises[0] = exercises[0].but(notes=_lines(exercises[0].notes, *gym.notes))
        routine = _sealed(Routine(title=title_of(session), exercises=exercises), session.id)
        return Wanted(routine, tuple(lacking.values()))

    def _block(
        self, block: PlannedBlock, number: int, lacking: dict[str, Exercise]
    ) -> Iterator[RoutineExercise]:
        by_exercise: dict[str, list[PlannedSet]] = {}
        for each in block.sets:
            by_exercise.setdefault(each.exercise_id, []).append(each)
        list_id = SECTION_TEMPLATES.get(block.section, SECTION_TEMPLATES[Section.COOLDOWN])
        lifts, drills = [], []
        for exercise_id, sets in by_exercise.items():
            exercise = self._catalogue.get(exercise_id)
            found = self.index.find(exercise_id, weighted=any(each.weight_kg for each in sets))
            if exercise is None or block.section is not Section.WORK:
                drills.append(sets)
            elif found:
                lifts.append(_exercise(sets, *found, self._units))
            elif exercise.pattern in GENTLE:
                drills.append(sets)
            else:
                lacking[exercise_id] = exercise
                lifts.append(_exercise(sets, stand_in(exercise), False, self._units))
        yield from (lift.but(superset_id=number if len(lifts) > 1 else None) for lift in lifts)
        if drills and list_id in self.index.ids:
            lines = (f"{sets[0].exercise_name}: {doses_text(sets, self._units)}" for sets in drills)
            seconds = sum(each.work_s + each.rest_s for sets in drills for each in sets)
            yield RoutineExercise(
                exercise_template_id=list_id,
                notes=_lines(*lines),
                sets=[RoutineSet(duration_seconds=seconds)],
            )


def _exercise(
    sets: Sequence[PlannedSet], template: Template, pair: bool, units: Units
) -> RoutineExercise:
    """A set has no side, so left and right are one, with the rest that follows the right."""
    sided = {each.side for each in sets} >= {"left", "right"}
    sets = [each for each in sets if not (sided and each.side == "left")]
    work = [each for each in sets if not each.ramp_up] or sets
    efforts = [f"{each.rpe:g}" for each in work if each.rpe]
    notes = [f"RPE {', '.join(efforts if len(set(efforts)) > 1 else efforts[:1])}."] * bool(efforts)
    if ramp := [f"{each.rpe:g}" for each in sets if each.ramp_up and each.rpe]:
        notes.append(f"Ramp up at RPE {', '.join(ramp)}.")
    if (seconds := work[0].duration_s) and "duration" not in template.type:
        notes.append(f"{seconds} sec a set.")
    if (reps := work[0].reps) and "duration" in template.type:
        notes.append(f"{reps} reps a set.")
    if (weight_kg := work[0].weight_kg) and not takes_weight(template):
        notes.append(f"With {weight_text(abs(weight_kg), units)}.")
    notes += ["Each side."] * sided
    notes += [each.cue for each in work if each.cue]
    return RoutineExercise(
        exercise_template_id=template.id,
        rest_seconds=Counter(each.rest_s for each in work).most_common(1)[0][0],
        notes=" ".join(dict.fromkeys(notes)),
        sets=[_set(each, template, pair) for each in sets],
    )


def _set(planned: PlannedSet, template: Template, pair: bool) -> RoutineSet:
    """Only what Hevy shows for that type of exercise. Help is a positive weight there."""
    timed = "duration" in template.type
    weight_kg = abs(planned.weight_kg or 0) * (2 if pair else 1) * takes_weight(template)
    return RoutineSet(
        type="warmup" if planned.ramp_up else "normal",
        weight_kg=round(weight_kg, 3) or None,
        reps=None if timed else planned.reps,
        duration_seconds=planned.duration_s if timed else None,
    )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _sealed(routine: Routine, session_id: str) -> Routine:
    if not routine.exercises:
        return routine
    *others, last = routine.exercises
    seal = f"Microcycle {tag_of(session_id)}-{fingerprint(routine)}"
    return routine.but(exercises=(*others, last.but(notes=_lines(last.notes, seal))))


def _seal_in(routine: Routine) -> re.Match[str] | None:
    seals = (_SEAL.search(each.notes) for each in reversed(routine.exercises))
    return next(filter(None, seals), None)


def _parts(routine: Routine) -> Iterator[tuple[object, ...]]:
    yield (routine.title.strip(),)
    for each in routine.exercises:
        id_ = each.exercise_template_id
        yield id_, "notes", _SEAL.sub("", each.notes).split()
        yield id_, "rest", each.rest_seconds
        for one in each.sets:
            amounts = one.reps or 0, one.duration_seconds or 0, one.distance_meters or 0
            yield id_, one.type, f"{round(one.weight_kg or 0, 2):.1f}", *amounts
