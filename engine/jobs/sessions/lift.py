"""One gym session on request, and the history that sessions are built from."""

import datetime as dt

from engine.app.context import Context
from engine.athlete.profile import Profile, StrengthPreferences
from engine.athlete.vocabulary import Equipment, Level, LiftingGoal, WorkoutType
from engine.jobs.logbook.catalogue import load_catalogue
from engine.logbook.lifting import LIFTING_MEMORY, lifting_days
from engine.model.injuries import injury_on, returning_areas
from engine.strength.generator.generate import generate
from engine.strength.logged import LiftingDay
from engine.strength.request import GymRequest
from engine.strength.session import Focus
from engine.strength.splits import GymDay, rotation
from engine.training.calendar import CalendarEntry
from engine.training.dates import DAY, WEEK
from engine.training.describing import planned_gym
from engine.training.session import Origin, Session, Sport, new_plan_id
from engine.training.workout import Workout
from engine.values import Value, seed_from


class LiftOrder(Value):
    """Whatever is left out comes from the athlete's profile and rotation."""

    minutes: int | None = None
    focus: Focus | None = None
    workout_type: WorkoutType | None = None
    level: Level | None = None
    goal: LiftingGoal | None = None
    equipment: tuple[Equipment, ...] | None = None
    seed: int = 0


def design_lift(context: Context, athlete_id: str | None, order: LiftOrder) -> Session:
    """A session for today, for an athlete or for nobody in particular. Nothing is stored."""
    profile = context.profile(athlete_id) if athlete_id else Profile()
    today = context.today(profile)
    history = (
        lifting_history(context, athlete_id, today + dt.timedelta(days=1)) if athlete_id else ()
    )
    wishes = {
        "preferred_workout_duration": order.minutes,
        "fitness_level": order.level,
        "primary_goal": order.goal,
        "available_equipment": order.equipment,
    }
    preferences = (profile.strength or StrengthPreferences()).but(
        **{field: wish for field, wish in wishes.items() if wish is not None}
    )
    slots = rotation(preferences, history, rides=profile.cycling is not None)
    variant = _turn(slots, len(history) + order.seed, order.focus)
    # The block in progress, so that the main lifts are those of the plan.
    blocks = [day.prescribed.block_seed for day in history if day.prescribed]
    entries = context.store.find(CalendarEntry, athlete_id) if athlete_id else ()
    injury = injury_on(entries, today)
    request = GymRequest(
        date=today,
        minutes=preferences.preferred_workout_duration,
        preferences=preferences,
        focus=order.focus or slots[variant].focus,
        workout_type=order.workout_type or _type_for(slots[variant], order.focus),
        injuries=profile.injured_areas(today).union(injury.spared if injury else ()),
        returning=returning_areas(profile, entries, today),
        units=profile.units,
        history=history,
        variant=variant,
        block_seed=next((seed for seed in reversed(blocks) if seed is not None), order.seed),
        seed=seed_from(order.seed, len(history)),
    )
    session = generate(request, load_catalogue(context))
    plan_id = new_plan_id(profile.id, today, Sport.STRENGTH)
    return planned_gym(plan_id, today, session, profile.units, origin=Origin.REQUEST)


def lifting_history(context: Context, athlete_id: str, before: dt.date) -> tuple[LiftingDay, ...]:
    """The lifting done in the 26 weeks before that day, oldest first."""
    first, last = before - LIFTING_MEMORY, before - DAY
    # A session can be done a few days off its planned date, on either side of the window.
    plans = context.store.find(Session, athlete_id, first - WEEK, last + WEEK)
    return lifting_days(plans, context.store.find(Workout, athlete_id, first, last), before)


def _turn(slots: tuple[GymDay, ...], done: int, focus: Focus | None) -> int:
    """The next place in the rotation, or the next with the focus asked for."""
    places = [(done + ahead) % len(slots) for ahead in range(len(slots))]
    return next((place for place in places if slots[place].focus is focus), places[0])


def _type_for(slot: GymDay, focus: Focus | None) -> WorkoutType:
    return slot.workout_type if focus in (None, slot.focus) else WorkoutType.TRADITIONAL_STRENGTH
