"""Shows designed rides, and the options that `ride` and `library` share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.app.context import Context
from engine.app.wiring import open_context
from engine.athlete.profile import Profile, Thresholds
from engine.athlete.vocabulary import Mode
from engine.cli.common import console, print_json, say, warn
from engine.cli.views.ride_chart import chart
from engine.cycling.composer.dose import work_seconds
from engine.cycling.difficulty import difficulty_word
from engine.cycling.text.syntax import render
from engine.jobs.athletes.roster import resolve_athlete, sync_roster
from engine.jobs.sessions.library import save_files
from engine.jobs.sessions.rides import Designed, Sheet
from engine.language.rides.answers import zone_name
from engine.language.rides.reading import Language
from engine.training.describing import planned_ride, session_json

_FILES = "Files"
SaveOption = Annotated[
    bool, typer.Option("--save", help="Save the text as a .md file.", rich_help_panel=_FILES)
]
ZwoOption = Annotated[
    bool, typer.Option("--zwo", help="Save a .zwo file. Power only.", rich_help_panel=_FILES)
]
FolderOption = Annotated[
    Path,
    typer.Option(
        metavar="DIR", help="Files go in a folder for each zone here.", rich_help_panel=_FILES
    ),
]
RiderOption = Annotated[
    str | None,
    typer.Option(
        "--athlete", metavar="FILE_OR_ID", help="Whose thresholds. Default: the only athlete's."
    ),
]
WORKOUTS = Path("workouts")


@contextmanager
def rider_context(file_or_id: str | None) -> Iterator[tuple[Context, Profile | None]]:
    """Without --athlete, the roster's only athlete, if it has exactly one and not the example."""
    with open_context() as context:
        if file_or_id is not None:
            yield context, context.profile(resolve_athlete(context, file_or_id))
            return
        roster = sync_roster(context)
        for problem in roster.problems:
            warn(problem)
        real = [id_ for id_ in roster.athlete_ids if not context.athlete(id_).example]
        yield context, context.profile(real[0]) if len(real) == 1 else None


def present(designed: Designed, folder: Path, *, save: bool, zwo: bool, as_json: bool) -> None:
    files = [save_files(sheet.entry, folder, md=save, zwo=zwo) for sheet in designed.sheets]
    if as_json:
        print_json(_json(designed, files))
        return
    language, count = designed.language, len(designed.sheets)
    for number, (sheet, paths) in enumerate(zip(designed.sheets, files, strict=True), start=1):
        if number > 1:
            say()
        place = language.pick(f"Session {number} of {count}: ", f"Sesión {number} de {count}: ")
        say((place if designed.progression else "") + sheet.entry.ride.name, style="bold")
        _show(sheet, language)
        for path in paths:
            say(f"{language.pick('Saved', 'Guardado en')} {path}")
    if designed.notes:
        say("\n" + "\n".join(designed.notes))


def _show(sheet: Sheet, language: Language) -> None:
    ride, load, screen = sheet.entry.ride, sheet.load, console()
    by_power = language.pick("% of FTP", "% del FTP")
    by_pulse = language.pick("% of LTHR", "% de la FC de umbral")
    about = language.pick(" (approximate)", " (aproximado)") if load.approximate else ""
    work, zone = f"{round(work_seconds(ride) / 60, 1):g} min", zone_name(ride.zone, language)
    in_zone = language.pick(f"{work} in the {zone} zone", f"{work} en zona de {zone}")
    facts = (
        f"{ride.duration_s / 60:g} min",
        language.pick(f"{work} of work", f"{work} de trabajo") if ride.kind else in_zone,
        f"TSS {load.tss}{about}",
        f"IF {load.intensity_factor:.2f}",
        by_power if ride.mode is Mode.POWER else by_pulse,
    )
    say(", ".join(facts))
    if (score := ride.difficulty) is not None:
        english = f"Difficulty {score:g} of 10: {difficulty_word(score)}."
        say(language.pick(english, f"Dificultad: {score:g} de 10."))
    if sheet.change:
        say(sheet.change)
    say()
    screen.print(chart(ride, screen.width, ascii_only=screen.options.ascii_only))
    say(f"\n{render(ride).strip()}\n")
    for note in ride.notes:
        say(f"{language.pick('Note', 'Nota')}: {note}")
    maker = language.pick(f"Designed by {ride.designer}", f"Diseñado por {ride.designer}")
    if ride.designer == "composer":
        maker = language.pick("Composed offline", "Compuesto sin conexión")
    kept = language.pick("In the library as", "En la biblioteca como")
    say(f"{maker}. {kept} {sheet.entry.id}.", style="dim")


def _json(designed: Designed, files: Sequence[Sequence[Path]]) -> dict[str, Any]:
    request = designed.request
    private = {"follows", "recent", "thresholds", "capacity", "intensity_factor", "seed"}
    asked = request.model_dump(exclude=private) | {
        "if": request.intensity_factor,
        "progression": designed.progression,
        "language": designed.language,
    }
    sessions = [
        _session(sheet, request.thresholds) | {"files": paths}
        for sheet, paths in zip(designed.sheets, files, strict=True)
    ]
    return {"request": asked, "sessions": sessions, "notes": designed.notes}


def _session(sheet: Sheet, thresholds: Thresholds) -> dict[str, Any]:
    entry = sheet.entry
    return session_json(planned_ride(entry.id, entry.date, entry.ride, thresholds)) | {
        "reasons": [sheet.change] if sheet.change else [],
        "if": sheet.load.intensity_factor,
        "approximate": sheet.load.approximate,
        "work_minutes": round(work_seconds(entry.ride) / 60, 1),
        "notes": entry.ride.notes,
        "kind": entry.ride.kind,
        "difficulty": entry.ride.difficulty,
    }
