"""A plan from a book: three weeks up and one down, then a taper, whatever the event or rider."""

import datetime as dt
from collections.abc import Sequence

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Discipline, Exertion, Mode
from engine.simulation.life import Life
from engine.simulation.results import SimulatedDay
from engine.simulation.service import GYM
from engine.training.dates import DAY, WEEK, monday_of

_SHARES = (0.86, 0.93, 1, 0.6)
_TAPER_SHARES = (0.45, 0.7)  # by the weeks to go
_BUILD_WEEKS = 9
_WARM_UP_MINUTES, _COOL_DOWN_MINUTES, _REST_MINUTES = 12, 5, 4
_SHORTEST_MINUTES = 20
# Minutes of one effort, how many of them in a block's first week, and the pace.
_BASE = ((12, 2, "sweet spot"), (15, 2, "tempo"))
_BUILD = ((10, 2, "threshold"), (3, 4, "VO2max"))
_PACES = ("rest", "easy", "tempo", "sweet spot", "threshold", "VO2max")
_PCT = {
    Mode.POWER: dict(zip(_PACES, (50, 66, 80, 90, 97, 112), strict=True)),
    Mode.HR: dict(zip(_PACES, (72, 83, 92, 95, 99, 104), strict=True)),
}


def follow_template(life: Life, race: Race, lived: Sequence[SimulatedDay]) -> tuple[float, float]:
    """The race's watts, and the hours ridden, with the hours, gym and own sessions of `lived`.

    `lived` runs from the first Monday to the race's eve.
    """
    minutes = _minutes(life, race, lived)
    for day in lived:
        date = life.service.today = day.date
        life.trainee.wake(date)
        life.trainee.around_races[date] = day.around_a_race
        life.trainee.left_out[date] = set(day.left_out)
        if day.gym_minutes:
            gym = {"moving_time": 60 * day.gym_minutes, "icu_training_load": day.gym_tss}
            life.service.add_event(date, "WORKOUT", 1, type=GYM, name="Gym", **gym)
        if minutes.get(date):
            text = _ride(life, race, date, minutes)
            life.service.add_event(date, "WORKOUT", type="Ride", name="Ride", description=text)
        life.trainee.train(date)
    life.service.today = race.date
    life.trainee.wake(race.date)
    return life.race_watts(race), sum(minutes.values()) / 60


def _weeks_out(race: Race, day: dt.date) -> int:
    return (monday_of(race.date) - monday_of(day)) // WEEK


def _block_week(race: Race, day: dt.date) -> int:
    """Counted back, so that the taper takes the place of a recovery week."""
    return (len(_TAPER_SHARES) + 2 - _weeks_out(race, day)) % len(_SHARES)


def _share(race: Race, day: dt.date) -> float:
    out = _weeks_out(race, day)
    return _TAPER_SHARES[out] if out < len(_TAPER_SHARES) else _SHARES[_block_week(race, day)]


def _minutes(life: Life, race: Race, lived: Sequence[SimulatedDay]) -> dict[dt.date, int]:
    """On each week's roomiest days, scaled until the hours are equal."""
    room: dict[dt.date, int] = {}
    for first in range(0, len(lived), 7):
        week = lived[first : first + 7]
        free = [day for day in week if day.free_minutes and not _has_own_ride(life, day)]
        count = sum(day.ride_minutes > 0 for day in week)
        roomiest = sorted(free, key=lambda day: day.gym_minutes - day.free_minutes)[:count]
        room |= {day.date: day.free_minutes for day in roomiest}
    if race.date - DAY in room:
        room[race.date - DAY] = min(room[race.date - DAY], 40)

    def scaled(scale: float) -> dict[dt.date, int]:
        return {
            day: min(most, max(_SHORTEST_MINUTES, round(scale * most * _share(race, day))))
            for day, most in room.items()
        }

    total, low, high = sum(day.ride_minutes for day in lived), 0.0, 3.0
    while high - low > 0.001:
        middle = (low + high) / 2
        low, high = (middle, high) if sum(scaled(middle).values()) < total else (low, middle)
    return scaled(high)


def _has_own_ride(life: Life, day: SimulatedDay) -> bool:
    return day.own_tss > 0 and any(
        one.falls_on(day.date) and one.effort is not Exertion.EASY for one in life.profile.weekly
    )


def _ride(life: Life, race: Race, day: dt.date, minutes: dict[dt.date, int]) -> str:
    """Two rides a week hold intervals, two days apart. A hard club ride is one of them."""
    mode = life.profile.cycling.mode if life.profile.cycling else Mode.POWER
    week = sorted(one for one in minutes if monday_of(one) == monday_of(day))
    longest = max(week, key=minutes.__getitem__)
    keys: list[dt.date] = []
    for one in week:
        is_clear = (race.date - one).days > 3 and all((one - key).days > 1 for key in keys)
        keys += [one] * (is_clear and (one != longest or len(week) < 3))
    club = (one for one in life.profile.weekly if one.sport is Discipline.RIDE)
    keys = keys[: 2 - any(one.effort in (Exertion.HARD, Exertion.RACE) for one in club)]
    is_taper, steps = _weeks_out(race, day) < len(_TAPER_SHARES), [(minutes[day], "easy")]
    if day in keys and (is_taper or _block_week(race, day) < 3):
        length, count, pace = (_BASE, _BUILD)[_weeks_out(race, day) <= _BUILD_WEEKS][
            keys.index(day)
        ]
        spare = minutes[day] - _WARM_UP_MINUTES - _COOL_DOWN_MINUTES + _REST_MINUTES
        count = min(
            count + (0 if is_taper else _block_week(race, day)), spare // (length + _REST_MINUTES)
        )
        work = [(_WARM_UP_MINUTES, "easy"), *[(length, pace), (_REST_MINUTES, "rest")] * count]
        steps = [*work, (minutes[day] - sum(length for length, _ in work), "easy")]
    unit = " LTHR" * (mode is Mode.HR)
    return "\n".join(f"- {length}m {_PCT[mode][pace]}%{unit}" for length, pace in steps)
