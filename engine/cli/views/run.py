"""Shows what `microcycle run` did."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from engine.cli.common import say
from engine.cli.views.diff import diff_json, show_diff, show_receipt
from engine.cli.views.week import show_session, show_week
from engine.delivery.diff import Diff, Receipt
from engine.jobs.monitoring.outcomes import Outcome, Result, RunReport
from engine.jobs.week.plan import WeekView
from engine.training.describing import session_json
from engine.training.session import Session

_MOST_IN_FULL = 5


def show_run(report: RunReport) -> None:
    """Each athlete in full, or a line each for a large roster. Failures are the caller's."""
    in_full = len(report.outcomes) <= _MOST_IN_FULL
    for outcome in report.outcomes:
        if in_full and outcome.shown:
            _show_athlete(outcome)
        elif outcome.result is not Result.FAILED:
            say("\n  ".join([outcome.line, *(outcome.notes if in_full else ())]))
    if steps := _next_steps(report):
        say()
        say("Next", style="bold")
        for step in steps:
            say(f"  {step}")


def run_json(dag_id: str, report: RunReport) -> dict[str, Any]:
    return {
        "dag_id": dag_id,
        "state": "failed" if report.failures else "success",
        "athletes": [_athlete_json(outcome) for outcome in report.outcomes],
        "errors": report.errors,
        "warnings": report.warnings,
    }


def _athlete_json(outcome: Outcome) -> dict[str, Any]:
    shown = outcome.shown
    found = outcome.model_dump(include={"athlete_id", "result", "summary", "notes", "cause"})
    found |= {name: shown[name] for name in ("report", "stored", "conflicts") if name in shown}
    if "view" in shown:
        found = WeekView.model_validate(shown["view"]).as_json() | found
    if "plan" in shown:
        found["sessions"] = [session_json(Session.model_validate(shown["plan"]))]
    if "diff" in shown:
        receipt = Receipt.model_validate(shown["receipt"]) if "receipt" in shown else None
        found = diff_json(Diff.model_validate(shown["diff"]), receipt) | found
    return found


def _show_athlete(outcome: Outcome) -> None:
    shown = outcome.shown
    say()
    if "view" in shown:
        show_week(WeekView.model_validate(shown["view"]))
    elif "plan" in shown:
        show_session(Session.model_validate(shown["plan"]))
    else:
        say(f"{outcome.athlete_id}: the next seven days", style="bold")
    if outcome.notes and "view" not in shown:  # a week shows its own
        say("\n".join(["", *outcome.notes]))
    if "diff" in shown:
        say()
        show_diff(Diff.model_validate(shown["diff"]), applying="receipt" in shown)
    if "receipt" in shown:
        show_receipt(Receipt.model_validate(shown["receipt"]))
    if "report" in shown:
        say(f"\nThe week as a page: {shown['report']}")


def _next_steps(report: RunReport) -> list[str]:
    held = [o for o in report.outcomes if o.result in (Result.DRY_RUN, Result.TO_APPROVE)]
    if not held:
        return []
    shown, command, steps = held[0].shown, _command(), []
    if shown.get("conflicts"):
        return ["Choose another day or an easier session, or add --make-room."]
    if shown.get("stored") is False:
        return ["This was a dry run. Add --no-dry-run to keep the session."]
    if shown["example"]:
        steps.append(f"This is the example athlete. Describe yourself: {command} init")
    if not shown["has_key"]:
        steps.append("Put INTERVALS_API_KEY=... in .env (intervals.icu: Settings, Developer).")
    who = ", ".join(outcome.athlete_id for outcome in held[:_MOST_IN_FULL])
    who = (
        f" for {who}{' and the rest' if held[_MOST_IN_FULL:] else ''}"
        if report.outcomes[1:]
        else ""
    )
    steps.append(f"Nothing was uploaded{who}. To upload: {command} {_upload_arguments(held)}")
    if any(outcome.result is Result.TO_APPROVE for outcome in held):
        steps.append(f"To approve in Airflow's UI, trigger the DAG there: {command} up")
    elif "view" in shown:
        steps.append(f"To have it done every week: {command} up")
    return steps


def _upload_arguments(held: list[Outcome]) -> str:
    shown = held[0].shown
    if shown["example"]:
        return "deliver --apply"
    athlete = held[0].athlete_id if len(held) == 1 else "ID"
    if "view" in shown or "plan" in shown:
        return f"deliver --athlete {athlete} --week {shown['diff']['scope']['first']} --apply"
    return f"refresh --athlete {athlete} --apply"


def _command() -> str:
    """How to call this program from here: after `make run` it is not on the PATH."""
    script = shutil.which("microcycle", path=Path(sys.executable).parent)
    if shutil.which("microcycle") or not script:
        return "microcycle"
    return min(script, os.path.relpath(script), key=len)
