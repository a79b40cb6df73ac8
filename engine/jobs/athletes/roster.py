"""Who is planned: ./athlete.yaml and config/athletes/, synced into the store.

Files are where people edit, and jobs read the store. Nothing here deletes: an athlete whose file
is gone is off the roster, and keeps their history.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from engine.app.context import Context
from engine.app.environment import bundled
from engine.athlete.profile import Athlete, Profile
from engine.athlete.words import closest, quoted, safe_id
from engine.errors import InputError
from engine.jobs.athletes.files import (
    EXAMPLE_FILE,
    SUFFIXES,
    ProfileFile,
    glance_at,
    id_from_name,
    is_in_project,
    load_profile,
    roster_files,
    roster_sources,
    source_of,
)
from engine.jobs.athletes.syncing import SyncedFile, roster_order, sources_by_id, sync_files
from engine.values import Value


class Roster(Value):
    athlete_ids: tuple[str, ...]
    """An athlete whose file broke is still here, with their last good profile."""
    problems: tuple[str, ...] = ()
    """One for each file that could not be used."""
    warnings: tuple[str, ...] = ()


def sync_roster(context: Context) -> Roster:
    """Store every profile that changed. A broken file is reported, and stops nobody else."""
    files = sync_files(context, _roster_or_example(context.environment.project))
    return Roster(
        athlete_ids=tuple(sorted(file.athlete.id for file in files if file.athlete)),
        problems=tuple(file.problem for file in files if file.problem),
        warnings=tuple(warning for file in files for warning in _warnings(context, file)),
    )


def resolve_athlete(
    context: Context, file_or_id: str | None, warn: Callable[[str], None] = lambda text: None
) -> str:
    """The id of the athlete meant, with their profile freshly synced. Others' are left unread."""
    project = context.environment.project
    with context.remembering():
        if file_or_id is None:
            only, *others = _roster_or_example(project)
            if others:
                raise _choose_among(context.remembered(roster_files))
            file = _synced(context, only)
        elif _names_a_file(file_or_id):
            file = _synced(context, source_of(project, Path(file_or_id).expanduser()))
        else:
            file = _file_of_id(context, file_or_id)
    if file.problem or not file.athlete:
        raise InputError(file.problem)
    for warning in _warnings(context, file):
        warn(warning)
    return file.athlete.id


def sync_athlete(context: Context, athlete_id: str) -> SyncedFile | None:
    """The file of this project that is in force for that id, freshly synced."""
    claiming = context.remembered(sources_by_id).get(athlete_id, [])
    stored = context.store.athlete(athlete_id)
    here = stored and (_is_on_roster(context, stored.source) or is_in_project(context, stored))
    files = sync_files(context, [*claiming, stored.source] if stored and here else claiming)
    file = next((one for one in files if one.athlete and one.athlete.id == athlete_id), None)
    if file is None:
        return next((one for one in files if one.source in claiming and one.problem), None)
    file.warnings += [one.problem for one in files if one is not file and one.problem]
    return file


def find_profile(project: Path, file_or_id: str | None) -> Profile:
    """The profile meant, from the files alone: no store is opened."""
    if file_or_id and _names_a_file(file_or_id):
        return load_profile(Path(file_or_id).expanduser())
    files = [glance_at(project, source) for source in _roster_or_example(project)]
    meant = [file for file in files if file_or_id is None or file.id == safe_id(file_or_id)]
    if len(meant) != 1:
        raise _choose_among(files)
    return load_profile(project / meant[0].source)


def files_not_in_force(context: Context, athletes: Sequence[Athlete]) -> list[str]:
    """Roster files that none of `athletes` came from: new, or never readable."""
    in_force = {athlete.source for athlete in athletes if is_in_project(context, athlete)}
    return sorted(set(roster_sources(context.environment.project)) - in_force)


def _roster_or_example(project: Path) -> list[str]:
    return roster_sources(project) or [source_of(project, bundled(EXAMPLE_FILE))]


def _is_on_roster(context: Context, source: str) -> bool:
    return source in context.remembered(roster_order)


def _choose_among(files: Iterable[ProfileFile]) -> InputError:
    names = ", ".join(file.id for file in files)
    return InputError(f"The roster holds {names}. Choose one with --athlete.")


def _names_a_file(text: str) -> bool:
    looks_like_one = "/" in text or "\\" in text or text.lower().endswith(SUFFIXES)
    return looks_like_one or ("." in text and Path(text).is_file())


def _synced(context: Context, source: str) -> SyncedFile:
    """A file from elsewhere does not join the roster."""
    files = sync_files(context, [source])
    file = next(one for one in files if one.source == source)
    file.warnings += [one.problem for one in files if one is not file and one.problem]
    return file


def _file_of_id(context: Context, typed: str) -> SyncedFile:
    """An id that anybody has is never taken for the name of a file."""
    wanted, project = safe_id(typed), context.environment.project
    if file := sync_athlete(context, wanted):
        return file
    athlete = context.store.athlete(wanted)
    if athlete and not athlete.example:
        note = f"No file of this project has the id {wanted}, so their stored profile is used."
        return SyncedFile(athlete.source, athlete, athlete, warnings=[note] * bool(athlete.source))
    files = context.remembered(roster_files)
    if source := next((one.source for one in files if id_from_name(one.source) == wanted), None):
        file = _synced(context, source)
        if file.athlete and file.athlete.id != wanted:
            file.warnings.append(f"{quoted(typed)} is read as {source}, who is {file.athlete.id}.")
        return file
    if wanted == glance_at(project, str(bundled(EXAMPLE_FILE))).id:
        return _synced(context, source_of(project, bundled(EXAMPLE_FILE)))
    known = sorted({one.id for one in files} | {one.id for one in context.store.athletes()})
    near = closest(wanted, known)
    fix = f"Did you mean {near}?" if near else f"Known: {', '.join(known) or 'nobody yet'}."
    raise InputError(f"There is no athlete or file {quoted(typed)}. {fix}")


def _warnings(context: Context, file: SyncedFile) -> Iterator[str]:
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
