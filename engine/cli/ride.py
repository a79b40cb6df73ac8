"""`microcycle ride`."""

from dataclasses import replace
from typing import Annotated

import typer

from engine.athlete.synonyms import read_choice
from engine.athlete.vocabulary import Level, Mode
from engine.athlete.words import read_minutes
from engine.cli.common import JsonOption
from engine.cli.views.ride import (
    WORKOUTS,
    FolderOption,
    RiderOption,
    SaveOption,
    ZwoOption,
    present,
    rider_context,
)
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.jobs.sessions.rides import design_rides, read_request, request_of_kind
from engine.language.rides.reading import Reading

_NO_ZWO_BY_HEART_RATE = (
    "A .zwo file holds only power targets. Ask for the ride by power, or leave --zwo out.",
    "Un archivo .zwo solo admite objetivos de potencia. Pide la sesión por potencia o quita --zwo.",
)


def _part(help: str, metavar: str, *names: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel="The ride (these win over the text)"
    )
    return option


def ride(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT]", help="In English or Spanish.")
    ] = None,
    zone: Annotated[str | None, _part(", ".join(Zone) + ".", "ZONE", "--zone")] = None,
    kind: Annotated[str | None, _part(", ".join(RideKind) + ".", "KIND", "--kind")] = None,
    pace: Annotated[int | None, _part("A kind's main effort, in % of FTP.", "N", "--pace")] = None,
    work: Annotated[float | None, _part("Time in the zone, or a kind's work.", "MINUTES")] = None,
    outdoor: Annotated[bool, typer.Option("--outdoor", help="Write it for the road.")] = False,
    minutes: Annotated[str | None, _part("The whole ride: 75 or 1h15.", "TIME")] = None,
    max_minutes: Annotated[str | None, _part("A limit, not a target.", "TIME")] = None,
    mode: Annotated[str | None, _part("power or hr.", "MODE", "--mode")] = None,
    tss: Annotated[float | None, _part("The load to land.", "N")] = None,
    intensity: Annotated[float | None, _part("The IF to land, such as 0.8.", "N", "--if")] = None,
    level: Annotated[str | None, _part(", ".join(Level) + ".", "LEVEL", "--level")] = None,
    warmup: Annotated[int | None, _part("Its exact length.", "MINUTES")] = None,
    cooldown: Annotated[int | None, _part("Its exact length.", "MINUTES")] = None,
    sessions: Annotated[int | None, _part("A progression of this many rides.", "N")] = None,
    seed: Annotated[int | None, _part("The same seed gives the same ride.", "N")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Send nothing to Gemini.")] = False,
    athlete: RiderOption = None,
    save: SaveOption = False,
    zwo: ZwoOption = False,
    folder: FolderOption = WORKOUTS,
    as_json: JsonOption = False,
) -> None:
    """Design a ride or a progression, and keep it in the library.

    microcycle ride "an hour of sweet spot"

    microcycle ride "hora y media de fondo por pulso"

    microcycle ride --zone threshold --minutes 60 --sessions 4

    microcycle ride --kind event_pace --minutes 4h --pace 80 --work 45
    """
    try:
        given = Reading(
            zone=None if zone is None else read_choice(Zone, zone),
            mode=None if mode is None else read_choice(Mode, mode),
            level=None if level is None else read_choice(Level, level),
            minutes=_minutes(minutes),
            max_minutes=_minutes(max_minutes),
            warmup_minutes=warmup,
            cooldown_minutes=cooldown,
            tss=tss,
            intensity_factor=intensity,
            sessions=sessions,
            work_minutes=work,
        )
    except ValueError:
        raise InputError(
            "--work, --tss and --if take ordinary numbers, such as 70 and 0.8."
        ) from None
    if pace is not None and kind is None:
        raise InputError("--pace belongs to a kind of ride. Add --kind, or leave --pace out.")
    with rider_context(athlete) as (context, profile):
        if offline:
            context = replace(context, environment=context.environment.but(gemini_api_key=None))
        text = " ".join(words or ())
        if kind is None:
            parsed = read_request(context, text, given=given, profile=profile)
        else:
            parsed = request_of_kind(
                context,
                read_choice(RideKind, kind),
                text,
                given=given,
                pace_pct=pace,
                profile=profile,
            )
        parsed = parsed.but(request=parsed.request.but(outdoor=outdoor))
        if zwo and parsed.request.mode is Mode.HR:
            raise InputError(parsed.language.pick(*_NO_ZWO_BY_HEART_RATE))
        designed = design_rides(context, parsed, seed=seed, profile=profile)
    present(designed, folder, save=save, zwo=zwo, as_json=as_json)


def _minutes(text: str | None) -> int | None:
    return None if text is None else read_minutes(text)
