"""`microcycle add`."""

from typing import Annotated

import typer

from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, read_day, say
from engine.cli.views.diff import diff_json, show_diff, show_receipt
from engine.cli.views.week import show_session
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.week.on_demand import Added, SessionOrder, add_session
from engine.strength.session import Focus
from engine.training.describing import session_json
from engine.training.session import Sport


def add(
    date: Annotated[str, typer.Argument(help="A date, a weekday or tomorrow.")],
    text: Annotated[str | None, typer.Argument(help="A ride in plain language.")] = None,
    sport: Sport = Sport.RIDE,
    zone: Zone | None = None,
    minutes: Annotated[int | None, typer.Option(min=1)] = None,
    tss: Annotated[float | None, typer.Option(min=1, max=2000)] = None,
    focus: Annotated[Focus | None, typer.Option(help="For a strength session.")] = None,
    seed: Annotated[int, typer.Option(help="Another number gives another session.")] = 0,
    make_room: Annotated[
        bool, typer.Option("--make-room", help="Let planned sessions move, ease or go.")
    ] = False,
    apply: Annotated[
        bool, typer.Option("--apply", help="Store it, and upload it with a key.")
    ] = False,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check one more session against its week, and with --apply add it."""
    with athlete_context(athlete) as (context, athlete_id), context.lease(athlete_id):
        order = SessionOrder(
            day=read_day(context, athlete_id, date, "ahead"),
            sport=sport,
            text=text,
            zone=zone,
            minutes=minutes,
            tss=tss,
            focus=focus,
            seed=seed,
            make_room=make_room,
        )
        added = add_session(context, athlete_id, order, dry_run=not apply)
        if not as_json:
            _show(added)
        receipt = None
        if added.stored and added.diff and context.calendar(athlete_id):
            receipt = apply_diff(context, athlete_id, added.diff.id)
    if as_json:
        shown = added.model_dump(include={"conflicts", "made_room", "stored"})
        changes = diff_json(added.diff, receipt) if added.diff else {"changes": []}
        print_json(changes | shown | {"sessions": [session_json(added.plan)]})
    elif receipt:
        show_receipt(receipt)
    if added.conflicts:
        advice = "" if make_room else " --make-room lets the planned sessions give way."
        faults = "".join(f"\n  {conflict}" for conflict in added.conflicts)
        raise InputError(
            f"It was not added. Choose another day or an easier session.{advice}{faults}"
        )


def _show(added: Added) -> None:
    show_session(added.plan)
    if added.made_room:
        say("\n".join(["", "To make room:", *added.made_room]))
    if added.diff:
        say()
        show_diff(added.diff, applying=added.stored)
        say("It is in the plan." if added.stored else "Nothing was stored. Add --apply to keep it.")
