"""Options and output that commands share."""

import datetime as dt
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Annotated, overload

import typer
from pydantic_core import to_jsonable_python
from rich.console import Console

from engine.language.days import Look, day_named

if TYPE_CHECKING:
    from engine.app.context import Context

AthleteOption = Annotated[
    str | None,
    typer.Option(
        "--athlete", metavar="FILE_OR_ID", help="A profile or an id. Needed with a roster."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
WeekOption = Annotated[
    str | None,
    typer.Option("--week", metavar="DATE", help="Any day of it. Default: the coming week."),
]

_ABOUT = ContextVar("about", default="")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def console() -> Console:
    """A console that shows text as it is: a name such as `[red]` is never markup."""
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return _CONTROL.sub("", text)


def say(text: str = "", style: str | None = None) -> None:
    console().print(printable(text), style=style, soft_wrap=True)


def warn(text: str) -> None:
    typer.echo(f"Warning{_ABOUT.get()}: {printable(text)}", err=True)


@contextmanager
def warning_about(athlete_id: str) -> Iterator[None]:
    """Warnings name the athlete meanwhile."""
    before = _ABOUT.set(f" for {athlete_id}")
    try:
        yield
    finally:
        _ABOUT.reset(before)


def print_json(value: object) -> None:
    print(json.dumps(to_jsonable_python(value), indent=2))


@overload
def read_day(context: "Context", athlete_id: str, text: str, look: Look = ...) -> dt.date: ...
@overload
def read_day(context: "Context", athlete_id: str, text: None, look: Look = ...) -> None: ...
def read_day(
    context: "Context", athlete_id: str, text: str | None, look: Look = "back"
) -> dt.date | None:
    """Any date argument, from where the athlete's own today is."""
    today = context.today(context.profile(athlete_id))
    return None if text is None else day_named(text, today, look)


@contextmanager
def athlete_context(file_or_id: str | None) -> Iterator[tuple["Context", str]]:
    """An open context, and the id of the athlete meant, with their profile freshly synced."""
    from engine.app.wiring import open_context
    from engine.jobs.athletes.roster import resolve_athlete

    with open_context() as context:
        yield context, resolve_athlete(context, file_or_id, warn)
