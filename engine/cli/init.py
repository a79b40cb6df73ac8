"""`microcycle init`: a profile to start from."""

from typing import Annotated

import typer

from engine.app.environment import read_environment
from engine.cli.common import say
from engine.jobs.athletes.starter import write_starter_profile


def init(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]", help="For a coach: adds config/athletes/NAME.yaml to the roster."
        ),
    ] = None,
) -> None:
    """Write a commented athlete.yaml to edit. An existing file is never overwritten."""
    project = read_environment().project
    path = write_starter_profile(project, name)
    choice = f" --athlete {path.stem}" if name else ""
    say(f"Wrote {path.relative_to(project)}. Next:")
    say("  1. Edit it: your time on each day, your sports and your equipment.")
    say(f"  2. See the week:  microcycle plan{choice}")
    say("  3. Put INTERVALS_API_KEY=... in .env (intervals.icu, Settings, Developer Settings).")
    say(f"  4. Upload it:     microcycle deliver{choice} --apply")
