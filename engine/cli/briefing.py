"""`microcycle briefing`: where the athlete stands today."""

from collections.abc import Iterator
from typing import Annotated

import typer

from engine.cli.common import AthleteOption, JsonOption, athlete_context, print_json, say, warn
from engine.cli.views.log import counted, show_plans, show_workouts
from engine.jobs.logbook.coaching import (
    RECENT_DAYS,
    Briefing,
    TrainingContext,
    get_coach_briefing,
    get_training_context,
)
from engine.strength.exercises.safety import spoken
from engine.training.dates import day_label


def briefing(
    context_only: Annotated[
        bool, typer.Option("--context", help="Only goals, equipment, injuries and recent work.")
    ] = False,
    athlete: AthleteOption = None,
    as_json: JsonOption = False,
) -> None:
    """Goals, injuries, fitness, recent workouts and the coming sessions, on one screen."""
    with athlete_context(athlete) as (context, athlete_id):
        found = (get_training_context if context_only else get_coach_briefing)(context, athlete_id)
    if as_json:
        print_json(found)
        return
    say(f"{found.athlete_id}, {day_label(found.today)} {found.today.year}", "bold")
    for line in _facts(found):
        say(line)
    say(f"\nThe last {RECENT_DAYS} days{'' if found.recent_workouts else ': nothing'}", "bold")
    if found.recent_workouts:
        show_workouts(found.recent_workouts, found.units)
    if isinstance(found, Briefing):
        _show_outlook(found)


def _facts(found: TrainingContext) -> Iterator[str]:
    if isinstance(found, Briefing):
        phase = f", in a {found.phase} week" if found.phase else ""
        yield f"Fitness {found.ctl:.0f}, fatigue {found.atl:.0f}, form {round(found.form):+}{phase}"
    if cycling := found.cycling:
        ftp = f", FTP {found.thresholds.ftp} W" if found.thresholds.ftp else ""
        rides = counted(cycling.rides_per_week, "ride")
        yield f"Riding: {rides} a week for {spoken(cycling.goal).replace('ftp', 'FTP')}{ftp}"
    if strength := found.strength:
        listed = strength.available_equipment
        kit = "a full gym" if listed is None else ", ".join(map(spoken, listed)) or "bodyweight"
        days = counted(strength.days_per_week, "day")
        yield f"Lifting: {days} a week for {spoken(strength.primary_goal)}, with {kit}"
    for injury in found.injuries:
        yield f"Injured: {spoken(injury.area)}" + (
            f", until {injury.until}" if injury.until else ""
        )
    for race in found.races[:3]:
        away = counted((race.date - found.today).days, "day")
        yield f"Race: {race.name} ({race.priority}) on {race.date}, in {away}"


def _show_outlook(found: Briefing) -> None:
    if found.awaiting_outcome:
        say("\nNot known to be done", "bold")
        show_plans(found.awaiting_outcome)
    say(f"\nComing up{'' if found.upcoming_plans else ': nothing is planned'}", "bold")
    if found.upcoming_plans:
        show_plans(found.upcoming_plans)
    for entry in found.time_off:
        say(f"{entry.kind.title()} from {day_label(entry.date)} to {day_label(entry.last_day)}")
    for warning in found.warnings:
        warn(warning)
