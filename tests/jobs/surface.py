"""Describes functions and classes as far as a calling program depends on them."""

import dataclasses
import enum
import functools
import inspect
import typing

from pydantic import BaseModel


def arguments(function):
    """In order. `?` marks one with a default, and `*` one that is given by keyword only."""
    return [
        "*" * (one.kind is one.KEYWORD_ONLY) + name + "?" * (one.default is not one.empty)
        for name, one in inspect.signature(function).parameters.items()
    ]


def attributes(kind):
    """Fields, properties and members, and the methods of a class outside the planner."""
    if issubclass(kind, enum.Enum):
        return sorted(kind.__members__)
    wanted = (property, functools.cached_property)
    methods = not kind.__module__.startswith("engine.planning")
    names = {
        name
        for base in kind.__mro__
        if base.__module__.startswith("engine.")
        for name, value in vars(base).items()
        if isinstance(value, wanted) or (methods and inspect.isfunction(value))
    }
    return sorted(name for name in {*names, *_fields(kind)} if not name.startswith(("_", "model_")))


def reachable(functions):
    """By name, our classes that the functions return, however deep they lie in a result."""
    found = {}
    waiting = [function.__annotations__.get("return") for function in functions]
    while waiting:
        hint = waiting.pop()
        waiting += typing.get_args(hint)
        is_ours = inspect.isclass(hint) and hint.__module__.startswith("engine.")
        if is_ours and hint not in found.values():
            found[hint.__name__] = hint
            waiting += _fields(hint).values()
    return found


def _fields(kind):
    if issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    if dataclasses.is_dataclass(kind):
        return {field.name: field.type for field in dataclasses.fields(kind)}
    return getattr(kind, "__annotations__", {})
