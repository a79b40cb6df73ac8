"""Finds the command, runs it, and turns errors into messages and exit codes."""

import atexit
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from engine.errors import InputError, MicrocycleError
from engine.files import full_disk

_ALLOCATIONS_BETWEEN_SWEEPS = 200_000

# Each command is `module:attribute` under engine.cli, and is imported only when it is needed.
COMMANDS = {
    "Getting started": {
        "init": "init:init",
        "doctor": "doctor:doctor",
        "assess": "assess:assess",
    },
    "The week": {
        "plan": "week:plan",
        "status": "week:status",
        "deliver": "deliver:deliver",
        "withdraw": "deliver:withdraw",
        "reconcile": "reconcile:reconcile",
        "refresh": "refresh:refresh",
        "listen": "listen:listen",
        "tell": "listen:tell",
        "add": "add:add",
        "available": "available:available",
        "explain": "explain:explain",
        "season": "season:season",
        "report": "report:report",
    },
    "Single sessions": {
        "ride": "ride:ride",
        "library": "library:app",
        "lift": "lift:lift",
        "check": "check:check",
        "cp": "cp:cp",
    },
    "The training log": {
        "log": "log:log",
        "session": "session:app",
        "history": "history:history",
        "briefing": "briefing:briefing",
        "exercises": "exercises:app",
        "import": "imports:import_file",
        "mcp": "mcp:mcp",
    },
    "Running it": {
        "run": "airflow:run",
        "up": "airflow:up",
        "backup": "data:backup",
        "restore": "data:restore",
        "remove": "data:remove",
        "simulate": "simulate:simulate",
    },
}


def build_app(wanted: str | None = None) -> typer.Typer:
    """The whole command line, or only the `wanted` command when it exists."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    entries = [(name, panel) for panel, commands in COMMANDS.items() for name in commands]
    for name, panel in [entry for entry in entries if entry[0] == wanted] or entries:
        module, attribute = COMMANDS[panel][name].split(":")
        command = getattr(importlib.import_module(f"engine.cli.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panel)
        else:
            app.command(name, rich_help_panel=panel)(command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"microcycle {version('microcycle')}")
        raise typer.Exit


def _root(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Plan a cyclist's week of rides and lifting, and deliver it to intervals.icu."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 2 for bad input and 1 for any other failure."""
    if arguments is None:
        _tune_for_a_short_life()
    arguments = [_storable(word) for word in (sys.argv[1:] if arguments is None else arguments)]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal without × must not fail the command
    try:
        build_app(arguments[0] if arguments else None)(arguments, prog_name="microcycle")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except MicrocycleError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError) else 1
    except Exception as error:
        if os.environ.get("MICROCYCLE_DEBUG"):
            raise
        print(f"Error: {_explain(error)}", file=sys.stderr)
        return 1
    return 0


def _tune_for_a_short_life() -> None:
    """Much of a command's time went on sweeping the modules that it had just imported."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_SWEEPS)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, and idle ones spin


def _storable(word: str) -> str:
    """A terminal in another encoding sends bytes that no store can hold. A file keeps its name."""
    return word if os.path.lexists(word) else word.encode(errors="replace").decode()


def _explain(error: Exception) -> str:
    if isinstance(error, OSError) and (message := full_disk(error)):
        return message
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}. Check the path and its permissions."
    return (
        f"Microcycle failed unexpectedly ({type(error).__name__}: {error}). "
        "Run it again with MICROCYCLE_DEBUG=1 to see where, and report it."
    )
