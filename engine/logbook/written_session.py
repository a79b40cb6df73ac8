"""A gym session that a person wrote, and the checks on its date."""

import datetime as dt
from collections.abc import Sequence
from itertools import chain, zip_longest

from engine.errors import InputError
from engine.language.log.sets import Lift
from engine.logbook.reported import fitted
from engine.strength.exercise import GENTLE, Exercise, Pattern
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.generator.generate import has_heavy_legs
from engine.strength.session import Focus, GymSession, PlannedBlock, PlannedSet, Section, length_s

RECENT_DAYS = 7
_FURTHEST_DAYS = 366
# Conventions: two minutes after a compound lift, and one after any other.
_COMPOUND_REST_S = 120
_OTHER_REST_S = 60

_Known = tuple[Lift, Exercise]


def check_plan_date(day: dt.date, today: dt.date) -> list[str]:
    """Refuse a mistyped year, and warn of an old date. Late December is recent on 2 January."""
    days_ago = (today - day).days
    if (day.year < today.year and days_ago > RECENT_DAYS) or -days_ago > _FURTHEST_DAYS:
        raise InputError(
            f"{day} looks like the wrong year, as today is {today}. "
            "Correct the date; a workout that is already done is logged, not planned."
        )
    if days_ago > RECENT_DAYS:
        return [f"{day} was {days_ago} days ago. If this is already done, log it instead."]
    return []


def written_block(
    name: str, section: Section, lifts: Sequence[_Known], rest_s: int | None
) -> PlannedBlock:
    """Several exercises in one block are a superset, and take turns."""
    turns: dict[str, list[list[PlannedSet]]] = {}
    for lift, exercise in lifts:
        rest = _rest_s(exercise, section) if rest_s is None else rest_s
        one_turn = _turn(fitted(lift, exercise), exercise, rest)
        turns.setdefault(exercise.name, []).extend([one_turn] * lift.sets)
    sets = chain.from_iterable(chain.from_iterable(zip_longest(*turns.values(), fillvalue=[])))
    return PlannedBlock(name=name or " + ".join(turns), section=section, sets=tuple(sets))


def written_session(name: str, blocks: Sequence[PlannedBlock], catalogue: Catalogue) -> GymSession:
    """Its focus, its length and its toll on the legs follow from its sets."""
    work = (s.exercise_id for block in blocks if block.section is Section.WORK for s in block.sets)
    return GymSession(
        name=name,
        focus=_focus(list(filter(None, map(catalogue.get, work)))),
        blocks=tuple(blocks),
        duration_s=length_s(blocks),
        heavy_legs=has_heavy_legs(blocks, catalogue),
    )


def _turn(lift: Lift, exercise: Exercise, rest_s: int) -> list[PlannedSet]:
    """One set, or one for each side with the rest after the second."""
    if not (lift.reps or lift.duration_s):
        raise InputError(f"A planned set of {exercise.name} needs reps or a time, as in 3x45s.")
    planned = PlannedSet(
        exercise_id=exercise.id,
        exercise_name=exercise.name,
        equipment=exercise.equipment,
        ramp_up=lift.kind == "warmup",
        rest_s=rest_s,
        cue=lift.note,
        **lift.model_dump(include={"reps", "duration_s", "weight_kg", "rpe", "side"}),
    )
    if lift.side or not exercise.per_side:
        return [planned]
    return [planned.but(side="left", rest_s=0), planned.but(side="right")]


def _rest_s(exercise: Exercise, section: Section) -> int:
    if section is not Section.WORK or exercise.pattern in GENTLE:
        return 0
    return _COMPOUND_REST_S if exercise.compound else _OTHER_REST_S


def _focus(exercises: Sequence[Exercise]) -> Focus:
    legs = {e.tires_legs for e in exercises if e.pattern not in {Pattern.CORE, *GENTLE}}
    if len(legs) == 1:
        return Focus.LOWER if legs.pop() else Focus.UPPER
    return Focus.FULL_BODY if legs else Focus.CORE
