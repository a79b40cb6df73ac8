"""`microcycle check`: what intervals.icu would make of a workout text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.athlete.profile import Thresholds
from engine.cli.common import JsonOption, print_json, say
from engine.cycling.text.syntax import MAX_CHARACTERS, duration_text
from engine.cycling.validator.review import TextReview, review
from engine.errors import InputError
from engine.files import read_start
from engine.text import decode_text

_MAX_BYTES = 4 * MAX_CHARACTERS


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Workout text, or - to read stdin.")],
    ftp: Annotated[
        int | None, typer.Option(min=30, max=1000, help="Watts. Needed for steps in watts.")
    ] = None,
    lthr: Annotated[int | None, typer.Option(min=60, max=230, help="Threshold heart rate.")] = None,
    max_hr: Annotated[int | None, typer.Option(min=60, max=250, help="Maximum heart rate.")] = None,
    resting_hr: Annotated[int | None, typer.Option(min=20, max=120, help="Default: 60.")] = None,
    cp: Annotated[int | None, typer.Option(min=30, max=1000, help="Default: the FTP.")] = None,
    w_prime: Annotated[int | None, typer.Option(min=1000, max=100_000, help="Joules.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Read any intervals.icu workout text: its length, its load, and lines that would misfire."""
    thresholds = Thresholds(
        ftp=ftp, lthr=lthr, max_hr=max_hr, resting_hr=resting_hr, cp=cp, w_prime=w_prime
    )
    result = review(read_small_text(file), thresholds)
    if as_json:
        print_json(result)
    else:
        _show(result)


def read_small_text(file: str) -> str:
    """A file, or stdin for `-`, read no further than the limit."""
    data = (
        sys.stdin.buffer.read(_MAX_BYTES + 1) if file == "-" else read_start(Path(file), _MAX_BYTES)
    )
    if len(data) > _MAX_BYTES:
        raise InputError(f"{file} is larger than {_MAX_BYTES // 1000} kB. Is it the right file?")
    return decode_text(data, file)


def _show(result: TextReview) -> None:
    parts = [duration_text(result.seconds), f"{result.steps} step{'s' * (result.steps != 1)}"]
    if result.tss is not None:
        about = "about " if result.approximate else ""
        parts += [f"{about}{result.tss} TSS", f"IF {result.intensity_factor:.2f}"]
    say(", ".join(parts), style="bold")
    for zone, seconds in result.zone_seconds.items():
        say(f"  {zone.label:<14}{duration_text(seconds):>9}")
    for finding in result.findings:
        say(finding.message, style="yellow")
