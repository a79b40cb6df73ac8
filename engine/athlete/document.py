"""YAML as places that know their line, so that every fault can be listed.

Each scalar reaches its reader as the text that was typed, so YAML never gets to turn `1:30` into
a base-60 number, `no` into false or `0123` into octal.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TypeVar

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from engine.athlete.vocabulary import Units
from engine.athlete.words import means_no
from engine.errors import InputError

T = TypeVar("T")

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
    units: Units = Units.METRIC
    """Those of a bare number here."""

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
        return replace(self, node=node, path=".".join(filter(None, (self.path, key))))

    def fault(self, cause: str) -> None:
        self.faults.append((self.line, f"{self.path}: {cause}" if self.path else cause))

    def read(self, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the one value here, or None after recording its fault."""
        try:
            if self.text is None:
                raise InputError("this takes one value, not a list or more keys.")
            return read(self.text)
        except InputError as error:
            self.fault(str(error))
            return None

    def items(self) -> list["Place"]:
        """Those of a YAML list, one item alone, or `a, b`."""
        nodes = self.node.value if isinstance(self.node, SequenceNode) else [self.node]
        if self.text is not None:
            parts = [] if means_no(self.text) else re.split(r"[,;\n]", self.text)
            nodes = [ScalarNode("", part, self.node.start_mark) for part in parts]
        return [item for item in map(self.at, nodes) if not item.is_blank]

    def entries(self, read_key: Callable[[str], T]) -> Iterator[tuple[T, "Place"]]:
        if not isinstance(self.node, MappingNode):
            if not self.is_blank:
                self.fault("this takes `key: value` lines, with a space after each colon.")
            return
        lines: dict[T, int] = {}
        for key_node, value_node in self.node.value:
            typed = self.at(key_node)
            if (key := typed.read(read_key)) is None:
                continue
            if key in lines:
                typed.fault(f"{typed.text} is given twice, first on line {lines[key]}. Keep one.")
            lines.setdefault(key, typed.line)
            yield key, self.at(value_node, typed.text or "")


def read_document(text: str, filename: str, read: Callable[[Place], T]) -> T:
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
