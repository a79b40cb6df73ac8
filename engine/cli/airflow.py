"""`microcycle run` and `microcycle up`."""

from contextlib import suppress
from typing import Annotated

import typer

from engine.app.environment import read_environment
from engine.app.settings import read_settings
from engine.athlete.synonyms import read_choice
from engine.athlete.words import closest, quoted, read_minutes
from engine.cli.common import JsonOption, WeekOption, print_json, say, warn
from engine.cli.views.run import run_json, show_run
from engine.cycling.zones import Zone
from engine.errors import InputError, MicrocycleError
from engine.jobs.athletes.roster import find_profile
from engine.language.days import day_named
from engine.runtime.home import DAG_IDS, USER, AirflowHome
from engine.runtime.once import run_once
from engine.runtime.server import check_port, serve
from engine.strength.session import Focus
from engine.training.session import Sport


def _field(help: str, metavar: str | None = None) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        help=help, metavar=metavar, rich_help_panel="The form of on_demand", show_default=False
    )
    return option


def run(
    dag_id: Annotated[str, typer.Argument(metavar="DAG_ID", help=", ".join(DAG_IDS) + ".")],
    athlete: Annotated[
        str | None,
        typer.Option(metavar="FILE_OR_ID", help="Only this athlete. Default: the whole roster."),
    ] = None,
    week: WeekOption = None,
    day: Annotated[str | None, _field("Default: today.", "DATE")] = None,
    sport: Annotated[str | None, _field("ride (the default) or strength.")] = None,
    request: Annotated[str | None, _field('Plain language, such as "1h sweet spot".')] = None,
    zone: Annotated[str | None, _field("For a ride: " + ", ".join(Zone) + ".")] = None,
    minutes: Annotated[str | None, _field("The whole session: 75 or 1h15.")] = None,
    tss: Annotated[int | None, _field("For a ride.")] = None,
    focus: Annotated[str | None, _field("For strength: " + ", ".join(Focus) + ".")] = None,
    seed: Annotated[int | None, _field("Another number gives another session.")] = None,
    make_room: Annotated[bool | None, _field("Let planned sessions move, ease or go.")] = None,
    dry_run: Annotated[bool | None, _field("On by default: show it, and store nothing.")] = None,
    text: Annotated[str | None, typer.Option(help="The message, for tell.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Run one DAG once through Airflow, and show what it did.

    Athletes whose delivery is `auto` are uploaded. Those set to `approve` stop at the diff.
    """
    given = {
        "athlete": athlete,
        "week": week and _iso_day(week, athlete),
        "day": day and _iso_day(day, athlete),
        "sport": sport and read_choice(Sport, sport),
        "request": request,
        "zone": zone and read_choice(Zone, zone),
        "minutes": minutes and read_minutes(minutes),
        "tss": tss,
        "focus": focus and read_choice(Focus, focus),
        "seed": seed,
        "make_room": make_room,
        "dry_run": dry_run,
        "text": text,
    }
    form = {name: value for name, value in given.items() if value is not None}
    _check_form(dag_id, set(form))
    home = _prepared_home()
    typer.echo(f"Running {dag_id} through Airflow...", err=True)
    report = run_once(home, dag_id, form)
    if as_json:
        print_json(run_json(dag_id, report))
    else:
        show_run(report)
    for warning in report.warnings:
        warn(warning)
    if report.bad_input:
        raise InputError("\n".join(report.failures))
    if report.failures:
        log = home.log(f"run-{dag_id}")
        raise MicrocycleError("\n".join([f"{dag_id} failed (log: {log}).", *report.failures]))


def up(
    port: Annotated[int, typer.Option(min=1, max=65535, help="For the UI, on 127.0.0.1.")] = 8080,
) -> None:
    """Run the schedules and the Airflow UI on this machine, until Ctrl-C."""
    check_port(port)
    with suppress(KeyboardInterrupt):
        home = _prepared_home()

        def announce(url: str) -> None:
            say(f"Microcycle is up at {url}", style="bold")
            say(f"Log in as {USER}. The password is in {home.password_file}")
            say("The schedules run until you press Ctrl-C.")

        typer.echo("Starting Airflow...", err=True)
        serve(home, port, announce)
    typer.echo("Stopped.", err=True)


def _iso_day(text: str, athlete: str | None) -> str:
    """In the athlete's time zone, or for a whole roster in that of the schedules."""
    environment, timezone = read_environment(), None
    with suppress(InputError):  # the run itself reports a profile that is missing or broken
        timezone = find_profile(environment.project, athlete).timezone
    today = environment.today_in(timezone or read_settings(environment.project).timezone)
    return day_named(text, today, "ahead").isoformat()


def _check_form(dag_id: str, fields: set[str]) -> None:
    if dag_id not in DAG_IDS:
        near = closest(dag_id, DAG_IDS)
        fix = f"Did you mean {near}?" if near else f"Choose from {', '.join(DAG_IDS)}."
        raise InputError(f"There is no DAG {quoted(dag_id)}. {fix}")
    # Every DAG takes an athlete, weekly_plan a week, tell a message, and on_demand the rest.
    forms = {
        "weekly_plan": {"week"},
        "tell": {"text", "dry_run"},
        "on_demand": fields - {"week", "text"},
    }
    taken = forms.get(dag_id, set())
    if extra := sorted(fields - taken - {"athlete"}):
        options = ", ".join(f"--{name.replace('_', '-')}" for name in extra)
        raise InputError(f"{dag_id} does not take {options}. See `microcycle run --help`.")


def _prepared_home() -> AirflowHome:
    home = AirflowHome(read_environment())
    if not home.is_ready:
        typer.echo(f"Setting up Airflow in {home.folder}, which is needed only once...", err=True)
    home.prepare()
    return home
