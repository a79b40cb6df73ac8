"""`microcycle season`."""

from typing import Annotated, Any

import typer

from engine.cli.common import (
    AthleteOption,
    JsonOption,
    athlete_context,
    console,
    print_json,
    printable,
    say,
)
from engine.cli.views.week import plain_table
from engine.jobs.week.plan import HORIZON_WEEKS
from engine.jobs.week.season import season_ahead
from engine.planning.forecast import WeekAhead
from engine.training.dates import day_label


def season(
    athlete: AthleteOption = None,
    weeks: Annotated[
        int | None, typer.Option(min=1, max=HORIZON_WEEKS, help="Default: up to the next A race.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the phases ahead and the fitness they lead to, if every session is done."""
    with athlete_context(athlete) as (context, athlete_id):
        ahead = [_week(week) for week in season_ahead(context, athlete_id, weeks)]
    if as_json:
        print_json({"athlete": athlete_id, "weeks": ahead})
        return
    table = plain_table(
        "Week", "Phase", "TSS", "CTL", "Form", "Key rides", numbers={"TSS", "CTL", "Form"}
    )
    for week in ahead:
        figures = f"{week['ride_tss']}", f"{week['ctl']:.0f}", f"{week['form']:+.0f}"
        table.add_row(
            str(week["week_start"]),
            week["phase"],
            *figures,
            printable(", ".join(week["key_rides"])),
        )
    console().print(table)
    for race in (race for week in ahead for race in week["races"]):
        say(
            f"{race['name']} ({race['priority']}), {day_label(race['date'])}: "
            f"CTL {race['ctl']:.0f} and form {race['form']:+.0f} that morning."
        )
    say("CTL and form are at the end of each Sunday. This is a projection; nothing was stored.")


def _week(week: WeekAhead) -> dict[str, Any]:
    def figures(days_in: int) -> dict[str, float]:
        state = week.fitness[days_in]
        return {"ctl": round(state.ctl, 1), "form": round(state.form, 1)}

    races = [
        race.model_dump(include={"name", "date", "priority"}) | figures(race.date.weekday())
        for race in week.races
    ]
    named = ("week_start", "phase", "planned", "ride_tss", "key_rides")
    return {name: getattr(week, name) for name in named} | figures(7) | {"races": races}
