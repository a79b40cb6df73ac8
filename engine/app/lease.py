"""Keeps two jobs from changing one athlete at once, on one machine or on several."""

import datetime as dt
import socket
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from engine.app.journal import Standing
from engine.errors import TransientError
from engine.store.protocol import Store
from engine.values import digest

_MANY = "several athletes"


class AthleteBusyError(TransientError):
    """Another job holds the athlete's lease."""


@contextmanager
def hold_lease(store: Store, home: Path, athlete_id: str, minutes: float) -> Iterator[None]:
    """Hold the store's lease in the name of this machine, behind a file lock.

    The system frees a file lock when its process dies, so the next job here takes over at once.
    Jobs on other machines wait for the lease to expire.
    """
    with _locked(home, athlete_id):
        holder = _holder(home)
        if not _acquire(store, athlete_id, holder, minutes):
            with suppress(AthleteBusyError), _locked(home, _MANY):  # free, so its job has died
                store.release_lease(athlete_id, _holder(home, _MANY))
            _require(store, athlete_id, holder, minutes)
        try:
            _forget_standing(store, athlete_id)
            yield
        finally:
            store.release_lease(athlete_id, holder)


@contextmanager
def hold_leases(
    store: Store, home: Path, athlete_ids: Iterable[str], minutes: float
) -> Iterator[None]:
    """Hold many leases behind one file lock, since a process may keep only so many files open."""
    holder = _holder(home, _MANY)
    with _locked(home, _MANY), ExitStack() as held:
        for athlete_id in athlete_ids:
            with _locked(home, athlete_id):
                if not _acquire(store, athlete_id, holder, minutes):
                    store.release_lease(athlete_id, _holder(home))  # left by a job that died here
                    _require(store, athlete_id, holder, minutes)
            held.callback(store.release_lease, athlete_id, holder)
            _forget_standing(store, athlete_id)
        yield


def _forget_standing(store: Store, athlete_id: str) -> None:
    """Whoever holds the lease may change what it was worked out from."""
    if kept := store.find(Standing, athlete_id):
        store.commit(athlete_id, delete=kept)


@contextmanager
def _locked(home: Path, name: str) -> Iterator[None]:
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(home / "locks" / digest(name), blocking=False))
        except Timeout:
            raise AthleteBusyError(
                f"Another job is changing {name}. Try again when it has finished."
            ) from None
        yield


def _holder(home: Path, *role: str) -> str:
    return digest(socket.gethostname(), home, *role)


def _acquire(store: Store, athlete_id: str, holder: str, minutes: float) -> bool:
    # The real clock, not a replay's: the lease must still expire after a crash.
    now = dt.datetime.now(dt.UTC)
    return store.acquire_lease(athlete_id, holder, now, now + dt.timedelta(minutes=minutes))


def _require(store: Store, athlete_id: str, holder: str, minutes: float) -> None:
    if not _acquire(store, athlete_id, holder, minutes):
        raise AthleteBusyError(
            f"Another job is changing {athlete_id} from another machine, or restoring them. Try "
            f"again shortly; if that job died, its hold ends within {minutes:g} minutes."
        )
