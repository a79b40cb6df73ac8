"""Documents as nodes and relationships, and back, with nothing lost.

Every object is a node and its scalars are that node's properties, so a new field or record needs
nothing here. `graph_schema` only gives the well-known ones their names.

Properties that start with `_` are bookkeeping. `_fields` lists an object's fields in order, since
Neo4j keeps neither order nor nulls, `_path` says where a part belongs in its document, and
`_revision` ties the parts to the root that they were written with.
"""

import datetime as dt
import re
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from engine.store import graph_schema as schema
from engine.store.documents import Document, Key
from engine.store.protocol import NOBODY

Properties = dict[str, Any]

_FIELD_NAME = re.compile(r"[A-Za-z]\w*", re.ASCII)
_ITEM = "_item"
"""The only field of a node that wraps a list item which is not an object."""

# A mark after a name in `_fields` says that the value is not simply the property of that name.
_OBJECT, _LIST, _ENTRIES, _BIG_NUMBER = ":object", ":list", ":entries", ":number"


@dataclass(eq=False)
class Node:
    label: str
    properties: Properties


@dataclass
class Graph:
    """What saving some documents writes. Roots are found by their key; parts are always new."""

    roots: dict[Key, Node] = field(default_factory=dict)
    parts: list[Node] = field(default_factory=list)
    edges: list[tuple[Node, str, Node]] = field(default_factory=list)

    def add(self, document: Document) -> None:
        root, first_part = self._root(document.key), len(self.parts)
        root.properties["_revision"] = uuid.uuid4().hex
        self._fill(root, document.data, root, "")
        root.properties["_parts"] = len(self.parts) - first_part
        if document.owner != NOBODY and document.kind != "Athlete":
            person = self._root(Key(document.owner, "Athlete", document.owner))
            self.edges.append((person, schema.ownership(document.kind), root))

    def add_built_in(self, exercise: Document) -> None:
        """Describe an exercise for those who query the graph. It is never read back."""
        self.add(exercise)
        del self.roots[exercise.key].properties["_fields"]

    def _root(self, key: Key) -> Node:
        """Until a document fills it, it is only somewhere for relationships to end."""
        if key not in self.roots:
            identity = {"_owner": key.owner, "_kind": key.kind, "_id": key.id, "id": key.id}
            self.roots[key] = Node(schema.root_label(key.kind), identity)
        return self.roots[key]

    def _fill(self, node: Node, data: Properties, root: Node, path: str) -> None:
        fields = []
        for name, value in data.items():
            mark = _mark(value)
            fields.append(name + mark)
            if mark == _OBJECT:
                self._add_part(node, name, value, root, path + name)
            elif mark in (_LIST, _ENTRIES):
                for position, item in enumerate(_as_objects(value)):
                    part = self._add_part(node, name, item, root, f"{path}{name}.{position}")
                    part.properties["_position"] = position
            elif value is not None:
                node.properties[name] = str(value) if mark else _stored(name, value)
                self._add_references(node, name, value, root)
        node.properties["_fields"] = " ".join(fields)

    def _add_part(self, parent: Node, name: str, data: Properties, root: Node, path: str) -> Node:
        link = schema.part_link(parent.label, name)
        part = Node(link.label, {"_revision": root.properties["_revision"], "_path": path})
        self.parts.append(part)
        self.edges.append((root if link.from_root else parent, link.relationship, part))
        self._fill(part, data, root, path + ".")
        return part

    def _add_references(self, node: Node, name: str, value: Any, root: Node) -> None:
        if link := schema.REFERENCES.get((node.label, name)):
            for target in value if isinstance(value, list) else [value]:
                end = self._root(Key(NOBODY, link.label, target))
                self.edges.append((root if link.from_root else node, link.relationship, end))


def read_document(root: Properties, parts: Iterable[Properties]) -> Document:
    by_path = {part["_path"]: part for part in parts}
    return Document(root["_owner"], root["_kind"], root["_id"], _read_object(root, by_path, ""))


def _read_object(node: Properties, parts: dict[str, Properties], path: str) -> Any:
    data = {}
    for marked in node["_fields"].split():
        name = marked.partition(":")[0]
        mark, value = marked.removeprefix(name), node.get(name)
        if mark == _OBJECT:
            value = _read_object(parts[path + name], parts, f"{path}{name}.")
        elif mark == _LIST:
            value = list(_read_items(parts, path + name))
        elif mark == _ENTRIES:
            value = {entry["key"]: entry["value"] for entry in _read_items(parts, path + name)}
        elif mark == _BIG_NUMBER:
            value = int(node[name])
        elif name == "date" and hasattr(value, "iso_format"):
            value = node[name].iso_format()
        data[name] = value
    return data.get(_ITEM, data)


def _read_items(parts: dict[str, Properties], path: str) -> Iterator[Any]:
    position = 0
    while part := parts.get(f"{path}.{position}"):
        yield _read_object(part, parts, f"{path}.{position}.")
        position += 1


def _mark(value: Any) -> str:
    if isinstance(value, dict):
        return _OBJECT if _has_field_names(value) else _ENTRIES
    if isinstance(value, list):
        types = set(map(type, value))
        alike = len(types) <= 1 and types <= {str, int, float, bool}
        return "" if alike and not any(map(_mark, value)) else _LIST
    return _BIG_NUMBER if isinstance(value, int) and value.bit_length() > 63 else ""


def _has_field_names(value: Any) -> bool:
    """False for an empty mapping, and for one whose keys are data, such as dates."""
    return isinstance(value, dict) and bool(value) and all(map(_FIELD_NAME.fullmatch, value))


def _as_objects(value: Properties | list[Any]) -> list[Properties]:
    if isinstance(value, dict):
        return [{"key": key, "value": item} for key, item in value.items()]
    return [item if _has_field_names(item) else {_ITEM: item} for item in value]


def _stored(name: str, value: Any) -> Any:
    """A `date` is stored as a date, for Cypher to compare."""
    if name == "date" and isinstance(value, str):
        with suppress(ValueError):
            if (day := dt.date.fromisoformat(value)).isoformat() == value:
                return day
    return value
