"""Opens an athlete's calendar with the right key."""

from typing import TYPE_CHECKING, Annotated

from pydantic import AnyHttpUrl, Field, SecretStr, TypeAdapter

from engine.app.environment import Environment, athlete_key_variable
from engine.athlete.profile import Profile
from engine.errors import InputError
from engine.intervals.calendar import Calendar
from engine.intervals.pacing import DEFAULT_RATE_PER_S, Pacer

if TYPE_CHECKING:
    from engine.intervals.coach import CoachClient
    from engine.intervals.transport import Transport

_SHARED_KEY = "INTERVALS_API_KEY"
_Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


def source_of(variable: str) -> str:
    """The variable that says where a key was set, when it was put in `variable` on its behalf."""
    return f"MICROCYCLE_SOURCE_OF_{variable}"


def connect_calendar(environment: Environment, profile: Profile) -> Calendar | None:
    """The calendar behind the athlete's own key, else the shared one. It makes no request."""
    key = environment.intervals_key_for(profile.id)
    if key is None:
        return None
    from engine.intervals.client import IntervalsClient

    own = athlete_key_variable(profile.id)
    variable = own if environment.get(own) else _SHARED_KEY
    return IntervalsClient(_transport(environment, key, variable), profile.intervals.athlete_id)


def connect_coach(environment: Environment, athlete_id: str = "") -> "CoachClient | None":
    """The owner of the shared key, or without one the athlete themselves. It makes no request."""
    from engine.intervals.coach import CoachClient

    for variable in (_SHARED_KEY, athlete_key_variable(athlete_id)):
        if key := environment.get(variable):
            return CoachClient(_transport(environment, SecretStr(key), variable))
    return None


def _transport(environment: Environment, key: SecretStr, variable: str) -> "Transport":
    from engine.intervals.transport import Transport

    return Transport(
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


def _base_url(environment: Environment) -> str:
    try:
        AnyHttpUrl(environment.intervals_base_url)
    except ValueError:
        raise InputError(
            "INTERVALS_BASE_URL is not a web address. Write it like "
            "https://intervals.icu/api/v1, or unset it."
        ) from None
    return environment.intervals_base_url


def _positive(environment: Environment, name: str, default: float) -> float:
    text = environment.get(name)
    try:
        return TypeAdapter[float](_Positive).validate_python(text or default)
    except ValueError:
        raise InputError(f"{name} is {text!r}. Set it to a number above 0, or unset it.") from None
