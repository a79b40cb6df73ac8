"""`microcycle init`: a profile to start from."""

from typing import Annotated

import typer

from engine.app.environment import read_environment
from engine.cli.common import say, warn, warning_about
from engine.errors import InputError, MicrocycleError
from engine.jobs.athletes.starter import write_starter_profile, write_starter_settings

_READ_ONLY = "your key may only read their calendar. Ask them to accept you as their coach."


def init(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="[NAME]", help="For a coach: adds config/athletes/NAME.yaml to the roster."
        ),
    ] = None,
    from_account: Annotated[
        bool, typer.Option("--from-account", help="Fill it in from the history on intervals.icu.")
    ] = False,
    account_id: Annotated[
        str | None,
        typer.Option(
            "--athlete-id",
            metavar="ID",
            help="Whose account to read, like i12345. Default: the key's owner.",
        ),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="With --from-account: one for each athlete you coach.")
    ] = False,
) -> None:
    """Write a commented athlete.yaml and config/settings.yaml. Nothing is overwritten."""
    if everyone:
        if not from_account or name is not None or account_id is not None:
            raise InputError("For a whole roster, run just: microcycle init --from-account --all")
        _from_coach()
        return
    if from_account:
        _from_account(name, account_id)
        return
    if account_id is not None:
        raise InputError("--athlete-id says whose history to read. Add --from-account.")
    project = read_environment().project
    path = write_starter_profile(project, name)
    choice = f" --athlete {path.stem}" if name else ""
    _write_settings()
    say(f"Wrote {path.relative_to(project)}. Next:")
    say("  1. Edit it: your time on each day, your sports and your equipment.")
    say(f"  2. See the week:  microcycle plan{choice}")
    say("  3. Put INTERVALS_API_KEY=... in .env (intervals.icu, Settings, Developer Settings).")
    say(f"  4. Upload it:     microcycle deliver{choice} --apply")


def _write_settings() -> None:
    project = read_environment().project
    if path := write_starter_settings(project):
        say(f"Wrote {path.relative_to(project)}. Set its timezone, which the schedules follow.")


def _from_account(name: str | None, account_id: str | None) -> None:
    from engine.app.wiring import open_context
    from engine.jobs.athletes.from_account import write_profile_from_account

    with open_context() as context:
        written = write_profile_from_account(context, name, account_id)
    path = written.path.relative_to(context.environment.project)
    choice = f" --athlete {path.stem}" if name else ""
    activities = "1 activity" if written.activities == 1 else f"{written.activities} activities"
    for warning in written.warnings:
        warn(warning)
    _write_settings()
    say(f"Wrote {path} from {activities} on intervals.icu account {written.account_id}. Next:")
    say("  1. Read it, and correct it. Each guess says what it rests on.")
    say(f"  2. See the week:  microcycle plan{choice}")
    if written.may_upload:
        say(f"  3. Upload it:     microcycle deliver{choice} --apply")
    else:
        say(f"  3. Nothing can be uploaded yet: {_READ_ONLY}")


def _from_coach() -> None:
    from engine.app.wiring import open_context
    from engine.jobs.athletes.from_coach import enrol_coached_athletes

    problems = []
    with open_context() as context:
        for one in enrol_coached_athletes(context):
            if one.written:
                path = one.written.path.relative_to(context.environment.project)
                say(f"Wrote {path} from account {one.account_id}.")
                with warning_about(path.stem):
                    for warning in one.written.warnings:
                        warn(warning)
            elif one.kept:
                say(f"Left {one.kept} as it is, for account {one.account_id}.")
            elif one.read_only:
                say(f"Skipped {one.read_only}, account {one.account_id}: {_READ_ONLY}")
            else:
                problems.append(f"{one.account_id}: {one.problem}")
    _write_settings()
    say("Read each new file and correct it. Then see the weeks:  microcycle plan --all")
    if problems:
        raise MicrocycleError(
            "\n  ".join(["These got no profile. Run it again for them:", *problems])
        )
