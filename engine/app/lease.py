"""Keeps two jobs from changing one athlete at once, on one machine or on several."""

import datetime as dt
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from engine.errors import TransientError
from engine.store.protocol import Store
from engine.values import digest


class AthleteBusyError(TransientError):
    """Another job holds the athlete's lease."""


@contextmanager
def hold_lease(store: Store, home: Path, athlete_id: str, minutes: float) -> Iterator[None]:
    """Hold the store's lease in the name of this machine, behind a file lock.

    The system frees a file lock when its process dies, so the next job here takes over at once.
    Jobs on other machines wait for the lease to expire.
    """
    holder = digest(socket.gethostname(), home)
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(home / "locks" / digest(athlete_id), blocking=False))
        except Timeout:
            raise AthleteBusyError(
                f"Another job is changing {athlete_id}. Try again when it has finished."
            ) from None
        # The real clock, not a replay's: the lease must still expire after a crash.
        now = dt.datetime.now(dt.UTC)
        if not store.acquire_lease(athlete_id, holder, now, now + dt.timedelta(minutes=minutes)):
            raise AthleteBusyError(
                f"Another job is changing {athlete_id} from another machine. Try again shortly; "
                f"if that job died, its hold ends within {minutes:g} minutes."
            )
        held.callback(store.release_lease, athlete_id, holder)
        yield
