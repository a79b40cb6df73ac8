"""Ties each athlete to one intervals.icu account, and each account to one athlete."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from engine.app.context import Context
from engine.app.environment import athlete_key_variable
from engine.athlete.profile import Athlete
from engine.delivery.events import CalendarLink, Delivery
from engine.delivery.notes import Note
from engine.errors import InputError
from engine.intervals.calendar import Calendar
from engine.intervals.wire import AthleteRecord
from engine.jobs.athletes.files import (
    KEY_OWNER,
    ROSTER_FOLDER,
    is_in_project,
    roster_files,
    roster_sources,
)
from engine.jobs.athletes.roster import sync_athlete
from engine.training.session import Session, Status


class WrongCalendarError(InputError):
    """The key and athlete id lead to a calendar that is not this athlete's alone."""


def stored_link(context: Context, athlete_id: str) -> CalendarLink | None:
    return context.store.get(CalendarLink, athlete_id, "link")


def required_calendar(context: Context, athlete_id: str) -> Calendar:
    """The athlete's calendar, or an error that says how to connect one. It makes no request."""
    athlete = context.athlete(athlete_id)
    if athlete.example:
        raise InputError(
            "The example athlete is never uploaded. Run `microcycle init` to write your own "
            "athlete.yaml."
        )
    if calendar := context.calendar(athlete_id):
        _refuse_the_default_for_a_stranger(context, athlete)
        return calendar
    raise InputError(
        f"There is no intervals.icu key for {athlete_id}. Set INTERVALS_API_KEY (or "
        f"{athlete_key_variable(athlete_id)}) in the environment or in .env. The key is under "
        "Developer Settings on the intervals.icu settings page."
    )


def ensure_linked(context: Context, athlete_id: str, calendar: Calendar) -> None:
    """Ask whose calendar this is, unless it was reached in the same way before."""
    link = stored_link(context, athlete_id)
    if link is None or link.address != calendar.address:
        link_calendar(context, athlete_id, calendar, calendar.account())


def link_calendar(
    context: Context, athlete_id: str, calendar: Calendar, account: AthleteRecord
) -> None:
    """Record that `account` is the athlete's, before anything of it is stored or changed.

    When the profile names another account than before, its sessions are delivered afresh. Their
    absence there is nobody's deletion.
    """
    link = stored_link(context, athlete_id)
    if link and (link.address, link.account_id) == (calendar.address, account.id):
        return
    with context.lease(athlete_id):
        for former in check_link(context, athlete_id, calendar, account):
            # Should that profile come back, it must ask again, and will find the calendar taken.
            if theirs := stored_link(context, former.id):
                context.store.commit(former.id, save=[theirs.but(address="")])
        moved = link is not None and link.account_id != account.id
        forgotten = context.store.find(Delivery, athlete_id) if moved else []
        notes = context.store.find(Note, athlete_id) if moved else []
        plans = context.store.find(Session, athlete_id) if moved else []
        confirmed = [plan for plan in plans if plan.status is Status.CONFIRMED]
        new = CalendarLink(date=context.now.date(), account_id=account.id, address=calendar.address)
        context.store.commit(
            athlete_id,
            save=[new, *(plan.but(status=Status.DRAFT) for plan in confirmed)],
            delete=[*forgotten, *notes],
            expect={plan.id: plan.status for plan in confirmed},
        )


def check_link(
    context: Context, athlete_id: str, calendar: Calendar, account: AthleteRecord
) -> list[Athlete]:
    """Refuse a calendar that may be someone else's. Gives those who had it and are not here."""
    athlete, link = context.athlete(athlete_id), stored_link(context, athlete_id)
    _refuse_the_default_for_a_stranger(context, athlete)
    if link and link.account_id != account.id and _account_named(athlete) == KEY_OWNER:
        raise WrongCalendarError(
            f"The key for {athlete_id} now opens intervals.icu account {account.id}, but their "
            f"calendar is {link.account_id}. Nothing was changed. Restore the key; or set "
            f"intervals.athlete_id in the profile to {link.account_id} for a coach's key, or to "
            f"{account.id} to move there."
        )
    if link and link.address and link.account_id == account.id:
        return []
    former = []
    with context.remembering():
        for other in _who_may_lead_to(context, athlete, account.id):
            if not _leads_to(context, other, calendar, account):
                continue
            if is_in_project(context, other):
                raise WrongCalendarError(
                    f"{athlete_id} and {other.id} ({other.source}) both lead to intervals.icu "
                    f"account {account.id}. Nothing was changed. Give each profile its own "
                    "intervals.athlete_id (0, the default, means the owner of the key), or remove "
                    "the file that is not in use."
                )
            former.append(other)
    return former


def _refuse_the_default_for_a_stranger(context: Context, athlete: Athlete) -> None:
    """A profile from elsewhere meant the owner of the key that was there, not of this one."""
    environment = context.environment
    if _account_named(athlete) != KEY_OWNER or not environment.intervals_api_key:
        return
    if environment.get(athlete_key_variable(athlete.id)) or stored_link(context, athlete.id):
        return
    made_by_a_program = not athlete.source and not roster_sources(environment.project)
    if not made_by_a_program and not is_in_project(context, athlete):
        raise WrongCalendarError(
            f"{athlete.id} has no profile file in this project and names no intervals.icu "
            "account, so the calendar of the key's owner is not taken to be theirs. Nothing was "
            f"changed. Put their profile in {ROSTER_FOLDER}/{athlete.id}.yaml with their "
            f"intervals.athlete_id, or their own key in {athlete_key_variable(athlete.id)}."
        )


def _who_may_lead_to(context: Context, athlete: Athlete, account_id: str) -> Iterator[Athlete]:
    """The others who name that account, have it, or open it as this athlete does."""
    routes: list[object] = [account_id]
    if _account_named(athlete) == KEY_OWNER:
        routes.append(context.environment.intervals_key_for(athlete.id))
    by_route, met = context.remembered(_athletes_by_route), {athlete.id}
    for other_id in chain.from_iterable(by_route.get(route, ()) for route in routes):
        if other_id not in met:
            met.add(other_id)
            sync_athlete(context, other_id)
            yield from filter(None, [context.store.athlete(other_id)])


def _athletes_by_route(context: Context) -> dict[object, list[str]]:
    """Ids by the account that they name or have, or else by the key whose owner they mean."""
    found = defaultdict[object, list[str]](list)
    for athlete in context.store.athletes():
        if (named := _account_named(athlete)) != KEY_OWNER:
            found[named].append(athlete.id)
        elif link := stored_link(context, athlete.id):
            found[link.account_id].append(athlete.id)
    for file in context.remembered(roster_files):
        key = context.environment.intervals_key_for(file.id)
        found[key if file.account_id == KEY_OWNER else file.account_id].append(file.id)
    return found


def _leads_to(context: Context, other: Athlete, calendar: Calendar, account: AthleteRecord) -> bool:
    named = _account_named(other)
    if other.example or named not in (KEY_OWNER, account.id):
        return False
    if link := stored_link(context, other.id):
        return bool(link.address) and link.account_id == account.id
    # A file that was only tried out with --athlete has no claim on the calendar.
    on_roster = other.source.startswith(("athlete.", f"{ROSTER_FOLDER}/"))
    theirs = context.connect(other.profile) if on_roster else None
    return theirs is not None and (named == account.id or theirs.address == calendar.address)


def _account_named(athlete: Athlete) -> str:
    return athlete.profile.intervals.athlete_id
