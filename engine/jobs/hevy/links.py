"""Opens an athlete's Hevy account, and only ever their own."""

from pydantic import AnyHttpUrl, Field, ValidationError

from engine.app.calendars import source_of
from engine.app.context import Context
from engine.app.lifting import HEVY_KEY, hevy_key_variable
from engine.delivery.routines import HevyLink
from engine.errors import InputError
from engine.hevy.client import HevyClient
from engine.hevy.templates import built_in_templates
from engine.hevy.transport import HevyTransport
from engine.intervals.pacing import DEFAULT_RATE_PER_S, Pacer
from engine.jobs.athletes.files import roster_sources
from engine.training.dates import WEEK
from engine.values import Value, digest


class _Access(Value):
    """Each is set as `HEVY_` and its name."""

    base_url: AnyHttpUrl = AnyHttpUrl("https://api.hevyapp.com/v1")
    rate_per_s: float = Field(DEFAULT_RATE_PER_S, gt=0)
    backoff_s: float = Field(0.5, gt=0)
    timeout_s: float = Field(5, gt=0)


def key_variable(context: Context, athlete_id: str) -> str | None:
    """The variable that holds this athlete's key.

    A Hevy key opens one person's account. So one that names nobody serves only an athlete who is
    alone on the roster, or who had it while they were.
    """
    environment, athlete = context.environment, context.athlete(athlete_id)
    own = hevy_key_variable(athlete_id)
    if athlete.example:
        return None
    if environment.get(own):
        return own
    if not (shared := environment.get(HEVY_KEY)):
        return None
    link = context.store.get(HevyLink, athlete_id, "hevy")
    if link and link.key_digest == digest(shared):
        return HEVY_KEY
    sources = roster_sources(environment.project)
    others = (a for a in context.store.athletes() if a.id != athlete_id and not a.example)
    alone = sources == [athlete.source] if sources else not any(others)
    return HEVY_KEY if alone else None


def favoured_exercises(context: Context, athlete_id: str) -> frozenset[str]:
    """Those that Hevy has, for an athlete who uses it. It makes no request."""
    return frozenset(built_in_templates().values() if key_variable(context, athlete_id) else ())


def connect(context: Context, variable: str) -> HevyClient:
    environment = context.environment
    key = environment.variables[variable]
    key_name = environment.get(source_of(variable)) or variable
    if not (key.get_secret_value().isascii() and key.get_secret_value().isprintable()):
        raise InputError(f"The key in {key_name} holds characters that no key has. Copy it again.")
    given = {name: environment.get(f"HEVY_{name.upper()}") for name in _Access.model_fields}
    try:
        access = _Access.model_validate({name: text for name, text in given.items() if text})
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(
            f"HEVY_{str(fault['loc'][0]).upper()} is wrong. {fault['msg']}. Correct or unset it."
        ) from None
    transport = HevyTransport(
        base_url=str(access.base_url).rstrip("/"),
        key=key,
        key_name=key_name,
        pacer=Pacer(environment.home / "hevy.turn", access.rate_per_s),
        backoff_s=access.backoff_s,
        timeout_s=access.timeout_s,
    )
    return HevyClient(transport)


def open_account(context: Context, athlete_id: str) -> tuple[HevyClient, HevyLink] | None:
    """None without a key. Whose a key is, is asked when it is new. The caller holds the lease."""
    if (variable := key_variable(context, athlete_id)) is None:
        return None
    hevy, today = connect(context, variable), context.now.date()
    key_digest = digest(context.environment.get(variable))
    link = stored = context.store.get(HevyLink, athlete_id, "hevy")
    if link is None or link.key_digest != key_digest or today - link.date > WEEK:
        account_id = hevy.user().id
        refuse_anothers(context, athlete_id, account_id)
        if link is None or link.account_id != account_id:
            link = HevyLink(date=today, account_id=account_id, key_digest=key_digest)
    link = link.but(date=today, key_digest=key_digest)
    if link != stored:
        context.store.commit(athlete_id, save=[link])
    return hevy, link


def refuse_anothers(context: Context, athlete_id: str, account_id: str) -> None:
    """A link that has gone unused for a week has lapsed."""
    for other in context.store.athletes():
        link = None if other.id == athlete_id else context.store.get(HevyLink, other.id, "hevy")
        if link and link.account_id == account_id and context.now.date() - link.date <= WEEK:
            raise InputError(
                f"The Hevy key for {athlete_id} opens the account of {other.id}, so it is not "
                f"used. Put their own in {hevy_key_variable(athlete_id)}."
            )
