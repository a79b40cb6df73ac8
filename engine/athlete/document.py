"""YAML read against a known shape, with every fault and its line.

Each scalar reaches its reader as the text that was typed, so YAML never gets to turn `1:30` into
a base-60 number, `no` into false or `0123` into octal.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from engine.athlete.words import closest, key_of, means_no, quoted, read_yes_no
from engine.errors import InputError
from engine.values import Value

MAX_DEPTH = 10
MAX_VALUES = 10_000
"""Counted with every alias written out."""
_FAULTS_SHOWN = 30
_NULLS = ("", "~", "null", "Null", "NULL")
_MARKDOWN_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_WORD_PROCESSED = str.maketrans("\xa0\u202f“”", '  ""', "\u200b\ufeff")


@dataclass(frozen=True)
class Place:
    """A node, the keys that lead to it, and the document's list of faults."""

    node: Node
    path: str = ""
    faults: list[tuple[int, str]] = field(default_factory=list)

    @property
    def line(self) -> int:
        return int(self.node.start_mark.line) + 1

    @property
    def text(self) -> str | None:
        return str(self.node.value).strip() if isinstance(self.node, ScalarNode) else None

    @property
    def is_blank(self) -> bool:
        return self.text in _NULLS

    def at(self, node: Node, key: str = "") -> "Place":
        return Place(node, ".".join(filter(None, (self.path, key))), self.faults)

    def holding(self, text: str) -> "Place":
        """The same place, as if only `text` had been typed there."""
        return self.at(ScalarNode("", text, self.node.start_mark, self.node.end_mark))

    def fault(self, cause: str) -> None:
        self.faults.append((self.line, f"{self.path}: {cause}" if self.path else cause))


Reader = Callable[[Place], Any]
"""Gives the value at a place, or None when it is absent or after recording a fault."""


def read_document(text: str, filename: str, read: Reader) -> Any:
    """What `read` makes of the text. One InputError lists every fault."""
    root = Place(_compose(text, filename))
    value = read(root)
    if not root.faults:
        return value
    faults = sorted(dict.fromkeys(root.faults), key=lambda fault: fault[0])
    lines = [f"{filename}, line {line}: {cause}" for line, cause in faults[:_FAULTS_SHOWN]]
    if len(faults) > 1:
        lines = [f"{filename} has {len(faults)} faults:", *(f"  {line}" for line in lines)]
    if len(faults) > _FAULTS_SHOWN:
        lines.append(f"  and {len(faults) - _FAULTS_SHOWN} more.")
    raise InputError("\n".join(lines))


def scalar(read: Callable[[str], Any]) -> Reader:
    def read_scalar(place: Place) -> Any:
        try:
            if place.text is None:
                raise InputError("this takes one value, not a list or more keys.")
            return read(place.text)
        except InputError as error:
            place.fault(str(error))
            return None

    return read_scalar


def list_of(read: Reader) -> Reader:
    """A YAML list, one item alone, or `a, b`. An item may stand for several; repeats go."""

    def read_list(place: Place) -> tuple[Any, ...]:
        values = (read(item) for item in _items(place) if not item.is_blank)
        groups = (value if isinstance(value, tuple) else (value,) for value in values)
        return tuple(dict.fromkeys(one for group in groups for one in group if one is not None))

    return read_list


def table(read_keys: Callable[[str], Iterable[Any]], read_value: Reader) -> Reader:
    """A mapping whose keys are data. A key for one thing wins over a key for several."""

    def read_table(place: Place) -> dict[Any, Any]:
        rows = [
            (keys, read_value(value))
            for keys, value in _entries(place, lambda text: tuple(read_keys(text)))
            if not value.is_blank
        ]
        rows.sort(key=lambda row: -len(row[0]))
        return {key: value for keys, value in rows for key in keys if value is not None}

    return read_table


