"""`microcycle season`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from engine.athlete.profile import Profile
from engine.athlete.trial import with_keys, with_more_hours
from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json
from engine.cli.views.season import show_season
from engine.jobs.week.plan import HORIZON_WEEKS
from engine.jobs.week.season import SeasonView, season_view
from engine.planning.forecast import WeekAhead
from engine.planning.preparedness import Preparedness

_RACE_HELP = 'Try another race: "name: Fondo, date: 2027-04-18, distance: 150 km".'
_KEYS_HELP = 'Try any keys of the profile: "availability: {sat: 4h}".'


def season(
    athlete: AthleteOption = None,
    weeks: Annotated[
        int | None, typer.Option(min=1, max=HORIZON_WEEKS, help="Default: up to the next A race.")
    ] = None,
    hours: Annotated[
        float | None, typer.Option(min=-40, max=40, help="Try this many more hours a week.")
    ] = None,
    race: Annotated[list[str] | None, typer.Option(help=_RACE_HELP)] = None,
    keys: Annotated[list[str] | None, typer.Option("--try", help=_KEYS_HELP)] = None,
    as_json: JsonOption = False,
) -> None:
    """Show the weeks ahead and how ready they make you, if every session is done."""

    def tried(profile: Profile) -> Profile:
        for text in keys or ():
            profile = with_keys(profile, text, "--try")
        for text in race or ():
            profile = with_keys(profile, f"events: [{{{text.strip('{} ')}}}]", "--race")
        return with_more_hours(profile, hours) if hours else profile

    with athlete_context(athlete) as (context, athlete_id):
        is_trial = bool(hours or race or keys)
        view = season_view(context, athlete_id, weeks, tried if is_trial else None)
        before = season_view(context, athlete_id, len(view.weeks)) if is_trial else None
    if as_json:
        unchanged = {"unchanged": _season(before)} if before else {}
        print_json({"athlete": athlete_id} | _season(view) | unchanged)
    else:
        show_season(view, before)


def _season(view: SeasonView) -> dict[str, Any]:
    return {"weeks": list(map(_week, view.weeks)), "events": list(map(_event, view.events))}


def _week(week: WeekAhead) -> dict[str, Any]:
    def figures(days_in: int) -> dict[str, float]:
        state = week.fitness[days_in]
        return {"ctl": round(state.ctl, 1), "form": round(state.form, 1)}

    races = [
        race.model_dump(include={"name", "date", "priority"}) | figures(race.date.weekday())
        for race in week.races
    ]
    named = ("week_start", "phase", "planned", "ride_tss", "key_rides", "ride_minutes", "notes")
    return {name: getattr(week, name) for name in named} | figures(7) | {"races": races}


def _event(ready: Preparedness) -> dict[str, Any]:
    event = ready.event
    return event.race.model_dump(include={"name", "date", "priority"}) | {
        "type": event.demands.type,
        "minutes": event.minutes,
        "days": event.days,
        "aim": event.aim,
        "demands": list(map(asdict, ready.demands)),
        "too_few_hours": ready.has_too_few_hours,
        "verdict": ready.verdict,
        "notes": ready.notes,
    }
