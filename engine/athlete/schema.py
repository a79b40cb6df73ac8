"""What a model's fields say about how people type them. A type that needs no mark has none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from engine.values import Value


class Typed:
    """Marks a field, or each of its items, as read by `read(text, **limits)`."""

    def __init__(self, read: Callable[..., Any], **limits: Any) -> None:
        self.read = partial(read, **limits)


@dataclass(frozen=True)
class Also:
    """Other keys that mean this field, with commas between."""

    keys: str


class Keys(Value):
    """A group of keys in a file."""

    shorthand: ClassVar[str | None] = None
    """The key that a lone value stands for."""

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """The field to blame and the cause, for each fault that lies between values."""
        return ()
