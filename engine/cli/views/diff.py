"""A diff and its receipt, for the terminal and as JSON."""

from typing import Any

from rich.table import Table
from rich.text import Text

from engine.cli.common import console, printable, say, warn
from engine.delivery.diff import Action, Diff, Receipt, other_rows
from engine.training.dates import day_label

_STYLES = {
    Action.CREATE: "green",
    Action.UPDATE: "yellow",
    Action.DELETE: "red",
    Action.UNCHANGED: "dim",
    Action.KEPT: "cyan",
    Action.HELD: "dim",
}


def show_diff(diff: Diff, *, applying: bool = False) -> None:
    where = (
        f"intervals.icu account {diff.account_id}" if diff.account_id else "no calendar read yet"
    )
    title = "Changes" if applying else "Dry run"
    say(f"{title} for {diff.athlete_id} ({where}): {diff.summary}", style="bold")
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    table.add_column(overflow="fold")
    sessions = [
        (c.action, day_label(c.date), c.name, "; ".join([c.reason, *c.warnings]))
        for c in diff.changes
    ]
    for action, day, name, reason in (*sessions, *other_rows(diff)):
        table.add_row(
            Text(action, style=_STYLES[action]),
            day,
            Text(printable(name)),
            Text(printable(reason), style="dim"),
        )
    if table.rows:
        console().print(table)


def show_receipt(receipt: Receipt) -> None:
    if (
        receipt.applied
        or receipt.notes
        or receipt.replies
        or receipt.thresholds
        or receipt.routines
    ):
        say(f"Done and read back: {receipt.summary}.", style="bold green")
    elif not receipt.problems:
        say("Nothing needed to be written.")
    for problem in receipt.problems:
        warn(problem)


def diff_json(diff: Diff, receipt: Receipt | None = None) -> dict[str, Any]:
    return {
        "id": diff.id,
        "athlete": diff.athlete_id,
        "account": diff.account_id,
        "first": diff.scope.first.isoformat(),
        "last": diff.scope.last.isoformat(),
        "changes": [change.model_dump(mode="json", exclude={"content"}) for change in diff.changes],
        "calendar_notes": [note.model_dump(mode="json") for note in diff.notes],
        "replies": [reply.model_dump(mode="json") for reply in diff.replies],
        "thresholds": [change.model_dump(mode="json") for change in diff.thresholds],
        "routines": [one.model_dump(mode="json", exclude={"basis"}) for one in diff.routines],
        "warnings": list(diff.warnings),
        "applied": receipt is not None,
        "problems": list(receipt.problems) if receipt else [],
    }
