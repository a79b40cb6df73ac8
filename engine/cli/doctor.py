"""`microcycle doctor`."""

from collections.abc import Sequence
from itertools import groupby
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from engine.app.context import Context
from engine.app.wiring import open_context
from engine.cli.common import AthleteOption, JsonOption, console, print_json, printable, say
from engine.errors import InputError, MicrocycleError
from engine.jobs.calendar.links import required_calendar
from engine.jobs.monitoring.doctor import (
    Check,
    Health,
    check_athlete,
    check_installation,
    failed,
    warned,
)
from engine.jobs.monitoring.trial import TEST_EVENT_NAME, trial_day, try_live

_STYLES = {Health.OK: "green", Health.WARNING: "yellow", Health.FAILED: "bold red"}


def doctor(
    athlete: AthleteOption = None,
    live: Annotated[
        bool,
        typer.Option("--live", help="Also create, read back and delete one marked test event."),
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask before --live writes.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check the profile, store, key, permission, time zone and thresholds, and say what to fix.

    Checks the whole roster unless --athlete names one. Exits 1 if a check fails.
    """
    checks: list[Check] = []
    try:
        with open_context() as context:
            checks, athlete_ids = check_installation(context, athlete)
            with context.remembering():
                for athlete_id in athlete_ids:
                    checks += check_athlete(context, athlete_id)
            if live and _count(checks, Health.FAILED):
                checks.append(warned("live", "Not tried. Fix what failed, then run it again."))
            elif live:
                checks += _live(context, athlete_ids, ask=not yes)
    except MicrocycleError as error:
        if checks and isinstance(error, InputError):
            raise
        checks.append(failed("set-up", str(error)))
    failures = _count(checks, Health.FAILED)
    if as_json:
        print_json({"ok": not failures, "checks": checks})
    else:
        _show(checks)
    if failures:
        raise MicrocycleError(
            f"{failures} of {len(checks)} checks failed. Each says how to fix it."
        )


def _live(context: Context, athlete_ids: Sequence[str], *, ask: bool) -> list[Check]:
    if len(athlete_ids) != 1:
        raise InputError("--live writes to one calendar. Choose it with --athlete.")
    athlete_id = athlete_ids[0]
    required_calendar(context, athlete_id)
    question = (
        f"Put “{TEST_EVENT_NAME}” on the calendar of {athlete_id} for "
        f"{trial_day(context, athlete_id)}, read it back and delete it?"
    )
    try:
        agreed = not ask or typer.confirm(question, err=True)
    except typer.Abort:
        raise InputError("--live got no answer, and wrote nothing. Add --yes to agree.") from None
    return try_live(context, athlete_id) if agreed else []


def _count(checks: Sequence[Check], health: Health) -> int:
    return sum(check.health is health for check in checks)


def _show(checks: Sequence[Check]) -> None:
    for athlete_id, group in groupby(checks, key=lambda check: check.athlete):
        say(athlete_id or "Set-up", style="bold")
        table = Table(box=None, show_header=False)
        table.add_column(no_wrap=True, min_width=7)
        table.add_column(no_wrap=True, min_width=13)
        table.add_column(overflow="fold")
        for check in group:
            health = Text(check.health, style=_STYLES[check.health])
            table.add_row(health, check.name, Text(printable(check.message)))
        console().print(table)
