"""An aggregate as plain data: what the stores keep, migrations change and backups hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from engine.errors import MicrocycleError
from engine.values import Stored

V = TypeVar("V", bound=Stored)


class StoreError(MicrocycleError):
    """The store cannot be used until someone repairs it or its settings."""


class Key(NamedTuple):
    owner: str
    kind: str
    id: str


@dataclass(frozen=True)
class Document:
    owner: str
    kind: str
    """The `stored_as` of the class that reads `data`."""
    id: str
    data: dict[str, Any]

    @classmethod
    def of(cls, owner: str, value_id: str, value: Stored) -> "Document":
        data = value.model_dump(mode="json", round_trip=True)
        return cls(owner, value.stored_as, value_id, data)

    @property
    def key(self) -> Key:
        return Key(self.owner, self.kind, self.id)

    @property
    def exercise_ids(self) -> set[str]:
        return set(_exercise_ids(self.data))

    def read_as(self, kind: type[V]) -> V:
        try:
            return kind.model_validate(self.data, by_name=True)
        except ValidationError as error:
            raise StoreError(
                f"The stored {self.kind} {self.id!r} cannot be read ({first_fault(error)}). "
                "If a newer Microcycle wrote it, upgrade; otherwise restore a backup."
            ) from None


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"


def _exercise_ids(data: dict[str, Any] | list[Any]) -> Iterator[str]:
    if isinstance(data, dict) and isinstance(data.get("exercise_id"), str):
        yield data["exercise_id"]
    for value in data.values() if isinstance(data, dict) else data:
        if isinstance(value, dict | list):
            yield from _exercise_ids(value)
