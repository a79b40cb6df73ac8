"""The catalogue in force: the built-in exercises, and what users added to them."""

from engine.app.context import Context
from engine.errors import InputError
from engine.imports.catalogues.merging import merge
from engine.imports.catalogues.rows import is_exercise_list, read_rows
from engine.strength.exercises.built_in import built_in_catalogue
from engine.strength.exercises.catalogue import Catalogue
from engine.text import START_BYTES, decode_text
from engine.values import Value

_MAX_LIST_MB = 10


class CatalogueImport(Value):
    added: int
    updated: int
    unchanged: int
    without_pattern: int
    """Of those added: they can be logged, and are never prescribed."""
    without_joint_stress: int
    """Of those added: they are never given to an injured athlete."""


def load_catalogue(context: Context) -> Catalogue:
    """The built-in exercises, with the store's added or put in their place."""
    own = context.store.exercises()
    return Catalogue([*built_in_catalogue(), *own]) if own else built_in_catalogue()


def looks_like_catalogue(data: bytes, filename: str) -> bool:
    try:
        return is_exercise_list(decode_text(data[:START_BYTES], filename))
    except InputError:
        return False


def import_catalogue(context: Context, data: bytes, filename: str) -> CatalogueImport:
    """Merge a CSV or JSON list of exercises by name. A file with any fault changes nothing."""
    if len(data) > _MAX_LIST_MB * 1_000_000:
        raise InputError(
            f"{filename} is over {_MAX_LIST_MB} MB. Split the list into smaller files."
        )
    text, catalogue = decode_text(data, filename), load_catalogue(context)
    try:
        merged = merge(read_rows(text), catalogue)
    except InputError as error:
        raise InputError(f"{filename} was not imported. {error}") from None
    changed = [exercise for exercise in merged if exercise != catalogue.get(exercise.id)]
    prescribed = {exercise.id for exercise in catalogue if not exercise.log_only}
    added = [exercise for exercise in changed if exercise.id not in prescribed]
    context.store.save_exercises(changed)
    return CatalogueImport(
        added=len(added),
        updated=len(changed) - len(added),
        unchanged=len(merged) - len(changed),
        without_pattern=sum(exercise.pattern is None for exercise in added),
        without_joint_stress=sum(exercise.joint_stress is None for exercise in added),
    )
