"""Opens an athlete's calendar with the right key."""

import math
from urllib.parse import urlsplit

from engine.app.environment import Environment, athlete_key_variable
from engine.athlete.profile import Profile
from engine.errors import InputError
from engine.intervals.calendar import Calendar
from engine.intervals.pacing import DEFAULT_RATE_PER_S, Pacer


def source_of(variable: str) -> str:
    """The variable that says where a key was set, when it was put in `variable` on its behalf."""
    return f"MICROCYCLE_SOURCE_OF_{variable}"


def connect_calendar(environment: Environment, profile: Profile) -> Calendar | None:
    """The calendar behind the athlete's own key, else the shared one. It makes no request."""
    key = environment.intervals_key_for(profile.id)
    if key is None:
        return None
    from engine.intervals.client import IntervalsClient
    from engine.intervals.transport import Transport

    own = athlete_key_variable(profile.id)
    variable = own if environment.get(own) else "INTERVALS_API_KEY"
    transport = Transport(
        base_url=_base_url(environment),
        key=key,
        key_name=environment.get(source_of(variable)) or variable,
        pacer=Pacer(
            environment.home / "intervals.turn",
            _positive(environment, "INTERVALS_RATE_PER_S", DEFAULT_RATE_PER_S),
        ),
        backoff_s=_positive(environment, "INTERVALS_BACKOFF_S", Transport.backoff_s),
        timeout_s=_positive(environment, "INTERVALS_TIMEOUT_S", Transport.timeout_s),
    )
    return IntervalsClient(transport, profile.intervals.athlete_id)


def _base_url(environment: Environment) -> str:
    try:
        url = urlsplit(environment.intervals_base_url)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(
            "INTERVALS_BASE_URL is not a web address. Write it like "
            "https://intervals.icu/api/v1, or unset it."
        )
    return environment.intervals_base_url


def _positive(environment: Environment, name: str, default: float) -> float:
    text = environment.get(name)
    try:
        number = float(text or default)
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise InputError(f"{name} is {text!r}. Set it to a number above 0, or unset it.")
    return number
