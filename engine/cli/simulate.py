"""`microcycle simulate`: a season in a few seconds, on nobody's calendar."""

from typing import TYPE_CHECKING, Annotated

import typer

from engine.athlete.measures import KG_PER_LB
from engine.athlete.synonyms import read_choice
from engine.athlete.vocabulary import Units
from engine.cli.common import AthleteOption, JsonOption, print_json, say
from engine.errors import MicrocycleError
from engine.language.days import day_named
from engine.simulation.personas import Persona
from engine.training.dates import WEEK, day_label

if TYPE_CHECKING:
    from engine.simulation.results import Growth, Season, SimulatedWeek

_MOST_WEEKS = 156
_ROW = "{:<6} {:<8} {:>6} {:>4} {:>4} {:>5} {:>3} {:>4} {:>5} {:<9} {}"
_HEADINGS = (
    *("Week", "Phase", "Target", "Plan", "Done", "Hours", "CTL", "Form", "Lifts"),
    *("Limit", "Minutes in zone"),
)
_LIFTS_SHOWN = 4


def simulate(
    athlete: AthleteOption = None,
    weeks: Annotated[
        int, typer.Option(min=1, max=_MOST_WEEKS, help="How long the season is.")
    ] = 12,
    persona: Annotated[
        str, typer.Option(help=f"How the athlete behaves: {', '.join(Persona)}.")
    ] = "compliant",
    start: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="A day of the first week. Default: next week."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other luck.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Play a profile through a season with the real planner and a made-up athlete.

    Your store, keys and calendar are never touched. Exits 1 if a rule was broken.
    """
    from engine.app.environment import read_environment
    from engine.app.settings import read_settings
    from engine.jobs.athletes.roster import find_profile
    from engine.simulation import season as simulation

    behaviour, environment = read_choice(Persona, persona), read_environment()
    profile = find_profile(environment.project, athlete)
    settings = read_settings(environment.project)
    today = environment.today_in(profile.timezone or settings.timezone)
    first = today + WEEK if start is None else day_named(start, today, "ahead")
    season = simulation.simulate(profile, behaviour, first, weeks, seed=seed, settings=settings)
    if as_json:
        print_json(season)
    else:
        show_season(season, profile.units)
    if season.violations or season.duplicates or season.failures:
        raise MicrocycleError(
            "The season shows a fault in Microcycle. Please report it, with the profile and seed."
        )


def show_season(season: "Season", units: Units = Units.METRIC) -> None:
    say(f"{season.athlete_id}, {season.persona.replace('_', '-')}", style="bold")
    say(_ROW.format(*_HEADINGS), style="bold")
    for week in season.weeks:
        say(_week_line(week, season))
    say("Target, Plan and Done are ride TSS. Form is the week's lowest.\n", style="dim")
    say(f"CTL: {season.starting_ctl:.0f} → {season.weeks[-1].ctl:.0f}")
    last = season.weeks[-1]
    failed, hard = (
        sum(getattr(w, n) for w in season.weeks) for n in ("hard_rides_failed", "hard_rides")
    )
    say(f"FTP at the end: {last.ftp} W on the account, and {last.true_ftp} W in the hidden rider.")
    say(f"Hard rides in which they gave an effort up: {failed} of {hard}.")
    for race in season.races:
        say(f"{race.name} ({race.priority}, {day_label(race.date)}): form {race.form:+.0f}")
    _say_growth("Minutes, first → most", season.doses, 1)
    unit, scale = ("lb", 1 / KG_PER_LB) if units is Units.IMPERIAL else ("kg", 1)
    _say_growth(f"Estimated maximum in {unit}, first → best", season.lifts[:_LIFTS_SHOWN], scale)
    say(
        f"Rule violations: {len(season.violations)}. Duplicates: {season.duplicates}. "
        f"Weeks left unplanned: {season.unplanned_weeks}."
    )
    for breach in season.violations:
        say(f"  {breach.date} {breach.rule}, found by the {breach.found_by}. {breach.detail}")
    for failure in season.failures:
        say(f"  {failure}")
    _say_rulings(season)
    say("This shows whether the rules hold. It does not show that anyone gets faster.", style="dim")


def _say_rulings(season: "Season") -> None:
    missed = [one for one in season.rulings if not one.kept]
    cases = len(season.rulings)
    say(f"Coaching rules: kept in {cases - len(missed)} of {cases} cases.")
    for one in missed:
        excuse = f" (excused: {one.excuse})" if one.excuse else ""
        say(f"  {one.date} {one.rule}{excuse}. {one.detail}".rstrip())


def _week_line(week: "SimulatedWeek", season: "Season") -> str:
    races = [race for race in season.races if week.monday <= race.date < week.monday + WEEK]
    notes = [f"{dose.zone.label} {dose.minutes:g}" for dose in week.key_rides]
    notes += [f"{race.priority} race" for race in races]
    notes += [f"{skipped} skipped"] if (skipped := week.outcomes.get("skipped")) else []
    return _ROW.format(
        f"{week.monday:%d %b}",
        week.phase or "none",
        *(week.target_tss, week.planned_tss, week.done_tss, week.done_hours),
        *(f"{week.ctl:.0f}", f"{week.lowest_form:+.0f}", week.lifts),
        (week.limited_by or "").replace("_", " "),
        ", ".join(notes),
    ).rstrip()


def _say_growth(title: str, growths: "tuple[Growth, ...]", scale: float) -> None:
    steps = [f"{one.name} {one.first * scale:.0f} → {one.best * scale:.0f}" for one in growths]
    if steps:
        say(f"{title}: {', '.join(steps)}")
