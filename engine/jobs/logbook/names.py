"""Saying for good which exercise a logged name means."""

from collections.abc import Sequence

from engine.app.context import Context
from engine.athlete.vocabulary import Equipment
from engine.athlete.words import quoted
from engine.errors import InputError
from engine.jobs.logbook import lookup
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.recording import linked
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import (
    MappedName,
    NameMatch,
    NameMatcher,
    name_key,
    relabelled,
)
from engine.strength.logged import LoggedBlock, LoggedSet
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Value


class NameMeaning(Value):
    name: str
    exercise: str | None
    """None when it is kept under its own name."""
    pair: bool = False


class NameChange(NameMeaning):
    sets: int
    """The stored sets that were logged under the name, and now follow it."""


class NameMeanings(Value):
    names: tuple[NameMeaning, ...]


def load_matcher(context: Context, athlete_id: str, catalogue: Catalogue) -> NameMatcher:
    return NameMatcher(catalogue, context.store.find(MappedName, athlete_id))


def mapped_names(context: Context, athlete_id: str) -> NameMeanings:
    matcher = load_matcher(context, athlete_id, load_catalogue(context))
    names = sorted(each.name for each in context.store.find(MappedName, athlete_id))
    return NameMeanings(names=[_meaning(name, matcher.match(name)) for name in names])


def map_name(
    context: Context, athlete_id: str, name: str, exercise: str | None, *, pair: bool = False
) -> NameChange:
    """For stored sets and all later ones. With no `exercise`, the name is kept apart.

    `pair` says that an export's weights are for two dumbbells, and halves them.
    """
    lookup.check_text(name)
    if not name.strip():
        raise InputError("The name is empty. Give it as your log has it, in quotes.")
    catalogue = load_catalogue(context)
    known = None if exercise is None else lookup.require_exercise(catalogue, exercise)
    if pair and not (known and {Equipment.DUMBBELL, Equipment.KETTLEBELL} & {*known.equipment}):
        raise InputError(
            f"A pair is two dumbbells or kettlebells, and {known.name if known else quoted(name)} "
            "uses neither. Leave out --pair, or name the dumbbell lift."
        )
    mapped = MappedName(
        id=name_key(name),
        date=context.today(context.profile(athlete_id)),
        name=name.strip(),
        exercise_id=known.id if known else None,
        pair=pair,
    )
    with context.lease(athlete_id):
        return _apply(context, athlete_id, mapped, catalogue, keep=True)


def forget_name(context: Context, athlete_id: str, name: str) -> NameChange:
    """Takes a mapping back, from the stored sets too."""
    with context.lease(athlete_id):
        if not (mapped := context.store.get(MappedName, athlete_id, name_key(name))):
            raise InputError(
                f"{quoted(name)} is not mapped. `microcycle exercises map` lists what is."
            )
        return _apply(context, athlete_id, mapped, load_catalogue(context), keep=False)


def _apply(
    context: Context, athlete_id: str, mapped: MappedName, catalogue: Catalogue, *, keep: bool
) -> NameChange:
    """The mapping and every set that it touches are written together."""
    matcher = NameMatcher(catalogue, [mapped] * keep)

    def is_named(logged: LoggedSet) -> bool:
        return logged.source != "plan" and name_key(logged.known_as) == mapped.id

    def mended(logged: LoggedSet) -> LoggedSet:
        match = matcher.match_set(logged)
        if logged.source == "athlete":  # typed: short names count, and a weight is for one hand
            typed = match.exercise if keep else catalogue.find(logged.known_as)
            match = NameMatch(typed, mapped=keep)
        return relabelled(logged, match)

    touched = [w for w in context.store.find(Workout, athlete_id) if any(map(is_named, w.sets))]
    workouts = []
    for workout in touched:
        blocks = (
            _with_sets(block, [mended(s) if is_named(s) else s for s in block.sets])
            for block in workout.blocks
        )
        workout = workout.but(blocks=tuple(blocks))
        plan = context.store.get(Session, athlete_id, workout.plan_id) if workout.plan_id else None
        workouts.append(linked(workout, plan, catalogue) if plan else workout)
    context.store.commit(
        athlete_id, save=[*workouts, *[mapped] * keep], delete=[mapped] * (not keep)
    )
    return NameChange(
        **dict(_meaning(mapped.name, matcher.match(mapped.name))),
        sets=sum(is_named(logged) for workout in touched for logged in workout.sets),
    )


def _with_sets(block: LoggedBlock, sets: Sequence[LoggedSet]) -> LoggedBlock:
    """A block that was named after its exercises still is."""
    named_after = block.name == LoggedBlock.of(block.sets).name
    return block.but(
        sets=tuple(sets), name=LoggedBlock.of(sets).name if named_after else block.name
    )


def _meaning(name: str, match: NameMatch) -> NameMeaning:
    return NameMeaning(name=name, exercise=match.exercise and match.exercise.name, pair=match.pair)
