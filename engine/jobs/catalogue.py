"""The catalogue in force: the built-in exercises, and what users added to them."""

from engine.jobs.context import Context
from engine.strength.built_in import built_in_catalogue
from engine.strength.catalogue import Catalogue


def load_catalogue(context: Context) -> Catalogue:
    """The built-in exercises, with the store's added or put in their place."""
    own = context.store.exercises()
    return Catalogue([*built_in_catalogue(), *own]) if own else built_in_catalogue()
