"""Shows a week in the terminal."""

from rich import box
from rich.table import Column, Table
from rich.text import Text

from engine.athlete.vocabulary import Discipline
from engine.cli.common import console, printable, say
from engine.jobs.week.plan import WeekView
from engine.planning.week import FixedSession
from engine.training.dates import day_label, days_between, sunday_of
from engine.training.session import Role, Session, Sport, Status


def show_week(view: WeekView) -> None:
    phase = f" ({view.week.phase})" if view.week else ""
    monday = view.week_start
    say(f"{view.athlete_id}: the week of {day_label(monday)} {monday.year}{phase}", "bold")
    table = plain_table("Day", "Session", "Time", "TSS", "Status", numbers={"Time", "TSS"})
    for day in days_between(view.week_start, sunday_of(view.week_start)):
        plans = [plan for plan in view.plans if plan.date == day]
        for plan in plans:
            table.add_row(day_label(day), *_cells(plan))
        fixed = [one for one in view.fixed if one.date == day]
        for one in fixed:
            table.add_row(
                day_label(day), *_fixed_cells(view, one), style="dim" if one.background else ""
            )
        if not plans and all(one.background for one in fixed):
            rest = printable(view.taken.get(day, "Rest"))
            table.add_row("" if fixed else day_label(day), rest, style="dim")
    console().print(table)
    say(_totals(view))
    for note in view.week.notes if view.week else ():
        say(note)


def show_session(plan: Session) -> None:
    say(f"{day_label(plan.date)}: {plan.name} ({clock(plan.minutes)}, {_load(plan)} TSS)", "bold")
    say(plan.description)
    for note in plan.ride.notes if plan.ride else ():
        say(f"Note: {note}", "dim")


def plain_table(*headings: str, numbers: set[str]) -> Table:
    columns = (Column(name, justify="right" if name in numbers else "left") for name in headings)
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)


def clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _cells(plan: Session) -> tuple[Text, str, str, str]:
    name = Text(printable(plan.name), "bold" if plan.role in (Role.KEY, Role.LONG) else "")
    status = f"{plan.status}, edited" if plan.hand_edited else plan.status
    return name, clock(plan.minutes), _load(plan), status


def _fixed_cells(view: WeekView, own: FixedSession) -> tuple[Text, str, str, str]:
    kind = "race" if own.source == "race" else "background" if own.background else "your own"
    load = f"~{own.tss}" if own.sport is Discipline.STRENGTH else str(own.tss)
    named = view.taken.get(own.date, own.name) if own.source == "race" else own.name
    name = Text(printable(named), "bold" if own.hard else "")
    return name, clock(own.minutes), load, "missed" if own.missed else kind


def _load(plan: Session) -> str:
    return f"~{plan.tss}" if plan.sport is Sport.STRENGTH else str(plan.tss)


def _totals(view: WeekView) -> str:
    def time_for(sport: Sport) -> int:
        return sum(
            p.minutes for p in view.plans if p.sport is sport and p.status is not Status.CANCELLED
        )

    totals = []
    if riding := time_for(Sport.RIDE):
        totals.append(f"Riding {clock(riding)}, {view.ride_tss} TSS.")
    if view.fixed_tss:
        totals.append(f"Your own sessions add {view.fixed_tss} TSS.")
    if lifting := time_for(Sport.STRENGTH):
        totals.append(f"Lifting {clock(lifting)}, about {view.gym_tss}, counted apart.")
    return " ".join(totals) or "No sessions."
