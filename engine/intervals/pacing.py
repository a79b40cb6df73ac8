"""Keeps every process that shares a home under the service's rate limit."""

import time
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

DEFAULT_RATE_PER_S = 8.0
"""The service allows 10 calls a second from one address. The rest is room for jitter."""

_LONGEST_QUEUE_S = 120


@dataclass(frozen=True)
class Pacer:
    """Hands out evenly spaced turns. The file holds the time of the next free one."""

    path: Path
    rate_per_s: float = DEFAULT_RATE_PER_S

    def wait_for_turn(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock")):
            now = time.time()
            turn = self._next_free()
            if not now < turn < now + _LONGEST_QUEUE_S:  # further off, the clock was set back
                turn = now
            # In place: some file systems go to the disk for a file that is cut and written again.
            self.path.touch()
            with self.path.open("r+") as file:
                file.write(f"{turn + 1 / self.rate_per_s!r:<32}")
                file.truncate()
        time.sleep(max(0.0, turn - time.time()))

    def _next_free(self) -> float:
        try:
            return float(self.path.read_text())
        except (FileNotFoundError, ValueError):
            return 0.0
