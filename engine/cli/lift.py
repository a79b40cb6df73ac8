"""`microcycle lift`."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Annotated, TypeVar

import typer

from engine.athlete.synonyms import read_choice, read_equipment
from engine.athlete.vocabulary import Equipment, Level, LiftingGoal, WorkoutType
from engine.athlete.words import read_minutes
from engine.cli.common import AthleteOption, JsonOption, print_json, say, warn
from engine.errors import InputError
from engine.strength.session import Focus

T = TypeVar("T")


def _choices(kind: type[StrEnum]) -> str:
    return f"One of {', '.join(kind)}."


def lift(
    athlete: AthleteOption = None,
    minutes: Annotated[str | None, typer.Option(help="The time allowed, like 45 or 1h15.")] = None,
    focus: Annotated[str | None, typer.Option(help=_choices(Focus))] = None,
    workout_type: Annotated[str | None, typer.Option("--type", help=_choices(WorkoutType))] = None,
    level: Annotated[str | None, typer.Option(help=_choices(Level))] = None,
    goal: Annotated[str | None, typer.Option(help=_choices(LiftingGoal))] = None,
    equipment: Annotated[str | None, typer.Option(help="Like dumbbell,bench, or none.")] = None,
    seed: Annotated[int, typer.Option(help="Another number gives another session.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Design one gym session. Nothing is stored or uploaded.

    What you leave out comes from your profile, and weights from your log. It needs neither.
    """
    from engine.app.wiring import open_context
    from engine.jobs.athletes.roster import resolve_athlete
    from engine.jobs.sessions.lift import LiftOrder, design_lift
    from engine.training.describing import session_json

    order = LiftOrder(
        minutes=_read("--minutes", minutes, _minutes),
        focus=_read("--focus", focus, _focus),
        workout_type=_read("--type", workout_type, partial(read_choice, WorkoutType)),
        level=_read("--level", level, partial(read_choice, Level)),
        goal=_read("--goal", goal, partial(read_choice, LiftingGoal)),
        equipment=_read("--equipment", equipment, _equipment),
        seed=seed,
    )
    with open_context() as context:
        athlete_id = resolve_athlete(context, athlete, warn)
        nobody = athlete is None and context.athlete(athlete_id).example
        plan = design_lift(context, None if nobody else athlete_id, order)
    if as_json:
        print_json({"sessions": [session_json(plan)]})
        return
    say(f"{plan.name}: {plan.minutes} min, gym load about {plan.tss}", style="bold")
    say(f"\n{plan.description}")


def _read(option: str, text: str | None, read: Callable[[str], T]) -> T | None:
    try:
        return None if text is None else read(text)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def _minutes(text: str) -> int:
    """A small bare number is too few minutes here, and never hours."""
    return int(text) if text.isdecimal() and len(text) == 1 else read_minutes(text)


def _focus(text: str) -> Focus:
    """`full`, `upper body` and `lower-body` are meant as well."""
    word = text.casefold().removesuffix("body").strip(" _-")
    return Focus.FULL_BODY if word in ("full", "whole", "total") else read_choice(Focus, word)


def _equipment(text: str) -> tuple[Equipment, ...]:
    return tuple(item for name in text.split(",") if name.strip() for item in read_equipment(name))
