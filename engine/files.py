"""Reading a user's file no further than a limit, and writing one whole or not at all."""

import errno
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import InputError, MicrocycleError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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
    target = path.resolve()  # a link stays a link
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".partial-") as folder:
            partial = Path(folder, target.name)
            partial.touch(mode=0o600 if private else 0o666)
            with partial.open("wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(file.fileno())
            if target.exists() and not private:
                shutil.copymode(target, partial)
            partial.replace(target)
    except OSError as error:
        fix = "Check the path and its permissions."
        raise MicrocycleError(
            f"{path} was not written, and is as it was. "
            f"{full_disk(error) or f'{error.strerror}. {fix}'}"
        ) from None


def full_disk(error: OSError) -> str | None:
    """What to tell the user, if that is the cause."""
    if error.errno not in _NO_ROOM:
        return None
    return f"The disk is full ({error.strerror}). Free some space, then try again."
