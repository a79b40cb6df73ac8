"""A first profile for each athlete whose calendar the coach's key may write to."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.app.calendars import connect_coach
from engine.app.context import Context
from engine.athlete.words import MAX_ID_LENGTH, safe_id
from engine.errors import InputError, MicrocycleError
from engine.jobs.athletes.files import id_from_name, roster_files
from engine.jobs.athletes.from_account import WrittenProfile, write_profile_from_account


@dataclass(frozen=True)
class Enrolment:
    """One of `written`, `kept`, `read_only` and `problem` is set."""

    account_id: str
    written: WrittenProfile | None = None
    kept: str | None = None
    """The file that leads to this account already."""
    read_only: str | None = None
    """The name of an athlete whose calendar the key may not write to."""
    problem: str | None = None


def enrol_coached_athletes(context: Context) -> Iterator[Enrolment]:
    """It never overwrites, and one athlete's failure stops nobody else."""
    coach = connect_coach(context.environment)
    if coach is None:
        raise InputError(
            "There is no key to list your athletes with. Put INTERVALS_API_KEY=... in .env "
            "(intervals.icu, Settings, Developer Settings)."
        )
    listed = coach.athletes()
    athletes = [athlete for athlete in listed if athlete.icu_permission == "WRITE"]
    for athlete in listed:
        if athlete.icu_permission not in (None, "WRITE"):
            yield Enrolment(athlete.id, read_only=athlete.name or athlete.id)
    if not athletes:
        raise InputError(
            "This key may write to no other athlete's calendar. Ask each to accept you as their "
            "coach on intervals.icu, or leave out --all for a profile of your own."
        )
    files = roster_files(context)
    known = {file.account_id: file.source for file in files}
    # An id that the store knows is somebody's history, even when their file is gone.
    taken = {name for file in files for name in (file.id, id_from_name(file.source))}
    taken |= {athlete.id for athlete in context.store.athletes()}
    for athlete in athletes:
        if athlete.id in known:
            yield Enrolment(athlete.id, kept=known[athlete.id])
            continue
        name = safe_id(athlete.name or athlete.id)
        if name in taken:
            name = f"{name[: MAX_ID_LENGTH - len(athlete.id) - 1]}-{athlete.id}"
        taken.add(name)
        try:
            yield Enrolment(athlete.id, write_profile_from_account(context, name, athlete.id))
        except MicrocycleError as error:
            yield Enrolment(athlete.id, problem=str(error))
