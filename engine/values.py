"""Base classes for immutable values, and for the values a store keeps."""

import datetime as dt
import hashlib
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict


class Value(BaseModel):
    """Frozen, compared by content, and strict about unknown fields."""

    # Deferred, so that a command pays only for the models it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields replaced. The new values are trusted, their names are not."""
        if unknown := changes.keys() - self.__pydantic_fields__.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)


class Stored(Value):
    """A whole aggregate, as a store keeps it."""

    stored_as: ClassVar[str]
    """Its kind in stores and backups. A class may be renamed; its kind never is."""


class Record(Stored):
    """An aggregate that is found by its kind, and its id or date."""

    id: str
    date: dt.date


def digest(*parts: object) -> str:
    """A short hash of values that is the same in every process."""
    text = "\x1f".join(p.model_dump_json() if isinstance(p, BaseModel) else str(p) for p in parts)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def seed_from(*parts: object) -> int:
    """A random seed that depends only on `parts`."""
    return int(digest(*parts)[:8], 16)
