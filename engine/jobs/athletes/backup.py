"""Backing the store up, restoring it, and removing an athlete from it."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from engine.app.context import Context
from engine.app.kinds import stored_kinds
from engine.app.stores import backups_folder, reports_folder
from engine.athlete.profile import Athlete
from engine.delivery.events import CalendarLink
from engine.errors import InputError
from engine.jobs.athletes.files import last_good, load_profile
from engine.store.archive import read_archive, unused_path, write_archive
from engine.store.documents import Document, first_fault
from engine.store.formats import CURRENT
from engine.store.protocol import NOBODY
from engine.strength.exercise import Exercise
from engine.values import Value


class Backup(Value):
    path: Path
    athletes: tuple[str, ...]
    documents: int


class Restored(Value):
    athletes: tuple[str, ...]
    documents: int
    changed: bool
    """False when the store already held exactly this."""
    replaced: Backup | None = None
    """The whole store as it was, if anything was overwritten."""


class Removed(Value):
    athlete_id: str
    profile_file: Path | None
    """Still there, so the athlete comes back, with no history, unless it is deleted too."""


def back_up(
    context: Context,
    path: Path | None = None,
    athlete_id: str | None = None,
    *,
    overwrite: bool = False,
) -> Backup:
    """Write the store, or one athlete with the exercises users added, to a file."""
    if path is None or path.is_dir():
        stem = f"{athlete_id or 'microcycle'}-{context.now.date()}"
        path = unused_path(path or backups_folder(context.environment), stem)
    elif path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file. Give the name of a file or a folder.")
    elif path.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or add --force.")
    return _write(path, _of_athlete(context.store.export(), athlete_id))


def restore(
    context: Context, path: Path, athlete_id: str | None = None, *, replace: bool = False
) -> Restored:
    """Make each athlete in the backup what they were then. Other athletes are left alone."""
    wanted = _read_backup(path, athlete_id)
    athletes = _owners(wanted)
    with context.leases(athletes):
        stored = context.store.export()
        keys, owners = {document.key for document in wanted}, set(athletes)
        covered = [_comparable(d) for d in stored if d.owner in owners or d.key in keys]
        wanted = _leaving_calendars_to([d for d in stored if d.owner not in owners], wanted)
        lost = _missing_from(wanted, covered)
        if lost and not replace:
            raise InputError(
                f"Restoring would overwrite what the store holds for {_describe(lost)}. Nothing "
                "was changed. Add --replace to do so; the store is then backed up first."
            )
        kept = unused_path(backups_folder(context.environment), "before-restore")
        replaced = _write(kept, stored) if lost else None
        if changed := bool(lost or _missing_from(covered, wanted)):
            context.store.load(wanted, replacing=athletes)
    return Restored(athletes=athletes, documents=len(wanted), changed=changed, replaced=replaced)


def remove_athlete(context: Context, athlete_id: str) -> Removed:
    """Delete the athlete's records and reports. Their file, calendar and backups are theirs."""
    athlete = context.athlete(athlete_id)
    with context.lease(athlete_id):
        with suppress(FileNotFoundError):
            shutil.rmtree(reports_folder(context.environment, athlete_id))
        context.store.remove_athlete(athlete_id)
    file = context.environment.project / athlete.source
    remains = file.is_file() and not athlete.example and not _is_anothers(context, athlete)
    return Removed(athlete_id=athlete_id, profile_file=file if remains else None)


def _is_anothers(context: Context, athlete: Athlete) -> bool:
    """Whether the file at the athlete's path now stands for someone else."""
    try:
        return load_profile(context.environment.project / athlete.source).id != athlete.id
    except InputError:
        remembered = last_good(context, athlete.source)
        return remembered is not None and remembered.athlete_id != athlete.id


def _leaving_calendars_to(others: Sequence[Document], wanted: Sequence[Document]) -> list[Document]:
    """A backup's claim on a calendar lapses if someone else in the store has that calendar now."""

    def claimed(document: Document) -> str | None:
        is_claim = document.kind == CalendarLink.stored_as and document.data.get("address")
        return document.data.get("account_id") if is_claim else None

    taken = set(filter(None, map(claimed, others)))
    return [
        Document(*d.key, d.data | {"address": ""}) if claimed(d) in taken else d for d in wanted
    ]


def _write(path: Path, documents: Sequence[Document]) -> Backup:
    write_archive(path, documents, CURRENT.version)
    return Backup(path=path.resolve(), athletes=_owners(documents), documents=len(documents))


def _read_backup(path: Path, athlete_id: str | None) -> list[Document]:
    documents = read_archive(path)
    if athlete_id and athlete_id not in _owners(documents):
        held = ", ".join(_owners(documents)) or "no athlete"
        raise InputError(f"{path} does not hold {athlete_id!r}. It holds {held}.")
    checked = []
    for document in _of_athlete(documents, athlete_id):
        try:
            checked.append(_as_saved_today(document))
        except ValueError as error:
            fault = first_fault(error) if isinstance(error, ValidationError) else error
            raise InputError(
                f"{path} holds a {document.kind} {document.id!r} that cannot be read ({fault}). "
                "Nothing was changed. If a newer Microcycle wrote it, upgrade."
            ) from None
    return checked


def _as_saved_today(document: Document) -> Document:
    """The document checked by its class, with the defaults of fields added since."""
    if document.kind not in stored_kinds():
        raise ValueError("no such kind of record")
    value = stored_kinds()[document.kind].model_validate(document.data, by_name=True)
    owner = {"Athlete": document.id, "Exercise": NOBODY}.get(document.kind, document.owner)
    if (owner, getattr(value, "id", None)) != (document.owner, document.id):
        raise ValueError("its id or its owner disagrees with its data")
    return Document.of(document.owner, document.id, value)


def _comparable(document: Document) -> Document:
    try:
        return _as_saved_today(document)
    except ValueError:
        return document


def _missing_from(these: Sequence[Document], others: Sequence[Document]) -> list[Document]:
    by_key = {document.key: document for document in these}
    return [document for document in others if by_key.get(document.key) != document]


def _of_athlete(documents: list[Document], athlete_id: str | None) -> list[Document]:
    if athlete_id is None:
        return documents
    return [d for d in documents if d.owner == athlete_id or d.kind == Exercise.stored_as]


def _owners(documents: Sequence[Document]) -> tuple[str, ...]:
    return tuple(sorted({document.owner for document in documents} - {NOBODY}))


def _describe(documents: Sequence[Document]) -> str:
    shared = ["shared exercises or rides"] if any(d.owner == NOBODY for d in documents) else []
    return ", ".join([*_owners(documents), *shared])
