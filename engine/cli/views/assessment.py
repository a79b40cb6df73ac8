"""An assessment, for the terminal."""

from collections.abc import Sequence

from rich.table import Table

from engine.cli.common import console, printable, say
from engine.jobs.athletes.assessment import Assessment, RidingAssessment
from engine.model.estimates import Estimate
from engine.model.injuries import InjuryDay
from engine.training.dates import day_label

_SHOWN_S = {5: "5 s", 60: "1 min", 300: "5 min", 1200: "20 min", 3600: "60 min"}


def show_assessment(assessment: Assessment) -> None:
    say(f"What history says of {assessment.athlete_id}, {day_label(assessment.today)}", "bold")
    say("A range should hold the truth four times in five.", "dim")
    if assessment.rides:
        _show_thresholds(assessment.riding)
        _show_power(assessment.riding)
    if assessment.lifts:
        rows = [
            (lift.name, lift.maximum_text(assessment.units), _dated(lift.maximum_kg))
            for lift in assessment.lifts
        ]
        _table(("Lift", "For one rep", "Last seen"), rows)
    say()
    say(f"Readiness today: {assessment.readiness.advice}, as {assessment.readiness.why}.")
    if assessment.injury:
        say(_injured(assessment.injury))
    if assessment.unknowns:
        say()
        say("What is not known", "bold")
        for unknown in assessment.unknowns:
            say(f"- {unknown}")


def _show_thresholds(riding: RidingAssessment) -> None:
    figures = [("FTP", riding.ftp_in_use, riding.ftp, "W")]
    figures += [("LTHR", riding.lthr_in_use, riding.lthr, "bpm")]
    figures += [("W′", None, riding.w_prime_j, "J")]
    rows = [
        (name, f"{used} {unit}" if used else "", _ranged(figure, unit), figure.source.phrase)
        for name, used, figure, unit in figures
    ]
    _table(("", "In use", "Estimate", "Source"), rows)
    say()
    if all(advice.why != riding.ftp_why for advice in riding.advice):
        say(riding.ftp_why)
    for advice in riding.advice:
        say(advice.line, "yellow")
    say(f"{'A' if riding.test.due else 'No'} test is due: {riding.test.why}.")


def _show_power(riding: RidingAssessment) -> None:
    if any(point.seen for point in riding.curve):
        rows = [
            (_SHOWN_S[p.seconds], f"{p.seen} W" if p.seen else "", _ranged(p.estimate, "W"))
            for p in riding.curve
            if p.seconds in _SHOWN_S
        ]
        _table(("Power", "Best of 90 days", "Could do"), rows)
    if len(riding.ftp_over_time) > 1:
        past = [(str(day), _ranged(ftp, "W")) for day, ftp in riding.ftp_over_time]
        _table(("FTP on", "Estimate"), past)


def _injured(injury: InjuryDay) -> str:
    if injury.is_returning:
        return f"On the way back from {injury.name}: {injury.load_share:.0%} of the usual load."
    areas = ", ".join(area.replace("_", " ") for area in sorted(injury.areas))
    return f"Injured: {injury.name}. " + (
        f"To be spared: {areas}." if areas else "No area is named."
    )


def _ranged(figure: Estimate, unit: str) -> str:
    return f"{figure.value:,.0f} {unit} ({figure.low:,.0f} to {figure.high:,.0f})"


def _dated(figure: Estimate) -> str:
    return day_label(figure.date) if figure.date else ""


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    table = Table(*headings, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(printable, row))
    say()
    console().print(table)
