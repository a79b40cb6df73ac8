"""Single values from the service, in our terms. A figure that cannot be true is left out."""

from typing import Literal, TypeVar

from engine.intervals import wire

N = TypeVar("N", int, float)

DAY_S = 24 * 3600
_GYM_TYPES = wire.STRENGTH_TYPES | {"Crossfit", "HighIntensityIntervalTraining"}


def sport_named(type_: str) -> Literal["ride", "strength", "other"]:
    if type_ in wire.RIDE_TYPES:
        return "ride"
    return "strength" if type_ in _GYM_TYPES else "other"


def within(value: N | None, least: int, most: int) -> N | None:
    return value if value is not None and least <= value <= most else None


def as_ftp(watts: N | None) -> N | None:
    return within(watts, 30, 700)


def as_w_prime(joules: N | None) -> N | None:
    return within(joules, 1000, 60_000)


def as_resting_hr(beats: int | None) -> int | None:
    """The service sometimes takes one above 100 from a ride file."""
    return within(beats, 25, 100)
