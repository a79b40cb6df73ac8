"""Finds the plans, workouts and exercises that a person names, or says what there is instead."""

import datetime as dt
from collections.abc import Sequence

from engine.app.context import Context
from engine.athlete.profile import StrengthPreferences
from engine.athlete.vocabulary import Units
from engine.errors import InputError
from engine.language.log.sets import Lift, read_lifts
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import name_key
from engine.strength.exercises.names import words
from engine.strength.exercises.safety import equipment_at_hand
from engine.strength.logged import LoggedSet
from engine.training.dates import WEEK
from engine.training.session import Session
from engine.training.workout import Workout

_MOST_SETS = 500
MOST_DAYS = 3660
_LONGEST_TEXT = 2000

Entry = Lift | str
"""A lift, or a line such as `squat 3x5 80kg @8`."""


class UnknownExerciseError(InputError):
    """The catalogue has no exercise of that name."""


def require_plan(context: Context, athlete_id: str, plan_id: str) -> Session:
    if plan := context.store.get(Session, athlete_id, plan_id):
        return plan
    raise InputError(
        f"{athlete_id} has no plan {plan_id[:80]!r}. `microcycle session list` shows the ids."
    )


def workouts_of(context: Context, athlete_id: str, plan: Session) -> list[Workout]:
    """The workouts that are linked to a plan, which may have been done on another day."""
    near = context.store.find(Workout, athlete_id, plan.date - WEEK, plan.date + WEEK)
    return [workout for workout in near if workout.plan_id == plan.id]


def require_exercise(
    catalogue: Catalogue,
    name: str,
    plans: Sequence[Session] = (),
    lifter: StrengthPreferences | None = None,
) -> Exercise:
    """By id, name or alias; failing that, the one planned exercise whose name holds the words.

    The planned one also wins when the lifter lacks the other's equipment: with dumbbells alone,
    `squat` is the day's goblet squat.
    """
    known = catalogue.get(name) or catalogue.find(name)
    if known and (lifter is None or equipment_at_hand(lifter).issuperset(known.equipment)):
        return known
    planned = {
        exercise.id: exercise
        for plan in plans
        for block in (plan.gym.blocks if plan.gym else ())
        for each in block.sets
        if words(name) and words(name) <= words(each.exercise_name)
        if (exercise := catalogue.get(each.exercise_id))
        if known is None or exercise.pattern is known.pattern
    }
    if len(planned) == 1:
        return next(iter(planned.values()))
    if known:
        return known
    nearest = ", ".join(catalogue.suggest(name))
    hint = f"Did you mean: {nearest}?" if nearest else "`microcycle exercises find` searches them."
    raise UnknownExerciseError(f"No exercise is called {name[:80]!r}. {hint}")


def sets_named(name: str, sets: Sequence[LoggedSet], catalogue: Catalogue) -> list[LoggedSet]:
    """Those of the exercise that was logged under this name, or else of the one that it means."""
    keys = {each.exercise_key for each in sets if name_key(each.known_as) == name_key(name)}
    if not keys and (known := catalogue.get(name) or catalogue.find(name)):
        keys = {known.id}
    return [each for each in sets if each.exercise_key in keys]


def read_entries(entries: Sequence[Entry], units: Units) -> list[Lift]:
    lifts: list[Lift] = []
    for entry in entries:
        lifts += read_lifts(entry, units) if isinstance(entry, str) else [entry]
        check_sets(sum(lift.sets for lift in lifts))
    for lift in lifts:
        if lift.reps is None and not (lift.duration_s or lift.distance_m):
            raise InputError(f"{lift.exercise} needs reps, a duration or a distance.")
    return lifts


def check_sets(count: int) -> None:
    if count > _MOST_SETS:
        raise InputError(f"A session may hold {_MOST_SETS} sets. Check the numbers.")


def check_days(days: int) -> None:
    if not 1 <= days <= MOST_DAYS:
        raise InputError(f"The number of days must be from 1 to {MOST_DAYS}, not {days}.")


def check_text(*texts: str) -> None:
    if any(len(text) > _LONGEST_TEXT for text in texts):
        raise InputError(f"A name or a note may hold {_LONGEST_TEXT} characters. Shorten it.")


def check_not_future(day: dt.date, today: dt.date) -> None:
    if day > today:
        raise InputError(
            f"{day} is in the future (today is {today}), and only what is done can be logged. "
            "Correct the date, or plan the session instead."
        )