@dataclass(frozen=True)
class KeyGroup:
    """Reads a mapping into `model`, with one reader for each key."""

    model: type[Value]
    readers: Mapping[str, Reader]
    aliases: Mapping[str, str] = field(default_factory=dict)
    shorthand: str | None = None
    """The key that a lone value stands for."""
    optional: bool = False
    """Whether `no` leaves the whole section out, and `yes` takes its defaults."""
    check: Callable[[Mapping[str, Any]], Iterable[tuple[str, str]]] = lambda values: ()
    """Gives the key and the cause of each fault that lies between values, None included."""

    def __call__(self, place: Place) -> Any:
        if self.optional and place.text:
            with suppress(InputError):
                return self.model() if read_yes_no(place.text) else None
        before = len(place.faults)
        if self.shorthand and place.text:
            entries = [(self.shorthand, place)]
        else:
            entries = list(_entries(place, self._read_key))
        values = {
            key: self.readers[key](value)
            for key, value in entries
            if not value.is_blank or isinstance(self.readers[key], KeyGroup)
        }
        given = {key: value for key, value in values.items() if value is not None}
        for key, cause in self.check(values):
            dict(entries)[key].fault(cause)
        if len(place.faults) == before:
            for name, declared in self.model.model_fields.items():
                if declared.is_required() and name not in given:
                    place.fault(f"this has no {name}. Add one.")
        return self.model(**given) if len(place.faults) == before else None

    def _read_key(self, text: str) -> str:
        names = {name: name for name in self.readers} | dict(self.aliases)
        if name := next((names[name] for name in names if key_of(name) == key_of(text)), None):
            return name
        if re.search(r"api.?key|password|token|secret|^key$", text, re.IGNORECASE):
            raise InputError("keys do not belong in a profile. Put INTERVALS_API_KEY in .env.")
        raise InputError(f"unknown key {quoted(text)}. {self._advice(text, names)}")

    def _advice(self, text: str, names: Mapping[str, str]) -> str:
        if ":" in text:
            return "Put a space after the colon."
        for parent, reader in self.readers.items():
            if isinstance(reader, KeyGroup) and key_of(text) in map(key_of, reader.readers):
                return f"Did you mean to indent it under {parent}?"
        if near := closest(text, names):
            return f"Did you mean {names[near]}?"
        return f"The keys here are {', '.join(self.readers)}."


def _items(place: Place) -> list[Place]:
    if isinstance(place.node, SequenceNode):
        return [place.at(node) for node in place.node.value]
    if place.text is None:
        return [place]
    parts = [] if means_no(place.text) else re.split(r"[,;\n]", place.text)
    return [place.holding(part) for part in parts]


def _entries(place: Place, read_key: Callable[[str], Any]) -> Iterator[tuple[Any, Place]]:
    if not isinstance(place.node, MappingNode):
        if not place.is_blank:
            place.fault("this takes `key: value` lines, with a space after each colon.")
        return
    first_lines: dict[Any, int] = {}
    for key_node, value_node in place.node.value:
        typed = place.at(key_node)
        if (key := scalar(read_key)(typed)) is None:
            continue
        if key in first_lines:
            typed.fault(f"{typed.text} is given twice, first on line {first_lines[key]}. Keep one.")
        first_lines.setdefault(key, typed.line)
        yield key, place.at(value_node, typed.text or "")


def _compose(text: str, filename: str) -> Node:
    tab = re.search(r"^ *\t\s*?[^\s#]", text, re.MULTILINE)
    tab_line = tab and text.count("\n", 0, tab.end()) + 1
    text = _MARKDOWN_FENCE.sub("", text.translate(_WORD_PROCESSED)).expandtabs(4)
    try:
        _refuse_excess(text, filename)
        nodes = [node for node in yaml.compose_all(text, yaml.BaseLoader) if node.value]
    except yaml.MarkedYAMLError as error:
        also = f" Line {tab_line} is indented with a tab: use spaces." if tab_line else ""
        raise InputError(f"{filename}, {_syntax_fault(error)}{also}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{filename}, line {line}: delete the control character here.") from None
    if len(nodes) > 1:
        raise InputError(
            f"{filename}, line {nodes[1].start_mark.line + 1}: a second document starts here. "
            "Delete the `---` above it, or give each athlete a file in config/athletes/."
        )
    return nodes[0] if nodes else MappingNode("", [])


def _syntax_fault(error: yaml.MarkedYAMLError) -> str:
    # PyYAML's own message quotes the line, which might hold a key.
    unclosed = re.search("flow (seq|map)|quoted|simple key", error.context or "")
    mark = error.context_mark if unclosed else error.problem_mark
    return (
        f"line {mark.line + 1 if mark else 1}: this is not valid YAML ({error.problem}). "
        "Check the indentation, the space after each colon, and that brackets and quotes close; "
        "put quotes round text that holds a colon."
    )


def _refuse_excess(text: str, filename: str) -> None:
    """Stop at deep nesting or an alias bomb, before anything is built from it."""
    values, sizes = 0, dict[str | None, int]()
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before = opened.pop()
            sizes[anchor] = values - values_before
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if values > MAX_VALUES or len(opened) > MAX_DEPTH:
            line = event.start_mark.line + 1 if event.start_mark else 1
            raise InputError(
                f"{filename}, line {line}: the file holds more than "
                f"{MAX_VALUES:,} values, counting aliases, or is nested over {MAX_DEPTH} deep. "
                "Write the values out plainly."
            )
