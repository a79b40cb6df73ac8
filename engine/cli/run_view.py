"""Shows what `microcycle run` did."""

import os
import shutil
import sys
from typing import Any

from engine.cli.common import say
from engine.cli.diff_view import diff_json, show_diff, show_receipt
from engine.cli.week_view import show_week
from engine.jobs.outcomes import Outcome, Result, RunReport
from engine.jobs.plan import WeekView
from engine.training.diff import Diff, Receipt
from engine.training.plan import Plan
from engine.training.sessions import session_json

_MOST_IN_FULL = 5


def show_run(report: RunReport) -> None:
    """Each athlete in full, or a line each for a large roster. Failures are the caller's."""
    in_full = len(report.outcomes) <= _MOST_IN_FULL
    for outcome in report.outcomes:
        if in_full and outcome.shown:
            _show_athlete(outcome, named=len(report.outcomes) > 1)
        elif outcome.result is not Result.FAILED:
            say(outcome.line)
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
    found |= {name: shown[name] for name in ("report", "conflicts") if name in shown}
    if "view" in shown:
        view = WeekView.model_validate(shown["view"])
        found |= {"week_start": view.week_start, "ride_tss": view.ride_tss}
        found["sessions"] = [session_json(plan) for plan in view.plans]
    if "plan" in shown:
        found["sessions"] = [session_json(Plan.model_validate(shown["plan"]))]
    if "diff" in shown:
        receipt = Receipt.model_validate(shown["receipt"]) if "receipt" in shown else None
        found = diff_json(Diff.model_validate(shown["diff"]), receipt) | found
    return found


def _show_athlete(outcome: Outcome, *, named: bool) -> None:
    shown = outcome.shown
    if named:
        say(f"\n{outcome.athlete_id}", style="bold underline")
    if "plan" in shown:
        plan = Plan.model_validate(shown["plan"])
        say(f"{plan.name}: {plan.date}, {plan.minutes} min, load {plan.tss}", style="bold")
        say(f"\n{plan.description}\n")
    if "view" in shown:
        show_week(WeekView.model_validate(shown["view"]))
        say()
    else:
        for note in outcome.notes:
            say(note)
    if "diff" in shown:
        show_diff(Diff.model_validate(shown["diff"]))
    if "receipt" in shown:
        show_receipt(Receipt.model_validate(shown["receipt"]))
    if "report" in shown:
        say(f"\nThe week as a page: {shown['report']}")


def _next_steps(report: RunReport) -> list[str]:
    command = _command()
    results = {outcome.result for outcome in report.outcomes}
    held = [o for o in report.outcomes if o.result in (Result.DRY_RUN, Result.TO_APPROVE)]
    if not held:
        return []
    shown, steps = held[0].shown, []
    if "diff" not in shown:
        return ["This was a dry run. Add --no-dry-run to keep the session."]
    if shown["example"]:
        steps.append(f"This is the example athlete. Describe yourself with: {command} init")
    if not shown["has_key"]:
        steps.append("Put INTERVALS_API_KEY=... in .env (intervals.icu: Settings, Developer).")
    options = " --athlete ID" if len(report.outcomes) > 1 else ""
    job = "refresh"
    if not shown["example"] and ("view" in shown or "plan" in shown):
        options += f" --week {shown['diff']['scope']['first']}"
    if "view" in shown or "plan" in shown:
        job = "deliver"
    steps.append(f"Nothing held here was uploaded. To upload: {command} {job}{options} --apply")
    if Result.TO_APPROVE in results:
        steps.append(f"To be asked for approval in the UI, run the DAG under: {command} up")
    elif "view" in shown:
        steps.append(f"To plan every week on a schedule: {command} up")
    return steps


def _command() -> str:
    """How to call this program from here: after `make run` it is not on the PATH."""
    script = shutil.which("microcycle", path=os.path.dirname(sys.executable))  # noqa: PTH120
    if shutil.which("microcycle") or not script:
        return "microcycle"
    return min(script, os.path.relpath(script), key=len)
