"""What to eat and drink on a long ride, or a hard one."""

from bisect import bisect

from engine.cycling.efforts import hard_steps, rides_hard
from engine.cycling.workout import Ride, seconds_of

# 60 to 90 g an hour from two and a half hours, from mixed sugars above 60 (Jeukendrup 2014,
# doi 10.1007/s40279-014-0148-z). Where a ride falls in that range is our own.
_FUELLED_FROM_S = 150 * 60
_VERY_LONG_S = 240 * 60
_GRAMS_AN_HOUR = ((60, 70), (70, 80), (80, 90))
_STEPS_FROM_FTP = (200, 240)  # with fewer watts, a rider burns too little for the next step
# Up to 60 g an hour for shorter work, from the same paper. Sweat differs widely between riders,
# so the drink is a convention.
_WORK_FUELLED_FROM_S, _GRAMS_FOR_WORK = 90 * 60, (40, 60)
_LONG_WORK_S, _GRAMS_FOR_LONG_WORK = 120 * 60, (60, 80)  # ours
_MUCH_WORK_S = 40 * 60  # in a training ride, for the same. Ours.
_DRINK = "Drink 500 to 750 ml an hour with about 500 mg of sodium, and more in heat."


def grams_an_hour(
    duration_s: float, *, is_hard: bool, ftp: int | None = None
) -> tuple[int, int] | None:
    if duration_s < _FUELLED_FROM_S:
        return None
    is_very_long = duration_s >= _VERY_LONG_S
    if not ftp:  # the rider may be small or new
        return _GRAMS_AN_HOUR[0]
    return _GRAMS_AN_HOUR[min(is_very_long + is_hard, bisect(_STEPS_FROM_FTP, ftp))]


def grams_on(ride: Ride, ftp: int | None = None) -> tuple[int, int] | None:
    """An hour."""
    holds_work = ride.kind is not None and not ride.zone.is_easy
    is_hard = holds_work or rides_hard(ride.steps, ride.mode)
    return grams_an_hour(ride.duration_s, is_hard=is_hard, ftp=ftp)


def grams_in_a_race(duration_s: float) -> tuple[int, int]:
    """An hour, for one that is too short for `grams_an_hour`."""
    return _GRAMS_FOR_LONG_WORK if duration_s >= _LONG_WORK_S else _GRAMS_FOR_WORK


def fuelling(ride: Ride, ftp: int | None = None) -> str:
    """Words from which intervals.icu reads no step. Empty for a ride that needs no plan."""
    if not (grams := grams_on(ride, ftp)):
        grams = _grams_on_a_shorter(ride, ftp)
        advice = "Fuel: {} to {} g of carbohydrate an hour from the start."
        return advice.format(*grams) if grams else ""
    least, most = grams
    total = round((least + most) / 2 * ride.duration_s / 3600, -1)
    return (
        f"Fuel: {least} to {most} g of carbohydrate an hour from the start, as glucose and "
        f"fructose. Carry about {total:.0f} g. {_DRINK}"
    )


def _grams_on_a_shorter(ride: Ride, ftp: int | None) -> tuple[int, int] | None:
    is_long = ride.duration_s > _LONG_WORK_S
    if ride.zone.is_easy:
        return _GRAMS_FOR_WORK if ride.duration_s >= _LONG_WORK_S else None
    if ride.duration_s <= _WORK_FUELLED_FROM_S:
        return _GRAMS_FOR_WORK if ride.duration_s == _WORK_FUELLED_FROM_S else None
    is_big = is_long or seconds_of(hard_steps(ride)) >= _MUCH_WORK_S
    burns_enough = ftp is not None and ftp >= _STEPS_FROM_FTP[0]
    return _GRAMS_FOR_LONG_WORK if is_big and burns_enough else _GRAMS_FOR_WORK
