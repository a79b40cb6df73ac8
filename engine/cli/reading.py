"""Reading intervals.icu ahead of a command that can also do without."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.app.lease import AthleteBusyError
from engine.cli.common import warn
from engine.errors import TransientError

OfflineOption = Annotated[bool, typer.Option("--offline", help="Do not read intervals.icu.")]


def read_account(context: Context, athlete_id: str, otherwise: str) -> None:
    """An outage is a warning, which ends with `otherwise`."""
    if context.calendar(athlete_id) is None and not context.uses_hevy(athlete_id):
        return
    from engine.jobs.calendar.reconcile import reconcile_athlete

    try:
        for warning in reconcile_athlete(context, athlete_id).warnings:
            warn(warning)
    except AthleteBusyError:
        raise
    except TransientError as error:
        warn(f"{error} {otherwise}")
