"""The backup file: every document as JSON, whichever database it came from."""

import json
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Literal

from pydantic import Field, ValidationError
from pydantic_core import from_json

from engine.errors import InputError
from engine.files import read_start, write_whole
from engine.store.documents import Document, StoreError, first_fault
from engine.store.formats import CURRENT, Format
from engine.text import START_BYTES, decode_text
from engine.values import Value

_LARGEST_MB = 1024
_END = re.compile(
    rb'[\]\d"][\s\0]*\}[\s\0\x1a]*\Z'
)  # as written, or with its keys in another order


class _Archive(Value):
    application: Literal["microcycle"]
    format: int = Field(ge=1, strict=True)
    documents: list[Document] = Field(fail_fast=True)


def write_archive(path: Path, documents: Sequence[Document], version: int) -> None:
    """One document a line. The file appears whole or not at all, and only its owner can read it."""
    lines = ",\n".join(json.dumps(vars(document), ensure_ascii=False) for document in documents)
    text = f'{{"application": "microcycle", "format": {version}, "documents": [\n{lines}\n]}}\n'
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, text, private=True)


def read_archive(path: Path, current: Format = CURRENT) -> list[Document]:
    """The file's documents, brought up to the current format."""
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    if path.stat().st_size > _LARGEST_MB * 2**20:
        raise InputError(
            f"{path} is larger than {_LARGEST_MB} MB. Back up one athlete at a time with --athlete."
        )
    if path.stat().st_size > START_BYTES:
        _check_ends(path, current)
    archive = _checked(_parsed(path.read_bytes(), path), path, current)
    return current.upgrade(archive.documents, archive.format)


def _check_ends(path: Path, current: Format) -> None:
    """Refuse a long file that starts or ends as no backup does, without reading it all."""
    start = _parsed(read_start(path, START_BYTES - 1), path, partial=True)
    if isinstance(start, dict) and isinstance(documents := start.get("documents"), list):
        # Keys that an editor moved below the documents are checked with the whole file.
        start = {"application": "microcycle", "format": 1} | start | {"documents": documents[:-1]}
    _checked(start, path, current)
    with path.open("rb") as file:
        file.seek(-1024, os.SEEK_END)
        if not _END.search(file.read()):
            raise InputError(f"{path} was cut short. Use another backup.")


def _checked(content: object, path: Path, current: Format) -> _Archive:
    if not isinstance(content, dict) or content.get("application") != "microcycle":
        raise InputError(f"{path} is not a Microcycle backup. Make one with `microcycle backup`.")
    try:
        if isinstance(content.get("format"), int):
            current.refuse_newer(content["format"], str(path))
        return _Archive.model_validate(content)
    except StoreError as error:
        raise InputError(str(error)) from None
    except ValidationError as error:
        raise InputError(f"{path} is damaged ({first_fault(error)}). Use another backup.") from None


def unused_path(folder: Path, stem: str) -> Path:
    names = (f"{stem}.json" if n == 1 else f"{stem}-{n}.json" for n in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def _parsed(data: bytes, path: Path, *, partial: bool = False) -> object:
    try:
        return from_json(decode_text(data, str(path)), allow_partial=partial)
    except ValueError as error:
        raise InputError(
            f"{path} is not a Microcycle backup, or was cut short ({error}). Use another backup."
        ) from None
