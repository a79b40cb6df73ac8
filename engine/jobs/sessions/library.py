"""The ride library, and rides saved as files."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from engine.app.context import Context
from engine.athlete.words import quoted
from engine.cycling.library import RECENT, LibraryRide, oldest_first, shelved
from engine.cycling.text.syntax import render
from engine.cycling.text.zwo import to_zwo
from engine.cycling.workout import Ride
from engine.errors import InputError
from engine.files import write_whole
from engine.store.protocol import NOBODY

_SHORTEST_ID = 4


def library(context: Context) -> list[LibraryRide]:
    """Every ride, oldest first."""
    return oldest_first(context.store.find(LibraryRide, NOBODY))


def lately(context: Context) -> list[LibraryRide]:
    return oldest_first(context.store.find(LibraryRide, NOBODY, context.now.date() - RECENT))


def library_ride(context: Context, ride_id: str) -> LibraryRide:
    """The ride with this id, or the only one whose id starts so."""
    wanted = ride_id.strip().lower()
    found = [entry for entry in library(context) if entry.id.startswith(wanted)]
    if len(found) != 1 or len(wanted) < _SHORTEST_ID:
        raise InputError(
            f"{quoted(ride_id)} does not name one ride in the library. "
            "`microcycle library list` shows the ids."
        )
    return found[0]


def keep(context: Context, rides: Sequence[Ride]) -> list[LibraryRide]:
    serials = count(1 + max((entry.serial for entry in lately(context)), default=0))
    entries = [shelved(ride, context.now.date(), next(serials)) for ride in rides]
    context.store.commit(NOBODY, save={entry.id: entry for entry in entries}.values())
    return entries


def save_files(entry: LibraryRide, folder: Path, *, md: bool, zwo: bool) -> list[Path]:
    """Write the ride under its intention, such as `tempo/`. An edited file is never replaced."""
    ride = entry.ride
    texts = {"md": render(ride) + "\n"} if md else {}
    if zwo:
        texts["zwo"] = to_zwo(ride)
    stem = f"{entry.date}_{ride.mode}_{ride.zone}_{round(ride.duration_s / 60)}min_{entry.id}"
    return [_write(folder / ride.zone, stem, suffix, text) for suffix, text in texts.items()]


def _write(folder: Path, stem: str, suffix: str, text: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{stem}{'' if n == 1 else f'-{n}'}.{suffix}" for n in count(1))
    path = next(p for p in paths if not p.exists() or p.read_bytes() == text.encode())
    write_whole(path, text)
    return path
