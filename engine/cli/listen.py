"""`microcycle listen` and `microcycle tell`."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, say, warn
from engine.cli.deliver import ApplyOption, present_diff
from engine.cli.everyone import AllOption, run_for
from engine.jobs.calendar.links import required_calendar
from engine.jobs.messages import hearing, listening


def listen(
    athlete: AthleteOption = None,
    apply: ApplyOption = False,
    as_json: JsonOption = False,
    everyone: AllOption = False,
) -> None:
    """Read what you typed on intervals.icu, adapt the plan, and with --apply upload and answer.

    It reads calendar notes, wellness comments and scores, and activities' descriptions and
    comments. What you wrote is never edited.
    """

    def run(context: Context, athlete_id: str) -> object:
        if apply:
            required_calendar(context, athlete_id)
        listened = listening.listen(context, athlete_id)
        return _present(context, listened, apply=apply, as_json=as_json)

    run_for(athlete, run, everyone=everyone, as_json=as_json)


def tell(
    text: Annotated[str, typer.Argument(help='Such as "only 40 min today, legs dead".')],
    athlete: AthleteOption = None,
    apply: ApplyOption = False,
    as_json: JsonOption = False,
) -> None:
    """Say something to your coach, in English or Spanish, and have the plan adapted.

    The plan changes at once, and "undo" takes that back. The calendar changes only with --apply.
    """
    with athlete_context(athlete) as (context, athlete_id), context.lease(athlete_id):
        if apply:
            required_calendar(context, athlete_id)
        told = hearing.tell(context, athlete_id, text, uploads=apply)
        result = _present(context, told, apply=apply, as_json=as_json)
    if as_json:
        print_json(result)


def _present(context: Context, listened: hearing.Listened, *, apply: bool, as_json: bool) -> object:
    for warning in listened.warnings:
        warn(warning)
    if not as_json:
        say("\n".join(listened.lines) or "There is no new message.")
    if listened.diff is None:
        return listened.as_json() | {"changes": [], "applied": False}
    return listened.as_json() | present_diff(context, listened.diff, apply=apply, as_json=as_json)
