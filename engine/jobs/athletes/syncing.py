"""Copies profile files into the store, without letting one athlete's file stand for another."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.app.context import Context
from engine.app.environment import bundled
from engine.athlete.profile import Athlete, Profile
from engine.errors import InputError
from engine.jobs.athletes.files import (
    EXAMPLE_FILE,
    KEY_OWNER,
    LastGood,
    ProfileFile,
    glance_at,
    last_good,
    load_profile,
    remember,
    roster_files,
)


@dataclass
class SyncedFile:
    """One profile file: the athlete in force from it, and why it cannot be used as it is."""

    source: str
    before: Athlete | None
    """Who was in force from it until now."""
    athlete: Athlete | None = None
    problem: str | None = None
    warnings: list[str] = field(default_factory=list)


def sync_files(context: Context, sources: Sequence[str]) -> list[SyncedFile]:
    """Store what changed in those files, and in any on the roster that has one of their ids."""
    with context.remembering():
        files = _read_with_namesakes(context, sources)
        _refuse_duplicate_ids(files)
        _warn_of_shared_calendars(context, files)
    in_force = {file.athlete.id for file in files if file.athlete}
    for file in files:
        if file.athlete is None:
            continue
        if file.before and file.before.id not in in_force:
            file.warnings.append(
                f"{file.source} was {file.before.id} and is now {file.athlete.id}, who is another "
                f"athlete. To keep the history and calendar events, write `id: {file.before.id}`."
            )
        file.athlete = file.athlete.but(problem=file.problem)
        _store(context, file, file.athlete)
    return files


def sources_by_id(context: Context) -> dict[str, list[str]]:
    found = defaultdict(list)
    for file in context.remembered(roster_files):
        found[file.id].append(file.source)
    return dict(found)


def _read_with_namesakes(context: Context, sources: Sequence[str]) -> list[SyncedFile]:
    files: dict[str, SyncedFile] = {}
    waiting, by_id = list(sources), context.remembered(sources_by_id)
    on_roster = context.remembered(roster_order)
    while waiting:
        if (source := waiting.pop()) in files:
            continue
        files[source] = file = _read(context, source)
        for athlete in filter(None, (file.athlete, file.before)):
            waiting += by_id.get(athlete.id, [])
            # A file that is broken, or took a taken id, no longer shows whose it is.
            stored = context.store.athlete(athlete.id)
            waiting += [stored.source] if stored and stored.source in on_roster else []
    return sorted(files.values(), key=lambda file: on_roster.get(file.source, len(on_roster)))


def roster_order(context: Context) -> dict[str, int]:
    return {file.source: place for place, file in enumerate(context.remembered(roster_files))}


def _read(context: Context, source: str) -> SyncedFile:
    path, before = context.environment.project / source, _in_force_from(context, source)
    try:
        profile = load_profile(path, source)
        if path.stat().st_size == 0 and _held_more(context, source, before, profile):
            # A failed save must not reset an athlete to the defaults and the key owner's calendar.
            raise InputError(f"{source} is now empty. Restore it, or delete it.")
    except InputError as error:
        return SyncedFile(source, before, before, str(error))
    if problem := _takes_a_strangers_id(context, source, profile):
        before = before if before and before.id != profile.id else None
        return SyncedFile(source, before, before, problem)
    example = path.resolve() == bundled(EXAMPLE_FILE)
    return SyncedFile(source, before, Athlete(profile=profile, source=source, example=example))


def _in_force_from(context: Context, source: str) -> Athlete | None:
    remembered = last_good(context, source)
    project = context.environment.project
    athlete_id = remembered.athlete_id if remembered else glance_at(project, source).id
    athlete = context.store.athlete(athlete_id)
    if athlete is None or athlete.source == source:
        return athlete
    # They may have been restored, with the name that their file had somewhere else.
    moved_here = (since := last_good(context, athlete.source)) and since.athlete_id == athlete_id
    return athlete.but(source=source) if remembered and not moved_here else None


def _held_more(context: Context, source: str, before: Athlete | None, empty: Profile) -> bool:
    if before:
        return before.profile != empty
    return last_good(context, source) is None and source in context.remembered(_stored_sources)


def _stored_sources(context: Context) -> set[str]:
    return {athlete.source for athlete in context.store.athletes()}


def _takes_a_strangers_id(context: Context, source: str, profile: Profile) -> str | None:
    stored = context.store.athlete(profile.id)
    if stored is None or _last_stored_here(context, source, stored):
        return None
    theirs = stored.profile.intervals.athlete_id
    if theirs in (profile.intervals.athlete_id, KEY_OWNER):
        return None
    return (
        f"{source} has the id {profile.id}, which this store knows from a backup or another "
        f"project as the athlete on intervals.icu account {theirs}. Choose another id; or, if it "
        f"is the same person, set intervals.athlete_id to {theirs}."
    )


def _last_stored_here(context: Context, source: str, stored: Athlete) -> list[LastGood]:
    found = (last_good(context, each) for each in {source, stored.source})
    return [one for one in found if one and one.athlete_id == stored.id]


def _store(context: Context, file: SyncedFile, athlete: Athlete) -> None:
    stored = context.store.athlete(athlete.id)
    if (
        stored
        and stored.profile != athlete.profile
        and not stored.example
        and LastGood.of(stored.profile) not in _last_stored_here(context, file.source, stored)
    ):
        file.warnings.append(
            f"{file.source} replaces another profile with the id {athlete.id}, from a backup or "
            "another project on this store. If they are two people, change the id of one."
        )
    if athlete != stored:
        context.store.save_athlete(athlete)
    remember(context, file.source, athlete.profile)


def _refuse_duplicate_ids(files: Sequence[SyncedFile]) -> None:
    """An id stays with the file that had it, so a copied file cannot take over a history."""

    def keeps_its_id(file: SyncedFile) -> bool:
        return bool(file.before and file.athlete and file.before.id == file.athlete.id)

    holders: dict[str, str] = {}
    for file in sorted(files, key=lambda file: not keeps_its_id(file)):
        if file.athlete and file.athlete.id in holders:
            file.problem = (
                f"{file.source} has the id {file.athlete.id}, and so has "
                f"{holders[file.athlete.id]}. Give each athlete an id of their own."
            )
            file.athlete = file.before if file.before and file.before.id not in holders else None
        if file.athlete:
            holders[file.athlete.id] = file.source


def _warn_of_shared_calendars(context: Context, files: Sequence[SyncedFile]) -> None:
    first_to = context.remembered(_first_to_each_calendar)
    for file in files:
        athlete = file.athlete
        if not athlete or athlete.example:
            continue
        key = context.environment.intervals_key_for(athlete.id)
        first = first_to.get((key, athlete.profile.intervals.athlete_id)) if key else None
        if first and first.id != athlete.id and first.source != file.source:
            file.warnings.append(
                f"{file.source} and {first.source} deliver to the same calendar. "
                "Give each their own intervals.athlete_id."
            )


def _first_to_each_calendar(context: Context) -> dict[tuple[object, str], ProfileFile]:
    key_for, files = context.environment.intervals_key_for, context.remembered(roster_files)
    return {(key_for(file.id), file.account_id): file for file in reversed(files)}
