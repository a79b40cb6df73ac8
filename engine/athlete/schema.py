"""What a model's fields say about how people type them. A type that needs no mark has none."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Self

from engine.values import Value


class Typed:
    """Marks a field, or each of its items, as read by `read(text, **limits)`."""

    def __init__(self, read: Callable[..., Any], **limits: Any) -> None:
        self.read = partial(read, **limits)


@dataclass(frozen=True)
class Also:
    """Other keys that mean this field, with commas between."""

    keys: str


@dataclass(frozen=True)
class Called:
    """The field's key, where that is not its name."""

    key: str


@dataclass(frozen=True)
class Measure:
    """Marks an amount that may be typed in several units, and is kept in the metric one."""

    least: float
    most: float
    metric: str
    imperial: str


class Keys(Value):
    """A group of keys in a file."""

    shorthand: ClassVar[str | None] = None
    """The key that a lone value stands for."""

    def conflicts(self) -> Iterable[tuple[str, str]]:
        """The field to blame and the cause, for each fault that lies between values."""
        return ()

    def clash_with(self, earlier: Self) -> str | None:
        """Why it cannot stand in one list with an earlier item."""
        return None
