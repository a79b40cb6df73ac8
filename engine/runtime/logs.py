"""Keeps Airflow's log folder from growing for as long as it runs. Airflow prunes nothing itself."""

import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

KEPT_DAYS = 60
LARGEST_BYTES = 10 * 2**20

_DAY_S = 24 * 3600


def prune_logs(folder: Path, now_s: float) -> None:
    """Delete old logs of tasks and of parsing, and roll over a component's log that is large.

    A file that is in the way is left for next time: tidying must never stop the schedules.
    """
    oldest_s = now_s - KEPT_DAYS * _DAY_S
    for path in folder.glob("*"):
        with suppress(OSError):
            if path.is_dir():
                _delete_old(path, oldest_s)
            elif path.suffix == ".log" and path.stat().st_size > LARGEST_BYTES:
                # By copying, since the process that appends to it holds it open.
                shutil.copyfile(path, path.with_suffix(".log.1"))
                os.truncate(path, 0)


def _delete_old(path: Path, oldest_s: float) -> None:
    """A new folder stays even if it is empty, since a task may be about to write in it."""
    with suppress(OSError):
        found = path.lstat()
        is_folder = stat.S_ISDIR(found.st_mode)
        for inner in path.iterdir() if is_folder else ():
            _delete_old(inner, oldest_s)
        if found.st_mtime < oldest_s:
            (path.rmdir if is_folder else path.unlink)()
