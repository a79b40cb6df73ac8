"""What a coach's key can read of its own: their athletes, and their workout library."""

from pydantic import OnErrorOmit

from engine.intervals.client import read_list
from engine.intervals.lenient import Reply, TextId
from engine.intervals.transport import Transport


class CoachedAthlete(Reply):
    id: TextId
    name: str = ""
    icu_permission: str | None = None


class FolderWorkout(Reply):
    name: str = ""
    type: str = ""
    description: str = ""


class LibraryFolder(Reply):
    id: TextId
    name: str = ""
    children: tuple[OnErrorOmit[FolderWorkout], ...] = ()


class CoachClient:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def athletes(self) -> list[CoachedAthlete]:
        """The key's owner, and everyone whom they coach or follow."""
        return read_list(CoachedAthlete, self._transport.read("/athletes"))

    def folders(self) -> list[LibraryFolder]:
        return read_list(LibraryFolder, self._transport.read("/athlete/0/folders"))
