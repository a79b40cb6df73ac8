"""Choosing exercises for an athlete as they are today."""

from collections.abc import Sequence

from engine.app.context import Context
from engine.athlete.profile import StrengthPreferences
from engine.athlete.synonyms import read_choice, read_muscles
from engine.athlete.vocabulary import BodyArea
from engine.errors import InputError
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.lookup import require_exercise
from engine.strength.exercise import Exercise, Pattern
from engine.strength.exercises.names import words
from engine.strength.exercises.safety import check_safety, substitutes
from engine.strength.generator.selection import suggest
from engine.values import Value


class ExerciseList(Value):
    exercises: tuple[Exercise, ...]


class SafetyReport(Value):
    exercise: Exercise
    safe: bool
    reasons: tuple[str, ...]
    alternatives: tuple[str, ...]
    """Substitutes, when it is not safe."""


def suggest_exercises(
    context: Context,
    athlete_id: str,
    *,
    pattern: str | None = None,
    muscles: Sequence[str] = (),
    limit: int = 10,
) -> ExerciseList:
    """Only what suits the athlete's equipment, level, exclusions and injuries."""
    found = suggest(
        load_catalogue(context),
        *_limits(context, athlete_id),
        pattern=read_choice(Pattern, pattern) if pattern else None,
        muscles=tuple(muscle for name in muscles for muscle in read_muscles(name)),
    )
    return _first(found, limit)


def check_exercise_safety(context: Context, athlete_id: str, exercise: str) -> SafetyReport:
    catalogue = load_catalogue(context)
    known = require_exercise(catalogue, exercise)
    preferences, injuries = _limits(context, athlete_id)
    safety = check_safety(known, injuries)
    others = [] if safety.safe else substitutes(known, catalogue, preferences, injuries)
    return SafetyReport(
        exercise=known,
        safe=safety.safe,
        reasons=safety.reasons,
        alternatives=[other.name for other in others[:3]],
    )


def find_substitutes(
    context: Context, athlete_id: str, exercise: str, limit: int = 5
) -> ExerciseList:
    """The same pattern and muscles within the athlete's limits, the most alike first."""
    catalogue = load_catalogue(context)
    known = require_exercise(catalogue, exercise)
    return _first(substitutes(known, catalogue, *_limits(context, athlete_id)), limit)


def search_exercises(context: Context, text: str, limit: int = 20) -> ExerciseList:
    """Every exercise whose name or alias holds the words, or else the nearest names."""
    catalogue, wanted = load_catalogue(context), words(text)
    found = [e for e in catalogue if any(wanted <= words(name) for name in e.names)]
    exact = catalogue.find(text)
    nearest = filter(None, map(catalogue.find, [] if found else catalogue.suggest(text)))
    return _first(sorted(found, key=lambda e: (e is not exact, e.log_only)) or list(nearest), limit)


def _limits(context: Context, athlete_id: str) -> tuple[StrengthPreferences, frozenset[BodyArea]]:
    profile = context.profile(athlete_id)
    return profile.strength or StrengthPreferences(), profile.injured_areas(context.today(profile))


def _first(exercises: Sequence[Exercise], limit: int) -> ExerciseList:
    if limit < 1:
        raise InputError(f"The limit must be at least 1, not {limit}.")
    return ExerciseList(exercises=exercises[:limit])
