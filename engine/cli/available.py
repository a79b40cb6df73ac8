"""`microcycle available`."""

from typing import Annotated

import typer

from engine.athlete.words import read_minutes
from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, say
from engine.errors import InputError
from engine.jobs.week.availability import set_time, time_overrides
from engine.language.days import day_named
from engine.training.dates import day_label


def available(
    date: Annotated[str | None, typer.Argument(help="A date, a weekday or tomorrow.")] = None,
    time: Annotated[str | None, typer.Argument(help="Such as 0, 45, 1h30, or usual.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Also up to this day.")] = None,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Set the time you have on particular days. With no arguments, list those days."""
    with athlete_context(athlete) as (context, athlete_id):
        if date is not None:
            if time is None:
                raise InputError(f"Say how much time you have: microcycle available {date} 45")
            minutes = None if time.lower() == "usual" else read_minutes(time)
            today = context.today(context.profile(athlete_id))
            first = day_named(date, today, "ahead")
            last = day_named(until or date, today, "ahead", weekdays_from=first)
            set_time(context, athlete_id, first, last, minutes)
        days = time_overrides(context, athlete_id)
    if as_json:
        print_json({"days": [{"date": day.date, "minutes": day.minutes} for day in days]})
        return
    say(
        "\n".join(f"{day_label(d.date)}: {d.minutes} min" for d in days) or "Every day is as usual."
    )
    if date is not None:
        say("The plan follows at the next `microcycle plan`, `deliver` or `refresh`.")
