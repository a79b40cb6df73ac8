"""`microcycle deliver` and `microcycle withdraw`."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.athlete.vocabulary import DeliveryMode
from engine.cli.common import (
    AthleteOption,
    JsonOption,
    WeekOption,
    athlete_context,
    print_json,
    read_day,
    say,
    warn,
)
from engine.cli.everyone import AllOption, run_for
from engine.cli.views.diff import diff_json, show_diff, show_receipt
from engine.delivery.diff import Diff, Receipt
from engine.errors import InputError
from engine.jobs.calendar.deliver import apply_diff, dry_run_withdrawal
from engine.jobs.calendar.links import required_calendar
from engine.jobs.week.weekly import prepare_week

ApplyOption = Annotated[bool, typer.Option("--apply", help="Make the changes that are shown.")]


def deliver(
    athlete: AthleteOption = None,
    week: WeekOption = None,
    apply: ApplyOption = False,
    as_json: JsonOption = False,
    everyone: AllOption = False,
) -> None:
    """Show what uploading a week would change, and with --apply upload it.

    Reads the calendar and plans the week first. Events that you moved, edited or deleted stay as
    you left them. Past days, and events that Microcycle did not make, are never touched.
    """

    def run(context: Context, athlete_id: str) -> object:
        day = read_day(context, athlete_id, week, "ahead")
        if apply:
            required_calendar(context, athlete_id)
        with context.lease(athlete_id):
            prepared = prepare_week(context, athlete_id, day)
            for warning in prepared.warnings:
                warn(warning)
            return present_diff(context, prepared.diff, apply=apply, as_json=as_json)

    run_for(athlete, run, everyone=everyone, as_json=as_json)


def withdraw(
    athlete: AthleteOption = None, apply: ApplyOption = False, as_json: JsonOption = False
) -> None:
    """Show which of Microcycle's events would be removed, and with --apply remove them.

    Takes back events from today on that you have not moved, edited or done. Their sessions stay in
    the plan as drafts, and `microcycle deliver --apply` puts them back.
    """
    with athlete_context(athlete) as (context, athlete_id), context.lease(athlete_id):
        diff = dry_run_withdrawal(context, athlete_id)
        result = present_diff(context, diff, apply=apply, as_json=as_json)
        if as_json:
            print_json(result)
        if apply and context.profile(athlete_id).intervals.delivery is DeliveryMode.AUTO:
            warn(
                "Delivery is set to auto, so the next scheduled run uploads these sessions again. "
                "To stop that, set intervals.delivery to dry_run in the profile."
            )


def present_diff(context: Context, diff: Diff, *, apply: bool, as_json: bool) -> dict[str, object]:
    """Show a diff, upload it with `apply`, and say what came of it or what to do next."""
    if not as_json:
        show_diff(diff, applying=apply)
    for warning in diff.warnings:
        warn(warning)
    receipt = apply_diff(context, diff.athlete_id, diff.id) if apply else None
    if not as_json:
        _show_outcome(context, diff, receipt)
    return diff_json(diff, receipt)


def _show_outcome(context: Context, diff: Diff, receipt: Receipt | None) -> None:
    if receipt:
        show_receipt(receipt)
    elif diff.writes:
        say(f"Nothing was written. {_next_step(context, diff.athlete_id)}")
    else:
        say("There is nothing to remove." if diff.scope.withdraw else "There is nothing to upload.")


def _next_step(context: Context, athlete_id: str) -> str:
    try:
        required_calendar(context, athlete_id)
    except InputError as error:
        return str(error)
    return "Add --apply to make these changes."
