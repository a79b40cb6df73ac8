"""Ties each athlete to one intervals.icu account, and each account to one athlete."""

from engine.app.context import Context
from engine.app.environment import athlete_key_variable
from engine.athlete.profile import Athlete
from engine.delivery.events import CalendarLink, Delivery
from engine.errors import InputError
from engine.intervals.calendar import Calendar
from engine.intervals.wire import AthleteRecord
from engine.jobs.athletes.roster import ROSTER_FOLDER
from engine.training.session import Session, Status

_KEY_OWNER = "0"


class WrongCalendarError(InputError):
    """The key and athlete id lead to a calendar that is not this athlete's alone."""


def stored_link(context: Context, athlete_id: str) -> CalendarLink | None:
    return context.store.get(CalendarLink, athlete_id, "link")


def required_calendar(context: Context, athlete_id: str) -> Calendar:
    """The athlete's calendar, or an error that says how to connect one. It makes no request."""
    if context.athlete(athlete_id).example:
        raise InputError(
            "The example athlete is never uploaded. Run `microcycle init` to write your own "
            "athlete.yaml."
        )
    if calendar := context.calendar(athlete_id):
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
        plans = context.store.find(Session, athlete_id) if moved else []
        confirmed = [plan for plan in plans if plan.status is Status.CONFIRMED]
        new = CalendarLink(date=context.now.date(), account_id=account.id, address=calendar.address)
        context.store.commit(
            athlete_id,
            save=[new, *(plan.but(status=Status.DRAFT) for plan in confirmed)],
            delete=forgotten,
            expect={plan.id: plan.status for plan in confirmed},
        )


def check_link(
    context: Context, athlete_id: str, calendar: Calendar, account: AthleteRecord
) -> list[Athlete]:
    """Refuse a calendar that may be someone else's. Gives those who had it and left the roster."""
    link, named = stored_link(context, athlete_id), context.athlete(athlete_id).profile.intervals
    if link and link.account_id != account.id and named.athlete_id == _KEY_OWNER:
        raise WrongCalendarError(
            f"The key for {athlete_id} now opens intervals.icu account {account.id}, but their "
            f"calendar is {link.account_id}. Nothing was changed. Restore the key; or set "
            f"intervals.athlete_id in the profile to {link.account_id} for a coach's key, or to "
            f"{account.id} to move there."
        )
    holds_it = bool(link and link.address and link.account_id == account.id)
    others = [] if holds_it else [a for a in context.store.athletes() if a.id != athlete_id]
    sharers = [other for other in others if _leads_to(context, other, calendar, account)]
    for other in sharers:
        if (context.environment.project / other.source).is_file():
            raise WrongCalendarError(
                f"{athlete_id} and {other.id} ({other.source}) both lead to intervals.icu account "
                f"{account.id}. Nothing was changed. Give each profile its own "
                "intervals.athlete_id (0, the default, means the owner of the key), or remove "
                "the file that is not in use."
            )
    return sharers


def _leads_to(context: Context, other: Athlete, calendar: Calendar, account: AthleteRecord) -> bool:
    named = other.profile.intervals.athlete_id
    if other.example or named not in (_KEY_OWNER, account.id):
        return False
    if link := stored_link(context, other.id):
        return bool(link.address) and link.account_id == account.id
    # A file that was only tried out with --athlete has no claim on the calendar.
    on_roster = other.source.startswith(("athlete.", f"{ROSTER_FOLDER}/"))
    theirs = context.connect(other.profile) if on_roster else None
    return theirs is not None and (named == account.id or theirs.address == calendar.address)
