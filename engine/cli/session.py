"""`microcycle session`: write, read and report on planned sessions."""

from typing import Annotated

import typer

from engine.app.context import Context
from engine.cli.common import (
    AthleteOption,
    JsonOption,
    athlete_context,
    print_json,
    read_day,
    say,
    warn,
)
from engine.cli.views.log import (
    DateOption,
    NoteOption,
    show_plans,
    show_removal,
    show_table,
    show_workout,
)
from engine.errors import InputError
from engine.jobs.logbook import outcomes, plans, workouts
from engine.jobs.logbook.reports import PlanReport
from engine.language.days import Look
from engine.language.log.rides import RideReport
from engine.logbook.reported import awaits_outcome
from engine.training.dates import day_label
from engine.training.describing import session_json

app = typer.Typer(no_args_is_help=True, help="Show, write, complete or skip a planned session.")

Which = Annotated[
    str, typer.Argument(metavar="[SESSION]", help="Its id, or its day: a date, a weekday or today.")
]
Days = Annotated[int, typer.Option("--days", help="How many days ahead.")]


@app.command("list")
def list_(days: Days = 7, athlete: AthleteOption = None, as_json: JsonOption = False) -> None:
    """The sessions that are still to be done, with their ids."""
    with athlete_context(athlete) as (context, athlete_id):
        upcoming = plans.get_upcoming_plans(context, athlete_id, days)
    if as_json:
        print_json(upcoming)
    elif upcoming.plans:
        show_plans(upcoming.plans)
    else:
        say("Nothing is planned. `microcycle plan` plans the coming week.")


@app.command()
def coverage(days: Days = 7, athlete: AthleteOption = None, as_json: JsonOption = False) -> None:
    """Day by day: what is planned, done, blocked or free."""
    with athlete_context(athlete) as (context, athlete_id):
        status = plans.get_planning_status(context, athlete_id, days)
    if as_json:
        return print_json(status)
    rows = []
    for day in status.days:
        names = [f"{plan.name} ({plan.status})" for plan in day.plans]
        names += [w.name or w.sport.title() for w in day.workouts if not w.plan_id]
        names += [entry.name or entry.kind for entry in day.calendar]
        rows.append((day_label(day.date), day.state, day.available_minutes, ", ".join(names)))
    return show_table(("Day", "State", "Min available", "Holds"), rows)


@app.command()
def show(
    which: Which = "today", athlete: AthleteOption = None, as_json: JsonOption = False
) -> None:
    """One session, or all on a day, with what was done."""
    with athlete_context(athlete) as (context, athlete_id):
        reports = _reports(context, athlete_id, which, "ahead")
        if as_json:
            return print_json({"sessions": [_json(report) for report in reports]})
        for report in reports:
            _show(report, in_full=True)
            if report.done:
                show_workout(report.done, context.profile(athlete_id).units)
    return None if reports else say(f"Nothing is planned for {which}.")


