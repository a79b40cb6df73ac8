"""A project's profile files, and whose each one is.

A path says nothing about who an athlete is: a backup, or another project on the same store, may
name an `athlete.yaml` too. A file belongs to the id that it holds, or held when it was last good.
"""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.app.context import Context
from engine.athlete.profile import Athlete, Profile
from engine.athlete.reading import MAX_PROFILE_BYTES, read_profile
from engine.athlete.words import safe_id
from engine.errors import InputError
from engine.files import write_whole
from engine.values import digest

EXAMPLE_FILE = "athlete.example.yaml"
ROSTER_FOLDER = "config/athletes"
SUFFIXES = (".yaml", ".yml")
KEY_OWNER = "0"

_ID_KEY = re.compile(rb"""id["']?[ \t]*:([^\r\n#,}]*)""")
_BEFORE_ACCOUNT = re.compile(rb"athlete[ _-]*$")
_BEFORE_ID = re.compile(rb"""(?:^|[{,])\s*["']?$""")
_PLAIN_VALUE = re.compile(rb"""\s*["']?(\w[\w .-]*?)["']?\s*""")


@dataclass(frozen=True)
class ProfileFile:
    """A file at a glance, which is enough to tell whether a job has to read it."""

    source: str
    id: str
    account_id: str


class LastGood(NamedTuple):
    """What this project last stored from a file."""

    athlete_id: str
    profile_digest: str

    @classmethod
    def of(cls, profile: Profile) -> "LastGood":
        return cls(profile.id, digest(profile.model_dump_json(exclude_defaults=True)))


def load_profile(path: Path, name: str | None = None) -> Profile:
    """Read one file, and store nothing. Messages call it `name`."""
    name = name or str(path)
    try:
        if not path.is_file():
            raise InputError(f"There is no file {name}. Check the path, or run `microcycle init`.")
        with path.open("rb") as file:
            data = file.read(MAX_PROFILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the file.") from None
    return read_profile(data, name, default_id=safe_id(path.stem))


def roster_sources(project: Path) -> list[str]:
    """./athlete.yaml and the files in config/athletes/, relative to the project."""
    own = [name for name in _profiles_in(project) if name.rpartition(".")[0] == "athlete"]
    return [*own, *(f"{ROSTER_FOLDER}/{name}" for name in _profiles_in(project / ROSTER_FOLDER))]


def source_of(project: Path, path: Path) -> str:
    """Relative to the project where possible, so that the project can be moved or mounted."""
    path = path.parent.resolve() / path.name
    return path.relative_to(project).as_posix() if path.is_relative_to(project) else str(path)


def id_from_name(source: str) -> str:
    return safe_id(os.path.splitext(os.path.basename(source))[0])  # noqa: PTH119, PTH122


def roster_files(context: Context) -> list[ProfileFile]:
    project = context.environment.project
    return [glance_at(project, source) for source in roster_sources(project)]


def glance_at(project: Path, source: str) -> ProfileFile:
    """The id and the account, if they are written plainly; otherwise the whole file is read.

    Parsing takes a hundred times as long, which one athlete's job cannot spend on a large roster.
    """
    try:
        with open(os.path.join(project, source), "rb", buffering=0) as file:  # noqa: PTH118, PTH123
            text = file.read(MAX_PROFILE_BYTES).lower().removeprefix(b"\xef\xbb\xbf")
    except OSError:
        text = b""
    ids, accounts, plain = _ids_and_accounts(text)
    if not plain:
        with suppress(InputError):
            profile = load_profile(project / source)
            return ProfileFile(source, profile.id, profile.intervals.athlete_id)
    athlete_id = safe_id(ids[0]) if ids else id_from_name(source)
    return ProfileFile(source, athlete_id, accounts[0] if accounts else KEY_OWNER)


def is_in_project(context: Context, athlete: Athlete) -> bool:
    """Whether the file that the athlete was read from is here, and is still theirs."""
    project = context.environment.project
    if not (project / athlete.source).is_file():
        return False
    remembered = last_good(context, athlete.source)
    if remembered is None and Path(athlete.source).is_absolute() and not athlete.example:
        return False
    if glance_at(project, athlete.source).id == athlete.id:
        return True
    return bool(athlete.problem and remembered and remembered.athlete_id == athlete.id)


def last_good(context: Context, source: str) -> LastGood | None:
    try:
        athlete_id, profile_digest = _memory_of(context, source).read_text("utf-8").split()
    except (OSError, ValueError):
        return None
    return LastGood(athlete_id, profile_digest)


def remember(context: Context, source: str, profile: Profile) -> None:
    """Kept in the home, because other projects may share the store and backups travel."""
    if (now := LastGood.of(profile)) == last_good(context, source):
        return
    path = _memory_of(context, source)
    context.environment.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(exist_ok=True)
    write_whole(path, " ".join(now))


def _memory_of(context: Context, source: str) -> Path:
    home, project = context.environment.home, context.environment.project
    whose = "" if home.parent == project else project  # a project may move with its home in it
    return home / "profiles" / digest(os.fsencode(whose), os.fsencode(source))


def _profiles_in(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
    return sorted(n for n in names if n.lower().endswith(SUFFIXES) and n[0] not in ".~")


def _ids_and_accounts(text: bytes) -> tuple[list[str], list[str], bool]:
    """The values of `id` and `athlete_id`, and whether they can be read in no other way."""
    ids: list[str] = []
    accounts: list[str] = []
    plain = b"\0" not in text
    for match in _ID_KEY.finditer(text):
        before = text[text.rfind(b"\n", 0, match.start()) + 1 : match.start()]
        value = _PLAIN_VALUE.fullmatch(match[1])
        if before.lstrip().startswith(b"#") and b"\r" not in before:
            continue
        if value and _BEFORE_ACCOUNT.search(before) and b"#" not in before:
            accounts.append(value[1].decode())
        elif value and _BEFORE_ID.search(before):
            ids.append(value[1].decode())
            plain &= not before.strip(b" \"'") and value[1] != b"null"
        else:
            plain = False
    return ids, accounts, plain and len(ids) <= 1 and len(accounts) <= 1
