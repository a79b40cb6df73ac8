"""Runs a command for one athlete, or with `--all` for each on the roster."""

from collections.abc import Callable
from typing import Annotated

import typer
from pydantic_core import to_jsonable_python

from engine.app.context import Context
from engine.app.wiring import open_context
from engine.cli.common import athlete_context, print_json, say, warn, warning_about
from engine.errors import InputError, MicrocycleError
from engine.jobs.athletes.roster import sync_roster

AllOption = Annotated[
    bool, typer.Option("--all", help="Everyone on the roster. One failure stops nobody else.")
]
Command = Callable[[Context, str], object]
"""It prints its own text, and returns what `--json` is to print."""


def run_for(athlete: str | None, command: Command, *, everyone: bool, as_json: bool) -> None:
    if everyone and athlete is not None:
        raise InputError("--all means the whole roster. Leave it out, or leave out --athlete.")
    if everyone:
        _for_the_roster(command, as_json=as_json)
        return
    with athlete_context(athlete) as (context, athlete_id):
        result = command(context, athlete_id)
    if as_json:
        print_json(result)


def _for_the_roster(command: Command, *, as_json: bool) -> None:
    with open_context() as context:
        roster = sync_roster(context)
        for warning in (*roster.warnings, *roster.problems):
            warn(warning)
        results = [_attempt(context, one, command, as_json=as_json) for one in roster.athlete_ids]
    if as_json:
        print_json({"athletes": results, "problems": roster.problems})
    failed = [f"{one['athlete_id']}: {one['error']}" for one in results if one["error"]]
    if failed or roster.problems:
        done = f"{len(results) - len(failed)} of {len(results)} athletes were done."
        raise MicrocycleError("\n  ".join([done, *failed, *roster.problems]))


def _attempt(
    context: Context, athlete_id: str, command: Command, *, as_json: bool
) -> dict[str, object]:
    if not as_json:
        say(f"\n{athlete_id}", "bold underline")
    try:
        with warning_about(athlete_id):
            result, cause = to_jsonable_python(command(context, athlete_id)), None
    except Exception as error:
        known = isinstance(error, MicrocycleError)
        result, cause = {}, str(error) if known else f"{type(error).__name__}: {error}"
        if not as_json:
            say("Failed. The cause is at the end.")
    return {"athlete": athlete_id, **result, "athlete_id": athlete_id, "error": cause}