@app.command()
def create(
    day: Annotated[str, typer.Argument(help="A date, a weekday, today or tomorrow.")],
    blocks: Annotated[
        list[str], typer.Argument(help="One quoted line each. Semicolons make a superset.")
    ],
    name: Annotated[str, typer.Option(metavar="TEXT", help="A name for the session.")] = "",
    rest: Annotated[int | None, typer.Option(min=0, max=1800, help="Seconds after a set.")] = None,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Plan a gym session of your own.

    \b
    microcycle session create fri "squat 3x5 80kg" "bench 3x8; barbell row 3x8"
    """
    orders = [plans.BlockOrder(lifts=(line,), rest_s=rest) for line in blocks]
    with athlete_context(athlete) as (context, athlete_id):
        date = read_day(context, athlete_id, day, "ahead")
        report = plans.create_workout_plan(context, athlete_id, date, orders, name)
    return print_json(_json(report)) if as_json else _show(report, in_full=True)


@app.command()
def confirm(
    which: Which = "today", athlete: AthleteOption = None, as_json: JsonOption = False
) -> None:
    """Mark a draft as ready to be done."""
    with athlete_context(athlete) as (context, athlete_id):
        plan_id = _plan_id(context, athlete_id, which, "ahead")
        report = plans.confirm_plan(context, athlete_id, plan_id)
    return print_json(_json(report)) if as_json else _show(report)


@app.command()
def complete(
    which: Which = "today",
    did: Annotated[
        list[str] | None, typer.Option(metavar="LINE", help="Sets that differed from the plan.")
    ] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="EXERCISE", help="An exercise you left out.")
    ] = None,
    minutes: Annotated[int | None, typer.Option(min=1, max=1440, help="How long it took.")] = None,
    tss: Annotated[int | None, typer.Option(min=1, max=2000, help="A ride's load.")] = None,
    rpe: Annotated[int | None, typer.Option(min=1, max=10, help="How hard it all felt.")] = None,
    partial: Annotated[bool, typer.Option("--partial", help="You did only part of it.")] = False,
    date: DateOption = None,
    note: NoteOption = "",
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report a ride or a gym session as done: as written, except for what you give.

    \b
    microcycle session complete --did "squat 5,5,4 80kg" --without plank
    """
    with athlete_context(athlete) as (context, athlete_id):
        report = outcomes.complete_with_deviations(
            context,
            athlete_id,
            _plan_id(context, athlete_id, which),
            did or (),
            without or (),
            read_day(context, athlete_id, date) if date else None,
            told=RideReport(minutes=minutes, tss=tss, rpe=rpe),
            note=note,
            partial=partial,
        )
        units = context.profile(athlete_id).units
    return print_json(report) if as_json else show_workout(report, units)


@app.command()
def skip(
    which: Which = "today",
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the record.")] = "",
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Report that a session was not, or will not be, done."""
    with athlete_context(athlete) as (context, athlete_id):
        plan_id = _plan_id(context, athlete_id, which, "near")
        report = outcomes.skip_workout(context, athlete_id, plan_id, reason)
    return print_json(_json(report)) if as_json else _show(report)


@app.command()
def reopen(
    which: Which = "today", athlete: AthleteOption = None, as_json: JsonOption = False
) -> None:
    """Take back a skip."""
    with athlete_context(athlete) as (context, athlete_id):
        plan_id = _plan_id(context, athlete_id, which, "near")
        report = outcomes.reopen_plan(context, athlete_id, plan_id)
    return print_json(_json(report)) if as_json else _show(report)


@app.command()
def cancel(
    which: Annotated[str, typer.Argument(metavar="SESSION", help="Its id, or its day.")],
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Call a session off for good. It does not count as missed."""
    with athlete_context(athlete) as (context, athlete_id):
        plan_id = _plan_id(context, athlete_id, which, "ahead")
        report = plans.cancel_plan(context, athlete_id, plan_id)
    return print_json(_json(report)) if as_json else _show(report)


@app.command()
def remove(
    workout: Annotated[str, typer.Argument(help="Its id, from `microcycle history`.")],
    exercise: Annotated[
        str | None, typer.Option(metavar="NAME", help="Remove only this exercise's sets.")
    ] = None,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Remove a workout that was logged or imported by mistake, and open its plan again."""
    with athlete_context(athlete) as (context, athlete_id):
        removal = workouts.remove_workout(context, athlete_id, workout, exercise)
    return print_json(removal) if as_json else show_removal(removal)


def _reports(context: Context, athlete_id: str, which: str, look: Look) -> tuple[PlanReport, ...]:
    if "-ride" in which or "-strength" in which:
        return (plans.get_planned_workout(context, athlete_id, which),)
    day = read_day(context, athlete_id, which, look)
    return plans.get_plan_for_date(context, athlete_id, day).plans


def _plan_id(context: Context, athlete_id: str, which: str, look: Look = "back") -> str:
    found = [report.plan for report in _reports(context, athlete_id, which, look)]
    meant = [plan for plan in found if awaits_outcome(plan)] or found
    if len(meant) == 1:
        return meant[0].id
    if meant:
        listed = " or ".join(f"{plan.id} ({plan.name})" for plan in meant)
        raise InputError(f"{meant[0].date} holds {len(meant)} sessions. Name one: {listed}.")
    raise InputError(f"Nothing is planned for {which}. `microcycle session list` shows what is.")


def _json(report: PlanReport) -> dict[str, object]:
    return session_json(report.plan) | {
        "outcome_note": report.plan.outcome_note,
        "done": report.done,
        "warnings": report.warnings,
    }


def _show(report: PlanReport, *, in_full: bool = False) -> None:
    plan = report.plan
    why = f": {plan.outcome_note}" if plan.outcome_note else ""
    heading = f"{day_label(plan.date)}: {plan.name}, {plan.minutes} min, {plan.status}{why}"
    say(f"{heading} ({plan.id})", "bold")
    if in_full:
        say(f"\n{plan.description.strip()}\n")
    for warning in report.warnings:
        warn(warning)
