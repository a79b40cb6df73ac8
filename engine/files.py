"""Reading a user's file no further than a limit, and writing one whole or not at all."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import InputError


def read_start(path: Path, most_bytes: int, name: str | None = None) -> bytes:
    """Up to one byte more than `most_bytes`, by which the caller knows a file that is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(
            f"{name or path} cannot be read: {error.strerror}. Check the path."
        ) from None


def write_whole(path: Path, text: str, *, private: bool = False) -> None:
    """Whatever happens, `path` holds its old content or all of the new."""
    with TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        partial = Path(folder, path.name)
        partial.touch(mode=0o600 if private else 0o666)
        with partial.open("wb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
