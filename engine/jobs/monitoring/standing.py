"""What the roster needs of an athlete. Runs work it out ahead, so that a long one opens at once."""

import datetime as dt
from contextlib import suppress
from dataclasses import replace
from zoneinfo import ZoneInfo

from engine.app.context import Context
from engine.app.journal import Gate, LastRun, Standing
from engine.athlete.profile import Athlete
from engine.errors import TransientError
from engine.jobs.athletes.files import is_in_project
from engine.jobs.athletes.syncing import sync_files
from engine.jobs.calendar.deliver import preview
from engine.jobs.monitoring.findings import findings, start_of
from engine.jobs.monitoring.outlook import keep_outlook
from engine.jobs.monitoring.runs import write_of
from engine.jobs.week.situation import load_situation
from engine.planning.curve import fitness_by_day, has_history
from engine.planning.fitness import Fitness
from engine.planning.situation import Situation
from engine.training.calendar import Account
from engine.training.dates import DAY, WEEK, monday_of, sunday_of
from engine.values import digest

_LOOKS_AHEAD = 2 * WEEK
_MOST_FILES_READ = 30  # for one page; a longer roster's are read by runs


def kept_standing(context: Context, athlete: Athlete) -> Standing | None:
    """The one on record, while it holds."""
    kept = context.store.get(Standing, athlete.id, "standing")
    holds = kept and kept.basis == _basis(context, athlete)
    return kept if kept and holds and kept.since <= context.now < kept.until else None


def keep_standing(context: Context, athlete_id: str) -> None:
    athlete = context.athlete(athlete_id)
    keep_outlook(context, athlete)
    with context.lease(athlete_id):
        context.store.commit(athlete_id, save=[standing_of(context, athlete)])


def catch_up(context: Context) -> None:
    """Keep each standing that is missing, unless a job holds the athlete."""
    for athlete in context.store.athletes():
        if not kept_standing(context, athlete):
            with suppress(TransientError):
                keep_standing(context, athlete.id)


def take_in_edits(context: Context, athlete_id: str | None) -> None:
    """Store the edited profile of the athlete in view, or those of a short roster."""
    shown = [one for one in context.store.athletes() if athlete_id in (None, one.id)]
    if len(shown) <= _MOST_FILES_READ:
        with suppress(OSError, TransientError):  # the next run stores it, or says why not
            sync_files(context, [one.source for one in shown if is_in_project(context, one)])


def standing_of(context: Context, athlete: Athlete) -> Standing:
    """Worked out afresh."""
    situation = load_situation(context, athlete.id)
    today, zone = situation.today, situation.profile.timezone or context.settings.timezone
    yesterday, last = today - DAY, today + _LOOKS_AHEAD
    fitness = fitness_by_day(situation, yesterday, today)[yesterday]
    later = fitness_by_day(replace(situation, today=last), today, last - DAY).values()
    diff = preview(context, athlete.id, today, sunday_of(last + WEEK))
    is_connected = not athlete.example and diff.account_id is not None
    account = context.store.get(Account, athlete.id, "account")
    return Standing(
        date=today,
        basis=_basis(context, athlete),
        timezone=zone,
        since=start_of(today, zone),
        until=start_of(last, zone),
        ctl=fitness.ctl,
        atl=fitness.atl,
        later=tuple((one.ctl, one.atl) for one in later),
        is_assumed=is_fitness_assumed(situation),
        races=tuple(situation.races),
        planned=tuple(week.date for week in situation.weeks if week.date >= monday_of(today)),
        failures=failures_of(context, athlete.id),
        gates=tuple(
            gate.but(lines=(), displaced=(), displaced_week=None)
            for gate in context.store.find(Gate, athlete.id)
        ),
        is_connected=is_connected,
        account=account,
        unsent={write_of(change): change.date for change in diff.changes if change.action.writes},
        concerns=tuple(findings(context, athlete, today, zone, diff if is_connected else None)),
    )


def is_fitness_assumed(situation: Situation) -> bool:
    return situation.profile.starting_ctl is None and not has_history(situation)


def failures_of(context: Context, athlete_id: str) -> tuple[LastRun, ...]:
    return tuple(run for run in context.store.find(LastRun, athlete_id) if run.failed)


def local_time(standing: Standing, now: dt.datetime) -> dt.datetime:
    return now.astimezone(ZoneInfo(standing.timezone))


def fitness_before(standing: Standing, today: dt.date) -> Fitness:
    days = ((standing.ctl, standing.atl), *standing.later)
    return Fitness(today - DAY, *days[min((today - standing.date).days, len(days) - 1)])


def _basis(context: Context, athlete: Athlete) -> str:
    return digest(athlete, context.remembered(_settings_digest))


def _settings_digest(context: Context) -> str:
    return digest(context.settings)
