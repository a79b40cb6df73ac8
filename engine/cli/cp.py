"""`microcycle cp`: critical power and W′ from maximal efforts or a 3-minute test."""

import re
from typing import Annotated

import typer

from engine.cli.check import read_small_text
from engine.cli.common import JsonOption, print_json, say
from engine.cycling.critical_power import fit_efforts, fit_three_minute_test
from engine.errors import InputError
from engine.tables import possible_tables

_EFFORT = re.compile(
    r"""(?: (?P<clock_m>\d{1,3}):(?P<clock_s>[0-5]\d)(?=\s*[=@:])
          | (?=[\d.]+\s*[ms'])(?:(?P<m>\d{1,4}(?:\.\d+)?)\s*(?:min|m|'))?
            (?:(?P<s>\d{1,5})\s*(?:sec|s)?)?
          | (?P<bare>\d{1,5})
        ) \s*[=@:]\s* (?P<watts>\d{1,5}(?:\.\d+)?)\s*w?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_LONGEST_BARE_MINUTES = 60


def cp(
    efforts: Annotated[
        list[str] | None,
        typer.Argument(metavar="[EFFORT]...", help="Two or more, such as 3m=340 12m=285."),
    ] = None,
    test: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="A 3-minute all-out test: watts, one a second, as a list or a CSV's power column.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Estimate critical power and W′, which tell whether a hard ride can be finished."""
    if bool(efforts) == bool(test):
        raise InputError(
            "Give either efforts, as in `microcycle cp 3m=340 12m=285`, or --test FILE."
        )
    if test:
        result = fit_three_minute_test(_read_watts(read_small_text(test), test))
    else:
        result = fit_efforts([_read_effort(effort) for effort in efforts or ()])
    if as_json:
        print_json(result)
        return
    say(f"CP {result.cp} W, W′ {result.w_prime / 1000:.1f} kJ", style="bold")
    for finding in result.findings:
        say(finding.message, style="yellow")
    say(f"\nTo use them, add to `thresholds` in athlete.yaml:\n  cp: {result.cp}")
    say(f"  w_prime: {result.w_prime}")


def _read_effort(text: str) -> tuple[int, float]:
    """Seconds and watts. A bare length is minutes up to 60, and seconds above that."""
    effort = _EFFORT.fullmatch(text.strip())
    if not effort:
        raise InputError(
            f"{text[:40]!r} is not an effort. Write it like 3m=340, 200s=330 or 12:30=280."
        )
    if bare := int(effort["bare"] or 0):
        return bare * (60 if bare <= _LONGEST_BARE_MINUTES else 1), float(effort["watts"])
    minutes, seconds = effort["clock_m"] or effort["m"], effort["clock_s"] or effort["s"]
    return round(float(minutes or 0) * 60) + int(seconds or 0), float(effort["watts"])


def _read_watts(text: str, name: str) -> list[float]:
    table = max(possible_tables(text.strip() or " "), key=lambda t: (-t.header_line, len(t.header)))
    named = [n for n, title in enumerate(table.header) if re.search("power|watt", title, re.I)]
    try:
        if named:
            return list(table.records(lambda _, row: float(row[named[0]].replace(",", ".") or 0)))
        return [float(word) for word in re.findall(r"[^\s,;]+", text)]
    except (ValueError, IndexError):
        raise InputError(
            f"{name} is not a list of watts. Give one number a line, or a CSV with a power column."
        ) from None
