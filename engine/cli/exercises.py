"""`microcycle exercises`: search the catalogue, and choose within the athlete's limits."""

from typing import Annotated

import typer

from engine.app.wiring import open_context
from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, read_day, say
from engine.cli.views.log import DateOption, counted, show_table
from engine.errors import InputError
from engine.jobs.logbook import exercises, names
from engine.jobs.logbook.coaching import get_active_constraints
from engine.strength.exercise import Pattern
from engine.strength.exercises.safety import spoken
from engine.training.dates import day_label

app = typer.Typer(no_args_is_help=True, help="Find exercises, check or swap one, or map a name.")

Name = Annotated[list[str], typer.Argument(help="The exercise's name.")]
Limit = Annotated[int, typer.Option(help="Show at most this many.")]

_NONE_FITS = "Nothing fits that and the athlete's equipment, level, exclusions and injuries."


@app.command()
def find(
    words: Annotated[list[str] | None, typer.Argument(help="Words of a name or an alias.")] = None,
    limit: Limit = 30,
    as_json: JsonOption = False,
) -> None:
    """Search the whole catalogue."""
    with open_context() as context:
        found = exercises.search_exercises(context, " ".join(words or ()), limit)
    _show(found, as_json, "No exercise has such a name. `microcycle import` adds your own.")


@app.command()
def suggest(
    pattern: Annotated[str | None, typer.Option(help=f"One of: {', '.join(Pattern)}.")] = None,
    muscle: Annotated[list[str] | None, typer.Option(help="Such as glutes, or legs.")] = None,
    limit: Limit = 10,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Exercises for a movement or a muscle that suit the athlete today."""
    with athlete_context(athlete) as (context, athlete_id):
        found = exercises.suggest_exercises(
            context, athlete_id, pattern=pattern, muscles=muscle or (), limit=limit
        )
    _show(found, as_json, _NONE_FITS)


@app.command()
def check(name: Name, athlete: AthleteOption = None, as_json: JsonOption = False) -> None:
    """Whether an exercise spares the athlete's injuries, and why."""
    with athlete_context(athlete) as (context, athlete_id):
        report = exercises.check_exercise_safety(context, athlete_id, " ".join(name))
    if as_json:
        print_json(report)
        return
    say(f"{report.exercise.name}: {'allowed' if report.safe else 'not safe'}", "bold")
    say(" ".join(report.reasons))
    if report.alternatives:
        say(f"Instead: {', '.join(report.alternatives)}.")


@app.command()
def substitutes(
    name: Name, limit: Limit = 5, athlete: AthleteOption = None, as_json: JsonOption = False
) -> None:
    """Alternatives with the same movement and muscles, the most alike first."""
    with athlete_context(athlete) as (context, athlete_id):
        found = exercises.find_substitutes(context, athlete_id, " ".join(name), limit)
    _show(found, as_json, _NONE_FITS)


@app.command()
def constraints(
    date: DateOption = None, athlete: AthleteOption = None, as_json: JsonOption = False
) -> None:
    """The injuries, exclusions and time off that are in force."""
    with athlete_context(athlete) as (context, athlete_id):
        day = read_day(context, athlete_id, date, "ahead") if date else None
        found = get_active_constraints(context, athlete_id, day)
    if as_json:
        print_json(found)
        return
    lines = [
        f"Injured: {spoken(injury.area)}" + (f", until {injury.until}" if injury.until else "")
        for injury in found.injuries
    ]
    if found.injuries:
        lines.append(f"That rules out {counted(len(found.unsafe_exercises), 'exercise')}.")
    if found.excluded_exercises:
        lines.append(f"Excluded: {', '.join(found.excluded_exercises)}")
    lines += [f"{entry.kind.title()} until {day_label(entry.last_day)}" for entry in found.time_off]
    say("\n".join(lines) or f"No injury, exclusion or time off applies on {found.date}.")


@app.command("map")
def map_name(
    name: Annotated[str | None, typer.Argument(help="As your log has it, in quotes.")] = None,
    exercise: Annotated[list[str] | None, typer.Argument(help="The exercise it means.")] = None,
    pair: Annotated[
        bool, typer.Option("--pair", help="Its weights are for two dumbbells together.")
    ] = False,
    none: Annotated[bool, typer.Option("--none", help="It means no exercise of ours.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Take the mapping back.")] = False,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say what a logged name means, for stored sets and later ones. With no name, list them."""
    asked = bool(exercise or pair) + none + forget
    if asked != (name is not None):
        raise InputError(
            "Give a name and then one of: an exercise, --none or --forget. For example: "
            'microcycle exercises map "Chest Fly" "Pec Deck"'
        )
    with athlete_context(athlete) as (context, athlete_id):
        if name is None:
            listed = names.mapped_names(context, athlete_id)
            text = "\n".join(map(_meaning, listed.names)) or "No name is mapped."
            return print_json(listed) if as_json else say(text)
        if forget:
            change = names.forget_name(context, athlete_id, name)
        else:
            meant = None if none else " ".join(exercise or [name])
            change = names.map_name(context, athlete_id, name, meant, pair=pair)
    if as_json:
        return print_json(change)
    if change.sets:
        return say(f"{_meaning(change)} That holds for {counted(change.sets, 'stored set')} too.")
    return say(
        f"{_meaning(change)} No stored set has that name. If one should, check the spelling, or "
        "import its file again."
    )


def _meaning(meaning: names.NameMeaning) -> str:
    if meaning.exercise is None:
        return f"{meaning.name} is kept under its own name."
    return f"{meaning.name} is {meaning.exercise}{', logged as a pair' * meaning.pair}."


def _show(found: exercises.ExerciseList, as_json: bool, if_none: str) -> None:
    if as_json:
        print_json(found)
    elif found.exercises:
        rows = (
            (
                exercise.name,
                spoken(exercise.pattern or ""),
                spoken(", ".join(exercise.muscles)),
                spoken(", ".join(exercise.equipment)) or "bodyweight",
            )
            for exercise in found.exercises
        )
        show_table(("Exercise", "Pattern", "Muscles", "Equipment"), rows)
    else:
        say(if_none)
