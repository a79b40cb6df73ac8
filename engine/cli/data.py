"""`microcycle backup`, `restore` and `remove`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from engine.app.context import Context
from engine.app.wiring import open_context
from engine.cli.common import JsonOption, print_json, say, warn
from engine.errors import InputError
from engine.jobs.athletes.backup import back_up, remove_athlete
from engine.jobs.athletes.backup import restore as restore_backup
from engine.jobs.athletes.roster import resolve_athlete


def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A file or folder. Default: backups/ in the home.")
    ] = None,
    athlete: Annotated[
        str | None, typer.Option(metavar="FILE_OR_ID", help="Only this athlete.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Overwrite an existing file.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write everything in the store to one JSON file, which either store can restore."""
    with open_context() as context:
        athlete_id = None if athlete is None else _stored_id(context, athlete)
        result = back_up(context, file and file.expanduser(), athlete_id, overwrite=force)
    if not result.documents:
        warn("The store is empty. Check MICROCYCLE_HOME and NEO4J_URI if it should not be.")
    if as_json:
        print_json(result)
    else:
        say(f"Backed up {_contents(result.athletes, result.documents)} to {result.path}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `microcycle backup` wrote.")],
    athlete: Annotated[str | None, typer.Option(metavar="ID", help="Only this athlete.")] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Overwrite what differs, after backing up the store."),
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Load a backup into the store. It refuses to overwrite anything without --replace."""
    with open_context() as context:
        result = restore_backup(context, file.expanduser(), athlete, replace=replace)
    if as_json:
        print_json(result)
    elif result.changed:
        say(f"Restored {_contents(result.athletes, result.documents)}.")
        if result.replaced:
            say(f"The store as it was is in {result.replaced.path}")
    else:
        say("The store already holds everything in this backup. Nothing was changed.")


def remove(
    athlete: Annotated[str, typer.Option(metavar="FILE_OR_ID", help="Who to remove.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Delete an athlete's profile, plans, history and reports from the store, for good.

    Their calendar is not touched: run `microcycle withdraw` first to clear planned sessions.
    """
    with open_context() as context:
        athlete_id = _stored_id(context, athlete)
        if not yes:
            _confirm_removal(athlete_id)
        result = remove_athlete(context, athlete_id)
    if as_json:
        print_json(result)
        return
    say(f"Removed {athlete_id}. Earlier backups and their calendar are as they were.")
    if result.profile_file:
        say(f"Delete {result.profile_file} too, or the next run plans them afresh.")


def _confirm_removal(athlete_id: str) -> None:
    if not sys.stdin.isatty():
        raise InputError(
            f"This deletes all of {athlete_id}'s history for good. Add --yes to do so."
        )
    typer.confirm(f"Delete all of {athlete_id}'s plans and history for good?", abort=True, err=True)


def _stored_id(context: Context, file_or_id: str) -> str:
    """A stored athlete is found even when their file is broken or gone."""
    return file_or_id if context.store.athlete(file_or_id) else resolve_athlete(context, file_or_id)


def _contents(athletes: Sequence[str], documents: int) -> str:
    who = ", ".join(athletes) if 0 < len(athletes) <= 5 else f"{len(athletes)} athletes"
    return f"{who} ({documents:,} record{'' if documents == 1 else 's'})"
