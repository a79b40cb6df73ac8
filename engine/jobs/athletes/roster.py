"""Who is planned: ./athlete.yaml and config/athletes/, synced into the store.

Files are where people edit, and jobs read the store. Nothing here deletes: an athlete whose file
is gone is off the roster, and keeps their history.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.app.context import Context
from engine.app.environment import bundled
from engine.athlete.profile import Athlete, Profile
from engine.athlete.reading import MAX_PROFILE_BYTES, read_profile
from engine.athlete.words import closest, quoted, safe_id
from engine.errors import InputError
from engine.values import Value

EXAMPLE_FILE = "athlete.example.yaml"
ROSTER_FOLDER = "config/athletes"
_SUFFIXES = (".yaml", ".yml")


class Roster(Value):
    athlete_ids: tuple[str, ...]
    """An athlete whose file broke is still here, with their last good profile."""
    problems: tuple[str, ...] = ()
    """One for each file that could not be used."""
    warnings: tuple[str, ...] = ()


@dataclass
class _File:
    """One profile file: the athlete in force from it, and why it cannot be used as it is."""

    source: str
    athlete: Athlete | None = None
    problem: str | None = None
    warnings: list[str] = field(default_factory=list)


def sync_roster(context: Context) -> Roster:
    """Store every profile that changed. A broken file is reported, and stops nobody else."""
    files = _sync(context, _roster_paths(context.environment.project) or [bundled(EXAMPLE_FILE)])
    return Roster(
        athlete_ids=tuple(sorted(file.athlete.id for file in files if file.athlete)),
        problems=tuple(file.problem for file in files if file.problem),
        warnings=tuple(warning for file in files for warning in _warnings(context, file)),
    )


def resolve_athlete(
    context: Context, file_or_id: str | None, warn: Callable[[str], None] = lambda text: None
) -> str:
    """The id of the athlete meant, with their profile freshly synced."""
    paths = _roster_paths(context.environment.project)
    if file_or_id is None:
        file = _only_file(_sync(context, paths or [bundled(EXAMPLE_FILE)]))
    elif _names_a_file(file_or_id):
        file = _sync_with(context, paths, Path(file_or_id).expanduser())
    else:
        file = _file_of_id(context, paths, file_or_id)
    if file.problem or not file.athlete:
        raise InputError(file.problem)
    for warning in _warnings(context, file):
        warn(warning)
    return file.athlete.id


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


def find_profile(project: Path, file_or_id: str | None) -> Profile:
    """The profile meant, from the files alone: no store is opened."""
    if file_or_id and _names_a_file(file_or_id):
        return load_profile(Path(file_or_id).expanduser())
    profiles = [load_profile(path) for path in _roster_paths(project) or [bundled(EXAMPLE_FILE)]]
    meant = [one for one in profiles if file_or_id is None or one.id == safe_id(file_or_id)]
    if len(meant) != 1:
        names = ", ".join(profile.id for profile in profiles)
        raise InputError(f"The roster holds {names}. Choose one with --athlete.")
    return meant[0]


def files_not_in_force(context: Context, athletes: Sequence[Athlete]) -> list[str]:
    """Roster files that none of `athletes` came from: new, or never readable. None is read."""
    sources = (_source_of(context, path) for path in _roster_paths(context.environment.project))
    return sorted(set(sources) - {athlete.source for athlete in athletes})


def _roster_paths(project: Path) -> list[Path]:
    paths = [*sorted(project.glob("athlete.*")), *sorted((project / ROSTER_FOLDER).glob("*"))]
    return [
        path
        for path in paths
        if path.suffix.lower() in _SUFFIXES
        and not path.name.startswith((".", "~"))
        and (path.parent != project or path.stem == "athlete")
    ]


def _source_of(context: Context, path: Path) -> str:
    """Relative to the project where possible, so that the project can be moved or mounted."""
    path, project = path.parent.resolve() / path.name, context.environment.project
    return path.relative_to(project).as_posix() if path.is_relative_to(project) else str(path)


def _sync(context: Context, paths: Sequence[Path]) -> list[_File]:
    stored = {athlete.id: athlete for athlete in context.store.athletes()}
    last_good = {athlete.source: athlete for athlete in stored.values()}
    files = [_read(context, path, last_good) for path in paths]
    _refuse_duplicate_ids(files, last_good)
    in_force = {file.athlete.id for file in files if file.athlete}
    for file in files:
        if file.athlete is None:
            continue
        before = last_good.get(file.source)
        if before and before.id not in in_force:
            context.store.save_athlete(before.but(source="", problem=None))
            file.warnings.append(
                f"{file.source} was {before.id} and is now {file.athlete.id}, who is another "
                f"athlete. To keep the history and calendar events, write `id: {before.id}`."
            )
        file.athlete = file.athlete.but(problem=file.problem)
        if file.athlete != stored.get(file.athlete.id):
            context.store.save_athlete(file.athlete)
    _warn_of_shared_calendars(context, files)
    return files


def _read(context: Context, path: Path, last_good: dict[str, Athlete]) -> _File:
    source = _source_of(context, path)
    before = last_good.get(source)
    try:
        profile = load_profile(path, source)
    except InputError as error:
        return _File(source, before, str(error))
    if before and before.profile != profile and path.stat().st_size == 0:
        # A failed save must not reset an athlete to the defaults, and to the key owner's calendar.
        return _File(source, before, f"{source} is now empty. Restore it, or delete it.")
    example = path.resolve() == bundled(EXAMPLE_FILE)
    return _File(source, Athlete(profile=profile, source=source, example=example))


def _refuse_duplicate_ids(files: Sequence[_File], last_good: dict[str, Athlete]) -> None:
    """An id stays with the file that had it, so a copied file cannot take over a history."""

    def keeps_its_id(file: _File) -> bool:
        before = last_good.get(file.source)
        return bool(before and file.athlete and before.id == file.athlete.id)

    holders: dict[str, str] = {}
    for file in sorted(files, key=lambda file: not keeps_its_id(file)):
        if file.athlete and file.athlete.id in holders:
            file.problem = (
                f"{file.source} has the id {file.athlete.id}, and so has "
                f"{holders[file.athlete.id]}. Give each athlete an id of their own."
            )
            before = last_good.get(file.source)
            file.athlete = before if before and before.id not in holders else None
        if file.athlete:
            holders[file.athlete.id] = file.source


def _warn_of_shared_calendars(context: Context, files: Sequence[_File]) -> None:
    sharing = defaultdict(list)
    for file in files:
        athlete = file.athlete
        if athlete and (key := context.environment.intervals_key_for(athlete.id)):
            sharing[key, athlete.profile.intervals.athlete_id].append(file)
    for first, *others in sharing.values():
        for file in others:
            file.warnings.append(
                f"{file.source} and {first.source} deliver to the same calendar. "
                "Give each their own intervals.athlete_id."
            )


def _only_file(files: Sequence[_File]) -> _File:
    if len(files) > 1:
        names = ", ".join(file.athlete.id if file.athlete else file.source for file in files)
        raise InputError(f"The roster holds {names}. Choose one with --athlete.")
    return files[0]


def _names_a_file(text: str) -> bool:
    looks_like_one = "/" in text or "\\" in text or text.lower().endswith(_SUFFIXES)
    return looks_like_one or ("." in text and Path(text).is_file())


def _sync_with(context: Context, paths: Sequence[Path], path: Path) -> _File:
    """Sync the roster and one more file, which does not join it."""
    source = _source_of(context, path)
    others = [other for other in paths if _source_of(context, other) != source]
    return _sync(context, [*others, path])[-1]


def _file_of_id(context: Context, paths: Sequence[Path], typed: str) -> _File:
    wanted = safe_id(typed)
    files = _sync(context, paths)
    by_name = {safe_id(Path(file.source).stem): file for file in files}
    if file := (by_name | {file.athlete.id: file for file in files if file.athlete}).get(wanted):
        return file
    if athlete := context.store.athlete(wanted):
        path = context.environment.project / athlete.source
        if path.is_file():
            return _sync_with(context, paths, path)
        return _File(athlete.source, athlete)
    if wanted == load_profile(bundled(EXAMPLE_FILE)).id:
        return _sync_with(context, paths, bundled(EXAMPLE_FILE))
    known = [athlete.id for athlete in context.store.athletes()]
    near = closest(wanted, known)
    fix = f"Did you mean {near}?" if near else f"Known: {', '.join(known) or 'nobody yet'}."
    problems = [file.problem for file in files if file.problem]
    raise InputError("\n".join([f"There is no athlete or file {quoted(typed)}. {fix}", *problems]))


def _warnings(context: Context, file: _File) -> Iterator[str]:
    yield from file.warnings
    strength = file.athlete.profile.strength if file.athlete else None
    if not strength or not strength.excluded_exercises:
        return
    from engine.jobs.logbook.catalogue import load_catalogue

    catalogue = load_catalogue(context)
    for name in strength.excluded_exercises:
        if catalogue.covered_as_spelt(name):
            continue
        covered = catalogue.covered_by(name)
        if guessed := [exercise.name for exercise in catalogue if exercise.id in covered]:
            more = f" and {len(guessed) - 1} more" * (len(guessed) > 1)
            outcome = f"It is read as a misspelling, and rules out {guessed[0]}{more}."
        elif near := catalogue.suggest(name):
            outcome = f"Did you mean {near[0]}? As it is, it rules out nothing."
        else:
            outcome = "It rules out nothing. `microcycle exercises find WORD` looks names up."
        yield f"{file.source}: excluded exercise {quoted(name)} is not in the catalogue. {outcome}"
