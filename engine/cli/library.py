"""`microcycle library`."""

from typing import Annotated, Any

import typer
from rich.table import Table

from engine.athlete.profile import Thresholds
from engine.athlete.synonyms import read_choice
from engine.athlete.words import read_minutes
from engine.cli.common import JsonOption, console, print_json, printable, say
from engine.cli.views.ride import (
    WORKOUTS,
    FolderOption,
    RiderOption,
    SaveOption,
    ZwoOption,
    present,
    rider_context,
)
from engine.cycling.library import LibraryRide
from engine.cycling.load import ride_load
from engine.cycling.zones import Zone
from engine.jobs.sessions.library import library
from engine.jobs.sessions.rides import reuse_ride, show_ride

app = typer.Typer(help="List, show and reuse the rides that `ride` designed.", no_args_is_help=True)

_IdArgument = Annotated[
    str, typer.Argument(metavar="ID", help="From `library list`. Four characters are enough.")
]
_COLUMNS = ("id", "date", "name", "mode", "minutes", "tss")


@app.command("list")
def list_rides(
    zone: Annotated[str | None, typer.Option(help="Only rides in this zone.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many, from the newest.")] = 50,
    athlete: RiderOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the library, newest first."""
    zones = set(Zone) if zone is None else {read_choice(Zone, zone)}
    with rider_context(athlete) as (context, profile):
        entries = [entry for entry in reversed(library(context)) if entry.ride.zone in zones]
    rows = [_row(e, profile.thresholds if profile else Thresholds()) for e in entries[:limit]]
    if as_json:
        print_json({"rides": rows, "total": len(entries)})
    elif not rows:
        say('No such rides yet. Design one: microcycle ride "an hour of sweet spot"')
    else:
        table = Table(*(column.upper() for column in _COLUMNS), box=None, pad_edge=False)
        for row in rows:
            table.add_row(*(printable(str(row[column])) for column in _COLUMNS))
        console().print(table)
        if len(entries) > limit:
            say(f"{len(entries) - limit} older rides are not shown. Raise --limit to see them.")


@app.command()
def show(
    ride_id: _IdArgument,
    athlete: RiderOption = None,
    save: SaveOption = False,
    zwo: ZwoOption = False,
    folder: FolderOption = WORKOUTS,
    as_json: JsonOption = False,
) -> None:
    """Draw and print one ride, or save it as a file."""
    with rider_context(athlete) as (context, profile):
        designed = show_ride(context, ride_id, profile)
    present(designed, folder, save=save, zwo=zwo, as_json=as_json)


@app.command()
def reuse(
    ride_id: _IdArgument,
    minutes: Annotated[
        str | None, typer.Option(metavar="TIME", help="The same intervals in a ride this long.")
    ] = None,
    harder: Annotated[bool, typer.Option("--harder", help="The next step after it.")] = False,
    athlete: RiderOption = None,
    save: SaveOption = False,
    zwo: ZwoOption = False,
    folder: FolderOption = WORKOUTS,
    as_json: JsonOption = False,
) -> None:
    """Ride one again: as it was, in another length, or one step harder."""
    length = None if minutes is None else read_minutes(minutes)
    with rider_context(athlete) as (context, profile):
        designed = reuse_ride(context, ride_id, profile, minutes=length, harder=harder)
    present(designed, folder, save=save, zwo=zwo, as_json=as_json)


def _row(entry: LibraryRide, thresholds: Thresholds) -> dict[str, Any]:
    ride = entry.ride
    return {
        "id": entry.id,
        "date": entry.date,
        **ride.model_dump(include={"name", "zone", "mode", "designer"}),
        "minutes": round(ride.duration_s / 60),
        "tss": ride_load(ride, thresholds).tss,
    }
