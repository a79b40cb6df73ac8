"""An athlete's method, and the coach's workouts that it names."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.app.calendars import connect_coach
from engine.app.context import Context
from engine.athlete.method import Method
from engine.athlete.profile import Profile
from engine.athlete.words import closest, quoted
from engine.cycling.text.syntax import MAX_CHARACTERS
from engine.cycling.text.zwo import from_zwo
from engine.cycling.workout import Ride
from engine.errors import InputError, MicrocycleError
from engine.files import read_start
from engine.intervals.figures import sport_named
from engine.planning.method.workouts import CoachWorkout, LibraryCopy, coach_ride
from engine.text import decode_text

_MOST_WORKOUTS = 500
_SUFFIXES = (".txt", ".md", ".text", ".zwo")
_COPY = "library"


@dataclass(frozen=True)
class CoachRides:
    rides: tuple[Ride, ...] = ()
    problems: tuple[str, ...] = ()
    """One for each workout or folder that was left out."""


def with_method(context: Context, profile: Profile) -> Profile:
    """The profile, with the roster's method under its own."""
    if not profile.cycling or not (roster := context.settings.method):
        return profile
    method = (profile.cycling.method or Method()).over(roster)
    return profile.but(cycling=profile.cycling.but(method=method))


def load_coach_rides(context: Context, profile: Profile) -> CoachRides:
    """From the folder, and from the library as it was last read."""
    method = _method_of(context, profile)
    found = [
        *(_in_folder(context.environment.project, method.workouts) if method.workouts else ()),
        *(_in_library(context, profile.id, method.library) if method.library else ()),
    ]
    rides, problems = [], [one for one in found if isinstance(one, str)]
    for workout in (one for one in found if not isinstance(one, str)):
        try:
            rides.append(coach_ride(workout, profile.thresholds))
        except InputError as error:
            problems.append(_left_out(workout.source, error))
    return CoachRides(tuple(rides), tuple(problems))


def copy_library(context: Context, profile: Profile) -> list[str]:
    """Read the method's library folder, if it has one. If that fails, the last copy stands."""
    name = _method_of(context, profile).library
    if not name or not (coach := connect_coach(context.environment, profile.id)):
        return []
    try:
        folders = {folder.name.casefold(): folder for folder in coach.folders()}
    except MicrocycleError as error:
        return [f"The workout library was not read, so its last copy is used. {error}"]
    copy = LibraryCopy(id=_COPY, date=context.today(profile), folder=name)
    if folder := folders.get(name.casefold()):
        rides = [one for one in folder.children if sport_named(one.type or "Ride") == "ride"]
        workouts = (
            CoachWorkout(name=one.name or name, text=one.description, source=quoted(one.name))
            for one in rides[:_MOST_WORKOUTS]
        )
        copy = copy.but(workouts=tuple(workouts))
    else:
        near = closest(name, [folder.name for folder in folders.values()])
        fix = f"Did you mean {quoted(near)}?" if near else "Check the method's `library`."
        copy = copy.but(problem=f"The workout library has no folder {quoted(name)}. {fix}")
    stored = context.store.get(LibraryCopy, profile.id, _COPY)
    if not stored or stored.but(date=copy.date) != copy:
        context.store.commit(profile.id, save=[copy])
    return []


def _method_of(context: Context, profile: Profile) -> Method:
    cycling = with_method(context, profile).cycling
    return (cycling and cycling.method) or Method()


def _in_library(context: Context, athlete_id: str, name: str) -> Iterator[CoachWorkout | str]:
    copy = context.store.get(LibraryCopy, athlete_id, _COPY)
    if not copy or copy.folder != name:
        yield f"The library folder {quoted(name)} has not been read. Run `microcycle reconcile`."
    else:
        yield from [copy.problem] if copy.problem else copy.workouts


def _in_folder(project: Path, name: str) -> Iterator[CoachWorkout | str]:
    folder = project / Path(name).expanduser()
    paths = sorted(
        path
        for pattern in ("*", "*/*", "*/*/*")
        for path in folder.glob(pattern)
        if path.suffix.lower() in _SUFFIXES and path.is_file()
        if not path.name.lower().startswith((".", "readme"))
    )
    if not paths:
        yield f"The method's workouts, {quoted(name)}, are no folder with .txt, .md or .zwo files."
    if len(paths) > _MOST_WORKOUTS:
        yield f"{quoted(name)} holds over {_MOST_WORKOUTS} workouts, and the rest are left out."
    for path in paths[:_MOST_WORKOUTS]:
        source = str(Path(name, path.relative_to(folder)))
        try:
            yield _read(path, source)
        except InputError as error:
            yield _left_out(source, error)


def _read(path: Path, source: str) -> CoachWorkout:
    if len(data := read_start(path, MAX_CHARACTERS, "It")) > MAX_CHARACTERS:
        raise InputError(f"It is over {MAX_CHARACTERS // 1000} KB. Check that it is a workout.")
    name, text = "", decode_text(data, "It")
    if path.suffix.lower() == ".zwo":
        name, text = from_zwo(text)
    return CoachWorkout(name=name or path.stem.replace("_", " "), text=text, source=source)


def _left_out(source: str, error: InputError) -> str:
    return f"The workout {source} is left out. {error}"
