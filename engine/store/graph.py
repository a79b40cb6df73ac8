"""Documents as nodes and relationships, and back, with nothing lost.

A document is a node, and so are the parts of it that `graph_schema` lists, since people query
those. Any other object or series is one property that holds its JSON, so a new field or record
needs nothing here.

Properties that start with `_` are bookkeeping. `_fields` lists an object's fields in order, since
Neo4j keeps neither order nor nulls, `_path` says where a part belongs in its document, and
`_revision` ties the parts to the root that they were written with.
"""

import datetime as dt
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from engine.store import graph_schema as schema
from engine.store.documents import Document, Key
from engine.store.protocol import NOBODY
from engine.values import digest

Properties = dict[str, Any]

# A mark after a name in `_fields` says that the value is not simply the property of that name.
_OBJECT, _LIST, _JSON = ":object", ":list", ":json"
# Only format 1 wrote these. They are read so that it can be migrated.
_ENTRIES, _BIG_NUMBER, _WRAPPED_ITEM = ":entries", ":number", "_item"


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
        properties = self.roots[exercise.key].properties
        del properties["_fields"]
        properties["_built_in"] = edition_of(exercise)

    def _root(self, key: Key) -> Node:
        """Until a document fills it, it is only somewhere for relationships to end."""
        if key not in self.roots:
            identity = {"_owner": key.owner, "_kind": key.kind, "_id": key.id, "id": key.id}
            self.roots[key] = Node(schema.root_label(key.kind), identity)
        return self.roots[key]

    def _fill(self, node: Node, data: Properties, root: Node, path: str) -> None:
        fields = []
        for name, value in data.items():
            link, mark = schema.PARTS.get((node.label, name)), ""
            if link and isinstance(value, dict):
                mark = _OBJECT
                self._add_part(node, link, value, root, path + name)
            elif link and value:
                mark = _LIST
                for position, item in enumerate(value):
                    part = self._add_part(node, link, item, root, f"{path}{name}.{position}")
                    part.properties["_position"] = position
            elif not _fits_a_property(value):
                mark, node.properties[name] = _JSON, to_json(value).decode()
            elif value is not None:
                node.properties[name] = _stored(name, value)
                self._add_references(node, name, value, root)
            fields.append(name + mark)
        node.properties["_fields"] = " ".join(fields)

    def _add_part(
        self, parent: Node, link: schema.Link, data: Properties, root: Node, path: str
    ) -> Node:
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


def edition_of(exercise: Document) -> str:
    """It changes when a release changes what the catalogue says of a built-in exercise."""
    return digest(exercise.data)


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
        elif mark == _JSON:
            value = from_json(node[name])
        elif mark == _ENTRIES:
            value = {entry["key"]: entry["value"] for entry in _read_items(parts, path + name)}
        elif mark == _BIG_NUMBER:
            value = int(node[name])
        elif name == "date" and hasattr(value, "iso_format"):
            value = node[name].iso_format()
        data[name] = value
    return data.get(_WRAPPED_ITEM, data)


def _read_items(parts: dict[str, Properties], path: str) -> Iterator[Any]:
    position = 0
    while part := parts.get(f"{path}.{position}"):
        yield _read_object(part, parts, f"{path}.{position}.")
        position += 1


def _fits_a_property(value: Any) -> bool:
    """Neo4j holds scalars, and lists of one type of scalar."""
    if isinstance(value, list):
        types = set(map(type, value))
        alike = len(types) <= 1 and types <= {str, int, float, bool}
        return alike and all(map(_fits_a_property, value))
    return value.bit_length() < 64 if isinstance(value, int) else not isinstance(value, dict)


def _stored(name: str, value: Any) -> Any:
    """A `date` is stored as a date, for Cypher to compare."""
    if name == "date" and isinstance(value, str):
        with suppress(ValueError):
            if (day := dt.date.fromisoformat(value)).isoformat() == value:
                return day
    return value
