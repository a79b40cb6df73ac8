"""Child processes that never outlive the command that started them."""

import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psutil

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass
class Children:
    """On leaving, asks each child to stop, the newest first, and kills whatever remains.

    Inside the block SIGTERM and a closed terminal raise KeyboardInterrupt, as Ctrl-C does.
    """

    folder: Path
    variables: Mapping[str, str]
    stop_signal: signal.Signals
    grace_s: float
    _started: list[subprocess.Popen[bytes]] = field(default_factory=list)
    _handlers: dict[signal.Signals, Any] = field(default_factory=dict)

    def __enter__(self) -> Self:
        self._handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
        under_nohup = self._handlers[signal.SIGHUP] is signal.SIG_IGN
        for number in _STOP_SIGNALS:
            if not (number is signal.SIGHUP and under_nohup):
                signal.signal(number, signal.default_int_handler)
        return self

    def __exit__(self, *_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)  # a second Ctrl-C must not abandon the rest
        try:
            for child in reversed(self._started):
                self._stop(child)
        finally:
            for number, handler in self._handlers.items():
                signal.signal(number, handler)

    def start(self, command: Sequence[str], log: Path) -> subprocess.Popen[bytes]:
        """Start it in a session of its own, by which even its orphans can be found."""
        log.write_bytes(b"")
        with log.open("ab") as output:  # appending, so that it can be emptied while the child runs
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.variables,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        self._started.append(child)
        return child

    def _stop(self, child: subprocess.Popen[bytes]) -> None:
        child.send_signal(self.stop_signal)
        with suppress(subprocess.TimeoutExpired):
            child.wait(self.grace_s)
        remaining = _session(child.pid)
        for process in remaining:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        child.wait()
        psutil.wait_procs(remaining, timeout=2)


def _session(leader: int) -> list[psutil.Process]:
    members = []
    for process in psutil.process_iter():
        with suppress(OSError):
            if os.getsid(process.pid) == leader:
                members.append(process)
    return members
