"""How the training log's commands read days and show sets."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated

import typer
from rich.table import Table

from engine.app.context import Context
from engine.athlete.vocabulary import Units
from engine.cli.common import console, printable, say, warn
from engine.jobs.logbook.reports import PlanSummary, WorkoutReport, WorkoutSummary
from engine.jobs.logbook.workouts import Removal
from engine.language.measures import KG_PER_UNIT
from engine.logbook.deviations import Deviation
from engine.strength.logged import LoggedSet
from engine.strength.plates import weight_text
from engine.strength.session import PlannedSet, Section
from engine.training.dates import day_label

DateOption = Annotated[
    str | None,
    typer.Option("--date", metavar="DATE", help="A date, a weekday, today or yesterday."),
]
NoteOption = Annotated[str, typer.Option("--note", metavar="TEXT", help="A note to keep.")]


def warn_if_example(context: Context, athlete_id: str) -> None:
    if context.athlete(athlete_id).example:
        warn(
            "There is no athlete.yaml here, so this went into the example athlete's log. "
            "`microcycle init` starts your own."
        )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sets_text(sets: Iterable[LoggedSet | PlannedSet], units: Units) -> str:
    """Such as `2×5 at 80 kg, 1×4 at 80 kg @9`. Equal sets for the two sides count as one."""
    texts: list[str] = []
    for each in sets:
        text = _set_text(each, units)
        if each.side == "right" and texts[-1:] == [f"{text} left"]:
            texts[-1] = f"{text} each side"
        else:
            texts.append(f"{text} {each.side}" if each.side else text)
    return ", ".join(f"{len(list(run))}×{text}" for text, run in groupby(texts))


def _set_text(each: LoggedSet | PlannedSet, units: Units) -> str:
    logged = each if isinstance(each, LoggedSet) else None
    amounts = [
        str(each.reps) if each.reps is not None else "",
        f"{logged.distance_m:g} m" if logged and logged.distance_m else "",
        f"{each.duration_s} s" if each.duration_s else "",
    ]
    parts = [" in ".join(filter(None, amounts)) or "?"]
    if weight_kg := each.weight_kg:
        weight = weight_text(abs(weight_kg), units)
        parts.append(f"at {weight}" if weight_kg > 0 else f"with {weight} of help")
    if each.rpe:
        parts.append(f"@{each.rpe:g}")
    if logged and logged.kind != "normal":
        parts.append(f"({logged.kind})")
    return " ".join(parts)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A last column of ids is never cut, since people copy from it."""
    table = Table(box=None, pad_edge=False, header_style="bold")
    for heading in headings:
        table.add_column(heading, no_wrap=heading in ("Id", "Day"), overflow="fold")
    for row in rows:
        table.add_row(*("" if cell is None else printable(str(cell)) for cell in row))
    console().print(table)


def show_plans(plans: Iterable[PlanSummary]) -> None:
    rows = ((day_label(p.date), p.name, p.minutes, p.status, p.id) for p in plans)
    show_table(("Day", "Session", "Min", "Status", "Id"), rows)


def show_workouts(workouts: Iterable[WorkoutSummary], units: Units) -> None:
    def work(workout: WorkoutSummary) -> str:
        if not workout.sets:
            return f"{workout.tss:.0f} TSS" if workout.tss and workout.sport == "ride" else ""
        unit = "lb" if units is Units.IMPERIAL else "kg"
        lifted = f", {workout.volume_kg / KG_PER_UNIT[unit]:,.0f} {unit}" * bool(workout.volume_kg)
        return counted(workout.sets, "set") + lifted

    rows = ((w.date, w.name or w.sport.title(), w.minutes, work(w), w.id) for w in workouts)
    show_table(("Day", "Workout", "Min", "Work", "Id"), rows)


def show_workout(report: WorkoutReport, units: Units) -> None:
    workout = report.workout
    facts = [
        f"{round(workout.duration_s / 60)} min" if workout.duration_s else "",
        f"{workout.tss:.0f} TSS" if workout.tss and workout.sport == "ride" else "",
        f"RPE {workout.rpe:g}" if workout.rpe else "",
    ]
    title = ", ".join(filter(None, [workout.name or workout.sport.title(), *facts]))
    say(f"{day_label(workout.date)} {workout.date.year}: {title} ({workout.id})", "bold")
    by_name: dict[str, list[LoggedSet]] = {}
    for block in workout.blocks:
        for logged in block.sets if block.section is Section.WORK else ():
            by_name.setdefault(logged.exercise_name, []).append(logged)
    for name, sets in by_name.items():
        notes = "".join(f"  # {' '.join(s.note.split())}" for s in sets if s.note)
        say(f"  {name}: {sets_text(sets, units)}{notes}")
    if workout.note:
        say(f"  Note: {workout.note}")
    if plan := report.plan:
        how = " as written" if workout.as_written and workout.blocks else ""
        say(f"The plan for {day_label(plan.date)}, {plan.name}, is {plan.status}{how}.")
    for line in _deviation_lines(report.deviations, set(by_name), units):
        say(f"  {line}")
    for warning in report.warnings:
        warn(warning)


def _deviation_lines(deviations: Sequence[Deviation], done: set[str], units: Units) -> list[str]:
    """Sets that differ in the same way share a line, and so do the exercises not yet begun."""
    numbers: dict[tuple[str, str], list[int]] = {}
    missing: dict[str, None] = {}
    for deviation in deviations:
        name = next(s.exercise_name for s in (deviation.done, deviation.planned) if s)
        if name in done:
            numbers.setdefault((name, _difference(deviation, units)), []).append(deviation.number)
        else:
            missing[name] = None
    lines = [
        f"{name}, set{'s' * (len(set(sets)) > 1)} {', '.join(map(str, sorted(set(sets))))}: {what}"
        for (name, what), sets in numbers.items()
    ]
    return lines + ([f"Not logged: {', '.join(missing)}"] if missing else [])


def _difference(deviation: Deviation, units: Units) -> str:
    planned, done = deviation.planned, deviation.done
    if not (planned and done):
        return "not in the plan" if done else "not logged"
    if deviation.kind == "substituted":
        return f"in place of {planned.exercise_name}"
    weights = [weight_text(each.weight_kg or 0, units) for each in (done, planned)]
    texts = {
        "reps": f"{done.reps} reps, not {planned.reps}",
        "duration": f"{done.duration_s} s, not {planned.duration_s}",
        "weight": ", not ".join(weights),
        "effort": f"RPE {done.rpe or 0:g}, not {planned.rpe or 0:g}",
    }
    return "; ".join(texts[change] for change in deviation.changes)


def show_removal(removal: Removal) -> None:
    sets = counted(removal.removed_sets, "set")
    if removal.left is None:
        say(f"Removed the workout{f' and its {sets}' if removal.removed_sets else ''}.")
    elif removal.left.blocks:
        say(f"Removed {sets} from {removal.left.id}.")
    else:
        say("Removed what you logged. The activity from intervals.icu stays.")
    if plan := removal.reopened:
        say(f"The plan for {day_label(plan.date)}, {plan.name}, is open again.")
