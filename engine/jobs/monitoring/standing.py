"""An athlete's line on the roster. Runs work it out ahead, so that a long roster opens at once."""

from engine.app.context import Context
from engine.app.journal import Gate, Standing
from engine.athlete.profile import Athlete
from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.outlook import keep_outlook
from engine.jobs.week.situation import load_situation
from engine.planning.curve import fitness_by_day
from engine.training.dates import DAY
from engine.values import digest


def standing_of(context: Context, athlete: Athlete) -> Standing:
    """The one on record while it holds; otherwise it is worked out, and not stored."""
    kept = context.store.get(Standing, athlete.id, "standing")
    if kept and kept.basis == _basis(context, athlete) and kept.since <= context.now < kept.until:
        return kept
    return _worked_out(context, athlete)


def keep_standing(context: Context, athlete_id: str) -> None:
    athlete = context.athlete(athlete_id)
    keep_outlook(context, athlete)
    with context.lease(athlete_id):
        context.store.commit(athlete_id, save=[_worked_out(context, athlete)])


def _worked_out(context: Context, athlete: Athlete) -> Standing:
    situation = load_situation(context, athlete.id)
    yesterday = situation.today - DAY
    fitness = fitness_by_day(situation, yesterday, situation.today)[yesterday]
    midnight = context.local_now(situation.profile).replace(
        hour=0, minute=0, second=0, microsecond=0
    )
    deadlines = [g.until for g in context.store.find(Gate, athlete.id) if g.until > context.now]
    return Standing(
        date=situation.today,
        basis=_basis(context, athlete),
        since=midnight,
        until=min([midnight + DAY, *deadlines]),
        concerns=tuple(concerns(context, athlete)),
        ctl=fitness.ctl,
        atl=fitness.atl,
        races=tuple(situation.races),
    )


def _basis(context: Context, athlete: Athlete) -> str:
    return digest(athlete, context.remembered(_settings_digest))


def _settings_digest(context: Context) -> str:
    return digest(context.settings)
